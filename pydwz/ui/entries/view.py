"""The calculator's fold with the bin, saving and erasing. Its key names the `collection`."""

from __future__ import annotations

from pydwz.text import Text
from pydwz.ui.calculator.collection import ENTRIES, collection_named, sweep
from pydwz.ui.calculator.file import read_entries, saved_file
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.persistent import PersistentActions, PersistentState
from pydwz.ui.kit.store import open_store
from pydwz.ui.kit.view import View


class EntriesActions(PersistentActions[PersistentState]):
    def follow_store(self) -> None:
        self.page.tell("setLink", self.page.keys)

    def _show(self) -> None:
        """The user has asked for these entries, so they also take the place of a link."""
        self.page.tell("setLink", {**self.page.keys, "chosen": self.store.collection.name})
        self.follow_store()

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
    await sweep(store)
    return View("entries/view.html", EntriesActions(page, page.kept(PersistentState), store))


# Under another name, so that the page builds the view anew when it turns to the other collection.
create_for_link = create
