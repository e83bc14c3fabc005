"""What a simulation asks of a pairing system, and the simplest one: pairing by lot."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Floats, Ints, pick
from pydwz.sim.model.chance import Bits, Chance
from pydwz.sim.model.games import Boards, Results

# Dates are counted in sixths of a year, so that halves and thirds are exact.
YEAR = 6
# Up to here a 32-bit lot keeps 21 random bits beside the player's number.
SHORT_LOTS_UP_TO = 1024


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
        runs, size = taking_part.shape
        self._shape, self._size = (runs, rounds, -1), size
        self.seats = taking_part.ravel().nonzero()[0]
        ends = self.seats.searchsorted(np.arange(0, taking_part.size + 1, size))
        counts, clubs = ends[1:] - ends[:-1], np.arange(runs)
        self.run = self.event = clubs.repeat(counts)
        self._width = width = max(int(counts.max()), 2)

        # A lot is one bit for the absent, random bits, and the player's number in his club.
        self._lot = lot = np.uint32 if size <= SHORT_LOTS_UP_TO else np.uint64
        absent = lot(1 << (8 * np.dtype(lot).itemsize - 1))
        self._number = lot((1 << (size - 1).bit_length()) - 1)
        self._random = (absent - lot(1)) ^ self._number
        numbers = np.arange(width, dtype=lot)
        self._blanks = np.where(np.arange(width) < counts[:, None], numbers, absent)
        self._first_of_club = ends[:-1].astype(lot).repeat(width)

        # Where each board finds its first lot and its luck, unless every club fills all boards.
        self._places: tuple[Ints, Ints] | None = None
        if 2 * (counts // 2).sum() < runs * width:
            club = clubs.repeat(boards := counts // 2)
            board = np.arange(len(club)) - pick(boards.cumsum() - boards, club)
            self._places = club * width + 2 * board, club * (size // 2) + board

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards:
        rounds = self._shape[1]
        drawn = chance.bits(rounds * self._size, self._lot).reshape(self._shape)
        lots = np.bitwise_and(drawn.swapaxes(0, 1)[:, :, : self._width], self._random, order="C")
        lots |= self._blanks
        lots.sort(kind=SORT)
        lots &= self._number
        order = lots.reshape(rounds, -1)
        order += self._first_of_club

        drawn = chance.bits(rounds * (self._size // 2), np.uint16).reshape(self._shape)
        luck: Bits = drawn.swapaxes(0, 1)
        if self._places:
            first, lucky = self._places
            sides = order.take(first, 1, mode="wrap"), order.take(first + 1, 1, mode="wrap")
            luck = luck.reshape(rounds, -1).take(lucky, 1, mode="wrap")
        else:
            sides = order[:, ::2], order[:, 1::2]
            luck = luck[:, :, : self._width // 2].reshape(rounds, -1)
        white, black = (side.astype(np.intp) for side in sides)
        return Boards(white, black, results.halves(results.scaled(strength), white, black, luck))
