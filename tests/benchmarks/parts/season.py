"""The Elo, the outlook and the season, in Python and in the browser."""

from statistics import median

from tests.browser import harness

# Runs natively and in the page's Python. Every pass has new numbers, so no cache helps.
WORK = """
import json
import random
from datetime import date, timedelta
from statistics import median
from time import perf_counter

from pydwz import elo
from pydwz.calculator import OUTCOMES, Entry, OwnGame
from pydwz.model import Game, Player, Tournament
from pydwz.outlook import Outlook
from pydwz.club.storage.first_release import from_stored_season
from pydwz.notation.shorthand import write_shorthand

rng, END = random.Random(1), date(2026, 12, 1)

def games(count, scores=OUTCOMES):
    ratings = [rng.randint(1400, 2000) for _ in range(count)]
    return tuple(OwnGame(rating, rating, rng.choice(scores)) for rating in ratings)

def timed(make, work):
    times = []
    for _ in range(5):
        given = make()
        start = perf_counter()
        work(given)
        times.append(perf_counter() - start)
    return 1000 * median(times)

def outlook(dwz, played, pending):
    make = lambda: Outlook(Entry(dwz, None, 1980, END, games(played) + games(pending, [None])))
    return timed(make, lambda o: (o.prospects, o.goal(1700), o.rounds, o.next_games))

def season(count):
    days = (date(2026, 7, 1) + timedelta(7 * week) for week in range(count))
    events = [{"end": str(day), "games": write_shorthand(games(7))} for day in days]
    mia = {"name": "Mia", "start": {"dwz": "1700-5", "born": "1980"}, "events": events}
    return json.dumps({"format": "pydwz-season", "version": 1, "players": [mia]})

def tournament(size):
    players = tuple(Player(str(n), elo=rng.randint(1400, 2400)) for n in range(size))
    rounds = (rng.sample(players, size) for _ in range(9))
    pairs = (pair for seats in rounds for pair in zip(seats[::2], seats[1::2]))
    return Tournament(players, tuple(Game(a.id, b.id, "1:0") for a, b in pairs), END)

result = {
    "outlook, 11 pending": outlook(1700, 0, 11),
    "outlook, 11 pending, no DWZ yet": outlook(None, 0, 11),
    "outlook, 9 played and 11 pending": outlook(1700, 9, 11),
    "outlook, 70 played and 40 pending": outlook(1700, 70, 40),
    "outlook, 500 pending": outlook(1700, 0, 500),
}
for size in (20, 200):
    opened = timed(lambda: season(size), lambda text: from_stored_season(text).records(END))
    result[f"read and chain {size} events"] = opened
for size in (100, 1000):
    result[f"Elo of {size} players"] = timed(lambda: tournament(size), elo.evaluate)
"""

# From a keystroke in the calculator to the frame after the outlook's table has changed.
KEYSTROKE = """async ([table, rating]) => {
    const [before, field] = [table.textContent, document.querySelector("[name=dwz]")];
    const start = performance.now();
    field.value = rating;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    while (table.textContent === before) await new Promise((go) => setTimeout(go));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - start;
}"""
ELEVEN = "dwz=1700-9&born=1980&end=2026-12-01&games=" + ",".join(map(str, range(1500, 1930, 40)))


def run(bench):
    native = {}
    exec(WORK, native)
    for label, milliseconds in native["result"].items():
        bench.report(f"Python: {label}", milliseconds, "ms")

    with bench.page(ELEVEN) as page:
        page.locator("#ahead > summary").click()
        table = page.get_by_test_id("prospects").element_handle()
        times = []
        for rating in range(1701, 1716):
            page.wait_for_timeout(300)
            times.append(page.evaluate(KEYSTROKE, [table, rating]))
        bench.report("Browser: keystroke to outlook, 11 pending", median(times), "ms", at_most=100)
        for label, milliseconds in harness.run_python(page, WORK).items():
            limit = 100 if "11 pending" in label else None
            bench.report(f"Browser: {label}", milliseconds, "ms", at_most=limit)
