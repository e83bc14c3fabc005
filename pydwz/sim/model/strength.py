"""How one player's strength decides his games, and what his recent games say of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pydwz.calculator import OwnGame
from pydwz.dwz import curve
from pydwz.dwz.arrays import Floats, Ints
from pydwz.dwz.records import whole
from pydwz.game_model import GAMES, total_chances

# Eight cases in ten lie between these shares.
USUAL = 0.1, 0.9
# With a higher rate the underdog's chance of a win would be negative.
HIGHEST_DRAW_RATE = 2
FITTED_LEVELS = 1400, 2400
# Guesses: a beginner's strength, and how far one without a DWZ is from his opponents' average.
BEGINNER, UNRATED_SPREAD = 1200, 250
STEP = 10
_DEVIATIONS = np.linspace(-5, 5, 201)


def chances(strength: ArrayLike, opponents: Floats, level: float) -> Floats:
    """Of a loss, a draw and a win, along a new first axis.

    The points follow the DWZ's curve, so a rating equal to the strength is exactly right. The
    draws are as frequent as the game model has them around `level`.
    """
    average = (opponents + level) / 2
    rate = np.minimum(4 * GAMES.chances(average, average)[1], HIGHEST_DRAW_RATE)
    expected = curve.expectation(np.subtract(strength, opponents))
    draw = rate * expected * (1 - expected)
    return np.stack((1 - expected - draw / 2, draw, expected - draw / 2))


@dataclass(frozen=True)
class Prior:
    """Strengths lie normally around the DWZ: by `at_1900`, and exp(`weaker`) more per 400 less."""

    at_1900: float
    weaker: float

    def spread(self, dwz: int) -> float:
        low, high = FITTED_LEVELS
        return self.at_1900 * exp(self.weaker * (1900 - min(max(dwz, low), high)) / 400)


# Fitted by tests/sim/fit_strength.py to the Belgian interclubs, like the game model.
PRIOR = Prior(at_1900=67, weaker=0.62)


class Suggestion(NamedTuple):
    """A strength with its usual range. Before his games it was taken as `centre` ± `spread`."""

    strength: int
    low: int
    high: int
    centre: int
    spread: int


class Score(NamedTuple):
    """His half points, beside those of a player who is exactly as strong as `dwz` says.

    `rarity` is how often such a player lies as far or further on the same side of `expected`.
    """

    dwz: int
    games: int
    halves: int
    expected: float
    low: int
    high: int
    rarity: float
    chances: tuple[float, ...]

    @property
    def is_usual(self) -> bool:
        return self.low <= self.halves <= self.high


def _columns(games: Sequence[OwnGame]) -> tuple[Floats, Ints]:
    halves = [game.score.halves for game in games if game.score]
    return np.array([game.dwz for game in games], np.float64), np.array(halves, np.intp)


def weighed(centre: int, spread: float, games: Sequence[OwnGame]) -> tuple[Floats, Floats]:
    """Possible strengths, and the logarithm of prior times likelihood for each."""
    opponents, halves = _columns(games)
    strengths = centre + spread * _DEVIATIONS
    found = chances(strengths[:, None], opponents, centre)[halves, :, np.arange(len(games))]
    return strengths, np.log(np.maximum(found, curve.GRAIN)).sum(axis=0) - _DEVIATIONS**2 / 2


def suggest(dwz: int, games: Sequence[OwnGame], prior: Prior = PRIOR) -> Suggestion:
    """The mean strength of one who had this DWZ, or with 0 none, and then played these games."""
    centre = dwz or (whole(_columns(games)[0].mean()) if games else BEGINNER)
    spread = prior.spread(dwz) if dwz else UNRATED_SPREAD
    strengths, logarithms = weighed(centre, spread, games)
    weights = np.exp(logarithms - logarithms.max())
    weights /= weights.sum()
    usual = strengths[np.searchsorted(weights.cumsum(), USUAL)]
    mean, low, high = (STEP * whole(each / STEP) for each in ((weights * strengths).sum(), *usual))
    return Suggestion(mean if games else centre, low, high, centre, whole(spread))


def score_among_equals(dwz: int, games: Sequence[OwnGame]) -> Score:
    """Worked out exactly, against the same opponents."""
    opponents, halves = _columns(games)
    total, own = total_chances(chances(dwz, opponents, dwz).T), int(halves.sum())
    expected = float((total * np.arange(len(total))).sum())
    low, high = np.searchsorted(total.cumsum(), USUAL).tolist()
    rarity = float((total[: own + 1] if own <= expected else total[own:]).sum())
    return Score(dwz, len(games), own, expected, low, high, rarity, tuple(total.tolist()))
