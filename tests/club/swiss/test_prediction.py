"""The probable next opponent, and `pydwz pair`."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz import formats
from pydwz.calculator import Entry, OwnGame, calculate
from pydwz.cli import main
from pydwz.club.edits import swiss
from pydwz.club.swiss.prediction import likely_absent, next_opponent
from pydwz.club.swiss.start_ranks import likely_ranks
from pydwz.club.swiss.trf import trf
from pydwz.model import Game, Score
from pydwz.text import InputError
from tests.club.swiss import real_events
from tests.club.swiss.directing import TODAY, field, gacrux, name, of, paired, scored
from tests.test_package import loaded_by

SAMPLE = Path(__file__).parents[4] / "shared/samples/swiss-events.csv.gz"
# Sorted by place, not by start rank.
TABLE = """Nr.;Teilnehmer;DWZ;1
1;Dorn;1700;7s1
2;Adler;2000;8w1
3;Claus;1800;6w1
4;Brandt;1900;5s1
5;Fuchs;1500;4w0
6;Zorn;;3s0
7;Graf;;1w0
8;Ernst;1600;2s0
"""
OPEN = formats.read(TABLE).tournament


def test_round_one_tells_whether_ratings_or_numbers_are_the_start_ranks():
    assert likely_ranks(OPEN) == list("24318576")
    by_number = tuple(Game(str(n), str(n + 4), "1:0", 1) for n in range(1, 5))
    shuffled = replace(OPEN, players=OPEN.players[::-1], games=by_number)
    assert likely_ranks(shuffled) == list("12345678")


def test_the_opponent_the_colour_and_the_stake():
    found = next_opponent(OPEN, "2", TODAY)
    # Adler and Claus are both due Black, so Adler meets Dorn, and Brandt meets Claus.
    assert (found.round, found.opponent.name, found.has_white) == (2, "Dorn", False)
    so_far = OwnGame(1600, score=Score.WIN)
    further = [(), *((OwnGame(1700, score=s),) for s in (Score.WIN, Score.DRAW, Score.LOSS))]
    entries = (Entry(2000, end=TODAY, games=(so_far, *games)) for games in further)
    assert list(found.stake) == [calculate(entry).new for entry in entries]
    said = " ".join(map(str, found.assumptions))
    assert not found.is_paired
    assert all(words in said for words in ("A prediction", "Everybody plays.", "are inferred"))


def test_a_dwz_that_cannot_be_rated_costs_only_the_stake():
    found = next_opponent(formats.read(TABLE.replace("1500", "900")).tournament, "2", TODAY)
    assert (found.opponent.name, found.stake) == ("Dorn", None)
    assert "900" in str(found.assumptions[-1])


def test_absences_change_it_and_are_named():
    found = next_opponent(OPEN, "7", TODAY, absent=["6"])
    assert (found.opponent, found.stake) == (None, None)
    assert "Everybody plays, except: Zorn." in map(str, found.assumptions)
    with pytest.raises(InputError, match="not in this event"):
        next_opponent(OPEN, "9", TODAY)


def test_a_paired_game_is_no_prediction_and_a_tried_result_looks_beyond_it():
    own = next(game for game in OPEN.games if game.white == "2")

    def with_own(**fields):
        return replace(
            OPEN, games=tuple(replace(g, **fields) if g is own else g for g in OPEN.games)
        )

    found = next_opponent(with_own(result=None), "2", TODAY)
    assert (found.is_paired, found.round, found.opponent.name) == (True, 1, "Ernst")
    assert next_opponent(with_own(tried=True), "2", TODAY).opponent.name == "Dorn"


def test_who_missed_the_last_round_unexcused_is_taken_to_be_gone():
    second = Game("1", "2", "+:-", 2), Game("4", "3", "0:1", 2), Game("5", None, "½:-", 2)
    event = replace(OPEN, games=(*OPEN.games, *second, Game("6", None, "+:-", 2)))
    assert likely_absent(event) == ["2", "7", "8"]
    assert next_opponent(event, "7", TODAY).round == 3


@pytest.mark.skipif(not SAMPLE.exists(), reason="The samples are not part of the repository.")
def test_a_real_event_that_went_by_the_dutch_rules_is_foreseen():
    count = real_events.hits(dict(real_events.events(SAMPLE))["S4"])
    assert count["colours"] == count["boards"] == 70


def pair(capsys, path, *options):
    main(["pair", str(path), "--json", *options])
    document = json.loads(capsys.readouterr().out)
    return document["round"], [(row["white"], row["black"]) for row in document["pairings"]]


def test_the_command_pairs_a_trf_and_a_saved_event_as_gacrux_does(tmp_path, capsys):
    (club, event), rng = field(14), random.Random(1)
    club = clubs.move_player(club, event, "9", 0)
    for _ in range(4):
        club = scored(paired(club, event), event, lambda _: rng.choice(["1:0", "0:1", "½:½"]))
    club = swiss.withdraw_entrant(club, event, "3")
    club = swiss.set_attendance(club, event, 5, "5", swiss.Attendance.ABSENT)
    told = of(club, event)
    names = [None, *(player.name for player in told.players)]
    theirs = gacrux(told, "-p", "-u", str(names.index(name(1))))["pairs"]
    (tmp_path / "open.trf").write_bytes(trf(told).encode())
    (tmp_path / "open.json").write_text(clubs.dumps(club), encoding="utf-8")
    for file in tmp_path.iterdir():
        found = pair(capsys, file, "--absent", name(1).upper())
        assert found == (5, [(names[white], names[black]) for white, black in theirs])


def test_the_command_on_a_table(tmp_path, capsys):
    (path := tmp_path / "open.csv").write_text(TABLE, encoding="utf-8")
    assert pair(capsys, path, "--rounds", "5")[1][:2] == [("Dorn", "Adler"), ("Brandt", "Claus")]
    main(["pair", str(path), "--absent", "Zorn"])
    printed = capsys.readouterr().out
    assert printed.startswith("Round 2\n  1  Dorn   – Adler\n") and "Graf   – bye" in printed
    for options, message in (
        (["--absent", "Nobody"], '"Nobody" is not in this event'),
        (["--rounds", "1"], "raise the number of rounds"),
        (["--rounds", "0"], "must be a whole number"),
        ([f"--absent={n}" for n in "134567"], "--rematches allows them"),
    ):
        with pytest.raises(SystemExit, match="2"):
            main(["pair", str(path), *options])
        assert message in capsys.readouterr().err


def test_gacrux_loads_only_to_pair():
    modules = "pydwz.club.edits.swiss, pydwz.club.swiss.prediction, pydwz.club.swiss.trf"
    assert not loaded_by(f"import {modules}") & {"gacrux", "networkx"}
