"""All that the screens of a Swiss show. Each item is worked out when it is first drawn."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pydwz.club import Person
from pydwz.club.edits import swiss
from pydwz.club.edits.membership import our_people
from pydwz.club.edits.swiss import Attendance
from pydwz.club.standings import starting_rating
from pydwz.club.swiss.cards import cards_of, last_paired, pair_of
from pydwz.club.swiss.next_round import listed, present
from pydwz.club.swiss.prediction import NextOpponent, likely_absent, next_opponent
from pydwz.model import Game
from pydwz.notation.names import name_words
from pydwz.text import InputError, Text
from pydwz.ui.events.rating_list import found
from pydwz.ui.events.tables import EventTables


class Entrant(NamedTuple):
    """`attendance` is that of the next round, and None once he has left."""

    id: str
    name: str
    rank: int
    rating: int | None
    attendance: Attendance | None
    missed_last: bool


@dataclass(frozen=True, eq=False)
class Desk:
    tables: EventTables
    _predictions: dict[object, NextOpponent | Text] = field(default_factory=dict)

    @cached_property
    def last(self) -> int:
        return last_paired(self.tables.tournament)

    @cached_property
    def next(self) -> int | None:
        """None when all rounds are paired, and where games have no round."""
        told = self.tables.tournament
        is_over = told.plan.rounds and self.last >= told.plan.rounds
        return None if is_over or not all(game.round for game in told.games) else self.last + 1

    @property
    def is_ours(self) -> bool:
        """Whether it is paired here, and not by somebody whose table was read."""
        return not self.tables.event.source or swiss.has_start_ranks(self.tables.event)

    @property
    def is_due(self) -> bool:
        """Whether pairing the next round is the thing to do now. Not so with own pairings."""
        is_paired_here = swiss.has_start_ranks(self.tables.event)
        is_wanted = not self.last or (is_paired_here and self.tables.may_go_on)
        return bool(self.next and is_wanted and not swiss.awaited(self.tables.tournament))

    @property
    def can_predict(self) -> bool:
        is_ahead = self.next or swiss.awaited(self.tables.tournament)
        return bool(self.last and is_ahead and self.tables.may_go_on)

    @cached_property
    def here(self) -> int:
        return len(present(self.tables.tournament))

    @cached_property
    def obstacle(self) -> Text | None:
        """Why the games give no pairing cards, on which the lists of players rest."""
        try:
            cards_of(self.tables.tournament)
        except InputError as error:
            return error.text
        return None

    @cached_property
    def entrants(self) -> list[Entrant]:
        """By name, as one looks for them at the door."""
        told = self.tables.tournament
        states, missed = swiss.attendance(told, self.last + 1), set(likely_absent(told))
        entrants = (
            Entrant(p.id, p.label, rank, starting_rating(p), states.get(p.id), p.id in missed)
            for rank, p in enumerate(told.players, 1)
        )
        return sorted(entrants, key=lambda entrant: name_words(entrant.name))

    def matching(self, query: str) -> list[Entrant]:
        ids = set(found(self.tables, query))
        return [entrant for entrant in self.entrants if entrant.id in ids]

    def free_rounds(self, player: str) -> dict[int, bool]:
        """Those that he has missed and those to come, and whether he has a half point there."""
        told = self.tables.tournament
        card, free = cards_of(told)[player], {}
        for round_ in range(1, (told.plan.rounds or self.last + 1) + 1):
            entry = card.get(round_)
            if not (entry and (entry.opponent or entry.is_allocated_bye)):
                free[round_] = bool(entry and entry.score and entry.score.halves)
        return free

    @cached_property
    def outsiders(self) -> list[Person]:
        """The members who are not in the event."""
        others = (
            p for p in our_people(self.tables.club) if p.id not in self.tables.event.player_of
        )
        return sorted(others, key=lambda person: name_words(person.name))

    def seats(self, round_: int) -> dict[str, Game | None]:
        """Who can still be swapped, with his game or bye: from the top board, and then the rest."""
        shown = self.tables.rounds.get(round_)
        games = shown.games if shown else []
        seated = {side: game for game in games for side in (game.white, game.black) if side}
        return {
            id_: game
            for id_ in dict.fromkeys((*seated, *self.tables.owed.entrants))
            if not (game := seated.get(id_)) or game.is_open or not (game.white and game.black)
        }

    def rematches(self, round_: int) -> str:
        told = self.tables.tournament
        return listed(pair_of(told, game) for game in swiss.rematches_in(told, round_))

    def unseated(self, round_: int) -> str:
        """Who has no game, bye or absence there: a late entrant, or one left over by a join."""
        seats = self.seats(round_)
        return listed(self.tables.names[id_] for id_, game in seats.items() if not game)

    @cached_property
    def proposed_ranks(self) -> list[str] | None:
        return swiss.proposed_ranks(self.tables.club, self.tables.event.id, self.tables.today)

    def undecided_game(self, player: str) -> Game | None:
        """His game of the last round, while it has no result or a tried one."""
        return next((g for g in self.tables.open_games(player) if g.round == self.last), None)

    def left_out(self, told: dict[int, frozenset[str]]) -> frozenset[str]:
        """Of the predicted round: as the user has `told`, or else those who missed the last."""
        missed = frozenset(entrant.id for entrant in self.entrants if entrant.missed_last)
        return told.get(self.last + 1, missed).intersection(self.tables.players)

    def prediction(self, player: str, absent: Collection[str]) -> NextOpponent | Text:
        """Or why there is none. gacrux must have been loaded."""
        if (key := (player, frozenset(absent))) not in self._predictions:
            tables, ranks = self.tables, self.proposed_ranks or list(self.tables.players)
            try:
                self._predictions[key] = next_opponent(
                    tables.rated.with_details(), player, tables.today, absent, ranks=ranks
                )
            except InputError as error:
                self._predictions[key] = error.text
        return self._predictions[key]
