"""A Swiss to its end, and leagues, in processor time and in forecast.py's units."""

from functools import partial
from pathlib import Path

from pydwz.club import Club
from pydwz.club.edits.events import add_event
from pydwz.club.storage.documents import to_documents
from pydwz.forecast import forecast
from tests.benchmarks.bench import best, best_alone
from tests.benchmarks.parts.forecast import peak_megabytes
from tests.browser import harness
from tests.forecast.made_up import running_swiss, swiss, team_league
from tests.forecast.real_leagues import scores_only

LOAD = """
import builtins
from pydwz.club.storage.documents import from_documents
from pydwz.forecast import Forecaster
(event,) = from_documents(documents).events.values()
builtins.first_answer = lambda: Forecaster(event.tournament).result().runs
"""


def in_python(bench, unit):
    event = running_swiss(200, played=3, rounds=9)
    seconds = best_alone(partial(forecast, event, runs=10_000), times=3)
    bench.report("10,000 runs of a Swiss of 200, six rounds to go", 1000 * seconds, "ms")
    bench.report("  in units", seconds / unit, at_most=60)
    larger = best_alone(partial(forecast, running_swiss(800, 3, 9), runs=10_000), times=1)
    bench.report("  four times the players", larger / seconds, "×", at_most=5.5)
    few, many = (peak_megabytes(partial(forecast, event, runs=n)) for n in (3000, 30_000))
    bench.report("  memory", few, "MB")
    bench.report("  memory for ten times the runs", many / few, "×", at_most=1.1)
    bench.report(
        "  everybody's new DWZ", 1000 * best(lambda: forecast(event, runs=500).new, 1), "ms"
    )
    last = best_alone(partial(forecast, swiss(500, rounds=9)), times=1)
    bench.report("100,000 runs of the last round of a Swiss of 500", last, "s", at_most=4)
    league = team_league(12, boards=8, rounds=3)
    for label, each in (("boards", league), ("scores", scores_only(league))):
        units = best_alone(partial(forecast, each)) / unit
        bench.report(f"100,000 seasons of 12 teams from their {label}", units, "units", at_most=10)


def in_browser(bench):
    documents = to_documents(add_event(Club(), running_swiss(200, played=3, rounds=9))[0])
    session = bench.browser.new_browser_cdp_session()

    def seconds():
        """Of Python's thread, as Linux counts them. Others optimise WebAssembly meanwhile."""
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        threads = (t for each in processes for t in Path(f"/proc/{each['id']}/task").glob("*"))
        workers = (t for t in threads if (t / "comm").read_text().startswith("DedicatedWorker"))
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in workers) / 1e9

    with bench.page() as page:
        page.wait_for_load_state()
        harness.run_python(page, LOAD, documents=documents)
        for label in ("the Swiss of 200 in the browser", "  once more"):
            harness.until_python_rests(page)
            began = seconds()
            runs = harness.run_python(page, "result = first_answer()")
            spent = 1000 * (seconds() - began)
            bench.report(f"{label}: its first {runs} runs", spent, "ms", at_most=500)


def run(bench):
    in_python(bench, bench.unit())
    in_browser(bench)
