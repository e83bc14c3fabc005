"""Rule sets side by side, on the same games."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.scenario import SWITCHES, Scenario


def difference(result: Result, other: Result) -> Estimate:
    """How much more `result` drifts. Taken run by run, so the luck that both share cancels."""
    return Estimate.of(result.drift - other.drift)


def without_each_rule(scenario: Scenario) -> dict[str, Scenario]:
    """For each correction in force, the scenario without it.

    Where the reform is never reached, those are the corrections of the old rules.
    """
    if scenario.reform_after is not None and not scenario.reforms:
        scenario = replace(scenario.under("old"), reform_after=None)
    idle = () if scenario.fixed_k is None else ("bonus_a", "brake_b")
    off: dict[str, Any] = {
        key: {key: False} for key in SWITCHES if getattr(scenario.rules, key) and key not in idle
    }
    return {key: replace(scenario, **change) for key, change in off.items()}
