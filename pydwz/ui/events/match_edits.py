"""The matches of a team event, and their line-ups."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydwz import club as edits
from pydwz.club import Club
from pydwz.club.edits.people import typed_name
from pydwz.model import Fixture
from pydwz.model.limits import ROUND, ROUNDS
from pydwz.notation import results
from pydwz.notation.names import name_key
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text, refusal
from pydwz.ui.events.navigation import Navigation, differing
from pydwz.ui.events.newcomers import ambiguous_name, born_otherwise, check_new_player, team_named
from pydwz.ui.events.rounds import fixture_key, fixture_of
from pydwz.ui.kit.actions import action


class MatchEdits(Navigation):
    @action
    async def add_match(self, fields: Mapping[str, str]) -> None:
        fixture = self._read_fixture(fields)
        label = _about(fixture, "hinzugefügt", "added")
        await self.change(label, partial(edits.add_fixture, fixture=fixture))
        opened = fixture_key(fixture)
        self.state.param.update(round=fixture.round or 0, opened=opened, unfolded=frozenset())
        self.page.reveal("opened")

    @action
    async def save_match(self, match: str, fields: Mapping[str, str]) -> None:
        fixture, typed = (
            fixture_of(self.state.tables.teams.matches, match),
            self._read_fixture(fields),
        )
        changed = differing(vars(typed), vars(fixture))

        def edit(club: Club, event: str) -> Club:
            return edits.edit_fixture(_declared(club, event, fixture), event, fixture, **changed)

        await self.change(_about(fixture, "geändert", "changed"), edit)
        self.state.opened = ""
        if "round" in changed:
            self.show_round(typed.round or 0)

    @action
    async def remove_match(self, match: str) -> None:
        fixture = fixture_of(self.state.tables.teams.matches, match)

        def remove(club: Club, event: str) -> Club:
            return edits.remove_fixture(_declared(club, event, fixture), event, fixture)

        await self.change(_about(fixture, "gelöscht", "deleted"), remove, to_bin=True)

    @action
    async def save_line_up(self, match: str, fields: Mapping[str, Any]) -> None:
        """The fields are `home1`, `away1` and so on. A new name becomes a player of that team."""
        from pydwz.club.line_up import line_up

        fixture = fixture_of(self.state.tables.teams.matches, match)
        look_up = await self.looking_up()

        def field_teams(club: Club, event: str) -> Club:
            sides: dict[str, list[str | None]] = {"home": [], "away": []}
            for field, typed in fields.items():
                if (side := field[:4]) in sides:
                    team, is_new = getattr(fixture, side), bool(fields.get("new_players"))
                    club, id_ = self._fielded(club, event, team, typed, field, is_new)
                    sides[side].append(id_)
            home, away, white = sides["home"], sides["away"], fields.get("starts_white", False)
            lined = partial(line_up, forfeits=not fields.get("keeps_open"))
            club = edits.change_event(club, event, lambda t: lined(t, fixture, home, away, white))
            return look_up(club, event)

        await self.change(_about(fixture, "aufgestellt", "lined up"), field_teams)
        self.state.param.update(opened="")

    def _read_fixture(self, fields: Mapping[str, Any]) -> Fixture:
        event = self.state.tables.event
        teams = [team.name for team in event.tournament.teams()]
        # A league's schedule, or its file, has named all who take part.
        closed = len(teams) > 2 and bool(event.source or event.tournament.plan.legs)
        named = partial(team_named, teams=teams, is_new=bool(fields.get("new_team")), closed=closed)
        home, away = (named(typed_name(fields[side]), field=side) for side in ("home", "away"))
        round_ = read_number(fields.get("round", ""), ROUNDS, ROUND, "round")
        day, score = read_date(fields.get("date", ""), "date"), _read_score(fields.get("score", ""))
        if score and (boards := event.tournament.plan.boards) and sum(score) > 2 * boards:
            raise refusal(
                f"An {boards} Brettern gibt es nicht so viele Punkte.",
                f"{boards} boards do not give so many points.",
                "score",
            )
        return Fixture(home, away, round_, day, score)

    def _fielded(
        self, club: Club, event: str, team: str, typed: str, field: str, is_new: bool
    ) -> tuple[Club, str | None]:
        from pydwz.ui.events.typed import read_entrants

        if not typed.strip():
            return club, None
        known, tables = club.event(event).players, self.state.tables
        squad = {p.id for t in tables.tournament.teams() if t.name == team for p in t.players}

        names, players = (
            {i: p.label for i, p in known.items()} | tables.names,
            known | tables.players,
        )

        def named(name: str, born: int | None = None) -> list[str]:
            key = name_key(name)
            ids = [i for i in known if name_key(players[i].label) == key]
            ids = ids or [i for i in known if name_key(names[i]) == key]
            ids = [i for i in ids if not born or players[i].born in (None, born)]
            return [id_ for id_ in ids if id_ in squad] or ids

        read = [] if named(typed) else read_entrants(typed, tables.rated.end, field)
        entrant = read[0] if read else {}
        ids = named(entrant.get("name", typed), entrant.get("born"))
        if len(ids) > 1 or not (ids or entrant):
            raise ambiguous_name([names[id_] for id_ in ids], field)
        if not (ids or is_new) and (namesakes := named(entrant["name"])):
            known_as = {(name_key(p.name), p.born) for p in club.people.values()}
            if (name_key(entrant["name"]), entrant["born"]) not in known_as:
                raise born_otherwise(players[namesakes[0]], field)
        if ids and entrant.get("dwz") not in (None, known[ids[0]].dwz):
            raise refusal(
                "Er spielt schon mit. Ändere seine DWZ in seiner Zeile der Spielerliste. "
                "Ein Namensvetter braucht seinen Jahrgang.",
                "He is in already. Change his DWZ in his row of the list of players. "
                "A namesake needs his year of birth.",
                field,
            )
        if not (ids or is_new):
            own_first = sorted(tables.names, key=lambda id_: id_ not in squad)
            people = [person.name for person in tables.club.people.values()]
            if name_key(entrant["name"]) not in map(name_key, people):
                check_new_player(
                    entrant["name"], [*map(tables.names.__getitem__, own_first), *people], field
                )
        return (club, ids[0]) if ids else edits.add_player(club, event, team=team, **entrant)


def _declared(club: Club, event: str, fixture: Fixture) -> Club:
    """A match that only its players' teams reveal becomes a fixture that owns its boards."""
    from pydwz.club.matches import matches

    told, sides, owned = club.event(event).tournament, (fixture.home, fixture.away), {}
    for board in (b for match in matches(told) if match.fixture == fixture for b in match.boards):
        game = board.game
        white, black = sides if board.home == game.white else sides[::-1]
        owned[id(game)] = replace(game, white_team=white, black_team=black, date=fixture.date)
    games = tuple(owned.get(id(game), game) for game in told.games)
    fixtures = tuple(dict.fromkeys((*told.fixtures, fixture)))
    return edits.edit_event(club, event, games=games, fixtures=fixtures)


def _read_score(text: str) -> tuple[int, ...] | None:
    if not text.strip():
        return None
    sides = [results.points(side) for side in re.split("[-:–]", text)]
    if len(sides) != 2 or any(side is None or 2 * side % 1 for side in sides):
        raise refusal("Schreib das Ergebnis wie 4½:3½.", "Write the score like 4½:3½.", "score")
    return tuple(int(2 * (side or 0)) for side in sides)


def _about(fixture: Fixture, de: str, en: str) -> Text:
    teams = f"{fixture.home} – {fixture.away}"
    return Text(f"{teams}: {de}", f"{teams}: {en}")
