"""The people of many runs. Each model says how they arrive, learn and leave."""

from __future__ import annotations

from abc import ABC, abstractmethod

import numpy as np

from pydwz.dwz.arrays import Bools, Floats, Games, Ints
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.sim.model.chance import Chance
from pydwz.sim.model.scenario import Scenario

CENTRE = 1500
FOUNDER_AGE = 35


class Population(ABC):
    """Flat arrays with one element per seat, run after run.

    With an anchor, each run's last seat is his. `talent` and `peak` leave out the trend, which is
    kept in `level`: it changes no game between field players, not even by rounding.
    """

    def __init__(self, scenario: Scenario, chance: Chance, runs: int) -> None:
        self._scenario, self._chance, self.runs = scenario, chance, runs
        self.size = scenario.players + (scenario.anchor_after is not None)
        seats = runs * self.size
        self.level = 0.0
        self.talent, self.peak = np.full(seats, float(CENTRE)), np.full(seats, float(CENTRE))
        # Narrow numbers are quicker to work on.
        self.rated, self.rating = np.ones(seats, np.bool_), np.full(seats, CENTRE, np.int32)
        self.index = np.full(seats, HIGHEST_INDEX, np.int16)
        self.age = np.full(seats, FOUNDER_AGE, np.int16)
        self.attendance = np.ones(seats)
        self.carried, self.carried_on = Games.none(), np.empty(0)

        self._seats = np.arange(seats).reshape(runs, self.size)
        self.anchors = self._seats[:, scenario.players :].ravel()
        self.present = np.ones(seats, np.bool_)
        self.present[self.anchors] = False

    def field(self, values: Floats | Ints | Bools) -> Floats:
        """A row per run, without the anchor."""
        return values.reshape(self.runs, self.size)[:, : self._scenario.players]  # type: ignore[return-value]

    def admit_anchor(self) -> None:
        self.present[self.anchors] = True
        self.age[self.anchors] = FOUNDER_AGE

    @abstractmethod
    def leavers(self) -> Ints:
        """The seats that fall vacant."""

    def replace(self, seats: Ints) -> None:
        """Unrated newcomers take these seats."""
        self.rated[seats], self.rating[seats], self.index[seats] = False, 0, 0
        stays = np.ones(len(self.rated), np.bool_)
        stays[seats] = False
        self.keep_carried(stays[self.carried.player])

    def keep_carried(self, keep: Bools) -> None:
        self.carried, self.carried_on = self.carried.where(keep), self.carried_on[keep]

    def carry(self, games: Games, date: float) -> None:
        self.carried += games
        self.carried_on = np.concatenate((self.carried_on, np.full(len(games.player), date)))

    def grow_older(self) -> None:
        self.age += 1
        self.level += self._scenario.trend


def attendance_of(one: Floats, two: Floats, three: Floats) -> Floats:
    """0.15 + 0.7·Beta(2, 2), which the median of three uniform values follows."""
    median = np.maximum(np.minimum(one, two), np.minimum(np.maximum(one, two), three))
    return np.asarray(0.15 + 0.7 * median)


def between(low: int, high: int, uniform: Floats) -> Ints:
    return low + (uniform * (high - low + 1)).astype(np.intp)
