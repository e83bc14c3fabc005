from urllib.parse import parse_qsl

import pytest

from pydwz.club import edit_game
from pydwz.ui.people.view import calculator_link
from tests.ui.people.tabs import Tab
from tests.ui.people.test_parent import accept, save

ADULT = {"dwz": "1600-20", "born": "1980", "end": "2026-12-01"}


def test_opponents_keep_their_names_in_a_persons_event():
    tab = Tab()
    mia = tab.add("Mia")
    save(tab, "1750g,1500v,1750r,?", **ADULT, names="Adler, Eva;;Adler, Eva")
    (event,) = tab.state.club.events.values()
    names = [each.name for each in event.tournament.players[1:]]
    assert names == [
        "Adler, Eva",
        "",
        "Adler, Eva",
        "",
    ]
    # 28 · (1.5 − 0.298 − 0.638 − 0.298)
    assert tab.now(mia) == (1607, 21)
    assert [person.name for person in tab.state.club.people.values()] == ["Mia"]


@pytest.mark.parametrize(
    ("games", "names"),
    [
        ("1750g,1500v,og,1600r", "Adler, Eva;;Celik;Dorn"),
        ("1750g,1500v,og", "Adler, Ida;Berg;Celik"),
        ("1750g,1520r,og", "Adler, Eva;;Celik"),
        ("1760g,1500v,1400g", "Adler, Eva;;Celik"),
        ("1500v,og", ";Celik"),
        ("1750g,1500v,og", ";;Celik"),
        ("1750g,1500v,og,?,o", "Adler, Eva"),
    ],
)
def test_names_come_back_to_the_calculator_and_are_changed_there(games, names):
    tab = Tab()
    mia = tab.add("Mia")
    save(tab, "1750g,1500v,og", **ADULT, names="Adler, Eva;;Celik")
    (event,) = tab.state.club.events

    def keys():
        return dict(parse_qsl(calculator_link(tab.state.ratings.course(mia), event)[1:]))

    assert keys()["names"] == "Adler, Eva;;Celik"
    tab.visit(**keys() | {"add": "1", "games": games, "names": names})
    tab.do("import_choose", pending=tab.state.importing.id, field="1:end", value="same")
    accept(tab)
    assert (keys()["games"], keys()["names"]) == (games, names)


def link_keys(tab, person):
    (event,) = tab.state.club.events
    return dict(parse_qsl(calculator_link(tab.state.ratings.course(person), event)[1:]))


def handed_back(tab, person, games):
    tab.visit(**link_keys(tab, person) | {"add": "1", "games": games})
    tab.do("import_choose", pending=tab.state.importing.id, field="1:end", value="same")
    accept(tab)


def test_a_round_that_is_not_yet_paired_stays_so_until_it_is():
    tab = Tab()
    mia = tab.add("Mia")
    save(tab, "1750g,?,?", **ADULT)
    assert link_keys(tab, mia)["games"] == "1750g,?,?"
    assert not tab.state.ratings.course(mia).problems
    for games in ("1750g,1600,?", "1750g,?,?", "1750g,o,?", "1750g,or,1500v"):
        handed_back(tab, mia, games)
        assert link_keys(tab, mia)["games"] == games


def test_the_events_form_keeps_it_too():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1750g ?")
    tab.do("open_form", kind="event", person=mia, key=event)
    assert tab.state.form.typed["games"] == "1750g ?"


def test_a_forfeit_is_neither_shown_nor_rewritten_as_a_win():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1750g 1600k")
    assert "<b>+</b>" not in tab.visit(person=mia, event=event) and "<b>k</b>" in tab.html

    def forfeit():
        return tab.state.club.events[event].tournament.games[1]

    tab.holding(edit_game(tab.state.club, event, forfeit(), result="-:+"))
    handed_back(tab, mia, "1750g,1600k,1500r")
    assert forfeit().result == "-:+"
    tab.fill("event", mia, event, games="1750g 1600k 1500g")
    assert forfeit().result == "-:+"
