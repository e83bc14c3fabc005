"""One tournament in every club at once: random pairings, and results by true strength."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Literal

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import NOBODY, Bools, Floats, Ints
from pydwz.sim.chance import Bits, Chance

# Games look their chances up by the difference in strength, in steps of a quarter point.
STEPS = 4
REACH = STEPS * curve.REACH
LUCK = 1 << 16
# Up to here a 32-bit lot keeps 21 random bits beside the player's number.
SHORT_LOTS_UP_TO = 1024
# The default needs vector instructions to be quick. Without them, merging is four times quicker.
SORT: Literal["stable"] | None = "stable" if sys.platform == "emscripten" else None


@lru_cache(maxsize=4)
def _thresholds(draw_rate: float) -> tuple[Bits, Bits]:
    """By difference: the luck below which the first player wins, and below which he scores."""
    expected = curve.expectation(np.arange(-REACH, REACH + 1) / STEPS)
    win, draw = curve.outcome_chances(expected, draw_rate)
    wins, scores = np.minimum(np.rint(np.array([win, win + draw]) * LUCK), LUCK - 1)
    return wins.astype(np.uint16), scores.astype(np.uint16)


class Tournaments:
    """The participants of all clubs, numbered from 0 in the order of their `seats`.

    Each round sorts a club's players by lot and pairs neighbours; the last of an odd number sits
    out. How much chance a club uses up does not depend on who takes part.
    """

    def __init__(self, taking_part: Bools, rounds: int) -> None:
        runs, self._size = taking_part.shape
        self._rounds = rounds
        self.seats = taking_part.ravel().nonzero()[0]
        self.club = self.seats // self._size
        counts = taking_part.sum(axis=1)
        self._width = width = max(int(counts.max()), 2)

        # A lot is one bit for the absent, random bits, and the player's number in his club.
        self._lot = lot = np.uint32 if self._size <= SHORT_LOTS_UP_TO else np.uint64
        absent = lot(1 << (8 * np.dtype(lot).itemsize - 1))
        self._number = lot((1 << (self._size - 1).bit_length()) - 1)
        self._random = (absent - lot(1)) ^ self._number
        numbers = np.arange(width, dtype=lot)
        self._blanks = np.where(numbers < counts[:, None], numbers, absent)[:, None, :]

        club, board = (np.arange(width // 2) < counts[:, None] // 2).nonzero()
        round_ = np.arange(rounds)[:, None]
        self._first_lot = (club * rounds * width + 2 * board) + round_ * width
        self._luck = (club * rounds * (self._size // 2) + board) + round_ * (self._size // 2)
        self._first_of_club = (np.cumsum(counts) - counts)[club]
        self._row = round_ * len(self.seats)
        self._shape = (runs, rounds, self._size)

    def play(self, strength: Floats, draw_rate: float, chance: Chance) -> tuple[Ints, Ints]:
        """The matrices of opponents and half points, rounds × participants."""
        drawn = chance.bits(self._rounds * self._size, self._lot).reshape(self._shape)
        lots = drawn[:, :, : self._width] & self._random
        lots |= self._blanks
        lots.sort(kind=SORT)
        lots &= self._number
        order = lots.ravel()
        white = order[self._first_lot].astype(np.intp)
        black = order[1:][self._first_lot].astype(np.intp)
        white += self._first_of_club
        black += self._first_of_club

        steps = np.rint(strength * STEPS).astype(np.intp)
        difference = (steps + REACH)[white]
        difference -= steps[black]
        luck = chance.bits(self._rounds * (self._size // 2), np.uint16).ravel()[self._luck]
        wins, scores = (luck < at.take(difference, mode="clip") for at in _thresholds(draw_rate))
        result = wins.view(np.int8) + scores.view(np.int8)

        slots = self._rounds * len(self.seats)
        opponent, halves = np.full(slots, NOBODY, np.intp), np.zeros(slots, np.int8)
        for own, other, scored in ((white, black, result), (black, white, 2 - result)):
            slot = own + self._row
            opponent[slot] = other
            halves[slot] = scored
        return opponent.reshape(self._rounds, -1), halves.reshape(self._rounds, -1)
