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
# Milliseconds from a drop or an edit until the first row's text has changed and is painted.
TIMED = """async ({ content, index }) => {
    const { findDeep } = await import(new URL("js/panes.js", location));
    const find = (selector) => findDeep(document.querySelector("#tournament"), selector);
    const dataTransfer = new DataTransfer();
    if (content) {
        const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], "event"));
    }
    const before = find("#row-0")?.textContent;
    const start = performance.now();
    if (content) document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    else {
        find("#cell-index-0").value = index;
        find("#cell-index-0").dispatchEvent(new Event("change", { bubbles: true }));
    }
    while (find("#row-0")?.textContent === before) {
        if (performance.now() - start > 120000) throw new Error("The table did not change.");
        await new Promise((resolve) => setTimeout(resolve, 4));
    }
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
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
            subprocess.run(command, check=True, capture_output=True, cwd=Path(__file__).parents[2])
            bench.report(f"pydwz rate: TRF, {size} players", time.perf_counter() - start, "s")


def in_the_browser(bench, contents, members):
    def drop(page, content):
        milliseconds = page.evaluate(TIMED, {"content": b64encode(content).decode()})
        page.wait_for_timeout(1500)
        return milliseconds

    def edit(page):
        times = []
        for index in ("1", "20", "2", "21", "1"):
            times.append(page.evaluate(TIMED, {"index": index}))
            page.wait_for_timeout(1000)
        return median(times)

    def close(page):
        page.locator("#close").click()
        page.locator(".invitation").wait_for()

    for name, (small, large) in contents.items():
        with bench.page("view=tournament") as page:
            page.locator("#paste").wait_for()
            page.wait_for_timeout(1000)
            label = f"Browser: {name}, {SMALL} players, first drop to table"
            bench.report(label, drop(page, small), "ms", at_most=1000)
            if name == "HTML":
                seconds = drop(page, members) / 1000
                bench.report(f"  a list of {MEMBERS} rows", seconds, "s", at_most=5)
                bench.report("  an edit", small_edit := edit(page), "ms", at_most=200)
            close(page)
            # The first drop also loads the reader, which would flatter the ratio.
            bench.report("  a second drop", again := drop(page, small), "ms")
            close(page)
            bench.report("  ten times the players", drop(page, large) / again, "×", at_most=12)
            if name == "HTML":
                bench.report("  an edit there", edit(page) / small_edit, "×", at_most=12)
