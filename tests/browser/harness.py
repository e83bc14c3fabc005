"""What browser tests and benchmarks share: Chromium, hosts, and ways into a loaded page."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from pydwz.bundle import fetch
from pydwz.bundle.pins import Pin
from pydwz.bundle.server import SiteHandler, SiteServer

AXE = Pin("axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
CALCULATION = "dwz=1600-20&born=1980&end=2026-12-01&games=1750g"
SIMULATION = "view=simulator&runs=4&seasons=5&seed=1"
# Resolved to the loopback address by our Chromium: a host that is not a secure context.
PLAIN_HOST = "club.test"
# Every test server has this empty page. Any page without an icon would ask for /favicon.ico.
BLANK = "blank.html"
# Takes the place of Playwright's list, which also turns off the separate storage of frames.
DISABLED = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,OptimizationHints,"
    "AvoidCorsURLLoaderRestartOnRedirect,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,"
    "Translate,"
    # Each new context would load the address bar's own pages, which takes a core for 0.6 s.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
)


@contextmanager
def chromium():
    """The one named by $CHROMIUM, or on the PATH, or Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=[
                "--disable-gpu",
                f"--disable-features={DISABLED}",
                f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
            ],
        )
        yield browser
        browser.close()


class RecordingHandler(SiteHandler):
    """Compresses nothing, and notes each file sent in the server's `sent` as (path, bytes)."""

    def do_GET(self):
        if self.path != f"/{BLANK}":
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(b'<!doctype html><link rel="icon" href="data:,">')

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self.server.sent.append((urlsplit(self.path).path, int(value)))
        super().send_header(keyword, value)


@contextmanager
def serve(folder, handler=RecordingHandler, port=0):
    """A server on the loopback address, with `url` and `sent`."""
    with SiteServer(folder, port, handler) as server:
        server.sent = []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def watch(context, *allowed):
    """A list that collects console errors, uncaught errors and requests beyond `allowed` URLs."""
    problems = []

    def on_console(message):
        if message.type == "error":
            problems.append(f"console: {message.text} {message.location.get('url', '')}")

    def on_request(request):
        if not request.url.startswith(("data:", "blob:", "about:", *allowed)):
            problems.append(f"outside request: {request.url}")

    context.on("console", on_console)
    context.on("weberror", lambda event: problems.append(f"uncaught: {event.error}"))
    context.on("request", on_request)
    return problems


def call(page, target, argument):
    """Calls the Python function `module:name` in the page's worker."""
    script = """async ([target, argument]) => {
        // Earlier builds, which the upgrade tests open, have it in another folder.
        const { href } = document.querySelector('link[href*="/python.js"]');
        const { call } = await import(href);
        return JSON.stringify(await call(target, JSON.parse(argument)));
    }"""
    return json.loads(page.evaluate(script, [target, json.dumps(argument)]))


def run_python(page, code, **names):
    """Runs `code` in the page's Python with `names` defined, and returns its `result`.

    Both must be JSON data. Any module of the site may be imported.
    """
    scope = f"__import__('json').loads({json.dumps(names)!r})"
    expression = f"(lambda scope: exec({code!r}, scope) or scope.get('result'))({scope})"
    return call(page, "builtins:eval", expression)


def until_python_rests(page):
    """Waits until no task runs in the page's Python, and the page has drawn what it was sent."""
    code = """
import asyncio
async def rest():
    # From a widget's first event on, Panel keeps a timer of its own.
    timers = {task for task in asyncio.all_tasks() if "PeriodicCallback" in repr(task)}
    while others := asyncio.all_tasks() - timers - {asyncio.current_task()}:
        _, running = await asyncio.wait(others, timeout=60)
        if running:
            raise TimeoutError(running)
result = rest()
"""
    run_python(page, code)
    page.evaluate(
        "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
    )


def reload(page):
    """For a reload within a moment of typing.

    Chromium forgets `history.state` if a page rewrites its address while its reload is on the way.
    """
    page.evaluate("() => { history.replaceState = () => {}; }")
    page.reload()


def accessibility_faults(page):
    """axe-core's serious and critical findings, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((fetch.npm_package(AXE) / "axe.min.js").read_text(encoding="utf-8") + ";0")
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    return [
        f"{each['id']}: {node['html'][:160]} {node['failureSummary']}"
        for each in violations
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def open_menu(page):
    """Returns the menu. `page` may be a frame."""
    page.locator('[data-opens="menu"]:visible').first.click()
    menu = page.locator("#menu")
    menu.wait_for()
    return menu


def from_menu(page, words):
    open_menu(page).locator("a, button").filter(has_text=words).first.click()
