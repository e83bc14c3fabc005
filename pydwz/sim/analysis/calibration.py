"""The calibration: the factor c for which P(c·D) fits results best, D being the gap in rating.

It needs no true strength, so `Fit` measures simulated and real games alike. Below 1, ratings are
spread too far. Best means most likely, with a draw as half a win and half a loss.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from pydwz.dwz.arrays import Field, Floats, Ints, pick
from pydwz.sim.model.games import Boards

SIGMA = 200 * math.sqrt(2)
# Outside this range there is no answer: too few games, or favourites who never drop a point.
HALVINGS = 7
FACTORS = np.linspace(-1, 3, 2**HALVINGS + 1)
# Table entries are multiples of this, so that their sums are exact in any order.
GRAIN = 2.0**-20
# Simulated games are counted in steps of the gap, up to the widest.
STEP, STEPS = 25, 56


@cache
def _hazards() -> tuple[Floats, Floats]:
    z = np.linspace(-35, 10, 2251)
    below = np.array([math.erfc(-each / math.sqrt(2)) / 2 for each in z.tolist()])
    return z, np.exp(-z * z / 2) / math.sqrt(2 * math.pi) / below


def pull(gap: Floats, factor: Floats | float) -> Floats:
    """The derivative by c of log P(c·gap): what a point scored at this gap says for a larger c."""
    return np.asarray(gap / SIGMA * np.interp(factor * gap / SIGMA, *_hazards()))


class Fit:
    """For points that were scored at these `gaps`, each seen from the player who scored."""

    def __init__(self, gaps: Floats) -> None:
        self._pulls = np.rint(pull(gaps, FACTORS[:, None]) / GRAIN) * GRAIN

    def factor(self, points: Floats) -> Floats:
        """One c, or NaN, for each row of points by gap."""

        def slope(at: Ints) -> Floats:
            return np.asarray(np.vecdot(self._pulls.take(at, axis=0), points))

        low = np.zeros(len(points), np.intp)
        for power in reversed(range(HALVINGS)):
            middle = low + (1 << power)
            np.putmask(low, slope(middle) > 0, middle)
        rising, falling = slope(low), slope(low + 1)
        span = np.where((rising > 0) & (falling <= 0), rising - falling, np.nan)
        return np.asarray(FACTORS[low] + (FACTORS[1] - FACTORS[0]) * rising / span)


@cache
def _stepped() -> tuple[Fit, Ints]:
    """The fit for steps, and each gap's place in a run's counts. The outermost do not count."""
    steps = np.arange(-STEPS, STEPS + 1)
    widest = STEP * STEPS
    place = 3 * ((np.arange(2 * widest + 1, dtype=np.int32) + STEP // 2) // STEP)
    return Fit(np.where(abs(steps) < STEPS, steps * float(STEP), 0)), place


class Tally:
    """Each run's games between rated players, by gap and result."""

    def __init__(self, runs: int) -> None:
        self._counts = np.zeros((runs, 2 * STEPS + 1, 3), np.int32)

    def add(self, boards: Boards, field: Field, run: Ints) -> None:
        # The unrated stand beyond the widest gap. Among them the gap is 0, which says nothing of c.
        rating = np.where(field.rated, field.rating, 1 << 20)
        gap = pick(rating + STEP * STEPS, boards.white)
        gap -= pick(rating, boards.black)
        cell = _stepped()[1].take(gap, mode="clip")
        cell += boards.halves
        cell += (pick(run, boards.white[0]) * self._counts[0].size).astype(np.int32)
        np.add.at(self._counts.reshape(-1), cell.ravel().astype(np.intp), np.int32(1))

    def settle(self) -> Floats:
        """Each run's calibration. Counting then starts afresh."""
        lost, drawn, won = self._counts.transpose(2, 0, 1)
        halves = 2.0 * (won + lost[:, ::-1]) + (drawn + drawn[:, ::-1])
        self._counts.fill(0)
        return _stepped()[0].factor(halves)
