"""An event while it lasts: what each game has brought, and the performance so far."""

from __future__ import annotations

from math import floor

import numpy as np

from pydwz.dwz import PlayerResult
from pydwz.dwz.arrays import Games
from pydwz.dwz.performance import performances
from pydwz.dwz.records import whole
from pydwz.dwz.solver import PORTAL
from pydwz.elo import EloRecord


def computed(result: PlayerResult | EloRecord) -> int | None:
    """The new rating before any floor."""
    if isinstance(result, EloRecord):
        return result.computed
    steps = result.follow_up
    return whole(steps.unrounded) if steps and steps.floored else result.new


def points_by_game(result: PlayerResult | EloRecord) -> list[int | None]:
    """K · (score − expectation) for each line, and None where it has no share in a change.

    They add up to the change before any floor: where rounding each would not, those that are
    nearest to the next whole number give way.
    """
    if not (result.old and result.k and (new := computed(result))):
        return [None] * len(result.lines)
    exact = {
        number: result.k * (line.score.halves / 2 - line.expected)
        for number, line in enumerate(result.lines)
        if line.score and line.expected is not None and not line.left_out
    }
    points = {number: floor(value) for number, value in exact.items()}
    rest = new - result.old - sum(points.values())
    for number in sorted(exact, key=lambda each: points[each] - exact[each])[:rest]:
        points[number] += 1
    return [points.get(number) for number in range(len(result.lines))]


def provisional_performance(result: PlayerResult) -> int | None:
    """The rules' performance (3.6) without their hurdle of five games and half a point.

    As they do at 100 %, it adds a draw against the opponents' average at 0 %.
    """
    lines = [line for line in result.lines if not line.left_out]
    games = [(line.score.halves, line.rating) for line in lines if line.score and line.rating]
    if not games:
        return None
    if not any(halves for halves, _ in games):
        games.append((1, sum(rating for _, rating in games) / len(games)))
    halves, ratings = np.array(games, np.float64).T
    own = Games.against(np.zeros(len(games), np.intp), halves.astype(np.int8), ratings)
    return whole(performances(own, 1, PORTAL)[0].item())
