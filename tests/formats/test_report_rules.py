"""The rules that the DSB's schema gives only in its annotations."""

from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest

from pydwz import formats
from pydwz.cli import main
from pydwz.formats import dsb_report, saved
from pydwz.model import Game, Plan, Player, Tournament
from tests.formats.test_dsb_report import DETAILS, OPTIONS, awkward, rate, texts

PLAYERS = (
    Player("1", "Adler, Mia", 1600, born=1980, elo=1810),
    Player("2", "Brandt, Ben", 1700, born=1970),
    Player("3", "Celik, Can", 1500, born=1990),
)
LIST = """ID,ZPS,Mgl-Nr,Status,Spielername,Geburtsjahr,Letzte-Auswertung,DWZ,Index,FIDE-Elo
NU1,C0327,0042,A,"Adler,Mia",1980,202630,1600,20,1810
NU2,C0327,7,P,"Brandt,Ben",1970,202630,1700,30,1905
NU2,10614,1033,A,"Brandt,Ben",1970,202630,1700,30,1905
NU3,10614,9,A,"Celik,Can",1990,202630,1500,15,
"""
START, END = date(2026, 10, 1), date(2026, 10, 20)
CLUBS = "ZPS,LV,Verband,Vereinname\nC0327,C,C03,SC Turm\n10614,1,106,SF Ost\n"


def day(month, number):
    return date(2026, month, number)


def event(*games, players=PLAYERS, start=START, end=END, **more):
    games = games or (Game("1", "2", "1:0", 1), Game("2", "3", "½:½", 2))
    return Tournament(players, games, end, "VM", start=start, **more)


def written(tournament, *tags, elos=None):
    document = dsb_report.write(tournament, DETAILS, elos)
    return [text for tag in tags for text in texts(document, tag)]


def remarked(tournament, field):
    return " ".join(each.text.en for each in dsb_report.remarks(tournament) if each.field == field)


def memberships(document):
    people = ElementTree.fromstring(document).iterfind(".//{*}player")
    return [
        [p.findtext(f"{{*}}{tag}") for tag in ("vkz", "numberClubMember", "club")] for p in people
    ]


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (day(10, 8), day(10, 15), ["2026-10-08", "2026-10-15"]),
        (day(11, 3), day(9, 24), ["2026-09-24", "2026-11-03"]),
        (None, day(11, 3), ["2026-10-01", "2026-11-03"]),
        (day(10, 8), None, ["2026-10-01", "2026-10-20"]),
    ],
)
def test_the_dates_are_those_of_the_first_and_last_game_played(first, last, expected):
    played = Game("1", "2", "1:0", 1, date=first), Game("2", "3", "0:1", 2, date=last)
    tournament = event(*played, Game("3", "1", "+:-", 3, date=day(12, 1)))
    assert written(tournament, "startDate", "endDate") == expected
    assert "2026-12-01" not in written(tournament, "date")
    assert bool(remarked(tournament, "end")) == bool(last)


def test_no_game_was_played_in_the_future():
    assert not dsb_report.missing(event(), DETAILS, day(10, 20))
    assert [f.field for f in dsb_report.missing(event(), DETAILS, day(10, 19))] == ["end"]


@pytest.mark.parametrize(
    ("end", "elos", "expected"),
    [
        (day(10, 31), {}, ["1810"]),
        (day(11, 1), {}, []),
        (day(11, 1), {"1": 1822, "2": 1905}, ["1822", "1905"]),
        (day(10, 31), {"1": 1822}, []),
    ],
)
def test_an_elo_is_that_at_the_end_or_is_left_out(end, elos, expected):
    assert written(event(end=end), "fideRating", elos=elos) == expected
    assert ("elo" in [f.field for f in dsb_report.remarks(event(end=end), elos)]) == (not expected)


@pytest.mark.parametrize("absent", [Player("4", "Dorn, Dana"), Player("4", born=2001)])
@pytest.mark.parametrize("result", ["+:-", "-:+", None])
def test_who_never_played_is_left_out_with_his_games(absent, result):
    tournament = event(*event().games, Game("1", "4", result, 2), players=(*PLAYERS, absent))
    assert written(tournament, "surname") == ["Adler", "Brandt", "Celik"]
    assert written(tournament, "pointWhite") == ["1", "0.5"]
    assert absent.label in remarked(tournament, "players")
    assert ("Adler, Mia – " in remarked(tournament, "result")) == (result is None)


@pytest.mark.parametrize("how", ["withdrawn", "annulled"])
def test_who_withdrew_stays_with_the_games_that_he_played(how):
    tournament = event(*event().games, Game("3", "1", None, 3))
    assert [f.field for f in dsb_report.missing(tournament, DETAILS)] == ["result"]
    left = replace(tournament, plan=Plan(**{how: ("3",)}))
    assert written(left, "tournamentPlayerNumber", "pointBlack") == ["1", "2", "3", "0", "0.5"]


def test_results_that_must_not_be_rated_are_marked():
    games = (
        *(Game("1", "2", result, n) for n, result in enumerate(("½:0", "0:-", "+:-"), 1)),
        Game("1", "2", "1:0", 4, unplayed=True, under_one_move=True),
        Game("1", "c", "1:0", 5),
        Game(None, "3", "-:+", 5),
    )
    computer = Player("c", "Fritz", computer=True, elo=2800)
    tournament = event(*games, players=(*PLAYERS, computer), plan=Plan(rounds=7))
    assert written(tournament, "pointWhite") == ["0.5", "0", "+", "+", "-", "-"]
    assert written(tournament, "pointBlack") == ["0", "-", "-", "-", "-", "+"]
    assert written(tournament, "noneWhitePlayer", "rounds", "fideRating") == ["true", "5", "1810"]
    assert "7 rounds are planned" in remarked(tournament, "round")


def test_no_element_is_empty_and_no_id_is_zero():
    for element in ElementTree.fromstring(dsb_report.write(awkward(), DETAILS)).iter():
        assert len(element) or element.text.strip()
        assert element.text != "0" or "point" in element.tag


def test_names_have_all_forenames_and_no_title():
    names = "Adler, Dr. Mia Lena", "Prof. Dr. Brandt, Ben", "Celik"
    players = tuple(replace(p, name=name) for p, name in zip(PLAYERS, names, strict=True))
    assert written(event(players=players), "surname", "forename") == [
        *("Adler", "Brandt", "Celik"),
        *("Mia Lena", "Ben", "Celik"),
    ]


def test_one_person_twice_is_pointed_out():
    twice = (*(replace(player, dsb_id="NU1", fide_id="5") for player in PLAYERS[:2]), PLAYERS[2])
    assert remarked(event(players=twice), "players").count("Adler, Mia; Brandt, Ben") == 1


BRANDTS = [
    ({"club": "SF Ost"}, ["10614", "1033", "SF Ost"]),
    ({"club_code": "10614"}, ["10614", "1033", "SF Ost"]),
    ({"club": "SC Turm"}, ["C0327", "7", "SC Turm"]),
    ({"club": "Ost 2"}, [None, None, "Ost 2"]),
    ({"club_code": "55555"}, ["55555", None, None]),
    ({"member_no": "12"}, [None, None, None]),
]


def with_brandt(**told):
    return event(
        players=(replace(PLAYERS[0], club="SC Turm"), replace(PLAYERS[1], **told), PLAYERS[2])
    )


@pytest.mark.parametrize(("told", "expected"), BRANDTS)
def test_the_list_gives_code_and_number_of_one_membership(told, expected):
    found = formats.read(saved.dumps(with_brandt(**told)), LIST, CLUBS)
    assert memberships(dsb_report.write(found.tournament, DETAILS)) == [
        ["C0327", "42", "SC Turm"],
        expected,
        ["10614", "9", "SF Ost"],
    ]


def test_the_command_takes_ids_from_a_list_but_no_elo(tmp_path, capsys):
    paths = [tmp_path / name for name in ("vm.json", "spieler.csv", "out.xml")]
    paths[0].write_text(saved.dumps(event()), encoding="utf-8")
    paths[1].write_text(LIST, encoding="utf-8")
    main(["rate", str(paths[0]), str(paths[1]), "--xml", str(paths[2]), *OPTIONS])
    assert texts(paths[2].read_bytes(), "numberClubMember") == ["42", "7", "9"]
    assert texts(paths[2].read_bytes(), "fideRating") == ["1810"]
    assert "list's month is not known" in capsys.readouterr().out


def test_a_correction_by_the_command_keeps_age_class_and_hybrid(tmp_path):
    dated = event(Game("1", "2", "1:0", 1, date=day(10, 8)))
    first = rate(tmp_path, dated, *OPTIONS, "--age-class", "U12", "--hybrid", "--system", "swiss")
    assert texts(first, "ageClass") + texts(first, "tournamentType") == ["U12", "SW-H"]
    assert rate(tmp_path, dated) == first
