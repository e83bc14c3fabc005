"""From file to table, and one edit: in Python, on the command line and in the browser."""

import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path
from statistics import median

from pydwz import dwz, formats
from pydwz.formats import saved
from tests.browser import harness
from tests.formats import event_files as files

SMALL, LARGE, ROUNDS, MEMBERS = 500, 5000, 9, 100_000
WRITERS = {
    "HTML": lambda event: files.html(files.progress(event)).encode(),
    "CSV": lambda event: files.delimited(files.progress(event), ";").encode("cp1252"),
    "TRF": lambda event: files.trf(event).encode(),
    "SWT": files.swt,
    "saved JSON": lambda event: saved.dumps(event).encode(),
    "xlsx": lambda event: files.xlsx(files.progress(event)),
    "PGN": lambda event: files.pgn(event).encode(),
}
# Milliseconds until the result is painted: from a drop, through its preview, or from an edit.
TIMED = """async ({ content, dwz }) => {
    const find = (selector) => document.querySelector(`#tournament ${selector}`);
    const dataTransfer = new DataTransfer();
    if (content) {
        const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], "event"));
    }
    const start = performance.now();
    async function until(isDone) {
        while (!isDone()) {
            if (performance.now() - start > 120000) throw new Error("The page did not change.");
            await new Promise((resolve) => setTimeout(resolve, 4));
        }
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    if (content) {
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        await until(() => find("#import-apply"));
        find("#import-apply").click();
        await until(() => !find("#import-preview") && find("[data-testid=tournament-table]"));
    } else {
        const before = find("#opened").textContent;
        find("#player-dwz").value = dwz;
        find("#player-form").requestSubmit();
        await until(() => find("#opened")?.textContent !== before);
    }
    return performance.now() - start;
}"""


def run(bench):
    events = {size: files.swiss(size, ROUNDS, seed=size) for size in (SMALL, LARGE)}
    contents = {
        name: [write(event) for event in events.values()] for name, write in WRITERS.items()
    }
    members = files.dsb_list(events[SMALL], MEMBERS - SMALL)
    in_python(bench, contents, members)
    on_the_command_line(bench, contents["TRF"])
    in_the_browser(bench, contents, members)


def in_python(bench, contents, members):
    def seconds(*sources):
        times = []
        for _ in range(bench.repeat):
            start = time.process_time()
            assert dwz.evaluate(formats.read(*sources).tournament, today=files.END).players
            times.append(time.process_time() - start)
        return median(times)

    for name, (small, large) in contents.items():
        base = seconds(small)
        bench.report(f"Python: {name}, {SMALL} players, read and rated", 1000 * base, "ms")
        bench.report("  ten times the players", seconds(large) / base, "×")
    bench.report(f"Python: a list of {MEMBERS} rows", seconds(contents["CSV"][0], members), "s")


def on_the_command_line(bench, contents):
    with tempfile.TemporaryDirectory() as folder:
        for size, content in zip((SMALL, LARGE), contents, strict=True):
            (path := Path(folder) / "event").write_bytes(content)
            start = time.perf_counter()
            command = [sys.executable, "-m", "pydwz", "rate", path, "--json"]
            subprocess.run(command, check=True, capture_output=True, cwd=Path(__file__).parents[3])
            bench.report(f"pydwz rate: TRF, {size} players", time.perf_counter() - start, "s")


def in_the_browser(bench, contents, members):
    def drop(page, content):
        milliseconds = page.evaluate(TIMED, {"content": b64encode(content).decode()})
        harness.until_python_rests(page)
        return milliseconds

    def edit(page):
        page.get_by_test_id("tournament-table").locator("tbody [data-action]").first.click()
        page.locator("#opened").wait_for(state="attached")
        times = []
        for typed in ("1500-1", "1900-20", "1600-2", "2000-21", "1500-1"):
            times.append(page.evaluate(TIMED, {"dwz": typed}))
            harness.until_python_rests(page)
        return median(times)

    def undo_all(page):
        while (undo := page.locator("#last-step")).count():
            undo.dispatch_event("click")
            harness.until_python_rests(page)

    for name, (small, large) in contents.items():
        with bench.page("view=tournament") as page:
            page.locator("#import-text").wait_for()
            harness.until_python_rests(page)
            label = f"Browser: {name}, {SMALL} players, first drop to table"
            bench.report(label, drop(page, small), "ms", at_most=1000)
            if name == "HTML":
                bench.report("  an edit", small_edit := edit(page), "ms", at_most=200)
            undo_all(page)
            # The first drop also loads the reader, which would flatter the ratio.
            bench.report("  a second drop", again := drop(page, small), "ms")
            undo_all(page)
            bench.report("  ten times the players", drop(page, large) / again, "×", at_most=12)
            if name == "HTML":
                bench.report("  an edit there", edit(page) / small_edit, "×", at_most=12)
                undo_all(page)
                drop(page, small)
                seconds = drop(page, members) / 1000
                bench.report(f"  a list of {MEMBERS} rows", seconds, "s", at_most=5)
