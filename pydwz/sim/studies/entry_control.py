"""The control experiment: how far off is a first rating among exactly rated opponents?"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import Floats, Games
from pydwz.dwz.first_rating import correct, passes_hurdle
from pydwz.dwz.performance import performances
from pydwz.dwz.rules import RULES_2026
from pydwz.dwz.solver import SIMULATION
from pydwz.sim.model.chance import Chance

FIELD, MEAN, SPREAD, GAMES = 60, 1700, 200, 9


def entry_errors(
    below_field: float, hurdle: bool = True, r: float = 0, repetitions: int = 3000, seed: int = 1
) -> Floats:
    """First rating minus strength for newcomers who are `below_field` weaker than their field.

    Each plays nine games without draws. The error is NaN for those who fail the hurdle.
    """
    chance, rules = Chance(seed, range(1)), replace(RULES_2026, r=r)
    field = MEAN + SPREAD * chance.normal(repetitions * FIELD).reshape(repetitions, FIELD)
    strength, opponents = field.mean(axis=1) - below_field, field[:, :GAMES]
    luck = chance.uniform(repetitions * GAMES).reshape(repetitions, GAMES)
    halves = 2 * (luck < curve.expectation(strength[:, None] - opponents))

    passed = passes_hurdle(np.full(repetitions, GAMES), halves.sum(axis=1, dtype=np.float64), rules)
    count = int(passed.sum())
    games = Games.against(
        np.arange(count).repeat(GAMES), halves[passed].ravel(), opponents[passed].ravel()
    )
    performance = np.zeros(repetitions)
    performance[passed] = performances(games, count, SIMULATION)[0]
    return np.where(passed | (not hurdle), correct(performance, rules) - strength, np.nan)
