"""The simulator under `panel serve` and in a notebook, on a Python that Panel supports.

tests/check.py makes that Python's environment.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pydwz.sim import Scenario, simulate
from tests.browser import drivers
from tests.check import PANEL_PYTHON, ROOT

PYTHON = Path(os.environ.get("PYDWZ_PANEL_PYTHON") or PANEL_PYTHON)
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
APP = (
    "from pydwz.app import simulator\napp = simulator('en', gap=350, seasons=4, warmup=1, runs=5)\n"
)
WAIT = {"timeout": 40_000}

pytestmark = pytest.mark.skipif(
    not PYTHON.exists() and not os.environ.get("CI"),
    reason="Panel needs Python 3.12. With one, or with micromamba, run tests/check.py.",
)

# Run by a real kernel, whose event loop turns between the cells.
NOTEBOOK = """
import sys, nbformat
from nbclient import NotebookClient
cells = [nbformat.v4.new_code_cell(source) for source in sys.argv[1:]]
NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=90).execute()
print([list(output.get("data", ())) for output in cells[1].outputs], cells[-1].outputs)
"""
USE = """
import asyncio
for each in app.select(pn.widgets.Button):
    if each.label in ("Change the settings", "More charts"):
        each.clicks += 1
while not app.select(pn.widgets.Select):
    await asyncio.sleep(0.02)
(rules,) = (each for each in app.select(pn.widgets.Select) if each.label == "Rules")
rules.value = "old"
def shown():
    return "".join(each.object for each in app.select(pn.pane.HTML))
while "Rules before 2026 ·" not in shown() or "One club at the end" not in shown():
    await asyncio.sleep(0.02)
figure = shown().split('data-testid="drift">')[1].replace("<span>-</span>", "-")
print("DRIFT", figure.split("<")[0])
"""


def drift(**more):
    scenario = Scenario(gap=350, seasons=4, warmup=1, **more)
    return f"{round(simulate(scenario, 5, 1).drift.mean()):+}"


def test_it_runs_in_a_notebook():
    cells = ["import panel as pn; pn.extension()", APP + "app", USE]
    environment = ENVIRONMENT | {"PATH": f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        [PYTHON, "-c", NOTEBOOK, *cells], capture_output=True, text=True, env=environment
    )
    assert "application/vnd.holoviews_exec" in done.stdout, done.stderr
    assert f"DRIFT {drift(edition='old')}" in done.stdout


def test_it_runs_under_panel_serve(tmp_path, browser):
    (tmp_path / "drift.py").write_text(APP + "app.servable()")
    command = [PYTHON, "-m", "panel", "serve", "drift.py", "--address=localhost", "--port=0"]
    log = tmp_path / "log"
    with (
        log.open("w") as output,
        drivers.running(command, cwd=tmp_path, env=ENVIRONMENT, stdout=output, stderr=output),
        browser.new_context() as context,
    ):
        url = drivers.until(lambda: re.search(r"http://\S+/drift", log.read_text()))[0]
        context.route(lambda address: not address.startswith(url[:-5]), lambda route: route.abort())
        page = context.new_page()
        page.goto(url, **WAIT)
        expect(page.get_by_test_id("drift")).to_have_text(drift(), **WAIT)
        page.get_by_text("Change the settings").click()
        page.get_by_label("Rules", exact=True).select_option(label="Rules before 2026")
        expect(page.get_by_test_id("drift")).to_have_text(drift(edition="old"), **WAIT)
        page.get_by_text("More charts").click()
        expect(page.get_by_role("img", name="One club at the end")).to_be_visible(**WAIT)
    assert "Traceback" not in log.read_text()


LABORATORY = """
import asyncio, panel as pn
from pydwz.app import simulator
async def use():
    app = simulator("en", gap=350, seasons=3, warmup=1, runs=3, players=20)
    async def find(kind, label):
        while not (found := [each for each in app.select(kind) if each.label == label]):
            await asyncio.sleep(0.02)
        return found[0]
    async def shows(words):
        while not any(words in each.object for each in app.select(pn.pane.HTML)):
            await asyncio.sleep(0.02)
    await shows('data-testid="drift"')
    (await find(pn.widgets.Button, "Lab")).clicks += 1
    (await find(pn.widgets.Select, "Question")).value = "sweep"
    (await find(pn.widgets.TextInput, "Values")).value_input = "17; 43"
    (await find(pn.widgets.Button, "Run the sweep")).clicks += 1
    await shows("43: ")
    await shows('data-testid="best"')
    (await find(pn.widgets.Select, "Measure")).value = "slope"
    await shows("t: Final slope")
    (await find(pn.widgets.Select, "Finding")).value = "entry"
    await shows("control experiment")
    (await find(pn.widgets.Button, "Compute it here")).clicks += 1
    await shows("8 of 8")
    (await find(pn.widgets.Button, "Search the constants")).clicks += 1
    await shows('data-testid="confirmation"')
    rows = "".join(f"P{n}, A;{175 + 1200 * bool(n)};1980\\n" for n in range(12))
    (await find(pn.widgets.FileInput, "Player list")).value = f"Name;DWZ;Born\\n{rows}".encode()
    (await find(pn.widgets.Button, "Mistyped: count as having no DWZ")).clicks += 1
    await shows("List of 12 players")
asyncio.run(asyncio.wait_for(use(), 60))
"""


def test_its_laboratory_works_through_widgets():
    done = subprocess.run(
        [PYTHON, "-c", LABORATORY], capture_output=True, text=True, env=ENVIRONMENT
    )
    assert (done.returncode, done.stderr) == (0, "")
