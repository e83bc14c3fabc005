"""A tournament made ready for the engine: who starts from what, and which games can count."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pydwz.dwz.arrays import Games, Ints, ListedField
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.dwz.records import Status
from pydwz.dwz.rules import Rules, has_expired, rules_for
from pydwz.dwz.scale import (
    LOWEST_DWZ,
    LOWEST_LIKELY_DWZ,
    REFORM,
    Scale,
    converted,
    proves_old_scale,
    scale_on,
    taken_to,
    uplift,
)
from pydwz.model import NO_END, RATINGS, CarriedGame, Game, Player, Score, Tournament
from pydwz.text import ENGLISH, GERMAN, InputError, Text, refusal

ASSUMED_INDEX = HIGHEST_INDEX
ASSUMED_AGE = 40


class OldScaleError(InputError):
    """A DWZ from before the uplift in an event after it. `offer` is its value on the new scale."""

    def __init__(self, dwz: int, lowest: int, name: str) -> None:
        self.offer = uplift(dwz)[0]
        self.is_likely_a_typo = dwz < LOWEST_LIKELY_DWZ
        who = f"{name}: " if name else ""
        typo = Text(
            f"{who}Fehlt bei DWZ {dwz} eine Ziffer? Keine liegt unter {lowest}.",
            f"{who}Is DWZ {dwz} missing a digit? None is below {lowest}.",
        )
        text = Text(
            f"{who}DWZ {dwz} ist von der alten Skala, denn seit dem 8. Juni 2026 liegt keine unter "
            f"{lowest}. Angehoben ist sie {self.offer}.",
            f"{who}DWZ {dwz} is on the old scale: since 8 June 2026 none is below {lowest}. "
            f"After the uplift it is {self.offer}.",
        )
        super().__init__(typo if self.is_likely_a_typo else text, "dwz")


class Entrant(NamedTuple):
    """What the rules ask of a `Player`. It is far quicker to make, as a chain of events must."""

    id: str
    name: str
    dwz: int | None
    index: int | None  # type: ignore[assignment]
    born: int | None
    elo: int | None
    carried: tuple[CarriedGame, ...]
    dwz_unknown: bool
    computer: bool


AnyPlayer = Player | Entrant


def lowest_dwz(rules: Rules) -> int:
    """The lowest that a player can enter with. An edition's higher floor is only for results."""
    return min(rules.lowest, LOWEST_DWZ) if rules.floor else RATINGS[0]


def check_scale(dwz: int | None, rules: Rules, name: str = "") -> None:
    if dwz is not None and dwz < lowest_dwz(rules):
        raise OldScaleError(dwz, lowest_dwz(rules), name)


def check_on(day: date, dwz: int | None) -> None:
    """Refuses a DWZ that the scale of that day does not have."""
    check_scale(dwz, rules_for(day))


def check_carried(game: CarriedGame, name: str = "") -> None:
    """Refuses one whose rating the scale of its own day does not have."""
    if game.end and game.end >= REFORM and game.rating < LOWEST_DWZ:
        who = f"{name}: " if name else ""
        raise refusal(
            f"{who}Die Restpartie gegen {game.rating} passt nicht zum {GERMAN.date(game.end)}: "
            f"Seit dem 8. Juni 2026 liegt keine DWZ unter {LOWEST_DWZ}. Prüfe Zahl und Datum.",
            f"{who}The carried game against {game.rating} does not fit {ENGLISH.date(game.end)}: "
            f"since 8 June 2026 no DWZ is below {LOWEST_DWZ}. Check the rating and the date.",
            "carried",
        )


def on_its_scale(tournament: Tournament, end: date) -> Tournament:
    """With every DWZ on the scale of its end."""
    if not any(player.old_scale or player.uplifted for player in tournament.players):
        return tournament
    players = tuple(converted(player, scale_on(end)) for player in tournament.players)
    return tournament if players == tournament.players else replace(tournament, players=players)


def applying_to(tournament: Tournament, rules: Rules) -> Rules:
    """A match between two players has no Sonderwertung."""
    return replace(rules, special=False) if tournament.match else rules


def starts_from_elo(player: AnyPlayer, rules: Rules) -> bool:
    """For want of a DWZ (2.2.4), or under the old rules as a player from 2400 (there 4.1.2)."""
    if player.elo is None or player.dwz_unknown or player.computer:
        return False
    return player.dwz is None or (rules.elo_from is not None and player.dwz >= rules.elo_from)


def entry_rating(player: AnyPlayer, rules: Rules) -> int | None:
    """R0, if the player is established."""
    if player.dwz_unknown or player.computer:
        return None
    return player.elo if player.elo and starts_from_elo(player, rules) else player.dwz


@dataclass(frozen=True)
class Event:
    """A tournament with its end date and rules settled. `entrants` stand in for its players."""

    tournament: Tournament
    end: date
    rules: Rules
    entrants: Sequence[Entrant] = ()

    def __post_init__(self) -> None:
        lowest = lowest_dwz(self.rules)
        for player in self.players:
            if player.dwz is not None and player.dwz < lowest:
                raise OldScaleError(player.dwz, lowest, player.name)
            if player.carried and self.seeks_first_rating(player):
                for game in self.still_carried(player):
                    if self.rules.floor:
                        check_carried(game, player.name)
                    check_scale(self.carried_rating(game, player), self.rules, player.name)
            if player.born is not None and player.born > self.end.year:
                who = f"{player.name}: " if player.name else ""
                raise InputError(
                    Text(
                        f"{who}Das Geburtsjahr {player.born} liegt nach dem Turnierende.",
                        f"{who}The year of birth {player.born} is after the event's end.",
                    ),
                    "born",
                )

    @classmethod
    def of(cls, tournament: Tournament, today: date | None, rules: Rules | None = None) -> Event:
        end = tournament.end or today
        if end is None:
            raise InputError(NO_END, "end")
        rules = applying_to(tournament, rules or rules_for(end))
        return cls(on_its_scale(tournament, end), end, rules)

    @property
    def players(self) -> Sequence[AnyPlayer]:
        return self.entrants or self.tournament.players

    def index(self, player: AnyPlayer) -> int:
        """The index that K or E is computed with."""
        return self.rules.elo_k_index if player.dwz is None else player.index or ASSUMED_INDEX

    def age(self, player: AnyPlayer) -> int:
        return ASSUMED_AGE if player.born is None else self.end.year - player.born

    def expired(self, game: CarriedGame) -> bool:
        return game.end is not None and has_expired(game.end, self.end)

    def still_carried(self, player: AnyPlayer) -> list[CarriedGame]:
        return [game for game in player.carried if not self.expired(game)]

    def scale_of(self, game: CarriedGame, player: AnyPlayer) -> Scale:
        """That of its day. His undated games are one list, on one scale."""
        if game.end:
            return scale_on(game.end)
        is_old = any(proves_old_scale(other.rating) for other in player.carried if not other.end)
        return Scale.OLD if is_old else scale_on(self.end)

    def carried_rating(self, game: CarriedGame, player: AnyPlayer) -> int:
        """The opponent's rating on this event's scale, as a first DWZ must not mix two."""
        scale = scale_on(self.end)
        is_same = self.scale_of(game, player) is scale
        return game.rating if is_same else taken_to(scale, game.rating)[0]

    def to_carry(self, rating: float, halves: int) -> CarriedGame:
        """An Elo that stood in for a DWZ may be lower than any DWZ, and is not kept so."""
        return CarriedGame(max(int(rating), lowest_dwz(self.rules)), int(halves) / 2, self.end)

    def seeks_first_rating(self, player: AnyPlayer) -> bool:
        barred = player.dwz_unknown or player.computer or self.tournament.match
        return not barred and entry_rating(player, self.rules) is None

    def obstacle(
        self, game: Game, player: AnyPlayer, opponent: AnyPlayer | None, score: Score | None
    ) -> Status | None:
        """Why the game cannot count for this player, however the event turns out."""
        if opponent is None:
            return Status.BYE
        if player.computer or opponent.computer:
            return Status.COMPUTER
        if score is None:
            return Status.PENDING
        if not score.played:
            return Status.FORFEIT
        if game.unplayed:
            return Status.UNPLAYED
        if player.dwz_unknown or opponent.dwz_unknown:
            return Status.DWZ_UNKNOWN
        if self.tournament.match and None in (player.dwz, opponent.dwz):
            return Status.MATCH_WITHOUT_DWZ
        return None

    def sides(self) -> Ints:
        """Each side of the games that can count, in three rows: seat, opponent's, half points."""
        seats = {player.id: (seat, player) for seat, player in enumerate(self.players)}
        cells: list[int] = []
        for game in self.tournament.games:
            if game.white is None or game.black is None:
                continue
            (seat, white), (other, black) = seats[game.white], seats[game.black]
            score, reply = game.scores
            if score is not None and self.obstacle(game, white, black, score) is None:
                cells += seat, other, score.halves
            if reply is not None and self.obstacle(game, black, white, reply) is None:
                cells += other, seat, reply.halves
        return np.array(cells, np.intp).reshape(-1, 3).T.copy()


def field_of(events: Sequence[Event], sides: Sequence[Ints] = ()) -> ListedField:
    """The events side by side, with their players in order. Their `sides` may be known already."""
    people: list[int] = []
    carried: list[tuple[int, float, int]] = []
    firsts = list(accumulate((len(event.players) for event in events[:-1]), initial=0))
    for number, event in enumerate(events):
        for seat, player in enumerate(event.players, firsts[number]):
            rating = entry_rating(player, event.rules) or 0
            people += rating, event.index(player), event.age(player), number
            if player.carried and event.seeks_first_rating(player):
                carried += [
                    (seat, 2 * game.score, event.carried_rating(game, player))
                    for game in event.still_carried(player)
                ]

    ratings, indexes, ages, numbers = np.array(people, np.intp).reshape(-1, 4).T
    sides = sides or [event.sides() for event in events]
    owners, opponents = np.concatenate([s[:2] + n for s, n in zip(sides, firsts, strict=True)], 1)
    halves = np.concatenate([each[2] for each in sides], dtype=np.int8)
    keepers, kept_halves, kept_ratings = np.array(carried, np.intp).reshape(-1, 3).T
    kept = Games.against(keepers, kept_halves, kept_ratings.astype(np.float64))
    return ListedField(
        ratings > 0, ratings, indexes, ages, numbers, opponents, halves, kept, owners
    )
