"""The fan chart as figures for answer.html. Places are per cent of the plot, from its top left."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.sim.analysis.future import Future

STEPS = (25, 50, 100, 200, 500, 1000)
MOST_LEVELS, MOST_YEARS = 4, 4
# In rating points, and in per cent.
MARGIN, LABEL_HEIGHT = 15, 9


class Fan(NamedTuple):
    """The bands and the line are SVG points. A target far from the fan is not drawn to scale."""

    outer: str
    inner: str
    middle: str
    levels: list[tuple[int, float]]
    years: list[tuple[int, float]]
    target: float
    is_target_beyond: bool
    arrival: float | None


def fan(future: Future) -> Fan | None:
    """The scale changes smoothly with the figures, so that nothing jumps while a slider moves."""
    scenario = future.scenario
    rows = zip(future.years, future.fan, strict=True)
    shown = [(100 * years / scenario.seasons, spread) for years, spread in rows if spread]
    if not shown:
        return None
    if len(shown) == 1:
        shown.insert(0, (shown[0][0] - 3, shown[0][1]))
    lowest, highest = min(s.low for _, s in shown), max(s.high for _, s in shown)
    room = max(highest - lowest, 100)
    target = min(max(scenario.target, lowest - room), highest + room)
    bottom, top = min(lowest, target) - MARGIN, max(highest, target) + MARGIN

    def down(dwz: int) -> float:
        return round(100 * (top - dwz) / (top - bottom), 1)

    def line(name: str) -> list[str]:
        return [f"{x:.1f},{down(getattr(spread, name))}" for x, spread in shown]

    step = next((each for each in STEPS if top - bottom <= MOST_LEVELS * each), STEPS[-1])
    levels = [(dwz, down(dwz)) for dwz in range(-(-bottom // step) * step, top, step)]
    last = scenario.seasons
    years = range(last + 1) if last <= MOST_YEARS else (0, last // 2, last)
    months = future.target.middle
    return Fan(
        " ".join(line("high") + line("low")[::-1]),
        " ".join(line("upper") + line("lower")[::-1]),
        " ".join(line("middle")),
        [(dwz, y) for dwz, y in levels if abs(y - down(target)) > LABEL_HEIGHT],
        [(year, round(100 * year / scenario.seasons, 1)) for year in years],
        down(target),
        target != scenario.target,
        round(100 * months / (12 * scenario.seasons), 1) if months else None,
    )
