"""From an empty cache to the first result, against the start of a stock Pyodide."""

from tests.browser.harness import CALCULATION, SIMULATION


def run(bench):
    for name, link, testid, ratio, size in (
        ("calculator", CALCULATION, "new-rating", 0.5, 7),
        ("small simulation", SIMULATION, "drift", 1.5, 13),
    ):
        start = bench.cold_start(link, testid)
        bench.report("stock Pyodide", start.stock_seconds, "s")
        bench.report(f"{name}: first result", start.seconds, "s")
        bench.report(f"{name}: first result against stock", start.ratio, "×", at_most=ratio)
        bench.report(f"{name}: download", start.megabytes, "MB", at_most=size)
