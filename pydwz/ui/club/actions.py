"""The actions that the views of events and of people derive theirs from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pydwz.notation.values import read_date
from pydwz.text import InputError, Text
from pydwz.ui.club.importing import ImportActions
from pydwz.ui.club.publishing import PublishActions
from pydwz.ui.club.record import State
from pydwz.ui.club.shelf import DAMAGED_SEASON, DEVICE
from pydwz.ui.kit.actions import action


class ClubActions(ImportActions[State], PublishActions[State]):
    """Its own actions are `take_files`, `take_paste` and those that begin with `import_`."""

    async def follow_hand_over(self, keys: Mapping[str, str]) -> bool:
        """For `follow_link`: previews the calculator's entry, if the link has one."""
        shown = self.state.importing
        link = shown.hand_over.link if shown and shown.hand_over else None
        if "add" not in keys:
            if link:
                self.state.importing = None
            return False
        from pydwz.ui.club.hand_over import HandOver
        from pydwz.ui.club.pending import Pending

        if shown and link == keys:
            self._show_import(shown)
            return True
        club = self.state.club
        try:
            offer = HandOver.of_link(keys)
            preview = offer.preview(club, self.state.today, offer.origin(club))
            self._show_import(Pending(hand_over=offer).showing(preview))
        except InputError as error:
            self._show_import(Pending(error=error.text))
        return True

    @action
    def import_entry_end(self, pending: str, value: str) -> None:
        if (shown := self._pending(pending)) and shown.hand_over and shown.preview:
            offer = shown.hand_over.ending(read_date(value, "end"))
            preview = offer.preview(self.state.club, self.state.today, shown.preview.answers)
            self.state.importing = replace(shown, hand_over=offer).showing(preview)

    @action
    async def import_entry(self, pending: str, fields: Mapping[str, str]) -> None:
        """The entry goes to the person and the event that the form showed when it was sent."""
        from pydwz.ui.club.hand_over import NAME, PERSON, TO

        if not ((shown := self._pending(pending)) and shown.hand_over and shown.preview):
            return
        offer = replace(shown.hand_over, title=fields.get("title", shown.hand_over.title))
        if end := read_date(fields.get("end", ""), "end"):
            offer = offer.ending(end)
        seen = {key: fields[key] for key in (PERSON, NAME, TO) if key in fields}
        preview = offer.preview(
            self.state.club, self.state.today, {**shown.preview.answers, **seen}
        )
        await self._apply_import(shown.showing(preview), {})
        if offer.unsent:
            await self.store.change(lambda documents: {offer.unsent: None})

    @action
    def import_unsent(self, key: str) -> None:
        from pydwz.ui.club.hand_over import PERSON
        from pydwz.ui.club.pending import Pending

        for form in self.state.unsent_forms:
            if form.key == key and form.person:
                offer = form.hand_over(self.state.today)
                preview = offer.preview(self.state.club, self.state.today, {PERSON: form.person.id})
                self._show_import(Pending(hand_over=offer).showing(preview))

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
