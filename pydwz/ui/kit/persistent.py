"""Undo, the bin and saving, for any view on a store. persistent.html draws them.

Derive the state from `PersistentState` and the actions from `PersistentActions`, and give them
`saved_file` and, if needed, `follow_store`.
"""

from __future__ import annotations

import json
from typing import Any, TypeVar

import param

from pydwz.text import Text
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Store
from pydwz.ui.kit.store.undo_log import Entry

ONLY_HERE = Text(
    "Das steht nur in diesem Browser. Im Menü ⋮ sicherst du eine Datei.",
    "This is only in this browser. The menu ⋮ saves a file.",
)


class PersistentState(param.Parameterized):
    store: Store = param.Parameter()  # type: ignore[assignment]
    # The step that the user has just made on this screen.
    fresh_step: str = param.String()  # type: ignore[assignment]

    @property
    def offered_step(self) -> Entry | None:
        step = self.store.last_step
        return step if step and step.id == self.fresh_step else None

    @property
    def is_at_risk(self) -> bool:
        """The browser may drop what it holds, and no file has all of it."""
        store, log = self.store, self.store.undo_log
        return bool(store.documents) and not store.persistent and log.edits != log.saved_edits


State = TypeVar("State", bound=PersistentState)


class PersistentActions(Actions[State]):
    def __init__(self, page: Page, state: State, store: Store) -> None:
        super().__init__(page, state)
        self.store = state.store = store
        state.fresh_step = ""
        page.on_close(store.watch(self._follow))

    async def perform(self, name: str, /, **given: Any) -> None:
        """Offers undo where a change was made, until the user goes elsewhere."""
        before, keys = self.store.own_step, self.page.keys
        was_empty = not self.store.undo_log.edits
        await super().perform(name, **given)
        if self.store.own_step != before:
            self.state.fresh_step = self.store.own_step
        elif name == "follow_link" or self.page.keys != keys:
            self.state.fresh_step = ""
        if was_empty and self.state.is_at_risk and not self.store.trouble:
            self.page.notify(self.say.text(ONLY_HERE))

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
        if step == self.state.fresh_step:
            self.state.fresh_step = ""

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

    def _follow(self) -> None:
        self.follow_store()
        self.state.param.trigger("store")
