"""The player list that is kept on the device, and the questions that a list may answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from time import time
from typing import TYPE_CHECKING

from pydwz.club.record import Club
from pydwz.text import Text, refusal
from pydwz.ui.club.record import RecordActions, State
from pydwz.ui.club.shelf import PLAYER_LIST
from pydwz.ui.kit.actions import action

if TYPE_CHECKING:
    from pydwz.club.listing import Listing


class ListActions(RecordActions[State]):
    _loaded_list: tuple[object, Listing] | None = None

    async def kept_listing(self) -> Listing | None:
        from pydwz.club.listing import Listing

        if not (note := self.store.documents.get(PLAYER_LIST)):
            return None
        if not self._loaded_list or self._loaded_list[0] != note:
            if not (document := await self.store.side_document(PLAYER_LIST)):
                return None
            self._loaded_list = note, Listing.from_document(document)
        return self._loaded_list[1]

    async def keep_listing(self, listing: Listing) -> None:
        self.state.former_list = await self.kept_listing()
        note = {"day": listing.day.isoformat(), "size": len(listing), "kept": time()}
        await self.store.keep_side_document(PLAYER_LIST, listing.to_document())
        await self.store.change(lambda documents: {PLAYER_LIST: note})
        self._loaded_list = note, listing

    @action
    async def import_remove_list(self) -> None:
        self.state.former_list = await self.kept_listing() or self.state.former_list
        await self.store.keep_side_document(PLAYER_LIST, None)
        await self.store.change(lambda documents: {PLAYER_LIST: None})
        self._loaded_list = None
        self.page.notify(self.say("Spielerliste entfernt", "Player list removed"))

    @action
    async def import_restore_list(self) -> None:
        if self.state.former_list:
            await self.keep_listing(self.state.former_list)
            self.page.notify(self.say("Spielerliste zurückgeholt", "Player list restored"))

    async def looking_up(self) -> Callable[[Club, str], Club]:
        """An edit that asks the kept list about those of an event whose DWZ nobody has told."""
        from pydwz.club.listing import with_listing
        from pydwz.ui.club.open_ratings import OpenRatings

        listing = await self.kept_listing()

        def look_up(club: Club, event: str) -> Club:
            if not listing:
                return club
            rated = club.ratings(self.state.today).events[event]
            people = (rated.event.people.get(player.id) for player in OpenRatings(rated).unknown)
            return with_listing(club, listing, list(filter(None, people)))

        return look_up

    @action
    async def import_from_list(self, event: str) -> None:
        """Looks up an event's people, who may have been typed since the list came."""
        from pydwz.club.listing import with_listing

        listing = await self.kept_listing()

        def look_up(club: Club) -> Club:
            found = with_listing(club, listing, club.event(event).player_of) if listing else club
            if found == club:
                raise refusal(
                    "Die Spielerliste weiß dazu nichts Neues.", "The player list has nothing new."
                )
            return found

        await self.edit(look_up, Text("Aus der Spielerliste ergänzt", "Filled in from the list"))
        self.page.reveal("import-doubts")

    @action
    async def import_settle_doubts(self, fields: Mapping[str, str]) -> None:
        """Only what was ticked is settled, so a second tap settles nothing unseen."""
        from pydwz.club.recognition import settle

        if not (chosen := {key: choice for key, choice in fields.items() if choice}):
            raise refusal("Wähle zuerst eine Antwort.", "Choose an answer first.")

        def settled(club: Club) -> Club:
            for key, choice in chosen.items():
                club = settle(club, key, choice)
            return club

        await self.edit(settled, Text("Personen zugeordnet", "People matched"))

    @action
    async def import_settle_ratings(self, event: str, answer: str) -> None:
        from pydwz.ui.club.open_ratings import ANSWERS, OpenRatings

        def answered(club: Club) -> Club:
            rated = club.ratings(self.state.today).events[club.event(event).id]
            return OpenRatings(rated).answered(answer)

        await self.edit(answered, ANSWERS[answer][1])
