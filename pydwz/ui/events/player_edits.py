"""Adding, correcting and removing the players of an event."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

from pydwz import club as edits
from pydwz.club import Club, Origin
from pydwz.club.edits.events import substitute_player
from pydwz.club.edits.plan import with_annulment
from pydwz.club.event import gone
from pydwz.club.ratings.course import own_games
from pydwz.matching.questions import CORRECTION, SUBSTITUTE
from pydwz.matching.spelling import same_spelling
from pydwz.model import ELO, ELO_K, ELO_KS, Player
from pydwz.notation.carried import read_carried, write_carried
from pydwz.notation.link import to_link
from pydwz.notation.names import name_key
from pydwz.notation.values import read_number, read_rating, write_rating
from pydwz.text import Language, Text, refusal
from pydwz.ui.events.navigation import Navigation, differing
from pydwz.ui.kit.actions import action

_RENAMING = "renaming"
_NO_NAME = "Der Name fehlt.", "The name is missing."


def player_form(player: Player, say: Language) -> dict[str, Any]:
    """What the fields of his opened row hold."""
    plain = ("name", "born", "elo", "elo_k", "team", "club", "dsb_id", "fide_id")
    no_dwz = "" if player.dwz_unknown else say("keine", "none")
    return {name: str(getattr(player, name) or "") for name in plain} | {
        "dwz": write_rating(player.dwz, player.index) if player.dwz else no_dwz,
        "carried": write_carried(player.carried),
        "non_member": player.non_member,
    }


class PlayerEdits(Navigation):
    @action
    async def save_player(self, player: str, fields: Mapping[str, Any]) -> None:
        from pydwz.ui.events.typed import read_born, read_start

        label, tables = self.about_player(player, "geändert", "changed"), self.state.tables
        shown, meaning = player_form(tables.players[player], self.say), fields.get(_RENAMING)
        changed = differing({n: text for n, text in fields.items() if n != _RENAMING}, shown)
        start = read_start(changed.pop("dwz"), tables.rated.end) if "dwz" in changed else {}
        readers = {
            "born": lambda text: read_born(text, tables.today),
            "elo": lambda text: read_rating(text, "elo", ELO)[0],
            "elo_k": lambda text: read_number(text, ELO_KS, ELO_K, "elo_k"),
            "carried": read_carried,
            "non_member": bool,
        }
        values = {name: readers.get(name, str.strip)(text) for name, text in changed.items()}
        if values.get("name") == "":
            raise refusal(*_NO_NAME, "name")
        is_somebody = player in tables.event.people and player != tables.event.owner
        is_other = is_somebody and not same_spelling(
            shown["name"], changed.get("name", shown["name"])
        )
        if is_other and meaning not in (CORRECTION, SUBSTITUTE):
            self.state.unfolded |= {"edit-player", f"{_RENAMING}:{player}"}
            raise refusal("Berichtigung oder Ersatz?", "A correction, or a substitute?", _RENAMING)
        is_substitute = is_other and meaning == SUBSTITUTE
        look_up = await self.looking_up()

        def edit(club: Club, event: str) -> Club:
            if is_substitute:
                return look_up(substitute_player(club, event, player, **values, **start), event)
            club = edits.edit_player(club, event, player, **values, **start)
            # The chain would pass over a DWZ that he had earlier, but this one was typed.
            if start and (start["dwz_unknown"] or not self._starts_from(club, player, start)):
                return edits.pin(club, event, player, not start["dwz_unknown"])
            return club

        await self.change(label, edit, to_bin=is_substitute)
        self.state.unfolded -= {f"{_RENAMING}:{player}"}
        self.page.reveal("opened")

    def _starts_from(self, club: Club, player: str, start: Mapping[str, Any]) -> bool:
        """Whether the chain takes this DWZ: here, or in an event alongside that ends sooner."""
        person = club.event(self.state.event).people.get(player)
        return not person or any(
            step.before.dwz == start["dwz"] and start["index"] in (None, step.before.index)
            for id_, step in club.ratings(self.state.today).course(person).events.items()
            if id_ == self.state.event or step.origin is Origin.ALONGSIDE
        )

    @action
    async def add_players(self, names: str, lone: str = "") -> None:
        from pydwz.club.schedule import round_robin
        from pydwz.ui.events.typed import read_entrants

        tables, look_up = self.state.tables, await self.looking_up()
        if not (entrants := read_entrants(names, tables.rated.end, lone=lone)):
            raise refusal(*_NO_NAME, "names")
        present = {name_key(player.name): player.born for player in tables.players.values()}
        for name, born in ((entrant["name"], entrant["born"]) for entrant in entrants):
            if name_key(name) in present and born in (None, present[name_key(name)]):
                raise refusal(f"{name} spielt schon mit.", f"{name} is in already.", "names")

        def add(club: Club, event: str) -> Club:
            for entrant in entrants:
                club, _ = edits.add_player(club, event, **entrant)
            is_typed = not (tables.kind.teams or tables.event.source)
            if is_typed and tables.regulations.system == "round-robin":
                club = edits.change_event(club, event, partial(round_robin, legs=tables.kind.legs))
            club = look_up(club, event)
            if tables.is_swiss:
                from pydwz.club.edits.swiss import rank_entrants

                added = list(club.event(event).players)[-len(entrants) :]
                return rank_entrants(club, event, added, tables.today)
            return club

        who = entrants[0]["name"] + " …" * (len(entrants) > 1)
        await self.change(Text(f"{who} hinzugefügt", f"{who} added"), add)

    @action
    async def move_player(self, player: str, number: str) -> None:
        from pydwz.club.edits.draw import drawn_anew

        tables, what = self.state.tables, Text("Die Startnummer", "The start number")
        if not (place := read_number(number, range(1, len(tables.players) + 1), what, "number")):
            raise refusal("Die Startnummer fehlt.", "The start number is missing.", "number")

        def move(club: Club, event: str) -> Club:
            club = edits.move_player(club, event, player, place - 1)
            if tables.event.source or tables.kind.teams or not tables.regulations.system:
                return club
            return edits.change_event(club, event, partial(drawn_anew, kind=tables.kind))

        label = self.about_player(player, f"hat Startnummer {place}", f"has start number {place}")
        await self.change(label, move, to_bin=True)
        self.page.reveal("start-number")

    @action
    async def remove_player(self, player: str) -> None:
        def remove(club: Club, event: str) -> Club:
            # His id may go to a newcomer, who must not inherit the annulment.
            return edits.remove_player(with_annulment(club, event, player, False), event, player)

        if player in self.state.tables.players:
            await self.change(self.about_player(player, "entfernt", "removed"), remove, to_bin=True)
            self.state.opened = ""

    @action
    async def withdraw_player(self, player: str) -> None:
        from pydwz.club.owed import with_withdrawal

        label = self.about_player(player, "zurückgetreten", "withdrawn")
        await self.change_tournament(label, partial(with_withdrawal, player=player))

    @action
    async def merge_player(self, player: str, kept: str) -> None:
        label = self.about_player(player, "zusammengeführt", "merged")
        if not (id_ := self.player_named(kept, "kept")):
            raise refusal(*_NO_NAME, "kept")
        await self.change(label, partial(edits.merge_players, kept=id_, other=player), to_bin=True)
        self.state.opened = id_

    @action
    def calculate(self, player: str) -> None:
        from pydwz.notation.colours import COLOURS_KEY, own_colour, write_colours

        state, tables = self.state, self.state.tables
        person = tables.event.people.get(player, "")
        entry = state.ratings.course(person).entry(state.event)
        games = own_games(tables.rated.elos.tournament, player)
        colours = write_colours([own_colour(game, player) for game, _, _ in games], entry.games)
        keys = to_link(entry) | {"from": f"{person}:{state.event}"}
        self.page.go(urlencode(keys | ({COLOURS_KEY: colours} if colours else {}), safe=",/:"))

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

    def about_player(self, player: str, de: str, en: str) -> Text:
        """The label of a change to him. It refuses if he is no longer there."""
        if not (name := self.state.tables.names.get(player)):
            raise gone()
        return Text(f"{name} {de}", f"{name} {en}")
