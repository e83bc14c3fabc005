"""One event: its players, games and fixtures."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import inf

from pydwz.model.game import Game
from pydwz.model.limits import (
    END_YEAR,
    EVENT_YEARS,
    MAX_GAMES_PER_PLAYER,
    MAX_PLAYERS,
    check_range,
)
from pydwz.model.plan import NO_PLAN, Plan
from pydwz.model.player import Player
from pydwz.model.team import Fixture, Team
from pydwz.text import InputError, Text


@dataclass(frozen=True)
class Tournament:
    """One rated event. `match` marks a match between two players (Zweikampf).

    `rating_label` is the heading of the column that the players' `rating` came from.
    `pace` is "rapid" or "blitz" if the source says so, and `time_control` its own words.
    """

    players: tuple[Player, ...]
    games: tuple[Game, ...] = ()
    end: date | None = None
    name: str = ""
    match: bool = False
    rating_label: str = ""
    start: date | None = None
    fixtures: tuple[Fixture, ...] = ()
    time_control: str = ""
    pace: str = ""
    plan: Plan = NO_PLAN

    def __post_init__(self) -> None:
        if len(self.players) > MAX_PLAYERS:
            raise InputError(
                Text(
                    f"Ein Turnier darf höchstens {MAX_PLAYERS} Spieler haben.",
                    f"An event may have at most {MAX_PLAYERS} players.",
                )
            )
        check_range(self.end.year if self.end else None, EVENT_YEARS, END_YEAR, "end")
        ids = Counter(player.id for player in self.players)
        for id_, count in ids.most_common(1):
            if count > 1:
                raise InputError(
                    Text(f"Die id {id_} kommt mehrfach vor.", f"The id {id_} is used twice.")
                )
        games = Counter(side for game in self.games for side in (game.white, game.black))
        for side, count in games.items():
            if side is not None and side not in ids:
                raise InputError(
                    Text(
                        f"Eine Partie nennt den unbekannten Spieler {side}.",
                        f"A game names the unknown player {side}.",
                    )
                )
            if side is not None and count > MAX_GAMES_PER_PLAYER:
                name = next(player.label for player in self.players if player.id == side)
                raise InputError(
                    Text(
                        f"{name} hat mehr als {MAX_GAMES_PER_PLAYER} Partien.",
                        f"{name} has more than {MAX_GAMES_PER_PLAYER} games.",
                    ),
                    "games",
                )

    @cached_property
    def by_id(self) -> dict[str, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def games_of(self) -> dict[str | None, list[Game]]:
        """The games of each player who has any, in order."""
        found: dict[str | None, list[Game]] = {}
        for game in self.games:
            for side in (game.white, game.black):
                found.setdefault(side, []).append(game)
        return found

    @property
    def _pairings(self) -> tuple[Game | Fixture, ...]:
        return (*self.games, *self.fixtures)

    @cached_property
    def stated_end(self) -> date | None:
        """A reader that finds no end gives the last game's day as `end`, and that is none."""
        is_stated = self.plan.end_stated or all(each.date != self.end for each in self._pairings)
        return self.end if is_stated else None

    @property
    def last_day(self) -> date | None:
        """The latest date of a game or a fixture."""
        return max((each.date for each in self._pairings if each.date), default=None)

    @property
    def has_outgrown_its_end(self) -> bool:
        """Whether `end` is only the last game's day, and a later round was played without one."""
        if not self.end or self.stated_end:
            return False
        last = max(each.round or inf for each in self._pairings if each.date)
        played = [game.round for game in self.games if game.played]
        played += [match.round for match in self.fixtures if match.score and match.away]
        return any((number or 0) > last for number in played)

    def teams(self) -> list[Team]:
        """In the order in which fixtures, players and games first name them."""
        has_named = any(g.white_team or g.black_team for g in self.games)
        if not (has_named or self.fixtures or any(player.team for player in self.players)):
            return []
        players = {player.id: player for player in self.players}
        squads: dict[str, dict[str, Player]] = {
            name: {} for fixture in self.fixtures for name in (fixture.home, fixture.away) if name
        }
        places: list[tuple[str, str | None]] = [(p.team, p.id) for p in self.players]
        for game in self.games:
            places += [(game.white_team, game.white), (game.black_team, game.black)]
        for name, id_ in places:
            if name:
                squads.setdefault(name, {}).update({id_: players[id_]} if id_ else {})
        return [Team(name, tuple(squad.values())) for name, squad in squads.items()]

    def boards(self) -> dict[Fixture, list[Game]]:
        """The games of each fixture: those of its teams, round and date.

        Where both legs lack a round and a date, the side named first is the home team's.
        """
        boards: dict[Fixture, list[Game]] = {fixture: [] for fixture in self.fixtures}
        named = {(f.home, f.away, f.round, f.date): games for f, games in boards.items()}
        for game in self.games if named else ():
            teams = game.white_team, game.black_team
            for home, away in (teams, teams[::-1]):
                if (games := named.get((home, away, game.round, game.date))) is not None:
                    games.append(game)
                    break
        return boards
