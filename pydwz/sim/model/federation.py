"""A federation's members: most join as children, learn, and leave young or decline."""

from __future__ import annotations

import numpy as np

from pydwz.dwz.arrays import Floats, Ints
from pydwz.dwz.scale import reformed_ratings
from pydwz.sim.model.chance import Chance, normal_of
from pydwz.sim.model.population import Population, attendance_of
from pydwz.sim.model.roster import OLDEST, UNKNOWN, Roster
from pydwz.sim.model.scenario import Federation

CHILD_AGES, ADULT_AGES = range(7, 15), range(18, 60)
ADULT_FROM, OLD_FROM = 25, 71
AGES = np.arange(OLDEST + 1)
DRAWS = 6


class Lives:
    """The tables of a membership, by age."""

    def __init__(self, scenario: Federation) -> None:
        self.joining = np.zeros(len(AGES))
        self.joining[CHILD_AGES] = scenario.child_share / len(CHILD_AGES)
        self.joining[ADULT_AGES] = (1 - scenario.child_share) / len(ADULT_AGES)
        self.first_lag = scenario.gap * np.where(ADULT_AGES.start > AGES, 1, scenario.adult_lag)
        self.decline = scenario.decline * np.maximum(AGES - scenario.decline_from, 0)
        self.leaving = np.full(len(AGES), scenario.leave_adult, np.float64)
        self.leaving[:ADULT_FROM] = scenario.leave_young
        self.leaving[OLD_FROM:] = scenario.leave_old
        self.leaving[OLDEST] = 1

        # By age and age at joining, once as many leave as join: how many there are, and their lag.
        # As in the club, a newcomer grows a year older and learns before his first game.
        self.members, self.lag = np.zeros((2, len(AGES), len(AGES)))
        for age in range(OLDEST):
            members, lag = self.members[age] * (1 - self.leaving[age]), self.lag[age].copy()
            members[age], lag[age] = self.joining[age], self.first_lag[age]
            self.members[age + 1], self.lag[age + 1] = members, lag * (1 - scenario.catch_up)

    def usual_lag(self) -> Floats:
        """By age. Where the model has no members, a newcomer's."""
        members = self.members.sum(axis=1)
        lag = (self.members * self.lag).sum(axis=1) / np.where(members, members, 1)
        return np.where(members, lag, self.first_lag)


def _pick(weights: Floats, uniform: Floats) -> Ints:
    running = weights.cumsum()
    return np.asarray(running.searchsorted(uniform * running[-1]))


class FederationMembers(Population):
    """Strength is the peak, less the `lag` still to be learnt and the decline with age."""

    def __init__(self, scenario: Federation, chance: Chance, runs: int) -> None:
        super().__init__(scenario, chance, runs)
        self._federation, self._lives = scenario, Lives(scenario)
        self._draw_successors()
        lot = self._endow(self._seats.ravel())
        life = _pick(self._lives.members.ravel(), lot)
        self.age, self.lag = life // len(AGES), self._lives.lag.ravel()[life]
        self._settle_strength()
        self.rating = np.rint(self.talent).astype(np.int32)
        if scenario.roster:
            self._take_over(scenario.roster)

    def leavers(self) -> Ints:
        self._draw_successors()
        lots = self._chance.uniform(self.size).ravel()
        return (lots < self._lives.leaving[self.age]).nonzero()[0]

    def replace(self, seats: Ints) -> None:
        super().replace(seats)
        age = _pick(self._lives.joining, self._endow(seats))
        self.age[seats], self.lag[seats] = age, self._lives.first_lag[age]

    def grow_older(self) -> None:
        super().grow_older()
        np.minimum(self.age, OLDEST, out=self.age)  # nobody leaves in a warm-up
        self.lag *= 1 - self._federation.catch_up
        self._settle_strength()

    def _settle_strength(self) -> None:
        self.talent = self.peak - self.lag - self._lives.decline[self.age]

    def _draw_successors(self) -> None:
        """For every seat, so that the chance used up does not depend on who leaves."""
        bits = self._chance.bits(self.size * DRAWS, np.uint16)
        self._successors = bits.reshape(self.runs, self.size, DRAWS)

    def _endow(self, seats: Ints) -> Floats:
        """Draws peak and attendance, and returns a lot for the age."""
        scenario = self._federation
        bits = self._successors[np.divmod(seats, self.size)]
        radius, angle, one, two, three, lot = (bits.T + 0.5) / 2**16
        self.peak[seats] = scenario.peak + scenario.spread * normal_of(radius, angle)
        self.attendance[seats] = scenario.activity * attendance_of(one, two, three)
        return np.asarray(lot)

    def _take_over(self, roster: Roster) -> None:
        """A listed rating counts as true, on today's scale. What the list lacks stays as drawn."""
        rating, index, age = (np.tile(each, self.runs) for each in roster.spread_over(self.size))
        self.rated, self.rating[:], self.index = rating > 0, rating, index
        self.age = np.where(age == UNKNOWN, self.age, age)
        self.lag = np.where(age == UNKNOWN, self.lag, self._lives.usual_lag()[self.age])
        self._settle_strength()
        strength = reformed_ratings(rating) if roster.old_scale else rating
        self.peak += (strength - self.talent) * self.rated
        self._settle_strength()
