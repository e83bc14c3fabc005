"""The one iteration behind first ratings and performances (Anhang 1.1, 1.2)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import NOBODY, Bools, Floats, Games, Ints, pick, round_half_up, sums

MAX_PASSES = 1000
# Newton's step overshoots where the curve is flat; these bounds rule out cycles. They are arrays,
# since numpy would convert a plain number in every pass.
LEAST_SLOPE, LONGEST_STEP_DOWN, LONGEST_STEP_UP = map(np.array, (curve.GRAIN, -200.0, 200.0))
RIVAL_SWEEPS = 2
# Up to here, leaving out the games of those who have settled costs more than it saves.
FEW_GAMES = 2000


class Equations:
    """We = W for each player, with his `points` from a `count` of games.

    `joint` lists the games against a rival, whose rating is sought too.
    """

    def __init__(self, games: Games, count: Floats, points: Floats) -> None:
        self.games, self.count, self.points = games, count, points
        self.joint = (games.rival != NOBODY).nonzero()[0]
        self.joint_player, self.joint_rival = games.player[self.joint], games.rival[self.joint]

    def differences(self, value: Floats) -> Floats:
        """Each game's difference in rating, if the players have these ratings."""
        differences = pick(value, self.games.player)
        differences -= self.games.rating
        if len(self.joint):
            differences[self.joint] -= value[self.joint_rival]
        return differences

    def only(self, players: Bools) -> Equations:
        games = self.games.where(pick(players, self.games.player))
        return Equations(games, self.count, self.points)


Step = Callable[[Equations, Floats, "Arithmetic"], Floats]


def official_step(sought: Equations, value: Floats, arithmetic: Arithmetic) -> Floats:
    """D(½ + (W − We)/n)."""
    each = arithmetic.printed(curve.expectation(sought.differences(value)))
    surplus = sought.points - np.bincount(sought.games.player, each, len(value))
    return arithmetic.difference(0.5 + surplus / sought.count)


def newton_step(sought: Equations, value: Floats, arithmetic: Arithmetic) -> Floats:
    """Reaches the same root in fewer passes. Each player also follows his rivals' steps."""
    lines = curve.expectation_and_slope(sought.differences(value))
    totals = sums(lines, sought.games.player, len(value))
    slope = totals.imag + LEAST_SLOPE
    step: Floats = sought.points - totals.real
    step /= slope
    np.maximum(step, LONGEST_STEP_DOWN, out=step)
    np.minimum(step, LONGEST_STEP_UP, out=step)
    if len(sought.joint):
        player, rival = sought.joint_player, sought.joint_rival
        alone, share = step, lines.imag[sought.joint] / slope[player]
        for _ in range(RIVAL_SWEEPS):
            step = alone + np.bincount(player, share * step[rival], len(value))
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
    sought, running = Equations(games, np.maximum(count, 1.0), halves / 2), count > 0
    value, passes = start.copy(), np.zeros(len(start), np.int32)
    held = np.count_nonzero(running)
    for _ in range(MAX_PASSES):
        remaining = np.count_nonzero(running)
        if not remaining:
            break
        if 2 * remaining <= held and len(sought.games.player) > FEW_GAMES:
            sought, held = sought.only(running), remaining
        move = arithmetic.step(sought, value, arithmetic)
        move *= running
        value += move
        passes += running
        moving = np.abs(move) >= arithmetic.settled_below
        running = moving if group is None else running & (np.bincount(group, moving) > 0)[group]
    return Solution(value, passes, running)
