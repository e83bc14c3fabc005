"""A forecast as far as it has been run, and how to write its chances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import mul
from typing import NamedTuple

from pydwz.club.matches import matches
from pydwz.club.prizes import PrizeGroup
from pydwz.forecast.new_ratings import Range
from pydwz.forecast.prospect import OpenContest
from pydwz.model import TieBreak, Tournament
from pydwz.model.result_table import Record, Tabular
from pydwz.text import ENGLISH, Language, Text

MOST_PLACES_SHOWN = 12
EXACT = 10**9
HEADINGS = {
    "name": "Name",
    "place": "Place now",
    "points": "Points now",
    "expected_points": "Expected points",
    "old": "Old DWZ",
    "new_low": "New DWZ from",
    "new_middle": "median",
    "new_high": "to",
}


class Chance(NamedTuple):
    """A share of `runs` runs. It is `certain` if the points leave no other end."""

    value: float
    runs: int
    certain: bool = False

    @classmethod
    def exact(cls, win: float, draw: float, loss: float) -> tuple[Chance, ...]:
        """Chances that were computed, not counted. Only an impossible one is exactly 0."""
        three = win, draw, loss
        is_decided = three.count(0) == 2
        return tuple(cls(each, EXACT, certain=is_decided or not each) for each in three)

    def written(self, say: Language) -> str:
        """Whole percents, and tenths at the ends if the runs support them.

        >>> [Chance(value, 100_000).written(ENGLISH) for value in (0, 0.004, 0.516, 1)]
        ['<0.1%', '0.4%', '52%', '>99.9%']
        """
        percent, sign = 100 * self.value, say("\N{NARROW NO-BREAK SPACE}%", "%")
        if self.certain:
            return say.number(percent) + sign
        error = 100 * (max(self.value * (1 - self.value), 3 / self.runs) / self.runs) ** 0.5
        is_fine = min(percent, 100 - percent) < 0.95 and error <= 0.05
        step = 0.1 if is_fine else 1 if error <= 1 else 5 if error <= 5 else 10
        rounded = step * round(percent / step)
        bound = "<" if rounded < step / 2 else ">" if rounded > 100 - step / 2 else ""
        return bound + say.number(min(max(rounded, step), 100 - step), int(is_fine)) + sign


@dataclass(frozen=True)
class Placing:
    """A team's or a player's chances of place 1, 2, …, and where he stands today.

    No result can take him above `best` or below `worst`. `points` are match points for a team.
    `final_points` are the 10th, 50th and 90th percentile of his points at the end.
    """

    id: str
    name: str
    place: int
    points: float
    expected_points: float
    places: tuple[float, ...]
    best: int
    worst: int
    runs: int
    final_points: tuple[float, ...] = ()

    def between(self, first: int, last: int) -> Chance:
        """The chance of a place from `first` to `last`."""
        if first <= self.best and self.worst <= last:
            return Chance(1, self.runs, certain=True)
        if last < max(first, self.best) or self.worst < first:
            return Chance(0, self.runs, certain=True)
        return Chance(min(sum(self.places[max(first, 1) - 1 : last]), 1), self.runs)

    def top(self, places: int) -> Chance:
        """The chance of promotion, if that many go up."""
        return self.between(1, places)

    def bottom(self, places: int) -> Chance:
        """The chance of relegation, if that many go down."""
        return self.between(len(self.places) - places + 1, len(self.places))

    @cached_property
    def expected_place(self) -> float:
        return float(sum(map(mul, count(1), self.places)))


@dataclass(frozen=True)
class PrizeChances:
    """Each member's chance of one of the group's prizes, by his id."""

    group: PrizeGroup
    chances: dict[str, Chance]


@dataclass(frozen=True, repr=False)
class Forecast(Tabular):
    """`placings` are of teams in a team event, and else of players, the best prospects first.

    Ties that `tie_breaks` leave are drawn by lot. The runs pair `further_rounds` of a Swiss, whose
    games are not among the `contests`.
    """

    tournament: Tournament
    is_league: bool
    runs: int
    placings: tuple[Placing, ...]
    prizes: tuple[PrizeChances, ...]
    contests: tuple[OpenContest, ...]
    tie_breaks: tuple[TieBreak, ...]
    problems: tuple[Text, ...]
    rate: Callable[[], dict[str, Range]] = field(compare=False)
    further_rounds: int = 0

    @property
    def is_open(self) -> bool:
        """Whether anything is left to be played."""
        return bool(self.contests or self.further_rounds)

    @cached_property
    def new(self) -> dict[str, Range]:
        """The range of each player's new DWZ, by his id."""
        return self.rate()

    @cached_property
    def unrated_matches(self) -> Counter[str]:
        """How many of each team's matches are not in `new`.

        They have only a score, or are to come and lack all players of one team.
        """
        if not self.is_league:
            return Counter()
        known = {team.name for team in self.tournament.teams() if team.players}
        scored = (match.fixture for match in matches(self.tournament) if match.by_score)
        fixtures = (contest.fixture for contest in self.contests)
        to_come = (f for f in fixtures if not {f.home, f.away} <= known)
        return Counter(team for f in (*scored, *to_come) if f.away for team in (f.home, f.away))

    def records(self) -> list[Record]:
        """One row for each team or player, with the chances in `place_1`, `place_2`, …"""
        return [
            self._head(placing) | {f"place_{n}": p for n, p in enumerate(placing.places, 1)}
            for placing in self.placings
        ] or self.player_records()

    def player_records(self) -> list[Record]:
        return [
            {"name": player.label, "old": player.dwz} | self._range(player.id)
            for player in self.tournament.players
        ]

    def _range(self, id_: str) -> Record:
        return {f"new_{name}": value for name, value in self.new[id_]._asdict().items()}

    def _head(self, placing: Placing) -> Record:
        head = {"name": placing.name, "place": placing.place, "points": placing.points}
        head["expected_points"] = placing.expected_points
        return head if self.is_league else head | self._range(placing.id)

    def shown_records(self) -> list[Record]:
        rows = [
            self._head(placing)
            | {"expected_points": round(placing.expected_points, 1)}
            | dict(self._written(placing))
            for placing in self.placings
        ]
        return [
            {HEADINGS.get(key, key): value for key, value in row.items()}
            for row in rows or self.player_records()
        ]

    def _written(self, placing: Placing) -> Iterable[tuple[str, str]]:
        size = len(placing.places)
        for place in range(1, size + 1 if size <= 2 * MOST_PLACES_SHOWN else MOST_PLACES_SHOWN):
            yield f"{place}.", placing.between(place, place).written(ENGLISH)

    @property
    def caption(self) -> str:
        name = f"{self.tournament.name}: " if self.tournament.name else ""
        what = "matches" if self.is_league else "games"
        parts = [f"{len(self.contests)} open {what}"] * bool(self.contests or not self.is_open)
        if rounds := self.further_rounds:
            parts.append(f"{rounds} further round{'s' * (rounds > 1)}")
        return f"{name}forecast of {' and '.join(parts)}, {self.runs} runs"

    @property
    def footnotes(self) -> list[str]:
        return list(map(str, self.problems))
