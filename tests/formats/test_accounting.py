"""Every line of a program's file is read, set aside or named in a refusal."""

import random
import re
from dataclasses import replace
from datetime import date

import event_files as files
import pytest
from test_readers import zipped

from pydwz import formats
from pydwz.formats import saved
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.notation.account import Reason
from pydwz.text import InputError

EVENT = files.swiss(8, 3)
WRITERS = {
    "trf": lambda event: files.trf(event).split("\n"),
    "swi": lambda event: files.swi(event).decode("cp850").split("\r\n"),
    "pgn": lambda event: files.pgn(event).split("\n"),
    "xml": lambda event: files.xml(event).split("\n"),
}


def damaged(lines, chance):
    """A line is repeated, moved, cut, shifted or spoilt, or one is added. None is lost whole."""
    lines = list(lines)
    at = chance.choice([at for at, line in enumerate(lines) if line.strip()])
    line, to = lines[at], chance.randrange(len(lines))
    match chance.randrange(7):
        case 0:
            lines.insert(to, line)
        case 1:
            lines.insert(to, lines.pop(at))
        case 2:
            lines.insert(to, chance.choice(("Stand nach Runde 3", "", "Müller, Mia 1500 1:0")))
        case 3:
            lines[at] = line[: -chance.randrange(1, min(len(line), 12))]
        case 4:
            lines[at] = chance.choice("x#.") + line[1:]
        case 5:
            lines[at] = line[1:]
        case _:
            lines[at] = re.sub(r"(?<=\d )(?=[wb] )|(?<=[WB] )(?= \d)", " ", line, count=1)
    return lines


def facts(event):
    played = replace(event, games=tuple(game for game in event.games if game.played))
    return files.outcomes(played), {player.name: player.dwz for player in event.players}


@pytest.mark.parametrize("name", WRITERS)
def test_a_damaged_file_is_read_rightly_or_says_so(name):
    chance, right = random.Random(name), 0
    for seed in range(250):
        event = files.swiss(6 + seed % 3, 3, seed % 5)
        lines = WRITERS[name](event)
        clean = formats.read("\n".join(lines))
        changed = damaged(lines, chance)
        try:
            found = formats.read("\n".join(changed))
        except InputError:
            continue
        is_right = facts(found.tournament) == facts(clean.tournament)
        right += is_right
        assert is_right or set(found.problems) - set(clean.problems), set(changed) ^ set(lines)
    assert right > 10


def with_points(text, points):
    rows = text.split("\n")
    for at, row in enumerate(rows):
        if row.startswith("001"):
            rows[at] = f"{row[:80]}{points[row[4:8].strip()]:4.1f}{row[84:]}"
    return "\n".join(rows)


def points_of(event, worth):
    signs = {"1": 2, "+": 2, "½": 1, "0": 0, "-": 0}
    return {
        id_: sum(worth[signs[sign]] for _, _, sign in games)
        for id_, games in files.rounds_of(event).items()
    }


@pytest.mark.parametrize(
    ("scoring", "worth"),
    [("", (0, 0.5, 1)), ("162  W 3.0    D 1.0\n", (0, 1, 3)), ("XXS WW=3 BW=3 WD=1\n", (0, 1, 3))],
)
def test_the_points_of_a_trf_are_checked(scoring, worth):
    event = files.swiss(9, 5)
    text, points = files.trf(event) + scoring, points_of(event, worth)
    assert formats.read(with_points(text, points)).problems == ()
    (problem,) = formats.read(with_points(text, points | {"2": points["2"] + 1})).problems
    assert re.search(r"points.*: Groß, Uwe\.$", str(problem))


def test_the_points_of_an_swt_are_checked():
    data = bytearray(files.swt(EVENT))
    for id_, points in points_of(EVENT, (0, 1, 2)).items():
        data[-655 * (9 - int(id_)) + 292] = points + (id_ == "2")
    (problem,) = formats.read(bytes(data)).problems
    assert re.search(r"points.*: Groß, Uwe\.$", str(problem))


def test_an_absent_player_against_a_win_is_not_rated():
    text = files.trf(replace(EVENT, players=EVENT.players[:2], games=(Game("1", "2", "0:1", 1),)))
    found = formats.read(text.replace("2 w 0", "2 w Z"))
    assert not found.tournament.games[0].played
    assert "row 1 and row 2, round 1" in str(found.problems[0])


def test_a_team_trf_has_matches_boards_and_dates():
    games = Game("4", "2", "½:½", 1), Game("1", "3", "1:0", 1)
    text = files.trf(replace(EVENT, players=EVENT.players[:4], games=games))
    text += f"042 2026/11/01\n{'132':91}26/11/08\n013 {'Ulm':32}   1    2\n013 {'Au':32}   3    4\n"
    found = formats.read(text + "102 Schiedsrichter\n")
    boards = found.tournament.boards()[Fixture("Ulm", "Au", 1, date(2026, 11, 8))]
    assert [(g.board, g.white, g.white_team) for g in boards] == [(1, "1", "Ulm"), (2, "4", "Au")]
    assert [(item.text, item.reason) for item in found.set_aside] == [
        ("102 Schiedsrichter", Reason.DETAIL)
    ]


def test_the_elo_of_the_xml_report_is_no_starting_elo():
    found = formats.read(
        files.xml(EVENT).replace("</player>", "<fideRating>1900</fideRating></player>")
    )
    assert {(player.elo, player.rating) for player in found.tournament.players} == {(None, None)}
    assert [item.place.en for item in found.set_aside] == ["<fideRating>"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "PDF.*Copy the table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), r"\(xls\).*xlsx or CSV"),
        (b"\x89PNG\r\n", "picture"),
        ("https://club.example/tnr1.aspx?art=5\n", "only an address.*copy its table"),
        (b"Rar!\x1a\x07", "archive other than ZIP"),
        (zipped({"word/document.xml": "<w/>"}), "word processor"),
        (zipped({"Turnier.pdf": "%PDF-1.4", "liesmich.txt": "Hallo"}), "Turnier.pdf: .*PDF"),
        (files.swt(EVENT)[:3000], "SWT file is incomplete"),
        (re.sub(" +", " ", files.trf(EVENT)), "fixed columns"),
        ('{"format": "pydwz-season", "version": 1}', "saved season"),
        ("ZPS,LV,Verband,Vereinname\n12345,1,120,SC Au\n", "only clubs"),
    ],
    ids=lambda value: value if len(value) < 30 and isinstance(value, str) else "",
)
def test_a_refusal_names_the_true_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(content)


def test_the_saved_file_keeps_every_later_field_under_version_1():
    day = date(2026, 10, 4)
    game = Game("A", "B", "1:0", 1, False, False, 2, day, 2, True, "Ulm", "Au")
    fixtures = (Fixture("Ulm", "Au", 1, day),)
    event = Tournament(
        (Player("A"), Player("B")), (game,), day, "Liga", False, "", day, fixtures, "90+30"
    )
    assert '"version": 1' in saved.dumps(event)
    assert formats.read(saved.dumps(event)).tournament == event


def test_a_first_file_with_its_own_use_of_a_later_field_still_opens():
    found = formats.read(
        """{"format": "pydwz", "version": 1, "name": "Blitz", "start": "Herbst", "pace": "slow",
        "players": [{"id": "A"}, {"id": "B"}],
        "games": [{"white": "A", "black": "B", "result": "1:0", "board": "1.2", "leg": 0}]}"""
    )
    assert found.tournament.games == (Game("A", "B", "1:0"),)
    assert "board, leg, pace, start" in str(found.problems[0])
