"""One player's future: in Python, on the command line, and under a slider in the browser."""

import subprocess
import sys
import time
from functools import partial
from statistics import median

from pydwz.sim import PlayerScenario, simulate_player
from tests.benchmarks.bench import best, best_alone
from tests.browser import harness

PLAYERS = {
    "adult": "dwz=1600-20&born=1980&strength=1700&learning=60&games=21&seasons=3&target=1800",
    "child without a DWZ": "dwz=0&born=2018&strength=1100&learning=150&games=21&seasons=3",
}
STEPS = 15
# From the key to the frame that shows the moved fan, and to the one that shows all runs.
STEP = """(handle, key) => new Promise((done) => {
    const fan = () => document.querySelector(".future-fan polygon").getAttribute("points");
    const runs = () => document.querySelector("[data-testid=future]").dataset.runs;
    const [before, start] = [fan(), performance.now()];
    const painted = () => new Promise((shown) =>
        requestAnimationFrame(() => setTimeout(() => shown(performance.now() - start))));
    let first;
    new MutationObserver((_, observer) => {
        if (fan() !== before) first ??= painted();
        if (!first || runs() !== "4000") return;
        observer.disconnect();
        done(Promise.all([first, painted()]));
    }).observe(document.querySelector("#future"), { subtree: true, attributes: true });
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def sliding(page, number):
    handle, times = page.locator(".noUi-handle").nth(number), []
    for _ in range(STEPS):
        harness.until_python_rests(page)
        times.append(handle.evaluate(STEP, "ArrowRight"))
    return map(median, zip(*times, strict=True))


def run(bench):
    for name, link in PLAYERS.items():
        scenario = PlayerScenario.from_dict(dict(pair.split("=") for pair in link.split("&")))
        seconds = best_alone(partial(simulate_player, scenario))
        bench.report(f"Python, {name}, 4,000 runs", 1000 * seconds, "ms", at_most=150)
    words = ["-m", "pydwz", "simulate", "model=player", *PLAYERS["adult"].split("&")]
    command = partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
    bench.report("command line", best(command, 5, time.perf_counter), "s", at_most=1)

    start = bench.cold_start(f"view=simulator&model=player&{PLAYERS['adult']}", "future")
    bench.report("first sentence, to a stock Pyodide's start", start.ratio, "×")
    bench.report("downloaded by then", start.megabytes, "MB")
    for name, link in PLAYERS.items():
        with bench.page(f"view=simulator&model=player&{link}", viewport=harness.PHONE) as page:
            page.locator(".noUi-handle").nth(3).wait_for()
            for number, slider in ((0, "strength"), (2, "games")):
                first, refined = sliding(page, number)
                bench.report(f"{name}, {slider}: first answer", first, "ms", at_most=80)
                bench.report(f"{name}, {slider}: 4,000 runs", refined, "ms", at_most=600)
