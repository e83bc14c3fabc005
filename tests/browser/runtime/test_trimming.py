"""The build leaves modules out of each download. Rare paths and errors must work all the same."""

import re
from itertools import product

import pytest
from playwright.sync_api import Error, expect

from tests.browser import harness
from tests.browser.harness import run_python

EVERY_MODULE = """
import sys
from importlib import import_module
from pydwz.ui.worker import PartFinder
(finder,) = (each for each in sys.meta_path if isinstance(each, PartFinder))
result = [import_module(name).__name__ for name in finder.part_of if name.startswith("pydwz")]
"""

# For each shipped module that does not load, the module that it misses.
MISSING = """
import sys, warnings
from importlib import import_module
from pydwz.ui.worker import PartFinder
(finder,) = (each for each in sys.meta_path if isinstance(each, PartFinder))
result = {}
with warnings.catch_warnings(action="ignore"):
    for name in finder.part_of:
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            result[name] = error.name
        except ImportError:
            pass
"""


@pytest.fixture(scope="module")
def page(open_shared_page):
    return open_shared_page(harness.CALCULATION)


def test_the_calculator_needs_only_the_first_download(open_page, server):
    server.sent.clear()
    page = open_page(harness.CALCULATION)
    expect(page.get_by_test_id("new-rating")).to_be_visible(timeout=60_000)
    games = ["1500g 1600/1700g 1400g 1800g 1700g", "Müller 1500 ½\n" * 6, "ov 1500k 900r", "x²"]
    players = [{"dwz": "1250-2", "born": "2015"}, {"first": "1", "carried": "1. März 2026 1500r"}]
    players += [{"elo": "0"}, {"dwz": "1600", "elo": "1600", "old": "900-3"}]
    for text, fields, end in product(games, players, ["2026-01-01", "2026-12-01"]):
        request = {
            "lang": "de",
            "today": end,
            "fields": fields,
            "unfolded": ["steps", "comparison"],
        }
        request["rows"] = [{"dwz": text, "elo": "", "result": ""}]
        harness.call(page, "pydwz.ui.calculator.view:answer", request)
    assert [path for path, _ in server.sent if re.search("spare|common|panel|linalg", path)] == []


def test_the_events_view_fetches_no_part_of_panel(open_page, server):
    server.sent.clear()
    page = open_page("view=tournament")
    page.locator("#import-text").wait_for(state="attached", timeout=60_000)
    assert [path for path, _ in server.sent if re.search("parts/(spare|support|panel)", path)] == []


def test_no_view_needs_a_spare_part(page, server):
    server.sent.clear()
    expect(page.get_by_test_id("new-rating")).to_be_visible(timeout=60_000)
    page.get_by_text("Ausblick").click()
    page.locator("#outlook svg[version] text").first.wait_for(state="attached")
    page.evaluate("(link) => { location.hash = link }", harness.SIMULATION)
    expect(page.get_by_test_id("drift")).to_be_visible(timeout=60_000)
    assert "pydwz.formats.programs.trf" in run_python(page, EVERY_MODULE)
    assert [path for path, _ in server.sent if "spare" in path] == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("np.linalg.solve([[2, 0], [0, 4]], [2, 2]).tolist()", [1, 0.5]),
        ("np.fft.fft([1, 1]).real.tolist()", [2, 0]),
        ("np.polynomial.Polynomial([1, 2])(3)", 7),
        ("str(np.array([[1.5, np.nan]]))", "[[1.5 nan]]"),
        ("__import__('pickle').loads(np.arange(2).dumps()).tolist()", [0, 1]),
        ("np.ctypeslib.as_array((__import__('ctypes').c_int * 2)()).tolist()", [0, 0]),
        ("'Ř'.encode('cp1250').hex()", "d8"),
        ("str(__import__('datetime').datetime.strptime('8.6.26', '%d.%m.%y'))[:10]", "2026-06-08"),
        ("len(str(10**4000))", 4001),
        ("__import__('asyncio').TaskGroup.__name__", "TaskGroup"),
        # Imported from C, by a name that is put together, or only inside a function.
        ("(lambda n: n * n // n == n)(10**30000)", True),
        ("__import__('ctypes').sizeof(np.ctypeslib.as_ctypes_type(np.dtype('i4,i4')))", 8),
        ("__import__('sysconfig').get_config_var('SIZEOF_VOID_P')", 4),
        ("__import__('copy').deepcopy(np.random.default_rng(1)).integers(1).item()", 0),
        ("__import__('ast').unparse(__import__('ast').parse('a+1'))", "a + 1"),
        ("'Chat' in str(__import__('panel').chat.ChatFeed)", True),
    ],
)
def test_what_was_left_out_arrives_when_it_is_used(page, code, expected):
    assert run_python(page, f"import numpy as np; result = {code}") == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("np.zeros(2) + np.zeros(3)", "could not be broadcast"),
        ("np.zeros(2).sum(axis=3)", "AxisError"),
        ("np.array(['a']) - 1", "UFuncNoLoopError"),
        ("[np.empty(2**27) for _ in range(5)]", "Unable to allocate"),
        ("np.no_such_name", "has no attribute 'no_such_name'"),
        ("import scipy", "No module named 'scipy'"),
        ("import panel; panel.no_such_name", "has no attribute 'no_such_name'"),
        ("import panel; panel.widgets.NoSuch", "has no attribute 'NoSuch'"),
        ("import bokeh.models as m; m.ColumnDataSource(3)", "expected a dict"),
        ("import bokeh.models as m; m.ColumnDataSource().data = {'x': 1}", "ValueError"),
        ("import pydwz.text as t; t.GERMAN.date(None)", r'text.py", line \d\d+, in date'),
        ("import bokeh.models as m; m.Line(line_colour=1)", "similar attributes are line_color"),
        ("import panel; panel.Column(width='x')", "ValueError"),
    ],
)
def test_errors_keep_their_message_and_the_worker_lives_on(page, code, message):
    with pytest.raises(Error, match=message):
        run_python(page, f"import numpy as np\n{code}")
    expect(page.locator("#status")).to_contain_text("Im Programm ist ein Fehler")
    assert run_python(page, "result = 1 + 1") == 2
    expect(page.locator("#status")).to_be_empty()


def test_every_module_that_is_shipped_finds_what_it_imports(open_page):
    page = open_page(harness.CALCULATION)
    expect(page.get_by_test_id("new-rating")).to_be_visible(timeout=60_000)
    assert run_python(page, MISSING) == {}
    for server_only in ("panel.io.server", "smtplib", "multiprocessing"):
        with pytest.raises(Error, match=f"No module named '{server_only}'"):
            run_python(page, f"import {server_only}")
