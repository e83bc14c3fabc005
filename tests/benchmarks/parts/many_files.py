"""`pydwz club` on many files, natively and in processor time, and on ten times as many."""

import io
import random
from contextlib import redirect_stdout
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from pydwz.cli import main
from tests.club.random_club import random_people

FEW = 80


def event_file(rng, people, number, day):
    players = rng.sample(people, 10)
    rows = [f"Turnier {number}", "Runde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis"]
    for round_ in range(1, 6):
        rng.shuffle(players)
        for white, black in zip(players[::2], players[1::2], strict=True):
            result = rng.choice(("1:0", "½:½", "0:1"))
            rows.append(
                f"{round_};{day};{white.name};{white.dwz};{black.name};{black.dwz};{result}"
            )
    return rows


def undated_file(rng, people, number, day):
    return [
        row.replace(f"{day};", "").replace("Datum;", "")
        for row in event_file(rng, people, number, day)
    ]


def own_list(rng, people, number, day):
    me, opponents = people[number % 4], rng.sample(people[4:], 5)
    rows = [
        f"Turnier {number}",
        f"Partien von {me.name} (DWZ {me.dwz})",
        "Datum;Gegner;DWZ;Ergebnis",
    ]
    return rows + [f"{day};{each.name};{each.dwz};{rng.choice('1½0')}" for each in opponents]


def seconds(write, count, size=60):
    """Among few people no event is told apart by its players; among many, most people are new."""
    rng = random.Random(1)
    people = [player for player in random_people(rng, 2 * size) if (player.dwz or 0) > 1100]
    people = people[:size]
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.csv") for number in range(count)]
        for number, path in enumerate(paths):
            day = date(2026, 7, 1) + timedelta(number)
            path.write_text("\n".join(write(rng, people, number, f"{day:%d.%m.%Y}")), "utf-8")
        start = process_time()
        with redirect_stdout(io.StringIO()):
            main(["club", *map(str, paths), "--json"])
        return process_time() - start


def run(bench):
    for name, write, sizes in (
        ("event files", event_file, (60, 60)),
        ("event files of a growing club", event_file, (300, 3000)),
        ("event files without dates", undated_file, (60, 60)),
        ("own lists", own_list, (60, 60)),
    ):
        # The short runs stand on both sides of the long one, as the machine's pace drifts.
        before = [seconds(write, FEW, sizes[0]) for _ in range(3)]
        many = seconds(write, 10 * FEW, sizes[1])
        few = median((*before, *(seconds(write, FEW, sizes[0]) for _ in range(3))))
        bench.report(f"import {FEW} {name}", 1000 * few, "ms")
        # The aim is 12, and files without dates measure 11.1 to 12.0.
        bench.report(f"ten times as many {name}", many / few, "×", at_most=13)
