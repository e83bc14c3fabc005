"""A returning user's list of events, against a stock Pyodide's start."""

from statistics import median

from pydwz.club import dumps
from tests.benchmarks.bench import STOPWATCH
from tests.club.random_club import random_club

SIZES = {"5 events": (30, 5, 300), "60 events of 300 people": (300, 60, 6000)}


def run(bench):
    for label, size in SIZES.items():
        saved = dumps(random_club(*size)).encode()
        file = {"name": "club.json", "mimeType": "application/json", "buffer": saved}
        with bench.page("view=tournament", before=STOPWATCH % "events") as page:
            page.set_input_files("#import-files", file)
            page.click("#import-apply")
            page.locator("#event-list").wait_for()
            ratios = []
            for _ in range(bench.repeat):
                stock = bench.stock_start()
                page.reload(wait_until="commit")
                page.locator("#event-list").wait_for()
                ratios.append(page.evaluate("shownAt") / 1000 / stock)
        bench.report(f"A returning user's list of {label}", median(ratios), "× stock", at_most=0.7)
