"""The calculator's fold with the bin, saving and erasing. Its key names the `shelf`."""

from __future__ import annotations

from pydwz.text import Text
from pydwz.ui.calculator.file import read_entries, saved_file
from pydwz.ui.calculator.shelf import ENTRIES, shelf_named, sweep
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.keeping import KeepingActions, KeepingState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import open_store
from pydwz.ui.kit.view import View


class EntriesActions(KeepingActions[KeepingState]):
    def follow_store(self) -> None:
        """Has the page show what came out of the bin."""
        self.page.tell("setLink", self.page.keys)

    def saved_file(self) -> tuple[str, str, str]:
        return saved_file(self.store.documents.get(ENTRIES, {}), self.say)

    @action
    async def open_file(self, files: tuple[File, ...]) -> None:
        if files:
            changes = {ENTRIES: read_entries(files[0].data)}
            label = Text("Eingaben durch Datei ersetzt", "Entries replaced by a file")
            await self.store.change(lambda _: changes, label, to_bin=True)
            self.page.notify(self.say("Die Eingaben sind geladen.", "The entries are loaded."))


async def create(page: Page) -> View:
    store = await open_store(shelf_named(page.keys["shelf"]))
    await sweep(store)
    return View("entries/view.html", EntriesActions(page, page.kept(KeepingState), store))


# Under another name, so that the page builds the view anew when it turns to the other shelf.
create_for_link = create
