"""The layouts of real pages and spreadsheets, with invented names."""

import gzip
import io
import re
import tracemalloc
import zipfile
from datetime import date
from pathlib import Path

import pytest

from pydwz import dwz, formats
from pydwz.formats.reading import Kind
from pydwz.formats.tables import reader
from pydwz.formats.tables.assign import ColumnsQuestionError
from pydwz.model import Fixture
from pydwz.notation.account import QuestionError, Reason
from pydwz.notation.values import plain
from pydwz.text import InputError

INPUTS = Path(__file__).parent / "inputs"
SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
END = date(2026, 12, 1)
GAMES = "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n"


def parts(source, **answers):
    data = (INPUTS / source).read_bytes() if "\n" not in source and "<" not in source else None
    answers = {key.replace("_", "-"): value for key, value in answers.items()}
    if data and source.endswith("xlsx"):
        return reader.read_workbook(data, answers)
    return reader.read_text(plain(data.decode() if data else source), answers)


def reading(source, **answers):
    (found,) = parts(source, **answers).readings
    return found


def event(source, **answers):
    return reading(source, **answers).tournament


def games(source, **answers):
    read = event(source, **answers)
    names = {player.id: player.name for player in read.players}
    return [(names[game.white], names.get(game.black), game.result) for game in read.games]


def question(source, **answers):
    with pytest.raises(QuestionError) as raised:
        parts(source, **answers)
    return raised.value


@pytest.mark.parametrize(
    ("files", "players", "played", "adler"),
    [
        ("legs-merged-heading.html", 2, 2, 1611),
        ("legs-two-rows.csv", 3, 6, None),
        ("legs-two-tables.csv", 2, 2, 1639),
        ("dated-september.csv dated-october.csv", 2, 2, 1639),
        ("row-twice.csv", 2, 1, 1620),
        ("result-with-remark.csv", 3, 2, None),
        ("result-in-cross-cell.csv", 2, 1, 1620),
        ("result-in-two-columns.csv", 6, 2, None),
        ("name-in-two-columns.csv", 4, 2, 1620),
        ("namesakes-in-one-round.csv", 4, 2, None),
        ("rating-only-in-later-row.csv", 3, 2, 1630),
        ("columns-swapped.csv", 2, 1, 1620),
        ("groups-side-by-side.csv", 4, 2, 1620),
        ("groups-with-list.html", 4, 2, None),
        ("card-odd-rounds.csv", 6, 5, None),
        ("card-no-name.csv", 4, 3, None),
        ("card-heading-words.csv", 4, 3, None),
        ("swiss-manager-progress.html", 4, 3, None),
        ("progress.md", 4, 4, None),
        ("progress-result-first.tsv", 4, 4, None),
        ("round-page-1.html round-page-2.html", 4, 4, None),
        ("pairings-no-header.tsv", 4, 2, None),
        ("alphabetical-pairings.html", 2, 0, None),
        ("spaced-cross-unrated.txt", 3, 3, None),
        ("pdf-two-pages.txt", 3, 3, None),
        ("pdf-wrapped-name.txt", 4, 2, None),
        ("formatted-empty-cells.xlsx", 2, 1, 1620),
    ],
)
def test_files_that_must_be_read(files, players, played, adler):
    found = formats.read_files(*(INPUTS / name for name in files.split()), end=END)
    read = found.tournament
    assert (len(read.players), sum(game.played for game in read.games)) == (players, played)
    assert "list" not in " ".join(map(str, found.problems))
    if adler:
        assert dwz.evaluate(read).players[read.players[0].id].new == adler


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("result-became-date.xlsx", "line 3.*is a date"),
        ("result-impossible.csv", 'line 3.*"2:0"'),
        ("row-contradicts.csv", "line 3.*1:0 in line 2"),
        ("two-ratings.csv", "line 3.*1900 here but 1600 in line 2"),
        ("card-comma.csv", "line 4.*5 cells"),
        ("unclosed-quote.csv", "line 3.*quotation mark"),
        ("formula-without-value.xlsx", "line 2.*formula has no stored value"),
    ],
)
def test_files_that_must_name_the_row(file, message):
    with pytest.raises(InputError, match=message):
        formats.read_files(INPUTS / file)


def test_whose_result_stands_first_is_asked():
    assert question("black-first.csv").key == "black-first"
    assert games("black-first.csv", black_first="white") == [("Brandt", "Adler", "1:0")]
    assert games("black-first.csv", black_first="first") == [("Brandt", "Adler", "0:1")]
    assert question("card-with-colour.csv").key == "result-first"
    assert [game[2] for game in games("card-with-colour.csv", result_first="white")] == ["1:0"] * 2
    assert question("legs-return-column.csv").key == "return-game"
    back = games("legs-return-column.csv", return_game="first")[1]
    assert back == ("Buchfink, Ole", "Amsel, Ida", "0:1")


def test_one_name_with_two_ratings_is_one_player_or_two():
    key = question("two-ratings.csv").key
    for answer, ratings in {"first": [1600], "last": [1900], "two": [1600, 1900]}.items():
        players = event("two-ratings.csv", **{key: answer}).players
        assert [player.dwz for player in players if player.name == "Adler"] == ratings


def test_equal_games_without_a_round_are_asked_about():
    text = "Weiß;Schwarz;Ergebnis\nA;B;1:0\nA;B;1:0\nA;B;0:1"
    key = question(text).key
    assert [len(games(text, **{key: answer})) for answer in ("once", "each")] == [2, 3]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Runde;Paarung;Ergebnis\n1;A - B;1:0", 1),
        ("Runde;Spieler;Gegner;Ergebnis\n1;A;B;1\n1;B;A;0", 1),
        ("Weiß;Schwarz;Ergebnis\n1. Runde;Freitag\nA;B;1:0\n2. Runde;Montag\nA;B;1:0", 2),
        ("Runde 1;;;Runde 2\nWeiß;Schwarz;Erg.;Weiß;Schwarz;Erg.\nA;B;1:0;A;B;1:0", 2),
        ("Nr;Name;1;2\nHinrunde\n1;A;*;1\n2;B;0;*\nRückrunde\n1;A;*;1\n2;B;0;*", 2),
        ("Stand nach dem 2. Durchgang\nNr;Name;1;2\n1;A;**;11\n2;B;00;**", 2),
    ],
)
def test_how_often_a_beat_b(text, count):
    read = formats.read(text).tournament
    assert [player.name for player in read.players] == ["A", "B"]
    assert [game.result for game in read.games] == ["1:0"] * count


def test_numbers_in_headings_tell_the_sides():
    read = event("Spieler 1;Spieler 2;DWZ 2;DWZ 1;Erg.\nA;B;1600;1500;1-0")
    assert [player.dwz for player in read.players] == [1500, 1600]


def test_points_that_may_be_results_are_asked_about():
    text = "Weiß;Pkt;Schwarz;Pkt\nA;1;B;0"
    assert games(text, **{question(text).key: "white,result,black,result"}) == [("A", "B", "1:0")]


def test_a_remark_may_undo_a_result():
    text = "Weiß;Schwarz;Ergebnis;Bemerkung\nA;B;1:0;"
    assert games(text + "kampflos") == [("A", "B", "+:-")]
    with pytest.raises(InputError, match=r"line 2.*does not count"):
        games(text + "nicht gewertet")


def test_a_double_round_has_two_legs():
    read = event(GAMES + "1;A;1500;B;1600;1:0\n1;B;1600;A;1500;1:0")
    assert [game.leg for game in read.games] == [1, 2]


def test_what_is_set_aside_has_a_place_and_a_reason():
    text = "Open\nNr;Name;DWZ;1;2;Pkt;Buchh\n1;A;1500;*;1;1;0\n2;B;1600;0;*;0;1\n2;B;1600;0;*;0;1\n"
    found = reading(text + "Summe;;;;;1\nTurnierleiter:;C")
    assert {entry.place.en: entry.reason for entry in found.set_aside} == {
        "line 1": Reason.TITLE,
        "line 2": Reason.HEADING,
        "line 2, column 6": Reason.TOTAL,
        "line 2, column 7": Reason.TIE_BREAK,
        "line 5": Reason.REPEAT,
        "line 6": Reason.TOTAL,
        "line 7": Reason.TITLE,
    }


def test_a_game_outside_the_table_is_left_out_only_on_request():
    text = GAMES + "1;A;1500;B;1600;1:0\nNachtrag: C (1400) - D (1700) 0:1"
    asked = question(text)
    assert "line 3" in asked.text.en
    unread = [e for e in parts(text, **{asked.key: "skip"}).set_aside if e.reason is Reason.UNREAD]
    assert [entry.place.en for entry in unread] == ["line 3"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Nr;Name;DWZ;1;Pkt\n1;A;1500;2w1;2\n2;B;1600;1s0;0", "points.*do not fit.*: A"),
        ("Runde;Gegner;DWZ;Ergebnis\n1;A;1500;1\nSumme;;;2", "line 3.*give 1.0 points"),
        ("Br.;SC A;DWZ;SC B;DWZ;2:0\n1;A;1500;B;1600;1:0", "line 1.*2.0:0.0.*give 1.0:0.0"),
    ],
)
def test_printed_totals_are_checked(text, remark):
    (problem,) = reading(text).problems
    assert re.search(remark, problem.en)


@pytest.mark.parametrize(
    "source",
    [
        "team-boards.html",
        "team-score-as-heading.tsv",
        "team-score-row.csv",
        "Brett|Nr.|SC Teichblick|1½|½|SV Waldrand|Nr.\n"
        "1|1|Amsel|1|0|Bach|1\n2|4|Dohle|½|½|Elster|2",
        "Br. Rangnr. SC Teichblick – Rangnr. SV Waldrand 1,5:0,5\n"
        "1 1 Amsel, Ida – 25 Bach, Ole 1:0\n2 1001 Dohle, Pia – 26 Elster, Udo ½:½",
        "SC Teichblick - SV Waldrand 2:0\n1. Amsel (1800) - Bach (1700) 1-0\n2. Dohle - Ei 1-0",
    ],
)
def test_team_matches(source):
    found = reading(source)
    read = found.tournament
    assert read.fixtures[0].home == "SC Teichblick"
    assert [len(team.players) for team in read.teams()] == [2, 2]
    assert [game.board for game in read.boards()[read.fixtures[0]]] == [1, 2]
    assert all(game.colours_unknown for game in read.games)
    assert not found.problems


def test_a_league_with_fixtures_still_to_play():
    read = event(
        "Runde;Heim;Gast;Brett;Heimspieler;DWZ;Gastspieler;DWZ;Ergebnis\n"
        "1;Ulm;Au;1;A;1500;B;1600;1:0\n2;Au;Ulm;1;B;1620;A;1650;½:½\n3;Ulm;Kiel"
    )
    assert read.fixtures == (
        Fixture("Ulm", "Au", 1),
        Fixture("Au", "Ulm", 2),
        Fixture("Ulm", "Kiel", 3),
    )
    assert [(player.team, player.dwz) for player in read.players] == [("Ulm", 1500), ("Au", 1600)]
    assert event("Runde;Heim;Gast\n1;Ulm;Au").fixtures == (Fixture("Ulm", "Au", 1),)


@pytest.mark.skipif(not SAMPLES.exists(), reason="needs the samples")
def test_real_league_seasons():
    header, *lines = (
        gzip.decompress((SAMPLES / "leagues.csv.gz").read_bytes()).decode().splitlines()
    )
    for league in sorted({line.partition(";")[0] for line in lines})[::16]:
        rows = [line.partition(";")[2] for line in lines if line.startswith(f"{league};")]
        read = event("\n".join([header.partition(";")[2], *rows]))
        assert len(read.fixtures) == len({tuple(row.split(";")[:3]) for row in rows})
        assert sum(map(len, read.boards().values())) == len(read.games) == len(rows)


def test_the_portals_score_sheet():
    found = reading("portal-score-sheet.html")
    owner = found.tournament.players[0]
    assert (owner.name, owner.dwz, found.tournament.end) == ("Ida Amsel", 1800, date(2026, 7, 19))
    printed = found.printed[owner.id]
    assert (printed.points, printed.expected, printed.expectations) == (1.5, 1, (0.362, 0.638))


def test_the_portals_evaluation():
    found = reading(
        "Nr.\tSpielername\t\tZPS\tDWZ alt\tErg.\tWe\tE\tLstg.\tNiveau\tDWZ neu\tDWZ ±\n"
        "1\tAmsel,Ida\tSC\t12345-7\t1800 -\xa0\xa021\t3½/5\t2,410\t30\t1930\t1781\t1825 - 22\t+25\n"
        "2\tBach,Ole\tSC\t12345-8\t\t1/5\t\t\t\t1700\tRestp.\t"
    )
    ida, ole = found.tournament.players
    assert (found.kind, ida.dwz, ida.index, ole.dwz) == (Kind.PARTICIPANTS, 1800, 21, None)
    printed = found.printed[ida.id]
    assert (printed.new, printed.new_index, printed.points, printed.games) == (1825, 22, 3.5, 5)
    assert (printed.expected, printed.factor, printed.performance) == (2.41, 30, 1930)


@pytest.mark.parametrize("gap", ["\t" * 7, "\t"])
def test_the_portals_history(gap):
    (history,) = parts(
        "Karteikarte Ida Amsel\nNr.\tJahr\tTurnier\tPkt.\tPar.\tWe\tE\tGegn.\tLstg.\tAkt. DWZ\n"
        "3\t2026\tTeich-Open\t1½\t2\t1,000\t40\t1800\t\t1820 - 22\n"
        f"2\t2026\tUmstufung 2026 (08.06.2026){gap}1800 - 21\n"
        "1\t2025\tBezirksliga\t4\t7\t3,2\t30\t1650\t1700\t1660 - 21"
    ).histories
    assert history.name == "Ida Amsel"
    assert [row.figures.new for row in history.rows] == [1660, 1800, 1820]
    assert [row.day for row in history.rows] == [None, date(2026, 6, 8), None]
    assert (history.rows[0].figures.games, history.rows[0].figures.average) == (7, 1650)


def test_a_saved_page_has_its_round_in_the_heading_and_not_in_the_menu():
    read = event("round-page-1.html")
    assert read.name == "Teich-Open"
    assert {(game.round, game.date) for game in read.games} == {(1, date(2026, 9, 1))}


def test_a_page_with_several_events():
    table = "<table><tr><th>Nr<th>Name<th>DWZ<th>1<tr><td>1<td>A<td>1500<td>2w1"
    table += "<tr><td>2<td>B<td><td>1s0</table>"
    titles = ("Vereinsmeisterschaft, 4.9.-11.12.2026", "Kreuztabelle Monatsblitz", "Schnellschach")
    page = "".join(f"<h2>{title}</h2><p>Es war spannend.</p>{table}" for title in titles)
    events = [found.tournament for found in parts(page).readings]
    assert [(read.name, read.pace) for read in events] == [
        ("Vereinsmeisterschaft", ""),
        ("Monatsblitz", "blitz"),
        ("Schnellschach", "rapid"),
    ]
    assert (events[0].start, events[0].end) == (date(2026, 9, 4), date(2026, 12, 11))


def test_a_header_of_two_rows():
    assert (
        games("Nr;Name;DWZ;Runde;;Pkt\n;;;1;2;\n1;A;1500;2w1;+;2\n2;B;1600;1s0;-;0")[0][2] == "1:0"
    )
    read = event("Weiß;;Schwarz;;\nName;DWZ;Name;DWZ;Ergebnis\nA;1500;B;1600;1:0")
    assert [player.dwz for player in read.players] == [1500, 1600]


def test_the_user_names_the_columns_of_an_unknown_table():
    header = "Wer;Stärke;Gegen wen;Stärke;Ausgang\n"
    asked = question(header + "Amsel;1500;Bach;1600;1:0\nDohle;1400;Ei;1300;0:1")
    assert isinstance(asked, ColumnsQuestionError)
    assert asked.header == ("Wer", "Stärke", "Gegen wen", "Stärke", "Ausgang")
    assert asked.sample[0] == ("Amsel", "1500", "Bach", "1600", "1:0")
    other = header + "Fink;1700;Gans;1800;0:1\nHahn;1400;Ibis;1300;0:1"
    read = event(other, **{asked.key: "white,white_dwz,black,black_dwz,result"})
    assert [player.dwz for player in read.players] == [1700, 1800, 1400, 1300]
    assert "each of the 5 columns" in question(other, **{asked.key: "white,black"}).text.en
    with pytest.raises(ColumnsQuestionError, match=f"--answer {asked.key}=ROLE"):
        formats.read(formats.Source("open.csv", other))


def test_a_progress_table_without_a_header_is_read_once_its_columns_are_named():
    text = "1;A;1500;2w1;2s0\n2;B;1600;1s0;1w1"
    answer = {question(text).key: "number,name,dwz,game,game"}
    assert games(text, **answer) == [("A", "B", "1:0"), ("B", "A", "1:0")]


def test_spans_do_not_make_a_small_page_huge(monkeypatch):
    monkeypatch.setattr("pydwz.formats.tables.rows.grid.MAX_CELLS", 10_000)
    with pytest.raises(InputError, match="Too many cells"):
        parts("<table><tr>" + "<td colspan=50 rowspan=9999>a" * 11 + "<tr><td>a" * 100)


def test_libreoffice():
    def cell(text):
        if isinstance(text, str):
            return f"<t:table-cell><x:p>{text}</x:p></t:table-cell>"
        return f'<t:table-cell o:value="{text}"><x:p>{round(text)}</x:p></t:table-cell>'

    blanks = '<t:table-cell t:number-columns-repeated="16000"/>'
    rows = [
        ["Nr", "Name", "DWZ", 1, 2],
        [1, "A,<x:s/>Mia", 1500, "*", 0.5],
        [2, "B", 1600, 0.5, "*"],
    ]
    body = "".join(f"<t:table-row>{''.join(map(cell, row))}{blanks}</t:table-row>" for row in rows)
    body += f'<t:table-row t:number-rows-repeated="1048000">{blanks}</t:table-row>'
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        sheet = f"<o:spreadsheet><t:table>{body}</t:table></o:spreadsheet>"
        archive.writestr(
            "content.xml", f"<o:document-content {spaces}>{sheet}</o:document-content>"
        )
    read = formats.read(file.getvalue()).tournament
    assert (read.players[0].name, read.games[0].result) == ("A, Mia", "½:½")


@pytest.mark.parametrize(
    "text",
    [
        "Nr;Name;DWZ" + ";1" * 590 + "\n" + "1;A\n" * 290_000,
        "Nr;Name;DWZ;1\n" + ("1;A" + ";1" * 60_000 + "\n") * 10,
        "Nr Name DWZ 1 2\n" + ("1  A" + "  1" * 1300 + "\n") * 60,
    ],
    ids=["wide header", "wide rows", "spaces"],
)
def test_very_wide_tables_are_refused_in_linear_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(InputError):
            reader.read_text(text, {})
        assert tracemalloc.get_traced_memory()[1] < 60 * len(text)
    finally:
        tracemalloc.stop()
