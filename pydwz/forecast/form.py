"""How far players and teams play above their ratings, estimated from the games so far."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pydwz.dwz.arrays import Floats, Ints
from pydwz.game_model import GAMES

MIDDLE_RATING, LOWEST_FITTED = 1900, 1400
UNRATED_SPREAD = 200
PASSES = 12
_NUDGE = 5.0


@dataclass(frozen=True)
class SwissModel:
    """Where a Swiss differs. An unrated player starts `unrated_below` the rated ones' average.

    `leaving` is the chance in each round that a player stops coming: if he has less than half the
    leader's points today, and otherwise. One who did not come to his latest game plays on with
    the chance `after_forfeit`, and one who was not paired in the latest round with `after_absence`.
    """

    stretch: float
    unrated_below: float
    leaving: tuple[float, float]
    after_forfeit: float
    after_absence: float


# Fitted by tests/forecast/fit_swiss.py.
SWISS = SwissModel(
    stretch=0.82, unrated_below=229, leaving=(0.015, 0.007), after_forfeit=0.31, after_absence=0.06
)


@dataclass(frozen=True)
class FormModel:
    """What is believed before the games. Spreads are standard deviations in rating points.

    A player's strength lies around his rating by `player_spread` at 1900, and by the factor
    exp(`weaker_spread`) more for each 400 points below. That blurs results, so an individual
    event's rating differences are multiplied by `stretch` to keep the game model's average.
    A team has a form of its own (`team_spread`), an advantage at `home`, and a `drift` over the
    rest of the season. A line-up counts `recency` times as much as the next one, and that of the
    first round `opening` times as much again. Line-ups so far overstate how teams differ: they
    are moved towards the league's average by the share `pull` + `early_pull` / matches played.
    A line-up that is not known yet differs from the expected one by `line_up_spread`.
    Without any line-up, a team lies around its stated average by `average_spread`, and if nothing
    is known of it around the league's by `unknown_spread`.
    """

    player_spread: float
    weaker_spread: float
    stretch: float
    team_spread: float
    home: float
    recency: float
    opening: float
    pull: float
    early_pull: float
    drift: float
    line_up_spread: float
    average_spread: float
    unknown_spread: float
    swiss: SwissModel

    def spreads(self, ratings: Floats) -> Floats:
        below = MIDDLE_RATING - np.maximum(ratings, LOWEST_FITTED)
        return np.asarray(self.player_spread * np.exp(self.weaker_spread * below / 400))


# Fitted by tests/forecast/fit.py, like the game model; the last two spreads by fit_scores.py.
FORM = FormModel(
    player_spread=67.7,
    weaker_spread=0.80,
    stretch=1.13,
    team_spread=3.8,
    home=9.4,
    recency=0.79,
    opening=0.48,
    pull=0.147,
    early_pull=0.454,
    drift=0,
    line_up_spread=48.7,
    average_spread=35,
    unknown_spread=85,
    swiss=SWISS,
)
RATINGS_ONLY = FormModel(0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, SwissModel(1, 0, (0, 0), 1, 1))


@dataclass(frozen=True)
class Played:
    """Games over the board. `players` and `teams` have a row for each side, and `halves` and
    `colour` are those of the first."""

    players: Ints
    halves: Ints
    colour: Ints
    teams: Ints


@dataclass(frozen=True)
class Form:
    """The points above the rating, and how uncertain they are."""

    mean: Floats
    spread: Floats


def estimate(
    ratings: Floats, player_spreads: Floats, team_spreads: Floats, games: Played
) -> tuple[Form, Form]:
    """The players' and the teams' most likely form, by Fisher scoring of each in turn."""
    sides = games.players, games.teams
    variances = player_spreads**2, team_spreads**2
    means = [np.zeros(len(variance)) for variance in variances]
    left = list(variances)
    for _ in range(PASSES):
        for kind, (first, second) in enumerate(sides):
            size = len(means[kind])
            if not size:
                continue
            strengths = (ratings + means[0])[games.players]
            if len(means[1]):
                strengths += means[1][games.teams]
            surprise, weight = _evidence(strengths, games)
            pull = np.bincount(first, surprise, size) - np.bincount(second, surprise, size)
            known = np.bincount(first, weight, size) + np.bincount(second, weight, size)
            variance = variances[kind]
            left[kind] = variance / (1 + variance * known)
            # Opponents move at the same time, so a full step could overshoot.
            means[kind] += (variance * pull - means[kind]) / (1 + 1.5 * variance * known)
    return Form(means[0], np.sqrt(left[0])), Form(means[1], np.sqrt(left[1]))


def _evidence(strengths: Floats, games: Played) -> tuple[Floats, Floats]:
    """Each game's score and Fisher information for the difference in strength."""
    nudge = np.array([[_NUDGE / 2], [-_NUDGE / 2]])
    chances = GAMES.chances(strengths[0] + nudge, strengths[1] - nudge, games.colour)
    above, below = chances[:, 0], chances[:, 1]
    slopes = np.log(above / below) / (2 * _NUDGE)
    observed = slopes[games.halves, np.arange(len(games.halves))]
    return observed, (slopes**2 * (above + below) / 2).sum(axis=0)
