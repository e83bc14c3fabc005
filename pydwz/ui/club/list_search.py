"""Searching the player list that is kept on the device."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.club.edits.people import add_person
from pydwz.club.edits.recognition import as_listed, recognise
from pydwz.club.person import Candidate
from pydwz.club.record import Club
from pydwz.text import Text, refusal
from pydwz.ui.club.player_list import ListActions
from pydwz.ui.club.record import State
from pydwz.ui.kit.actions import action

MOST_FOUND = 20


class Search(NamedTuple):
    """`person` is on whose page it was made."""

    words: str
    person: str
    rows: list[Candidate]
    has_more: bool


class SearchActions(ListActions[State]):
    @action
    async def import_search_list(self, words: str, person: str = "") -> None:
        if not (listing := await self.kept_listing()):
            raise refusal("Es ist keine Spielerliste da.", "No player list is kept.", "words")
        if not words.strip():
            raise refusal("Tippe zuerst einen Namen.", "Type a name first.", "words")
        rows = listing.rows_with(words, MOST_FOUND + 1)
        self.state.list_search = Search(words, person, rows[:MOST_FOUND], len(rows) > MOST_FOUND)

    @action
    async def import_take_row(self, words: str, row: int) -> None:
        """It is the person on whose page it was sought, else whoever it surely is, or a new one."""
        search = self.state.list_search
        if not search or search.words != words:
            return
        found = search.rows[row]

        def take(club: Club) -> Club:
            id_ = search.person or recognise(club, [found.player]).sure.get(found.player.id)
            if not id_:
                club, id_ = add_person(club, found.player.name)
            return club.having(as_listed(club.person(id_), found))

        name = found.player.name
        await self.edit(
            take, Text(f"{name} aus der Liste übernommen", f"{name} taken from the list")
        )
        self.state.list_search = None
