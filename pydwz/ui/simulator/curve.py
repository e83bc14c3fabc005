"""The drift as a plain SVG, which needs no Bokeh and so can be shown before Python runs.

All places are per cent of the plot's width and height, so that it fits any screen.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, isnan, log10

from pydwz.sim import Estimate, Result
from pydwz.sim.model.job import rules_name
from pydwz.text import Text

REFORM_YEAR = 2026
MOST_GAPS, LEAST_REACH = 4, 10
# Further left, a step's mark would cover a figure of the axis.
CLEAR_OF_AXIS = 3
Course = list[tuple[int, Estimate]]


@dataclass(frozen=True)
class Line:
    """`points` is the mean of all runs, and `band` one standard deviation around it."""

    rules: Text
    points: str
    band: str


@dataclass(frozen=True)
class Curve:
    """`levels` has each gridline's drift and height, and `steps` the middle of each step."""

    lines: list[Line]
    levels: list[tuple[int, float]]
    reform: float | None
    years: tuple[int, int] | None
    steps: list[tuple[float, float]]


def curve(results: Sequence[Result]) -> Curve | None:
    """As far as all have come. None if no season has enough rated players."""
    scenario, played = results[0].scenario, min(result.played for result in results)
    courses = [_course(result.up_to(played)) for result in results]
    edges = [e.mean + side * _sd(e) for course in courses for _, e in course for side in (-1, 1)]
    if not courses[0]:
        return None
    low, high = min(-LEAST_REACH, *edges), max(LEAST_REACH, *edges)

    def across(season: float) -> float:
        return round(100 * season / scenario.seasons, 1)

    def down(drift: float) -> float:
        return round(100 * (high - drift) / (high - low), 1)

    def path(points: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{across(season):g},{down(drift):g}" for season, drift in points)

    lines = [
        Line(
            rules_name(result.scenario),
            path((season, e.mean) for season, e in course),
            path((s, e.mean + side * _sd(e)) for side in (1, -1) for s, e in course[::side]),
        )
        for result, course in zip(results, courses, strict=True)
    ]
    heights = [(level, down(level)) for level in _levels(low, high)]
    if (reform := scenario.reform_after) is None or not scenario.reforms:
        return Curve(lines, heights, None, None, [])
    middles = _middles(courses[0], reform)
    steps = [(max(across(season), CLEAR_OF_AXIS), down(drift)) for season, drift in middles]
    first = REFORM_YEAR - reform
    return Curve(lines, heights, across(reform), (first, first + scenario.seasons), steps)


def _sd(estimate: Estimate) -> float:
    return 0 if isnan(estimate.sd) else estimate.sd


def _course(result: Result) -> Course:
    """The season of an uplift is there twice, so that the line jumps."""
    course = list(enumerate(Estimate.of_columns(result.drifts)))
    if lifted := result.after_uplift:
        season = result.scenario.uplift_after or result.scenario.reform_after or 0
        drift = lifted["rating"] - lifted["strength"] - result.offsets[:, 0]
        course.insert(season + 1, (season, Estimate.of(drift)))
    return [(season, estimate) for season, estimate in course if estimate.runs]


def _middles(course: Course, reform: int) -> list[tuple[int, float]]:
    jump = [e.mean for season, e in course if season == reform]
    old, new = ([(s, e.mean) for s, e in course if side * (s - reform) > 0] for side in (-1, 1))
    if not (jump and new and (old or not reform)):
        return []
    return [*old[len(old) // 2 :][:1], (reform, sum(jump) / len(jump)), new[len(new) // 2]]


def _levels(low: float, high: float) -> list[int]:
    """Round numbers between the two."""
    least = (high - low) / MOST_GAPS
    power = 10 ** floor(log10(least))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= least)
    return [step * n for n in range(ceil(low / step), floor(high / step) + 1)]
