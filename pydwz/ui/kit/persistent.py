"""Undo, the bin, saving and erasing, for any view on a store. persistent.html draws them."""

from __future__ import annotations

import json
from typing import TypeVar

import param

from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Store


class PersistentState(param.Parameterized):
    store: Store = param.Parameter()  # type: ignore[assignment]
    # The undo notice stays in view for any step but this one.
    seen_step: str = param.String()  # type: ignore[assignment]


State = TypeVar("State", bound=PersistentState)


class PersistentActions(Actions[State]):
    def __init__(self, page: Page, state: State, store: Store) -> None:
        super().__init__(page, state)
        self.store = state.store = store
        state.seen_step = store.last_step.id if store.last_step else ""
        page.on_close(store.watch(self._follow))

    def follow_store(self) -> None:
        """For a view to derive its state from the documents, after a change from any tab."""

    def saved_file(self) -> tuple[str, str | bytes, str]:
        """The name, content and media type of a file with all the documents."""
        raise NotImplementedError

    @action
    async def undo(self, step: str) -> None:
        label = self.store.last_step.label if self.store.last_step else None
        await self.store.undo(step)
        if label:
            self.page.notify(f"{self.say('Rückgängig', 'Undone')}: {self.say.text(label)}")

    @action
    def dismiss_undo(self, step: str) -> None:
        self.state.seen_step = step

    @action
    async def restore(self, entry: str) -> None:
        await self.store.restore(entry)
        self.page.announce(self.say("Wiederhergestellt", "Restored"))

    @action
    async def empty_bin(self, entry: str) -> None:
        await self.store.empty_bin(entry)

    @action
    async def save_file(self) -> None:
        await self.store.refresh()
        self.page.download(*self.saved_file())
        await self.store.mark_saved(self.store.undo_log.edits)

    @action
    def save_unreadable(self) -> None:
        text = json.dumps(self.store.unreadable, indent=1)
        self.page.download("pydwz-unreadable.json", text, "application/json")

    @action
    async def discard_unreadable(self) -> None:
        await self.store.discard_unreadable()

    @action
    def erase_all(self) -> None:
        self.page.tell("askToErase")

    def _follow(self) -> None:
        self.follow_store()
        self.state.param.trigger("store")
