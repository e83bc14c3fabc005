"""The calculator's fold with the bin, saving and erasing. Its keys name the `shelf` and `page`."""

from __future__ import annotations

from datetime import date
from urllib.parse import urlencode

from pydwz.text import refusal
from pydwz.ui.calculator.view import answer
from pydwz.ui.entries.state import ENTRIES, shelf_named, sweep
from pydwz.ui.kit.keeping import KeepingActions, KeepingState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import open_store
from pydwz.ui.kit.view import View


class EntriesActions(KeepingActions[KeepingState]):
    def follow_store(self) -> None:
        """Has the page show what came out of the bin."""
        self.page.tell("setLink", self.page.keys)

    def saved_file(self) -> tuple[str, str, str]:
        """A link is what opens entries again, on any device."""
        today, form = str(date.today()), self.store.documents.get(ENTRIES, {})
        request = {"fields": {}, "rows": [], "lang": "de", "today": today, "unfolded": []} | form
        if not (keys := answer(request)["shared"]):
            raise refusal(
                "Sichern lässt sich nur, was ein Ergebnis hat. Prüf bitte deine Eingaben.",
                "Only entries with a result can be saved. Please check yours.",
            )
        link = f"{self.page.keys['page']}#{urlencode(keys, safe=',/:;')}"
        return f"pydwz-{today}.txt", f"{link}\n", "text/plain"


async def create(page: Page) -> View:
    store = await open_store(shelf_named(page.keys["shelf"]))
    await sweep(store)
    return View("entries/view.html", EntriesActions(page, page.kept(KeepingState), store))


# Under another name, so that the page builds the view anew when it turns to the other shelf.
create_for_link = create
