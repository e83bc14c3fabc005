"""The view of people in the built site. tests/ui/people has what needs no browser."""

import re

from playwright.sync_api import expect

from pydwz.club import dumps
from tests.browser import harness
from tests.club.random_club import random_club

MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
COUNT_DRAWINGS = """
from pydwz.ui.kit.view import View
View.drawn, html = [], View.html
View.html = lambda view: View.drawn.append(view.template) or html(view)
"""


def button(page, name):
    return page.locator("#season").get_by_role("button", name=name, exact=True).first


def from_menu(page, item):
    button(page, "Menü").click()
    page.locator(f"#menu {item}").click()


def add_person(page, name, dwz="1600-20", is_first=True):
    if is_first:
        page.locator("#season #add").click()
    else:
        from_menu(page, "#add")
    page.locator("#first-field").fill(name)
    page.locator("#form-dwz").fill(dwz)
    page.locator("#form-born").fill("1980")
    button(page, "Speichern").click()


def take_import(page):
    page.locator("#season #import-apply").click()


def test_a_parent_on_a_phone(open_page, axe):
    page = open_page("view=season", viewport=harness.PHONE)
    add_person(page, "Mia", "950-3")
    expect(page.locator("#form-dwz")).to_have_attribute("aria-invalid", "true")
    page.locator("#form-born").fill("1981")
    expect(page.locator("#form-dwz")).to_have_value("950-3")
    page.locator("#form-dwz").fill("1600-20")
    assert axe(page) == []
    button(page, "Speichern").dblclick()
    page.locator("#add-event").click()
    page.locator("#form-end").fill("2026-12-01")
    page.locator("#form-games").press_sequentially("1750g")
    button(page, "Speichern").click()
    expect(page.get_by_test_id("season-dwz")).to_have_text("1620")

    page.locator("details.line > summary").first.click()
    button(page, "Offizielle Zahl eintragen").click()
    page.locator("#first-field").fill("1629")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("difference")).to_contain_text("9")
    assert axe(page) == [] and not harness.scrolls_sideways(page)
    with page.expect_download() as saved:
        page.locator("[data-save-chart=svg]").click()
    assert "1629" in saved.value.path().read_text(encoding="utf-8")

    add_person(page, "Ben", "", is_first=False)
    page.locator("#add-event").click()
    expect(page.locator("#first-field")).to_be_focused()
    page.locator("#form-games").fill("1200g")
    page.get_by_role("link", name="Mia").click()
    expect(page.locator("#people-title")).to_have_text("Mia")
    expect(page.locator("#person-form")).to_have_count(0)
    page.go_back()
    page.reload()
    page.locator("#form-games").wait_for()
    expect(page.locator("#form-games")).to_have_value("1200g")


def test_an_embed_leads_to_the_calculator_and_back(open_page):
    page = open_page("view=season&embed=1", viewport=harness.PHONE)
    page.locator("#wake").click()
    add_person(page, "Mia")
    page.get_by_role("link", name="Nächstes Turnier rechnen").click()
    expect(page.locator("#calculator [name=dwz]")).to_have_value("1600-20")
    page.evaluate("location.hash += '&end=2026-12-01&games=1750g'")
    expect(page.get_by_test_id("new-rating")).to_contain_text("1620")
    page.locator("#to-season").click()
    take_import(page)
    expect(page.get_by_test_id("season-dwz")).to_have_text("1620")


def test_the_calculator_knows_whom_it_was_opened_for(open_page):
    page = open_page("view=season", viewport=harness.PHONE)
    add_person(page, "Mia")
    page.get_by_role("link", name="Nächstes Turnier rechnen").click()
    expect(page.get_by_text("Aus „Personen“ geöffnet")).to_be_visible()
    expect(page.get_by_text("geteilter Link")).to_be_hidden()
    page.evaluate("location.hash += '&games=1750g'")
    expect(page.get_by_test_id("new-rating")).to_contain_text("1620")
    page.locator("#to-season").click()
    take_import(page)
    expect(page.get_by_test_id("season-dwz")).to_have_text("1620")
    expect(page.get_by_test_id("season-dwz")).to_be_in_viewport()
    # The calculator's stylesheet is in the same page, and must leave the opponents their room.
    page.locator("details.line").first.evaluate("line => line.open = true")
    assert page.get_by_role("rowheader", name="Gegner").first.bounding_box()["width"] > 150
    page.get_by_role("link", name="Nächstes Turnier rechnen").click()
    # The second day is typed after the first has rewritten the address.
    for day in ("2026-07-01", "2026-07-02"):
        page.locator("#calculator [name=end]").fill(day)
        expect(page).to_have_url(re.compile(f"end={day}"))
        expect(page.locator("#queries")).to_contain_text("DWZ 1620 gilt erst seit")


def test_a_hidden_view_shares_no_id_and_catches_up_when_it_is_shown(open_page):
    page = open_page("view=tournament")
    page.locator("#import-text").fill("Nr;Name;DWZ;1;2\n1;Eck;1750;*;0\n2;Falk;1600;1;*")
    page.get_by_role("button", name="Lesen").click()
    page.locator("#import-apply").click()
    page.get_by_test_id("tournament-table").wait_for()
    page.get_by_role("link", name="Personen", exact=True).click()
    page.get_by_role("link", name="Falk").click()
    harness.run_python(page, COUNT_DRAWINGS)
    from_menu(page, "#edit-person")
    expect(page.locator(".undo")).to_have_count(0)
    page.locator("#first-field").fill("Falke")
    button(page, "Speichern").click()
    expect(page.locator("#people-title")).to_have_text("Falke")
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))
    from_menu(page, "#edit-person")
    expect(page.locator("#person-form")).to_be_visible()
    expect(page.locator(".content .undo")).to_have_count(0)
    page.locator("#form-born").fill("19")

    page.get_by_role("link", name="Turniere", exact=True).click()
    expect(page.get_by_test_id("tournament-table")).to_contain_text("Falke")
    drawn = harness.run_python(page, "from pydwz.ui.kit.view import View; result = View.drawn")
    assert drawn.count("events/view.html") == 1
    page.go_back()
    expect(page.locator("#form-born")).to_have_value("19")


def test_a_coachs_list_on_a_phone(open_page, axe):
    page = open_page("view=season", viewport=harness.PHONE, color_scheme="dark")
    club = random_club(120, 14, 3000)
    file = {"name": "club.json", "mimeType": "application/json", "buffer": dumps(club).encode()}
    page.locator("#season input[type=file]").first.set_input_files(file)
    take_import(page)
    rows = page.get_by_test_id("people").locator("tbody tr")
    expect(rows).to_have_count(30)
    assert not harness.scrolls_sideways(page)
    name = max(person.name for person in club.people.values())

    page.get_by_text("Wer gehört zu deinem Verein?").click()
    expect(page.get_by_label("Nichts davon")).to_be_visible()

    button(page, "+ Gruppe").click()
    expect(page.locator("#group-name")).to_be_focused()
    page.keyboard.type("U12\n")
    for place in range(3):
        page.locator("#people-gathering label").nth(place).click()
    button(page, "Fertig: 3 dabei").click()
    expect(rows).to_have_count(3)
    page.get_by_role("link", name="Blätter drucken").click()
    expect(page.locator(".paper")).to_have_count(3)
    assert not harness.scrolls_sideways(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4", margin=MARGINS))) == 3
    page.go_back()

    button(page, "Suchen").click()
    page.locator("#people-search").press_sequentially(name)
    expect(rows).to_have_count(1)
    assert axe(page) == []
    rows.get_by_role("link").click()
    expect(page.locator("#people-title")).to_be_focused()
    expect(page.locator("#people-title")).to_have_text(name)
