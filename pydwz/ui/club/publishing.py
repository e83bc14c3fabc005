"""Saving the page to publish. The choices are remembered on this device."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pydwz.text import Language
from pydwz.ui.club.record import RecordActions, State
from pydwz.ui.club.shelf import PUBLISHING
from pydwz.ui.kit.actions import action


class PublishActions(RecordActions[State]):
    @action
    async def unfold_publishing(self, value: bool) -> None:
        if value:
            await self.page.require("pydwz.ui.publish")
        self.state.publishing = value

    @action
    async def choose_publishing(self, event: str, fields: Mapping[str, Any]) -> None:
        """At each change, or a tick would be gone after a look at somebody's page."""
        state, chosen = self.state, self.state.publishing_choices
        chosen |= {name: fields[name] for name in chosen.keys() - {"without"} if name in fields}
        # The form of an event says nothing of those who do not play in it.
        offered = {person.id: person.name for person, _ in state.publishable(event)}
        ids = {id_ for each in offered for id_ in (each, *state.club.people[each].merged)}
        names = set(offered.values())
        others = {i: n for i, n in chosen["without"].items() if i not in ids and n not in names}
        ticked = {id_: offered[id_] for id_ in fields.get("without", ()) if id_ in offered}
        chosen["without"] = others | ticked
        await self.store.change(lambda documents: {PUBLISHING: chosen})

    @action
    async def publish(self, event: str, fields: Mapping[str, Any]) -> None:
        from pydwz.ui.publish.options import Options
        from pydwz.ui.publish.page import page

        await self.choose_publishing(event, fields)
        state, club, chosen = self.state, self.state.club, self.state.publishing_choices
        options = Options(
            Language(chosen["lang"] or self.say.code),
            "" if event else chosen["title"].strip(),
            chosen["initials"],
            frozenset(person.id for person, is_left_out in state.publishable() if is_left_out),
            chosen["accent"],
            chosen["forecast"],
            chosen["calculator"].strip(),
        )
        if options.forecast:
            await self.page.require("pydwz.ui.forecast")
        content = page(club, state.today, options, event)
        name = club.event(event).tournament.name if event else options.title or club.name
        self.page.download(f"{file_stem(name) or 'pydwz'}.html", content, "text/html")


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:60]
