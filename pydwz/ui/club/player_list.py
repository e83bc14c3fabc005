"""The player list that is kept on the device, and the questions that a list may answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from time import time

import pydwz.club
from pydwz.club import Club
from pydwz.text import Text, refusal
from pydwz.ui.club.open_ratings import ANSWERS, OpenRatings
from pydwz.ui.club.pending import settled
from pydwz.ui.club.record import RecordActions, State
from pydwz.ui.club.shelf import PLAYER_LIST
from pydwz.ui.kit.actions import action


class ListActions(RecordActions[State]):
    _loaded_list: tuple[object, pydwz.club.DatedPlayerList | None] = None, None

    async def kept_listing(self) -> pydwz.club.DatedPlayerList | None:
        note = self.store.documents.get(PLAYER_LIST)
        if note != self._loaded_list[0]:
            document = note and await self.store.side_document(PLAYER_LIST)
            if not document:
                return None
            self._loaded_list = note, pydwz.club.DatedPlayerList.from_document(document)
        return self._loaded_list[1]

    async def keep_listing(
        self, listing: pydwz.club.DatedPlayerList | None, de: str, en: str
    ) -> None:
        """None removes the kept one. The words tell the user so."""
        self.state.former_list = await self.kept_listing()
        note = document = None
        if listing:
            note = {"day": listing.day.isoformat(), "size": len(listing), "kept": time()}
            document = listing.to_document()
        await self.store.keep_side_document(PLAYER_LIST, document)
        await self.store.change(lambda documents: {PLAYER_LIST: note})
        self._loaded_list = note, listing
        self.page.notify(self.say(de, en))

    @action
    async def import_remove_list(self) -> None:
        if self.state.kept_list:
            await self.keep_listing(None, "Spielerliste entfernt", "Player list removed")

    @action
    async def import_restore_list(self) -> None:
        if former := self.state.former_list:
            await self.keep_listing(former, "Spielerliste zurückgeholt", "Player list restored")

    async def looking_up(self) -> Callable[[Club, str], Club]:
        """An edit that asks the kept list about those of an event whose DWZ nobody has told."""
        listing = await self.kept_listing()

        def look_up(club: Club, event: str) -> Club:
            if not listing:
                return club
            unknown = OpenRatings(club, event, self.state.today).unknown
            people = (club.event(event).people.get(player.id) for player in unknown)
            return pydwz.club.with_listing(club, listing, list(filter(None, people)))

        return look_up

    @action
    async def import_from_list(self, event: str) -> None:
        """Looks up an event's people, who may have been typed since the list came."""
        listing = await self.kept_listing()

        def look_up(club: Club) -> Club:
            people = club.event(event).player_of
            if listing and (found := pydwz.club.with_listing(club, listing, people)) != club:
                return found
            raise refusal(
                "Die Spielerliste weiß dazu nichts Neues.", "The player list has nothing new."
            )

        await self.edit(look_up, Text("Aus der Spielerliste ergänzt", "Filled in from the list"))
        self.page.reveal("import-doubts")

    @action
    async def import_settle_doubts(self, fields: Mapping[str, str]) -> None:
        """Only what was ticked is settled, so a second tap settles nothing unseen."""
        if not any(fields.values()):
            raise refusal("Wähle zuerst eine Antwort.", "Choose an answer first.")
        label = Text("Personen zugeordnet", "People matched")
        await self.edit(lambda club: settled(club, fields), label)

    @action
    async def import_settle_ratings(self, event: str, answer: str) -> None:
        today, label = self.state.today, ANSWERS[answer]
        await self.edit(lambda club: OpenRatings(club, event, today).answered(answer), label)
