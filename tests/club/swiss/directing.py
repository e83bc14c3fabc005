"""A director at work, and gacrux's own checker as the judge of it."""

import json
import sys
import tempfile
from datetime import date
from pathlib import Path
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker

from pydwz import club as clubs
from pydwz.club import Club, Figure
from pydwz.club.edits import swiss
from pydwz.club.swiss.cards import last_paired
from pydwz.club.swiss.trf import trf

TODAY = date(2026, 12, 1)


def name(number):
    return f"Spieler {chr(65 + number // 26)}{chr(97 + number % 26)}ö"


def member(club, name, dwz):
    club, person = clubs.add_person(club, name)
    return clubs.set_figure(club, person, Figure(dwz, 20)) if dwz else club, person


def created(ratings, rounds=5):
    """The players' ids are 1, 2, … in the order of the ratings given."""
    club, people = Club(), []
    for number, dwz in enumerate(ratings):
        club, person = member(club, name(number), dwz)
        people.append(person)
    return swiss.create_swiss(club, people, TODAY, rounds=rounds, name="Jugend-Open")


def field(count, rounds=5):
    return created(range(2000, 2000 - 20 * count, -20), rounds)


def of(club, event):
    return club.events[event].tournament


def seats(club, event, round_):
    return [(g.white, g.black) for g in of(club, event).games if g.round == round_]


def paired(club, event, **options):
    return swiss.pair_swiss_round(club, event, last_paired(of(club, event)) + 1, **options)[0]


def scored(club, event, result=lambda game: "1:0"):
    for game in swiss.awaited(of(club, event)):
        club = clubs.edit_game(club, event, game, result=result(game))
    return club


def gacrux(tournament, *options):
    """What its command line makes of our TRF."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.trf"), Path(folder, "out.json")
        source.write_bytes(trf(tournament).encode())
        words = ["", "-i", str(source), "-o", str(target), "-f", "TRF", "-b", "utf-8", *options]
        with patch.object(sys, "argv", words):
            pairingchecker().common_main()
        output = json.loads(target.read_text(encoding="utf-8"))
    assert not output["status"]["error"], output["status"]
    return output["pairingResult"]
