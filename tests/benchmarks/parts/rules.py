"""The engine on a lopsided event, and the difference to the official DWZ, in Python."""

import tracemalloc
from datetime import date

from pydwz import Entry, Game, Official, Player, Tournament, calculate, evaluate, explain_difference
from pydwz.calculator import OUTCOMES, OwnGame
from pydwz.difference import OfficialGame
from tests.benchmarks.bench import best
from tests.rules.known_causes import ranks, share

END = date(2026, 12, 1)


def milliseconds(entry, official):
    return 1000 * best(lambda: explain_difference(entry, official))


def run(bench):
    players = tuple(Player(str(n), dwz=1200 + n % 900) for n in range(20_000))
    event = Tournament(players, tuple(Game("0", str(n), "1:0") for n in range(1, 501)), END)
    tracemalloc.start()
    evaluate(event)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    bench.report("one player with 500 games among 20,000", peak / 1e6, "MB", at_most=20)
    for count in (9, 40, 100, 500):
        games = tuple(OwnGame(1400 + n, score=OUTCOMES[n % 3]) for n in range(count))
        entry = Entry(1600, end=END, games=games)
        new = calculate(entry).new + 9
        sheet = tuple(OfficialGame(game.dwz + 7, game.score) for game in games)
        for label, official in (("guesses", Official(new)), ("sheet", Official(new, sheet=sheet))):
            bench.report(f"difference, {count} games, {label}", milliseconds(entry, official), "ms")
    found = ranks(200, seed=2)
    found["all"] = [place for places in found.values() for place in places]
    for cause, places in found.items():
        for within, label in ((1, "first"), (3, "among three")):
            bench.report(f"true cause {label}: {cause.lower()}", 100 * share(places, within), "%")
