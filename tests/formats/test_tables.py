"""Tables as people paste them, alone and combined."""

import random
from dataclasses import replace

import event_files as files
import pytest

from pydwz import formats
from pydwz.formats import saved, settle
from pydwz.text import InputError

EVENT = files.swiss(13, 5)
WRITERS = [files.delimited, files.html, files.collapsed]
MATCH_REPORT = """Bezirksliga, {day}. Spieltag
Brett\t\t{home}\tDWZ\t\t{guest}\tDWZ\tErgebnis
1\t1\t{a}\t1850\t1\t{b}\t1790\t{result}
2\t3\t{home}er, Uwe\t\t2\t{guest}er, Tom\t1600\t½:½
3\t4\t{home}er, Ida\t1500\t\tnicht besetzt\t\t+:-
\t\tGesamt\t\t\t\t\t2,5:0,5
"""
CARD = """<h2>Spielerinformation</h2>
<table><tr><td>Name</td><td>Adler, Mia</td></tr><tr><td>Rating</td><td>1600</td></tr>
<tr><td>Year of birth</td><td>1980</td></tr></table>
<table class="CRs1"><tr><th>Rd.<th>Bo.<th>SNo<th><th>Name<th>Rtg<th>FED<th>Pts.<th>Res.</tr>
<tr><td>1<td>4<td>9<td>FM<td>Groß, Uwe<td>1750<td>GER<td>0,5
<td><table><tr><td><div class="FarbewT"></div></td><td>1</td></tr></table></td></tr>
<tr><td>2<td>2<td>3<td><td>Faber, Ida<td>1500<td>GER<td>1<td>- 0K</tr>
<tr><td>3<td>9<td>-2<td><td>not paired<td>0<td><td>0<td>- 0</tr>
<tr><td>4<td>3<td>5<td><td>Dörr, Kai<td>0<td>GER<td>1<td>s ½</tr>
<tr><td>5<td>3<td>6<td><td>Weiß, Lea<td>1800<td>GER<td>1<td></tr></table>"""
SCORE_SHEET = """Spielberichtsbogen
Runde\tGegner\tScoresheet\tDWZ\tErgebnis\tWe
1\tGroß,Uwe\tAnzeigen\t1745 -\xa0\xa021\t1\t0,304
2\tFaber,Ida\tAnzeigen\t1500\t½\t0,638
Σ\t\t\t1622\t1½\t0,942
"""


def outcomes(*sources):
    return files.outcomes(formats.read(*sources).tournament)


@pytest.mark.parametrize("write", [files.delimited, files.html])
@pytest.mark.parametrize("seed", range(3))
def test_participants_and_pairing_lists_combine_in_any_order(write, seed):
    event = files.swiss(41, 5, seed)
    tables = [
        files.participants(event),
        *(files.pairing_list(event, n) for n in (1, 2, 3, 4, 5, 5)),
    ]
    random.Random(seed).shuffle(tables)
    texts = list(map(write, tables))
    assert outcomes(*texts) == outcomes("\n".join(texts)) == files.outcomes(event)
    assert formats.read(*texts).tournament.players == event.players


def test_pairing_lists_survive_the_loss_of_tabs():
    event = files.swiss(9, 3)
    lists = [files.collapsed(files.pairing_list(event, n)) for n in (1, 2, 3)]
    assert outcomes(*lists) == files.outcomes(event)


def test_an_event_told_in_several_formats_counts_once():
    assert outcomes(*files.every_format(EVENT).values()) == files.outcomes(EVENT)


def test_a_later_table_brings_the_results_of_pending_and_tried_games():
    earlier = files.pending(EVENT, 5)
    tried = [
        replace(g, result="0:0", tried=True) if not g.result else g for g in earlier.games[:-1]
    ]
    earlier = replace(earlier, games=(*tried, earlier.games[-1]))
    merged = formats.read(saved.dumps(earlier), files.delimited(files.progress(EVENT))).tournament
    assert files.outcomes(merged) == files.outcomes(EVENT)
    assert not any(game.tried for game in merged.games)


def test_tables_of_different_events_are_refused():
    one, other = (files.html(files.progress(files.swiss(n, 5, n)), f"Turnier {n}") for n in (9, 10))
    with pytest.raises(InputError, match="several events"):
        formats.read(one, other)


@pytest.mark.parametrize("table", [files.progress, files.cross_table])
def test_the_order_of_rows_does_not_matter(table):
    header, *rows = table(EVENT)
    assert outcomes(files.delimited([header, *reversed(rows)])) == files.outcomes(EVENT)


def test_opponents_may_be_named_by_row_and_not_by_start_number():
    header, *rows = files.progress(EVENT)
    by_rank = [header, *([str(14 - int(row[0])), *row[1:]] for row in rows)]
    assert outcomes(files.delimited(by_rank)) == files.outcomes(EVENT)


def test_web_typography_and_surroundings_are_ignored():
    table = files.html(files.progress(EVENT)).replace("/-", "/&#8211;").replace(",", ",\u200b")
    page = f"<table><tr><td>Start</td><td>{table}</td></tr><tr><td>©</td><td>2026</td></tr></table>"
    assert outcomes(f"<script>'<table>'</script>{page}") == files.outcomes(EVENT)
    assert outcomes(f"<pre>{files.aligned(files.progress(EVENT))}</pre>") == files.outcomes(EVENT)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1;A;1500;3w1\n2;B;1500;+\n3;C;1500;2s0", r"round 1: row 1 \(A\).*row 3 \(C\)"),
        ("1;A;1500;2w1\n2;B;1500;1s1", r"row 1 \(A\) has \"1\".*row 2 \(B\) has \"1\""),
        ("1;A;1500;2w1\n2;B;1500;1s", "row 2 .* no result"),
        ("1;A;1500;7w1\n2;B;1500;+", "row 7, which is missing"),
        ("1;A;1500;1w1\n2;B;1500;+", "its own opponent"),
        ("1;A;1500;2w1\n2;B;1500;oops", r"Row 2 \(B\) has \"oops\""),
        ("1;A;15OO;2w1\n2;B;1500;1s0", "A: .*15oo"),
    ],
)
def test_a_fault_names_its_row(rows, message):
    with pytest.raises(InputError, match=message):
        formats.read("Nr;Name;DWZ;1.Rd\n" + rows)


@pytest.mark.parametrize(
    "table",
    [
        "Rang\tTeilnehmer\tTWZ\tS\tR\tV\tPunkte\n1\tAdler, Mia\t1850\t3\t0\t0\t3.0",
        files.delimited(files.participants(EVENT)),
        "Nr;Name;DWZ;1;2\n1;A;1500;1;1\n2;B;1500;0;1\n3;C;1500;1;0\n4;D;1500;0;0",
        files.collapsed(files.cross_table(EVENT)),
        files.delimited(files.progress(EVENT)[1:]),
    ],
    ids=["ranking", "participants", "results only", "blanks lost", "no header"],
)
def test_a_table_without_opponents_names_the_one_to_copy(table):
    with pytest.raises(InputError, match="progress table"):
        formats.read(table)


def test_a_full_cross_table_survives_the_loss_of_tabs():
    event = files.swiss(8, 7)
    assert outcomes(files.collapsed(files.cross_table(event))) == files.outcomes(event)


def test_a_double_round_robin():
    event = formats.read("Nr;Name;DWZ;1;2\n1;A;1500;**;1 ½\n2;B;1600;0 ½;**").tournament
    assert [game.result for game in event.games] == ["1:0", "½:½"]


@pytest.mark.parametrize("column", ["TWZ", "Rtg", "Elo"])
@pytest.mark.parametrize("write", WRITERS)
def test_other_ratings_become_the_dwz_only_on_request(column, write):
    event = formats.read(write(files.progress(EVENT, column))).tournament
    assert all(player.dwz_unknown and player.dwz is None for player in event.players)
    assert settle.open_column(event) == column
    settled = settle.rating_as_dwz(event)
    assert [player.dwz for player in settled.players] == [player.dwz for player in EVENT.players]
    assert settle.open_column(settled) is None


def test_match_reports_combine_into_a_season():
    first = {"home": "Ulm", "guest": "Aalen", "a": "Adler, Mia", "b": "Groß, Jan", "result": "1:0"}
    second = {"home": "Aalen", "guest": "Ulm", "a": "Groß, Jan", "b": "Adler, Mia", "result": "1:0"}
    for days in ((1, 2), ("?", "?")):
        reports = [
            MATCH_REPORT.format(day=d, **m) for d, m in zip(days, (first, second), strict=True)
        ]
        event = formats.read(*reports, reports[0]).tournament
        mia = event.players[0]
        assert (mia.name, mia.team, mia.dwz) == ("Adler, Mia", "Ulm", 1850)
        assert (event.players[2].dwz, event.players[2].dwz_unknown) == (None, False)
        assert [g.result for g in event.games if mia.id in (g.white, g.black)] == ["1:0", "1:0"]
        assert sum(game.played for game in event.games) == 4


def test_a_plain_list_of_games():
    text = "Runde;Weiß;DWZ Weiß;Schwarz;DWZ Schwarz;Ergebnis\n"
    text += "1;A;1500;B;1600;01:00\n2;B;1600;A;1500;remis"
    event = formats.read(text).tournament
    assert [(g.round, g.result) for g in event.games] == [(1, "1:0"), (2, "½:½")]
    assert [player.dwz for player in event.players] == [1500, 1600]


def test_a_card_takes_the_result_and_not_the_opponents_points():
    found = formats.read(CARD)
    owner, *opponents = found.tournament.players
    assert (found.card, owner.name, owner.rating, owner.born) == (
        owner.id,
        "Adler, Mia",
        1600,
        1980,
    )
    assert [player.rating for player in opponents] == [1750, 1500, None, 1800]
    assert [game.result for game in found.tournament.games] == ["1:0", "-:+", "½:½", None]


def test_the_portals_score_sheet():
    found = formats.read(SCORE_SHEET)
    assert found.card
    assert [(p.dwz, p.index) for p in found.tournament.players[1:]] == [(1745, 21), (1500, None)]
    assert [game.result for game in found.tournament.games] == ["1:0", "½:½"]


def test_a_card_pasted_as_plain_text_has_its_results_on_lines_of_their_own():
    text = "Rd.\tName\tRtg\tPts.\tRes.\n1\tGroß\t1750\t0\t\n\t1\n2\tFaber\t1700\t1\t\n- 0K\n"
    assert [game.result for game in formats.read(text).tournament.games] == ["1:0", "-:+"]


def test_a_match_report_survives_the_loss_of_tabs():
    text = "Brett SC Ulm 2 DWZ Aalen DWZ Ergebnis\n1 3 Adler, Mia 1700 1 Groß, Uwe 0:1"
    event = formats.read(text).tournament
    assert [(p.team, p.dwz) for p in event.players] == [("SC Ulm 2", 1700), ("Aalen", None)]
    assert files.outcomes(event) == [[("Adler, Mia", "0"), ("Groß, Uwe", "1")]]


def test_a_cross_table_may_be_headed_by_names():
    text = "Name;DWZ;Mia;Uwe\nMia;1800;x;0,5\nUwe;1700;0,5;x"
    assert outcomes(text) == [[("Mia", "½"), ("Uwe", "½")]]


def test_a_german_card_calls_the_owners_and_the_opponents_rating_elo():
    card = formats.read(CARD.replace("Rtg", "Elo").replace("Rating", "Elo")).tournament
    assert [player.dwz for player in settle.rating_as_dwz(card).players[:2]] == [1600, 1750]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Verein DWZ", ["SC Turm 1924", "SK Nord 1500"]),
        ("Verein DWZ", ["Turm 1924", "SK Nord 1500"]),
        ("DWZ Verein", ["Turm 1924", "1500 SK Nord"]),
        ("DWZ Verein", ["Turm 1924 Kiel", "1500 SK Nord"]),
    ],
)
def test_the_year_in_a_clubs_name_is_never_taken_as_a_rating(header, cells):
    text = f"Nr. Name {header} 1\n1 Adler, Mia {cells[0]} 2w1\n2 Bär, Jan {cells[1]} 1s0"
    with pytest.raises(InputError, match="Adler"):
        formats.read(text)


def test_a_rating_like_a_year_is_read_where_another_row_settles_it():
    text = "Nr. Name Verein DWZ 1\n1 Adler, Mia SK Nord 1924 2w1\n2 Bär, Jan SK Nord 1500 1s0"
    assert [player.dwz for player in formats.read(text).tournament.players] == [1924, 1500]
