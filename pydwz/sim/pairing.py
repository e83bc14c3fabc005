"""What a simulation asks of a pairing system, and the simplest one: pairing by lot."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz.arrays import Bools, Floats, Ints
from pydwz.sim.chance import Chance
from pydwz.sim.games import Boards, Results

# Dates are counted in sixths of a year, so that halves and thirds are exact.
YEAR = 6
# Up to here a 32-bit lot keeps 21 random bits beside the player's number.
SHORT_LOTS_UP_TO = 1024
# The default needs vector instructions to be quick. Without them, merging is four times quicker.
SORT: Literal["stable"] | None = "stable" if sys.platform == "emscripten" else None


class Pairing(Protocol):
    """Events that are played at the same time, in all runs.

    The participants are numbered from 0, run after run. Each has a seat, a run and an event.
    """

    seats: Ints
    run: Ints
    event: Ints

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards: ...


class Calendar(Protocol):
    @property
    def results(self) -> Results: ...

    def season(self) -> Iterator[tuple[Pairing, int]]:
        """Each event with its date. It is drawn up once the one before has been rated."""


class Tournaments:
    """The participants of all clubs, numbered from 0 in the order of their `seats`.

    Each round sorts a club's players by lot and pairs neighbours; the last of an odd number sits
    out. How much chance a club uses up does not depend on who takes part.
    """

    def __init__(self, taking_part: Bools, rounds: int) -> None:
        runs, self._size = taking_part.shape
        self._rounds = rounds
        self.seats = taking_part.ravel().nonzero()[0]
        counts = taking_part.sum(axis=1)
        self.run = self.event = np.arange(runs).repeat(counts)
        self._width = width = max(int(counts.max()), 2)

        # A lot is one bit for the absent, random bits, and the player's number in his club.
        self._lot = lot = np.uint32 if self._size <= SHORT_LOTS_UP_TO else np.uint64
        absent = lot(1 << (8 * np.dtype(lot).itemsize - 1))
        self._number = lot((1 << (self._size - 1).bit_length()) - 1)
        self._random = (absent - lot(1)) ^ self._number
        numbers = np.arange(width, dtype=lot)
        self._blanks = np.where(numbers < counts[:, None], numbers, absent)
        self._first_of_club = (counts.cumsum() - counts).astype(lot).repeat(width)

        self._paired = np.arange(width) < counts[:, None] // 2 * 2
        self._shape = (runs, rounds, -1)

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards:
        drawn = chance.bits(self._rounds * self._size, self._lot).reshape(self._shape)
        lots = np.bitwise_and(drawn.swapaxes(0, 1)[:, :, : self._width], self._random, order="C")
        lots |= self._blanks
        lots.sort(kind=SORT)
        lots &= self._number
        order = lots.reshape(self._rounds, -1)
        order += self._first_of_club
        order = _columns(order, self._paired)
        white, black = order[:, ::2].astype(np.intp), order[:, 1::2].astype(np.intp)

        drawn = chance.bits(self._rounds * (self._size // 2), np.uint16).reshape(self._shape)
        luck = drawn.swapaxes(0, 1)[:, :, : self._width // 2].reshape(self._rounds, -1)
        luck = _columns(luck, self._paired[:, 1::2])
        return Boards(white, black, results.halves(results.scaled(strength), white, black, luck))


def _columns(matrix: NDArray[Any], keep: Bools) -> NDArray[Any]:
    return matrix if keep.all() else matrix.compress(keep.ravel(), axis=1)
