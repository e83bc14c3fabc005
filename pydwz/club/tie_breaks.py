"""Tie-breaks (Feinwertungen) of players and teams. Articles are those of FIDE's Handbook C.07.

They are computed for many ends of an event at once: a table is one run, a forecast thousands.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial, reduce
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz.arrays import Bools, Ints
from pydwz.model import TieBreak, Tournament, Unplayed

CAPS_SINCE = date(2026, 3, 1)
NO_BOARDS = -1

Values = Mapping[str, float | None]


class Encounter(NamedTuple):
    """One side of a game or a match. `points` is None while it is open.

    `halves` is the result whatever it is worth: 2 for a win, or a bye that the pairing gave.
    `berlin` is None for a match whose boards are not known.
    `drawn` numbers the sides whose results a forecast draws.
    """

    opponent: str | None
    round: int | None
    points: float | None
    played: bool = False
    black: bool | None = None
    halves: int | None = None
    board_points: float | None = None
    berlin: float | None = 0
    drawn: int | None = None


@dataclass(frozen=True)
class Slots:
    """Encounters as slots × entrants × runs. What all runs share has one run. Points are in halves.

    Without an opponent, one is one's own. A slot that is not `listed` is padding. `turn` is the
    round, or else keeps the order. `stayed_away` is a voluntary unplayed round (16.1.2).
    A player's `board_points` are his points.
    """

    opponent: Ints
    turn: Ints
    points: Ints
    board_points: Ints
    berlin: Ints
    listed: Bools
    decided: Bools
    played: Bools
    stayed_away: Bools
    black: Bools

    @cached_property
    def paired(self) -> Bools:
        own = np.arange(self.opponent.shape[1], dtype=self.opponent.dtype)
        return np.not_equal(self.opponent, own[:, None])

    def of_opponents(self, values: Ints) -> Ints:
        """`values` are entrants × runs."""
        runs = self.opponent.shape[2]
        if runs == 1:
            return values.take(self.opponent[..., 0], axis=0)
        if values.shape[1] == 1:
            return values.take(self.opponent)
        found, run = np.empty(self.opponent.shape, values.dtype), np.arange(runs, dtype=np.int32)
        for opponent, slot in zip(self.opponent, found, strict=True):
            slot[:] = values.take(opponent * np.int32(runs) + run, mode="clip")
        return found


def unplayed_rule(tournament: Tournament) -> Unplayed:
    """The plan's, else the edition in force when the event began; the newest if it has no date."""
    day = tournament.start or tournament.end
    usual = Unplayed.FIDE_2024 if day and day < CAPS_SINCE else Unplayed.FIDE_2026
    return tournament.plan.unplayed or usual


def less(points: Mapping[str, float], penalties: Mapping[str, float]) -> dict[str, float]:
    return {id_: earned - penalties.get(id_, 0) for id_, earned in points.items()}


@dataclass
class Schedules:
    """Everybody's encounters. `win` and `draw` are the points that these are worth.

    `points` are those earned: a penalty does not lower the tie-breaks of one's opponents.
    `boards` is the size of a match, in a team event. A forecast adds the `unpaired` rounds itself.
    """

    encounters: dict[str, list[Encounter]]
    swiss: bool
    legs: int
    unplayed: Unplayed
    win: float = 1
    draw: float = 0.5
    ratings: Mapping[str, int | None] = field(default_factory=dict)
    board_penalties: Mapping[str, float] = field(default_factory=dict)
    boards: int = 0
    unpaired: Sequence[int] = ()
    bye: float = 0

    def __post_init__(self) -> None:
        everything = list(chain.from_iterable(self.encounters.values()))
        self.numbered = all(e.round for e in everything)
        begun = {e.round for e in everything if e.round and e.opponent and e.points is not None}
        self.rounds = sorted({*begun, *self.unpaired})
        if self.swiss and self.numbered:
            # A round that is only paired has not happened, and neither have its byes.
            last = self.rounds[-1] if self.rounds else 0
            self.encounters = {
                id_: [e for e in own if (e.round or 0) <= last]
                for id_, own in self.encounters.items()
            }
        self.points = {id_: sum(e.points or 0 for e in own) for id_, own in self.encounters.items()}
        self.colours_known = not any(e.played and e.black is None for e in everything)
        self._longest = max(map(len, self.encounters.values()), default=0)

    @cached_property
    def length(self) -> int:
        """How many encounters somebody has who never missed a round."""
        if self.numbered:
            return len(self.rounds) * self.legs
        return self._longest + len(self.unpaired) * self.legs

    @cached_property
    def turns(self) -> list[list[tuple[int, Encounter]]]:
        """Each one's encounters. In a Swiss, a round that he missed is a bye without points."""
        found, due = [], {*self.rounds} - {*self.unpaired}
        for own in self.encounters.values():
            missed: list[Any] = []
            if self.swiss and self.numbered:
                missed = [*due.difference(e.round for e in own)] * self.legs
            elif self.swiss:
                missed = [None] * (self._longest - len(own))
            full = own + [Encounter(None, round_, 0, halves=0) for round_ in missed]
            if self.numbered:
                found.append([(e.round or 0, e) for e in full])
            else:
                found.append(list(enumerate(full, -len(full))))
        return found

    @cached_property
    def integer(self) -> type[np.signedinteger[Any]]:
        """Short integers are several times quicker, where no figure can outgrow them."""
        slots = max([2, *map(len, self.turns)]) + len(self.unpaired) * self.legs
        everything = chain.from_iterable(self.encounters.values())
        boards = max([self.boards, *(e.board_points or 0 for e in everything)])
        everything = chain.from_iterable(self.encounters.values())
        most = 2 * max([self.win, self.bye, *(e.points or 0 for e in everything)])
        weight = max(most, 2 * boards, slots)
        largest = max(most * slots**2 * weight, slots * (boards + 1) ** 2)
        return np.int16 if largest < 1 << 14 else np.int64

    def column(self, values: Mapping[str, float | None], unit: int = 2) -> Ints:
        """As entrants × 1, in halves."""
        listed = [round(unit * (values.get(id_) or 0)) for id_ in self.encounters]
        return np.array(listed, np.int32)[:, None]

    @cached_property
    def rating_column(self) -> Ints:
        return self.column(self.ratings, 1)

    @cached_property
    def board_penalty_column(self) -> Ints:
        return self.column(self.board_penalties)

    def slots(self, drawn: bool = False) -> tuple[Slots, Ints]:
        """The encounters that are `drawn`, or the others; and their numbers, -1 for none."""
        numbers = {id_: number for number, id_ in enumerate(self.encounters)}
        rows = [
            (
                slot,
                own,
                numbers[e.opponent] if e.opponent else own,
                turn,
                2 * (e.points or 0),
                2 * ((e.points or 0) if e.board_points is None else e.board_points),
                NO_BOARDS if e.berlin is None else 2 * e.berlin,
                True,
                e.points is not None,
                e.played,
                not (e.played or e.halves in (2, None)),
                bool(e.black),
                -1 if e.drawn is None else e.drawn,
            )
            for own, turns in enumerate(self.turns)
            for slot, (turn, e) in enumerate(t for t in turns if (t[1].drawn is None) != drawn)
        ]
        cells = np.fromiter(chain.from_iterable(rows), np.float64).astype(np.int32)
        slot, own, *values = cells.reshape(-1, 13).T
        fields = np.zeros((len(values), slot.max(initial=0) + 1, len(numbers), 1), np.int32)
        fields[0], fields[-1] = np.arange(len(numbers))[:, None], -1
        fields[:, slot, own, 0] = values
        points, marks = fields[2:5].astype(self.integer), fields[5:10].astype(np.bool_)
        return Slots(fields[0], fields[1].astype(np.int16), *points, *marks), fields[-1, ..., 0]


class Share(NamedTuple):
    """What each slot adds to Buchholz, which is 0 unless it `counts`."""

    score: Ints
    weight: Ints
    counts: Bools
    voluntary: Bools


class Contest:
    """Runs of an event, whose `parts` have all its encounters. Figures are entrants × runs."""

    def __init__(self, schedules: Schedules, parts: Sequence[Slots]) -> None:
        self.schedules, self.parts = schedules, parts
        self._integer = schedules.integer
        self._win, self._draw = round(2 * schedules.win), round(2 * schedules.draw)
        self.points = self._total(lambda s: s.points)

    def figures(self, tie_break: TieBreak) -> Ints | None:
        """Everybody's, in its unit, or None if the event does not tell what it takes."""
        return FIGURES[tie_break](self)

    def _sum(self, parts: Iterable[NDArray[Any]]) -> Ints:
        return np.asarray(reduce(np.add, (part.sum(axis=0, dtype=self._integer) for part in parts)))

    def _total(self, value: Callable[[Slots], NDArray[Any]]) -> Ints:
        return self._sum(map(value, self.parts))

    def _only(self, where: Bools, values: Ints | int) -> Ints:
        """0 elsewhere. Several times quicker than `np.where`."""
        return np.asarray(where.astype(self._integer) * values)

    def _adjusted_scores(self) -> Ints:
        """16.3: for his opponents, the byes of somebody who never came back are draws."""
        absent = [s for s in self.parts if s.stayed_away.any()]
        if not absent:
            return self.points
        long_ago = np.int16(1 << 12)
        came = ((s.listed & ~s.stayed_away) * (s.turn + long_ago) for s in self.parts)
        last = reduce(np.maximum, (turns.max(axis=0) for turns in came)) - long_ago
        return self.points + self._sum(
            self._only(s.stayed_away & ~s.paired & (s.turn > last), self._draw - s.points)
            for s in absent
        )

    @cached_property
    def _shares(self) -> list[Share]:
        if not self.schedules.swiss:  # 15.2: with pairings fixed beforehand, a forfeit is a game.
            scores = (self._only(s.paired, s.of_opponents(self.points)) for s in self.parts)
            return [
                Share(score, s.board_points, s.paired, np.zeros_like(s.paired))
                for s, score in zip(self.parts, scores, strict=True)
            ]
        adjusted = self._adjusted_scores()
        return [
            Share(self._swiss_share(s, adjusted), s.board_points, s.listed, s.stayed_away)
            for s in self.parts
        ]

    def _swiss_share(self, slots: Slots, adjusted: Ints) -> Ints:
        scores, met = slots.of_opponents(adjusted), slots.paired & (slots.played | ~slots.decided)
        if met.all():
            return scores
        # 16.4: an unplayed round is one against a dummy with one's own score.
        dummy = self.points
        if self.schedules.unplayed is Unplayed.FIDE_2026:
            cap = self._only(~slots.paired, self._draw * self.schedules.length)
            dummy = np.minimum(dummy, cap + self._only(slots.paired, scores))
        return self._only(met, scores) + self._only(slots.listed & ~met, dummy)

    @cached_property
    def _uncut_buchholz(self) -> Ints:
        return self._sum(share.score for share in self._shares)

    def buchholz(self, low: int = 0, high: int = 0) -> Ints:
        """8.1 and 14. By 16.5, voluntary unplayed rounds are the first to be cut."""
        if not low:
            return self._uncut_buchholz
        step = 1 << (np.iinfo(self._integer).bits - 3)
        in_order = (
            score + (self._only(~voluntary, step) + self._only(~counts, step))
            for score, _, counts, voluntary in self._shares
        )
        cut = [key & (step - 1) for key in _least(in_order, low, 2 * step)]
        if high:
            first, second = _least((-share.score for share in self._shares), 2, 0)
            cut.append(-np.where(cut[0] == -first, second, first))
        return reduce(np.subtract, cut, self._uncut_buchholz)

    def buchholz_sum(self) -> Ints:
        scores = self._uncut_buchholz
        return self._total(lambda s: self._only(s.paired & s.played, s.of_opponents(scores)))

    def sonneborn_berger(self) -> Ints:
        """9.1, and for teams 13.2.2."""
        return self._sum(share.score * share.weight for share in self._shares)

    def wins(self) -> Ints:
        """7.1."""
        return self._total(lambda s: s.points == self._win)

    def games_won(self) -> Ints:
        """7.2."""
        return self._total(lambda s: s.played & (s.points == self._win))

    def with_black(self, won: bool) -> Ints | None:
        """7.3 and 7.4."""
        if not self.schedules.colours_known:
            return None
        return self._total(lambda s: s.played & s.black & (s.points >= won * self._win))

    def progressive(self) -> Ints | None:
        """7.5: the sum of the scores after each round."""
        if not self.schedules.numbered:
            return None
        rounds = self.schedules.rounds
        left = np.zeros(max(rounds, default=0) + 2, self._integer)
        left[rounds] = range(len(rounds), 0, -1)
        return self._total(lambda s: s.points * left.take(s.turn, mode="clip"))

    def average_rating(self, cut: int) -> Ints | None:
        """10.1, over the board and rounded half up. It is dropped if an opponent is unrated."""
        ratings, beyond = self.schedules.rating_column, 1 << 12
        met = [np.where(s.paired & s.played, s.of_opponents(ratings), beyond) for s in self.parts]
        if not all(part.all() for part in met):
            return None
        total = reduce(np.add, ((part % beyond).sum(axis=0) for part in met))
        if cut:
            total = total - _least(met, 1, beyond)[0] % beyond
        count = np.maximum(self._sum(part < beyond for part in met) - cut, 1)
        return np.asarray((2 * total + count) // (2 * count))

    def koya(self) -> Ints:
        """9.2: the points against those with at least half of the possible points."""
        games = self._total(lambda s: s.paired & s.decided).max(initial=0)
        possible = self._win * int(self.schedules.length if self.schedules.swiss else games)
        return self._total(
            lambda s: self._only(s.paired & (2 * s.of_opponents(self.points) >= possible), s.points)
        )

    def board_points(self) -> Ints:
        return self._total(lambda s: s.board_points) - self.schedules.board_penalty_column

    def berlin_overall(self) -> Ints | None:
        if any((s.berlin == NO_BOARDS).any() for s in self.parts):
            return None
        return self._total(lambda s: s.berlin)


def _least(parts: Iterable[Ints], count: int, default: int) -> list[Ints]:
    """The one or two least values over all slots."""
    first: Any = default
    second: Any = default
    for values in chain.from_iterable(parts):
        if count > 1:
            second = np.minimum(second, np.maximum(first, values), dtype=values.dtype)
        first = np.minimum(first, values)
    return [first, second][:count]


# These compare the tied with each other, and their figure is the place among them: see `ranking`.
AMONG_THE_TIED = TieBreak.DIRECT_ENCOUNTER, TieBreak.BERLIN
FIGURES: dict[TieBreak, Callable[[Contest], Ints | None]] = {
    TieBreak.BUCHHOLZ: Contest.buchholz,
    TieBreak.BUCHHOLZ_CUT_1: partial(Contest.buchholz, low=1),
    TieBreak.BUCHHOLZ_CUT_2: partial(Contest.buchholz, low=2),
    TieBreak.BUCHHOLZ_MEDIAN: partial(Contest.buchholz, low=1, high=1),
    TieBreak.BUCHHOLZ_SUM: Contest.buchholz_sum,
    TieBreak.SONNEBORN_BERGER: Contest.sonneborn_berger,
    TieBreak.WINS: Contest.wins,
    TieBreak.GAMES_WON: Contest.games_won,
    TieBreak.BLACK_GAMES: partial(Contest.with_black, won=False),
    TieBreak.BLACK_WINS: partial(Contest.with_black, won=True),
    TieBreak.PROGRESSIVE: Contest.progressive,
    TieBreak.AVERAGE_RATING: partial(Contest.average_rating, cut=0),
    TieBreak.AVERAGE_RATING_CUT_1: partial(Contest.average_rating, cut=1),
    TieBreak.KOYA: Contest.koya,
    TieBreak.BOARD_POINTS: Contest.board_points,
    TieBreak.BERLIN_OVERALL: Contest.berlin_overall,
}
