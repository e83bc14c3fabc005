"""The simulator against dwz-demo, in Python, in the browser and as a command; and its scaling.

dwz-demo's cost per run is known as a multiple of scipy's `ndtr` on a million values, so the
ratios hold on any machine. start.py has the cold start of a link to a simulation.
"""

import json
import subprocess
import sys
import time
from functools import partial
from statistics import median

from pydwz.sim import Federation, Scenario, simulate
from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import STORY
from tests.benchmarks.bench import STOPWATCH, best, best_alone
from tests.browser import harness

RUNS = 60
PEER = {
    "closed": ({"turnover": 0}, 8.5),
    "youth": ({"gap": 350}, 11.0),
    "activity": ({"gap": 350, "schedule": "activity"}, 13.6),
}
PEER_600_PLAYERS = 57.6

IN_WORKER = """
from time import perf_counter
from pydwz.sim import Scenario, simulate
start = perf_counter()
simulate(Scenario.from_dict(keys), runs, seed)
result = perf_counter() - start
"""
# From a new link until the page shows its final drift, with the curve drawn on the way.
IN_VIEW = """async (fragment) => {
  const pane = document.querySelector("#simulator");
  const find = (root) => root.querySelector('[data-testid="drift"]');
  const start = performance.now();
  location.hash = fragment;
  await new Promise((resolve) => {
    let gone = false;
    new MutationObserver(() => (find(pane) ? gone && resolve() : (gone = true)))
      .observe(pane, { subtree: true, childList: true, attributes: true });
  });
  return (performance.now() - start) / 1000;
}"""
CORES = """(value) => void
  Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true })"""
# A started program inherits its parent's peak of memory, and a forked one does not.
ONE_LARGE_RUN = """
import json, os, resource, sys, time
if os.fork():
    sys.exit(os.wait()[1] != 0)
from pydwz.sim import Scenario, simulate
start = time.process_time()
simulate(Scenario.from_dict(json.loads(sys.argv[1])), runs=int(sys.argv[2]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
peak *= 1 if sys.platform == "darwin" else 1024
print(json.dumps([time.process_time() - start, peak]))
"""


def python(*words):
    return subprocess.run([sys.executable, *words], check=True, capture_output=True).stdout


def in_python(bench, unit):
    for name, (keys, cost) in PEER.items():
        seconds = best_alone(partial(simulate, Scenario.from_dict(keys), RUNS))
        bench.report(f"Python, {name}, 60 runs", seconds, "s")
        bench.report(
            f"Python, {name}: faster than dwz-demo", RUNS * cost * unit / seconds, "×", at_least=50
        )
    seconds = best_alone(partial(simulate, Scenario(gap=350, players=600), RUNS), times=3)
    bench.report(
        "Python, 600 players: faster than dwz-demo",
        RUNS * PEER_600_PLAYERS * unit / seconds,
        "×",
        at_least=30,
    )
    seconds = best_alone(partial(simulate, Federation(), 1))
    bench.report("Python, one federation", seconds, "s")
    bench.report("the same in units of ndtr", seconds / unit, at_most=50)
    story = Job.from_dict(STORY)
    bench.report("Python, the story", best(lambda: simulate(story.scenario, story.runs), 3), "s")


def seconds_and_peak(runs, **keys):
    return json.loads(python("-c", ONE_LARGE_RUN, json.dumps(keys), str(runs)))


def scaling(bench):
    for name, keys in (("club", {"gap": 350}), ("federation", {"model": "federation"})):
        (small, _), (large, peak) = (
            seconds_and_peak(1, players=n, **keys) for n in (10_000, 100_000)
        )
        bench.report(f"Python, one {name} of 100,000 players", large, "s")
        bench.report(
            "its cost per player, against 10,000 players", large / small / 10, "×", at_most=1.5
        )
        bench.report("its peak memory", peak / 1e6, "MB", at_most=1000)
    (_, few), (_, many) = (
        seconds_and_peak(runs, players=200_000, warmup=0, seasons=1, rounds=1) for runs in (10, 100)
    )
    bench.report("200,000 players: memory of 100 runs against 10", many / few, "×", at_most=1.1)


def as_command(bench):
    def seconds(*words, times):
        return best(
            lambda: python("-m", "pydwz", "simulate", "gap=350", *words), times, time.perf_counter
        )

    bench.report("pydwz simulate, youth, 60 runs", seconds(times=3), "s")
    one, every = (seconds("--runs", "2000", *more, times=1) for more in (["--cores", "1"], []))
    bench.report("pydwz simulate, youth, 2000 runs", every, "s")
    bench.report("all cores against one", one / every, "×")


def in_browser(bench, unit):
    with bench.page("view=simulator&runs=4&seasons=5") as page:
        page.get_by_test_id("drift").wait_for()
        harness.until_python_rests(page)
        for name, (keys, cost) in PEER.items():
            link = "view=simulator&" + "&".join(f"{key}={value}" for key, value in keys.items())
            computed, shown = [], []
            for seed in range(1, 4):
                page.wait_for_timeout(700)
                computed.append(
                    harness.run_python(page, IN_WORKER, keys=keys, runs=RUNS, seed=seed)
                )
                shown.append(page.evaluate(IN_VIEW, f"{link}&seed={seed}"))
            peer = RUNS * cost * unit
            bench.report(
                f"browser, {name}: faster than dwz-demo natively",
                peer / min(computed),
                "×",
                at_least=8,
            )
            bench.report(
                f"browser, {name}: the same, drawn live in the view",
                peer / min(shown),
                "×",
                at_least=8,
            )
            bench.report(f"browser, {name}: new link to verdict", min(shown), "s")


def story_on_a_first_visit(bench):
    start = bench.cold_start("view=simulator", "story")
    bench.report("the story on a first visit", start.seconds, "s")
    bench.report("the story on a first visit, against stock", start.ratio, "×", at_most=0.3)


def story_and_workers(bench):
    options = {"before": STOPWATCH % "story", "service_workers": "allow", "locale": "de-DE"}
    with bench.page("view=simulator", **options) as page:
        page.get_by_test_id("story").wait_for()
        page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
        ratios = []
        for _ in range(bench.repeat):
            harness.until_python_rests(page)
            stock = bench.stock_start()
            page.reload(wait_until="commit")
            page.locator("body").wait_for(state="attached")
            ratios.append(page.evaluate("shownAt") / 1000 / stock)
        bench.report("the story on a return visit, against stock", median(ratios), "×", at_most=0.3)
        page.evaluate("location.hash = 'view=simulator&gap=350&runs=300'")
        page.get_by_test_id("settings").get_by_text("Läufe: 300").wait_for(state="attached")
        page.evaluate("location.hash = 'view=simulator&page=lab&ask=sweep'")
        page.get_by_label("Werte", exact=True).fill("; ".join(map(str, range(10, 34, 2))))
        times = []
        for cores in (1, 2):
            page.evaluate(CORES, cores)
            start = time.perf_counter()
            page.get_by_role("button", name="Durchrechnen").press("Enter")
            page.get_by_role("button", name="Abbrechen").wait_for()
            page.get_by_role("button", name="Durchrechnen").wait_for()
            times.append(time.perf_counter() - start)
        bench.report("a sweep on two workers against one", times[0] / times[1], "×", at_least=1.6)


def run(bench):
    unit = bench.unit()
    in_python(bench, unit)
    scaling(bench)
    as_command(bench)
    in_browser(bench, unit)
    story_on_a_first_visit(bench)
    story_and_workers(bench)
