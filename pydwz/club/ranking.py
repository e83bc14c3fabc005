"""Places from points and tie-breaks. Articles are those of FIDE's Handbook C.07."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pydwz.club.tie_breaks import AMONG_THE_TIED, NO_BOARDS, Contest, Schedules, Slots, Values
from pydwz.dwz.arrays import SORT, Bools, Floats, Ints, sums
from pydwz.model import TieBreak
from pydwz.text import Text

_AVERAGES = TieBreak.AVERAGE_RATING, TieBreak.AVERAGE_RATING_CUT_1


class Place(NamedTuple):
    place: int
    shared: bool
    figures: tuple[float | None, ...]


class Measure(NamedTuple):
    """What a direct encounter compares, and the most that one more meeting could bring."""

    of: Callable[[Slots], Ints]
    most: float


def _measures(tie_break: TieBreak, schedules: Schedules) -> list[Measure]:
    boards = schedules.boards
    if tie_break is TieBreak.BERLIN:
        return [Measure(lambda s: s.berlin, boards * (boards + 1))]
    by_points = Measure(lambda s: s.points, 2 * schedules.win)
    by_boards = Measure(lambda s: s.board_points, 2 * boards)  # 13.3.1
    return [by_points, by_boards] if boards else [by_points]


class Ranking:
    """`order` has each run's entrants, the best first. Those who stay level keep their own order.

    `first` is entrants × runs, and goes before the `tie_breaks`.
    """

    def __init__(self, contest: Contest, first: Ints, tie_breaks: Sequence[TieBreak] = ()) -> None:
        self._contest, self._size = contest, len(first)
        self.passed_over: list[TieBreak] = []
        # One sort settles nearly all. What is left is done for the tied alone.
        columns, rest = [first], list(tie_breaks)
        spans, bits = [_span(first)], self._size.bit_length()
        while rest and rest[0] not in AMONG_THE_TIED:
            if (figures := self._figures(rest[0])) is not None:
                if prod(spans) * _span(figures) << bits >= 1 << 62:
                    break
                columns.append(figures)
                spans.append(_span(figures))
            del rest[0]
        keys = np.zeros(first.shape, np.int32 if prod(spans) << bits < 1 << 31 else np.int64)
        for column, span in zip(columns, spans, strict=True):
            keys *= span
            keys += column.max() - column
        # Sorting keys that end in the entrant's number is quicker than `argsort`.
        keys <<= bits
        keys += np.arange(self._size, dtype=keys.dtype)[:, None]
        keys = np.ascontiguousarray(keys.T)
        keys.sort(axis=1, kind=SORT)
        self.order: Ints = keys & ((1 << bits) - 1)
        self._flat = self.order.reshape(-1)
        values = keys.reshape(-1) >> bits
        follows = np.zeros(len(values) + 1, np.bool_)
        np.equal(values[1:], values[:-1], out=follows[1:-1])
        follows[:: self._size] = False
        # The positions in `_flat` that are shared, and where the group of each begins.
        self._tied = (follows[:-1] | follows[1:]).nonzero()[0]
        self._groups = np.maximum.accumulate(self._tied * ~follows[self._tied])
        for tie_break in rest:
            self.apply(tie_break)

    def apply(self, tie_break: TieBreak) -> Ints | None:
        """Parts those who are still level. Gives the figures, if the tie-break has any."""
        level = self._level(np.arange(len(self._tied)))
        if tie_break in AMONG_THE_TIED:
            # Article 6, applied again to all whom it leaves level.
            while len(level):
                scores = self._among(level, tie_break)
                parted = self._differ(level, scores)
                self._part(level[parted], scores[parted])
                level = self._level(level[parted])
            return None
        if (figures := self._figures(tie_break)) is not None:
            at = self._tied[level]
            self._part(level, _pick(figures[None], 0, self._flat[at], at // self._size))
        return figures

    def draw_lots(self, random: np.random.Generator) -> None:
        level = self._level(np.arange(len(self._tied)))
        self._part(level, random.random(len(level)))

    def tied_runs(self) -> tuple[Ints, Ints]:
        """Those in which some share a place, and as entrants × these runs which one, or else 0."""
        level = self._level(np.arange(len(self._tied)))
        at, groups = self._tied[level], self._groups[level]
        is_new = np.diff(at // self._size, prepend=-1) > 0
        shared = np.zeros((self._size, np.count_nonzero(is_new)), np.int32)
        shared[self._flat[at], is_new.cumsum() - 1] = groups % self._size + 1
        return at[is_new] // self._size, shared

    def places(self) -> Ints:
        """Entrants × runs."""
        starts = np.arange(self.order.size)
        starts[self._tied] = self._groups
        places = np.empty(self.order.shape[::-1], np.intp)
        places[self._flat, starts // self._size] = starts % self._size + 1
        return places

    def _figures(self, tie_break: TieBreak) -> Ints | None:
        if (figures := self._contest.figures(tie_break)) is None:
            self.passed_over.append(tie_break)
        return figures

    def _numbered(self, some: Ints) -> Ints:
        """The groups of `some`, from 0. These are always whole groups, as positions in `_tied`."""
        return np.asarray((self._tied[some] == self._groups[some]).astype(np.intp).cumsum() - 1)

    def _level(self, some: Ints) -> Ints:
        groups = self._numbered(some)
        return some[np.bincount(groups)[groups] > 1]

    def _differ(self, some: Ints, values: Floats) -> Bools:
        """Whether the values of each one's group do."""
        heads = np.arange(len(some)) - (self._tied[some] - self._groups[some])
        return _in_any(self._numbered(some), values != values[heads])

    def _part(self, some: Ints, values: NDArray[Any]) -> None:
        at, groups = self._tied[some], self._groups[some]
        # Complex numbers are ordered by their real part first.
        order = np.argsort(groups - 1j * values, kind="stable")
        self._flat[at], values = self._flat[at[order]], values[order]
        begins = at == groups
        begins[1:] |= values[1:] != values[:-1]
        self._groups[some] = np.maximum.accumulate(at * begins)

    def _among(self, some: Ints, tie_break: TieBreak) -> Floats:
        """Each one's score against those who are level, by the first measure that parts them."""
        measures, groups = _measures(tie_break, self._contest.schedules), self._numbered(some)
        own, rival, *results = self._meetings(some, measures)
        scores = np.zeros(len(some))
        if not len(own):
            return scores
        # 6.1.2: those who met more than once get their average.
        pairs = own.astype(np.int64) * self._size + rival
        ranked = np.sort(pairs, kind="stable")
        times = ranked.searchsorted(pairs, side="right") - ranked.searchsorted(pairs)
        met = np.bincount(own, 1 / times, len(some)).round()
        unmet = np.bincount(groups)[groups] - 1 - met
        for measure, values in zip(measures[::-1], results[::-1], strict=True):
            # Thirds must not part equals.
            found = sums(values / times, own, len(some)).round(9)
            if unmet.any():
                is_clear = _out_of_reach(groups, found, found + unmet * measure.most)
                found = np.where(is_clear | ~_in_any(groups, unmet > 0), found, -1)
            scores = np.where(self._differ(some, found), found, scores)
        if (lacks_boards := results[0] == NO_BOARDS).any():
            self.passed_over.append(tie_break)
            scores[_in_any(groups, np.bincount(own, lacks_boards, len(some)) > 0)] = 0
        return scores

    def _meetings(self, some: Ints, measures: list[Measure]) -> list[Ints]:
        """Those within the groups: who of `some`, against whom, and what each measure gives him."""
        at, groups = self._tied[some], self._groups[some]
        entrant, run = self._flat[at], at // self._size
        group_of = np.full(self.order.size, -1, np.int32)
        group_of[run * self._size + entrant] = groups
        found = []
        for slots in self._contest.parts:
            rivals = _pick(slots.opponent, slice(None), entrant, run)
            is_level = (group_of[run * self._size + rivals] == groups) & (rivals != entrant)
            slot, own = is_level.nonzero()
            where = slot, entrant[own], run[own]
            # 6.1.1: a forfeit counts only where the pairings were fixed beforehand.
            counts = _pick(slots.played if self._contest.schedules.swiss else slots.decided, *where)
            values = (_pick(measure.of(slots), *where) for measure in measures)
            found.append([each[counts] for each in (own, rivals[slot, own], *values)])
        return [np.concatenate(column) for column in zip(*found, strict=True)]


def _span(values: Ints) -> int:
    return int(values.max()) - int(values.min()) + 1


def _pick(values: NDArray[Any], slot: Ints | slice | int, entrant: Ints, run: Ints) -> NDArray[Any]:
    return values[slot, entrant, run if values.shape[2] > 1 else 0]


def _in_any(groups: Ints, holds: Bools) -> Bools:
    """Whether it holds for any of each one's group."""
    return np.asarray(np.bincount(groups, holds)[groups] > 0)


def _out_of_reach(groups: Ints, scores: Floats, reach: Floats) -> Bools:
    """6.3: he is first whom nobody could catch, whatever the missing games would have brought."""
    order = np.argsort(groups - 1j * scores, kind="stable")
    best_from = np.maximum.accumulate((1j * reach[order] - groups)[::-1])[::-1].imag
    can_be_caught = np.ones(len(groups), np.bool_)
    can_be_caught[:-1] = (scores[order][:-1] <= best_from[1:]) | (groups[:-1] != groups[1:])
    is_clear = np.empty(len(groups), np.bool_)
    is_clear[order] = np.maximum.accumulate(2 * groups + can_be_caught) % 2 == 0
    return is_clear


def rank(
    schedules: Schedules, first: Values, order: Sequence[TieBreak]
) -> tuple[dict[str, Place], list[Text]]:
    """Everybody's place in one table, best first, and which tie-breaks had to be passed over.

    The figure of a direct encounter is the place among the tied, or None if it parts nobody.
    """
    ids = list(schedules.encounters)
    by_first = {id_: place for id_, place, _ in places_by({id_: first[id_] for id_ in ids})}
    if not ids:
        return {}, []
    parts = [schedules.slots()[0]]
    ranking = Ranking(Contest(schedules, parts), -schedules.column(by_first, 1))
    places, columns = ranking.places()[:, 0], []
    for tie_break in order:
        figures = ranking.apply(tie_break)
        before, places = places, ranking.places()[:, 0]
        if figures is None:
            among = (places - before + 1) * _in_any(before, places != before)
            columns.append([place or None for place in among.tolist()])
        else:
            columns.append(_shown(tie_break, figures[:, 0]))
    shared = np.bincount(places)[places] > 1
    rows = list(zip(places.tolist(), shared.tolist(), *columns, strict=True))
    table = {ids[n]: Place(rows[n][0], rows[n][1], rows[n][2:]) for n in ranking.order[0].tolist()}
    return table, list(map(_passed_over, dict.fromkeys(ranking.passed_over)))


def _shown(tie_break: TieBreak, figures: Ints) -> list[float | None]:
    if tie_break in _AVERAGES:
        return [average or None for average in figures.tolist()]
    unit = tie_break.traits.unit
    return list((figures if unit == 1 else figures / unit).tolist())


def places_by(values: Values) -> list[tuple[str, int, bool]]:
    """Each id with its place and whether that is shared, the highest value first."""

    def key(id_: str) -> float:
        value = values[id_]
        return inf if value is None else -value

    places: list[tuple[str, int, bool]] = []
    for _, level in groupby(sorted(values, key=key), key):
        group, place = list(level), len(places) + 1
        places += [(id_, place, len(group) > 1) for id_ in group]
    return places


def _passed_over(tie_break: TieBreak) -> Text:
    why = tie_break.traits.lacking
    return Text(
        f"„{tie_break.label.de}“ entfällt: {why.de}.",
        f'"{tie_break.label.en}" is passed over: {why.en}.',
    )
