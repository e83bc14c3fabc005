"""A sweep's chart: for each value a dot, its margin and the aim, on one scale."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan

from pydwz.sim import Result, Scenario
from pydwz.sim.analysis import report
from pydwz.sim.studies.sweep import Sweep
from pydwz.text import Language

# In percent of the width, so that a dot at either end stays whole.
EDGE = 3


@dataclass(frozen=True)
class Dot:
    """`places` are those of the margin's start, the mean and its end, unless it has no mean."""

    label: str
    figure: str
    places: tuple[float, ...]
    is_best: bool


class Dots:
    """`rows` has every value, also those without a result. Places are in percent."""

    def __init__(
        self, sweep: Sweep, results: Mapping[Scenario, Result], measure: str, say: Language
    ) -> None:
        aim, self.purpose = sweep.aim(measure)
        ranking = sweep.ranking(results, measure)
        self.verdict = sweep.verdict(ranking, measure, say) if ranking else []
        best = (ranking.best, *ranking.tied) if ranking else ()
        found = {point.value: point.measures[measure] for point in sweep.points(results)}
        spans = {
            value: [each.mean + side * _or_zero(each.margin) for side in (-1, 0, 1)]
            for value, each in found.items()
            if not isnan(each.mean)
        }
        ends = [end for span in spans.values() for end in span] + ([] if aim is None else [aim])
        low, high = min(ends, default=0), max(ends, default=0)

        def place(figure: float) -> float:
            share = (figure - low) / (high - low) if high > low else 0.5
            return round(EDGE + (100 - 2 * EDGE) * share, 1)

        self.aim, self.aim_place = aim, None if aim is None else place(aim)
        self.rows = [
            Dot(
                sweep.shown(value, say),
                report.with_margin(found[value], measure, say) if value in found else "…",
                tuple(map(place, spans.get(value, ()))),
                value in best,
            )
            for value in sweep.scenarios
        ]


def _or_zero(margin: float) -> float:
    return 0 if isnan(margin) else margin
