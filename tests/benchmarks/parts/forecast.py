"""Forecasts, in units of scipy's `ndtr` on a million values. A plain numpy simulation of 100,000
seasons of 12 teams and 8 boards after round 3, board by board, costs 105 of them.
"""

import tracemalloc
from functools import partial
from statistics import median

from pydwz.forecast.forecaster import forecast
from tests.benchmarks.bench import best, best_alone
from tests.browser import harness
from tests.browser.forecast_page import forecast_in, open_forecast
from tests.forecast.made_up import all_play_all, swiss, team_league

PLAIN = 105
# From choosing a result until the frame that shows its answer, in milliseconds.
WHAT_IF = """(select) => new Promise((resolve) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  });
  watcher.observe(select.getRootNode(), { subtree: true, childList: true, characterData: true });
  select.value = select.value === "win" ? "loss" : "win";
  select.dispatchEvent(new Event("change", { bubbles: true }));
})"""


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def in_python(bench, unit):
    league = team_league(12, boards=8, rounds=3)
    seconds = best_alone(partial(forecast, league))
    bench.report("100,000 seasons, 12 teams, 8 boards", 1000 * seconds, "ms")
    bench.report("  in units", seconds / unit, at_most=20)
    bench.report("  times faster than plain numpy", PLAIN * unit / seconds, "×")
    tenfold = best_alone(partial(forecast, league, runs=1_000_000), times=1)
    bench.report("  ten times the runs", tenfold / seconds, "×", at_most=12)
    larger = team_league(24, boards=8, rounds=3, legs=2)
    bench.report("  10.75 times the matches", best(lambda: forecast(larger), 1) / seconds, "×")
    few, many = (peak_megabytes(lambda n=n: forecast(league, runs=n)) for n in (10**5, 10**6))
    bench.report("  memory", few, "MB")
    bench.report("  memory for ten times the runs", many / few, "×", at_most=1.1)
    bench.report(
        "  everybody's new DWZ", 1000 * best(lambda: forecast(league, runs=4000).new), "ms"
    )
    for label, event in (
        ("a round robin of 10 after round 3", all_play_all(10, rounds=3)),
        ("the last round of a Swiss of 50", swiss(50, rounds=7)),
        ("the last round of a Swiss of 500", swiss(500, rounds=9)),
    ):
        bench.report(f"100,000 runs of {label}", best(lambda e=event: forecast(e), times=1), "s")


def what_if(page, times):
    page.locator("#forecast-page-what-if").click()
    select = page.locator("[data-action='forecast.fix']").first
    spans = []
    for _ in range(times):
        harness.until_python_rests(page)
        spans.append(select.evaluate(WHAT_IF))
    return median(spans)


def in_browser(bench, unit):
    league = team_league(12, boards=8, rounds=3)
    with bench.page() as page:
        page.wait_for_load_state()
        seconds = min(forecast_in(page, league, 100_000)["seconds"] for _ in range(3))
        bench.report("100,000 seasons in the browser", 1000 * seconds, "ms")
        bench.report("  in units", seconds / unit, at_most=80)
        open_forecast(page, league)
        bench.report("  a what-if's first answer", what_if(page, 5), "ms", at_most=300)
    with bench.page() as page:
        page.wait_for_load_state()
        open_forecast(page, swiss(500, rounds=9))
        bench.report("a what-if in a Swiss of 500, in the browser", what_if(page, 1), "ms")


def run(bench):
    unit = bench.unit()
    in_python(bench, unit)
    in_browser(bench, unit)
