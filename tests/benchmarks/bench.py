"""What a benchmark measures with. The site and the browser start only if it uses them."""

import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np
from scipy.special import ndtr

from pydwz.bundle import fetch
from pydwz.bundle.assemble import build
from pydwz.bundle.pins import PYODIDE
from tests.benchmarks.throttle import SlowLine, slow_processor
from tests.browser import harness

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><body><script>
new Worker("worker.js", {type: "module"}).onmessage = () =>
  document.body.innerHTML = '<p data-testid="stock">0</p>';
</script>"""
STOCK_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'

# Notes when the element first has a digit, looking into shadow roots too.
STOPWATCH = """
const find = (root) => root.querySelector('[data-testid="%s"]') ??
  [...root.querySelectorAll("*")].map((each) => each.shadowRoot && find(each.shadowRoot))
    .find(Boolean);
window.shownAt = new Promise((resolve) => {
  const timer = setInterval(() => {
    if (!/\\d/.test(find(document)?.textContent ?? "")) return;
    clearInterval(timer);
    resolve(performance.now());
  }, 20);
});
"""


def best(work, times=9, timer=time.process_time):
    return min(repeat(work, number=1, repeat=times, timer=timer))


def best_alone(work, times=9):
    """In a new process, so that the figure does not depend on which benchmarks ran before."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(best, work, times).result()


@dataclass
class Start:
    """Medians of cold starts. `ratio` is to a stock Pyodide's start, measured in between."""

    seconds: float
    stock_seconds: float
    ratio: float
    megabytes: float


class Bench(ExitStack):
    def __init__(self, slow, repeat):
        super().__init__()
        self.slow = slow
        self.repeat = repeat
        self.missed = []

    def unit(self):
        """The seconds in which the costs of other programs are known."""
        values = np.random.default_rng(1).standard_normal(1_000_000)
        seconds = best(lambda: ndtr(values))
        self.report("scipy's ndtr on a million values", 1000 * seconds, "ms")
        return seconds

    def report(self, label, value, unit="", *, at_most=None, at_least=None):
        """Prints a figure. Past its limit the run fails, except in the slow profile."""
        limit = f"at most {at_most}" if at_most else f"at least {at_least}" if at_least else ""
        over = (at_most and value > at_most) or (at_least and value < at_least)
        if over and not self.slow:
            self.missed.append(label)
            limit += ": MISSED"
        print(f"  {label:<58}{value:>10.2f} {unit:<8}{limit}", flush=True)

    @cached_property
    def server(self):
        """A host that compresses nothing, with the site at site/ and a stock Pyodide at stock/."""
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        build(folder / "site")
        shutil.copytree(fetch.npm_package(PYODIDE), folder / "stock")
        (folder / "stock/index.html").write_text(STOCK_PAGE)
        (folder / "stock/worker.js").write_text(STOCK_WORKER)
        handler = SlowLine if self.slow else harness.RecordingHandler
        return self.enter_context(harness.serve(folder, handler))

    @cached_property
    def browser(self):
        return self.enter_context(harness.chromium())

    @contextmanager
    def page(self, fragment="", *, path="site/index.html", before="", **options):
        """A page with an empty cache, opened at the link's `fragment`. It does not wait."""
        url = f"{self.server.url}{path}#{fragment.removeprefix('#')}"
        context = self.browser.new_context(
            **{"viewport": harness.DESKTOP, "service_workers": "block"} | options
        )
        context.set_default_timeout(300_000)
        context.add_init_script(before)
        page = context.new_page()
        with ExitStack() as stack:
            stack.callback(context.close)
            if self.slow:
                page.goto(f"{self.server.url}stock/package.json")
                stack.enter_context(slow_processor(self.browser))
            self.server.sent.clear()
            page.goto(url, wait_until="commit")
            yield page

    def cold_start(self, fragment, testid):
        """From opening the link until `[data-testid=testid]` shows a number."""
        stock, ours = [], []
        for _ in range(self.repeat):
            stock.append(self.stock_start())
            ours.append(self._start(fragment, testid, "site/index.html"))
        seconds, sizes = zip(*ours, strict=True)
        ratio = median(mine / theirs for mine, theirs in zip(seconds, stock, strict=True))
        return Start(median(seconds), median(stock), ratio, median(sizes) / 1e6)

    def stock_start(self):
        """In seconds."""
        return self._start("", "stock", "stock/index.html")[0]

    def _start(self, fragment, testid, path):
        with self.page(fragment, path=path, before=STOPWATCH % testid) as page:
            page.locator("body").wait_for(state="attached")
            milliseconds = page.evaluate(
                "Promise.race([shownAt, new Promise((_, no) => setTimeout(no, 3e5, 'timeout'))])"
            )
            return milliseconds / 1000, sum(size for _, size in self.server.sent)
