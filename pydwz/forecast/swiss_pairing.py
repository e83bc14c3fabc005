"""Pairs a round of a Swiss in many runs at once. It comes near the Dutch system, and is not it.

Score groups play upper half against lower half, and the last of an odd group plays the first of
the next. Those who have met change partners with a board nearby. Colours move nobody.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Ints

# How many boards away each attempt looks for other partners. A rematch that outlasts them stands.
REACHES = (1, 2, 4, 8)

# Whether two players have met, in the runs that start at these cells of runs × players.
HaveMet = Callable[[Ints, Ints, Ints], Bools]


def pair(
    points: Ints, present: Bools, had_bye: Bools, have_met: HaveMet
) -> tuple[Ints, Ints, Ints]:
    """All is runs × players, and players are in the order of their seeding.

    Gives the boards as 2 × boards of players, the higher ranked first; the cell at which each
    board's run starts; and the cells of those who get a bye.
    """
    runs, size = points.shape
    bits, top = size.bit_length(), int(points.max())
    absent = (top - int(points.min()) + 1) << bits
    is_short = absent < 1 << 14
    integer: Any = np.int16 if is_short else np.int32
    keys = (top - points).astype(integer) << bits | np.arange(size, dtype=integer)
    keys += ~present * integer(absent)
    counts = present.sum(axis=1, dtype=np.int16)
    odd = (counts & 1).nonzero()[0]
    last = ((1 + keys + ~had_bye * integer(absent)) * present)[odd].argmax(axis=1)
    keys[odd, last] = absent
    # Short integers are sorted by radix, which is quick on every processor.
    keys.sort(axis=1, kind="stable" if is_short else SORT)
    starts = np.repeat(np.arange(runs) * size, counts // 2)
    boards = _halves(keys[keys < absent], (counts // 2).cumsum(), bits)
    _avoid_rematches(boards, starts, bits, have_met)
    return boards & ((1 << bits) - 1), starts, odd * size + last


def _halves(keys: Ints, ends_of_runs: Ints, bits: int) -> Ints:
    """Neighbours with unequal points make a group of their own: a floater and his opponent."""
    behind = keys >> bits
    sums = behind[::2] + behind[1::2]
    begins = np.ones(len(sums) + 1, np.bool_)
    np.not_equal(sums[1:], sums[:-1], out=begins[1:-1])
    begins[ends_of_runs] = True
    sizes = np.diff(begins.nonzero()[0]).repeat(2)
    is_upper = (np.arange(len(sizes)) % 2 == 0).repeat(sizes)
    return np.stack((keys[is_upper], keys[~is_upper]))


def _avoid_rematches(boards: Ints, starts: Ints, bits: int, have_met: HaveMet) -> None:
    mask = (1 << bits) - 1

    def clash(one: Ints, other: Ints, start: Ints) -> Bools:
        return have_met(start, one & mask, other & mask)

    def gap(one: Ints, other: Ints) -> Ints:
        return np.square((one >> bits) - (other >> bits), dtype=np.int32)

    own = clash(boards[0], boards[1], starts).nonzero()[0]
    for reach in REACHES:
        if not len(own):
            return
        # Each board nearby offers two exchanges: for its second player, and for its first.
        shifts = np.array([(n, n, -n, -n) for n in range(1, reach + 1)]).reshape(-1, 1)
        side = (np.arange(len(shifts)) % 2)[:, None]
        others, start = (own + shifts).clip(0, len(starts) - 1), starts[own]
        first, second = boards.take(own, axis=1)
        comes = boards.take(others + (1 - side) * len(starts))
        stays = boards.take(others + side * len(starts))
        barred = (starts[others] != start) | (others == own)
        barred |= clash(first, comes, start) | clash(second, stays, start)
        nearness = gap(first, comes)
        costs = 4 * (nearness + gap(second, stays) - gap(comes, stays)) + nearness
        costs += barred * np.int32(1 << 30)
        best = costs.argmin(axis=0), np.arange(len(own))
        found = (~barred[best]).nonzero()[0]
        best = best[0][found], found
        # Where two want the same board, the higher one gets it.
        here, there, claims = own[found], others[best], np.full(len(starts), len(starts), np.int32)
        for wanted in (here, there):
            np.minimum.at(claims, wanted, here.astype(np.int32))
        granted = (claims[here] == here) & (claims[there] == here)
        found, best = found[granted], (best[0][granted], found[granted])
        for board, one, other in (
            (here[granted], first[found], comes[best]),
            (there[granted], second[found], stays[best]),
        ):
            boards[0][board], boards[1][board] = np.minimum(one, other), np.maximum(one, other)
        own = own[clash(boards[0][own], boards[1][own], start)]
