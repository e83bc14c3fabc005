"""The simulator's view, and the same results in the browser as natively."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pydwz.sim import Scenario, simulate
from pydwz.sim.analysis import report
from pydwz.text import GERMAN
from tests.browser import drivers, harness

SMALL = "view=simulator&gap=350&seasons=6&warmup=2&runs=8&seed=3"
SCENARIO = Scenario(gap=350, seasons=6, warmup=2)
WAIT = 30_000


@pytest.fixture(scope="module")
def shared(open_shared_page):
    return open_shared_page(SMALL, viewport=harness.PHONE)


@pytest.fixture
def page(shared):
    shared.keyboard.press("Escape")
    go(shared, f"{SMALL}&lang=de")
    shows(shared, SCENARIO)
    shared.evaluate("for (const each of document.querySelectorAll('.fold')) each.open = false")
    return shared


def settings(page):
    """With all of them unfolded."""
    page.get_by_role("button", name="Einstellungen ändern").click()
    handle = page.get_by_role("button", name="Alle Einstellungen")
    if handle.get_attribute("aria-expanded") == "false":
        handle.click()


def go(page, fragment):
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def shows(page, scenario, runs=8, seed=3):
    mean = simulate(scenario, runs, seed).drift.mean()
    expect(page.get_by_test_id("drift")).to_have_text(f"{round(mean):+}", timeout=WAIT)


def verdict(page):
    return page.locator("#sim-verdict")


def in_link(page, part):
    page.wait_for_function("part => location.hash.includes(part)", arg=part)


@pytest.mark.parametrize(
    "keys",
    [
        {"gap": 350},
        {"gap": 500, "rules": "old", "schedule": "activity", "age_mix": True, "anchor_after": 1},
        {"players": 1500, "seasons": 4, "leavers": "weakest", "uplift_after": 2, "trend": 3.5},
    ],
)
def test_a_seed_gives_the_same_result_as_natively(shared, keys):
    code = """
from pydwz.sim import Scenario, simulate
found = simulate(Scenario.from_dict(keys), 6, 2**32 - 1)
result = [found.drift.tolist(), found.points_gained.tolist(), found.final_field.rating.tolist()]
"""
    ours = simulate(Scenario.from_dict(keys), 6, 2**32 - 1)
    native = [ours.drift.tolist(), ours.points_gained.tolist(), ours.final_field.rating.tolist()]
    assert harness.run_python(shared, code, keys=keys) == native


def test_the_story_is_there_before_python_and_stays_put(open_page, server, axe):
    page, held = open_page(url="about:blank", viewport=harness.PHONE), []
    page.context.route("**/parts/core-*", lambda route: held.append(route))
    page.goto(f"{server.url}index.html#view=simulator&lang=en")
    expect(verdict(page)).to_contain_text("June 2026: the uplift")
    go(page, "view=simulator&gap=350&lang=de")
    expect(verdict(page)).to_have_count(0)
    go(page, "view=simulator&lang=de")
    expect(verdict(page)).to_contain_text("Juni 2026: die Anhebung")
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * harness.PHONE["height"]
    page.get_by_text("Was trägt jede Regel bei?").click()
    weigh = page.get_by_role("button", name="Beiträge berechnen")
    expect(weigh).to_be_disabled()
    before = verdict(page).element_handle(), verdict(page).inner_html(), weigh.bounding_box()
    drivers.until(lambda: page.evaluate("1") and held)
    held[0].continue_()
    expect(weigh).to_be_enabled(timeout=60_000)
    assert before[0].evaluate("element => element.isConnected")
    assert (verdict(page).inner_html(), weigh.bounding_box()) == before[1:]
    page.get_by_text("Passt das zur Wirklichkeit?").click()
    expect(page.get_by_test_id("misses")).to_contain_text("verfehlt")
    assert axe(page) == []
    page.set_viewport_size({"width": 320, "height": 740})
    page.add_style_tag(content="html { font-size: 200% }")
    assert not harness.scrolls_sideways(page)


def test_the_further_charts_suit_a_small_phone_and_can_be_saved(page, axe):
    for name in ("Mehr Diagramme", "Alle Messwerte und CSV", "Kurz erklärt"):
        page.get_by_text(name, exact=True).click()
    page.set_viewport_size({"width": 320, "height": 740})
    expect(page.get_by_role("img", name="Ein Verein am Ende")).to_be_visible()
    expect(page.locator(".chart-title:visible")).to_have_count(5)
    bars = page.get_by_role("img", name="Woher kommen die Punkte?")
    total = simulate(SCENARIO, 8, 3).points_gained.mean() / 60
    figure = bars.locator("text", has_text=GERMAN.signed(total)).last

    def fits():
        inner, outer = figure.bounding_box(), bars.bounding_box()
        return inner and inner["x"] + inner["width"] <= outer["x"] + outer["width"] <= 320

    drivers.until(fits)
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.set_viewport_size(harness.PHONE)
    page.locator(".sim-charts .bk-events").first.click()
    expect(page.locator(".sim-label").first).to_contain_text("Saison")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Als CSV speichern").click()
    text = Path(saved.value.path()).read_bytes().decode("utf-8-sig")
    assert text == report.spreadsheet(simulate(SCENARIO, 8, 3), GERMAN)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Drift: DWZ minus Stärke als SVG speichern").click()
    assert "Startwert des Zufalls: 3" in Path(saved.value.path()).read_text(encoding="utf-8")
    page.emulate_media(media="print")
    try:
        expect(page.get_by_test_id("drift")).to_be_visible()
        expect(page.get_by_test_id("settings")).to_be_visible()
        expect(page.locator("#simulator").locator("button:visible, input:visible")).to_have_count(0)
    finally:
        page.emulate_media(media="screen")


def test_tabs_and_presets_work_by_keyboard(page):
    page.get_by_text("Mehr Diagramme").click()
    page.get_by_role("link", name="Reform", exact=True).press("Enter")
    titles = page.locator(".chart-title:visible")
    expect(titles.filter(has_text=re.compile("Alter|Nach DWZ|Vorsprung|Woher"))).to_have_count(4)
    page.get_by_role("link", name="Zum Verein").press("Enter")
    shows(page, SCENARIO)
    page.get_by_text("Mehr Diagramme").click()
    go(page, "view=simulator&gap=350")
    expect(page.get_by_role("button", name="Jugend lernt")).to_have_attribute(
        "aria-pressed", "true"
    )
    # As docs/simulation.md of the first release has it.
    expect(page.get_by_test_id("drift")).to_have_text("+188")
    page.get_by_role("button", name="Ohne Korrekturen").press("Enter")
    expect(verdict(page)).to_contain_text("Deflation")
    expect(page.get_by_role("button", name="Ohne Korrekturen")).to_be_focused()
    in_link(page, "gap=350&rules=bare&runs=60&seed=1")


def test_changing_a_control_reruns_and_writes_the_link(page, axe):
    settings(page)
    page.get_by_role("slider", name="Wechsel je Saison").press("ArrowRight")
    in_link(page, "turnover=0.16")
    page.get_by_label("Regeln", exact=True).select_option(label="Regeln vor 2026")
    shows(page, Scenario(gap=350, seasons=6, warmup=2, turnover=0.16, edition="old"))
    idle = page.get_by_role("textbox", name="Jugendteiler")
    expect(idle).to_be_disabled()
    expect(idle).to_have_css("opacity", "0.5")
    page.get_by_label("Vergleichen mit").select_option(label="Nur die Mindest-Erst-DWZ")
    in_link(page, "rules=old&compare=none")
    assert axe(page) == []


def test_a_wrong_value_stays_in_its_field_and_moves_nothing(page):
    settings(page)
    field = page.get_by_role("textbox", name="Läufe", exact=True)
    field.fill("<b>7")
    before = field.bounding_box()
    field.press("Enter")
    status = page.get_by_test_id("run-status")
    expect(status).to_contain_text("„<b>7“ geht nicht. Erlaubt ist eine ganze Zahl")
    expect(status).to_be_in_viewport()
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile("„<b>7“ geht nicht"))
    expect(page.get_by_test_id("drift")).to_have_count(0)
    assert field.bounding_box() == before
    for _ in range(12):
        page.keyboard.press("Tab")
        box = page.locator(".sim-grid :is(input, select):focus").bounding_box()
        assert box["y"] + box["height"] <= page.locator(".sim-status").bounding_box()["y"]
    page.get_by_role("dialog").get_by_role("button", name="zurücknehmen").click()
    expect(field).to_have_value("8")
    shows(page, SCENARIO)
    page.evaluate(
        "addEventListener('copy', (e) => (window.link = e.clipboardData.getData('text/plain')))"
    )
    page.get_by_role("textbox", name="Aufholen je Saison").fill("0,3")
    page.get_by_role("dialog").get_by_role("button", name="Link kopieren").click()
    assert "catch_up=0.3" in page.wait_for_function("() => window.link").json_value()
    shows(page, Scenario(gap=350, seasons=6, warmup=2, catch_up=0.3))


def test_a_long_run_outlives_a_change_of_language_and_can_be_cancelled(page):
    page.get_by_text("Mehr Diagramme").click()
    expect(page.locator("[data-save-chart]:visible").first).to_be_visible()
    long = "view=simulator&seasons=300&warmup=1&runs=1500"
    go(page, long)
    expect(verdict(page)).to_contain_text(re.compile(r"Saison ([2-9]|\d\d+) von 300"))
    expect(page.get_by_role("progressbar", name="Fortschritt")).to_be_visible()
    expect(page.get_by_test_id("drift")).to_have_count(0)
    expect(page.locator(".sim-charts")).to_have_css("opacity", "0.35")
    expect(page.locator("[data-save-chart]:visible")).to_have_count(0)
    go(page, f"{long}&lang=en")
    english = verdict(page).get_by_role("heading", name=re.compile("Season|games"))
    assert int(re.search(r"Season (\d+)", english.inner_text())[1]) >= 2
    page.get_by_role("button", name="Cancel").press("Enter")
    expect(page.get_by_role("button", name="Start again")).to_be_focused()
    harness.until_python_rests(page)
    expect(verdict(page)).to_contain_text("Cancelled")


def test_contributions_take_one_click(page):
    page.get_by_text("Was trägt jede Regel bei?").click()
    page.get_by_role("button", name="Beiträge berechnen").click()
    rows = page.get_by_test_id("contributions").locator("tr")
    expect(rows).to_have_count(6, timeout=WAIT)
    gain = simulate(SCENARIO, 8, 3).drift - simulate(SCENARIO.under("all_but_a"), 8, 3).drift
    expect(rows.first).to_contain_text(f"{gain.mean():+.0f}")
