"""Who is a member or a guest, and who is in which group."""

from __future__ import annotations

from collections.abc import Mapping

from pydwz.club.edits.people import edit_person, groups_of, set_group, typed_name
from pydwz.text import Text, refusal
from pydwz.ui.club.actions import ClubActions
from pydwz.ui.kit.actions import action
from pydwz.ui.people.state import ROWS, PeopleState


def about(name: str, what: Text) -> Text:
    return Text(f"{name}: {what.de}", f"{name}: {what.en}")


class BelongingActions(ClubActions[PeopleState]):
    def _begin_at_top(self) -> None:
        # The title stays in view, so that its focus alone would scroll nothing.
        self.page.focus("people-title")
        self.page.reveal("people-view")

    @action
    def show_group(self, group: str) -> None:
        state = self.state
        state.param.update(group=group, gathering=False, wants_list=True, chosen="")
        state.param.update(query="", searching=False, most_rows=ROWS)
        self.page.set_link(state.list_keys)

    @action
    def gathered(self) -> None:
        state = self.state
        self.show_group(state.group if state.group in state.selections else "")
        self._begin_at_top()

    @action
    def gather(self, group: str) -> None:
        """Opens the ticks for a group, which may be a new one."""
        if not (name := typed_name(group)):
            raise refusal("Der Name fehlt.", "The name is missing.", "group")
        known = {each.casefold(): each for each in groups_of(self.state.club)}
        self.show_group(known.get(name.casefold(), name))
        self.state.gathering = True
        self.page.close_sheet()
        self._begin_at_top()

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
