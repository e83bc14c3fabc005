"""Fits the constants of a Swiss to real events: `python -m tests.forecast.fit_swiss [FILE]`.

Each event is scored by constants fitted without it. Those printed last are fitted to all.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from pydwz.forecast import forecast
from pydwz.forecast.draws import game_chances
from pydwz.forecast.form import FORM, SwissModel
from pydwz.forecast.individual import in_form
from pydwz.forecast.strengths import strengths
from pydwz.model import System
from tests.forecast import real_swiss
from tests.forecast.real_leagues import ranked_probability_score

LAST, RUNS = 3, 10_000
BANDS = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 1.01)


class Cut:
    """An event after round 3, and what followed."""

    def __init__(self, event):
        self.event, self.truth = real_swiss.cut(event, LAST)
        self.rated = strengths(self.event, event.end)
        seats = self.rated.seats
        later = [
            (seats[g.white], seats[g.black], g.scores[0].halves)
            for g in event.games
            if g.round > LAST and g.played and {g.white, g.black} <= seats.keys()
        ]
        self.later, self.stays = np.array(later).T, attendance(event)

    def loss(self, model):
        """The log loss of a later game."""
        players = in_form(self.event, System.SWISS, self.rated, model)
        chances = game_chances(players, self.later[:2], np.ones(self.later.shape[1], int))
        return -np.log(np.choose(self.later[2], chances)).mean()

    def chances(self, model, by_points=False):
        event = real_swiss.by_points(self.event) if by_points else self.event
        return {p.id: p.places for p in forecast(event, runs=RUNS, model=model).placings}


def attendance(event):
    """For each state after a round, whether those in it came to a later one."""
    found, came, paired = defaultdict(list), defaultdict(set), defaultdict(set)
    for game in event.games:
        for side, score in zip((game.white, game.black), game.scores, strict=True):
            paired[side].add(game.round)
            if game.played or score.halves:
                came[side].add(game.round)
    for round_ in range(2, event.plan.rounds):
        points = real_swiss.points(real_swiss.cut(event, round_)[0])
        for id_, own in points.items():
            state = "forfeit" if round_ in paired[id_] else "absent"
            if round_ in came[id_]:
                state = "behind" if 2 * own < max(points.values()) else "ahead"
            found[state].append(max(came[id_], default=0) > round_)
    return found


def fitted(cuts):
    def stays(state):
        return round(float(np.mean([each for cut in cuts for each in cut.stays[state]])), 3)

    leaving = round(1 - stays("behind"), 3), round(1 - stays("ahead"), 3)

    def model(x):
        swiss = SwissModel(
            float(x[0]), 100 * float(x[1]), leaving, stays("forfeit"), stays("absent")
        )
        return replace(FORM, swiss=swiss)

    # The two large events would otherwise decide alone.
    weights = np.sqrt([cut.later.shape[1] for cut in cuts])

    def loss(x):
        return np.average([cut.loss(model(x)) for cut in cuts], weights=weights)

    return model(minimize(loss, [1, 1], options={"gtol": 2e-4}).x)


def print_top_tenth(cuts, forecasts):
    pairs = [
        (sum(chances[id_][:top]), reached[top - 1])
        for cut, chances in zip(cuts, forecasts, strict=True)
        for top in [round(len(chances) / 10)]
        for id_, reached in cut.truth.items()
    ]
    predicted, observed = np.array(pairs).T
    print("The top tenth: players, predicted, observed")
    for low, high in pairwise(BANDS):
        among = (low <= predicted) & (predicted < high)
        shares = (f"{each[among].mean():6.1%}" for each in (predicted, observed))
        print(f"  {low:4.0%} to {min(high, 1):4.0%}{among.sum():6}", *shares)


def main(path=real_swiss.SAMPLE):
    cuts = list(map(Cut, real_swiss.events(path)))
    models = [fitted([other for other in cuts if other is not cut]) for cut in cuts]
    everybody = {"leaving": (0, 0), "after_forfeit": 1, "after_absence": 1}
    for label, changes, by_points in (
        ("without withdrawals", everybody, False),
        ("with the leagues' constants", {"stretch": FORM.stretch, "unrated_below": 0}, False),
        ("without tie-breaks", {}, True),
        ("as shipped", {}, False),
    ):
        forecasts = [
            cut.chances(replace(model, swiss=replace(model.swiss, **changes)), by_points)
            for cut, model in zip(cuts, models, strict=True)
        ]
        scores = list(map(ranked_probability_score, forecasts, (cut.truth for cut in cuts)))
        error = np.std(scores, ddof=1) / len(scores) ** 0.5
        print(f"Ranked probability score {label}: {np.mean(scores):.4f} ± {error:.4f}")
    print_top_tenth(cuts, forecasts)
    print(fitted(cuts).swiss)


if __name__ == "__main__":
    main(*sys.argv[1:])
