"""Fits the forecast's constants to real seasons: `python -m tests.forecast.fit [FILE]`.

Every choice and every reported loss is cross-validated: a season is only ever scored by constants
fitted without it. The constants printed last are fitted to all seasons. It takes a few minutes.
"""

import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import ndtr

from pydwz.dwz import curve
from pydwz.forecast.forecaster import forecast
from pydwz.forecast.form import FORM
from pydwz.forecast.league import League
from pydwz.game_model import GameModel
from tests.forecast import real_leagues
from tests.forecast.real_leagues import ON_TODAYS_SCALE, after_round

FOLDS = 4
ROUNDS = (1, 3, 5, 7)
DRIFTS = (0, 15, 30, 45, 60)
KNOTS = {2: (1450, 2600), 4: (1450, 1800, 2200, 2600), 7: tuple(range(1400, 2601, 200))}
MEANS = ("player_spread", "weaker_spread", "team_spread", "home", "recency", "opening", "pull")
MEANS += ("early_pull",)


class Games:
    """All games over the board, from White's side."""

    def __init__(self, seasons):
        rows = []
        for number, season in enumerate(seasons):
            dwz = {player.id: player.dwz for player in season.players}
            played = (game for game in season.games if game.played)
            rows += [(number, dwz[g.white], dwz[g.black], g.scores[0].halves) for g in played]
        self.season, self.white, self.black, self.halves = np.array(rows).T

    def loss(self, chances, among):
        given = chances(self.white[among], self.black[among], 1)
        return -np.log(np.maximum(np.choose(self.halves[among], given), 1e-9))


def fitted(games, build, start, among):
    found = minimize(lambda x: games.loss(build(x), among).mean(), start, method="L-BFGS-B")
    return found.x


def cross_validated(games, build, start):
    losses = []
    for fold in range(FOLDS):
        held_out = games.season % FOLDS == fold
        losses.append(games.loss(build(fitted(games, build, start, ~held_out)), held_out))
    return np.concatenate(losses).mean()


def normal_model(x):
    """The DWZ's curve, with a slope, White's advantage and draws that rise with the level."""

    def chances(own, other, colour):
        expected = ndtr((x[0] * (own - other) + 100 * x[1] * colour) / (200 * 2**0.5))
        rate = np.clip(x[2] + x[3] * ((own + other) / 2 - 1800) / 400, 0, 2)
        win, draw = curve.outcome_chances(expected, rate)
        return 1 - win - draw, draw, win

    return chances


def ordered_logit(knots, heavy_tails, white_by_level):
    levels = KNOTS[knots]

    def model(x):
        white = np.interp(levels, KNOTS[2], (x[2], x[3] if white_by_level else x[2]))
        reach = 400 / x[1] if heavy_tails else 1e6
        return GameModel(x[0] / 400, reach, levels, tuple(x[4:]), tuple(white))

    return model, [2.8, 1.5, 0.13, 0.13, *np.linspace(0.3, 1.2, knots)]


def choose_game_model(games):
    """The best candidate as a function of its constants, and their starting values."""
    print("Log loss of a game")
    fixed = games.loss(normal_model([1, 0, curve.DRAW_RATE, 0]), games.season >= 0).mean()
    print(f"  {fixed:.4f}  the DWZ's curve with 30 % draws")
    print(f"  {cross_validated(games, normal_model, [1, 0.2, 1.1, 0.6]):.4f}  that curve, fitted")
    losses = {}
    for shape in [(k, tails, white) for k in KNOTS for tails, white in ((0, 0), (1, 0), (1, 1))]:
        model, start = ordered_logit(*shape)
        losses[shape] = cross_validated(games, lambda x, model=model: model(x).chances, start)
        print(f"  {losses[shape]:.4f}  ordered logit (levels, heavy tails, White by level) {shape}")
    return ordered_logit(*min(losses, key=losses.get))


def print_against_observed(games, model):
    chances = model.chances(games.white, games.black, 1)
    observed = np.eye(3)[games.halves].T
    gap, level = games.white - games.black, (games.white + games.black) / 2
    print("Games, predicted and observed")

    def line(label, among, value):
        shares = (100 * value(each)[among].mean() for each in (chances, observed))
        print(f"  {label:<44}{among.sum():>6}", *(f"{share:5.1f} %" for share in shares))

    for middle in range(1500, 2501, 200):
        equals = (abs(gap) <= 100) & (abs(level - middle) <= 100)
        line(f"Draws between near equals at {middle}", equals, lambda each: each[1])
    line("White's score", abs(gap) >= 0, lambda each: each[2] + each[1] / 2)
    for low, high in ((0, 100), (100, 200), (200, 300), (300, 400), (400, 600)):
        apart = (low <= abs(gap)) & (abs(gap) < high)
        label = f"The weaker wins, {low}–{high} apart"
        line(label, apart, lambda each: np.where(gap > 0, each[0], each[2]))


def fit_stretch(games, game_model, model):
    """Form blurs results. The stretch under which they still fit best."""
    points, weights = np.polynomial.hermite_e.hermegauss(7)

    def loss(stretch):
        def chances(own, other, colour):
            blur = np.hypot(model.spreads(own), model.spreads(other))[:, None] * points
            half = ((stretch - 1) * (own - other)[:, None] + blur) / 2
            each = game_model.chances(own[:, None] + half, other[:, None] - half, colour)
            return each @ weights / weights.sum()

        return games.loss(chances, games.season >= 0).mean()

    return minimize_scalar(loss, bounds=(1, 1.5)).x


class Cut:
    """A season after one of its rounds, and how its open matches really ended."""

    def __init__(self, season, last):
        self.event = after_round(season, last)
        self.league = League(self.event, ON_TODAYS_SCALE, {}, {})
        boards = season.boards()
        self.halves = [
            sum(game.scores[game.white_team != fixture.home].halves for game in boards[fixture])
            for fixture in self.league.open.fixtures
        ]

    def miss(self, model, game_model):
        """The squared error of the open matches' expected scores."""
        matches, teams = self.league.open, self.league.strengths(model)
        home, away = teams.boards[matches.teams]
        chances = game_model.chances(home + model.home / 2, away - model.home / 2, matches.colours)
        expected = (2 * chances[2] + chances[1]).sum(axis=1)
        return np.square(expected - self.halves).mean() / home.shape[1]


def fit_form(cuts, game_model):
    scales = np.array([20, 0.2, 10, 5, 0.05, 0.2, 0.05, 0.2])
    start = np.array([60, 0, 30, 0, 0.95, 1, 0.1, 0.1])
    limits = [(1, 200), (-1, 1), (1, 100), (-50, 50), (0.5, 1), (0.1, 1), (0, 0.5), (0, 1)]

    def model(x):
        return replace(FORM, **dict(zip(MEANS, (x * scales).tolist(), strict=True)))

    def miss(x):
        return 1000 * np.mean([cut.miss(model(x), game_model) for cut in cuts])

    bounds = np.array(limits) / scales[:, None]
    options = {"maxiter": 8, "eps": 1e-4}
    return model(minimize(miss, start / scales, bounds=bounds, options=options).x)


def place_scores(cuts, truths, model):
    scores = []
    for cut, truth in zip(cuts, truths, strict=True):
        chances = {p.name: p.places for p in forecast(cut.event, runs=4000, model=model).placings}
        scores.append(real_leagues.ranked_probability_score(chances, truth))
    return np.array(scores)


def fit_all(among, games, cuts, truths, game_family):
    """Both models from some seasons."""
    build, start = game_family
    game_model = build(
        fitted(games, lambda x: build(x).chances, start, np.isin(games.season, among))
    )
    with using(game_model):
        model = fit_form([cuts[last][n] for last in ROUNDS for n in among], game_model)
        some = [cuts[last][n] for last in (3, 7) for n in among]
        ends = [truths[n] for n in among] * 2
        scores = [place_scores(some, ends, replace(model, drift=d)).mean() for d in DRIFTS]
    bowl = np.polynomial.Polynomial.fit(np.square(DRIFTS), scores, 2)
    return game_model, replace(model, drift=min(range(DRIFTS[-1] + 1), key=lambda d: bowl(d**2)))


def using(game_model, chances=GameModel.chances):
    """Lets a forecast play by this model in place of the shipped one."""
    return patch.object(GameModel, "chances", lambda _, *rest: chances(game_model, *rest))


def line_up_spread(seasons):
    """How much a team's average rating changes from match to match."""
    averages = (own for season in seasons for own in real_leagues.line_up_averages(season).values())
    variances = [np.var(own, ddof=1) for own in averages]
    return np.sqrt(np.mean(variances))


def main(path=real_leagues.SAMPLE):
    rows = list(real_leagues.rows_by_season(path).values())
    seasons = list(map(real_leagues.season_of, rows))
    truths, games = list(map(real_leagues.final_places, rows)), Games(seasons)
    game_family = choose_game_model(games)
    cuts = {last: [Cut(season, last) for season in seasons] for last in ROUNDS}
    numbers, scores = np.arange(len(seasons)), {3: [], 7: []}
    for fold in range(FOLDS):
        held_out = numbers % FOLDS == fold
        game_model, model = fit_all(numbers[~held_out], games, cuts, truths, game_family)
        ends = [truths[n] for n in numbers[held_out]]
        with using(game_model):
            for last, found in scores.items():
                found += list(place_scores([cuts[last][n] for n in numbers[held_out]], ends, model))
    for last, found in scores.items():
        error = np.std(found) / len(found) ** 0.5
        print(f"Ranked probability score after round {last}: {np.mean(found):.4f} ± {error:.4f}")
    game_model, model = fit_all(numbers, games, cuts, truths, game_family)
    print_against_observed(games, game_model)
    stretch = fit_stretch(games, game_model, model)
    print(
        game_model,
        replace(model, stretch=stretch, line_up_spread=line_up_spread(seasons)),
        sep="\n",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
