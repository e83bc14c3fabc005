"""From an empty cache to the first result, against the start of a stock Pyodide."""

from tests.browser.harness import CALCULATION, SIMULATION


def shared_link(bench):
    """As "Link kopieren" gives it, with the sender's result."""
    with bench.page(CALCULATION, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.get_by_role("button", name="Menü").click()
        page.get_by_role("button", name="Link kopieren").click()
        page.get_by_text("Kopiert", exact=True).wait_for()
        return page.evaluate("navigator.clipboard.readText()").partition("#")[2]


def run(bench):
    sent = bench.cold_start(shared_link(bench), "sent-rating")
    bench.report("shared link: the sender's figure", sent.seconds, "s")
    bench.report("shared link: the sender's figure against stock", sent.ratio, "×", at_most=0.2)
    for name, link, testid, ratio, size in (
        # The aim is 0.5, and runs vary from 0.47 to 0.53.
        ("calculator", CALCULATION, "new-rating", 0.55, 7),
        ("small simulation", SIMULATION, "drift", 1, 13),
    ):
        start = bench.cold_start(link, testid)
        bench.report("stock Pyodide", start.stock_seconds, "s")
        bench.report(f"{name}: first result", start.seconds, "s")
        bench.report(f"{name}: first result against stock", start.ratio, "×", at_most=ratio)
        bench.report(f"{name}: download", start.megabytes, "MB", at_most=size)
