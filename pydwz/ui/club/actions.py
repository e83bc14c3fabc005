"""The actions that the views of events and of people derive theirs from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pydwz.formats import Source
from pydwz.notation.link import from_link
from pydwz.notation.values import read_date
from pydwz.text import InputError, Text
from pydwz.ui.club.collection import DAMAGED_SEASON, DEVICE
from pydwz.ui.club.hand_over import NAME, PERSON, TO, HandOver
from pydwz.ui.club.importing import ImportActions
from pydwz.ui.club.pending import Pending
from pydwz.ui.club.publishing import PART, PublishActions
from pydwz.ui.club.record import State
from pydwz.ui.kit.actions import action
from pydwz.ui.share import EVENT_LINK


class ClubActions(ImportActions[State], PublishActions[State]):
    """Its own actions are `take_files`, `take_paste` and those that begin with `import_`."""

    async def follow_hand_over(self, keys: Mapping[str, str]) -> bool:
        """For `follow_link`: previews the calculator's entry or the event that the link has."""
        if await self._follow_event_link(keys.get(EVENT_LINK)):
            return True
        shown, club = self.state.importing, self.state.club
        link = shown.hand_over.link if shown and shown.hand_over else None
        if "add" not in keys:
            if link:
                self.state.importing = None
            return False
        if not shown or link != keys:
            try:
                offer = HandOver(from_link(keys), link=dict(keys))
                shown = Pending.offering(offer, club, self.state.today, {})
            except InputError as error:
                shown = Pending(error=error.text)
        self._show_import(shown)
        return True

    async def _follow_event_link(self, payload: str | None) -> bool:
        """Its preview lasts for as long as the address holds it."""
        known, pending = self.state.linked_import
        if self._pending(pending):
            if payload == known:
                return True
            self.state.importing = None
        if payload is None:
            return False
        await self.page.require(PART)
        from pydwz.ui.publish.event_link import unpacked

        try:
            shown = await self._read(Pending((Source("Link", unpacked(payload)),)))
        except InputError as error:
            shown = Pending(error=error.text)
        self.state.linked_import = payload, shown.id
        self._show_import(shown)
        return True

    @action
    def import_close(self, pending: str) -> None:
        if self._pending(pending) and EVENT_LINK in self.page.keys:
            self.page.set_link({})
        super().import_close(pending)

    @action
    def import_entry_end(self, pending: str, value: str) -> None:
        if (shown := self._pending(pending)) and shown.hand_over and shown.preview:
            offer = shown.hand_over.ending(read_date(value, "end"))
            again = Pending.offering(
                offer, self.state.club, self.state.today, shown.preview.answers
            )
            self.state.importing = replace(again, id=pending)

    @action
    async def import_entry(self, pending: str, fields: Mapping[str, str]) -> None:
        """The entry goes to the person and the event that the form showed when it was sent."""
        if not ((shown := self._pending(pending)) and shown.hand_over and shown.preview):
            return
        offer = replace(shown.hand_over, title=fields.get("title", shown.hand_over.title))
        if end := read_date(fields.get("end", ""), "end"):
            offer = offer.ending(end)
        seen = {key: fields[key] for key in (PERSON, NAME, TO) if key in fields}
        sent = Pending.offering(
            offer, self.state.club, self.state.today, {**shown.preview.answers, **seen}
        )
        await self._apply_import(replace(sent, id=pending), {})
        if offer.unsent:
            await self.store.change(lambda documents: {offer.unsent: None})

    @action
    def import_unsent(self, key: str) -> None:
        for form in self.state.unsent_forms:
            if form.key == key and form.person:
                self._show_import(form.offered(self.state.today))

    @action
    def import_save_damaged(self) -> None:
        if damaged := self.store.documents.get(DAMAGED_SEASON):
            self.page.download("pydwz-season.json", damaged["text"], "application/json")

    @action
    async def import_discard(self, key: str) -> None:
        """Moves something that release 0.1 left into the bin."""
        label = Text("Rest der vorigen Version verworfen", "Leftover of the last version discarded")
        if key.startswith(DEVICE):
            await self.store.change(lambda documents: {key: None}, label)
