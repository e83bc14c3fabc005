"""Compare figures and places with FIDE's gacrux, which is installed for the given Python.

python -m tests.club.competition.against_gacrux PYTHON [EVENTS]
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path

from pydwz.club.standings import standings
from pydwz.model import Plan
from tests.club.random_events import all_play_all, swiss

ALL = ["BH", "BH-C1", "BH-C2", "BH-M1", "SB", "WIN", "WON", "BPG", "BWG", "PS", "ARO", "ARO-C1"]
CHECKER = """
import json, runpy, sys
for arguments in json.load(sys.stdin):
    sys.argv = ["tiebreakchecker", *arguments]
    try:
        runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")
    except SystemExit:
        pass
"""


def trf(event):
    rounds = max(game.round for game in event.games)
    cells = {player.id: ["0000 - Z"] * rounds for player in event.players}
    for game in event.games:
        sides = zip(
            (game.white, game.black), (game.black, game.white), "wb", game.scores, strict=True
        )
        for own, other, colour, score in sides:
            if own and other:
                cell = f"{other:>4} {colour} {score.value.replace('½', '=')}"
                cells[own][game.round - 1] = cell
            elif own:
                cells[own][game.round - 1] = f"0000 - {'ZHU'[score.halves]}"
    lines = ["012 Test", f"042 {event.start:%Y/%m/%d}", f"XXR {rounds}"]
    for player in event.players:
        points = sum(1 if c[-1] in "1+U" else 0.5 * (c[-1] in "=H") for c in cells[player.id])
        head = f"001 {player.id:>4}      {player.name:<33} {player.dwz}".ljust(80)
        lines.append(f"{head}{points:4.1f} {player.id:>4}  {'  '.join(cells[player.id])}")
    return "\n".join(lines) + "\n"


def case(seed):
    rng = random.Random(seed)
    if seed % 3:
        event = swiss(seed, rng.randint(12, 40), rng.randint(4, 9))
        event = replace(event, start=date(2025, 10, 1)) if seed % 3 == 2 else event
        system, order = "swiss", [*ALL, "KS", "DE"]
    else:
        event = all_play_all(seed, rng.randint(4, 12), rng.randint(1, 2))
        system, order = "round-robin", [*ALL[4:], "KS", "DE"]
    rng.shuffle(order)
    if seed % 2:
        order.sort(key=lambda name: name != "DE")
    return event, Plan(system, order)


def main(python, events=600):
    cases = [case(seed) for seed in range(int(events))]
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        jobs = []
        for seed, (event, rules) in enumerate(cases):
            path = Path(folder, f"{seed}.trf")
            path.write_text(trf(event))
            mode = "-s" if rules.system == "swiss" else "-p"
            names = [name.replace("-", "/") for name in rules.tie_breaks]
            jobs.append(["-i", str(path), "-o", f"{path}.json", mode, "-t", "PTS", *names])
        subprocess.run([python, "-c", CHECKER], input=json.dumps(jobs), text=True, check=True)
        for seed, (event, rules) in enumerate(cases):
            answer = json.loads(Path(folder, f"{seed}.trf.json").read_text())
            ours = {row.player.id: row for row in standings(event, rules).rows}
            for theirs in answer["tiebreakResult"]["competitors"]:
                row = ours[str(theirs["cid"])]
                names = "place", "points", *rules.tie_breaks
                expected = theirs["rank"], *theirs["tiebreakScore"]
                figures = row.place, row.points, *row.figures
                counts["players"] += 1
                for name, wanted, figure in zip(names, expected, figures, strict=True):
                    counts["figures"] += 1
                    if float(wanted or 0) != (figure or 0):
                        counts[f"different: {name}"] += 1
                        print(seed, row.player.id, name, wanted, figure)
    print(dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
