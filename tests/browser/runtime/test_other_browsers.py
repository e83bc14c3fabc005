"""Calculator, store, import and simulation in Firefox and WebKit. All other tests use Chromium."""

import json
import os
import shutil

import pytest

from pydwz.sim import Scenario, simulate
from tests.browser import drivers, harness

NEEDS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}
# The DSB's example: an adult at 1600 who beats a 1750 goes to 1620.
EVENT = {
    "format": "pydwz",
    "version": 1,
    "end": "2026-12-01",
    "players": [
        {"id": "A", "name": "Müller, Jörg", "dwz": 1600, "index": 20, "born": 1980},
        {"id": "B", "name": "Brandt, Eva", "dwz": 1750, "index": 20, "born": 1980},
    ],
    "games": [{"round": 1, "white": "A", "black": "B", "result": "1:0"}],
}
DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([arguments[0]], "turnier.json"));
const drop = Object.assign(new Event("drop", { bubbles: true }), { dataTransfer });
document.body.dispatchEvent(drop);
"""
RARE_IMPORT = """
import(new URL("js/runtime/python.js", location))
    .then(({ call }) => call("builtins:eval", "__import__('colorsys').__name__"))
    .catch(String).then((name) => (window.rare = name));
"""
WRITE_THEN_READ_FOR_EVER = """
import(new URL("js/storage/database.js", location)).then(async ({ connect, result, transact }) => {
    const database = await connect("trial", (fresh) => fresh.createObjectStore("rows"));
    await transact(database, "readwrite", ({ rows }) => rows.put(1, 1));
    window.written = true;
    await transact(database, "readonly", async ({ rows }) => {
        for (;;) await result(rows.get(1));
    });
}).catch((error) => (window.written ??= String(error)));
"""
WATCH = """
window.problems = [];
addEventListener("error", ({ message }) => problems.push(message));
addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => problems.push(blockedURI));
console.error = (...words) => problems.push(words.join(" "));
"""


@pytest.fixture(scope="module", params=NEEDS)
def driver(request, site, tmp_path_factory):
    absent = [program for program in NEEDS[request.param] if not shutil.which(program)]
    if absent:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{absent[0]} is not installed")
    start = getattr(drivers, request.param)
    with harness.serve(site) as host, start(tmp_path_factory.mktemp(request.param)) as running:
        running.host = host
        running.open(f"{host.url}#end=2026-12-01&born=1980")
        running.run(WATCH)
        yield running


@pytest.fixture(autouse=True)
def no_errors(driver):
    yield
    assert driver.run("return window.problems?.splice(0) ?? []") == []


def test_the_calculator_answers_typing(driver):
    driver.type("[name=dwz]", "1600-20")
    driver.type("[data-field=dwz]", "1750g")
    assert drivers.until(lambda: driver.text("[data-testid=new-rating]") == "1620")


def test_the_store_keeps_entries_and_their_undo_over_a_reload(driver):
    def is_stored():
        return driver.run("return !Object.keys(localStorage).some((k) => / calculator /.test(k))")

    def field():
        return driver.run("return find('[name=born]')?.value")

    # The page was opened at a link, which may still be somebody's.
    drivers.until(lambda: driver.run("return !!find('#clear')"))
    driver.run("find('[data-do=own]').click()")
    drivers.until(lambda: driver.run("return find('#linked').hidden"))
    driver.run("find('[name=born]').value = ''")
    driver.type("[name=born]", "1977")
    driver.run("find('#clear').click()")
    drivers.until(lambda: driver.run("return !!find('.undo')"))
    drivers.until(is_stored)
    driver.open(f"{driver.host.url}{harness.BLANK}")
    driver.open(driver.host.url)
    driver.run(WATCH)
    drivers.until(lambda: driver.run("return !!find('#clear')"))
    driver.run("find('#calculator [data-opens=menu]').click()")
    drivers.until(lambda: driver.run("return !!find('#last-step')"))
    assert field() == ""
    driver.run("find('#last-step').click()")
    assert drivers.until(field) == "1977"


def test_a_dropped_tournament_is_rated(driver):
    driver.run("location.hash = 'view=tournament'")
    drivers.until(lambda: driver.run("return !!find('input[type=file]')"))
    driver.run(DROP, json.dumps(EVENT))
    driver.text("#import-apply")
    driver.run("find('#import-apply').click()")
    table = driver.text("[data-testid=tournament-table]")
    assert "Müller, Jörg" in table
    assert "1620" in table


def test_a_simulation_gives_the_native_result(driver):
    driver.run("location.hash = arguments[0]", f"{harness.SIMULATION}&gap=350&lang=en")
    native = simulate(Scenario.from_dict({"seasons": 5, "gap": 350}), runs=4, seed=1).drift.mean()
    shown = float(driver.text("[data-testid=drift]").replace("−", "-"))
    assert shown == pytest.approx(native, abs=0.5)
    driver.run("find('#sim-charts').open = true")
    assert drivers.until(lambda: driver.run("return !!find('svg[version] text')"))


def test_a_page_that_is_left_while_it_reads_does_not_block_the_next(driver):
    for page in ("help.html", "licences.html"):
        driver.open(f"{driver.host.url}{page}")
        driver.run(WRITE_THEN_READ_FOR_EVER)
        assert drivers.until(lambda: driver.run("return window.written"), 20) is True
    driver.open(driver.host.url)
    driver.run(WATCH)


def test_it_starts_again_without_the_server(driver):
    driver.text("[data-testid=offline-ready]")
    driver.host.shutdown()
    driver.host.server_close()
    driver.open(f"{driver.host.url}index.html#{harness.CALCULATION}")
    assert driver.text("[data-testid=new-rating]") == "1620"
    driver.run("location.hash = 'view=season'")
    assert driver.text("#people-title")
    driver.run(RARE_IMPORT)
    assert drivers.until(lambda: driver.run("return window.rare")) == "colorsys"
