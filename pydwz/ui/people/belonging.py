"""What a person's page states of him and the club: member or guest, and his groups."""

from __future__ import annotations

from collections.abc import Mapping

from pydwz.club.edits.people import edit_person, set_group
from pydwz.text import Text, refusal
from pydwz.ui.club.actions import ClubActions
from pydwz.ui.kit.actions import action
from pydwz.ui.people.state import ROWS, PeopleState


def about(name: str, what: Text) -> Text:
    return Text(f"{name}: {what.de}", f"{name}: {what.en}")


class BelongingActions(ClubActions[PeopleState]):
    @action
    def show_scope(self, scope: str) -> None:
        self.state.param.update(scope=scope, group="", query="", most_rows=ROWS)

    @action
    def show_group(self, value: str) -> None:
        self.state.param.update(group=value, query="", most_rows=ROWS)

    @action
    async def set_member(self, person: str, member: int) -> None:
        what = Text("Mitglied", "member") if member else Text("Gast", "guest")
        label = about(self.state.club.person(person).name, what)
        await self.edit(lambda club: edit_person(club, person, member=bool(member)), label)

    @action
    async def set_group(self, person: str, group: str, value: bool) -> None:
        label = about(
            self.state.club.person(person).name, Text("Gruppen geändert", "groups changed")
        )
        await self.edit(lambda club: set_group(club, person, group, value), label)

    @action
    async def add_group(self, person: str, fields: Mapping[str, str]) -> None:
        if not fields.get("new_group", "").strip():
            raise refusal("Der Name fehlt.", "The name is missing.", "new_group")
        await self.set_group(person, fields["new_group"], True)
