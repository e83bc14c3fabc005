"""Importing in the page, on a phone, and what release 0.1 left in the browser."""

import json
import re

from playwright.sync_api import expect

from tests.browser import harness, version_1
from tests.ui.club.test_importing import CROSS, LIST, NAMES, ROLES, UNKNOWN

PHONE = {"width": 360, "height": 640}


def accept(page):
    page.locator("#import-apply").click()
    page.get_by_test_id("import-preview").wait_for(state="detached")


def test_the_calculators_entry_is_offered_in_view_and_taken_once(open_page, axe):
    page = open_page(harness.CALCULATION, viewport=PHONE)
    page.get_by_test_id("new-rating").wait_for()
    page.locator("#to-season").click()
    page.get_by_label("Name der Person").wait_for()
    expect(page.locator("#import-apply")).to_be_in_viewport()
    expect(page.get_by_test_id("import-outcome")).to_be_in_viewport()
    assert axe(page) == []
    page.get_by_label("Name der Person").fill("Papa")
    page.locator("#import-apply").dblclick()
    expect(page.get_by_test_id("season-dwz")).to_contain_text("1620")
    expect(page).not_to_have_url(re.compile("add="))
    page.reload()
    page.get_by_test_id("season-dwz").wait_for()
    expect(page.get_by_test_id("import-preview")).to_have_count(0)


def test_a_refusal_columns_and_a_lists_doubts_appear_in_view(open_page, axe):
    page = open_page("view=tournament", viewport=PHONE)
    page.locator("#import-text").wait_for(state="attached")
    page.evaluate(harness.PASTE, bad := CROSS.replace("1600-20", "16oo"))
    expect(page.get_by_label("Dein Text")).to_have_value(bad, timeout=60_000)

    page.evaluate(harness.PASTE, UNKNOWN)
    for number, role in enumerate(ROLES):
        page.locator(f"#import-column-{number}").select_option(role)
    assert axe(page) == []
    page.get_by_role("button", name="So lesen").click()
    expect(page.get_by_test_id("import-preview")).to_contain_text(
        "Spieler: 4, gespielte Partien: 2"
    )

    page.get_by_role("button", name="Spalten ändern").click()
    for number in (2, 3):
        page.locator(f"#import-column-{number}").select_option("ignore")
    page.get_by_role("button", name="Mit diesen Spalten lesen").click()
    expect(page.locator(".import-source")).to_contain_text("nicht lesen")

    page.evaluate(harness.PASTE, NAMES)
    page.get_by_text("Spieler: 2, gespielte Partien: 1").wait_for()
    accept(page)
    expect(page.get_by_text("Es fehlt die DWZ")).to_be_in_viewport()
    content = f"{LIST}\nBrandt, Ben;1300;4;2002".encode()
    file = {"name": "liste.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Liste oder Datei öffnen").set_input_files(file)
    page.get_by_label("Brandt, Ben (1980").wait_for()
    expect(page.get_by_role("heading", name="Vorschau")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Wer ist wer?")).to_be_in_viewport()
    assert not harness.scrolls_sideways(page)
    page.get_by_label("Brandt, Ben (1980").check()
    accept(page)
    expect(page.get_by_test_id("tournament-table")).to_contain_text("1620")
    expect(page.locator("#import-doubts, #import-ratings")).to_have_count(0)


def test_a_browser_of_the_first_release_opens_whole(upgrade):
    upgrade.fill()
    if version_1.has_history():
        page = upgrade.old("view=season")
        page.get_by_role("button", name="Turnier eintragen").click()
        page.get_by_label("Turniername").fill("Pokal")
        while "Pokal" not in upgrade.records().get("season-unsent", ""):
            harness.until_python_rests(page)
    else:
        unsent = {"version": 1, "data": {"player:": {"name": "Pokal"}}}
        upgrade.records({"season-unsent": json.dumps(unsent)})
    page = upgrade.new("view=season")
    page.get_by_test_id("unsent-form").locator("summary").click()
    page.get_by_test_id("unsent-form").get_by_text("Pokal").wait_for()
    expect(page.locator("#season")).to_contain_text("1620")
    page = upgrade.new("view=tournament")
    page.locator("#tournament").get_by_text("Open").first.wait_for()
    people = "from pydwz.ui.club import collection; from pydwz.ui.kit.store import browser\n"
    people += "documents = browser._opened['club'].result().documents\n"
    people += "result = [person.name for person in collection.club_in(documents).people.values()]"
    assert {"Papa", "König, Karla"} <= set(harness.run_python(page, people))


def test_a_question_stands_in_view_and_typing_over_a_player_keeps_the_text(open_page, axe):
    page = open_page("view=tournament", viewport=PHONE)
    page.locator("#import-text").wait_for(state="attached")
    page.evaluate(harness.PASTE, LIST)
    accept(page)
    page.get_by_label("In der Spielerliste suchen").fill("brandt")
    page.get_by_role("button", name="Suchen").click()
    expect(page.get_by_test_id("list-found")).to_contain_text("DWZ 1600-20")
    page.evaluate(harness.PASTE, CROSS)
    accept(page)
    page.evaluate(harness.PASTE, CROSS.partition("\n")[2].replace("Dorn, Dora", "Zeisig, Zoe"))
    expect(page.get_by_label(re.compile("Ergänzt: Meisterschaft"))).to_be_in_viewport()
    assert axe(page) == []
    page.locator("#import-apply").click()
    refusal, first = page.locator(".choices .refusal"), page.locator(".choices .check").first
    assert refusal.bounding_box()["y"] < first.bounding_box()["y"]
    page.get_by_role("radio", name="Als neues Turnier").check()
    expect(refusal).to_be_hidden()
    page.get_by_label(re.compile("Ergänzt: Meisterschaft")).check()
    page.get_by_label(re.compile("Ersatz: Zeisig")).check()
    accept(page)

    page.get_by_role("button", name=re.compile("Zeisig, Zoe")).first.click()
    page.locator("#fold-edit-player summary").first.click()
    page.locator("#player-name").fill("Kauz, Kim")
    page.locator("#player-name").press("Enter")
    expect(page.locator("#player-correction")).to_be_in_viewport()
    assert axe(page) == []
    page.locator("#player-correction").check()
    page.locator("#player-name").press("Enter")
    expect(page.get_by_test_id("tournament-table")).to_contain_text("Kauz, Kim")
