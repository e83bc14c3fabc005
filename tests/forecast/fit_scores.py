"""Fits the doubt about teams without boards: `python -m tests.forecast.fit_scores [FILE]`.

A season is scored by the spread that does best in the other folds.
"""

import sys
from dataclasses import replace

import numpy as np

from pydwz.forecast import forecast
from pydwz.forecast.form import FORM
from tests.forecast import real_leagues
from tests.forecast.real_leagues import after_round, averages, scores_only

FOLDS, ROUNDS, RUNS = 4, (3, 7), 4000
CASES = (
    ("scores alone", "unknown_spread", (55, 70, 85, 100, 120), lambda *_: {}),
    ("and the averages so far", "average_spread", (20, 35, 50), lambda _, cut: averages(cut)),
    (
        "and those of round 1",
        "average_spread",
        (20, 35, 50),
        lambda season, _: averages(after_round(season, 1)),
    ),
)


def score(season, truth, last, told, model):
    cut = after_round(season, last)
    result = forecast(scores_only(cut), runs=RUNS, averages=told(season, cut), model=model)
    chances = {placing.id: placing.places for placing in result.placings}
    return real_leagues.ranked_probability_score(chances, truth)


def main(path=real_leagues.SAMPLE):
    rows = real_leagues.rows_by_season(path).values()
    seasons = [(real_leagues.season_of(each), real_leagues.final_places(each)) for each in rows]
    folds = np.arange(len(seasons)) % FOLDS
    for label, name, spreads, told in CASES:
        models = [replace(FORM, **{name: spread}) for spread in spreads]
        scores = np.array(
            [[[score(*s, last, told, m) for last in ROUNDS] for s in seasons] for m in models]
        )
        best = [scores[:, folds != fold].mean(axis=(1, 2)).argmin() for fold in folds]
        held_out = scores[best, np.arange(len(seasons))].mean(axis=0)
        chosen = spreads[scores.mean(axis=(1, 2)).argmin()]
        print(f"{label}, after rounds {ROUNDS}: {held_out.round(4)}; {name}={chosen}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
