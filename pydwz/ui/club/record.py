"""Opening, editing and saving the club."""

from __future__ import annotations

from datetime import date
from typing import Self, TypeVar
from weakref import WeakKeyDictionary

from pydwz.club.record import Club
from pydwz.club.storage.documents import dumps
from pydwz.text import Text
from pydwz.ui.club.collection import COLLECTION, ClubEdit, changes, club_in
from pydwz.ui.club.state import ClubState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.persistent import PersistentActions
from pydwz.ui.kit.store import Changes, Documents, Store, open_store

State = TypeVar("State", bound=ClubState)

# The club as last read or edited. A tab's views share it, and with it the ratings, and what an
# edit has just written need not be read back.
_latest: WeakKeyDictionary[Store, Club] = WeakKeyDictionary()


class RecordActions(PersistentActions[State]):
    def __init__(self, page: Page, state: State, store: Store) -> None:
        super().__init__(page, state, store)
        state.today = state.today or date.today()
        state.club = self._club_in(store.documents)

    @classmethod
    async def open(cls, page: Page, state: State, store: Store | None = None) -> Self:
        """Tests pass `await Store(COLLECTION, MemoryBackend()).open()`."""
        return cls(page, state, store or await open_store(COLLECTION))

    def follow_store(self) -> None:
        self.state.club = self._club_in(self.store.documents)

    def _club_in(self, documents: Documents) -> Club:
        _latest[self.store] = club_in(documents, _latest.get(self.store))
        return _latest[self.store]

    async def edit(
        self, edit: ClubEdit, label: Text | None, *, to_bin: bool = False, is_foreign: bool = False
    ) -> bool:
        """Applies `edit`, which may be called again, to the club as it is stored now.

        The rest is as in `Store.change`. Afterwards `state.club` is the result.
        """

        def differences(documents: Documents) -> Changes:
            before = self._club_in(documents)
            after = _latest[self.store] = edit(before)
            return changes(before, after)

        return await self.store.change(differences, label, to_bin=to_bin, is_foreign=is_foreign)

    def saved_file(self) -> tuple[str, str | bytes, str]:
        return f"pydwz-{self.state.today}.json", dumps(self.state.club), "application/json"
