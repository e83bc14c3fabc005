"""What is known of the real scale, and the one setting that is fitted to it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.scenario import Federation, Scenario
from pydwz.sim.model.settings import FEDERATION_ONLY, Number
from pydwz.text import Text, refusal

REAL_MEDIAN = 1740
Simulate = Callable[[Sequence[Scenario]], Mapping[Scenario, Result]]

_DSB = Text(
    "Die Anhebung des DSB staucht um 0,64, die der FIDE um 0,6.",
    "The DSB's uplift compresses by 0.64, and FIDE's by 0.6.",
)
_BELGIUM = Text(
    "48.660 belgische Ligapartien von 2016 bis 2022, ohne und mit der Formel der Anhebung.",
    "48,660 Belgian league games of 2016–22, without and with the uplift's formula.",
)
_MEDIAN = Text("dwz-match.de, August 2026.", "dwz-match.de, August 2026.")


@dataclass(frozen=True)
class Fact:
    """The real value of a `measure` of `Result.summary`. Within `near`, the model meets it."""

    measure: str
    real: float
    near: float
    source: Text
    fitted: bool = False

    def met(self, ours: Estimate) -> bool:
        return abs(ours.mean - self.real) <= self.near


FACTS = (
    Fact("compression", 0.64, 0.05, _DSB),
    Fact("calibration_before", 0.71, 0.05, _BELGIUM),
    Fact("calibration_after", 1.04, 0.05, _BELGIUM),
    Fact("median_after_reform", REAL_MEDIAN, 10, _MEDIAN, fitted=True),
)


def against_facts(result: Result) -> list[tuple[Fact, Estimate]]:
    """Nothing, unless it is a federation that played under the old rules and was reformed."""
    if result.scenario.model != "federation" or not (
        result.reformed and result.scenario.reform_after
    ):
        return []
    summary = result.summary()
    return [(fact, summary[fact.measure]) for fact in FACTS]


CLOSE_ENOUGH, MOST_STEPS = 3, 6


def fit_level(scenario: Scenario, simulate: Simulate) -> Federation:
    """The scenario with the `peak` at which the median after the uplift is the real one.

    By secants. If no allowed peak reaches it, the nearest is returned.
    """
    if not (isinstance(scenario, Federation) and scenario.reforms and not scenario.roster):
        raise refusal(
            "Anpassen lässt sich nur ein Verband mit Reform und ohne Spielerliste.",
            "Only model=federation with a reform, and without a player list, has a level to fit.",
        )
    limits = FEDERATION_ONLY["peak"]
    assert isinstance(limits, Number)
    misses: dict[float, float] = {}
    peak, slope = scenario.peak, 0.5
    while peak not in misses and len(misses) < MOST_STEPS:
        short = replace(scenario, peak=peak, seasons=(scenario.reform_after or 0) + 1)
        median = simulate([short])[short].summary()["median_after_reform"]
        if not median.runs:
            raise refusal("Zu wenige Spieler mit DWZ.", "Too few rated players for a median.")
        miss = median.mean - REAL_MEDIAN
        for earlier in list(misses)[-1:]:
            slope = min(max((miss - misses[earlier]) / (peak - earlier), 0.2), 1)
        misses[peak] = miss
        if abs(miss) > CLOSE_ENOUGH:
            peak = min(max(round(peak - miss / slope), limits.low), limits.high)
    return replace(scenario, peak=min(misses, key=lambda tried: abs(misses[tried])))
