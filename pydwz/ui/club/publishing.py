"""Sharing: pictures, an event's link and the page to publish. Their code loads with the first use.

Who is left out is in the record, the other choices are on this device.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydwz.club.edits.people import edit_person, told_apart
from pydwz.text import InputError, Language, Text
from pydwz.ui.club.collection import PUBLISHING
from pydwz.ui.club.members import MemberActions
from pydwz.ui.club.record import State
from pydwz.ui.kit.actions import action
from pydwz.ui.share.card import Card, file_stem, offer

if TYPE_CHECKING:
    from pydwz.ui.publish.cards import Cards
    from pydwz.ui.publish.event_link import EventLink

PART = "pydwz.ui.publish"


class PublishActions(MemberActions[State]):
    @action
    async def share_round(self, event: str, round: int) -> None:
        self._share_card((await self._cards(event)).round(round))

    @action
    async def share_table(self, event: str) -> None:
        self._share_card((await self._cards(event)).table())

    @action
    async def share_ratings(self, event: str, rating: str = "") -> None:
        """`rating` is "DWZ" or "Elo". Without it, the event's usual one."""
        self._share_card((await self._cards(event)).ratings(rating))

    async def _cards(self, event: str) -> Cards:
        await self.page.require(PART)
        from pydwz.ui.events.tables import EventTables
        from pydwz.ui.publish.cards import Cards

        # Somebody may just have been left out in another tab.
        await self.store.refresh()
        club = self.state.club
        return Cards(EventTables(club, club.event(event), self.state.today), self.say)

    def _share_card(self, card: Card) -> None:
        self.page.share(offer(card, self.say, self.state.publishing_choices["accent"]))

    @action
    async def share_event(self, event: str) -> None:
        await self._open_sheet("event-link", event)

    @action
    async def send_event_link(self, event: str) -> None:
        link = await self._leaving(event)
        if link.obstacle:
            raise InputError(link.obstacle)
        title = self.say.text(link.club.event(event).label)
        self.page.share({"title": title, "text": f"{title}\n{link.url}", "link": link.url})

    @action
    async def send_event_file(self, event: str) -> None:
        link = await self._leaving(event)
        title = self.say.text(link.club.event(event).label)
        self._share_file(title, "json", link.text, "application/json")

    async def _leaving(self, event: str) -> EventLink:
        """From now on undo must not rewind the history, which another device may have seen."""
        await self.page.require(PART)
        await self.store.mark_shared()
        return self.state.event_link(event)

    def _share_file(self, title: str, suffix: str, content: str, media_type: str) -> None:
        name = f"{file_stem(title) or 'pydwz'}.{suffix}"
        self.page.share({"title": title, "name": name, "content": content, "type": media_type})

    @action
    async def start_publishing(self, event: str = "") -> None:
        await self._open_sheet("publish", event)

    async def _open_sheet(self, sheet: str, event: str) -> None:
        await self.page.require(PART)
        if event:
            self.state.club.event(event)
        self.state.sharing = sheet, event
        self.page.add_styles("share")
        self.page.open_sheet(sheet)

    @action
    def leave_sharing(self, sheet: str) -> None:
        if self.state.sharing[0] == sheet:
            self.state.sharing = "", ""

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
            state.months,
        )
        if options.forecast:
            await self.page.require("pydwz.ui.forecast")
        name, content = titled_page(club, state.today, options, event)
        self._share_file(name, "html", content, "text/html")
