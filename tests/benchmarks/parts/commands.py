"""The commands and the screens' heavy actions, natively and in processor time, at two sizes.

Each subject yields its steps, which run in that order. A screen's step includes its drawing.
"""

import gc
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pydwz.cli import main
from pydwz.club import dumps
from pydwz.formats import saved
from pydwz.ui.kit.actions import File
from tests.benchmarks.bench import best
from tests.benchmarks.parts.history import corrected
from tests.club.random_club import TODAY, random_club
from tests.forecast.made_up import running_swiss, team_league
from tests.formats import event_files as files
from tests.ui.events.director import Director
from tests.ui.people.tabs import Tab

# Linear steps measure up to 13, as the large size runs only once and outgrows the caches.
GROWTH = 16
# Pairing is a matching in a graph, and each file of an event is compared with all games so far.
STEEPER = {"pair swiss.json": 30, "rate games": 25}
REPORT = "--timecontrol 90min --location Ulm --start 2026-11-20 --end 2026-12-01"
COMMANDS = (
    "rate open.trf",
    "rate open.trf --save o.json --csv o.csv --html o.htm",
    "rate open.trf --page p.html",
    f"rate open.trf --xml o.xml {REPORT}",
    "rate games",
    "club club.json --save c.json --csv c.csv --guests",
    "club club.json --page c.html --guests",
    "club club.json copy.json",
    "calibrate open.trf",
    "pair swiss.json",
    "forecast swiss.json --runs 2000",
    "forecast league.json --runs 10000",
)


def club_of(scale):
    return random_club(60 * scale, 12 * scale, 1200 * scale, seed=7)


def commands(scale):
    """An open of 100, 45 files of a game each, a club of 60, a Swiss of 20, and 45 matches."""
    club, few = club_of(scale), files.swiss(10 * scale, 9)
    league = team_league(10, 8, rounds=3) if scale == 1 else team_league(22, 8, rounds=3, legs=2)
    texts = {
        "open.trf": files.trf(files.swiss(100 * scale, 9)),
        "club.json": dumps(club),
        "copy.json": dumps(corrected(club)),
        "swiss.json": saved.dumps(running_swiss(20 * scale, played=3, rounds=7)),
        "league.json": saved.dumps(league),
    }
    for number, game in enumerate(few.games):
        texts[f"games/{number}.pgn"] = files.pgn(replace(few, games=(replace(game, result="1:0"),)))
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
        Path("games").mkdir()
        for name, text in texts.items():
            Path(name).write_text(text, "utf-8")
        yield "calc, 10 games", partial(main, ["calc", "--dwz", "1600", "1700g 1500v " * 5 * scale])
        for line in COMMANDS:
            yield line.removesuffix(REPORT).strip(), partial(main, line.split())


def event_screens(scale):
    """An open of 100 players and 9 rounds."""
    event, do = files.swiss(100 * scale, 9), Director()
    for label, told in (("first", files.pending(event, 9)), ("second", event)):
        file = File("open.trf", files.trf(told).encode())
        yield f"preview of a {label} import", partial(do, "take_files", files=[file])
        yield "  taking it", partial(do, "import_apply", pending=do.state.importing.id, fields={})
    yield "table with tie-breaks", partial(do, "show_tab", tab="table")
    yield "the DSB's report, checked", partial(do, "show_tab", tab="report")
    do("show_tab", tab="prizes")
    yield "a prize group", partial(do, "add_prize", fields={"max_rating": "1600", "prizes": "3"})
    do("show_tab", tab="rounds")
    game = do.tables.key(next(g for g in do.tables.tournament.games if g.result == "1:0"))
    yield "a result", partial(do, "set_result", game=game, result="0:1")
    for label, action in (
        ("TRF", "export_trf"),
        ("picture of the table", "share_table"),
        ("picture of the ratings", "share_ratings"),
        ("as a link", "share_event"),
        ("publishing", "publish"),
    ):
        yield label, partial(do, action, event=do.state.event, fields={})


def people_screens(scale):
    """A club of 60 people, 12 events and 1,200 games."""
    tab = Tab()
    tab.state.today = TODAY
    do, club = tab.holding(club_of(scale)).do, tab.state.club
    yield "the list as CSV", partial(do, "export_csv")
    yield (
        "preview of a copy",
        partial(do, "take_files", files=[File("copy.json", dumps(corrected(club)).encode())]),
    )
    yield "  taking it", partial(do, "import_apply", pending=tab.state.importing.id, fields={})
    do("leave_out", person=next(iter(club.people)), value=True)
    yield "publishing, one left out", partial(do, "publish", event="", fields={"guests": True})
    yield "the coach's sheets", partial(do, "print_sheets")


def timed(steps):
    return [(label, best(step, times=1)) for label, step in steps]


def start(command):
    before = os.times()
    words = [sys.executable, "-m", "pydwz", command, "--help"]
    subprocess.run(words, check=True, capture_output=True, cwd=Path(__file__).parents[3])
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def run(bench):
    gc.set_threshold(100_000)
    for command in ("calc", "rate", "club", "pair", "forecast", "calibrate"):
        bench.report(f"start of pydwz {command}", 1000 * start(command), "ms")
    for subject in (commands, event_screens, people_screens):
        print(f"  {subject.__doc__} Then ten times that.")
        # The first pass imports, and compiles the templates.
        with ThreadPoolExecutor(1) as apart_from_playwrights_loop:
            _, small, large = apart_from_playwrights_loop.map(timed, map(subject, (1, 1, 10)))
        for (label, seconds), (_, tenfold) in zip(small, large, strict=True):
            limit = STEEPER.get(label, GROWTH)
            bench.report(f"{1000 * seconds:4.0f} ms {label}", tenfold / seconds, "×", at_most=limit)
