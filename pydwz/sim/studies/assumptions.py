"""Which conclusions of the federation survive when each assumption is varied widely.

`pydwz simulate --assumptions --json` writes assumptions.json.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydwz.sim.analysis.facts import Simulate, fit_level
from pydwz.sim.analysis.groups import groups
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.scenario import Scenario
from pydwz.text import Text

PLAYERS, RUNS, SEED = 2500, 3, 1
VARIATIONS = (
    "",
    *("gap=0", "gap=350", "gap=1100", "catch_up=0.08", "catch_up=0.4"),
    *("adult_lag=0", "adult_lag=1", "child_share=0.3", "child_share=0.95"),
    *("spread=150", "spread=320", "trend=-3", "trend=3"),
    *("decline=0", "decline=12", "decline_from=30", "decline_from=65"),
    *("leave_young=0.08", "leave_young=0.35", "leave_adult=0.015", "leave_adult=0.12"),
    *("leave_old=0.05", "leave_old=0.4", "activity=0.4", "activity=2"),
    *("opens=0", "opens=5", "leagues=0", "leagues=3", "rounds=5", "rounds=11"),
    *("team_rounds=5", "team_rounds=11", "field_size=16", "field_size=400"),
    *("pairing_noise=75", "pairing_noise=5000", "pair_by=strength"),
    *("draw_rate=0.4", "draw_rate=2", "game_model=fitted"),
    *("reform_after=16 seasons=31", "reform_after=50 seasons=65", "gap=800 pairing_noise=150"),
)
MEASURES = (
    *("median_after_reform", "compression", "calibration_before", "calibration_after"),
    *("calibration", "drift_before_reform", "drift_since_reform"),
)
YOUTH = "15–20"


@dataclass(frozen=True)
class Conclusion:
    claim: Text
    holds: Callable[[Mapping[str, float]], bool]


CONCLUSIONS = {
    "spread": Conclusion(
        Text(
            "Die alten Regeln spreizen die Skala (c unter 0,85).",
            "The old rules spread the scale (c below 0.85).",
        ),
        lambda found: found["calibration_before"] < 0.85,
    ),
    "deflation": Conclusion(
        Text("Unter den alten Regeln sinkt die Skala.", "The old rules deflate."),
        lambda found: found["drift_before_reform"] < 0,
    ),
    "narrowed": Conclusion(
        Text("Die Anhebung bringt c näher an 1.", "The uplift brings c nearer to 1."),
        lambda found: abs(found["calibration_after"] - 1) < abs(found["calibration_before"] - 1),
    ),
    "mended": Conclusion(
        Text("Danach liegt c zwischen 0,9 und 1,1.", "After it, c is between 0.9 and 1.1."),
        lambda found: abs(found["calibration_after"] - 1) <= 0.1,
    ),
    "no_inflation": Conclusion(
        Text("Unter den neuen Regeln steigt die Skala nicht.", "The new rules do not inflate."),
        lambda found: found["drift_since_reform"] <= 0,
    ),
    "still_spread": Conclusion(
        Text(
            "15 Saisons später sind die Abstände zu groß (c unter 0,95).",
            "15 seasons on, the gaps are too wide (c below 0.95).",
        ),
        lambda found: found["calibration"] < 0.95,
    ),
    "youth": Conclusion(
        Text(
            "Dann sind 15- bis 20-Jährige gegen den Schnitt unterbewertet.",
            "By then, those aged 15 to 20 are underrated against the average.",
        ),
        lambda found: found["youth"] < 0,
    ),
}


def _youth(result: Result) -> Estimate:
    return next(g.against_average for g in groups(result.groups["end"], "age") if g.label == YOUTH)


def vary(variation: str, simulate: Simulate) -> dict[str, Any]:
    """One row: the level is fitted afresh, and then the whole history is played."""
    keys = dict(word.split("=") for word in variation.split())
    base = Scenario.from_dict({"model": "federation", "players": PLAYERS} | keys)
    scenario = fit_level(base, simulate)
    result = simulate([scenario])[scenario]
    summary = result.summary()
    found = {name: summary[name] for name in MEASURES} | {"youth": _youth(result)}
    means = {name: round(each.mean, 3) for name, each in found.items()}
    return {
        "variation": variation,
        "peak": scenario.peak,
        "mean": means,
        "margin": {name: round(each.margin, 3) for name, each in found.items()},
        "fails": [name for name, each in CONCLUSIONS.items() if not each.holds(means)],
    }


@cache
def stored() -> list[dict[str, Any]]:
    """`vary` for each of `VARIATIONS`, with `RUNS` and `SEED`."""
    rows: list[dict[str, Any]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return rows


def exceptions(rows: list[dict[str, Any]]) -> dict[str, list[str]]:
    """For each of `CONCLUSIONS`, the variations in which it fails. The default is ""."""
    return {
        name: [row["variation"] for row in rows if name in row["fails"]] for name in CONCLUSIONS
    }
