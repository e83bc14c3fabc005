"""What a simulation asks of a pairing system, and the simplest one: pairing by lot."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Literal, Protocol

import numpy as np

from pydwz.dwz.arrays import Bools, Floats, Ints, pick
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
        self.run = self.event = self.seats // self._size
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
        self._shape = (runs, rounds, self._size)

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards:
        drawn = chance.bits(self._rounds * self._size, self._lot).reshape(self._shape)
        lots = drawn[:, :, : self._width] & self._random
        lots |= self._blanks
        lots.sort(kind=SORT)
        lots &= self._number
        order = lots.ravel()
        white = np.add(pick(order, self._first_lot), self._first_of_club, dtype=np.intp)
        black = np.add(pick(order[1:], self._first_lot), self._first_of_club, dtype=np.intp)

        luck = pick(chance.bits(self._rounds * (self._size // 2), np.uint16), self._luck)
        return Boards(white, black, results.halves(results.scaled(strength), white, black, luck))
