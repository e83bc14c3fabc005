"""The matches of a team event, and their line-ups."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydwz import club as edits
from pydwz.club import Club
from pydwz.club.edit_people import typed_name
from pydwz.club.record import gone
from pydwz.model import Fixture, Tournament
from pydwz.model.limits import ROUND, ROUNDS
from pydwz.notation.names import name_key
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text, refusal
from pydwz.ui.kit.actions import action
from pydwz.ui.tournament.event_edits import differing
from pydwz.ui.tournament.navigation import Navigation

if TYPE_CHECKING:
    from pydwz.club.matches import Match


class MatchEdits(Navigation):
    @action
    async def add_match(self, fields: Mapping[str, str]) -> None:
        from pydwz.ui.tournament.rounds import fixture_key

        fixture = Fixture(**_read_fixture(fields))
        label = _about(fixture, "hinzugefügt", "added")
        await self.change(label, lambda club, event: edits.add_fixture(club, event, fixture))
        opened = fixture_key(fixture)
        self.state.param.update(round=fixture.round or 0, opened=opened, unfolded=frozenset())
        self.page.reveal("opened")

    @action
    async def save_match(self, match: str, fields: Mapping[str, str]) -> None:
        fixture = self._match(match).fixture
        changed = differing(_read_fixture(fields), vars(fixture))

        def edit(club: Club, event: str) -> Club:
            return edits.edit_fixture(_declared(club, event, fixture), event, fixture, **changed)

        await self.change(_about(fixture, "geändert", "changed"), edit)
        self.state.param.update(opened="", round=changed.get("round", fixture.round) or 0)

    @action
    async def remove_match(self, match: str) -> None:
        fixture = self._match(match).fixture

        def remove(club: Club, event: str) -> Club:
            return edits.remove_fixture(_declared(club, event, fixture), event, fixture)

        await self.change(_about(fixture, "gelöscht", "deleted"), remove, to_bin=True)

    @action
    async def save_line_up(self, match: str, fields: Mapping[str, Any]) -> None:
        """The fields are `home1`, `away1` and so on. A new name becomes a player of that team."""
        from pydwz.club.line_up import line_up

        fixture, look_up = self._match(match).fixture, await self.looking_up()

        def field_teams(club: Club, event: str) -> Club:
            sides: dict[str, list[str | None]] = {"home": [], "away": []}
            for field, typed in fields.items():
                if (side := field[:4]) in sides:
                    club, id_ = self._fielded(club, event, getattr(fixture, side), typed, field)
                    sides[side].append(id_)
            home, away, white = sides["home"], sides["away"], fields.get("starts_white", False)
            club = edits.change_event(club, event, lambda t: line_up(t, fixture, home, away, white))
            return look_up(club, event)

        await self.change(_about(fixture, "aufgestellt", "lined up"), field_teams)
        self.state.param.update(opened="", scoring="enter")

    def _fielded(
        self, club: Club, event: str, team: str, typed: str, field: str
    ) -> tuple[Club, str | None]:
        from pydwz.ui.tournament.typed import read_entrants

        known, tables = club.event(event), self.state.tables
        names = {id_: tables.names.get(id_, p.label) for id_, p in known.players.items()}
        squad = {
            p.id for each in tables.tournament.teams() if each.name == team for p in each.players
        }

        def named(name: str) -> list[str]:
            ids = [id_ for id_ in names if name_key(names[id_]) == name_key(name)]
            return [id_ for id_ in ids if id_ in squad] or ids

        if not typed.strip():
            return club, None
        entrant = (
            {} if named(typed) else next(iter(read_entrants(typed, tables.rated.end, field)), {})
        )
        ids = named(entrant.get("name", typed))
        if len(ids) > 1 or not (ids or entrant):
            raise refusal("Dieser Name ist nicht eindeutig.", "This name is ambiguous.", field)
        if ids and entrant.get("dwz") not in (None, known.players[ids[0]].dwz):
            raise refusal(
                "Er spielt schon mit. Ändere seine DWZ in seiner Zeile der Spielerliste.",
                "He is in already. Change his DWZ in his row of the list of players.",
                field,
            )
        return (club, ids[0]) if ids else edits.add_player(club, event, team=team, **entrant)

    def _match(self, key: str) -> Match:
        from pydwz.ui.tournament.rounds import fixture_key

        for match in self.state.tables.teams.matches:
            if fixture_key(match.fixture) == key:
                return match
        raise gone()


def _declared(club: Club, event: str, fixture: Fixture) -> Club:
    """A match that only its players' teams reveal becomes a fixture that owns its boards."""
    from pydwz.club.matches import matches

    def declare(tournament: Tournament) -> Tournament:
        boards = {
            id(b.game): b for m in matches(tournament) if m.fixture == fixture for b in m.boards
        }
        games = []
        for game in tournament.games:
            if board := boards.get(id(game)):
                white, black = (fixture.home, fixture.away)[
                    :: 1 if board.home == game.white else -1
                ]
                game = replace(game, white_team=white, black_team=black, date=fixture.date)
            games.append(game)
        fixtures = tuple(dict.fromkeys((*tournament.fixtures, fixture)))
        return replace(tournament, games=tuple(games), fixtures=fixtures)

    return edits.change_event(club, event, declare)


def _read_fixture(fields: Mapping[str, str]) -> dict[str, Any]:
    return {
        "home": typed_name(fields["home"]),
        "away": typed_name(fields["away"]),
        "round": read_number(fields.get("round", ""), ROUNDS, ROUND, "round"),
        "date": read_date(fields.get("date", ""), "date"),
    }


def _about(fixture: Fixture, de: str, en: str) -> Text:
    teams = f"{fixture.home} – {fixture.away}"
    return Text(f"{teams}: {de}", f"{teams}: {en}")
