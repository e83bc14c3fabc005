"""The laboratory's screens on a narrow phone, and the further workers."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pydwz.sim import Scenario, entry_errors, simulate
from tests.browser import drivers, harness

SMALL = "gap=350&seasons=6&warmup=2&runs=8&seed=3"
WAIT = 30_000


@pytest.fixture(scope="module")
def page(open_shared_page):
    return open_shared_page("view=simulator&page=lab", viewport={"width": 320, "height": 640})


def go(page, keys):
    page.evaluate("keys => { location.hash = `view=simulator&${keys}` }", keys)


def ask(page, question, settings="", model="Verein"):
    if settings:
        go(page, settings)
        expect(page.locator(".lab")).to_have_count(0, timeout=WAIT)
        page.get_by_test_id("drift").wait_for(state="attached", timeout=WAIT)
    go(page, "page=lab")
    page.get_by_role("link", name=question).click(timeout=WAIT)
    expect(page.get_by_role("heading", name=question)).to_be_focused()
    if settings:
        page.locator(".lab-models").get_by_role("button", name=model).click()


def test_findings_are_computed_on_request_and_the_link_keeps_the_question(page, axe):
    ask(page, "Ist eine Erst-DWZ zu hoch?")
    assert "page=findings&question=entry" in page.url
    page.get_by_role("button", name="Hier nachrechnen").click()
    expect(page.get_by_test_id("agreement")).to_contain_text("8 von 8", timeout=WAIT)
    errors = entry_errors(500)
    row = page.locator("tr", has_text="+116")
    expect(row).to_contain_text(f"{errors[errors == errors].mean():+.0f}")
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)


def test_enter_starts_a_sweep_whose_labels_are_whole(page, axe):
    ask(page, "Was ändert ein anderer Wert?", SMALL)
    page.get_by_label("Einstellung", exact=True).select_option("t")
    values = page.get_by_label("Werte", exact=True)
    values.fill("17,22,5,43")
    values.press("Enter")
    expect(values).to_have_accessible_description(re.compile("unklar, welches Komma"))
    values.fill("17, 22,5, 43")
    values.press("Enter")
    expect(page.get_by_test_id("best")).to_contain_text("43", timeout=WAIT)
    labels = page.locator(".lab-chart svg text")
    expect(labels).to_contain_text(["17", "±", "22,5", "±", "43", "±", "Ziel 0"])
    frame = page.locator(".lab-chart svg").bounding_box()
    for box in (label.bounding_box() for label in labels.all()):
        assert frame["x"] - 1 <= box["x"] <= frame["x"] + frame["width"] - box["width"] + 1
    assert axe(page) == []
    with page.expect_download() as saved:
        page.get_by_role("button", name="Jugendteiler t: Drift als SVG speichern").click()
    assert "Startwert des Zufalls: 3" in Path(saved.value.path()).read_text(encoding="utf-8")
    expect(page.get_by_role("button", name="Reihe als CSV")).to_be_visible()


def test_a_pasted_list_is_asked_about_and_shows_its_result(page):
    ask(page, "Wie geht es mit meinem Verein weiter?")
    rows = "".join(f"P{n}, A\t{1200 + 20 * n}\t{1960 + n}\n" for n in range(40))
    page.evaluate(harness.PASTE, f"Name\tDWZ\tGeburtsjahr\n{rows}Tipp, Tom\t175\t1990")
    expect(page.locator("#lab-question")).to_contain_text("Tipp, Tom (175)", timeout=WAIT)
    page.get_by_role("button", name="Tippfehler").click()
    expect(page).to_have_url(re.compile("start=list"))
    expect(page.get_by_test_id("drift")).to_be_in_viewport(timeout=WAIT)


def test_a_further_worker_gives_the_same_figures_and_is_released(page):
    ask(page, "Was ändert ein anderer Wert?")
    code = """
import asyncio, builtins
from pydwz.sim import Scenario
from pydwz.ui.simulator.worker_pool import WorkerPool
async def play():
    with WorkerPool() as pool:
        while not pool.tasks_done_elsewhere:
            found = await pool.play([Scenario(t=t) for t in (20, 40)], 30, 1, lambda *_: None)
    builtins.drifts = {str(s.t): result.drift.tolist() for s, result in found.items()}
builtins.playing = asyncio.ensure_future(play())
"""
    if page.evaluate("navigator.hardwareConcurrency") < 2:
        pytest.skip("one core has no room for a further worker")
    harness.run_python(page, code)
    drivers.until(lambda: harness.run_python(page, "result = playing.done()"))
    native = {str(t): simulate(Scenario(t=t), 30, 1).drift.tolist() for t in (20.0, 40.0)}
    assert harness.run_python(page, "result = drifts") == native
    drivers.until(lambda: page.evaluate("1") and len(page.workers) == 1)


def test_a_cancelled_search_starts_again_and_finds_what_the_command_does(page):
    # A long search, since a small one can be over before the key is pressed.
    go(page, "page=lab&ask=search&model=federation&players=10000&runs=3")
    expect(page.locator(".lab")).to_contain_text("Läufe: 3", timeout=WAIT)
    page.get_by_role("button", name="Konstanten suchen").press("Enter")
    page.get_by_role("button", name="Abbrechen").press("Enter")
    expect(page.get_by_role("alert").get_by_text("Abgebrochen")).to_be_visible()
    keys = ["model=federation", "players=100", "seasons=4", "reform_after=1"]
    ask(page, "Welche Regeln halten die DWZ stabil?", f"{'&'.join(keys)}&runs=2", "Verband")
    page.get_by_role("button", name="Konstanten suchen").press("Enter")
    command = [sys.executable, "-m", "pydwz", "simulate", *keys, "--runs=2", "--search"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    tried = re.search(r"(\d+) tried", printed)[1]
    expect(page.get_by_test_id("confirmation")).to_contain_text(f": {tried}.", timeout=WAIT)
    best = re.findall(r"=([\d.]+)", re.search("Best: .*", printed)[0])
    found = page.locator(".lab-table tbody td:last-child").all_inner_texts()
    assert found[:5] == [value.replace(".", ",") for value in best]
    page.get_by_role("button", name="Konstanten übernehmen").click()
    for key in re.search("pydwz simulate (.*)", printed)[1].split():
        expect(page).to_have_url(re.compile(re.escape(key)))
