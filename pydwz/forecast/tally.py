"""Counts the places and prizes of many runs, in batches of a fixed size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from pydwz.club.regulations import TieBreak
from pydwz.dwz.arrays import Bools, Floats, Ints
from pydwz.forecast.draws import generator
from pydwz.forecast.places import final_orders
from pydwz.forecast.prospect import Prospect
from pydwz.forecast.result import Chance

SLOTS_AT_ONCE = 500_000
FEWEST_AT_ONCE = 16


class Tally:
    """`groups` are the members of each prize group, and its number of prizes."""

    def __init__(
        self, prospect: Prospect, runs: int, seed: int, groups: Sequence[tuple[Bools, int]] = ()
    ) -> None:
        self._race, self._wanted, self._groups = prospect.race, runs, groups
        self._random = generator(seed, 0)
        self._today = np.array([entrant.place for entrant in prospect.entrants], np.intp)
        self._size = size = len(self._today)
        self._places = np.zeros((size, size), np.int64)
        self._prizes = np.zeros((len(groups), size), np.int64)
        self._points = np.zeros(size, np.int64)
        self._points_today = np.array([entrant.points for entrant in prospect.entrants], np.float64)
        self.runs = 0 if self._race else runs

    @property
    def done(self) -> bool:
        return self.runs >= self._wanted

    def advance(self) -> None:
        race, size = self._race, self._size
        if race is None or self.done:
            return
        runs = max(SLOTS_AT_ONCE // race.season.size, FEWEST_AT_ONCE)
        runs = min(runs, self._wanted - self.runs)
        tables = race.season.tables(race.draws.draw(self._random, runs))
        self._points += tables.totals.sum(axis=1)
        order = np.concatenate(list(final_orders(tables, race.offsets, self._random)))[:, ::-1]
        cells = (order * size + np.arange(size)).ravel()
        if size * size <= len(cells):
            self._places += np.bincount(cells, minlength=size * size).reshape(size, size)
        else:
            np.add.at(self._places.reshape(-1), cells, 1)
        for won, (members, prizes) in zip(self._prizes, self._groups, strict=True):
            ranked = order[members[order]].reshape(runs, -1)
            won += np.bincount(ranked[:, :prizes].ravel(), minlength=size)
        self.runs += runs

    def reach(self) -> tuple[Ints, Ints]:
        """The best and the worst place that is still open to each."""
        if race := self._race:
            by_boards = list(race.offsets)[:1] == [TieBreak.BOARD_POINTS]
            return race.season.reach(race.draws.possible, by_boards)
        return self._today, self._today + np.bincount(self._today)[self._today] - 1

    def places(self) -> Floats:
        """Entrants × places. In a final table, those who share places share their chances."""
        if self._race:
            return self._places / self.runs
        best, worst = (place[:, None] for place in self.reach())
        places = np.arange(1, self._size + 1)
        return np.asarray(((best <= places) & (places <= worst)) / (worst - best + 1))

    def points(self) -> Floats:
        return self._points * self._race.unit / self.runs if self._race else self._points_today

    def prizes(self, group: int) -> Iterator[tuple[int, Chance]]:
        members, prizes = self._groups[group]
        best, worst = (place[members] for place in self.reach())
        surely_ahead = np.sort(worst).searchsorted(best)
        maybe_ahead = np.sort(best).searchsorted(worst, side="right") - 1
        shares = np.clip((prizes - surely_ahead) / (maybe_ahead - surely_ahead + 1), 0, 1)
        counted = self._prizes[group, members] / self.runs if self._race else shares
        for entrant, value, share in zip(members.nonzero()[0], counted, shares, strict=True):
            yield int(entrant), Chance(float(value), self.runs, certain=share in (0, 1))
