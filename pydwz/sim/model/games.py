"""Simulated games: how true strength and luck decide them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz import curve
from pydwz.dwz.arrays import NOBODY, Floats, Ints, pick
from pydwz.game_model import GAMES
from pydwz.sim.model.chance import Bits

# Games look their chances up by the difference in strength, in steps of a quarter point.
STEPS = 4
REACH = STEPS * curve.REACH
LUCK = 1 << 16


@dataclass(slots=True)
class Boards:
    """Matrices of rounds × boards: the participants' numbers, and White's half points.

    White is only the first named: no simulation has colours.
    """

    white: Ints
    black: Ints
    halves: Ints

    def slots(self, players: int) -> tuple[Ints, Ints]:
        """The engine's matrices of opponents and half points, rounds × participants."""
        shape = len(self.white), players
        opponent, halves = np.empty(shape, np.intp), np.zeros(shape, np.int8)
        if 2 * self.white.size < opponent.size:
            opponent.fill(NOBODY)
        rounds = zip(
            opponent, halves, self.white, self.black, self.halves, 2 - self.halves, strict=True
        )
        for met, scored, white, black, for_white, for_black in rounds:
            met[white], met[black] = black, white
            scored[white], scored[black] = for_white, for_black
        return opponent, halves


class Results(Protocol):
    def scaled(self, strength: Floats) -> NDArray[Any]:
        """The strengths as `halves` takes them."""

    def halves(self, scaled: NDArray[Any], white: Ints, black: Ints, luck: Bits) -> Ints:
        """White's half points. `luck` has 16 bits for each game."""


@lru_cache(maxsize=4)
def _thresholds(draw_rate: float) -> Bits:
    """By difference: the luck below which the first player wins, and below which he scores.

    They are the lower and the upper half of one number, which saves a look-up.
    """
    expected = curve.expectation(np.arange(-REACH, REACH + 1) / STEPS)
    win, draw = curve.outcome_chances(expected, draw_rate)
    wins, scores = np.minimum(np.rint(np.array([win, win + draw]) * LUCK), LUCK - 1)
    return np.asarray(scores * LUCK + wins, np.uint32)


@dataclass(frozen=True)
class CurveResults:
    """By the DWZ's own curve, so that a rating equal to the strength is exactly right."""

    draw_rate: float

    def scaled(self, strength: Floats) -> Ints:
        return np.rint(strength * STEPS).astype(np.intp)

    def halves(self, scaled: Ints, white: Ints, black: Ints, luck: Bits) -> Ints:
        difference = pick(scaled + REACH, white)
        difference -= pick(scaled, black)
        both = _thresholds(self.draw_rate).take(difference, mode="clip")
        wins, scores = luck < both.astype(np.uint16), luck < (both >> 16).astype(np.uint16)
        return np.asarray(wins.view(np.int8) + scores.view(np.int8))


class FittedResults:
    """By the forecasts' game model: more upsets, and more draws among the strong."""

    def scaled(self, strength: Floats) -> Floats:
        return strength

    def halves(self, scaled: Floats, white: Ints, black: Ints, luck: Bits) -> Ints:
        _, draw, win = GAMES.chances(scaled[white], scaled[black]) * LUCK
        return np.asarray((luck < win).view(np.int8) + (luck < win + draw).view(np.int8))
