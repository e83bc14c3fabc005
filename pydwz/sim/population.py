"""The people of many clubs: how they arrive, learn, age and leave."""

from __future__ import annotations

import numpy as np

from pydwz.dwz.arrays import Bools, Floats, Games, Ints
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.sim.chance import Chance
from pydwz.sim.scenario import Scenario

CENTRE = 1500
LEARNS_UP_TO = 20
FOUNDER_AGE, ADULT_AGE, CHILD_AGE = 35, 30, 14


class Population:
    """Flat arrays with one element per seat, club after club.

    With an anchor, each club's last seat is his. `talent` and `peak` leave out the trend, which is
    kept in `level`: it changes no game between field players, not even by rounding.
    """

    def __init__(self, scenario: Scenario, chance: Chance, runs: int) -> None:
        self._scenario, self._chance, self.runs = scenario, chance, runs
        self.size = scenario.players + (scenario.anchor_after is not None)
        seats = runs * self.size
        self.level = 0.0
        self.talent, self.peak = np.full(seats, float(CENTRE)), np.full(seats, float(CENTRE))
        self.rated, self.rating = np.ones(seats, np.bool_), np.full(seats, CENTRE, np.intp)
        self.index = np.full(seats, HIGHEST_INDEX, np.intp)
        self.age = np.full(seats, FOUNDER_AGE, np.intp)
        self.learner = np.zeros(seats, np.bool_)
        self.attendance, self.in_team = np.ones(seats), np.ones(seats, np.bool_)
        self.carried, self.carried_on = Games.none(), np.empty(0)

        self._seats = np.arange(seats).reshape(runs, self.size)
        self.anchors = self._seats[:, scenario.players :].ravel()
        self.present = np.ones(seats, np.bool_)
        self.present[self.anchors] = False
        self._arrive(self._seats[:, : scenario.players], founders=True)

    def field(self, values: Floats | Ints | Bools) -> Floats:
        """A row per club, without the anchor."""
        return values.reshape(self.runs, self.size)[:, : self._scenario.players]  # type: ignore[return-value]

    def admit_anchor(self) -> None:
        self.present[self.anchors] = True
        self.age[self.anchors] = FOUNDER_AGE

    def leavers(self) -> Ints:
        """The seats that fall vacant, a row per club."""
        scenario = self._scenario
        place_bits = scenario.players.bit_length()
        lots = (self._chance.bits(scenario.players, np.uint32) >> 8).astype(np.int64)
        if scenario.leavers == "weakest":
            standing = self.field(np.where(self.rated, self.rating, -(1 << 20)))
            lots += standing.astype(np.int64) << 24
        lots = np.sort(lots << place_bits | np.arange(scenario.players), axis=1)
        places = lots[:, : scenario.departures] & ((1 << place_bits) - 1)
        return np.asarray(places.astype(np.intp) + self._seats[:, :1])

    def replace(self, seats: Ints) -> None:
        self._arrive(seats, founders=False)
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
        scenario = self._scenario
        self.age += 1
        if scenario.gap:
            learning = (
                self.learner & (self.age <= LEARNS_UP_TO) if scenario.age_mix else self.learner
            )
            self.talent += scenario.catch_up * (self.peak - self.talent) * learning
        self.level += scenario.trend
        self.talent[self.anchors] = CENTRE - self.level

    def _arrive(self, seats: Ints, founders: bool) -> None:
        scenario, count = self._scenario, seats.shape[1]
        gap = 0 if founders else scenario.gap
        self.peak[seats] = peak = CENTRE + scenario.spread * self._chance.normal(count)
        self.talent[seats] = peak - gap
        self.learner[seats] = gap > 0
        draws = self._chance.uniform(6 * count).reshape(self.runs, 6, count)
        one, two, three, team, young, age = draws.swapaxes(0, 1)
        # The median of three uniform values follows Beta(2, 2).
        median = np.maximum(np.minimum(one, two), np.minimum(np.maximum(one, two), three))
        self.attendance[seats] = 0.15 + 0.7 * median
        self.in_team[seats] = team < 0.5
        if not scenario.age_mix:
            self.age[seats] = FOUNDER_AGE if founders else CHILD_AGE if gap else ADULT_AGE
        elif founders:
            self.age[seats] = np.where(young < 0.25, _between(10, 25, age), _between(26, 70, age))
        else:
            self.age[seats] = _between(8, 17, age) if gap else _between(18, 60, age)


def _between(low: int, high: int, uniform: Floats) -> Ints:
    return low + (uniform * (high - low + 1)).astype(np.intp)
