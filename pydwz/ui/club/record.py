"""Opening, editing and saving the club."""

from __future__ import annotations

from datetime import date
from typing import Self, TypeVar

from pydwz.club.record import Club
from pydwz.club.stored import dumps
from pydwz.text import Text
from pydwz.ui.club.shelf import SHELF, ClubEdit, changes, club_in
from pydwz.ui.club.state import ClubState
from pydwz.ui.kit.keeping import KeepingActions
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Changes, Documents, Store, open_store

State = TypeVar("State", bound=ClubState)


class RecordActions(KeepingActions[State]):
    def __init__(self, page: Page, state: State, store: Store) -> None:
        super().__init__(page, state, store)
        state.today = state.today or date.today()
        state.club = club_in(store.documents, state.club)
        self._edited: Club | None = None

    @classmethod
    async def open(cls, page: Page, state: State, store: Store | None = None) -> Self:
        """Tests pass `await Store(SHELF, MemoryBackend()).open()`."""
        return cls(page, state, store or await open_store(SHELF))

    def follow_store(self) -> None:
        # What this tab has just written need not be read back.
        self.state.club = club_in(self.store.documents, self._edited or self.state.club)
        self._edited = None

    async def edit(self, edit: ClubEdit, label: Text | None, *, to_bin: bool = False) -> bool:
        """Applies `edit`, which may be called again, to the club as it is stored now.

        `label` and `to_bin` are those of `Store.change`. Afterwards `state.club` is the result.
        """

        def remembered(club: Club) -> Club:
            self._edited = edit(club)
            return self._edited

        def differences(documents: Documents) -> Changes:
            return changes(club_in(documents, self.state.club), remembered)

        return await self.store.change(differences, label, to_bin=to_bin)

    def saved_file(self) -> tuple[str, str | bytes, str]:
        return f"pydwz-{self.state.today}.json", dumps(self.state.club), "application/json"
