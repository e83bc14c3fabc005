"""Final tables of many runs at once. `club.standings` is the same for one table, in full."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Ints
from pydwz.model import TieBreak


class Side(NamedTuple):
    """One side of a game or match. Its `points` and half `board_points` are given for each result
    that can be drawn, or once if it is finished. `opponent` is None for a bye."""

    own: int
    opponent: int | None
    points: Sequence[int]
    board_points: Sequence[int]


@dataclass(frozen=True)
class Tables:
    """Points as slots × entrants × runs. An empty slot or a bye has oneself as `opponent`.

    `first_meeting` marks one slot for each opponent, and `win` is what a win is worth.
    `penalties` has the points, and the board points, that are taken off each entrant.
    """

    opponent: Ints
    first_meeting: Bools
    points: Ints
    board_points: Ints
    win: int
    penalties: Ints

    def of_runs(self, runs: Ints) -> Tables:
        kept = self.points.take(runs, axis=2), self.board_points.take(runs, axis=2)
        return replace(self, points=kept[0], board_points=kept[1])

    @cached_property
    def totals(self) -> Ints:
        return _total(self.points)

    @property
    def standing(self) -> Ints:
        return self.totals - self.penalties[0, :, None]

    @property
    def met(self) -> Bools:
        return np.not_equal(self.opponent, np.arange(self.opponent.shape[1]))[..., None]

    @cached_property
    def opponents_scores(self) -> Ints:
        return self.totals[self.opponent] * self.met


class Season:
    """All encounters of an event. `open_sides` are the first sides of the open contests, and
    then their second sides. `penalties` has each entrant's points and board points."""

    def __init__(
        self,
        entrants: int,
        finished: Sequence[Side],
        open_sides: Sequence[Side],
        win: int,
        penalties: Sequence[Sequence[int]],
    ) -> None:
        filled = [0] * entrants
        slots = []
        for side in (*open_sides, *finished):
            slots.append(filled[side.own] * entrants + side.own)
            filled[side.own] += 1
        self.size = max(*filled, 1) * entrants
        self._win, self._penalties = win, np.array(penalties, np.int32).reshape(-1, 2).T
        self._opponent: Ints = np.arange(self.size) % entrants
        self._start = np.zeros((2, self.size), np.int16)
        firsts = {}
        for slot, side in zip(slots, (*open_sides, *finished), strict=True):
            firsts[side.own, side.opponent] = slot
            self._opponent[slot] = side.own if side.opponent is None else side.opponent
            self._start[:, slot] = side.points[0], side.board_points[0]
        self._opponent = self._opponent.reshape(-1, entrants)
        self._first_meeting = np.zeros((*self._opponent.shape, 1), np.bool_)
        self._first_meeting.flat[list(firsts.values())] = True
        self._open = np.array(slots[: len(open_sides)], np.intp).reshape(2, -1)
        # Points and board points of both sides, side by side, so that one look-up finds all four.
        worth = np.array([side[2:] for side in open_sides], np.int16)
        worth = worth.reshape(2, len(open_sides) // 2, 2, -1).transpose(1, 3, 0, 2)
        self._worth = np.ascontiguousarray(worth).reshape(-1, 4).view(np.int64).ravel()
        self._rows = np.arange(len(worth))[:, None] * worth.shape[1]

    def tables(self, results: np.ndarray) -> Tables:
        """The tables after these results of the open contests (contests × runs)."""
        runs = results.shape[1]
        worth = (
            self._worth.take(results + self._rows, mode="clip")
            .view(np.int16)
            .reshape(-1, runs, 2, 2)
        )
        both = np.empty((2, self.size, runs), np.int16)
        both[:] = self._start[..., None]
        for side, slots in enumerate(self._open):
            both[0, slots], both[1, slots] = worth[:, :, side, 0], worth[:, :, side, 1]
        points, board_points = both.reshape(2, *self._opponent.shape, runs)
        return Tables(
            self._opponent, self._first_meeting, points, board_points, self._win, self._penalties
        )

    def reach(self, possible: np.ndarray, by_boards: bool) -> tuple[Ints, Ints]:
        """The best and the worst place that each entrant's least and most points leave open."""
        least = possible.argmax(axis=0)
        most = len(possible) - 1 - possible[::-1].argmax(axis=0)
        tables = self.tables(np.stack((least, most), axis=1))
        keys = (tables.points.astype(np.int64) << 24) + by_boards * tables.board_points
        off = (self._penalties[0].astype(np.int64) << 24) + by_boards * self._penalties[1]
        low, high = keys.min(axis=2).sum(axis=0) - off, keys.max(axis=2).sum(axis=0) - off
        ahead = len(low) - np.sort(low).searchsorted(high, side="right")
        return ahead + 1, len(low) - np.sort(high).searchsorted(low)


def _total(values: np.ndarray) -> Ints:
    total: Ints = values.sum(axis=0, dtype=np.int32)
    return total


def _buchholz(tables: Tables, low: int = 0, high: int = 0) -> Ints:
    scores = tables.opponents_scores
    if low > 1:
        return _total(np.sort(scores, axis=0)[low : len(scores) - high])
    return np.asarray(_total(scores) - low * scores.min(axis=0) - high * scores.max(axis=0))


def _unmoved(tables: Tables) -> Ints:
    return np.zeros(tables.points.shape[1:], np.int32)


FIGURES: dict[TieBreak, Callable[[Tables], Ints]] = {
    TieBreak.BOARD_POINTS: lambda t: _total(t.board_points) - t.penalties[1, :, None],
    TieBreak.WINS: lambda tables: _total(tables.points == tables.win),
    TieBreak.SONNEBORN_BERGER: lambda t: _total(t.opponents_scores * t.board_points),
    TieBreak.BUCHHOLZ: _buchholz,
    TieBreak.BUCHHOLZ_CUT_1: partial(_buchholz, low=1),
    TieBreak.BUCHHOLZ_CUT_2: partial(_buchholz, low=2),
    TieBreak.BUCHHOLZ_MEDIAN: partial(_buchholz, low=1, high=1),
    TieBreak.BLACK_GAMES: _unmoved,
    TieBreak.AVERAGE_RATING: _unmoved,
    TieBreak.AVERAGE_RATING_CUT_1: _unmoved,
}


def followed(order: Sequence[TieBreak]) -> tuple[TieBreak, ...]:
    """The tie-breaks that a forecast applies. From the first other one on, it draws lots."""
    return tuple(takewhile(lambda t: t in FIGURES or t is TieBreak.DIRECT_ENCOUNTER, order))


def _direct_encounter(tables: Tables, keys: Ints, tied: Ints) -> tuple[Ints, bool]:
    """Points against those who are level, or else board points, if they have all met.

    Also whether it parted three or more: it is applied again to those whom it leaves level.
    """
    small = keys.astype(np.int16)
    level = (small[tables.opponent] == small) & tables.met

    def any_rival(condition: Bools) -> Bools:
        return np.asarray((level & condition).any(axis=0))

    complete = _total(level & tables.first_meeting) == tied - 1
    complete &= ~any_rival(~complete[tables.opponent])
    points = _total(level * tables.points)
    parted = any_rival(points[tables.opponent] != points)
    figures = np.where(parted, points, _total(level * tables.board_points)) * complete
    again = any_rival(figures[tables.opponent] != figures) & (tied > 2)
    return figures, bool(again.any())


def _standing(ranked: Ints, order: Ints) -> tuple[Ints, Ints]:
    """From sorted keys: a small key for each entrant, and how many share it."""
    groups = (np.diff(ranked, axis=1, prepend=ranked[:, :1]) > 0).cumsum(axis=1)
    numbers = groups + np.arange(len(groups))[:, None] * groups.shape[1]
    keys, tied = np.empty((2, *groups.shape), np.int64)
    np.put_along_axis(keys, order, groups, axis=1)
    np.put_along_axis(tied, order, np.bincount(numbers.ravel())[numbers], axis=1)
    return keys.T, tied.T


def final_orders(
    tables: Tables, offsets: dict[TieBreak, Ints], random: np.random.Generator
) -> Iterator[Ints]:
    """Every run's entrants from last to first, in groups of runs.

    `offsets` has the tie-breaks in their order, each with what to add to its figure.
    """
    keys: Ints = tables.standing.astype(np.int64)
    steps, entrants = list(offsets), np.arange(len(keys))
    entrant_bits = len(keys).bit_length()
    while True:
        while steps and steps[0] in FIGURES:
            figures = FIGURES[steps[0]](tables) + offsets[steps[0]][:, None]
            figures -= figures.min()
            span = int(figures.max()) + 1
            if (int(keys.max()) + 1) * span >= 1 << (62 - entrant_bits):
                break
            keys = keys * span + figures
            del steps[0]
        # Sorting keys that end in the entrant's number is quicker than `argsort`.
        by_run = np.ascontiguousarray(((keys << entrant_bits) + entrants[:, None]).T)
        by_run.sort(axis=1, kind=SORT)
        ranked, order = by_run >> entrant_bits, by_run & ((1 << entrant_bits) - 1)
        level = (ranked[:, 1:] == ranked[:, :-1]).any(axis=1)
        yield order[~level]
        runs = level.nonzero()[0]
        if not len(runs):
            return
        keys, tied = _standing(ranked[runs], order[runs])
        if not steps:
            lots = random.integers(0, 1 << 31, keys.shape, np.int64)
            yield ((keys << 32) + lots).T.argsort(axis=1, kind="stable")
            return
        tables = tables.of_runs(runs)
        if steps[0] is TieBreak.DIRECT_ENCOUNTER:
            figures, again = _direct_encounter(tables, keys, tied)
            keys = (keys << 20) + figures
            del steps[: not again]
