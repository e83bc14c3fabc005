"""The final tables of many runs at once, by the rules of the event's own table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pydwz.club.ranking import Ranking
from pydwz.club.tie_breaks import AMONG_THE_TIED, Contest, Schedules, Slots
from pydwz.dwz.arrays import Bools, Ints
from pydwz.model import TieBreak

Results = NDArray[np.int8]


class Stakes(NamedTuple):
    """The open contests, whose results are the first sides' half points, from 0 to `most`.

    Sides are numbered through the first and then the second of each. A side draws with
    `draws_from` half points, and wins with `wins_from`. `worth` is for a win, a draw and a loss.
    """

    most: Ints
    draws_from: Ints
    wins_from: Ints
    worth: Sequence[float]


class Finish(NamedTuple):
    """Half `points` as entrants × runs, and the `order` as runs × places."""

    points: Ints
    order: Ints


class Season:
    """All listed encounters of an event. The open ones are `drawn`, by their sides' numbers."""

    def __init__(
        self,
        schedules: Schedules,
        stakes: Stakes,
        tie_breaks: Sequence[TieBreak],
        penalties: Mapping[str, float],
    ) -> None:
        self.schedules, self.tie_breaks = schedules, tie_breaks
        self.penalties = schedules.column(penalties)
        self.settled, _ = schedules.slots()
        self.open, self._sides = schedules.slots(drawn=True)
        count = len(stakes.most)
        self.worth = [round(2 * points) for points in stakes.worth]
        self._most = stakes.most.astype(np.int8)[:, None]
        never = np.iinfo(np.int8).max
        self._draws_from, self._wins_from = (
            np.append(least, never).astype(np.int8)[self._sides, None]
            for least in (stakes.draws_from, stakes.wins_from)
        )
        later = len(schedules.unpaired) * schedules.legs
        self.slots = (len(self._sides) * bool(count) + later) * len(self.penalties)

    def _by_slot(self, first: Ints, second: Ints) -> Ints:
        padding = np.zeros((1, first.shape[1]), first.dtype)
        return np.concatenate((first, second, padding)).take(self._sides, axis=0)

    def played(self, results: Results, berlin: Ints | None = None) -> Slots:
        """The open encounters after these results, which are contests × runs.

        `berlin` has what they add to the Berliner Wertung of the first and of the second sides.
        """
        slots, integer = self.open, self.schedules.integer
        own, (win, draw, loss) = self._by_slot(results, self._most - results), self.worth
        points = (own >= self._draws_from) * integer(draw - loss)
        points += (own >= self._wins_from) * integer(win - draw)
        if loss:
            points += slots.listed * integer(loss)
        boards = own + slots.board_points if self.schedules.boards else points
        if berlin is not None:
            slots = replace(slots, berlin=slots.berlin + self._by_slot(*berlin))
        return replace(slots, points=points, board_points=boards)

    def contest(self, *parts: Slots) -> Contest:
        return Contest(self.schedules, (self.settled, *parts))

    def ranked(self, contest: Contest, steps: int | None = None) -> tuple[Ints, Ranking]:
        """The half points, and the ranking by them and so many tie-breaks."""
        points = contest.points - self.penalties if self.penalties.any() else contest.points
        return points, Ranking(contest, points, self.tie_breaks[:steps])

    def applied(self, contest: Contest) -> tuple[TieBreak, ...]:
        """Without the tie-breaks that the table passes over too."""
        return tuple(
            t for t in self.tie_breaks if t in AMONG_THE_TIED or contest.figures(t) is not None
        )

    def reach(self, possible: Bools, further: Ints | int = 0) -> tuple[Ints, Ints]:
        """The best and the worst place that each entrant's least and most points leave open.

        `possible` is results × contests. `further` half points may come from unpaired rounds.
        """
        ends = possible.argmax(axis=0), len(possible) - 1 - possible[::-1].argmax(axis=0)
        by_boards = list(self.tie_breaks[:1]) == [TieBreak.BOARD_POINTS]

        def keys(points: Ints, board_points: Ints) -> Ints:
            return (points.astype(np.int64) << 24) + by_boards * board_points

        played = self.played(np.stack(ends, axis=1).astype(np.int8))
        to_come = keys(played.points, played.board_points)
        so_far = keys(self.settled.points, self.settled.board_points).sum(axis=0)
        so_far = (so_far - keys(self.penalties, self.schedules.board_penalty_column))[:, 0]
        low = so_far + to_come.min(axis=2).sum(axis=0)
        high = so_far + to_come.max(axis=2).sum(axis=0) + (np.int64(1 << 24) * further)
        ahead = len(low) - np.sort(low).searchsorted(high, side="right")
        return ahead + 1, len(low) - np.sort(high).searchsorted(low)
