"""Fits the prior behind the suggested strength: `python -m tests.sim.fit_strength`.

The games are those of tests/forecast/real_leagues.py, which credits them. The seasons that began
in 2016 are fitted. In the later ones, each player's first five games forecast his others.
"""

from collections import defaultdict

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, ndtr

from pydwz.calculator import OwnGame
from pydwz.model import Score
from pydwz.sim.model.strength import PRIOR, Prior, suggest, weighed
from tests.forecast.real_leagues import rows_by_season

KNOWN = 5


def players(is_fitted):
    """Each player's rating and games in one season, in the order of the rounds."""
    found, ratings = defaultdict(list), {}
    for league, rows in rows_by_season().items():
        if league.startswith("2016") == is_fitted:
            for *_, host, host_dwz, guest, guest_dwz, result in sorted(
                rows, key=lambda r: int(r[0])
            ):
                sides = (host, host_dwz, guest_dwz), (guest, guest_dwz, host_dwz)
                for (name, own, other), sign in zip(sides, result.split(":"), strict=True):
                    if Score(sign).played:
                        ratings.setdefault((league, name), int(own))
                        found[league, name].append(OwnGame(int(other), score=Score(sign)))
    return [(ratings[key], games) for key, games in found.items()]


def fit():
    sample = [(dwz, games) for dwz, games in players(True) if len(games) > 1]

    def cost(values):
        prior = Prior(100 * values[0], values[1])
        return -sum(logsumexp(weighed(dwz, prior.spread(dwz), games)[1]) for dwz, games in sample)

    best = minimize(cost, [0.8, 0.5], method="COBYLA", options={"rhobeg": 0.1, "tol": 0.01}).x
    return Prior(round(100 * best[0]), round(float(best[1]), 2)), len(sample)


def errors(priors):
    """For each prior the mean squared error of a later game's points, and the number of games."""
    squares = [[] for _ in priors]
    for dwz, games in players(False):
        for each, prior in zip(squares, priors if games[KNOWN:] else (), strict=False):
            strength = suggest(dwz, games[:KNOWN], prior).strength
            each += [
                (g.score.halves / 2 - ndtr((strength - g.dwz) / 282.84)) ** 2 for g in games[KNOWN:]
            ]
    return [float(np.mean(each)) for each in squares], len(squares[0])


if __name__ == "__main__":
    fitted, size = fit()
    print(fitted, "from", size, "players")
    priors = {
        "DWZ alone": Prior(0.01, 0),
        "fitted": fitted,
        "ours": PRIOR,
        "hardly shrunk": Prior(400, 0),
    }
    found, games = errors(list(priors.values()))
    print(dict(zip(priors, np.round(found, 4).tolist(), strict=True)), "on", games, "later games")
