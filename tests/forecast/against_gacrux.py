"""Compares the chances of the first places with those of events that FIDE's gacrux pairs.

    python -m tests.forecast.against_gacrux [RUNS]

Both play by the ratings alone, with everybody present. gacrux must be installed.
"""

import json
import runpy
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from pydwz.club.standings import standings
from pydwz.forecast import forecast
from pydwz.forecast.form import RATINGS_ONLY
from pydwz.game_model import GAMES, WHITE
from pydwz.model import Game, Plan
from tests.club.competition.against_gacrux import trf
from tests.club.random_events import field

# Players, rounds played, rounds in all.
CASES = ((12, 2, 5), (21, 3, 7), (40, 3, 7))
PLACES = (1, 3, 5)


def paired(event, round_, folder):
    text = trf(event) if event.games else trf(replace(event, games=(Game("1", "2", "1:0", 1),)))
    lines = [line if event.games else line[:89] for line in text.splitlines()]
    if not event.games:
        lines = [f"{line[:80]} 0.0{line[84:]}" if line[:3] == "001" else line for line in lines]
    lines[2] = f"XXR {event.plan.rounds}"
    source, answer = folder / "event.trf", folder / "pairs.json"
    source.write_text("\n".join(lines) + "\n")
    options = ["-i", source, "-o", answer, "-p", "-m", "dutch", "-t", "w", "-n", round_]
    with patch.object(sys, "argv", ["pairingchecker", *map(str, options)]), suppress(SystemExit):
        runpy.run_module("gacrux.pairingchecker", run_name="__main__")
    return json.loads(answer.read_text())["pairingResult"]["pairs"]


def played_to(event, last, random, folder):
    for round_ in range(max((game.round for game in event.games), default=0) + 1, last + 1):
        games = []
        for white, black in paired(event, round_, folder):
            if black:
                ratings = (event.by_id[str(side)].dwz for side in (white, black))
                result = random.choice(["0:1", "½:½", "1:0"], p=GAMES.chances(*ratings, WHITE))
                games.append(Game(str(white), str(black), str(result), round_))
            else:
                games.append(Game(str(white), None, "+:-", round_))
        event = replace(event, games=(*event.games, *games))
    return event


def chances(event):
    placings = sorted(forecast(event, model=RATINGS_ONLY).placings, key=lambda p: int(p.id))
    return np.array([placing.places for placing in placings])


def main(runs=1000):
    runs, random = int(runs), np.random.default_rng(1)
    for size, played, rounds in CASES:
        with tempfile.TemporaryDirectory() as name:
            start = replace(field(size), plan=Plan("swiss", rounds=rounds))
            event, theirs = played_to(start, played, random, Path(name)), np.zeros((size, size))
            for _ in range(runs):
                rows = standings(played_to(event, rounds, random, Path(name))).rows
                for row in rows:
                    level = sum(other.place == row.place for other in rows)
                    theirs[int(row.player.id) - 1, row.place - 1 :][:level] += 1 / level / runs
            pairs = paired(event, played + 1, Path(name))
        games = (
            Game(str(white), str(black) if black else None, None if black else "+:-", played + 1)
            for white, black in pairs
        )
        ours, told = chances(event), chances(replace(event, games=(*event.games, *games)))
        print(f"{size} players, after round {played} of {rounds}, {runs} runs with gacrux")
        for places in PLACES:
            our, their = ours[:, :places].sum(axis=1), theirs[:, :places].sum(axis=1)
            worst = np.abs(our - their).argmax()
            error = (their[worst] * (1 - their[worst]) / runs) ** 0.5
            print(
                f"  first {places}: favourite {our.max():.1%} against {their[our.argmax()]:.1%},",
                f"at worst {our[worst]:.1%} against {their[worst]:.1%} ± {error:.1%};",
                f"{np.abs(told[:, :places].sum(axis=1) - their).max():.1%} off with the next round",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
