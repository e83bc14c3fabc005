"""What the view shows and hands out."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.events.new_event import EXAMPLE
from pydwz.ui.events.rating_list import rating_rows
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.templates import macros
from tests.formats import event_files as files
from tests.ui.events.director import NAMES, Director

ROOT = Path(__file__).parents[3]


def imported(content, name="event", director=None):
    director = director or Director()
    html = director("take_files", files=(File(name, content),))
    director("import_apply", pending=re.search('data-pending="([^"]+)"', html)[1], fields={})
    return director


def names(html):
    return re.findall(r'aria-expanded="\w+">([^<]+)</button>', html)


@pytest.mark.parametrize("system", ["round-robin", "cup", "swiss", "league", "matches"])
def test_every_page_keeps_text_as_text_and_ids_unique(system):
    shell = set(re.findall(r' id="([^"]+)"', (ROOT / "site/index.html").read_text("utf-8")))
    director = Director(say=ENGLISH if system == "cup" else GERMAN)
    director.create(system, f"<i>Eck\n{NAMES}", name="<i>VM", teams="<i>West\nOst", boards="2")
    for html in director.every_page():
        assert "&lt;i&gt;VM" in html
        assert "<i>" not in html
        assert Counter(re.findall(r' id="([^"]+)"', html)).most_common(1)[0][1] == 1
        assert not shell & set(re.findall(r' id="([^"]+)"', html))


@pytest.mark.parametrize("name", ["team.swt", "unfinished.tunx", "round-robin.turx"])
def test_a_real_file_shows_on_every_page(name):
    if not (path := ROOT.parent / "shared/samples" / name).exists():
        pytest.skip("needs the samples")
    pages = "".join(imported(path.read_bytes(), name).every_page())
    assert 'data-testid="tournament-table"' in pages
    assert 'data-testid="game-table"' in pages


def test_the_table_is_for_reading_and_is_sorted_searched_and_exported():
    html = (director := Director())("show_example")
    table = html[html.index("tournament-table") : html.index("</table>")]
    assert "<input" not in table
    assert "*" not in table
    assert html.count("Angenommen:") == 1
    assert names(director("sort_by", column="change"))[0] == "Bauer, Ben"
    assert names(director("sort_by", column="change"))[-1] == "Rochade, Rita"
    assert names(director("search", value="laufer")) == ["Läufer, Lars"]
    director("export_csv")
    _, line = director.downloaded().decode("utf-8-sig").splitlines()
    assert line.startswith("Läufer, Lars;1790;")
    director("show_tab", tab="table")
    director("export_csv")
    assert director.downloaded().decode().splitlines()[1].startswith("1;Bauer, Ben;5,0;")


def test_an_event_with_only_elos_shows_the_elo_table():
    html = imported(b"Nr;Name;Elo;1;2\n1;Adler;2000;*;1\n2;Brandt;2000;0;*").view.html()
    assert "Elo alt" in html
    assert "<b>2010</b>" in html


def test_a_large_event_draws_a_bounded_number_of_rows():
    director = imported(files.trf(files.swiss(600, 3, seed=1)).encode())
    assert max(html.count("<tr") + html.count("<li") for html in director.every_page()) < 320


def test_the_reading_macros_need_no_action():
    (director := Director())("show_example")
    tables, show = director.tables, macros("events/tables.html", GERMAN)
    rows = rating_rows(tables, "DWZ", tables.players)
    for html in (
        show.rating_list(rows, "DWZ"),
        show.score_sheet(rows[0].result),
        show.standings(tables.standings),
        show.game_table(tables.games),
        show.round(tables.rounds[1], tables.names),
        show.gains(tables.gains),
    ):
        assert "Bauer, Ben" in html
        assert not re.search("data-action|<button|<input", html)


def test_the_report_lists_what_is_missing_and_keeps_its_uuid():
    def uuid(director, **fields):
        director("write_report", fields=fields)
        return re.search(rb"<tournamentUUID>(.{36})<", director.downloaded())[1]

    (director := Director()).create(names="Adler, Mia 1600 1980\nBrandt, Ben 1750")
    director.score("Adler", "Brandt")
    director("show_tab", tab="report")
    html = director("write_report", fields={"location": "Köln"})
    assert "Brandt, Ben: das Geburtsjahr fehlt." in html
    assert "Die Bedenkzeit fehlt." in html
    assert "Der Ort fehlt." not in html
    director("save_player", player="2", fields={"born": "70"})
    director("save_details", fields={"start": "2026-10-01", "end": "2026-10-02"})
    first = uuid(director, time_control="90 min")
    director.score("Adler", "Brandt", "0:1")
    assert uuid(director) == first
    (elsewhere := imported(director.downloaded(), "report.xml")).score("Adler", "Brandt", "½:½")
    assert uuid(elsewhere) == first


def test_the_list_of_events_loads_neither_panel_nor_tables():
    code = """import sys
from tests.ui.events.director import Director
Director().view.html()
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "pydwz.ui.events.view" in loaded
    assert not {"panel", "bokeh", "pydwz.club.standings", "pydwz.formats.programs.trf"} & set(
        loaded
    )
    # With what they import, these would add about 40 ms to every start.
    assert not {"pydwz.club.kind", "pydwz.club.matches", "pydwz.ui.events.typed"} & set(loaded)


def test_a_player_opens_in_the_calculator():
    director = imported(EXAMPLE.encode())
    director("calculate", player=director.id("Läufer"))
    assert director.page.orders[-1][1].startswith("dwz=1790-88&born=1958")


def test_the_examples_players_do_not_join_the_people():
    (director := Director())("show_example")
    director("save_player", player="1", fields={"name": "Kaiser, Karla", "dwz": "2000"})
    assert "Kaiser, Karla" in "".join(director.every_page())
    assert not Director(director.backend).state.club.people


def test_games_left_out_and_carried_forward_are_listed():
    (director := Director())("show_example")
    director("unfold", fold="left-out", value=True)
    html = director("unfold", fold="carried", value=True)
    text = " ".join(re.sub("<[^>]+>", " ", html).split())
    assert "5. Patt, Paul – Springer, Sina -:+ kampflos" in text
    director.create(names="Adler 1600\nKind 0")
    assert "fold-carried" not in director("show_tab", tab="ratings")
    director.score("Kind", "Adler", "½:½")
    assert "für Adler: Gegner ohne DWZ" in director("unfold", fold="left-out", value=True)
    assert "Kind: ½ gegen 1600" in director("unfold", fold="carried", value=True)


def test_an_old_scale_is_said_once():
    director = Director()
    director("take_paste", text="Nr;Name;DWZ;1;2\n1;Adler;950;*;1\n2;Brandt;1600;0;*", html="")
    pending = director.state.importing
    (question,) = pending.preview.open_questions
    director("import_choose", pending=pending.id, field=question.key, value="later")
    director("import_apply", pending=director.state.importing.id, fields={})
    assert director.view.html().count(director.tables.rated.error.text.de) == 1


def test_one_known_dwz_does_not_hide_the_elo_table():
    (director := Director()).create(names="Adler, Mia 1900\nZett 1500", end="1.11.2026")
    rows = "1;Adler, Mia;2000;*;1;1\n2;Brandt;2000;0;*;1\n3;Celik;2000;0;0;*"
    director("take_paste", text=f"Nr;Name;Elo;1;2;3\n{rows}", html="")
    director("import_choose", pending=director.state.importing.id, field="1:to", value="new")
    assert "Elo alt" in director("import_apply", pending=director.state.importing.id, fields={})
    assert director.tables.systems == ["Elo", "DWZ"]


def test_the_exported_csv_dropped_back_in_changes_no_start_and_no_result():
    director = imported(EXAMPLE.encode())
    before = director.tables.rated.evaluation.records()
    event = director.state.event
    director("export_csv")
    director("take_files", files=[File("Beispiel-Open.csv", director.downloaded())])
    director("import_apply", pending=director.state.importing.id, fields={})
    assert list(director.state.club.events) == [event]
    assert director.tables.rated.evaluation.records() == before


def test_the_reports_form_takes_the_missing_days():
    director = imported(EXAMPLE.encode())
    assert 'id="report-end"' in director("show_tab", tab="report")
    days = {"start": "2026-10-01", "end": "2026-11-01"}
    html = director("write_report", fields={"location": "Ulm", "time_control": "90 min", **days})
    assert "Partie fehlt" not in html
    assert str(director.tables.tournament.end) == "2026-11-01"


@pytest.mark.parametrize(("system", "idle"), [("round-robin", "Adler"), ("league", "West")])
def test_a_round_names_who_has_the_bye(system, idle):
    html = Director().create(system, "Adler\nBrandt\nCelik", teams="West\nOst\nNord", boards="2")
    assert f"Spielfrei: {idle}<" in html
