"""The calculator's undo, bin and files.

Its keys name the `collection`, and count in `step` the changes that the page has drafted.
"""

from __future__ import annotations

import json
from typing import Any

from pydwz.text import Text
from pydwz.ui.calculator.collection import ENTRIES, collection_named, sweep
from pydwz.ui.calculator.file import read_entries, saved_file
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.persistent import PersistentActions, PersistentState
from pydwz.ui.kit.store import open_store
from pydwz.ui.kit.view import View


class EntriesActions(PersistentActions[PersistentState]):
    async def perform(self, name: str, /, **given: Any) -> None:
        # What the page has drafted is not this action's doing, and has had its warning.
        await self.store.refresh()
        await super().perform(name, **given)
        if name == "follow_link" and self.page.keys.get("step") and self.store.last_step:
            self.state.fresh_step = self.store.last_step.id

    def _show(self) -> None:
        """The user has asked for these entries, so they also take the place of a link."""
        chosen = json.dumps(self.store.documents.get(ENTRIES))
        self.page.tell("setLink", {**self.page.keys, "chosen": chosen})

    @action
    async def follow_link(self) -> None:
        await sweep(self.store)

    @action
    async def undo(self, step: str) -> None:
        await super().undo(step)
        self._show()

    @action
    async def restore(self, entry: str) -> None:
        await super().restore(entry)
        self._show()

    def saved_file(self) -> tuple[str, str, str]:
        return saved_file(self.store.documents.get(ENTRIES, {}), self.say)

    @action
    async def open_file(self, files: tuple[File, ...]) -> None:
        if files:
            changes = {ENTRIES: read_entries(files[0].data)}
            label = Text("Eingaben durch Datei ersetzt", "Entries replaced by a file")
            await self.store.change(lambda _: changes, label, to_bin=True)
            self._show()
            self.page.notify(self.say("Die Eingaben sind geladen.", "The entries are loaded."))


async def create(page: Page) -> View:
    store = await open_store(collection_named(page.keys["collection"]))
    return View("entries/view.html", EntriesActions(page, page.kept(PersistentState), store))


# Under another name, so that the page builds the view anew when it turns to the other collection.
create_for_link = create
