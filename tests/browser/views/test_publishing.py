"""The page to publish: made in the site, and read on a club's own host."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.club.leagues import ULM, league
from tests.ui.publish.published import all_play_all, event_page


def open_form(page):
    page.get_by_role("button", name="Menü").click()
    page.get_by_role("button", name="Als Webseite veröffentlichen").click()


def saved_page(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Teilen oder speichern").click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_a_director_saves_the_page_and_a_player_follows_his_link(open_page, server, club, axe):
    page = open_page("view=tournament&new=1", viewport=harness.PHONE)
    page.fill("#new-names", "Adler, Mia 1600-20 2014\nBrandt, Ben 1750-30\nCelik, Can 1500-9")
    page.get_by_role("button", name="Turnier anlegen").click()
    page.click("#tab-table")
    open_form(page)
    page.get_by_label("Mit Prognose").check()
    page.get_by_text("Weitere Einstellungen").click()
    page.get_by_label("Adresse des Rechners").fill(server.url)
    page.get_by_text("Personen weglassen").click()
    page.locator("#publish").get_by_label("Brandt, Ben").check()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    html = saved_page(page)
    expect(page.locator("#publish").get_by_label("Brandt, Ben")).to_be_checked()
    assert "Brandt" not in html
    assert "Chance auf jeden Platz" in html
    page.keyboard.press("Escape")
    expect(page.locator("#publish-form")).to_have_count(0)

    page.get_by_role("link", name="Personen").click()
    expect(page.get_by_role("link", name="Adler, Mia")).to_be_visible()
    open_form(page)
    page.get_by_text("Personen weglassen").click()
    page.get_by_label("Celik, Can").check()
    page.keyboard.press("Escape")
    open_form(page)
    whole = saved_page(page)
    assert "Unser Verein" in whole
    assert "Brandt" not in whole
    assert "Celik" not in whole

    reader = club(html)
    reader.get_by_role("link", name="Adler, Mia").click()
    with reader.context.expect_page() as opened:
        reader.get_by_role("link", name="Im Rechner öffnen").click()
    expect(opened.value.get_by_label("Deine DWZ")).to_have_value(re.compile("^1600"))
    expect(opened.value.get_by_label("Geburtsjahr")).to_be_empty()


def test_a_captain_names_his_club_in_the_preview_and_sees_its_members(open_page, axe):
    page = open_page("view=season&list=1", viewport=harness.PHONE)
    page.get_by_text("Ich habe schon eine Datei").click()
    file = {"name": "liga.csv", "mimeType": "text/csv", "buffer": league().encode()}
    page.locator("#import-files").set_input_files(file)
    page.get_by_text("Wer gehört zu deinem Verein?").click()
    page.get_by_test_id("who-belongs").get_by_label("SC Ulm").check()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.click("#import-apply")
    expect(page.locator(".people tbody a")).to_have_text(ULM)
    page.get_by_role("button", name="Gäste", exact=True).click()
    expect(page.locator(".people tbody a")).to_have_count(4)
    expect(page.locator(".people tbody a").first).to_have_text("Eck, Eva")


@pytest.mark.parametrize(("scheme", "accent"), [("light", "ffee00"), ("dark", "001040")])
def test_it_sorts_asks_for_nothing_and_can_be_read_in_any_colour(
    open_page, tmp_path, scheme, accent
):
    html = event_page(all_play_all(10, until=6), forecast=True, accent=accent)
    (tmp_path / "index.html").write_text(html, encoding="utf-8")
    with harness.serve(tmp_path) as host:
        options = {"viewport": harness.PHONE, "color_scheme": scheme}
        page = open_page(url=host.url, allow=[host.url], **options)
        page.get_by_role("button", name="+/−", exact=True).click()
        shown = page.locator("#ratings .change").all_inner_texts()
        changes = [int(text.replace("−", "-").replace("±", "")) for text in shown]
        assert changes == sorted(changes, reverse=True)
        assert changes[0] > 0 > changes[-1]
        page.get_by_role("button", name="Name").click()
        expect(page.locator("#ratings tbody a").first).to_have_text("Adler, Jonas")
        page.locator("#ratings tbody a").first.click()
        expect(page.locator("#sheets [open] table")).to_be_in_viewport()
        assert not harness.scrolls_sideways(page)
        assert harness.accessibility_faults(page) == []
        assert len(host.sent) == 1


def test_it_reads_without_javascript(club):
    page = club(event_page(all_play_all(4)), java_script_enabled=False)
    expect(page.locator("#ratings tbody tr")).to_have_count(4)
    expect(page.get_by_role("button")).to_have_count(0)
    page.locator("#sheets summary").first.click()
    expect(page.locator("#sheets [open] tbody tr")).to_have_count(3)
