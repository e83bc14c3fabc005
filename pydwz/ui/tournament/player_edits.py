"""Adding, correcting and removing the players of an event."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Any

from pydwz.club import (
    Club,
    Origin,
    add_player,
    change_event,
    edit_player,
    merge_players,
    move_player,
    pin,
    remove_player,
)
from pydwz.club.record import gone
from pydwz.model import ELO, ELO_K, ELO_KS, Player
from pydwz.notation.carried import read_carried, write_carried
from pydwz.notation.names import name_key
from pydwz.notation.values import read_number, read_rating
from pydwz.text import Language, Text, refusal
from pydwz.ui.kit.actions import action
from pydwz.ui.tournament.event_edits import differing, with_annulment
from pydwz.ui.tournament.navigation import Navigation


def player_form(player: Player, say: Language) -> dict[str, Any]:
    """What the fields of his opened row hold."""
    from pydwz.ui.tournament.typed import write_start

    plain = ("name", "born", "elo", "elo_k", "team", "club", "dsb_id", "fide_id")
    return {name: str(getattr(player, name) or "") for name in plain} | {
        "dwz": write_start(player, say),
        "carried": write_carried(player.carried),
        "non_member": player.non_member,
    }


class PlayerEdits(Navigation):
    @action
    async def save_player(self, player: str, fields: Mapping[str, Any]) -> None:
        from pydwz.ui.tournament.typed import read_born, read_start

        known, today = self._player(player), self.state.today
        changed = differing(fields, player_form(known, self.say))
        readers = {
            "born": lambda text: read_born(text, today),
            "elo": lambda text: read_rating(text, "elo", ELO)[0],
            "elo_k": lambda text: read_number(text, ELO_KS, ELO_K, "elo_k"),
            "carried": read_carried,
            "non_member": bool,
        }
        start = (
            read_start(changed.pop("dwz"), self.state.tables.rated.end) if "dwz" in changed else {}
        )
        values = {
            name: readers.get(name, str.strip)(text) for name, text in changed.items()
        } | start
        if values.get("name") == "":
            raise refusal("Der Name fehlt.", "The name is missing.", "name")

        def edit(club: Club, event: str) -> Club:
            club = edit_player(club, event, player, **values)
            if start and start["dwz_unknown"]:
                return pin(club, event, player, False)
            # The chain would pass over a DWZ that he had earlier, but this one was typed.
            is_open = start and player not in club.event(event).pinned
            if is_open and not _starts_from(club, event, player, start, today):
                return pin(club, event, player)
            return club

        await self.change(Text(f"{known.label} geändert", f"{known.label} changed"), edit)
        self.page.reveal("opened")

    @action
    async def add_players(self, names: str) -> None:
        from pydwz.club.kind import System
        from pydwz.club.schedule import round_robin
        from pydwz.ui.tournament.tables import regulations_of
        from pydwz.ui.tournament.typed import read_entrants

        tables = self.state.tables
        entrants = read_entrants(names, tables.rated.end)
        if not entrants:
            raise refusal("Der Name fehlt.", "The name is missing.", "names")
        present = {name_key(player.name): player.born for player in tables.players.values()}
        for name, born in ((entrant["name"], entrant["born"]) for entrant in entrants):
            if name_key(name) in present and born in (None, present[name_key(name)]):
                raise refusal(f"{name} spielt schon mit.", f"{name} is in already.", "names")
        kind, look_up = tables.kind, await self.looking_up()
        is_scheduled = regulations_of(tables.event).system is System.ROUND_ROBIN and not kind.teams

        def add(club: Club, event: str) -> Club:
            for entrant in entrants:
                club, _ = add_player(club, event, **entrant)
            if is_scheduled:
                club = change_event(club, event, lambda t: round_robin(t, kind.legs))
            return look_up(club, event)

        who = entrants[0]["name"] + " …" * (len(entrants) > 1)
        await self.change(Text(f"{who} hinzugefügt", f"{who} added"), add)

    @action
    async def move_player(self, player: str, number: str) -> None:
        from pydwz.club.draw import drawn_anew
        from pydwz.ui.tournament.tables import regulations_of

        name, tables = self._player(player).label, self.state.tables
        numbers = range(1, len(tables.players) + 1)
        place = read_number(number, numbers, Text("Die Startnummer", "The start number"), "number")
        if place is None:
            raise refusal("Die Startnummer fehlt.", "The start number is missing.", "number")

        def move(club: Club, event: str) -> Club:
            club, kind = move_player(club, event, player, place - 1), tables.kind
            if tables.event.source or kind.teams or not regulations_of(tables.event).system:
                return club
            return change_event(club, event, lambda tournament: drawn_anew(tournament, kind))

        label = Text(f"{name}: Startnummer {place}", f"{name}: start number {place}")
        await self.change(label, move, to_bin=True)
        self.page.reveal("start-number")

    @action
    async def remove_player(self, player: str) -> None:
        if known := self.state.tables.players.get(player):
            label = Text(f"{known.label} entfernt", f"{known.label} removed")

            def remove(club: Club, event: str) -> Club:
                # His id may go to a newcomer, who must not inherit the annulment.
                return remove_player(with_annulment(club, event, player, False), event, player)

            await self.change(label, remove, to_bin=True)
            self.state.opened = ""

    @action
    async def withdraw_player(self, player: str) -> None:
        from pydwz.club.schedule import withdraw

        name = self._player(player).label
        label = Text(f"{name} zurückgetreten", f"{name} withdrawn")
        await self.change_tournament(label, lambda tournament: withdraw(tournament, player))

    @action
    async def merge_player(self, player: str, kept: str) -> None:
        name, other = self._player(player).label, self.player_named(kept, "kept")
        if other is None:
            raise refusal("Der Name fehlt.", "The name is missing.", "kept")
        label = Text(f"{name} zusammengeführt", f"{name} merged")
        await self.change(label, lambda c, e: merge_players(c, e, other, player), to_bin=True)
        self.state.opened = other

    @action
    def calculate(self, player: str) -> None:
        from urllib.parse import urlencode

        from pydwz.club.course import own_games
        from pydwz.notation.colours import COLOURS_KEY, own_colour, write_colours
        from pydwz.notation.link import to_link

        state = self.state
        person = state.club.event(state.event).people.get(player, "")
        entry = state.ratings.course(person).entry(state.event)
        games = own_games(state.tables.rated.elos.tournament, player)
        colours = [own_colour(game, player) for game, _, _ in games]
        written = write_colours(colours, entry.games)
        keys = to_link(entry) | ({COLOURS_KEY: written} if written else {})
        self.page.go(urlencode(keys, safe=",/"))

    def player_named(self, typed: str, field: str) -> str | None:
        """From a list's `#ID`, or from the name that is typed where a list would be too long."""
        names = self.state.tables.names
        if not typed.strip():
            return None
        if typed[0] == "#" and typed[1:] in names:
            return typed[1:]
        ids = [id_ for id_, name in names.items() if name_key(name) == name_key(typed)]
        if len(ids) != 1:
            raise refusal(
                f"„{typed}“ passt nicht auf genau einen Spieler dieses Turniers.",
                f'"{typed}" does not fit exactly one player of this event.',
                field,
            )
        return ids[0]

    def _player(self, player: str) -> Player:
        tables = self.state.tables
        if player not in tables.players:
            raise gone()
        return tables.players[player]


def _starts_from(
    club: Club, event: str, player: str, start: Mapping[str, Any], today: date
) -> bool:
    """Whether the chain takes this DWZ: here, or in an event alongside that ends sooner."""
    ratings, person = club.ratings(today), club.event(event).people.get(player)
    if not person:
        return True
    return any(
        step.before.dwz == start["dwz"] and start["index"] in (None, step.before.index)
        for id_, step in ratings.course(person).events.items()
        if id_ == event or step.origin is Origin.ALONGSIDE
    )
