"""The performance Rh (Turnierleistung, 3.6.1, 3.6.2)."""

from __future__ import annotations

import numpy as np

from pydwz.dwz.arrays import Floats, Games
from pydwz.dwz.solver import Arithmetic, fictitious_draws, solve


def performances(games: Games, players: int, arithmetic: Arithmetic) -> tuple[Floats, Floats]:
    """The rating at which We = W, for each player alone, and the opponents' average.

    At 100 % a fictitious draw against that average is added.
    The caller leaves out those who have none: under five games, or no points.
    """
    count, halves = games.tally(players)
    average = arithmetic.average(games.total(games.rating, players), count)
    perfect = halves == 2 * count
    if np.count_nonzero(perfect):
        games += fictitious_draws(perfect, average)
        count, halves = count + perfect, halves + perfect
    start = arithmetic.start_value(average, halves, count)
    solution = solve(games, count, halves, start, None, arithmetic)
    return np.maximum(solution.value, 0), average
