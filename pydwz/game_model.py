"""The chances of one game, as fitted to real league games. A model, not a rule."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from pydwz.dwz.arrays import Floats
from pydwz.dwz.scale import REFORM, uplift

WHITE, UNKNOWN_COLOUR, BLACK = 1, 0, -1


@dataclass(frozen=True)
class GameModel:
    """An ordered logit. A side's edge must pass a band of draws, which widens with the level.

    The edge is `slope` for each rating point, and grows ever more slowly beyond `reach`, which
    keeps upsets possible. `draw_band` and `white` are given at `levels`, the players' average
    rating, and are interpolated between them and held beyond them.
    """

    slope: float
    reach: float
    levels: tuple[float, ...]
    draw_band: tuple[float, ...]
    white: tuple[float, ...]

    def chances(
        self, own: ArrayLike, other: ArrayLike, colour: ArrayLike = UNKNOWN_COLOUR
    ) -> Floats:
        """Of a loss, a draw and a win, along a new first axis. Ratings are on today's scale."""
        level = np.add(own, other) / 2
        edge = self.slope * self.reach * np.arcsinh(np.subtract(own, other) / self.reach)
        edge = edge + np.multiply(colour, np.interp(level, self.levels, self.white))
        band = np.interp(level, self.levels, self.draw_band)
        loss, win = 1 / (1 + np.exp(band + edge)), 1 / (1 + np.exp(band - edge))
        return np.stack((loss, 1 - loss - win, win))


# Fitted by tests/forecast/fit.py to 23,774 games of the Belgian interclubs (docs/competitions.md).
GAMES = GameModel(
    slope=0.007474,
    reach=255.5,
    levels=(1450, 1800, 2200, 2600),
    draw_band=(0.162, 0.682, 0.866, 1.391),
    white=(0.033, 0.109, 0.197, 0.284),
)


def on_todays_scale(dwz: int, end: date) -> int:
    """A DWZ from an event that ends on this day. The old scale overstates differences."""
    return dwz if end >= REFORM else uplift(dwz)[0]


def total_chances(games: Iterable[Floats]) -> Floats:
    """The chances of 0, ½, 1, … points from independent games, along the first axis."""
    total = None
    for game in games:
        if total is None:
            total = game
            continue
        longer = np.zeros((len(total) + 2, *game.shape[1:]))
        for halves, chance in enumerate(game):
            longer[halves : halves + len(total)] += chance * total
        total = longer
    return np.ones(1) if total is None else total
