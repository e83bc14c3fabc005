"""The day of a player list. The uplift of June 2026 turns 1500 into 1720, and 1400 into 1656."""

import json
from datetime import date
from functools import reduce

import pytest

from pydwz.club import Club, DatedPlayerList, Person, with_listing
from tests.club.clubs import CROSS, TODAY, answered, course, imported, now, only, previewed

CLUB = Club().having(Person("m", "Adler, Mia", born=2012), Person("p", "Roth, Paul", born=2015))
PLAIN = "Name;DWZ;Jahrgang\nAdler, Mia;1500-10;2012\nZorn, Uwe;1800-30;1960"
NUMBERED = "Nr;Name;DWZ;Jahrgang\n1;Adler, Mia;1500-10;2012\n2;Zorn, Uwe;1800-30;1960"
YOUTH = "Name;DWZ;Jahrgang\nRoth, Paul;1400-3;2015\nWolf, Ida;1300-2;2016"
MAY, OCTOBER = "Stand: 15.05.2026", "Stand: 01.10.2026"


def ratings(club):
    return now(club, "Adler")[0], now(club, "Roth")[0]


@pytest.mark.parametrize("table", [PLAIN, NUMBERED], ids=["plain", "numbered"])
@pytest.mark.parametrize(
    ("title", "mia"),
    [
        ("Mitglieder\nStand: 01.05.2026", 1720),
        ("Stand:;1.5.2026;", 1720),
        ("DWZ-Liste vom 1. Mai 2026", 1720),
        ("DWZ-Liste 15.05.2026", 1720),
        ("Rangliste zum 1.5.2026", 1720),
        ("Mitgliederliste per 01.05.2026", 1720),
        ("Mitgliederliste zum 01.01.2026, DWZ Stand: 01.10.2026", 1500),
        ("Meldeliste zum 01.08.2026\nDWZ Stand: 15.05.2026", 1720),
        ("Meldeliste zum 5. Mai-Open", 1500),
        ("U18, DWZ-Liste zum Stichtag 01.01.2008", 1500),
        ("Datenstand: 15.05.2026", 1720),
        ("Stand: Mai 2026", 1720),
        ("Stand: 15.05.2026, gedruckt am 01.10.2026", 1720),
        ("Mitglieder (Stand 01.10.2026)", 1500),
        ("Stand: 05/2026", 1720),
        ("Stand: Freitag, 15. Mai 2026", 1720),
        ("Stand: Juni 2026", 1500),
        ("Stand: 10.12.", 1500),
        ("Stand: Oktober 2026, im DSB seit 12.03.1996", 1500),
        ("U18, DWZ-Liste, Stichtag 01.01.2008", 1500),
        ("Vorstand gewählt am 01.05.2026\nDWZ-Liste", 1500),
    ],
)
def test_a_lists_title_states_its_day(title, table, mia):
    assert now(imported(CLUB, f"{title}\n{table}"), "Adler")[0] == mia
    assert now(imported(CLUB, f"{title}\n{table}", list_day=TODAY), "Adler")[0] == 1500


PAGE = "<table><tr><td>{}</table>".format(PLAIN.replace(";", "<td>").replace("\n", "<tr><td>"))


@pytest.mark.parametrize(
    ("text", "mia"),
    [
        (f"{PLAIN}\n{MAY}", 1720),
        (f"{NUMBERED}\n\n{MAY}", 1720),
        (f"{PLAIN}\n{MAY}\nSumme;3300;", 1720),
        (f"{PLAIN}\n{YOUTH}\n{MAY}", 1720),
        (f"{PAGE}<p>{MAY}</p>", 1720),
        (f"{PAGE}<h2>Datenschutz</h2><p>{MAY}</p>", 1500),
        (f"{OCTOBER}\n{PLAIN}\n{MAY}", 1500),
        (f"Mitgliederliste zum 01.01.2026\n{PLAIN}\n{OCTOBER}", 1500),
    ],
)
def test_so_does_the_line_below_it(text, mia):
    assert now(imported(CLUB, text), "Adler")[0] == mia


@pytest.mark.parametrize(("top", "between"), [("", ""), ("", OCTOBER), (MAY, "")])
def test_a_day_at_the_foot_does_not_part_a_table_of_two_pages(top, between):
    header, *rows = CROSS.splitlines()
    lines = top, header, *rows[:3], between, header, *rows[3:], OCTOBER
    assert len(only(imported(Club(), "\n".join(filter(None, lines)))).tournament.games) == 15


def test_a_later_evaluation_disproves_the_title():
    rows = "Spielername;Geburtsjahr;Letzte-Auswertung;DWZ;Index\nAdler, Mia;2012;202650;1650;21"
    (figure,) = imported(CLUB, f"Stand: 01.01.2026\n{rows}").people["m"].figures
    assert figure.day == date(2026, 12, 14)


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([f"{MAY}\n{PLAIN}\n\nJugend\nName;DWZ\nRoth, Paul;1400\nWolf, Ida;1300"], (1720, 1656)),
        ([f"{MAY}\n{PLAIN}\n\n{OCTOBER}\n{YOUTH}"], (1720, 1400)),
        ([f"{MAY}\n{PLAIN}", YOUTH], (1720, 1400)),
    ],
    ids=["one title", "two titles", "two files"],
)
def test_each_table_has_its_own_day_and_keeps_it(sources, expected):
    preview = previewed(CLUB, *sources)
    kept = DatedPlayerList.from_document(json.loads(json.dumps(preview.listing.to_document())))
    assert ratings(preview.result) == ratings(with_listing(CLUB, kept)) == expected


@pytest.mark.parametrize("is_numbered", [False, True], ids=["plain", "numbered"])
@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("Erwachsene/{may}/{a}//Jugend/{october}/{b}", (1720, 1400)),
        ("Erwachsene/{october}/{a}//Jugend/{may}/{b}", (1500, 1656)),
        ("{may}/{a}//{october}/Jugend/{b}", (1720, 1400)),
        ("{may}/Erwachsene/{a}//Jugend/{b}", (1720, 1656)),
        ("{may}/{a}|{october}/{b}", (1720, 1400)),
        ("{may}/{a}|{b}", (1720, 1400)),
        ("{a}//{may}/{b}", (1500, 1656)),
        ("{a}//Jugend, {may}//{b}", (1500, 1656)),
        ("{a}//DWZ-Liste vom 15.05.2026/SC Turm/{b}", (1500, 1656)),
        ("{a}/{may}//{b}", (1720, 1400)),
        ("{a}/Quelle: DSB, {may}//{b}", (1720, 1400)),
        ("{a}/2 Spieler/{may}//{b}/2 Spieler/{october}", (1720, 1400)),
        ("{a}/{may}/{b}/{october}", (1720, 1400)),
        ("{a}/{october}//{b}/{may}", (1500, 1656)),
        ("Erwachsene/{a}/{may}//Jugend/{b}/{may}", (1720, 1656)),
        ("Erwachsene/{a}//Jugend/{b}/{may}", (1720, 1656)),
        ("Name;Amt/Zorn, Uwe;Kasse/{may}/DWZ-Liste/{a}", (1720, None)),
    ],
)
def test_a_day_belongs_to_the_table_that_it_heads_or_ends(layout, expected, is_numbered):
    youth = "Nr;Name;DWZ;Jahrgang\n1;Roth, Paul;1400-3;2015\n2;Wolf, Ida;1300-2;2016"
    a, b = (NUMBERED, youth) if is_numbered else (PLAIN, YOUTH)
    files = layout.replace("/", "\n").format(a=a, b=b, may=MAY, october=OCTOBER).split("|")
    assert ratings(imported(CLUB, *files)) == expected


def test_the_day_of_the_ratings_counts_before_that_of_the_list():
    title = "Rangliste zum 01.08.2026 (DWZ vom 15.05.2026)"
    assert now(imported(CLUB, f"{title}\n{PLAIN}"), "Adler")[0] == 1720


def test_a_group_without_a_header_has_its_own_day():
    rows = YOUTH.partition("\n")[2]
    assert ratings(imported(CLUB, f"{PLAIN}\nGruppe B, {MAY}\n{rows}")) == (1500, 1656)


def test_an_empty_list_may_come_first():
    empty = "<table><tr><th>Name<th>DWZ<th>Jahrgang</table>"
    assert now(imported(CLUB, f"{empty}<h2>{MAY}</h2>{PAGE}"), "Adler")[0] == 1720


def test_a_heading_is_no_foot():
    youth = PAGE.replace("Adler, Mia<td>1500-10<td>2012", "Roth, Paul<td>1400-3<td>2015")
    page = f"{PAGE}<h2>{MAY}</h2><p>Jugend</p>{youth.replace('Zorn, Uwe', 'Wolf, Ida')}"
    assert ratings(imported(CLUB, page)) == (1500, 1656)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_games_below_a_list_keep_their_dated_title(gap):
    games = "Runde;Weiß;Schwarz;Ergebnis\n1;Adler, Mia;Zorn, Uwe;1-0"
    club = imported(CLUB, f"{NUMBERED}{gap}Sommer-Open 2026, {OCTOBER}\n\n{games}")
    assert only(club).tournament.name == "Sommer-Open 2026"


@pytest.mark.parametrize("earlier", [MAY, "Stand: 01.08.2026"])
def test_a_figure_holds_from_the_earliest_list_that_has_it(earlier):
    first, second = f"{earlier}\n{PLAIN}", f"{OCTOBER}\n{PLAIN}"
    late_first = reduce(imported, (second, first), CLUB)
    assert late_first.people["m"].figures == imported(CLUB, first).people["m"].figures


@pytest.mark.parametrize(("choice", "mia"), [("old", 1720), ("new", 1500)])
def test_the_same_figures_after_the_uplift_are_stale_or_a_correction(choice, mia):
    club = answered(previewed(imported(CLUB, f"{MAY}\n{PLAIN}"), f"{OCTOBER}\n{PLAIN}"), choice)
    assert course(club.result, "Adler").now.dwz == mia


def test_a_dwz_that_the_uplift_leaves_raises_no_question():
    high = PLAIN.replace("1500-10", "2300")
    assert previewed(imported(CLUB, f"{MAY}\n{high}"), f"{OCTOBER}\n{high}").nothing_new
