"""The built site in Chromium. A console error or a request to another host fails the test."""

import os
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pydwz.bundle.assemble import build
from tests.browser import harness, version_1

# Python has to start before most things appear.
expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    """Playwright's event loop runs until the session ends, and `asyncio.run` refuses beside it."""
    items.sort(key=lambda item: item.path.is_relative_to(Path(__file__).parent))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a fresh build, or the one that $PYDWZ_SITE names."""
    if ready := os.environ.get("PYDWZ_SITE"):
        return Path(ready)
    folder = tmp_path_factory.mktemp("host") / "site"
    build(folder)
    return folder


@pytest.fixture(scope="session")
def server(site):
    with harness.serve(site) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def watched():
    """For each open browser context, the list of its problems."""
    return {}


@pytest.fixture(autouse=True)
def no_problems(watched):
    yield
    found = [problem for problems in watched.values() for problem in problems]
    for problems in watched.values():
        problems.clear()
    assert not found, "\n".join(found)


def opener(browser, server, watched):
    contexts = []

    def open_page(fragment="", *, url=None, allow=(), before=None, **options):
        """A new visitor's page at `index.html#fragment`, or at `url`. It does not wait for Python.

        `options` go to Playwright's `new_context`; `before` is a script to run first in each
        frame. A test that expects errors checks and clears `page.problems`.
        """
        defaults = {"viewport": harness.DESKTOP, "locale": "de-DE", "service_workers": "block"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(60_000)
        contexts.append(context)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.problems = watched[context] = harness.watch(context, server.url, *allow)
        page.goto(url or f"{server.url}index.html#{fragment.removeprefix('#')}")
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def open_page(browser, server, watched):
    """Opens pages that close with the test."""
    yield from opener(browser, server, watched)


@pytest.fixture(scope="module")
def open_shared_page(browser, server, watched):
    """Opens pages that stay for the whole test file."""
    yield from opener(browser, server, watched)


@pytest.fixture(scope="module")
def pyodide(open_shared_page):
    """`pyodide("result = x + 1", x=1)` runs code in the built site's Python and gives 2."""
    return partial(harness.run_python, open_shared_page())


@pytest.fixture
def upgrade(site, open_page):
    """A browser that moves from the first release to this build: see `version_1.Upgrade`."""
    with harness.serve(site, version_1.SwitchingHandler) as host:
        host.folder = site
        page = open_page(url=f"{host.url}{harness.BLANK}", allow=[host.url])
        yield version_1.Upgrade(page, host, site)
        page.context.close()


@pytest.fixture
def axe():
    """`assert axe(page) == []`: no serious or critical accessibility finding."""
    return harness.accessibility_faults


@pytest.fixture
def club(tmp_path, open_page, server):
    """`club(html)` opens a club's page under another host name than the site's.

    Another port would not do: only a frame of another host has storage of its own.
    """
    with harness.serve(tmp_path) as host:
        url = host.url.replace("127.0.0.1", "localhost")

        def open_club(html, **options):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            (tmp_path / "index.html").write_text(head + html, encoding="utf-8")
            server.sent.clear()
            return open_page(url=url, allow=[url], **options)

        yield open_club
