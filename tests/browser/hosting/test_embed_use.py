"""Embeds as a visitor uses them on a phone, in a fitted frame of another host."""

import re
from string import ascii_uppercase

import pytest
from playwright.sync_api import expect

from tests.browser import drivers, harness

WAIT = {"timeout": 60_000}
# Python moves the index into its own field.
OWN_DWZ = re.compile("^1600")
GAMES = "1750g," * 14 + "1750v"


@pytest.fixture
def embed(club, server):
    def open_embed(keys=""):
        page = club(
            '<meta name="viewport" content="width=device-width"><h1>Schachfreunde</h1>'
            f'<iframe src="{server.url}index.html#embed=1{keys}" allow="clipboard-write"'
            ' style="width:100%;height:900px;border:0"></iframe><p style="height:50vh">Impressum'
            f'<script src="{server.url}fit.js" async></script>',
            viewport=harness.PHONE,
        )
        return page, page.frame_locator("iframe")

    return open_embed


def type_a_win(frame):
    frame.get_by_label("Turnierende").fill("2026-12-01")
    frame.get_by_label("DWZ des Gegners").first.fill("1750")
    frame.get_by_role("button", name="1, Sieg").first.click()


def test_a_frame_that_loads_after_fit_js_and_off_the_screen_is_fitted(club, server):
    page = club(
        f'<script src="{server.url}fit.js"></script><p style="height:9000px"></p>'
        f'<iframe src="{server.url}index.html#embed=1" style="width:100%;height:50px"></iframe>'
    )
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 300")


def test_after_a_reload_there_is_the_result_or_a_start_button(embed):
    page, frame = embed()
    result, start = frame.get_by_test_id("new-rating"), frame.get_by_role("button", name="Starten")
    expect(start).to_be_hidden()
    frame.get_by_label("Deine DWZ").fill("1600-20")
    type_a_win(frame)
    expect(result).to_have_text("1620", **WAIT)
    page.frames[1].wait_for_function(
        "Object.entries(localStorage).some(([k, v]) => k.includes('result') && v.includes('1620'))"
    )
    page.reload()
    expect(result).to_have_text("1620")
    expect(start).to_be_hidden()

    # This time the page is left before Python can answer.
    page.route("**/parts/*", lambda route: None)
    frame.get_by_role("button", name="0, Niederlage").first.click()
    expect(result).to_have_count(0)
    page.reload()
    expect(frame.get_by_label("Deine DWZ")).to_have_value(OWN_DWZ)
    expect(start).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    start.click()
    expect(result).to_have_text("1592", **WAIT)
    expect(start).to_be_hidden()


def test_the_next_event_goes_back_into_the_season_with_notices_on_the_screen(embed):
    page, frame = embed("&view=season")
    frame.get_by_role("button", name="Starten").click()
    frame.get_by_role("button", name="Person anlegen").click()
    season = frame.locator("#season")
    season.get_by_label("Name", exact=True).fill("Mia")
    season.get_by_label("DWZ zu Beginn").fill("1600-20")
    season.get_by_role("button", name="Speichern").click()
    frame.get_by_role("link", name="Nächstes Turnier rechnen").click()
    expect(frame.get_by_label("Deine DWZ")).to_have_value(OWN_DWZ)
    type_a_win(frame.locator("#calculator"))
    frame.get_by_role("button", name="In die Saison").click()
    take = season.get_by_role("button", name="Übernehmen")
    expect(take).to_be_in_viewport()
    take.click()
    expect(frame.get_by_test_id("season-dwz")).to_have_text("1620")
    page.evaluate("scrollTo(0, 0)")
    expect(frame.locator("footer")).not_to_be_in_viewport()
    expect(season.get_by_role("button", name="Rückgängig")).to_be_in_viewport()
    page.frames[1].evaluate(
        "import('./js/views/device.js').then((device) => device.notify('Kopiert'))"
    )
    expect(frame.locator("#notices > div").last).to_be_in_viewport(ratio=1)


def test_the_result_stays_on_the_screen(embed):
    page, frame = embed(f"&dwz=1600-20&end=2026-12-01&games={GAMES}")
    frame.get_by_role("button", name="Starten").click()
    result = frame.get_by_test_id("new-rating")
    expect(result).to_be_visible(**WAIT)
    frame.get_by_role("button", name="1, Sieg").nth(14).click()
    assert page.evaluate("scrollY") > harness.PHONE["height"] / 2
    expect(result).to_be_in_viewport(ratio=1)


def test_the_whole_site_gets_what_python_has_not_answered_yet(embed):
    page, frame = embed()
    page.route("**/parts/*", lambda route: None)
    frame.get_by_label("Deine DWZ").fill("1600-20")
    type_a_win(frame)
    frame.get_by_label("DWZ des Gegners").nth(1).fill("1500, 1800")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="pydwz öffnen").click()
    page.close()
    whole = opened.value
    expect(whole.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    expect(whole.get_by_label("DWZ des Gegners").nth(2)).to_have_value("1800")


def test_a_long_round_keeps_its_sheet_and_the_next_tabs_top_on_the_screen(embed):
    _, frame = embed("&view=tournament&new=1")
    frame.get_by_role("button", name="Starten").click()
    names = (f"{letter * 5}, Mia" for letter in ascii_uppercase)
    frame.locator("#new-names").fill("\n".join(names), **WAIT)
    frame.get_by_role("button", name="Turnier anlegen").click()
    frame.locator(".scoring input").last.check()
    frame.get_by_role("button", name="Stand teilen").click()
    expect(frame.get_by_role("button", name="Text kopieren")).to_be_in_viewport(ratio=1)
    frame.locator("#share").get_by_role("button", name="Schließen").click()
    frame.locator("#tab-table").click()
    expect(frame.locator("#standings .filters")).to_be_in_viewport(ratio=1)
    band, filters = frame.locator(".band:visible"), frame.locator("#standings .filters")
    assert drivers.until(
        lambda: filters.bounding_box()["y"] >= sum(map(band.bounding_box().get, ("y", "height"))), 5
    )
