"""The one iteration behind first ratings and performances (Anhang 1.1, 1.2)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import NOBODY, Bools, Floats, Games, Ints, pick, round_half_up, sums

MAX_PASSES = 1000
SETTLED_BELOW = 0.1
# Newton's step overshoots where the curve is flat; this bound rules out cycles.
LONGEST_NEWTON_STEP = 200.0

Step = Callable[[Ints, Floats, Floats, Floats, "Arithmetic"], Floats]


def official_step(
    player: Ints, differences: Floats, points: Floats, count: Floats, arithmetic: Arithmetic
) -> Floats:
    """D(½ + (W − We)/n). `player` and `differences` have one element per game."""
    expected = sums(arithmetic.printed(curve.expectation(differences)), player, len(points))
    return arithmetic.difference(0.5 + (points - expected) / count)


def newton_step(
    player: Ints, differences: Floats, points: Floats, count: Floats, arithmetic: Arithmetic
) -> Floats:
    """Reaches the same root in fewer passes, but stops nearer to it than the official step."""
    totals = sums(curve.expectation_and_slope(differences), player, len(points))
    expected, slope = totals.real, totals.imag
    step: Floats = (points - expected) / (slope + curve.GRAIN)
    return np.minimum(np.maximum(step, -LONGEST_NEWTON_STEP), LONGEST_NEWTON_STEP)


@dataclass(frozen=True)
class Arithmetic:
    """How the rules are worked out. The default is the way of the DSB's rating portal.

    `three_decimals` rounds each P as the printed table does. `whole_points` also takes p to three
    decimals, and D(p) and averages to whole points. Without `every_performance`, only those that
    may trigger the Sonderwertung are computed. `half_even` is for follow-up ratings.
    """

    step: Step = official_step
    three_decimals: bool = False
    whole_points: bool = False
    every_performance: bool = True
    half_even: bool = False

    def printed(self, expected: Floats) -> Floats:
        return round_half_up(expected, 3) if self.three_decimals else expected

    def difference(self, share: Floats) -> Floats:
        if self.whole_points:
            return round_half_up(curve.difference(round_half_up(share, 3)))
        return curve.difference(share)

    def average(self, total: Floats, count: Ints) -> Floats:
        average = total / np.maximum(count, 1)
        return round_half_up(average) if self.whole_points else average

    def start_value(self, average: Floats, halves: Floats, count: Ints) -> Floats:
        """The opponents' average plus D(share of points)."""
        return average + self.difference(halves / np.maximum(2 * count, 1))


PORTAL = Arithmetic()
PRINTED_TABLE = Arithmetic(three_decimals=True, whole_points=True)
# Only a performance that may earn a Sonderwertung changes a rating.
RATINGS_ONLY = Arithmetic(every_performance=False)
SIMULATION = Arithmetic(step=newton_step, every_performance=False)


def fictitious_draws(wanted: Bools, average: Floats) -> Games:
    """One draw against the opponents' average, which makes a perfect score finite."""
    players = wanted.nonzero()[0]
    return Games.against(players, np.ones(len(players), np.int8), average[players])


@dataclass(frozen=True)
class Solution:
    value: Floats
    passes: Ints
    unsettled: Bools


def solve(
    games: Games,
    count: Ints,
    halves: Floats,
    start: Floats,
    group: Ints | None,
    arithmetic: Arithmetic,
) -> Solution:
    """Move every player who has games towards the rating at which We = W.

    `count` and `halves` are the tally of `games`. The players of a `group` stop together, after a
    pass in which none of them moved by 0.1, so a result never depends on what else is in the
    batch. With no groups each stops alone.
    """
    size, running = len(start), count > 0
    divisor, points = np.maximum(count, 1.0), halves / 2
    # The fixed ratings follow the sought ones, so that one look-up finds either kind of opponent.
    values = np.concatenate((start, games.rating))
    value, player = values[:size], games.player
    opponent = np.where(games.rival == NOBODY, np.arange(size, len(values)), games.rival)
    passes = np.zeros(size, np.int32)
    held = np.count_nonzero(running)
    for _ in range(MAX_PASSES):
        remaining = np.count_nonzero(running)
        if not remaining:
            break
        if 2 * remaining <= held:
            kept = pick(running, player).nonzero()[0]
            player, opponent, held = player[kept], opponent[kept], remaining
        differences = pick(values, player)
        differences -= pick(values, opponent)
        move = arithmetic.step(player, differences, points, divisor, arithmetic)
        move *= running
        value += move
        passes += running
        moving = np.abs(move) >= SETTLED_BELOW
        running = moving if group is None else running & (np.bincount(group, moving) > 0)[group]
    return Solution(value, passes, running)
