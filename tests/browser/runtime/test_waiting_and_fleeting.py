"""What the page says while it waits for a start, and of entries that may not last."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect


def test_an_embed_says_that_it_opens_only_once_it_is_started(open_page):
    page = open_page("view=tournament&embed=1")
    expect(page.locator("#wake")).to_be_visible()
    expect(page.get_by_text("werden geöffnet").first).to_be_hidden()
    page.route("**/*.bin", lambda route: None)
    page.click("#wake")
    expect(page.get_by_text("werden geöffnet").first).to_be_visible()


@pytest.mark.parametrize("is_persistent", [False, True])
def test_entries_that_may_not_last_say_so_and_are_saved_from_the_menu(open_page, is_persistent):
    answer = f"async () => {json.dumps(is_persistent)}"
    page = open_page(before=f"navigator.storage.persisted = navigator.storage.persist = {answer}")
    page.get_by_label("Deine DWZ").fill("1600")
    expect(page.get_by_test_id("new-rating")).to_have_text("1600")
    notices, persistence = page.locator("#notices"), page.get_by_test_id("persistence")
    expect(notices).to_be_empty()
    page.get_by_label("DWZ des Gegners").first.fill("1750")
    page.get_by_role("button", name="1, Sieg").first.click()
    if not is_persistent:
        expect(notices).to_contain_text("nur in diesem Browser")
    page.get_by_role("button", name="Menü").click()
    if is_persistent:
        expect(persistence).to_contain_text("Auf diesem Gerät")
        expect(notices).to_be_empty()
        return
    expect(persistence).to_contain_text("aufräumen kann. Noch keine Datei")
    with page.expect_download() as download:
        page.get_by_role("button", name="Als Datei sichern").click()
    assert json.loads(Path(download.value.path()).read_bytes())["fields"]["dwz"] == "1600"
    expect(persistence).to_contain_text("Letzte Datei")
    expect(persistence).not_to_contain_text("seither geändert")
    page.get_by_label("Index").fill("7")
    expect(persistence).to_contain_text("seither geändert")
