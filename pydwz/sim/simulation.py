"""Season after season, in many clubs at once. Every rating comes from the one engine."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pydwz.dwz.arrays import Bools, Field
from pydwz.dwz.engine import rate
from pydwz.dwz.rules import CARRY_YEARS, uplift_ratings
from pydwz.sim.chance import Chance
from pydwz.sim.ledger import Ledger
from pydwz.sim.measures import MEASURES, measure
from pydwz.sim.pairing import Tournaments
from pydwz.sim.population import CENTRE, Population
from pydwz.sim.result import FinalField, Result
from pydwz.sim.scenario import Scenario
from pydwz.sim.settings import RUNS, SEED
from pydwz.text import InputError, Text

MAX_GAMES = 20_000_000_000
# Smaller batches spend their time calling numpy, and larger ones outgrow the processor's cache.
SEATS_PER_BATCH = 8000
# Dates are counted in sixths of a year, so that halves and thirds are exact.
YEAR = 6


class Simulation:
    """The runs with the given numbers. `play` advances them; `result` can be read at any time."""

    def __init__(self, scenario: Scenario, runs: range, seed: int) -> None:
        self.scenario, self._seed = scenario, seed
        self._rules, self._arithmetic = scenario.rules, scenario.arithmetic
        self._chance = Chance(seed, runs)
        self._people = Population(scenario, self._chance, len(runs))
        self._ledger = Ledger(len(runs), self._people.size, self._rules)
        self._seasons = {name: np.empty((len(runs), scenario.seasons + 1)) for name in MEASURES}
        self._after_uplift: dict[str, np.ndarray] = {}
        self._everyone = self._tournaments(self._people.present, scenario.rounds)
        self._measured = 0
        if not scenario.warmup:
            self._measure()

    def play(self) -> Iterator[int]:
        """Yields after each season with its number: up to 0 in the warm-up, then from 1."""
        scenario = self.scenario
        for season in range(1 - scenario.warmup, scenario.seasons + 1):
            if season - 1 == scenario.anchor_after:
                self._admit_anchor()
            if season - 1 == scenario.uplift_after:
                self._uplift()
            for tournaments, date in self._calendar():
                self._rate(tournaments, season * YEAR + date, measured=season > 0)
            if season >= 0:
                self._measure()
            yield season
            if season < scenario.seasons:
                if season >= 0 and scenario.departures:
                    self._turn_over()
                self._people.grow_older()

    def result(self) -> Result:
        """The seasons measured so far. There is none before the warm-up has ended."""
        people, players = self._people, self.scenario.players
        rated = people.rated[:players].nonzero()[0]
        return Result(
            self.scenario,
            self._seed,
            {name: values[:, : self._measured] for name, values in self._seasons.items()},
            self._after_uplift,
            self._ledger.totals(),
            FinalField(people.talent[rated] + people.level, people.rating[rated]),
        )

    def _tournaments(self, taking_part: Bools, rounds: int) -> Tournaments:
        return Tournaments(taking_part.reshape(self._people.runs, -1), rounds)

    def _calendar(self) -> Iterator[tuple[Tournaments, int]]:
        scenario, people = self.scenario, self._people
        if scenario.schedule == "everyone":
            yield from ((self._everyone, date) for date in (0, YEAR // 2))
            return
        for date in (0, YEAR // 3):
            keen = self._chance.uniform(people.size).ravel() < people.attendance
            yield self._tournaments(people.present & keen, scenario.rounds), date
        yield (
            self._tournaments(people.present & people.in_team, scenario.team_rounds),
            2 * YEAR // 3,
        )

    def _rate(self, tournaments: Tournaments, date: int, measured: bool) -> None:
        people, seats = self._people, tournaments.seats
        # A slice spares copying every array when all take part.
        chosen = slice(None) if len(seats) == len(people.rated) else seats
        opponent, halves = tournaments.play(
            people.talent[chosen], self.scenario.draw_rate, self._chance
        )
        if not len(seats):
            return
        people.keep_carried(
            (date - people.carried_on <= CARRY_YEARS * YEAR) & ~people.rated[people.carried.player]
        )
        place = np.minimum(seats.searchsorted(people.carried.player), len(seats) - 1)
        brought = replace(people.carried, player=place).where(seats[place] == people.carried.player)
        before = (
            people.rated[chosen],
            people.rating[chosen],
            people.index[chosen],
            people.age[chosen],
        )
        field = Field(*before, tournaments.club, opponent, halves, brought)
        outcome = rate(field, self._rules, self._arithmetic)

        first = outcome.first
        if measured:
            self._ledger.book_follow_ups(chosen, field, outcome)
            passed = first.stage > 0
            entrants, rating = seats[first.players[passed]], first.rating[passed]
            error = rating - (people.talent[entrants] + people.level)
            self._ledger.book(entrants, entries=rating, entrants=1, entry_error=error)
        people.carry(replace(first.to_carry, player=seats[first.to_carry.player]), date)
        people.rated[chosen] = outcome.rated
        people.rating[chosen] = outcome.rating * outcome.rated
        people.index[chosen] = outcome.index

    def _measure(self) -> None:
        for name, values in measure(self._people).items():
            self._seasons[name][:, self._measured] = values
        self._measured += 1

    def _admit_anchor(self) -> None:
        self._people.admit_anchor()
        self._ledger.book(self._people.anchors, anchor=CENTRE)
        self._everyone = self._tournaments(self._people.present, self.scenario.rounds)

    def _uplift(self) -> None:
        people = self._people
        added = (uplift_ratings(people.rating) - people.rating) * (people.rated & people.present)
        people.rating += added
        self._ledger.book(slice(None), uplift=added)
        self._after_uplift = measure(people)

    def _turn_over(self) -> None:
        people = self._people
        vacant = people.leavers()
        leavers = vacant[people.rated[vacant]]
        rating = people.rating[leavers]
        error = rating - (people.talent[leavers] + people.level)
        self._ledger.book(leavers, departures=-rating, leavers=1, leave_error=error)
        people.replace(vacant)


def check_size(games: int, limit: int = MAX_GAMES) -> None:
    """Refuses a job of more than `limit` games, before any is played."""
    if games > limit:
        asked, most = -(-games // 10**6), limit // 10**6
        raise InputError(
            Text(
                f"Das wären {asked} Millionen Partien, die Grenze liegt bei {most} Millionen. "
                "Nimm weniger Läufe, Spieler oder Saisons.",
                f"That would be {asked} million games, and the limit is {most} million. "
                "Take fewer runs, players or seasons.",
            )
        )


def batches(scenario: Scenario, runs: int, cores: int = 1) -> list[range]:
    """The runs' numbers, in batches of a size that is quick and keeps all cores equally busy."""
    per_core = -(-runs * scenario.players // (SEATS_PER_BATCH * cores))
    count = min(per_core * cores, runs)
    return [range(*ends) for ends in pairwise(runs * n // count for n in range(count + 1))]


def simulate(scenario: Scenario, runs: int = 60, seed: int = 1) -> Result:
    """Simulates `runs` clubs on one core. The seed and a run's number fix that run's result.

    Scenarios that differ only in their rules meet the same games, unless the weakest leave.
    """
    runs, seed = RUNS.read("runs", runs), SEED.read("seed", seed)
    check_size(runs * scenario.games)
    results = []
    for batch in batches(scenario, runs):
        simulation = Simulation(scenario, batch, seed)
        for _ in simulation.play():
            pass
        results.append(simulation.result())
    return Result.join(results)
