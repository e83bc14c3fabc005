"""Draws the results of open games or matches: once each, from its exact distribution."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz.arrays import Floats, Ints

# Form is drawn in whole steps, up to four standard deviations of the least known side.
STEPS = 12
STEPS_PER_SPREAD = 3
LEVELS = 1024
_GOLDEN = (5**0.5 - 1) / 2


def generator(seed: int, stream: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64([seed, stream]))


class Draws:
    """`sides` has a row for the first and one for the second side of each open contest.

    `spreads` say how uncertain each side's form is: it is drawn once a run, and holds for all its
    contests. `chances_at` takes the first side's advantages in form, and gives the chances of its
    half points as an array of half points × contests × advantages.
    """

    def __init__(
        self, sides: Ints, spreads: Floats, chances_at: Callable[[Floats], Floats]
    ) -> None:
        step = max(float(spreads.max(initial=0)), 1e-9) / STEPS_PER_SPREAD
        chances = chances_at(np.arange(-2 * STEPS, 2 * STEPS + 1, dtype=np.float64) * step)
        self.possible = np.asarray(chances.any(axis=2))
        self.chances = _over_forms(chances, np.hypot(*spreads[sides]) / step)
        self._sides = sides
        self._spreads = (spreads / step).astype(np.float32)[:, None]
        self._results = _lookup(chances.reshape(len(chances), -1))
        rows = np.arange(sides.shape[1], dtype=np.intp) * chances.shape[2] + 2 * STEPS
        self._starts = (rows * LEVELS)[:, None]

    def draw(self, random: np.random.Generator, runs: int) -> NDArray[np.uint8]:
        """The first sides' half points, as contests × runs."""
        form = random.standard_normal((len(self._spreads), runs), np.float32)
        form *= self._spreads
        steps = np.rint(form.clip(-STEPS, STEPS, out=form), out=form).astype(np.int16)
        steps *= LEVELS
        cells = random.integers(0, LEVELS, (self._sides.shape[1], runs), np.int16)
        cells += steps[self._sides[0]]
        cells -= steps[self._sides[1]]
        return np.asarray(self._results.take(cells + self._starts, mode="clip"))


def _over_forms(chances: Floats, spreads: Floats) -> Floats:
    """Each contest's chances with the doubt about form included. `spreads` are in steps."""
    steps = np.arange(-2 * STEPS, 2 * STEPS + 1)
    weights = np.exp(-0.5 * (steps / np.maximum(spreads, 1e-3)[:, None]) ** 2)
    return np.asarray((chances * weights).sum(axis=2) / weights.sum(axis=1))


def _lookup(chances: Floats) -> NDArray[np.uint8]:
    """For each column, LEVELS results, each as often as its chance says.

    The columns round differently, so that rounding favours no result over many of them.
    """
    results, columns = chances.shape
    rounding = 0.001 + 0.998 * ((np.arange(columns) * _GOLDEN + 0.5) % 1)
    reached = np.floor(chances.cumsum(axis=0) * LEVELS + rounding).astype(np.intp)
    counts = np.diff(reached, axis=0, prepend=0)
    return np.tile(np.arange(results, dtype=np.uint8), columns).repeat(counts.T.ravel())
