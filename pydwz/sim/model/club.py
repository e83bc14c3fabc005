"""The club of dwz-demo: everybody meets everybody, and nobody grows old."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pydwz.dwz.arrays import Bools, Ints
from pydwz.sim.model.chance import Chance
from pydwz.sim.model.games import CurveResults
from pydwz.sim.model.pairing import YEAR, Pairing, Tournaments
from pydwz.sim.model.population import CENTRE, FOUNDER_AGE, Population, attendance_of, between
from pydwz.sim.model.scenario import Scenario

LEARNS_UP_TO = 20
ADULT_AGE, CHILD_AGE = 30, 14


class ClubMembers(Population):
    def __init__(self, scenario: Scenario, chance: Chance, runs: int) -> None:
        super().__init__(scenario, chance, runs)
        self.learner = np.zeros(len(self.rated), np.bool_)
        self.in_team = np.ones(len(self.rated), np.bool_)
        self._arrive(self._seats[:, : scenario.players], founders=True)

    def leavers(self) -> Ints:
        """The seats that fall vacant, a row per club."""
        scenario = self._scenario
        if not scenario.departures:
            return self._seats[:, :0]
        place_bits = scenario.players.bit_length()
        lots = (self._chance.bits(scenario.players, np.uint32) >> 8).astype(np.int64)
        if scenario.leavers == "weakest":
            standing = self.field(np.where(self.rated, self.rating, -(1 << 20)))
            lots += standing.astype(np.int64) << 24
        lots = lots << place_bits | np.arange(scenario.players)
        lots.partition(scenario.departures - 1)
        places = np.sort(lots[:, : scenario.departures]) & ((1 << place_bits) - 1)
        return np.asarray(places.astype(np.intp) + self._seats[:, :1])

    def replace(self, seats: Ints) -> None:
        self._arrive(seats, founders=False)
        super().replace(seats)

    def grow_older(self) -> None:
        super().grow_older()
        scenario = self._scenario
        if scenario.gap:
            learning = (
                self.learner & (self.age <= LEARNS_UP_TO) if scenario.age_mix else self.learner
            )
            self.talent += scenario.catch_up * (self.peak - self.talent) * learning
        self.talent[self.anchors] = CENTRE - self.level

    def _arrive(self, seats: Ints, founders: bool) -> None:
        scenario, count = self._scenario, seats.shape[1]
        gap = 0 if founders else scenario.gap
        self.peak[seats] = peak = CENTRE + scenario.spread * self._chance.normal(count)
        self.talent[seats] = peak - gap
        self.learner[seats] = gap > 0
        draws = self._chance.uniform(6 * count).reshape(self.runs, 6, count)
        one, two, three, team, young, age = draws.swapaxes(0, 1)
        self.attendance[seats] = attendance_of(one, two, three)
        self.in_team[seats] = team < 0.5
        if not scenario.age_mix:
            self.age[seats] = FOUNDER_AGE if founders else CHILD_AGE if gap else ADULT_AGE
        elif founders:
            self.age[seats] = np.where(young < 0.25, between(10, 25, age), between(26, 70, age))
        else:
            self.age[seats] = between(8, 17, age) if gap else between(18, 60, age)


class ClubCalendar:
    """Two tournaments a season, and under `activity` a third for the team."""

    def __init__(self, scenario: Scenario, people: ClubMembers, chance: Chance) -> None:
        self._scenario, self._people, self._chance = scenario, people, chance
        self.results = CurveResults(scenario.draw_rate)
        self._everyone: Tournaments | None = None

    def season(self) -> Iterator[tuple[Pairing, int]]:
        scenario, people = self._scenario, self._people
        if scenario.schedule == "everyone":
            if not self._everyone or len(self._everyone.seats) != np.count_nonzero(people.present):
                self._everyone = self._tournaments(people.present, scenario.rounds)
            yield from ((self._everyone, date) for date in (0, YEAR // 2))
            return
        for date in (0, YEAR // 3):
            keen = self._chance.uniform(people.size).ravel() < people.attendance
            yield self._tournaments(people.present & keen, scenario.rounds), date
        team = people.present & people.in_team
        yield self._tournaments(team, scenario.team_rounds), 2 * YEAR // 3

    def _tournaments(self, taking_part: Bools, rounds: int) -> Tournaments:
        return Tournaments(taking_part.reshape(self._people.runs, -1), rounds)
