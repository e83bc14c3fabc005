"""Undo, the bin and saving as a view shows them, in two tabs."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.test_kit import INSTALL, NEW_PLACE, SHOW, press

TEMPLATE = """{% import "kit/persistent.html" as persistent %}{{ persistent.troubles(state) }}
<p id="children">{{ state.store.documents|sort|join(" ") }}</p>
<button data-action="add">Neu</button><button data-action="remove">Weg</button>
{{ persistent.foot(state) }}"""
SOURCE = """
from pydwz.text import Text
from pydwz.ui.kit.actions import action
from pydwz.ui.kit.persistent import PersistentActions, PersistentState
from pydwz.ui.kit.store import Collection, open_store
from pydwz.ui.kit.view import View

class Family(PersistentActions):
    def saved_file(self):
        return "family.txt", " ".join(sorted(self.store.documents)), "text/plain"

    @action
    async def add(self):
        await self.store.change(lambda found: {"Ben": 1, "Mia": 1}, Text("Kinder", "Children"))

    @action
    async def remove(self):
        await self.store.change(lambda found: {"Mia": None}, Text("<b>Mia</b> entfernt", "Gone"))

async def create(page):
    store = await open_store(Collection("family"))
    return View("sample.html", Family(page, page.kept(PersistentState), store))
"""


def show(page):
    harness.run_python(page, INSTALL, source=SOURCE, template=TEMPLATE)
    page.evaluate(NEW_PLACE)
    page.evaluate(SHOW, {"lang": "de"})
    return page


def test_saving_undoing_and_restoring_show_in_both_tabs(open_page, axe):
    first = show(open_page(viewport=harness.PHONE))
    press(first, "Neu")
    expect(first.get_by_test_id("persistence")).to_contain_text("Noch keine Datei")
    with first.expect_download() as download:
        press(first, "Als Datei sichern")
    assert Path(download.value.path()).read_text() == "Ben Mia"
    expect(first.get_by_test_id("persistence")).to_contain_text("Letzte Datei")
    expect(first.get_by_test_id("persistence")).not_to_contain_text("seither")

    second = first.context.new_page()
    second.goto(first.url)
    press(show(second), "Weg")
    expect(first.locator("#last-step")).to_contain_text("<b>Mia</b> entfernt")
    expect(first.get_by_test_id("persistence")).to_contain_text("seither geändert")
    first.locator("#sample").get_by_text("Papierkorb und Löschen (1)").click()
    assert axe(first) == [] and not harness.scrolls_sideways(first)
    press(first, "Zurückholen: <b>Mia</b> entfernt")
    expect(second.locator("#children")).to_have_text("Ben Mia")
    press(second, "Rückgängig")
    expect(first.locator("#children")).to_have_text("Ben")
    press(first, "Alles in diesem Browser löschen …")
    expect(first.get_by_role("dialog")).to_contain_text("Alle Daten löschen?")
