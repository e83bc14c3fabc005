"""What a simulation found, run by run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan
from typing import Any

import numpy as np

from pydwz.dwz.arrays import Floats, Ints
from pydwz.model.result_table import Record, Tabular
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.points_balance import ITEMS, MADE_BY_RULES
from pydwz.sim.model.population import CENTRE
from pydwz.sim.model.scenario import Scenario

ANCHOR_SEASONS = 4
DRIFT_REPORTED_AFTER = (10, 20, 40)
TABLES = ("seasons", "after_uplift", "totals", "reform_totals", "groups")


@dataclass(frozen=True)
class FinalField:
    """The rated field players of the first run, at the end."""

    strength: Floats
    rating: Ints


@dataclass(frozen=True, repr=False)
class Result(Tabular):
    """Arrays have one element, or one row, per run. NaN marks what is undefined in a run.

    `seasons` has each of `measures.MEASURES` and `calibration` by season: column 0 is the
    baseline and column k the end of the k-th measured season.
    `after_uplift` has the measures right after the uplift, if any, and
    `reform_totals` the balance right after the reform. `groups` has what `groups.errors` found at
    each moment: "before" and "after" the reform, and at the "end".
    """

    scenario: Scenario
    seed: int
    seasons: dict[str, Floats]
    after_uplift: dict[str, Floats]
    totals: dict[str, Floats]
    final_field: FinalField
    reform_totals: dict[str, Floats]
    groups: dict[str, Floats]
    first_run: int = 0

    @classmethod
    def join(cls, batches: Sequence[Result]) -> Result:
        """Batches of one scenario and seed, in any order, as far as all have come."""
        played = min(batch.played for batch in batches)
        batches = sorted((batch.up_to(played) for batch in batches), key=lambda b: b.first_run)
        joined: dict[str, Any] = {}
        for table in TABLES:
            parts = [getattr(batch, table) for batch in batches]
            shared = (name for name in parts[0] if all(name in part for part in parts))
            joined[table] = {name: np.concatenate([p[name] for p in parts]) for name in shared}
        return replace(batches[0], **joined)

    def up_to(self, season: int) -> Result:
        """With the series cut off after that measured season."""
        seasons = {name: values[:, : season + 1] for name, values in self.seasons.items()}
        if season > (self.scenario.uplift_after or self.scenario.reform_after or 0):
            return replace(self, seasons=seasons)
        return replace(self, seasons=seasons, after_uplift={}, reform_totals={})

    @property
    def played(self) -> int:
        """The number of measured seasons so far."""
        return int(self.seasons["rated"].shape[1]) - 1

    @property
    def runs(self) -> int:
        return len(self.seasons["rated"])

    @property
    def offsets(self) -> Floats:
        """Mean rating minus mean strength, by season."""
        return self.seasons["rating"] - self.seasons["strength"]

    @property
    def drifts(self) -> Floats:
        """The drift by season: the offset's change from the baseline."""
        return self.offsets - self.offsets[:, :1]

    @property
    def drift(self) -> Floats:
        """Each run's final drift."""
        return self.drifts[:, -1]

    @property
    def reformed(self) -> bool:
        return bool(self.reform_totals)

    @property
    def drift_under_rules(self) -> Floats:
        """Each run's drift under the scenario's own rules: since the uplift, if there was one."""
        if not self.after_uplift:
            return self.drift
        lifted = self.after_uplift["rating"] - self.after_uplift["strength"]
        return np.asarray(self.offsets[:, -1] - lifted)

    @property
    def balance(self) -> dict[str, Floats]:
        """The items of the points balance. They add up to `points_gained` exactly."""
        return {name: self.totals[name] for name in ITEMS}

    @property
    def points_gained(self) -> Floats:
        """The change in the sum of all ratings since the baseline."""
        return np.asarray(self.seasons["points"][:, -1] - self.seasons["points"][:, 0])

    def _at(self, name: str, season: int) -> Floats:
        values = self.seasons[name]
        return values[:, season] if season < values.shape[1] else np.full(self.runs, np.nan)

    def balance_per_player(self) -> dict[str, Estimate]:
        players = self.scenario.players
        return {name: Estimate.of(points / players) for name, points in self.balance.items()}

    @property
    def caption(self) -> str:
        return f"{self.runs} runs of {self.scenario.players} players over {self.played} seasons"

    def records(self) -> list[Record]:
        """One row for each measure of the `summary`. `margin` is half the 95 % interval."""
        return [
            {
                "name": name,
                "mean": None if isnan(estimate.mean) else estimate.mean,
                "margin": None if isnan(estimate.margin) else estimate.margin,
                "sd": None if isnan(estimate.sd) else estimate.sd,
                "runs": estimate.runs,
            }
            for name, estimate in self.summary().items()
        ]

    def summary(self) -> dict[str, Estimate]:
        """Every measure that this scenario has, over all runs."""
        found = {name: Estimate.of(values) for name, values in self.by_run().items()}
        if self.scenario.departures:
            totals = self.totals
            found["entry_error"] = Estimate.pooled(totals["entry_error"], totals["entrants"])
            found["leave_error"] = Estimate.pooled(totals["leave_error"], totals["leavers"])
        return found

    def by_run(self) -> dict[str, Floats]:
        """The measures that each run has for itself."""
        scenario, totals, position = self.scenario, self.totals, self.seasons["position"]
        drifts, made = self.drifts, np.sum([totals[name] for name in MADE_BY_RULES], axis=0)
        each_run = {"drift": drifts[:, -1]}
        each_run |= {
            f"drift_{k}": drifts[:, k] for k in DRIFT_REPORTED_AFTER if k < drifts.shape[1]
        }
        each_run |= {
            "warmup_offset": self.offsets[:, 0],
            "slope": self.seasons["slope"][:, -1],
            "scale_position": position[:, -1] - position[:, 0],
            "made_by_rules": made / scenario.players,
            "special_cases": totals["special_cases"],
            "calibration": self.seasons["calibration"][:, -1],
            "median": self.seasons["median"][:, -1],
        }
        if (joined := scenario.anchor_after) is not None:
            each_run["anchor_reading"] = self._at("anchor", joined + ANCHOR_SEASONS) - CENTRE
        if (before := scenario.uplift_after) is not None and self.after_uplift:
            each_run |= {
                "slope_before": self._at("slope", before),
                "slope_right_after": self.after_uplift["slope"],
                "slope_end_of_season": self._at("slope", before + 1),
                "slope_five_seasons_on": self._at("slope", before + 6),
                "uplift_jump": self.after_uplift["position"] - self._at("position", before),
            }
        if self.reformed:
            before = scenario.reform_after or 0
            each_run |= {
                "drift_before_reform": drifts[:, before],
                "reform_jump": self.after_uplift["rating"] - self._at("rating", before),
                "drift_since_reform": self.drift_under_rules,
                "calibration_before": self._at("calibration", before),
                "calibration_after": self._at("calibration", before + 1),
                "compression": self.after_uplift["compression"],
                "compression_above": self.after_uplift["compression_above"],
                "median_after_reform": self.after_uplift["median"],
            }
        return each_run
