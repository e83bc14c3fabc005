"""The DSB's list fills in what an event lacks, and never guesses."""

import json
from dataclasses import replace
from datetime import date

import event_files as files
import pytest
from event_files import member
from test_readers import zipped

from pydwz import dwz, elo, formats
from pydwz.formats import export, saved, settle
from pydwz.model import Player, Tournament
from pydwz.text import ENGLISH, GERMAN

EVENT = files.swiss(30)
ADLER = Player("1", "Mia Adler", dwz_unknown=True)


def filled(player, *members, end=files.END, answers=None):
    players = player if isinstance(player, tuple) else (player,)
    event = saved.dumps(Tournament(players, end=end))
    return formats.read(event, files.delimited([files.LIST_HEADER, *members], ","), answers=answers)


def facts(found):
    player = found.tournament.players[0]
    return player.dwz, player.index, player.born


def test_the_zip_fills_in_dwz_index_year_and_club():
    clubs = '"ZPS","LV","Verband","Vereinname"\n"12345","1","120","SC Königsfeld, Baden"\n'
    archive = {"spieler.csv": files.dsb_list(EVENT, 500), "vereine.csv": clubs.encode("cp1252")}
    archive |= {"verbaende.csv": "Verband,LV,Uebergeordnet,Verbandname\n", "readme.txt": "DSB"}
    found = formats.read(files.html(files.progress(EVENT, "Rtg")), zipped(archive))
    assert (found.problems, found.doubts) == ((), ())
    assert [(p.dwz, p.index, p.born, p.dwz_unknown) for p in found.tournament.players] == [
        (p.dwz, p.dwz and 3, p.born, False) for p in EVENT.players
    ]
    assert found.tournament.players[0].club == "SC Königsfeld, Baden"


@pytest.mark.parametrize(
    "text",
    [
        "ZPS,Mgl-Nr,Status,Spielername,Geschlecht,Spielberechtigung,Geburtsjahr,Letzte-Auswertung,"
        'DWZ,Index,FIDE-Elo,FIDE-Titel,FIDE-ID,FIDE-Land\n12345,7,A,"Adler,Mia,Dr.",W,D,2012,202630,'
        "1745,21,,,,",
        json.dumps(
            {"spieler": [{"id": "NU1", "nachname": "Adler", "vorname": "Mia", "geburtsjahr": 2012,
                          "dwz": 1745, "dwzIndex": 21, "fideId": None, "elo": None}]}
        ),
        "Name;DWZ;Jahrgang\nAdler, Mia;1745-21;2012",
    ],
    ids=["14 columns", "json", "own list"],
)  # fmt: skip
def test_each_kind_of_list(text):
    assert facts(formats.read(saved.dumps(Tournament((ADLER,))), text)) == (1745, 21, 2012)


def test_two_memberships_are_one_person():
    rows = [member("NU1", "Adler, Mia", 2012, 1745, 21, club) for club in ("1", "2")]
    assert facts(filled(ADLER, *rows)) == (1745, 21, 2012)


NAMESAKES = (
    member("NU1", "Adler, Mia", 1960, 1500, 80, "11111", 4),
    member("NU2", "Adler, Mia", 2012, 1745, 21, "22222", 7, fide_id="99"),
)


@pytest.mark.parametrize(
    "detail",
    [
        {"born": 2012},
        {"fide_id": "99"},
        {"dsb_id": "NU2"},
        {"club_code": "22222", "member_no": "7"},
    ],
)
def test_a_detail_tells_namesakes_apart(detail):
    assert facts(filled(replace(ADLER, **detail), *NAMESAKES)) == (1745, 21, 2012)


@pytest.mark.parametrize(
    ("player", "members", "choices"),
    [
        (ADLER, NAMESAKES, [1500, 1745]),
        (replace(ADLER, born=1999), NAMESAKES[1:], [1745]),
        (replace(ADLER, name="Adler, M."), NAMESAKES[1:], [1745]),
        (replace(ADLER, name="Adeler, Mia"), NAMESAKES[1:], [1745]),
        (replace(ADLER, rating=2400), NAMESAKES[1:], [1745]),
        (replace(ADLER, name="Groß, Uwe", club_code="22222", member_no="7"), NAMESAKES, [1745]),
        ((ADLER, replace(ADLER, id="2")), NAMESAKES[1:], [1745]),
    ],
    ids=[
        "namesakes",
        "other year",
        "initial",
        "mistyped",
        "other strength",
        "reused number",
        "claimed twice",
    ],
)
def test_doubtful_matches_are_shown_and_not_used(player, members, choices):
    found = filled(player, *members)
    assert found.tournament.players[0].dwz_unknown
    doubt = found.doubts[0]
    picked = (filled(player, *members, answers={doubt.key: choice}) for choice in doubt.choices)
    assert [facts(each)[0] for each in picked] == [*choices, None]


def test_a_stranger_stays_unknown():
    found = filled(ADLER, member("NU1", "Adler, Max", 2012, 1745, 21))
    assert found.tournament.players[0].dwz_unknown
    assert [str(problem) for problem in found.problems] == ["Not found in the list: Mia Adler."]


@pytest.mark.parametrize(
    ("end", "expected"),
    [(files.END, (1745, 21)), (date(2026, 7, 1), (1700, None)), (date(2026, 1, 1), (1700, None))],
)
def test_only_a_list_from_before_the_event_replaces_its_dwz(end, expected):
    found = filled(Player("1", "Adler, Mia", 1700), NAMESAKES[1], end=end)
    assert (facts(found)[:2], len(found.problems)) == (expected, 1)


def test_nothing_is_uplifted_twice():
    players = (Player("1", "Groß, Uwe", 900, 4), replace(ADLER, id="2"))
    once = settle.uplifted(filled(players, NAMESAKES[1]).tournament)
    twice = settle.uplifted(formats.read(saved.dumps(once)).tournament)
    assert [(p.dwz, p.index) for p in twice.players] == [(1300, 5), (1745, 21)]


@pytest.mark.parametrize(
    "clubs",
    [
        "ZPS-Nummer,Landesverband,UebergeordneterVerband,Vereinsname\n12345,1,120,SC Au\n",
        "Unsere Vereine\n\nVereinsname;ZPS-Nummer;Ort\nSC Au;12345;Au\n",
    ],
)
def test_the_clubs_and_federations_of_2026(clubs):
    federations = (
        "Verbandnummer,Landesverband,UebergeordneterVerband,Verbandname\n120,1,100,Baden\n"
    )
    found = formats.read(files.trf(EVENT), files.dsb_list(EVENT), clubs, federations)
    assert (found.tournament.players[0].club, found.problems) == ("SC Au", ())


@pytest.mark.parametrize(("week", "rating"), [("2026-40", 1745), ("2026-52", 1700)])
def test_the_club_json_says_when_it_was_evaluated(week, rating):
    member = {"nachname": "Adler", "vorname": "Mia", "dwz": 1745, "letzteAuswertung": week}
    event = saved.dumps(Tournament((Player("1", "Adler, Mia", 1700),), end=files.END))
    assert facts(formats.read(event, json.dumps({"spieler": [member]})))[0] == rating


@pytest.mark.parametrize("end", [date(2026, 7, 1), files.END])
def test_it_does_not_matter_where_the_end_date_comes_from(end):
    event = Tournament((Player("1", "Adler, Mia", 1700),))
    members = files.delimited([files.LIST_HEADER, NAMESAKES[1]], ",")
    dated = formats.read(saved.dumps(replace(event, end=end)), members)
    assert formats.read(saved.dumps(event), members, end=end) == dated


@pytest.mark.parametrize("say", [GERMAN, ENGLISH], ids=["de", "en"])
def test_our_own_export_does_not_supply_the_new_index_as_the_old(say):
    event = replace(EVENT, players=tuple(replace(p, elo=p.dwz) for p in EVENT.players))
    exported = export.report(dwz.evaluate(event), say, elo.evaluate(event)).csv()
    assert formats.read(saved.dumps(event), exported).tournament.players == event.players


@pytest.mark.parametrize("other", [None, 1500])
def test_a_clubs_list_fills_in_the_dwz_of_typed_names(other):
    typed = Tournament((Player("1", "Mia Adler"), Player("2", "Uwe Groß", other)))
    found = formats.read(saved.dumps(typed), "Name;DWZ;Jahrgang\nAdler, Mia;1745-21;2012")
    assert facts(found) == (1745, 21, 2012)


def test_a_later_list_does_not_give_a_beginner_the_dwz_that_he_earned_here():
    players = Player("1", "Adler, Mia"), Player("2", "Groß, Uwe", 1500)
    assert facts(filled(players, NAMESAKES[1], end=date(2026, 7, 1)))[0] is None


def test_only_one_who_is_in_none_of_the_lists_is_missed():
    lists = (f"Name;DWZ;Jahrgang\n{name};1500;2000" for name in ("Adler, Mia", "Groß, Uwe"))
    players = ADLER, Player("2", "Groß, Uwe", 1500), Player("3", "Faber, Ida")
    found = formats.read(saved.dumps(Tournament(players)), *lists)
    assert [str(problem) for problem in found.problems] == ["Not found in the list: Faber, Ida."]
