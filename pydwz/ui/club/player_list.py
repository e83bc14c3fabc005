"""The player list that is kept on the device, and the questions that a list may answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from time import time_ns

import pydwz.club
from pydwz.club import Club
from pydwz.text import Text, refusal
from pydwz.ui.club.collection import FORMER_LIST, PLAYER_LIST, rows_key
from pydwz.ui.club.open_ratings import ANSWERS, OpenRatings
from pydwz.ui.club.pending import settled
from pydwz.ui.club.record import RecordActions, State
from pydwz.ui.kit.actions import action
from pydwz.ui.kit.store import Changes, Documents


def _without_former(documents: Documents) -> Changes:
    return {rows_key(documents[FORMER_LIST]): None} if FORMER_LIST in documents else {}


class ListActions(RecordActions[State]):
    _loaded_list: tuple[object, pydwz.club.DatedPlayerList | None] = None, None

    async def kept_listing(self) -> pydwz.club.DatedPlayerList | None:
        note = self.store.documents.get(PLAYER_LIST)
        if note != self._loaded_list[0]:
            document = note and await self.store.side_document(rows_key(note))
            if not document:
                return None
            self._loaded_list = note, pydwz.club.DatedPlayerList.from_document(document)
        return self._loaded_list[1]

    async def keep_listing(
        self, listing: pydwz.club.DatedPlayerList | None, de: str, en: str
    ) -> None:
        """None removes the kept one, which becomes the former either way. The words tell so."""
        note, rows = None, {}
        if listing:
            key = f"{PLAYER_LIST}/{time_ns()}"
            note = {"day": listing.day.isoformat(), "size": len(listing), "rows": key}
            rows[key] = listing.to_document()

        def notes(documents: Documents) -> Changes:
            former = documents.get(PLAYER_LIST) or documents.get(FORMER_LIST)
            return {PLAYER_LIST: note, FORMER_LIST: former}

        def aside(documents: Documents) -> Changes:
            return {**rows, **(_without_former(documents) if PLAYER_LIST in documents else {})}

        await self.store.change(notes, aside=aside)
        self._loaded_list = note, listing
        self.page.notify(self.say(de, en))

    @action
    async def import_remove_list(self) -> None:
        if self.state.kept_list:
            await self.keep_listing(None, "Spielerliste entfernt", "Player list removed")

    @action
    async def import_restore_list(self, rows: str) -> None:
        """The two change places. `rows` names the one meant, so a second tap changes nothing."""

        def swapped(documents: Documents) -> Changes:
            former = documents.get(FORMER_LIST)
            is_meant = former and rows_key(former) == rows
            return (
                {PLAYER_LIST: former, FORMER_LIST: documents.get(PLAYER_LIST)} if is_meant else {}
            )

        await self.store.change(swapped)
        self.page.notify(self.say("Spielerliste zurückgeholt", "Player list restored"))

    @action
    async def import_discard_list(self) -> None:
        await self.store.change(lambda documents: {FORMER_LIST: None}, aside=_without_former)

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
