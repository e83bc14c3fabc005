"""Saving the page to publish. Who is left out is in the record, the rest on this device."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pydwz.club.edits.people import edit_person, told_apart
from pydwz.text import Language, Text
from pydwz.ui.club.collection import PUBLISHING
from pydwz.ui.club.members import MemberActions
from pydwz.ui.club.record import State
from pydwz.ui.kit.actions import action


class PublishActions(MemberActions[State]):
    @action
    async def unfold_publishing(self, value: bool) -> None:
        if value:
            await self.page.require("pydwz.ui.publish")
        self.state.publishing = value

    @action
    async def choose_publishing(self, fields: Mapping[str, Any]) -> None:
        """At each change, or a choice would be gone after a look at somebody's page."""
        chosen = {name: fields[name] for name in self.state.publishing_choices if name in fields}
        await self.store.change(lambda stored: {PUBLISHING: stored.get(PUBLISHING, {}) | chosen})

    @action
    async def leave_out(self, person: str, value: bool) -> None:
        name = self.state.club.person(person).name
        label = (
            Text(f"{name} wird nie veröffentlicht", f"{name} is never published")
            if value
            else Text(f"{name} darf veröffentlicht werden", f"{name} may be published")
        )
        await self.edit(lambda club: edit_person(club, person, unpublished=value), label)

    @action
    async def tell_apart(self, person: str, other: str) -> None:
        names = [self.state.club.person(id_).name for id_ in (person, other)]
        label = Text(" ist nicht ".join(names), " is not ".join(names))
        await self.edit(lambda club: told_apart(club, person, other), label)

    @action
    async def publish(self, event: str, fields: Mapping[str, Any]) -> None:
        from pydwz.ui.publish.options import Options
        from pydwz.ui.publish.page import titled_page

        # That rereads the store too, so a tick in another tab holds.
        await self.choose_publishing(fields)
        state, club, chosen = self.state, self.state.club, self.state.publishing_choices
        options = Options(
            Language(chosen["lang"] or self.say.code),
            "" if event else chosen["title"].strip(),
            chosen["initials"],
            frozenset(fields.get("without", ())),
            chosen["accent"],
            chosen["forecast"],
            chosen["calculator"].strip(),
            chosen["guests"],
        )
        if options.forecast:
            await self.page.require("pydwz.ui.forecast")
        name, content = titled_page(club, state.today, options, event)
        self.page.download(f"{file_stem(name) or 'pydwz'}.html", content, "text/html")


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:60]
