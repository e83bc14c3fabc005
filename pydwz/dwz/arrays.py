"""What the engine takes in: any number of events side by side, as arrays."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
# Two numbers in one element, as `real` and `imag`: one look-up or sum then serves both.
Pairs = NDArray[np.complex128]

NOBODY = -1
JUST_OVER_HALF = 0.500000001
# The half points of so many games add up within a byte, which is twice as quick.
SLOTS_PER_BYTE = 63
# The default needs vector instructions to be quick. Without them, merging is four times quicker.
SORT: Literal["stable"] | None = "stable" if sys.platform == "emscripten" else None

if sys.platform == "linux":
    # glibc keeps twice as much memory as the largest block that it has freed. With less than this,
    # each batch of runs would fetch its pages from the system anew.
    np.empty(16 << 20, np.uint8)


def round_half_up(values: Floats, decimals: int = 0) -> Floats:
    """Round so that an exact half, such as a K of 47.55, goes up whatever its binary form."""
    if not decimals:
        return np.floor(values + JUST_OVER_HALF)
    scale = 10.0**decimals
    return np.floor(values * scale + JUST_OVER_HALF) / scale


def padded(values: NDArray[Any], for_nobody: float) -> NDArray[Any]:
    """A copy with one more element, which is the one that the index `NOBODY` finds."""
    longer = np.empty(len(values) + 1, values.dtype)
    longer[:-1], longer[-1] = values, for_nobody
    return longer


def pick(values: NDArray[Any], at: Ints) -> NDArray[Any]:
    """`values[at]`, a third quicker for not checking bounds. `NOBODY` finds the last element."""
    return values.take(at, mode="wrap")


def sums(values: NDArray[Any], owner: Ints, owners: int) -> NDArray[Any]:
    """Each owner's sum of his floats or pairs, added in their order."""
    totals = np.zeros(owners, values.dtype)
    np.add.at(totals, owner, values)
    return totals


@dataclass(slots=True)
class Games:
    """Games from one side, one per element.

    The opponent has a fixed `rating`, or is a `rival` whose rating is still being sought. The
    other of the two is then `NOBODY` or 0.
    """

    player: Ints
    halves: Ints
    rating: Floats
    rival: Ints

    @classmethod
    def against(cls, player: Ints, halves: Ints, rating: Floats) -> Games:
        return cls(player, halves, rating, np.full(len(player), NOBODY, np.intp))

    @classmethod
    def none(cls) -> Games:
        return cls.against(np.empty(0, np.intp), np.empty(0, np.int8), np.empty(0))

    def where(self, keep: Bools) -> Games:
        kept = keep.nonzero()[0]
        if len(kept) == len(keep):
            return self
        return Games(self.player[kept], self.halves[kept], self.rating[kept], self.rival[kept])

    def __add__(self, other: Games) -> Games:
        if not len(other.player):
            return self
        return Games(
            np.concatenate((self.player, other.player)),
            np.concatenate((self.halves, other.halves)),
            np.concatenate((self.rating, other.rating)),
            np.concatenate((self.rival, other.rival)),
        )

    def total(self, values: Floats | Ints, players: int) -> Floats:
        """Each player's sum of one value per game."""
        return np.bincount(self.player, values, players).astype(np.float64, copy=False)

    def tally(self, players: int) -> tuple[Ints, Floats]:
        """Each player's number of games, and the half points in them."""
        return np.bincount(self.player, minlength=players), self.total(self.halves, players)

    def opponent_ratings(self, rivals: Floats) -> Floats:
        return np.asarray(self.rating + pick(padded(rivals, 0), self.rival))


@dataclass(slots=True)
class Field:
    """The players of one or more disjoint events, as before them.

    `opponent` and `halves` are matrices of game slots × players and hold only games played over
    the board, each from both sides; `NOBODY` marks an empty slot. `event` numbers the events from
    0. `rating`, `index` and `age` matter only where `rated`, and only the unrated have `carried`
    games.
    """

    rated: Bools
    rating: Ints
    index: Ints
    age: Ints
    event: Ints
    opponent: Ints
    halves: Ints
    carried: Games

    def for_slots(self, values: Ints) -> Ints:
        """One value per player, shaped so that it meets each of his slots."""
        return values

    def total(self, table: Pairs, places: Ints) -> Pairs:
        """Each player's sum from a table, at one place per slot. Beyond an end, the end counts."""
        totals = np.zeros(len(self.rated), table.dtype)
        for row in places:  # all at once would outgrow the processor's cache
            totals += table.take(row, mode="clip")
        return totals

    def count(self, values: Ints) -> Ints:
        """Each player's sum of one value from 0 to 2 per slot."""
        narrowest = np.int8 if len(values) <= SLOTS_PER_BYTE else np.int16
        return np.asarray(np.add.reduce(values, dtype=narrowest), np.int16)

    def games_against(self, opponents: Ints) -> tuple[Ints, Ints]:
        """Everybody's games against these, as (player, opponent)."""
        player = self.opponent.take(opponents, axis=1).ravel()
        slots = (player != NOBODY).nonzero()[0]
        return player[slots], opponents[slots % len(opponents)]

    def games_of(self, players: Ints, taking_part: Bools | None = None) -> tuple[Ints, Ints, Ints]:
        """Their games as (place in `players`, opponent, half points).

        `taking_part` keeps only the games against some opponents.
        """
        opponent = self.opponent.take(players, axis=1, mode="wrap").ravel()
        wanted = opponent != NOBODY
        if taking_part is not None:
            wanted &= pick(taking_part, opponent)
        place = np.arange(len(players))[None].repeat(len(self.opponent), axis=0).ravel()
        halves = self.halves.take(players, axis=1, mode="wrap").ravel()
        if np.count_nonzero(wanted) == len(wanted):
            return place, opponent, halves
        slots = wanted.nonzero()[0]
        return pick(place, slots), pick(opponent, slots), pick(halves, slots)


@dataclass(slots=True)
class ListedField(Field):
    """A field with just one slot for each side of a game, and the `owner` of each.

    A matrix is fastest where all play equally often, but gives everybody as many slots as the
    busiest player needs. A game that counts for one side only, such as ½:−, has one slot here.
    """

    owner: Ints

    def for_slots(self, values: Ints) -> Ints:
        return values[self.owner]

    def total(self, table: Pairs, places: Ints) -> Pairs:
        return sums(table.take(places, mode="clip"), self.owner, len(self.rated))

    def count(self, values: Ints) -> Ints:
        return np.bincount(self.owner, values, len(self.rated)).astype(np.int16)

    def games_against(self, opponents: Ints) -> tuple[Ints, Ints]:
        wanted = np.zeros(len(self.rated), np.bool_)
        wanted[opponents] = True
        slots = wanted[self.opponent].nonzero()[0]
        return self.owner[slots], self.opponent[slots]

    def games_of(self, players: Ints, taking_part: Bools | None = None) -> tuple[Ints, Ints, Ints]:
        place = np.full(len(self.rated), NOBODY, np.intp)
        place[players] = np.arange(len(players))
        place = place[self.owner]
        wanted = place != NOBODY
        if taking_part is not None:
            wanted &= taking_part[self.opponent]
        slots = wanted.nonzero()[0]
        return place[slots], self.opponent[slots], self.halves[slots]
