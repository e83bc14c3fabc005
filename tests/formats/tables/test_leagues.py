"""A league from one page, in the layouts of results services."""

import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from pydwz import formats
from pydwz.model import Fixture
from pydwz.notation.account import QuestionError
from pydwz.text import InputError

FIRST, SECOND = date(2026, 9, 27), date(2026, 10, 11)
LEAGUE = (
    Fixture("SC Aach 1", "1. SV Bonn-Beuel 1924 e. V. 4", 1, FIRST, (10, 6)),
    Fixture("Turm Celle", "SV Daun III", 1, FIRST, (5, 11)),
    Fixture("1. SV Bonn-Beuel 1924 e. V. 4", "SV Daun III", 2, SECOND),
    Fixture("SC Aach 1", "Turm Celle", 2, SECOND),
)
A, B, C, D = (team for fixture in LEAGUE[:2] for team in (fixture.home, fixture.away))
LAYOUTS = {
    "lines": f"""Runde 1 am 27.09.2026 um 9:00 Uhr
        {A} - {B} 5:3
        {C} - {D} 2,5:5,5
        Bemerkung: In der 2. Runde spielt Aach gegen Celle.
        Runde 2 am 11.10.2026 um 9:00 Uhr
        {B} - {D}
        {A} - {C}""",
    "score between": f"""Sonntag, 27. September 2026, 10 Uhr, 1. Runde
        {A} 5 - 3 {B}
        {C} 2½ : 5½ {D}
        Sonntag, 11. Oktober 2026, 10 Uhr, 2. Runde
        {B} - {D}
        {A} - {C}""",
    "a round a line": f"""1. Runde, 27.09.2026: {A} - {B} 5:3
        1. Runde, 27.09.2026: {C} - {D} 2,5:5,5
        2. Runde, 11.10.2026: {B} - {D}
        2. Runde, 11.10.2026: {A} - {C}""",
    "portal64": f"""Runde 1 am 27.09.2026 um 9:00 Uhr
        {A}|-|{B}|5:3
        {C}|-|{D}|2,5:5,5
        Bemerkung: Ein Brett blieb frei.

        Runde 2 am 11.10.2026 um 9:00 Uhr
        {B}|-|{D}|
        {A}|-|{C}|""",
    "nuLiga": f"""Tag Datum Zeit|Sportstätte|Runde|Nr.|Heimmannschaft|Gastmannschaft|Brettpunkte|
        So.|27.09.2026|10:00|(1)|1|1|{A}|{B}|5 : 3|
        ||10:00 v|(1)|1|2|{C}|{D}|2,5 : 5,5|
        So.|11.10.2026|09:30|(2)|2|3|{B}|{D}||
        ||09:30|(1)|2|4|{A}|{C}||""",
    "ChessLeagueManager": f"""27. September 2026 Runde 1
        Paar|Tln|Heim|DWZ|Ergebnis|Tln|Gast|DWZ
        1|1|{A}|1915|5 : 3|4|{B}|1890
        2|2|{C}|1800|2.5 : 5.5|3|{D}|1700

        11. Oktober 2026 Runde 2
        Paar|Tln|Heim|DWZ|Ergebnis|Tln|Gast|DWZ
        1|4|{B}|1890|:|3|{D}|1700
        2|1|{A}|1915|:|2|{C}|1800""",
    "one column": f"""Runde|Datum|Begegnung|Ergebnis
        1|27.09.2026|{A} - {B}|5:3
        1|27.09.2026|{C} - {D}|2,5:5,5
        2|11.10.2026|{B} - {D}|
        2|11.10.2026|{A} - {C}|""",
    "a cell a side": f"""Runde|Datum|Heim|Gast|Ergebnis||
        1|27.09.2026|{A}|{B}|5|:|3
        1|27.09.2026|{C}|{D}|2,5|:|5,5
        2|11.10.2026|{B}|{D}||:|
        2|11.10.2026|{A}|{C}||:|""",
}


def as_text(layout):
    return "\n".join(line.strip().replace("|", "\t") for line in layout.split("\n"))


def as_html(layout):
    rows = (line.split("\t") for line in as_text(layout).split("\n"))
    tags = ("<tr><td>" + "<td>".join(row) if any(row) else "</table><table>" for row in rows)
    return "<table>" + "".join(tags).replace("<td>Tag Datum", "<td colspan=3>Tag Datum")


def reading_of(text):
    (reading,) = formats.parse([formats.Source("", text)]).readings
    return reading


@pytest.mark.parametrize("written", [as_text, as_html])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_fixtures_with_scores_and_no_boards(layout, written):
    reading = reading_of(written(LAYOUTS[layout]))
    assert reading.tournament.fixtures == LEAGUE
    assert not (reading.tournament.players or reading.problems)


@pytest.mark.parametrize("layout", ["lines", "portal64", "nuLiga", "ChessLeagueManager"])
def test_a_season_that_has_not_begun(layout):
    text = as_text(LAYOUTS[layout]).replace(C, "SG Celle")
    for score in ("5:3", "2,5:5,5", "5 : 3", "2,5 : 5,5", "2.5 : 5.5"):
        text = text.replace(score, "")
    event = reading_of(text).tournament
    assert [(f.round, f.score) for f in event.fixtures] == [(1, None)] * 2 + [(2, None)] * 2
    assert not event.players


def test_the_totals_of_a_results_service():
    path = Path(__file__).parent / "more_inputs/league-totals.txt"
    event = reading_of(path.read_bytes()).tournament
    assert (event.name, len(event.teams())) == ("Bezirksklasse Staffel B", 4)
    assert [f.score for f in event.fixtures] == [(10, 6), (5, 11), (8, 8), (9, 5), None, None]


ROUND_PAGE = """<h4>Verbandsliga, Runde 3 am 22. November 2026</h4><table>
<tr><td colspan=8>Runde 3
<tr><th colspan=3>Aach<th>1915<th>1,5 : 0,5<th colspan=2>Bonn<th>1890
<tr><td>1<td>2<td>Adler,Mia<td>2028<td>0,5-0,5<td>1<td>Quandt,Ole<td>1990
<tr><td>2<td>3<td>Brandt,Mark<td>1906<td>+/-<td><td>N.N.<td>
<tr><td colspan=8>&nbsp;
<tr><th colspan=3>SF Celle 2<th>1800<th> : <th colspan=2>TSV Daun<th>1700
<tr><td colspan=8>bisher kein Ergebnis gemeldet
<tr><th colspan=3>SK Erlau<th>1800<th> : <th colspan=2>spielfrei<th>
</table><table><tr><th>Rg<th>Mannschaft<th>1<th>2<th>MP<th>BP
<tr><td>1<td>Aach<td>X<td>1,5<td>2<td>1,5<tr><td>2<td>Bonn<td>0,5<td>X<td>0<td>0,5</table>"""


def test_a_round_page_with_boards_a_match_to_come_and_a_bye():
    reading, day = reading_of(ROUND_PAGE), date(2026, 11, 22)
    event = reading.tournament
    assert event.fixtures == (
        Fixture("Aach", "Bonn", 3, day, (3, 1)),
        Fixture("SF Celle 2", "TSV Daun", 3, day),
    )
    assert [(game.board, game.result) for game in event.games] == [(1, "½:½"), (2, "+:-")]
    assert [player.team for player in event.players] == ["Aach", "Bonn", "Aach"]
    assert not reading.problems


def test_standings_alone_say_what_to_copy():
    with pytest.raises(InputError, match="Copy the fixtures"):
        reading_of(ROUND_PAGE.split("</table>")[1])


@pytest.mark.parametrize("between", ["\n", ": "])
def test_one_line_with_a_score_is_a_match(between):
    reading = reading_of(f"Runde 1 am 27.09.2026{between}SC Ulm - SV Au 5:3")
    assert reading.tournament.fixtures == (Fixture("SC Ulm", "SV Au", 1, FIRST, (10, 6)),)


@pytest.mark.parametrize(
    "text", ["SC Ulm - SV Au", "SC Ulm - SV Au 1:1\nAdler gewann (1:0), Brandt nicht (1:1)."]
)
def test_one_line_without_a_score_or_above_other_results_is_a_title(text):
    with pytest.raises(InputError, match="No tournament table"):
        reading_of(text)


def test_two_players_with_two_games_are_no_teams():
    with pytest.raises(InputError, match="not a result"):
        reading_of("Name;Name;Ergebnis\nAdler;Brandt;2:0\nCramer;Dorn;1,5:0,5")


def test_a_match_without_board_points_is_named():
    reading = reading_of(as_text(LAYOUTS["nuLiga"]).replace("5 : 3", "+:-"))
    assert reading.tournament.fixtures[0].score is None
    assert "no board points" in reading.problems[0].en


def test_a_match_whose_teams_are_not_told_apart_is_asked_about():
    with pytest.raises(QuestionError, match="Grün - Weiß"):
        reading_of(as_text(LAYOUTS["lines"]).replace(f"{C} - {D}", f"Grün - Weiß - {D}"))


def test_lines_of_matches_beside_the_standings():
    lines = "".join(f"<p>{line}</p>" for line in as_text(LAYOUTS["lines"]).split("\n"))
    assert reading_of(lines + ROUND_PAGE.split("</table>")[1]).tournament.fixtures == LEAGUE


@pytest.mark.parametrize("heading", ["Adler - Brandt 1,5:0,5", "1. Runde: Jugend - Senioren"])
def test_a_heading_in_two_parts_makes_no_teams(heading):
    event = reading_of(f"{heading}\nAdler, Mia - Brandt 1:0\nBrandt - Adler, Mia ½:½").tournament
    assert (len(event.players), event.fixtures) == (2, ())


def test_one_known_team_shows_that_a_round_is_of_matches():
    text = as_text(LAYOUTS["ChessLeagueManager"]).replace(f"2\t1\t{A}", "2\t1\tErlau")
    assert not reading_of(text).tournament.players


def test_whose_points_stand_first_where_the_guests_do():
    source = formats.Source("", "Gast;Heim;Ergebnis\nAu;Ulm;5:3")
    with pytest.raises(QuestionError):
        formats.parse([source])
    for answer, score in (("home", (10, 6)), ("first", (6, 10))):
        (reading,) = formats.parse([source], {"away-first": answer}).readings
        assert reading.tournament.fixtures == (Fixture("Ulm", "Au", score=score),)


def test_a_heading_with_a_second_cell():
    text = (Path(__file__).parent / "more_inputs/round-and-teams-colon.tsv").read_text("utf-8")
    noted = text.replace("SC Auental 0,5 : 1,5", "SC Auental 0,5 : 1,5\t\tgeprüft")
    assert reading_of(noted).tournament == reading_of(text).tournament


BOARDS = "Brett;Heim;DWZ;Gast;DWZ;Erg.\n1;Adler;1700;Quandt;1610;1-0\n2;Brandt;1500;Rauch;1410;½-½"


@pytest.mark.parametrize(
    "heading",
    [
        "Runde 1 (27.09.2026): Auental – Tannbach 1½:½",
        "Auental - Tannbach 1,5:0,5 (1. Runde, 27.09.2026)",
        "1. Spieltag | 27.09.2026 | Auental - Tannbach | 1,5:0,5",
        "27.09.2026, Runde 1 - Auental gegen Tannbach 1,5 zu 0,5",
        "1. Runde am 27.09.2026: Auental : Tannbach (1,5 : 0,5)",
        "1. Runde\nSonntag, 27. September 2026\nAuental-Tannbach 1,5:0,5",
        "Runde 1, 27.09.2026\nAuental 1600 1,5 : 0,5 Tannbach 1510",
    ],
)
def test_a_heading_in_any_order(heading):
    event = reading_of(f"{heading}\n{BOARDS}").tournament
    assert (event.name, event.fixtures) == ("", (Fixture("Auental", "Tannbach", 1, FIRST, (3, 1)),))


def test_two_bare_names_are_teams_only_just_above_the_boards():
    assert len(reading_of(f"Auental - Tannbach\n{BOARDS}").tournament.teams()) == 2
    assert not reading_of(f"Startseite - Auental\nMenü\n{BOARDS}").tournament.teams()


def test_a_league_named_in_each_heading_is_one_event():
    rounds = (f"Kreisliga, {n}. Runde: Auental - {team}\n{BOARDS}" for n, team in ((1, A), (2, C)))
    event = reading_of("\n".join(rounds)).tournament
    assert (event.name, len(event.teams())) == ("Kreisliga", 3)


def test_numbered_matches_that_were_not_all_played():
    reading = reading_of(
        "Runde 1\n1. SC Aach - SV Bonn 8:0 kampflos\n2. SG Celle - SV Daun verlegt\n"
        "3. SK Erlau - TSV Fulda -:-\n4. SK Jena - SV Kiel +:-"
    )
    assert [(f.home, f.score) for f in reading.tournament.fixtures] == [
        *(("SC Aach", (16, 0)), ("SG Celle", None), ("SK Erlau", None), ("SK Jena", None))
    ]
    assert (reading.tournament.players, len(reading.problems)) == ((), 1)


@pytest.mark.parametrize(
    "text", ["Heim;Gast;BP Heim;BP Gast\n{}", "Runde 1\nAu;5;:;3;Ulm\nHof;4;:;4;Kiel"]
)
def test_each_teams_points_in_a_cell(text):
    assert reading_of(text.format("Au;Ulm;5;3")).tournament.fixtures[0].score == (10, 6)


@pytest.mark.parametrize("seed", range(20))
def test_any_season_is_read_as_it_was_written(seed):
    draw = random.Random(seed)
    teams = [A, B, D, "SG Celle", "TuS Grün-Weiß Erlau", "Schachfreunde Hof a. d. Saale 2"]
    heading = draw.choice(["{n}. Runde am {day}", "{day}, Runde {n}", "So. {day} - {n}. Spieltag"])
    row = draw.choice(["{0} - {1} {2}", "{0}|{1}|{2}", "{0}|-|{1}|{2}", "{0} gegen {1} {2}"])
    half, between = draw.choice([",5", ".5", "½"]), draw.choice([":", " : ", " - "])
    lines, fixtures, played = [], [], draw.randint(0, 4)
    for n in range(1, 5):
        day = FIRST + timedelta(weeks=n)
        lines.append(heading.format(n=n, day=f"{day:%d.%m.%Y}"))
        draw.shuffle(teams)
        for home, away in zip(teams[::2], teams[1::2], strict=True):
            score = (halves := draw.randint(0, 16), 16 - halves) if n <= played else None
            points = between.join(f"{each // 2}{half * (each % 2)}" for each in score or ())
            lines.append(row.format(home, away, points))
            fixtures.append(Fixture(home, away, n, day, score))
    written = draw.choice([as_text, as_html])("\n".join(lines))
    assert formats.read(written).tournament.fixtures == tuple(fixtures)
