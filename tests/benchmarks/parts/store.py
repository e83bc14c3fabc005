"""The store in the browser, from the call until the change is on disk."""

from tests.browser import harness

MEASURE = """
from statistics import median
from time import perf_counter
from pydwz.text import Text
from pydwz.ui.kit.store import Collection, Store
from pydwz.ui.kit.store.browser import BrowserBackend

async def milliseconds(work):
    start = perf_counter()
    await work
    return 1000 * (perf_counter() - start)

async def main():
    tab = lambda: Store(Collection(f"club of {people}"), BrowserBackend()).open()
    store, label = await tab(), Text("Ergebnis", "Result")
    games = [[f"p{n}", f"p{n + 1}", n % 9, "1-0"] for n in range(100)]
    record = {f"p{n}": {"name": f"Kind {n}", "born": 2015} for n in range(people)}
    record |= {f"e{n}": {"name": f"Turnier {n}", "games": games} for n in range(people // 5)}
    filling = await milliseconds(store.change(lambda found: record, label))
    edit = lambda n: store.change(lambda found: {"e0": found["e0"] | {"name": n}}, label)
    edits = [await milliseconds(edit(n)) for n in range(60)]
    rows = [[f"Spieler, Nummer {n}", n, 1500, 20, 1980, "SC Turm"] for n in range(100_000)]
    await store.change(lambda _: {}, aside=lambda _: {"list": rows})
    opening = await milliseconds(tab())
    return filling, median(edits[30:]), opening, await milliseconds(store.side_document("list"))
result = main()
"""


def run(bench):
    with bench.page() as page:
        page.wait_for_load_state()
        small = harness.run_python(page, MEASURE, people=300)
        large = harness.run_python(page, MEASURE, people=3000)
    bench.report("An edit among 300 people and 60 events", small[1], "ms")
    bench.report("An edit among 3,000 people and 600 events", large[1], "ms")
    bench.report("Storing all 3,600 documents", large[0], "ms")
    bench.report("Reading 360 documents", small[2], "ms")
    bench.report("Reading 3,600 documents", large[2], "ms")
    bench.report("Reading a list of 100,000 players", large[3], "ms")
