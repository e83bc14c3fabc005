"""Undo, the bin and saving as a view shows them, in two tabs."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.runtime.test_kit import INSTALL, NEW_PLACE, SHOW, press

TEMPLATE = """{% import "kit/persistent.html" as persistent %}
{{ persistent.header(state, "Familie", "family") }}{{ persistent.troubles(state) }}
<p id="children">{{ state.store.documents|sort|join(" ") }}</p>
<button data-action="add">Neu</button><button data-action="remove">Weg</button>
{{ persistent.menu(state) }}"""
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
    expect(first.locator("#notices")).to_contain_text("nur in diesem Browser")
    expect(first.get_by_test_id("persistence")).to_contain_text("Noch keine Datei")
    expect(first.locator("#sample .undo")).to_contain_text("Kinder")
    first.locator("#sample .undo").evaluate("(undo) => undo.getAnimations()[0].finish()")
    expect(first.locator("#sample .undo")).to_have_count(0)
    with first.expect_download() as download:
        harness.from_menu(first, "Als Datei sichern")
    assert Path(download.value.path()).read_text() == "Ben Mia"
    expect(first.get_by_test_id("persistence")).to_contain_text("Letzte Datei")
    expect(first.get_by_test_id("persistence")).not_to_contain_text("seither")

    second = first.context.new_page()
    second.goto(first.url)
    press(show(second), "Weg")
    expect(first.locator("#last-step")).to_contain_text("<b>Mia</b> entfernt")
    expect(first.get_by_test_id("persistence")).to_contain_text("seither geändert")
    expect(first.locator("#sample .undo")).to_have_count(0)
    harness.open_menu(first).get_by_text("Papierkorb (1)").click()
    assert axe(first) == [] and not harness.scrolls_sideways(first)
    first.get_by_role("button", name="Zurückholen: <b>Mia</b> entfernt").click()
    expect(second.locator("#children")).to_have_text("Ben Mia")
    harness.from_menu(second, "Rückgängig")
    expect(first.locator("#children")).to_have_text("Ben")
    harness.from_menu(first, "Alle Daten löschen")
    expect(first.get_by_role("dialog")).to_contain_text("Alle Daten löschen?")
