"""Which constants hold the scale? A search for the least drift and spread, confirmed afresh."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import hypot, inf, isnan
from typing import Any

import numpy as np

from pydwz.dwz.arrays import Floats
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.report import estimate_record
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.job import Job
from pydwz.sim.model.relevance import idle
from pydwz.sim.model.scenario import Scenario
from pydwz.sim.model.settings import SEED, spelled
from pydwz.text import refusal

# The constants that the Wertungsordnung calls adjustable, and the values that are tried.
LADDERS: dict[str, tuple[float, ...]] = {
    "t": (10, 15, 20, 25, 30, 40, 60, 120, 1000),
    "r": (0, 0.04, 0.08, 0.12, 0.16, 0.24, 0.32),
    "k_max": (40, 60, 80, 100, 120, 160),
    "u": (0, 400, 800, 1600, 3200, 10_000),
    "a": (0, 2, 4, 8, 12, 16),
}
MOST_PASSES = 3
# A change must gain this many points, so that the search does not follow noise.
WORTHWHILE = 1
# The spread is counted in points, by which a lead of this size misstates results.
LEAD, LAST_SEASONS = 200, 5


def _late_calibration(result: Result) -> Floats:
    scenario = result.scenario
    first = (
        max(result.played - LAST_SEASONS, scenario.reform_after or scenario.uplift_after or 0) + 1
    )
    return np.asarray(result.seasons["calibration"][:, first:].mean(axis=1))


@dataclass(frozen=True)
class Trial:
    """The drift under these rules, and the calibration of their last seasons."""

    scenario: Scenario
    drift: Estimate
    calibration: Estimate

    @classmethod
    def of(cls, result: Result) -> Trial:
        drift, calibration = result.drift_under_rules, _late_calibration(result)
        return cls(result.scenario, Estimate.of(drift), Estimate.of(calibration))

    @property
    def misfit(self) -> float:
        """Drift and spread as one distance from a steady scale, in points."""
        misfit = hypot(self.drift.mean, LEAD * (1 - self.calibration.mean))
        return inf if isnan(misfit) else misfit

    def record(self) -> dict[str, Any]:
        found = {name: estimate_record(getattr(self, name)) for name in ("drift", "calibration")}
        constants = {key: getattr(self.scenario, key) for key in LADDERS}
        return {"constants": constants, "misfit": self.misfit} | found


@dataclass(frozen=True)
class Confirmation:
    """The rules it started from and the best found, on a seed that the search never saw."""

    start: Trial
    best: Trial
    gain: Estimate

    @property
    def holds(self) -> bool:
        return self.gain.sign > 0

    @property
    def changes(self) -> dict[str, str]:
        """The constants that the search has moved, as a link has them."""
        start, best = self.start.scenario.values(), self.best.scenario.values()
        return {key: spelled(best[key]) for key in LADDERS if best[key] != start[key]}


def _misfits(result: Result) -> Floats:
    return np.hypot(result.drift_under_rules, LEAD * (1 - _late_calibration(result)))


class Search:
    """One constant after the other is set to its best value, until none changes.

    While there are scenarios `wanted`, simulate `runs` of each with `seed`, and `tell` the results.
    """

    def __init__(self, job: Job) -> None:
        self._start, self.runs, self.seed = job.scenario, job.runs, job.seed
        self.keys = [key for key in LADDERS if key not in idle(job.scenario)]
        if not self.keys:
            raise refusal(
                "Unter diesen Regeln wirkt keine der Konstanten.",
                "None of the adjustable constants has an effect under these rules.",
            )
        if job.runs < 2:
            raise refusal(
                "Die Suche braucht mindestens zwei Läufe.",
                "A search takes at least 2 runs.",
                "runs",
            )
        self.best, self.wanted = job.scenario, [job.scenario]
        self.trials: dict[Scenario, Trial] = {}
        self.confirmation: Confirmation | None = None
        self._turn, self._unchanged = 0, 0

    @property
    def most_scenarios(self) -> int:
        """An upper bound on all that will be wanted."""
        return 3 + MOST_PASSES * sum(len(LADDERS[key]) for key in self.keys)

    def tell(self, results: Mapping[Scenario, Result]) -> None:
        if self._settled:
            start, best = results[self._start], results[self.best]
            gain = Estimate.of(_misfits(start) - _misfits(best))
            self.confirmation, self.wanted = Confirmation(Trial.of(start), Trial.of(best), gain), []
            return
        self.trials |= {scenario: Trial.of(results[scenario]) for scenario in self.wanted}
        if self.trials[self.best].misfit == inf:
            raise refusal(
                "Für die Suche sind es zu wenige Spieler mit DWZ oder zu wenige Partien.",
                "There are too few rated players or games to search.",
            )
        while not self._settled:
            key = self.keys[self._turn % len(self.keys)]
            changes: list[dict[str, Any]] = [{key: value} for value in LADDERS[key]]
            ladder = [replace(self.best, **change) for change in changes]
            self.wanted = [scenario for scenario in ladder if scenario not in self.trials]
            if self.wanted:
                return
            leader = min(ladder, key=lambda scenario: self.trials[scenario].misfit)
            if self.trials[leader].misfit < self.trials[self.best].misfit - WORTHWHILE:
                self.best, self._unchanged = leader, 0
            self._turn, self._unchanged = self._turn + 1, self._unchanged + 1
        self.wanted = list(dict.fromkeys((self._start, self.best)))
        self.seed = (self.seed + 1) % (int(SEED.high) + 1)

    @property
    def _settled(self) -> bool:
        return self._unchanged == len(self.keys) or self._turn == MOST_PASSES * len(self.keys)
