"""Members, guests and groups in the list, on a person's page and in the preview."""

import re
from base64 import b64decode

import pytest

from pydwz.club import Club
from pydwz.text import InputError
from tests.club.clubs import imported
from tests.club.leagues import ULM, league
from tests.ui.events.director import Director
from tests.ui.people.tabs import Tab

WHO = "Wer gehört zu deinem Verein?"


def accepted(tab, **fields):
    tab.do("import_apply", pending=tab.state.importing.id, fields=fields)
    tab.visit(list="1")
    return tab


def downloaded(tab):
    kind, *given = tab.page.orders[-1]
    return given[0]["content"] if kind == "share" else b64decode(given[1]).decode()


def stated():
    tab = Tab().holding(imported(Club(), league(), answers={"ours": "sculm"}))
    return tab, {person.name.split(",")[0]: id_ for id_, person in tab.state.club.people.items()}


def test_the_preview_asks_with_nothing_ticked_and_guests_are_one_tap_away():
    html = (tab := Tab()).do("take_paste", text=league())
    ticks = re.findall(r'<input[^>]*name="ours"[^>]*>', html)
    assert len(ticks) == 4
    assert not any("checked" in tick for tick in ticks)
    assert accepted(tab, ours=["sculm"]).names == ULM
    assert WHO not in tab.text
    tab.do("export_csv")
    assert "Adler" in downloaded(tab)
    assert "Eck" not in downloaded(tab)
    tab.do("show_group", group="*guests")
    assert tab.names == ["Eck, Eva", "Falk, Fritz", "Gans, Gerd", "Hase, Hanna"]


def test_the_list_asks_while_it_is_open_and_an_answer_can_be_corrected():
    (tab := Tab()).do("take_paste", text=league())
    assert len(accepted(tab, ours=[]).names) == 8
    assert WHO in tab.text and "sfaalen" not in tab.html
    assert 'value="sfaalen"' in tab.do("unfold", key="members", value=True)
    with pytest.raises(InputError):
        tab.do("state_members", fields={"ours": []})
    tab.do("state_members", fields={"ours": ["sfaalen"]})
    assert tab.names == ["Eck, Eva", "Falk, Fritz"]
    assert re.search(
        r'<input[^>]* checked[^>]* value="sfaalen"', tab.do("open_sheet", sheet="list-members")
    )
    tab.do("restate_members", fields={"ours": ["sculm"]})
    assert tab.names == ULM


def test_a_parent_is_not_asked_even_with_a_whole_event():
    tab = Tab()
    tab.enter(tab.add("Adler, Mia", dwz="1700-9", mine=True), end="2026-09-01")
    assert "Mitglied" not in tab.text
    tab.do("take_paste", text=league())
    assert WHO not in tab.text
    assert WHO not in accepted(tab).text
    assert tab.names[0] == "Adler, Mia"


def test_the_search_finds_guests_too():
    tab, _ = stated()
    tab.do("search", value="falk")
    assert tab.names == ["Falk, Fritz"]


def test_a_persons_page_changes_membership_groups_and_publishing():
    tab, ids = stated()
    tab.visit(person=ids["Adler"])
    tab.do("set_member", person=ids["Adler"], member="0")
    tab.do("add_group", person=ids["Adler"], fields={"new_group": "<Kader>"})
    tab.do("leave_out", person=ids["Adler"], value=True)
    assert "Gast · <Kader> · wird nie veröffentlicht" in tab.text
    tab.do("set_group", person=ids["Dorn"], group="<Kader>", value=True)
    tab.visit(list="1")
    assert tab.names == ULM[1:]
    tab.do("show_group", group="<Kader>")
    assert tab.names == ["Adler, Mia", "Dorn, Dana"]
    for person in ("Adler", "Dorn"):
        tab.do("set_group", person=ids[person], group="<Kader>", value=False)
    assert tab.names == ULM[1:]


def test_a_tick_in_another_tab_holds_for_the_page_of_this_one():
    tab, ids = stated()
    Tab(tab).do("leave_out", person=ids["Adler"], value=True)
    tab.do("publish", event="", fields={"without": []})
    assert "Brandt" in downloaded(tab)
    assert "Adler" not in downloaded(tab)


def test_those_typed_into_an_event_are_members():
    (director := Director()).create()
    director("add_players", names="Zorn, Zoe 1500")
    people = director.state.club.people.values()
    assert "Zorn, Zoe" in [person.name for person in people]
    assert all(person.is_member for person in people)
