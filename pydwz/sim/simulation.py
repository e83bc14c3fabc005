"""Season after season, in many runs at once. Every rating comes from the one engine."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pydwz.dwz.arrays import NOBODY, Field, Floats, Ints
from pydwz.dwz.engine import rate
from pydwz.dwz.rules import CARRY_YEARS, RULES_BEFORE_2026
from pydwz.dwz.scale import reformed_ratings, uplift_ratings
from pydwz.dwz.solver import SIMULATION
from pydwz.sim.analysis import groups
from pydwz.sim.analysis.calibration import Tally
from pydwz.sim.analysis.measures import MEASURES, compression, measure
from pydwz.sim.analysis.points_balance import PointsBalance
from pydwz.sim.analysis.result import FinalField, Result
from pydwz.sim.model.chance import Chance
from pydwz.sim.model.club import ClubCalendar, ClubMembers
from pydwz.sim.model.federation import FederationMembers
from pydwz.sim.model.pairing import YEAR, Calendar, Pairing
from pydwz.sim.model.population import CENTRE, Population
from pydwz.sim.model.scenario import Federation, Scenario
from pydwz.sim.model.sections import FederationCalendar
from pydwz.sim.model.settings import RUNS, SEED
from pydwz.text import InputError, Text

MAX_GAMES = 20_000_000_000
# Smaller batches spend their time calling numpy, and larger ones outgrow the processor's cache.
SEATS_PER_BATCH = 20_000


def parts_of(scenario: Scenario, chance: Chance, runs: int) -> tuple[Population, Calendar]:
    """All that differs between the models: who is there, and who meets whom."""
    if isinstance(scenario, Federation):
        members = FederationMembers(scenario, chance, runs)
        return members, FederationCalendar(scenario, members, chance)
    club = ClubMembers(scenario, chance, runs)
    return club, ClubCalendar(scenario, club, chance)


class Simulation:
    """The runs with the given numbers. `play` advances them; `result` can be read at any time.

    `season` is the last one completed: up to 0 in the warm-up, then from 1.
    """

    def __init__(self, scenario: Scenario, runs: range, seed: int) -> None:
        self.scenario, self._seed, self._first_run = scenario, seed, runs.start
        self.season = -scenario.warmup
        self._rules, self._arithmetic = scenario.rules, scenario.arithmetic
        if scenario.reform_after is not None:
            self._rules, self._arithmetic = RULES_BEFORE_2026, SIMULATION
        self._chance = Chance(seed, runs)
        self._people, self._calendar = parts_of(scenario, self._chance, len(runs))
        self._balance, self._tally = PointsBalance(len(runs)), Tally(len(runs))
        shape = (len(runs), scenario.seasons + 1)
        self._seasons = {name: np.empty(shape) for name in (*MEASURES, "calibration")}
        self._after_uplift: dict[str, Floats] = {}
        self._reform_totals: dict[str, Floats] = {}
        self._groups: dict[str, Floats] = {}
        if not scenario.warmup:
            self._measure()

    def play(self) -> Iterator[int]:
        """Yields after each season with its number."""
        while self.season < self.scenario.seasons:
            for _ in self.next_season():
                pass
            yield self.season

    def next_season(self) -> Iterator[None]:
        """Yields after each event."""
        scenario, people, last = self.scenario, self._people, self.season
        if last == scenario.reform_after:
            self._reform()
        if last > -scenario.warmup:
            if last >= 0:
                self._turn_over()
            people.grow_older()
        if last == scenario.anchor_after:
            people.admit_anchor()
            self._book(people.anchors, anchor=np.full(people.runs, CENTRE))
        if last == scenario.uplift_after:
            self._lift(uplift_ratings(people.rating))
        for pairing, date in self._calendar.season():
            self._rate(pairing, (last + 1) * YEAR + date)
            yield
        self.season += 1
        if self.season >= 0:
            self._measure()

    def branch(self, scenario: Scenario) -> Simulation:
        """A copy, from before the reform, that will go on under the rules of `scenario`."""
        copy = deepcopy(self, {id(self.scenario): self.scenario})
        copy.scenario = scenario
        return copy

    def result(self) -> Result:
        """The seasons measured so far. There is none before the warm-up has ended."""
        people, measured = self._people, max(self.season + 1, 0)
        # Only the very first run keeps its players, so that memory does not grow with the runs.
        shown = people.rated[: 0 if self._first_run else self.scenario.players].nonzero()[0]
        ended = {"end": groups.errors(people)} if self.season == self.scenario.seasons else {}
        return Result(
            self.scenario,
            self._seed,
            {name: values[:, :measured] for name, values in self._seasons.items()},
            self._after_uplift,
            self._balance.totals(),
            FinalField(people.talent[shown] + people.level, people.rating[shown]),
            self._reform_totals,
            self._groups | ended,
            self._first_run,
        )

    def _rate(self, pairing: Pairing, date: int) -> None:
        people, seats = self._people, pairing.seats
        # A slice spares copying every array when all take part, in the order of their seats.
        in_order = len(seats) == len(people.rated) and pairing.event is pairing.run
        chosen = slice(None) if in_order else seats
        boards = pairing.play(people.talent[chosen], self._calendar.results, self._chance)
        if not len(seats):
            return
        if len(people.carried.player):
            fresh = people.carried_on >= date - CARRY_YEARS * YEAR
            people.keep_carried(fresh & ~people.rated[people.carried.player])
        brought = people.carried
        if len(brought.player) and not in_order:
            place = np.full(len(people.rated), NOBODY, np.intp)
            place[seats] = np.arange(len(seats))
            place = place[brought.player]
            brought = replace(brought, player=place).where(place != NOBODY)
        before = (
            people.rated[chosen],
            people.rating[chosen],
            people.index[chosen],
            people.age[chosen],
        )
        field = Field(*before, pairing.event, *boards.slots(len(seats)), brought)
        outcome = rate(field, self._rules, self._arithmetic)

        first = outcome.first
        if self.season >= -1:
            self._tally.add(boards, field, pairing.run)
        if self.season >= 0:
            self._balance.book_follow_ups(pairing.run, field, outcome, self._rules)
        if self.season >= 0 and len(passed := first.stage.nonzero()[0]):
            entrants, rating = seats[first.players[passed]], first.rating[passed]
            error = rating - (people.talent[entrants] + people.level)
            self._book(entrants, "entrants", entries=rating, entry_error=error)
        if len(first.to_carry.player):
            people.carry(replace(first.to_carry, player=seats[first.to_carry.player]), date)
        people.rated[chosen] = outcome.rated
        people.rating[chosen] = outcome.rating * outcome.rated
        people.index[chosen] = outcome.index

    def _book(self, seats: Ints, counted_as: str = "", **amounts: Floats | Ints) -> None:
        self._balance.book(seats // self._people.size, counted_as, **amounts)

    def _measure(self) -> None:
        for name, values in measure(self._people).items():
            self._seasons[name][:, self.season] = values
        self._seasons["calibration"][:, self.season] = self._tally.settle()

    def _lift(self, lifted: Ints) -> None:
        people = self._people
        added = (lifted - people.rating) * (people.rated & people.present)
        people.rating += added
        self._book(np.arange(len(added)), uplift=added)
        self._after_uplift = measure(people)

    def _reform(self) -> None:
        people = self._people
        before, needed = groups.errors(people), compression(people)
        self._lift(reformed_ratings(people.rating))
        people.index += people.rated
        self._rules, self._arithmetic = self.scenario.rules, self.scenario.arithmetic
        self._after_uplift |= needed
        self._reform_totals = self._balance.totals()
        self._groups = {"before": before, "after": groups.errors(people)}

    def _turn_over(self) -> None:
        people = self._people
        if not (vacant := people.leavers()).size:
            return
        leavers = vacant[people.rated[vacant]]
        rating = people.rating[leavers]
        error = rating - (people.talent[leavers] + people.level)
        self._book(leavers, "leavers", departures=-rating, leave_error=error)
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


def simulate(scenario: Scenario, runs: int | None = None, seed: int = 1) -> Result:
    """Simulates on one core; by default 60 clubs or 4 federations.

    The seed and a run's number fix that run's result. Scenarios that differ only in their rules
    meet the same games, unless ratings decide who leaves or who meets whom.
    """
    runs = scenario.usual_runs if runs is None else runs
    runs, seed = RUNS.read("runs", runs), SEED.read("seed", seed)
    check_size(runs * scenario.games)
    results = []
    for batch in batches(scenario, runs):
        simulation = Simulation(scenario, batch, seed)
        for _ in simulation.play():
            pass
        results.append(simulation.result())
    return Result.join(results)
