"""Changing an event as a whole: its details, its table's regulations and its prizes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydwz.club import Club, edit_event, rename_team, set_setting
from pydwz.club.edit_people import typed_name
from pydwz.club.own_start import delete_keeping_start
from pydwz.model import BOARDS, RATING, RATINGS
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text
from pydwz.ui.kit.actions import action
from pydwz.ui.tournament.navigation import Navigation
from pydwz.ui.tournament.new_event import BOARD_COUNT

if TYPE_CHECKING:
    from pydwz.club.regulations import Regulations


def differing(typed: Mapping[str, Any], shown: Mapping[str, Any]) -> dict[str, Any]:
    """What the user changed in a form. The rest may be newer in another tab, and is left alone."""
    return {name: value for name, value in typed.items() if value != shown[name]}


def with_regulations(club: Club, event: str, **fields: Any) -> Club:
    from pydwz.ui.tournament.tables import regulations_of

    changed: Regulations = replace(regulations_of(club.event(event)), **fields)
    return set_setting(club, event, "regulations", changed.record())


def with_annulment(club: Club, event: str, entrant: str, is_annulled: bool) -> Club:
    """`entrant` is a player's id, or a team's name."""
    from pydwz.ui.tournament.tables import regulations_of

    annulled = regulations_of(club.event(event)).annulled
    if (entrant in annulled) == is_annulled:
        return club
    return with_regulations(club, event, annulled=sorted({*annulled} ^ {entrant}))


class EventEdits(Navigation):
    @action
    async def save_details(self, fields: Mapping[str, Any]) -> None:
        event = self.state.club.event(self.state.event)
        typed = {
            name: fields[name] for name in ("name", "rated", "elo_rated", "match") if name in fields
        }
        typed |= {
            name: read_date(fields[name], name) for name in ("start", "end") if name in fields
        }
        changed = differing(typed, vars(event) | vars(event.tournament))
        label = Text("Turnierdaten geändert", "Event details changed")
        await self.change(label, lambda club, id_: edit_event(club, id_, **changed))

    @action
    def go_to_details(self) -> None:
        self.show_tab("more")
        self.page.focus("event-end")

    @action
    async def delete_event(self, event: str) -> None:
        if known := self.state.club.events.get(event):
            label = Text(f"„{known.label.de}“ gelöscht", f'"{known.label.en}" deleted')
            await self.edit(lambda club: delete_keeping_start(club, event), label, to_bin=True)
            self.open_event("")

    @action
    async def save_regulations(self, fields: Mapping[str, str]) -> None:
        tables = self.state.tables
        order = [value for name, value in fields.items() if name.startswith("tie_break") and value]
        typed: dict[str, Any] = {"system": fields["system"], "tie_breaks": tuple(order)}
        if "unplayed" in fields:
            typed["unplayed"] = fields["unplayed"] or None
        if "boards" in fields:
            typed["boards"] = read_number(fields["boards"], BOARDS, BOARD_COUNT, "boards")
            typed["match_points"] = (int(fields["win"]), 1, 0)
            typed["majority"] = fields["majority"]
        shown = {"system": tables.kind.system, "tie_breaks": tables.regulations.order(tables.kind)}
        changed = differing(typed, vars(tables.regulations) | shown)
        changed.setdefault("system", typed["system"])
        label = Text("Tabellenregeln geändert", "Table rules changed")
        await self.change(label, lambda club, event: with_regulations(club, event, **changed))

    @action
    async def annul(self, entrant: str, value: bool) -> None:
        label = Text("Tabellenregeln geändert", "Table rules changed")
        await self.change(label, lambda club, event: with_annulment(club, event, entrant, value))

    @action
    async def rename_team(self, team: str, name: str) -> None:
        is_annulled = team in self.state.tables.regulations.annulled

        def rename(club: Club, event: str) -> Club:
            club = with_annulment(rename_team(club, event, team, name), event, team, False)
            return with_annulment(club, event, typed_name(name), True) if is_annulled else club

        await self.change(Text(f"{team} umbenannt", f"{team} renamed"), rename)

    @action
    async def add_prize(self, fields: Mapping[str, Any]) -> None:
        from pydwz.club.prizes import AGE, PrizeGroup

        def number(name: str, allowed: range, what: Text) -> int | None:
            return read_number(fields.get(name, ""), allowed, what, name)

        group = PrizeGroup(
            " ".join(fields.get("name", "").split())[:100],
            number("min_rating", RATINGS, RATING),
            number("max_rating", RATINGS, RATING),
            number("min_age", range(1, 121), AGE),
            number("max_age", range(1, 121), AGE),
            fields.get("unrated", False),
            fields.get("basis", "dwz"),
            number("prizes", range(1, 1001), Text("Die Zahl", "The number")) or 1,
        ).record()

        def add(club: Club, event: str) -> Club:
            others = [g for g in club.event(event).settings.get("prizes", ()) if g != group]
            return set_setting(club, event, "prizes", [*others, group])

        await self.change(Text("Preisgruppe angelegt", "Prize group added"), add)

    @action
    async def remove_prize(self, group: str) -> None:
        from pydwz.ui.tournament.tables import prize_groups_of

        def remove(club: Club, event: str) -> Club:
            kept = [g.record() for g in prize_groups_of(club.event(event)) if repr(g) != group]
            return set_setting(club, event, "prizes", kept or None)

        await self.change(Text("Preisgruppe entfernt", "Prize group removed"), remove)

    @action
    async def one_prize_each(self, value: bool) -> None:
        label = Text("Preisvergabe geändert", "Prize rule changed")
        await self.change(label, lambda c, e: set_setting(c, e, "one_prize_each", value or None))
