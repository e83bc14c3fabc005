"""The simulator's view, and the same results in the browser as natively."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pydwz.sim import Scenario, simulate
from pydwz.sim.analysis import report
from pydwz.text import GERMAN
from tests.browser import harness

SMALL = "view=simulator&gap=350&seasons=6&warmup=2&runs=8&seed=3"
SCENARIO = Scenario(gap=350, seasons=6, warmup=2)
WAIT = 30_000


@pytest.fixture(scope="module")
def shared(open_shared_page):
    page = open_shared_page(SMALL, viewport=harness.PHONE)
    page.get_by_text("Einstellungen ändern").click(timeout=WAIT)
    return page


@pytest.fixture
def page(shared):
    go(shared, SMALL)
    shows(shared, SCENARIO)
    return shared


def go(page, fragment):
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def shows(page, scenario, runs=8, seed=3):
    mean = simulate(scenario, runs, seed).drift.mean()
    expect(page.get_by_test_id("drift")).to_have_text(f"{round(mean):+}", timeout=WAIT)


def verdict(page):
    return page.locator(".sim-verdict .pane")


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


def test_it_shows_five_charts_and_suits_a_phone(page, axe):
    expect(page.get_by_role("img", name="Ein Verein am Ende")).to_be_visible(timeout=WAIT)
    expect(page.locator(".chart-title")).to_have_count(5)
    expect(verdict(page)).to_contain_text("Inflation")
    for name in ("Alle Einstellungen", "Alle Messwerte", "Der Modellverein"):
        page.get_by_text(name, exact=True).click()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.get_by_text("Alle Einstellungen").click()


def test_it_opens_on_the_story_and_presets_work_by_keyboard(page):
    go(page, "view=simulator")
    expect(verdict(page)).to_contain_text("Die Anhebung bringt", timeout=WAIT)
    expect(page.get_by_test_id("misses")).to_contain_text("verfehlt")
    expect(page.get_by_role("img", name="Nach Alter")).to_be_visible(timeout=WAIT)
    titles = page.locator(".sim-chart:visible .chart-title")
    expect(titles).to_contain_text(["Alter", "DWZ", "Vorsprung", "Woher"], timeout=WAIT)
    page.get_by_role("button", name="Verein", exact=True).click()
    expect(page.get_by_role("button", name="Jugend lernt")).to_have_attribute(
        "aria-pressed", "true", timeout=WAIT
    )
    # As docs/simulation.md of the first release has it.
    expect(page.get_by_test_id("drift")).to_have_text("+188", timeout=WAIT)
    page.get_by_role("button", name="Ohne Korrekturen").press("Enter")
    expect(verdict(page)).to_contain_text("Deflation", timeout=WAIT)
    expect(page.get_by_role("button", name="Ohne Korrekturen")).to_be_focused()
    in_link(page, "gap=350&rules=bare&runs=60&seed=1")


def test_changing_a_control_reruns_and_writes_the_link(page):
    page.get_by_role("slider", name="Wechsel je Saison").press("ArrowRight")
    in_link(page, "turnover=0.16")
    page.get_by_label("Regeln", exact=True).select_option(label="Regeln vor 2026")
    shows(page, Scenario(gap=350, seasons=6, warmup=2, turnover=0.16, edition="old"))
    page.get_by_text("Alle Einstellungen").click()
    idle = page.get_by_role("textbox", name="Jugendteiler")
    expect(idle).to_be_disabled()
    expect(idle).to_have_css("opacity", "0.5")
    page.get_by_text("Alle Einstellungen").click()
    page.get_by_label("Vergleichen mit").select_option(label="Nur die Mindest-Erst-DWZ")
    expect(verdict(page)).to_contain_text("Beide werten dieselben Partien", timeout=WAIT)
    in_link(page, "rules=old&compare=none")


def test_a_wrong_value_stays_in_its_field_beside_the_limit(page):
    page.get_by_text("Alle Einstellungen").click()
    field = page.get_by_role("textbox", name="Aufholen je Saison")
    field.fill("<b>7")
    field.press("Enter")
    expect(page.get_by_test_id("refusal")).to_contain_text(
        "„<b>7“ geht nicht. Erlaubt ist eine Zahl von 0 bis 1"
    )
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile("„<b>7“ geht nicht"))
    expect(page.get_by_test_id("drift")).to_have_count(0)
    field.fill("0,3")
    field.press("Enter")
    shows(page, Scenario(gap=350, seasons=6, warmup=2, catch_up=0.3))
    page.get_by_text("Alle Einstellungen").click()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("players=100000", "Grenze bei 200000"),
        ("gaps=1", "Meinst du gap?"),
        ("turnover=1&seasons=2&runs=2&uplift_after=1&compare=old", "weniger als 10 Spieler"),
        ("turnover=0&rules=none&seasons=3&runs=10", "Keine Drift zu erkennen"),
        ("seasons=1&warmup=0&runs=1", "Ein einzelner Lauf sagt wenig"),
    ],
)
def test_the_verdict_says_what_it_can_and_cannot(page, keys, words):
    go(page, f"view=simulator&{keys}")
    expect(verdict(page)).to_contain_text(words, timeout=WAIT)
    harness.until_python_rests(page)


def test_a_long_run_shows_its_seasons_and_can_be_cancelled(page):
    go(page, "view=simulator&seasons=300&warmup=1&runs=500")
    expect(verdict(page)).to_contain_text("von 300", timeout=WAIT)
    expect(page.get_by_role("progressbar", name="Fortschritt").first).to_be_visible()
    expect(page.get_by_test_id("drift")).to_have_count(0)
    expect(page.locator(".sim-charts")).to_have_css("opacity", "0.35")
    page.get_by_role("button", name="Abbrechen").first.press("Enter")
    expect(page.get_by_role("button", name="Neu starten").first).to_be_focused()
    harness.until_python_rests(page)
    expect(verdict(page)).to_contain_text("Abgebrochen")
    expect(page.locator("[data-save-chart]:visible")).to_have_count(0)


def test_contributions_take_one_click(page):
    page.get_by_role("button", name="Beiträge berechnen").click()
    rows = page.get_by_test_id("contributions").locator("tr")
    expect(rows).to_have_count(6, timeout=WAIT)
    gain = simulate(SCENARIO, 8, 3).drift - simulate(SCENARIO.under("all_but_a"), 8, 3).drift
    expect(rows.first).to_contain_text(f"{gain.mean():+.0f}")


def test_downloads(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Als CSV speichern").click()
    text = Path(saved.value.path()).read_bytes().decode("utf-8-sig")
    assert text == report.spreadsheet(simulate(SCENARIO, 8, 3), GERMAN)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Drift: DWZ minus Stärke als SVG speichern").click()
    assert "Startwert des Zufalls: 3" in Path(saved.value.path()).read_text(encoding="utf-8")


def test_the_printed_page_has_the_result_and_no_controls(page):
    page.emulate_media(media="print")
    try:
        expect(page.get_by_test_id("drift")).to_be_visible()
        expect(page.get_by_test_id("settings")).to_be_visible()
        expect(page.locator(".sim-details")).to_have_css("border-top-width", "0px")
        expect(page.locator("#simulator").locator("button:visible, input:visible")).to_have_count(0)
    finally:
        page.emulate_media(media="screen")


def test_a_refusal_moves_nothing_and_a_copied_link_has_what_was_typed(page):
    page.get_by_text("Alle Einstellungen").click()
    field = page.get_by_role("textbox", name="Läufe", exact=True)
    field.fill("10000")
    before = field.bounding_box()
    field.press("Enter")
    expect(page.get_by_test_id("run-status")).to_contain_text("Grenze")
    expect(page.get_by_test_id("run-status")).to_be_in_viewport()
    assert field.bounding_box() == before
    for _ in range(12):
        page.keyboard.press("Tab")
        box = page.locator(".sim-grid :is(input, select):focus").bounding_box()
        assert box["y"] + box["height"] <= page.locator(".sim-status").bounding_box()["y"]
    page.evaluate(
        "addEventListener('copy', (e) => (window.link = e.clipboardData.getData('text/plain')))"
    )
    field.fill("7")
    page.get_by_role("button", name="Link kopieren").first.click()
    assert "runs=7" in page.wait_for_function("() => window.link").json_value()
    page.get_by_text("Alle Einstellungen").click()


def test_a_tap_on_a_chart_names_the_season(page):
    page.locator(".sim-drift .bk-events").click()
    expect(page.locator(".sim-drift .sim-label")).to_contain_text("Saison")


def test_english(page):
    go(page, f"{SMALL}&lang=en")
    expect(verdict(page)).to_contain_text("ratings run ahead", timeout=WAIT)
    shows(page, SCENARIO)
