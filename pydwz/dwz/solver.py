"""The one iteration behind first ratings and performances (Anhang 1.1, 1.2)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import NOBODY, Bools, Floats, Games, Ints, pick, round_half_up, sums

MAX_PASSES = 1000
# Newton's step overshoots where the curve is flat; this bound rules out cycles.
LONGEST_NEWTON_STEP = 200.0
RIVAL_SWEEPS = 2


@dataclass(slots=True)
class Equations:
    """We = W for each player, with his `points` from a `count` of games.

    `player` and `opponent` have one element per game. Opponents with a fixed rating are numbered
    after the players.
    """

    points: Floats
    count: Floats
    player: Ints
    opponent: Ints


Step = Callable[[Equations, Floats, "Arithmetic"], Floats]


def official_step(sought: Equations, differences: Floats, arithmetic: Arithmetic) -> Floats:
    """D(½ + (W − We)/n), from each game's difference in rating."""
    each = arithmetic.printed(curve.expectation(differences))
    expected = sums(each, sought.player, len(sought.points))
    return arithmetic.difference(0.5 + (sought.points - expected) / sought.count)


def newton_step(sought: Equations, differences: Floats, arithmetic: Arithmetic) -> Floats:
    """Reaches the same root in fewer passes. Each player also follows his rivals' steps."""
    size, lines = len(sought.points), curve.expectation_and_slope(differences)
    totals = sums(lines, sought.player, size)
    slope = totals.imag + curve.GRAIN
    unbounded = (sought.points - totals.real) / slope
    step: Floats = np.minimum(np.maximum(unbounded, -LONGEST_NEWTON_STEP), LONGEST_NEWTON_STEP)
    if len(joint := (sought.opponent < size).nonzero()[0]):
        player, rival = pick(sought.player, joint), pick(sought.opponent, joint)
        alone, share = step, pick(lines, joint).imag / pick(slope, player)
        for _ in range(RIVAL_SWEEPS):
            step = alone + np.bincount(player, share * pick(step, rival), size)
    return step


@dataclass(frozen=True)
class Arithmetic:
    """How the rules are worked out. The default is the way of the DSB's rating portal.

    `three_decimals` rounds each P as the printed table does. `whole_points` also takes p to three
    decimals, and D(p) and averages to whole points. Without `every_performance`, only those that
    may trigger the Sonderwertung are computed. `half_even` is for follow-up ratings.
    """

    step: Step = official_step
    settled_below: float = 0.1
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
# A move of 5 leaves Newton's step as near to the root as one of 0.1 leaves the official step.
SIMULATION = Arithmetic(step=newton_step, settled_below=5, every_performance=False)


def fictitious_draws(wanted: Bools, average: Floats) -> Games:
    """One draw against the opponents' average, which makes a perfect score finite."""
    players = wanted.nonzero()[0]
    return Games.against(players, np.ones(len(players), np.int8), average[players])


@dataclass(slots=True)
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
    pass in which all have settled, so a result never depends on what else is in the batch. With
    no groups each stops alone.
    """
    size, running = len(start), count > 0
    # The fixed ratings follow the sought ones, so that one look-up finds either kind of opponent.
    values = np.concatenate((start, games.rating))
    opponent = np.where(games.rival == NOBODY, np.arange(size, len(values)), games.rival)
    sought = Equations(halves / 2, np.maximum(count, 1.0), games.player, opponent)
    value, passes = values[:size], np.zeros(size, np.int32)
    held = np.count_nonzero(running)
    for _ in range(MAX_PASSES):
        remaining = np.count_nonzero(running)
        if not remaining:
            break
        if 2 * remaining <= held:
            kept = pick(running, sought.player).nonzero()[0]
            sought.player, sought.opponent = sought.player[kept], sought.opponent[kept]
            held = remaining
        differences = pick(values, sought.player)
        differences -= pick(values, sought.opponent)
        move = arithmetic.step(sought, differences, arithmetic)
        move *= running
        value += move
        passes += running
        moving = np.abs(move) >= arithmetic.settled_below
        running = moving if group is None else running & (np.bincount(group, moving) > 0)[group]
    return Solution(value, passes, running)
