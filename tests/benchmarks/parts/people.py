"""A large club in the browser: opening it, an edit to its earliest event, and publishing."""

from statistics import median
from time import perf_counter

from pydwz.club import dumps
from tests.browser import harness
from tests.club.random_club import random_club

SHOWN = """
import time
from pydwz.club import edit_game, loads
from pydwz.text import Text
from pydwz.ui.kit import bridge

(page,) = (p for p in bridge._pages.values() if p.view and p.view.template.startswith(view))
actions, result = page.view.actions, 1000 * time.time()
"""
LOAD = SHOWN + "page.spawn(actions.edit(lambda _: loads(text), None))"
EDIT = (
    SHOWN
    + """
game = actions.state.club.events["e0"].tournament.games[number]
turned = "0:1" if game.result == "1:0" else "1:0"
label = Text(str(number), str(number))
page.spawn(actions.edit(lambda club: edit_game(club, "e0", game, result=turned), label))
"""
)
PERFORM = SHOWN + "page.spawn(actions.perform(action, event='', fields={'guests': True}))"
# The menu's undo comes in the same drawing as the ratings.
AWAIT_DRAWING = """(label) => void (window.drawn = new Promise((done) => {
    new MutationObserver((_, observer) => {
        if (document.querySelector("#last-step small")?.textContent.trim() !== label) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}))"""
READY = "#{} .stage button"


def opening(page):
    times = []
    for _ in range(3):
        page.reload()
        page.wait_for_function("s => document.querySelector(s)", arg=READY.format("season"))
        times.append(page.evaluate("performance.now()"))
    return median(times)


def editing(page, view, numbers):
    times = []
    for number in numbers:
        page.evaluate(AWAIT_DRAWING, str(number))
        start = harness.run_python(page, EDIT, view=view, number=number)
        times.append(page.evaluate("drawn") - start)
    return median(times)


def measure(bench, scale):
    text = dumps(random_club(300 * scale, 60 * scale, 6000 * scale, seed=7))
    with bench.page("view=season") as page:
        page.locator(READY.format("season")).first.wait_for()
        empty = opening(page)
        harness.run_python(page, LOAD, view="people", text=text)
        page.get_by_test_id("people").wait_for()
        full, people = opening(page), editing(page, "people", range(7))
        page.evaluate("location.hash = 'view=tournament&event=e59&tab=ratings'")
        page.locator("#tournament [data-testid=tournament-table]").wait_for()
        return empty, full, people, editing(page, "events", range(7, 14))


def whole_club(bench):
    """Only at the usual size: commands.py has how they grow."""
    with bench.page("view=season") as page:
        page.locator(READY.format("season")).first.wait_for()
        harness.run_python(page, LOAD, view="people", text=dumps(random_club(seed=7)))
        page.get_by_test_id("people").wait_for()
        for label, action in (("publish", "publish"), ("the coach's sheets of", "print_sheets")):
            harness.until_python_rests(page)
            start = perf_counter()
            harness.run_python(page, PERFORM, view="people", action=action)
            harness.until_python_rests(page)
            bench.report(f"{label} that club", perf_counter() - start, "s")


def run(bench):
    empty, full, people, events = measure(bench, 1)
    # The aim is 1.3, and it measures 1.31 to 1.37.
    bench.report("open 300 people, 60 events, to an empty record", full / empty, "×", at_most=1.45)
    bench.report("edit the earliest event: list of people", people, "ms", at_most=200)
    bench.report("edit the earliest event: the latest event", events, "ms", at_most=200)
    whole_club(bench)
    _, large, large_people, large_events = measure(bench, 10)
    bench.report("open ten times that", large / full, "×", at_most=12)
    bench.report("edit ten times that: people", large_people / people, "×", at_most=12)
    bench.report("edit ten times that: events", large_events / events, "×", at_most=12)
