"""Counts the places and prizes of many runs, in batches of fixed sizes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from pydwz.dwz.arrays import SORT, Bools, Floats, Ints
from pydwz.forecast.draws import generator
from pydwz.forecast.new_ratings import PERCENTILES, percentiles
from pydwz.forecast.prospect import Prospect
from pydwz.forecast.result import Chance

SLOTS_AT_ONCE, ENTRANTS_AT_ONCE = 800_000, 100_000
FEWEST_AT_ONCE = 16
# The first batch is so many times smaller, since a page waits for it.
FIRST_SHARE = 4
# How often the shared places of a final table are drawn, where one prize bears on the next.
LOTS = 2000
# The runs that the percentiles of the points are taken from.
POINT_RUNS = 2000


class Tally:
    """`groups` are the members of each prize group, and its number of prizes.

    With `one_each`, the winners of a group are left out of those that follow.
    """

    def __init__(
        self,
        prospect: Prospect,
        runs: int,
        seed: int,
        groups: Sequence[tuple[Bools, int]] = (),
        one_each: bool = False,
    ) -> None:
        self._race, self._wanted, self._groups = prospect.race, runs, groups
        self._random = generator(seed, 0)
        self._today = np.array([entrant.place for entrant in prospect.entrants], np.intp)
        self._size = size = len(self._today)
        self._places = np.zeros((size, size), np.int64)
        self._prizes = np.zeros((len(groups), size), np.int64)
        self._points = np.zeros(size, np.int64)
        self._points_today = np.array([entrant.points for entrant in prospect.entrants], np.float64)
        self._some_points = np.empty((size, 0), np.int32)
        self.runs = 0 if self._race else runs
        self._one_each, self._prize_runs = one_each and len(groups) > 1, 0
        if self._one_each and not self._race:
            lots = self._random.random((min(runs, LOTS), size))
            self._award(np.argsort(self._today + lots, axis=1))

    @property
    def done(self) -> bool:
        return self.runs >= self._wanted

    def advance(self) -> None:
        race, size = self._race, self._size
        if race is None or self.done:
            return
        runs = min(SLOTS_AT_ONCE // race.slots, ENTRANTS_AT_ONCE // size)
        runs = max(runs if self.runs else runs // FIRST_SHARE, FEWEST_AT_ONCE)
        runs = min(runs, self._wanted - self.runs)
        points, order = race.finish(self._random, runs)
        self._points += points.sum(axis=1, dtype=np.int64)
        if (wanted := POINT_RUNS - self.runs) > 0:
            self._some_points = np.hstack((self._some_points, points[:, :wanted]))
        cells = (order * size + np.arange(size)).ravel()
        if size * size <= len(cells):
            self._places += np.bincount(cells, minlength=size * size).reshape(size, size)
        else:
            np.add.at(self._places.reshape(-1), cells, 1)
        self._award(order)
        self.runs += runs

    def _award(self, order: Ints) -> None:
        """`order` is runs × places."""
        is_free = np.ones(order.shape, np.bool_)
        for won, (members, prizes) in zip(self._prizes, self._groups, strict=True):
            contends = members[order] & is_free
            wins = contends & (contends.cumsum(axis=1) <= prizes)
            won += np.bincount(order[wins], minlength=self._size)
            if self._one_each:
                is_free &= ~wins
        self._prize_runs += len(order)

    def reach(self) -> tuple[Ints, Ints]:
        """The best and the worst place that is still open to each."""
        if race := self._race:
            return race.best, race.worst
        return self._today, self._today + np.bincount(self._today)[self._today] - 1

    def places(self) -> Floats:
        """Entrants × places. In a final table, those who share places share their chances."""
        if self._race:
            return self._places / self.runs
        best, worst = (place[:, None] for place in self.reach())
        places = np.arange(1, self._size + 1)
        return np.asarray(((best <= places) & (places <= worst)) / (worst - best + 1))

    def points(self) -> Floats:
        return self._points / 2 / self.runs if self._race else self._points_today

    def point_ranges(self) -> Floats:
        """Entrants × the percentiles of their final points."""
        if not self._race:
            return self._points_today[:, None].repeat(len(PERCENTILES), axis=1)
        self._some_points.sort(axis=1, kind=SORT)
        return np.asarray(percentiles(self._some_points.T).T / 2)

    def prizes(self, group: int) -> Iterator[tuple[int, Chance]]:
        best, worst = self.reach()
        # Who has an earlier group's prize for sure, and who may have one.
        has = may_have = np.zeros(self._size, np.bool_)
        for members, prizes in self._groups[0 if self._one_each else group : group + 1]:
            sure, possible = members & ~may_have, members & ~has
            surely_ahead = np.sort(worst[sure]).searchsorted(best)
            maybe_ahead = np.sort(best[possible]).searchsorted(worst, side="right") - 1
            is_safe = possible & (maybe_ahead < prizes)
            wins, may_win = sure & is_safe, possible & (surely_ahead < prizes)
            has, may_have = has | is_safe, may_have | may_win
        if runs := self._prize_runs:
            values = self._prizes[group] / runs
        else:
            level = np.maximum(maybe_ahead - surely_ahead + 1, 1)
            values = np.clip((prizes - surely_ahead) / level, 0, 1)
        for entrant in members.nonzero()[0].tolist():
            is_certain = bool(wins[entrant] or not may_win[entrant])
            yield entrant, Chance(float(values[entrant]), runs or self.runs, certain=is_certain)
