"""The season in the built site. The tests share one page, whose season is emptied for each."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness

SAMPLE = Path(__file__).parents[1] / "season/version_1.json"
FIRST_EVENT = "dwz=1600-20&born=1980&end=2026-12-01&games=1750g"
FULL_DISK = """() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
}"""


@pytest.fixture(scope="module")
def shared(open_shared_page):
    page = open_shared_page("view=season&lang=en", viewport=harness.PHONE)
    button(page, "Add a player").wait_for()
    return page


@pytest.fixture
def page(shared):
    device(shared, "eraseAll")
    reopen(shared)
    expect(button(shared, "Add a player")).to_be_visible()
    return shared


def device(page, order, *arguments):
    script = """async ([order, given]) =>
        (await import(new URL("js/device.js", location)))[order](...given)"""
    return page.evaluate(script, [order, arguments])


def store(page, text, version=1):
    device(page, "save", "season", json.dumps({"version": version, "data": text}))


def stored_names(page):
    document = json.loads(json.loads(device(page, "load", "season"))["data"])
    return [player["name"] for player in document["players"]]


def reopen(page):
    page.evaluate("location.hash = `view=season&lang=en&visit=${performance.now()}`")


def button(page, name):
    return page.locator("#season").get_by_role("button", name=name, exact=True).first


def add_player(page, name, dwz="1600-20"):
    page.locator("#add").click()
    page.locator("#edit-name").fill(name)
    page.locator("#edit-dwz").fill(dwz)
    page.keyboard.press("Enter")
    expect(page.locator("#standing")).to_have_text(name)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return Path(download.value.path()).read_text("utf-8")


def load_file(page, content):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": content.encode()}
    page.locator("#season input[type=file]").set_input_files(file)


def test_from_the_calculator_to_the_season_and_back(page, axe):
    page.evaluate(f"location.hash = '{FIRST_EVENT}&lang=en'")
    expect(page.get_by_test_id("new-rating")).to_have_text("1620")
    page.locator("#to-season").click()
    page.locator("#offer-player").fill("<i>Papa</i>")
    page.locator("#offer-name").fill('"Open" <b>')
    assert axe(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("season-dwz")).to_have_text("1620")
    expect(page.locator("#standing")).to_have_text("<i>Papa</i>")
    expect(page).not_to_have_url(re.compile("add="))

    page.get_by_role("link", name='Open in the calculator: "Open" <b>').click()
    page.locator("#games textarea").first.fill("1600")
    expect(page.get_by_test_id("new-rating")).to_have_text("1614")
    page.locator("#to-season").click()
    expect(page.locator("#offer-replace")).to_be_checked()
    button(page, "Add").click()
    expect(page.get_by_test_id("season-dwz")).to_have_text("1614")

    page.reload()
    page.get_by_test_id("season-dwz").wait_for()
    titles = page.get_by_test_id("season-events").locator("h3")
    expect(titles).to_have_text(['"Open" <b>', "Player and start"])
    expect(page.get_by_role("img", name="Course")).to_be_visible()


def test_a_half_filled_form_outlives_another_form_and_a_reload(page):
    add_player(page, "Mia")
    page.locator("#add-event").click()
    page.locator("#edit-games").fill("1750g 15")
    page.locator("#add").click()
    button(page, "Cancel").click()
    page.locator("#add-event").click()
    expect(page.locator("#edit-games")).to_have_value("1750g 15")
    page.reload()
    expect(page.locator("#edit-games")).to_have_value("1750g 15")
    button(page, "Cancel").click()
    page.locator("#add-event").click()
    expect(page.locator("#edit-games")).to_have_value("")


def test_choosing_a_player_during_an_offer_makes_them_its_recipient(page):
    add_player(page, "Mia", "1400-3")
    add_player(page, "Ben")
    page.evaluate(f"location.hash = 'view=season&lang=en&add=1&{FIRST_EVENT}'")
    button(page, "Ben").click()
    expect(page.locator("#offer-who option:checked")).to_have_text("Ben")
    button(page, "Mia").click()
    expect(page.locator("#offer-who option:checked")).to_have_text("Mia")


def test_entering_correcting_deleting_and_undoing(page, axe):
    add_player(page, "Papa")
    button(page, "Enter an event").click()
    page.locator("#edit-end").fill("2026-12-01")
    page.locator("#edit-games").fill("1750x")
    button(page, "Save").click()
    expect(page.locator("#edit-games")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#edit-games")).to_be_focused()
    expect(page.locator("#edit-games")).to_have_value("1750x")
    page.locator("#edit-games").fill("1750g")
    button(page, "Save").dblclick()
    dwz = page.get_by_test_id("season-dwz")
    expect(dwz).to_have_text("1620")

    button(page, "Edit: Event 1").click()
    page.locator("#edit-dwz").fill("1622")
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.keyboard.press("Enter")
    expect(page.get_by_text("official, computed 1620")).to_be_visible()
    button(page, "Edit: Event 1").click()
    button(page, "Delete").click()
    expect(dwz).to_have_text("1600")
    button(page, "Undo").click()
    expect(dwz).to_have_text("1622")


def test_a_file_adds_to_the_season_and_comes_out_as_it_went_in(page):
    add_player(page, "Papa")
    load_file(page, SAMPLE.read_text("utf-8"))
    expect(page.get_by_test_id("season-dwz")).to_have_text("2081")
    load_file(page, "{")
    expect(page.locator("#problems")).to_contain_text("mine.json: This is no season file")
    papa, *others = json.loads(downloaded(page, "Save as a file"))["players"]
    assert (papa["name"], others) == ("Papa", json.loads(SAMPLE.read_bytes())["players"])


def test_what_another_tab_has_stored_is_not_overwritten(page):
    store(page, SAMPLE.read_text("utf-8"))
    add_player(page, "Papa")
    assert stored_names(page) == ["Jörg", "Mia", "Papa"]


@pytest.mark.parametrize("whole_record", [False, True])
def test_damaged_storage_is_kept_until_it_is_discarded(page, whole_record):
    damaged = SAMPLE.read_text("utf-8").replace("2081r", "2081x")
    if whole_record:
        device(page, "save", "season", damaged := damaged[:99])
    else:
        store(page, damaged)
    reopen(page)
    expect(page.locator("#damaged")).to_contain_text("line 7" if whole_record else "Player Jörg")
    add_player(page, "Papa")
    assert stored_names(page) == ["Mia", "Papa"][whole_record:]
    assert json.loads(device(page, "load", "season-damaged"))["data"] == damaged
    assert downloaded(page, "Download the original") == damaged
    button(page, "Discard").click()
    expect(page.locator("#damaged")).to_be_hidden()
    assert device(page, "load", "season-damaged") is None


def test_a_full_storage_is_shown_and_the_change_is_saved_later(page):
    add_player(page, "Papa")
    page.evaluate(FULL_DISK)
    add_player(page, "Mia")
    expect(page.locator("#trouble")).to_contain_text("storage is full")
    assert "Mia" in downloaded(page, "Save as a file")
    assert stored_names(page) == ["Papa"]
    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    add_player(page, "Kim")
    expect(page.locator("#trouble")).to_be_hidden()
    assert stored_names(page) == ["Papa", "Mia", "Kim"]


def test_a_later_versions_season_is_left_alone(page):
    store(page, "from the future", version=2)
    add_player(page, "Papa")
    expect(page.locator("#trouble")).to_contain_text("newer version")
    assert "from the future" in device(page, "load", "season")


def test_erasing_all_data_in_the_tournament_view_empties_the_open_season(open_page):
    page = open_page("view=season&lang=en")
    add_player(page, "Papa")
    page.get_by_role("link", name="Tournament").click()
    page.locator("main").get_by_role("button", name="Erase all data").click()
    page.locator('#tournament [data-action="erase"]').click()
    page.get_by_role("link", name="Season", exact=True).click()
    expect(button(page, "Add a player")).to_be_visible()
