"""Where the points of a course lie: x in percent of any width, y in pixels."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from pydwz.ui.people.course import START, Line

LEFT, RIGHT, TOP, BOTTOM = 14, 95, 22, 172
GRID_STEPS = (5, 10, 20, 50, 100, 200, 500, 1000)
MOST_GRID_LINES = 4


class Point(NamedTuple):
    x: float
    y: float
    rating: int
    line: Line


class Chart(NamedTuple):
    """`grid` has ratings with their y, and `days` the first and the last date."""

    series: dict[str, list[Point]]
    grid: list[tuple[int, float]]
    days: list[date]


def chart(lines: Iterable[Line]) -> Chart | None:
    """One place for each step. None until there is something to join."""
    shown = [line for line in lines if not line.note and (line.dwz or line.elo)]
    if shown and (first := shown[0]).before:
        shown.insert(0, Line("start", "", START, None, None, first.before, False))
    ratings = [rating for line in shown for rating in (line.dwz, line.elo) if rating]
    if len(shown) < 2:
        return None
    step = next(s for s in GRID_STEPS if max(ratings) - min(ratings) < s * MOST_GRID_LINES)
    low, high = min(ratings) // step * step, (max(ratings) // step + 1) * step

    def y(rating: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low), 1)

    series: dict[str, list[Point]] = {}
    for place, line in enumerate(shown):
        x = round(LEFT + (RIGHT - LEFT) * place / (len(shown) - 1), 2)
        for system, rating in (("DWZ", line.dwz), ("Elo", line.elo)):
            if rating:
                series.setdefault(system, []).append(Point(x, y(rating), rating, line))
    days = [line.day for line in shown if line.day]
    grid = [(rating, y(rating)) for rating in range(low, high + 1, step)]
    return Chart(series, grid, sorted({*days[:1], *days[-1:]}))
