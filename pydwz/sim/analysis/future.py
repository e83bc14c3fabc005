"""What the runs of one player's future have in common."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Ints
from pydwz.model.result_table import Record, Tabular
from pydwz.sim.model.player import PlayerScenario
from pydwz.sim.model.player_runs import play

PERCENTILES = 10, 25, 50, 75, 90
# So many runs at once keep a long simulation's arrays small.
BATCH = 8000
STEADY_GAMES, STEADY_SEASONS = 21, 3


class Range(NamedTuple):
    """The 10th, 25th, 50th, 75th and 90th percentile, by nearest rank."""

    low: int
    lower: int
    middle: int
    upper: int
    high: int

    @classmethod
    def of(cls, values: Ints) -> Range:
        ordered = np.sort(values, kind=SORT)
        return cls(*(int(ordered[(each * len(values) - 1) // 100]) for each in PERCENTILES))

    def record(self) -> Record:
        return {"low": self.low, "middle": self.middle, "high": self.high}


class Arrival(NamedTuple):
    """When something first happens: in a `share` of the runs at all, and after how many months.

    A percentile over all runs is None if it lies beyond the last season.
    """

    share: float
    low: int | None
    middle: int | None
    high: int | None


@dataclass(frozen=True, eq=False, repr=False)
class Future(Tabular):
    """`ratings` has a row for the start and for each event, and a column for each run.

    0 stands for no DWZ yet. A quick look has fewer runs than its scenario asks for.
    """

    scenario: PlayerScenario
    ratings: Ints

    @classmethod
    def of(cls, scenario: PlayerScenario, rows: list[Ints]) -> Future:
        return cls(scenario, np.array(rows, np.int16))

    def __add__(self, later: Future) -> Future:
        return Future(self.scenario, np.concatenate((self.ratings, later.ratings), axis=1))

    @property
    def runs(self) -> int:
        return int(self.ratings.shape[1])

    @cached_property
    def years(self) -> list[float]:
        """Of each row."""
        events = len(self.ratings) - 1
        return [row * self.scenario.seasons / events for row in range(events + 1)]

    @cached_property
    def fan(self) -> list[Range | None]:
        """For each row, over the runs with a DWZ, once they are at least half."""
        rated = (row[row > 0] for row in self.ratings)
        return [Range.of(row) if 2 * len(row) >= self.runs else None for row in rated]

    def _arrival(self, has_happened: Bools) -> Arrival:
        ever = has_happened.any(axis=0)
        rows = Range.of(
            np.where(ever, has_happened.argmax(axis=0), len(self.years)).astype(np.int16)
        )
        months = [0, *(max(round(12 * years), 1) for years in self.years[1:]), None]
        return Arrival(float(ever.mean()), months[rows.low], months[rows.middle], months[rows.high])

    @cached_property
    def target(self) -> Arrival:
        """When his DWZ is first at or above the target."""
        return self._arrival(self.ratings >= self.scenario.target)

    @property
    def held(self) -> float:
        """The share of runs that end at or above the target."""
        return float((self.ratings[-1] >= self.scenario.target).mean())

    @cached_property
    def first(self) -> Arrival:
        """When he first has a DWZ."""
        return self._arrival(self.ratings > 0)

    @cached_property
    def first_dwz(self) -> Range | None:
        """Over the runs that get one."""
        values = self.ratings[(self.ratings > 0).argmax(axis=0), np.arange(self.runs)]
        return Range.of(values[values > 0]) if values.any() else None

    @cached_property
    def falls(self) -> Ints:
        """Each run's deepest fall below an earlier DWZ."""
        return np.asarray((np.maximum.accumulate(self.ratings) - self.ratings).max(axis=0))

    def records(self) -> list[Record]:
        """One for each season's end. `reached` is the share that has been at the target by then."""
        step, found = (len(self.ratings) - 1) // self.scenario.seasons, []
        for season in range(1, self.scenario.seasons + 1):
            row = season * step
            spread = self.fan[row]
            shares = {
                "rated": self.ratings[row] > 0,
                "reached": self.ratings[: row + 1].max(axis=0) >= self.scenario.target,
            }
            found.append(
                {"season": season}
                | (spread.record() if spread else dict.fromkeys(("low", "middle", "high")))
                | {name: round(float(runs.mean()), 4) for name, runs in shares.items()}
            )
        return found

    @property
    def caption(self) -> str:
        return f"DWZ at each season's end: 10th, 50th and 90th percentile of {self.runs} runs"

    @property
    def footnotes(self) -> list[str]:
        return [words.en for words in self.scenario.assumed.values()]


def steady(scenario: PlayerScenario) -> PlayerScenario:
    """The same player, if he learns nothing and his DWZ is exactly right.

    It takes some sixty games to forget that start. With fewer, a DWZ would seem exact only because
    it had no chance to move.
    """
    return replace(
        scenario,
        strength=0 if scenario.dwz else scenario.strength,
        games=max(scenario.games, STEADY_GAMES),
        seasons=STEADY_SEASONS,
        target=0,
        learning=0,
        before=None,
        recent=(),
    )


def simulate_player(scenario: PlayerScenario) -> Future:
    """One player's next seasons.

    >>> future = simulate_player(PlayerScenario(1600, 20, 1980, strength=1700, target=1700))
    >>> 1680 < future.records()[-1]["middle"] < 1700
    True
    """
    runs = range(scenario.runs)
    first, *rest = (
        Future.of(scenario, list(play(scenario, runs[at : at + BATCH]))) for at in runs[::BATCH]
    )
    return sum(rest, first)
