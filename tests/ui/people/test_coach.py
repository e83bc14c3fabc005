"""The list by group, and the sheets to print."""

import re
from dataclasses import replace

import pytest

from pydwz import formats
from pydwz.club import Club
from pydwz.club.edits.events import add_event
from pydwz.text import ENGLISH, GERMAN, InputError
from tests.club.clubs import CROSS, imported
from tests.club.random_club import random_club
from tests.ui.people.tabs import TODAY, Tab, plain
from tests.ui.people.test_people_view import named


def coached(say=GERMAN):
    tab = Tab(say=say)
    lea, noah = tab.add("Lea", born="2015", mine=False), tab.add("Noah", "", "2018", mine=False)
    tab.enter(lea, "1900g " * 7 + "1900v", "2026-07-01", name="Open")
    tab.enter(noah, "1200g 1300v 1250r 1400v")
    tab.enter(tab.add("Ida", "", "2016", mine=False), "1300r " * 5)
    tab.visit(list="1")
    return tab


def note(tab):
    found = re.search(r'"stands-out">(.*?)</p>', tab.html, re.DOTALL)
    return found and plain(found[1])


def papers(tab):
    return [plain(each) for each in re.findall(r"<article.*?</article>", tab.html, re.DOTALL)]


def test_a_row_has_age_games_performance_and_what_is_missing():
    tab = coached()
    lea = tab.cells("Lea")
    # Seven of eight points are D = 325 above the opponents.
    assert lea["lead"] == f"+{2225 - int(lea['dwz'])} (2225)"
    assert (lea["age"], lea["games"]) == ("11–12 J.", "8 Partien")
    assert lea["change"] == f"+{int(lea['dwz']) - 1600}"
    assert tab.cells("Noah")["games"] == "4 Partien Bis zur DWZ: 1 Partie"
    assert re.findall(r'(\w+)</a>\s*<span class="tag">erste DWZ', tab.html) == ["Ida"]


def test_the_note_follows_the_period_and_is_silent_without_grounds():
    tab = coached()
    noah = "Noah braucht noch 1 Partie zur ersten DWZ."
    assert re.fullmatch(rf"Lea spielt \d+ Punkte über der eigenen DWZ. {noah}", note(tab))
    tab.do("set_period", months="3")
    assert note(tab) == noah and "letzte 3 Monate" in tab.text
    assert tab.cells("Lea")["games"] == "0 Partien"
    assert note(Tab().holding(imported(Club(), CROSS))) is None


@pytest.mark.parametrize(
    ("column", "first"), [("age", "Noah"), ("lead", "Lea"), ("games", "Lea"), ("change", "Lea")]
)
def test_the_new_columns_sort(column, first):
    tab = coached()
    tab.do("sort", column=column)
    assert tab.names[0] == first


def test_a_group_is_made_with_one_tick_for_each_and_the_link_opens_it():
    tab = Tab().holding(imported(Club(), CROSS))
    with pytest.raises(InputError):
        tab.do("gather", group=" ")
    assert tab.do("gather", group=" U 14&<b> ").count('data-action="set_group"') == 6
    for name in ("Eich", "Falk"):
        tab.do("set_group", person=named(tab, name), group="U 14&<b>", value=True)
    assert "Fertig: 2 dabei" in tab.text and "<b> " not in tab.html
    tab.do("gathered")
    assert tab.page.keys == {"group": "U 14&<b>"}
    tab.do("follow", person=named(tab, "Adler"), value=True)
    again = Tab(tab, group="U 14&<b>")
    assert again.names == ["Eich, Emil", "Falk, Fiona"]
    assert "group=U+14%26%3Cb%3E" in again.visit(person=named(tab, "Eich"))
    assert "Fertig: 2 dabei" in plain(again.do("gather", group="u 14&<B>"))
    assert len(Tab(tab, group="gone").names) == 6


def test_a_group_that_nobody_joins_leaves_nothing():
    tab = coached()
    club = tab.state.club
    tab.do("gather", group="U8")
    tab.do("gathered")
    assert tab.state.club == club and len(tab.names) == 3
    assert tab.page.keys == {"list": "1"}


def test_a_parent_of_two_lands_on_a_child_with_the_other_one_tap_away():
    tab = Tab()
    mia, ben = tab.add("Mia"), tab.add("Ben")
    again = Tab(tab)
    assert again.state.person.id == ben
    assert f'person={mia}">Mia</a>' in again.html
    tab.add("Ole")
    assert Tab(tab).names == ["Ben", "Mia", "Ole"]


def test_the_headline_has_no_index_beside_it():
    tab = Tab()
    tab.enter(tab.add("Mia"))
    assert "1620 +20 DWZ, vorläufig · letzte 12 Monate" in tab.text and "1620-21" not in tab.text


def test_an_opened_event_says_why_a_game_did_not_count():
    tab = Tab()
    event = tab.enter(tab.add("Mia"), "1750g og")
    tab.do("unfold", key=event, value=True)
    assert "1 Gegner 1750 1 2 Gegner Gegner ohne DWZ – 1" in tab.text


def test_the_search_outlasts_a_visit_but_not_another_group():
    tab = coached()
    tab.do("toggle_search")
    tab.do("search", value="lea")
    tab.visit(person=named(tab, "Lea"))
    tab.visit(list="1")
    assert tab.names == ["Lea"]
    tab.visit(group="U12")
    assert len(tab.names) == 3


def test_a_sheet_is_drawn_only_while_it_is_open():
    tab = coached()
    assert "import-files" not in tab.html
    assert "import-files" in tab.do("open_sheet", sheet="list-import")
    assert "import-files" in tab.do("leave_sheet", sheet="people-period")
    assert "import-files" not in tab.do("leave_sheet", sheet="list-import")


def test_only_the_shown_rows_get_their_figures():
    tab = Tab().holding(random_club(400, 12, 2400))
    assert len(tab.names) == len(tab.state.ratings._progress[12]) == 30


@pytest.mark.parametrize(("say", "lack"), [(GERMAN, "1 Partie gegen"), (ENGLISH, "1 game against")])
def test_everybody_in_the_list_gets_a_sheet(say, lack):
    tab = coached(say)
    tab.visit(list="1", print="1")
    ida, lea, noah = papers(tab)
    assert ida.startswith("Ida") and lack in noah and lack not in lea
    assert re.search(r"Open .*2026 7 (aus|of) 8 2225", lea)
    assert re.findall(r"\d (?:Gegner|Opponent) 1900 (\d)", lea) == list("11111110")
    assert re.search("4 (von|of) 5", noah)
    assert ("print",) not in tab.page.orders


def test_a_sheet_says_what_it_has_no_room_for():
    tab = Tab()
    mia = tab.add("Mia")
    for day in range(10, 19):
        tab.enter(mia, "1555r", f"2026-11-{day}")
    tab.enter(mia, "1600r " * 12 + "1601r " * 28)
    tab.do("print_sheets")
    (sheet,) = papers(tab)
    assert "Frühere Turniere: 2" in sheet and "die letzten 28 Partien" in sheet
    assert "kein Platz war: 19." in sheet
    assert "13 Gegner 1601" in sheet and "Gegner 1555" not in sheet


def test_printing_a_person_prints_his_opened_score_sheet():
    tab = Tab().holding(imported(Club(), CROSS))
    tab.visit(person=named(tab, "Eich"), event=next(iter(tab.state.club.events)))
    tab.do("print_sheets")
    (sheet,) = papers(tab)
    assert tab.page.orders[-1] == ("print",)
    # 1400 expects 0.188 against 1650.
    assert "Celik, Cem 1650 1 0,188" in sheet


def test_an_event_without_a_result_is_not_printed_and_has_no_change():
    table = "Nr;Name;DWZ;1;2\n1;Adler;1600;*;1\n2;Brandt;1750;0;*"
    told = formats.read(table, end=TODAY).tournament
    unplayed = replace(told, name="Pokal", games=(replace(told.games[0], result=None),))
    tab = Tab().holding(add_event(Club(), unplayed)[0])
    tab.visit(person=named(tab, "Adler"))
    assert "Pokal" in tab.text and "±0" not in tab.text
    tab.do("print_sheets")
    assert "Pokal" not in papers(tab)[0]


def test_a_sheet_gives_each_event_its_own_points_without_the_carried_games():
    tab = Tab()
    nele = tab.add("Nele", "", "2016")
    tab.enter(nele, "1250g 1310v og", "2026-07-12", name="Sommer")
    tab.enter(nele, "1180g 1400v 1290r 1300k", "2026-10-11", name="Herbst")
    tab.do("print_sheets")
    assert re.findall(r"\.2026 (\S+ aus \d)", papers(tab)[0]) == ["1½ aus 3", "1 aus 2"]
