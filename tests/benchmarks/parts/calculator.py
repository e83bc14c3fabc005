"""One player's result: per keystroke in the browser, per call in Python, per command."""

import random
import re
import subprocess
import sys
from datetime import date
from statistics import median
from timeit import repeat

from pydwz.calculator import calculate
from pydwz.notation.link import from_link
from tests.benchmarks.bench import STOPWATCH as FIRST_DIGIT
from tests.browser import harness

# From the input event until the page is laid out with the answer.
STOPWATCH = """() => {
  window.times = [];
  let typed, done;
  addEventListener("input", (event) => {
    typed = event.timeStamp;
    window.painted = new Promise((resolve) => (done = resolve));
  }, true);
  // Not every keystroke changes the headline, but each changes its game's expectation.
  const why = document.querySelector("#games .why");
  new MutationObserver(() => {
    document.body.offsetHeight;
    times.push(performance.now() - typed);
    setTimeout(done, 60);
  }).observe(why, { childList: true });
}"""


def games(count, elo=False):
    chance = random.Random(count)

    def opponent():
        return "/".join(str(chance.randint(1400, 2100)) for _ in range(1 + elo))

    return ",".join(opponent() + chance.choice("grv") for _ in range(count))


def keystroke(bench, count, elo):
    link = f"dwz=1700-20&born=1980&end=2026-12-01&games={games(count, elo)}" + "&elo=1800" * elo
    with bench.page(link) as page:
        page.locator("#games li").nth(count).wait_for()
        page.locator(".more b").nth(count - 1).filter(has_text=re.compile(r"\d")).wait_for()
        page.evaluate(STOPWATCH)
        field = page.get_by_label("DWZ des Gegners").first
        for number in range(1, 42):
            field.evaluate("field => (field.focus(), field.setSelectionRange(1, 2))")
            # A typist's pace. Sooner, the key would wait for the frame that shows the selection.
            page.wait_for_timeout(100)
            page.keyboard.press(str(2 + number % 8))
            page.evaluate("painted")
        return median(page.evaluate("times"))


def return_visit(bench, count):
    """From opening the page until the last result shows, as a share of a stock Pyodide's start."""
    link = f"dwz=1700-20&born=1980&end=2026-12-01&games={games(count)}"
    ratios = []
    with bench.page(link, before=FIRST_DIGIT % "new-rating", service_workers="allow") as page:
        page.get_by_role("button", name="Als meine speichern").click()
        page.get_by_test_id("offline-ready").wait_for()
        home = page.url.partition("#")[0]
        for _ in range(bench.repeat):
            page.goto(f"{bench.server.url}{harness.BLANK}")
            stock = bench.stock_start()
            page.goto(home, wait_until="commit")
            page.locator("body").wait_for(state="attached")
            ratios.append(page.evaluate("shownAt") / 1000 / stock)
    return median(ratios)


def run(bench):
    for count in (9, 100):
        label = f"return visit: last result against stock, {count} games"
        bench.report(label, return_visit(bench, count), "×", at_most=0.15)
    for count, limit in ((9, 16), (100, 50)):
        for elo in (False, True):
            label = f"keystroke to result, {count} games{', DWZ and Elo' * elo}"
            bench.report(label, keystroke(bench, count, elo), "ms", at_most=limit)
    for count in (9, 100):
        keys = {"dwz": "1700-20", "games": games(count)}
        times = repeat(
            lambda keys=keys: calculate(from_link(keys), date.today()), number=1, repeat=51
        )
        bench.report(f"Python, {count} games", 1000 * median(times), "ms")
        command = [sys.executable, "-m", "pydwz", "calc", "--dwz", "1700-20", keys["games"]]
        times = repeat(
            lambda command=command: subprocess.run(command, check=True, capture_output=True),
            number=1,
        )
        bench.report(f"pydwz calc, {count} games", 1000 * median(times), "ms")
