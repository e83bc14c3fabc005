"""Evaluate tournaments, and read each player's record from the engine's arrays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property, partial
from math import isnan
from typing import Any

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.engine import Outcome, rate
from pydwz.dwz.event import Event, entry_rating, field_of, starts_from_elo
from pydwz.dwz.records import (
    Basis,
    FirstRating,
    FollowUp,
    Line,
    PlayerResult,
    Shortfall,
    Status,
    score_of,
    whole,
)
from pydwz.dwz.remarks import (
    ASSUMPTIONS,
    CARRIED_UPLIFTED,
    NON_MEMBER,
    OPPONENT_UNKNOWN,
    UNBOUNDED,
    UNKNOWN,
    UNSETTLED,
    elo_for_dwz,
)
from pydwz.dwz.rules import Rules, index_after
from pydwz.dwz.solver import PORTAL, Arithmetic
from pydwz.model import CarriedGame, EventResult, Game, Player, Score, Tournament
from pydwz.text import Text


class Evaluation(EventResult):
    """An evaluated tournament. Players' records are read from the arrays when asked for."""

    system = "DWZ"

    def __init__(self, event: Event, outcome: Outcome, offset: int, arithmetic: Arithmetic) -> None:
        self.tournament, self.end, self.rules = event.tournament, event.end, event.rules
        self._event, self._outcome, self._arithmetic = event, outcome, arithmetic
        self._seats = {p.id: (seat, p) for seat, p in enumerate(self.tournament.players, offset)}

    @cached_property
    def players(self) -> dict[str, PlayerResult]:
        return {id_: self.player(id_) for id_ in self._seats}

    def player(self, id_: str, with_event_problems: bool = False) -> PlayerResult:
        seat, player = self._seats[id_]
        steps: dict[str, Any]
        if entry_rating(player, self.rules) is not None:
            steps = self._established(seat, player)
        elif self._event.seeks_first_rating(player):
            steps = self._newcomer(seat, player)
            event = self._event
            if any(event.carried_rating(g, player) > g.rating for g in event.still_carried(player)):
                steps.update(carried_uplifted=True, problems=(*steps["problems"], CARRIED_UPLIFTED))
        elif player.dwz_unknown:
            steps = {"problems": (UNKNOWN,)}
        else:
            reason = Status.COMPUTER if player.computer else Status.MATCH_WITHOUT_DWZ
            text = Text(f"Keine DWZ: {reason.value.de}.", f"No DWZ: {reason.value.en}.")
            steps = {"problems": (text,), "carried": player.carried}
        if player.non_member:
            steps.update(carried=(), problems=(*steps["problems"], NON_MEMBER))
        if id_ in self._met_unknown and not player.dwz_unknown:
            steps["problems"] += (OPPONENT_UNKNOWN,)
        if with_event_problems:
            steps["problems"] += self.problems
        lines = partial(self._lines, id_)
        return PlayerResult(player, self.rules, id=id_, name=player.name, make_lines=lines, **steps)

    def _established(self, seat: int, player: Player) -> dict[str, Any]:
        outcome, parts = self._outcome, self._outcome.coefficients
        games, has_dwz = outcome.games.item(seat), player.dwz is not None
        # Without a game, a strong player's Elo takes the place of nothing.
        from_elo = starts_from_elo(player, self.rules) and (games > 0 or not has_dwz)
        missing = {"index": has_dwz and player.index is None, "born": player.born is None}
        assumed = tuple(name for name in ASSUMPTIONS if missing[name])
        problems = tuple(ASSUMPTIONS[name] for name in assumed)
        if from_elo and has_dwz:
            problems += (elo_for_dwz(player, self.rules),)
        steps: dict[str, Any] = {
            "old": player.elo if from_elo else player.dwz,
            "from_elo": from_elo,
            "assumed": assumed,
            "problems": problems,
        }
        if not games:
            return steps | {"new": player.dwz, "index": player.index, "expected": 0.0}
        new, halves = outcome.rating.item(seat), outcome.halves.item(seat)
        expected, performance = outcome.expected.item(seat), outcome.performance.item(seat)
        perfect = halves == 2 * games and not isnan(performance)
        return steps | {
            "new": new,
            "index": index_after(player.dwz, player.index),
            "games": games,
            "halves": halves,
            "expected": expected,
            "k": parts.k.item(seat),
            "performance": None if isnan(performance) else whole(performance),
            "performance_draw": outcome.performance_average.item(seat) if perfect else None,
            "special": outcome.special.item(seat),
            "follow_up": FollowUp(
                index=self._event.index(player),
                age=self._event.age(player),
                on_target=outcome.on_target.item(seat),
                row=parts.row.item(seat),
                base=parts.base.item(seat),
                factor=parts.factor.item(seat),
                addend=parts.addend.item(seat),
                raw=parts.raw.item(seat),
                value=parts.value.item(seat),
                unrounded=outcome.unrounded.item(seat),
                floored=new != outcome.rounded.item(seat),
            ),
        }

    def _newcomer(self, seat: int, player: Player) -> dict[str, Any]:
        first, place = self._outcome.first, self._place(seat)
        games, halves = first.games.item(place), int(first.halves.item(place))
        steps: dict[str, Any] = {"games": games, "halves": halves}
        if not first.stage[place]:
            shortfall = Shortfall.of(games, halves, self.rules)
            still_valid = self._event.still_carried(player)
            carried = (*still_valid, *self._to_carry.get(seat, ()))
            return steps | {
                "shortfall": shortfall,
                "carried": carried,
                "problems": (shortfall.text,),
            }
        rating = FirstRating(
            stage=first.stage.item(place),
            start_average=first.start_average.item(place),
            start=first.start.item(place),
            fictitious_draw=first.average.item(place) if first.fictitious_draw[place] else None,
            passes=first.passes.item(place),
            iterated=first.iterated.item(place),
            unbounded=first.unbounded.item(place),
            unsettled=first.unsettled.item(place),
        )
        return steps | {
            "new": first.rating.item(place),
            "index": self._outcome.index.item(seat),
            "performance": max(whole(rating.iterated), 0),
            "first": rating,
            "problems": (UNBOUNDED,) * rating.unbounded + (UNSETTLED,) * rating.unsettled,
        }

    def _place(self, seat: int) -> int:
        return int(self._outcome.first.players.searchsorted(seat))

    @cached_property
    def _to_carry(self) -> dict[int, list[CarriedGame]]:
        kept, games = defaultdict(list), self._outcome.first.to_carry
        for seat, halves, rating in zip(games.player, games.halves, games.rating, strict=True):
            kept[int(seat)].append(self._event.to_carry(rating, halves))
        return kept

    @cached_property
    def _met_unknown(self) -> set[str | None]:
        unknown = {player.id for player in self.tournament.players if player.dwz_unknown}
        pairs = ((g.white, g.black) for g in self.tournament.games if unknown and g.played)
        return {id_ for pair in pairs if not unknown.isdisjoint(pair) for id_ in pair}

    @cached_property
    def _games(self) -> dict[str | None, list[tuple[Game, str | None, Score | None]]]:
        games = defaultdict(list)
        for game in self.tournament.games:
            white, black = game.scores
            games[game.white].append((game, game.black, white))
            games[game.black].append((game, game.white, black))
        return games

    def _standing(self, seat: int, other: int, opponent: Player) -> tuple[Status, float, Basis]:
        """How a played game counts, by the standing of the two."""
        outcome, first = self._outcome, self._outcome.first
        established = outcome.games.item(seat) > 0
        status = Status.COUNTED if outcome.rated.item(seat) else Status.CARRIED
        if (entry := entry_rating(opponent, self.rules)) is not None:
            reached = established or self.rules.special_reaches_newcomers
            if reached and outcome.special.item(other):
                return status, outcome.counts_as.item(other), Basis.SPECIAL
            return status, entry, Basis.ELO if starts_from_elo(opponent, self.rules) else Basis.DWZ
        place = self._place(other)
        if not first.stage[place]:
            status = Status.OPPONENT_UNRATED
        elif status is Status.CARRIED and first.stage[place] == 2:
            status = Status.OPPONENT_SECOND_STAGE
        elif status is Status.COUNTED and not established:
            return status, first.iterated.item(place), Basis.ITERATED
        return status, first.rating.item(place), Basis.FIRST_DWZ

    def _lines(self, id_: str) -> tuple[Line, ...]:
        seat, player = self._seats[id_]
        rated = self._outcome.rated.item(seat)
        entries: list[tuple[Game | None, Player | None, Score | None, Status, float, Basis]] = []
        for game, opponent_id, score in self._games[id_]:
            other, opponent = (0, None) if opponent_id is None else self._seats[opponent_id]
            obstacle = self._event.obstacle(game, player, opponent, score)
            if obstacle or opponent is None:
                entries.append((game, opponent, score, obstacle or Status.BYE, 0, Basis.DWZ))
            else:
                entries.append((game, opponent, score, *self._standing(seat, other, opponent)))
        own: float | None = entry_rating(player, self.rules)
        if self._event.seeks_first_rating(player):
            own = self._outcome.first.iterated.item(self._place(seat))
            for kept in player.carried:
                status = Status.COUNTED if rated else Status.CARRIED
                status = Status.EXPIRED if self._event.expired(kept) else status
                rating = self._event.carried_rating(kept, player)
                entries.append((None, None, score_of(kept), status, rating, Basis.CARRIED))
        differences = (own or 0) - np.array([entry[4] for entry in entries], np.float64)
        chances = self._arithmetic.printed(curve.expectation(differences)).tolist()
        return tuple(
            Line(*entry, expected if rated else None)
            if entry[3] in (Status.COUNTED, Status.CARRIED)
            else Line(*entry[:4])
            for entry, expected in zip(entries, chances, strict=True)
        )


def evaluate_many(
    tournaments: Sequence[Tournament],
    today: date | None = None,
    rules: Rules | None = None,
    arithmetic: Arithmetic = PORTAL,
) -> list[Evaluation]:
    """Like `evaluate` for each, with one call of the engine per rule set."""
    events = [Event.of(tournament, today, rules) for tournament in tournaments]
    batches = defaultdict(list)
    for number, event in enumerate(events):
        batches[event.rules].append(number)
    evaluations = {}
    for shared, numbers in batches.items():
        outcome = rate(field_of([events[number] for number in numbers]), shared, arithmetic)
        offset = 0
        for number in numbers:
            evaluations[number] = Evaluation(events[number], outcome, offset, arithmetic)
            offset += len(tournaments[number].players)
    return [evaluations[number] for number in range(len(events))]


def evaluate(
    tournament: Tournament,
    today: date | None = None,
    rules: Rules | None = None,
    arithmetic: Arithmetic = PORTAL,
) -> Evaluation:
    """Rate a whole tournament under the rules of its end date, unless `rules` are given.

    `today` stands in for a missing end date. Raises `InputError`, and in particular
    `OldScaleError`, where the players' data does not fit that date.
    """
    return evaluate_many([tournament], today, rules, arithmetic)[0]
