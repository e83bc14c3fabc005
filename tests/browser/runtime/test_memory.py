"""A long session leaves the worker's memory flat."""

from playwright.sync_api import expect

from tests.browser import drivers, harness

# This Python counts no allocated blocks, so the objects are counted: those that the collector
# tracks, and what they hold.
MEASURE = """
import gc
def count():
    gc.collect()
    tracked = gc.get_objects()
    return len({*map(id, tracked), *map(id, gc.get_referents(*tracked))})
result = count()
"""
HEAP = "import pyodide_js; result = pyodide_js._module.HEAPU8.length"
STORE_IS_OPEN = """
import gc
result = any(type(each).__module__ == "pydwz.ui.kit.store.store" for each in gc.get_objects())
"""
# The page's own rehearsals fill caches too, and wait for idle moments that may come only later.
REHEARSE = """
from pydwz.ui.calculator.view import rehearse
for number in range(80):
    rehearse(number)
"""
# Each edit gives another rating, and waits for it.
EDIT = """async ([first, count]) => {
    const field = document.querySelector("[name=dwz]");
    const headline = document.getElementById("headline");
    for (let rating = first; rating < first + count; rating++) {
        await new Promise((shown) => {
            const observer = new MutationObserver(() => shown(observer.disconnect()));
            observer.observe(headline, { childList: true, subtree: true });
            field.value = rating;
            field.dispatchEvent(new Event("input", { bubbles: true }));
        });
    }
}"""


def growth(page, warm_up, work):
    warm_up()
    # Counting takes many megabytes and may itself grow the heap, so that is read in between.
    harness.run_python(page, MEASURE)
    objects, heap = harness.run_python(page, MEASURE), harness.run_python(page, HEAP)
    work()
    heap = harness.run_python(page, HEAP) - heap
    return {"objects": harness.run_python(page, MEASURE) - objects, "heap": heap}


def test_a_thousand_edits(open_page):
    page = open_page("dwz=1200&index=20&born=1980&end=2026-12-01&games=1750g,1500v,1600r")
    expect(page.get_by_test_id("new-rating")).to_be_visible(timeout=60_000)

    def warm_up():
        page.evaluate(EDIT, [1201, 99])
        # The store is imported and opened at the first pause in typing.
        drivers.until(lambda: harness.run_python(page, STORE_IS_OPEN))
        harness.run_python(page, REHEARSE)
        harness.until_python_rests(page)

    grown = growth(page, warm_up, lambda: page.evaluate(EDIT, [1300, 1000]))
    print(grown)
    assert grown["heap"] == 0
    assert grown["objects"] < 500


def test_the_measure_sees_a_leak(open_page):
    page = open_page()
    leak = "import sys; sys.leak = [str(n) for n in range(1000, 3000)]"
    assert growth(page, lambda: None, lambda: harness.run_python(page, leak))["objects"] >= 1900


def test_simulation_after_simulation(open_page):
    page = open_page()
    drift = page.get_by_test_id("drift")

    def simulate(seeds):
        for seed in seeds:
            link = f"view=simulator&runs=2&warmup=2&seasons=2&seed={seed}"
            page.evaluate("(link) => { location.hash = link }", link)
            page.get_by_test_id("settings").get_by_text(f"Startwert des Zufalls: {seed}").wait_for()
            drift.wait_for()
        harness.until_python_rests(page)

    # The view remembers a dozen results.
    grown = growth(page, lambda: simulate(range(10, 23)), lambda: simulate(range(23, 31)))
    print(grown)
    assert grown["heap"] == 0
    assert grown["objects"] < 100
