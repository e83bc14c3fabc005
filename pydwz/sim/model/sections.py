"""A federation's events: the entrants are graded by strength and cut into sections."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Floats, Ints
from pydwz.sim.model.chance import Bits, Chance
from pydwz.sim.model.games import LUCK, Boards, CurveResults, FittedResults, Results
from pydwz.sim.model.pairing import YEAR, Pairing
from pydwz.sim.model.population import Population
from pydwz.sim.model.scenario import Federation

# Sorting keys end in a number of this many bits, which tells whose key it is.
NUMBER_BITS, GRADE_BITS, LOT_BITS = 24, 20, 8
NUMBER = (1 << NUMBER_BITS) - 1
NORMAL_QUANTILES = np.array([NormalDist().inv_cdf((step + 0.5) / 256) for step in range(256)])


class Sections:
    """`seats` are in order of run and grade. Every run has an even number of them.

    So all sections are of even size, and neighbours 2k and 2k + 1 are in the same one.
    """

    def __init__(self, seats: Ints, people: Population, size: int, rounds: int) -> None:
        self.seats, self.run, self._rounds = seats, seats // people.size, rounds
        self._entered = np.diff(self.run.searchsorted(np.arange(people.runs + 1)))
        rank = np.arange(len(seats)) - (self._entered.cumsum() - self._entered)[self.run]
        sections = -(-self._entered // size)
        within = rank // size
        self.event = within + (sections.cumsum() - sections)[self.run]
        self._place, self._most_boards = rank - within * size, people.size // 2

    def _per_board(self, chance: Chance) -> Bits:
        """16 bits for each round and board."""
        drawn = chance.bits(self._rounds * self._most_boards, np.uint16)
        rounds = drawn.reshape(len(drawn), self._rounds, -1)
        used = zip(rounds, self._entered.tolist(), strict=True)
        return np.concatenate([run[:, : entered // 2] for run, entered in used], axis=1)


class Swiss(Sections):
    """Each round sorts a section by points, then by lot, and pairs neighbours."""

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards:
        luck, lots = self._per_board(chance), self._per_board(chance).view(np.uint8)
        # A key is section, points, lot and place. Short keys sort twice as fast.
        place_bits = int(self._place.max(initial=0)).bit_length()
        point = 1 << (LOT_BITS + place_bits)
        section = point * (2 * self._rounds + 1)
        short = section * (int(self.event.max(initial=0)) + 1) < 2**31
        key: Any = np.int32 if short else np.int64
        standing = self.event.astype(key) * section + self._place.astype(key)
        scaled, top = results.scaled(strength), (np.arange(len(strength)) - self._place).astype(key)
        white, black = np.empty((2, *luck.shape), np.intp)
        halves, places = np.empty(luck.shape, np.int8), (1 << place_bits) - 1
        for round_, drawn in enumerate(lots.astype(key) << place_bits):
            drawn += standing
            drawn.sort(kind=SORT)
            standing = drawn & ~(point - 1 - places)
            order = (drawn & places) + top
            white[round_], black[round_] = order[::2], order[1::2]
            halves[round_] = results.halves(scaled, white[round_], black[round_], luck[round_])
            won = halves[round_].astype(key) * point
            standing[::2] += won
            standing[1::2] += 2 * point - won
        return Boards(white, black, halves)


@cache
def _round_robins(most_boards: int, rounds: int) -> Ints:
    """The places that meet, by side, round, and (boards − 1)·`most_boards` + board.

    The circle method. A section that has played all against all starts over.
    """
    boards, board = np.divmod(np.arange(most_boards**2), most_boards)
    circle, round_ = 2 * boards + 1, np.arange(rounds)[:, None]
    return np.array([(round_ + board) % circle, np.where(board, (round_ - board) % circle, circle)])


class League(Sections):
    """Each section is one board of a division: its players meet all against all."""

    def play(self, strength: Floats, results: Results, chance: Chance) -> Boards:
        event, place, most = self.event[::2], self._place[::2], self._rounds // 2 + 1
        column = (np.bincount(event)[event] - 1) * most + place // 2
        white, black = _round_robins(most, self._rounds).take(column, axis=2) + (
            np.arange(0, len(strength), 2) - place
        )
        luck = self._per_board(chance)
        return Boards(white, black, results.halves(results.scaled(strength), white, black, luck))


class FederationCalendar:
    """The Swiss events, and then the leagues, which are rated after their season."""

    def __init__(self, scenario: Federation, people: Population, chance: Chance) -> None:
        self._scenario, self._people, self._chance = scenario, people, chance
        self._noise = np.rint(NORMAL_QUANTILES * scenario.pairing_noise)
        self.results: Results = CurveResults(scenario.draw_rate)
        if scenario.game_model == "fitted":
            self.results = FittedResults()

    def season(self) -> Iterator[tuple[Pairing, int]]:
        scenario = self._scenario
        swiss = Swiss, scenario.field_size // 2 * 2, scenario.rounds
        league = League, scenario.team_rounds // 2 * 2 + 2, scenario.team_rounds
        events: list[tuple[type[Swiss | League], int, int]] = [swiss] * scenario.opens
        events += [league] * scenario.leagues
        for number, (system, size, rounds) in enumerate(events):
            yield system(self._graded(), self._people, size, rounds), number * YEAR // len(events)

    def _entrants(self) -> Bools:
        """A row per run. Of an odd number, the least keen stays at home."""
        people = self._people
        keenness = people.field(people.attendance) * LUCK - self._chance.bits(
            people.size, np.uint16
        )
        entering = keenness > 0
        for row, keen in zip(entering, keenness, strict=True):
            if len(entered := row.nonzero()[0]) % 2:
                row[entered[keen[entered].argmin()]] = False
        return entering

    def _graded(self) -> Ints:
        """The entrants' seats by run, and from the highest grade down."""
        people = self._people
        seats = self._entrants().ravel().nonzero()[0]
        run, grade = seats // people.size, people.talent[seats]
        if self._scenario.pair_by == "rating":
            # The unrated are placed where they belong: by strength, on the scale as it now is.
            rated, rating = people.rated[seats], people.rating[seats]
            errors = np.bincount(run, (rating - grade) * rated, people.runs)
            offset = errors / np.maximum(np.bincount(run, rated, people.runs), 1)
            grade = np.where(rated, rating, grade + offset[run])
        grade += self._noise.take(self._chance.bits(people.size, np.uint8).ravel()[seats])
        keys = (run.astype(np.int64) << GRADE_BITS) - grade.astype(np.int64) << NUMBER_BITS | seats
        keys.sort(kind=SORT)
        return np.asarray(keys & NUMBER, np.intp)
