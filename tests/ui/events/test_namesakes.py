"""A father and his son of one name."""

import pytest

from tests.ui.events.director import Director
from tests.ui.events.test_events_plan import TEAMS, first_match, published, refusal

FAMILY = "Eck, Tom 1985-64 1971\nEck, Tom 1432-9 2009\nAdler, Mia 1600-20 1980\nDorn, Dana 1400"


@pytest.fixture
def director():
    (director := Director()).create(names=FAMILY)
    director.score("Adler", "Dorn")
    return director


@pytest.mark.parametrize("tab", ["rounds", "table", "ratings"])
def test_the_director_tells_them_apart_by_their_years(director, tab):
    director("show_round", value="1")
    html = director("show_tab", tab=tab)
    assert "Eck, Tom (1971)" in html and "Eck, Tom (2009)" in html and "(1980)" not in html


def test_the_public_gets_a_number_and_no_year(director):
    html = published(director)
    assert "Eck, Tom (2)" in html and "(1971)" not in html and "(2009)" not in html


def line_up(director, **fields):
    director("save_line_up", match=first_match(director), fields=fields)
    board = director.tables.teams.matches[0].boards[0]
    return director.tables.players[board.home].dwz


def test_a_line_up_does_not_take_the_son_for_his_father(director):
    director.create("league", teams=TEAMS, boards="2")
    assert line_up(director, home1="Eck, Tom Jg. 1971") == 1985
    assert line_up(director, home1="Eck, Tom Jg. 2009") == 1432
    assert line_up(director, home1="Eck, Tom (1971)") == 1985
    assert line_up(director, home1="Tom Eck Jg. 2009") == 1432
    assert len(director.tables.players) == 2
    words = refusal(
        director, "save_line_up", match=first_match(director), fields={"home1": "Eck, Tom"}
    )
    assert "„Eck, Tom (1971)“ oder „Eck, Tom (2009)“" in words


def test_another_year_that_nobody_has_is_asked_about():
    (director := Director()).create("league", teams=TEAMS, boards="2")
    line_up(director, home1="Eck, Tom 1985-64 1971")
    son = {"home1": "Eck, Tom 1432-9 2009"}
    assert "Neue Spieler" in refusal(
        director, "save_line_up", match=first_match(director), fields=son
    )
    assert line_up(director, **son, new_players=True) == 1432
