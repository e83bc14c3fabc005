"""The list and a person's page, through the actions. 1600-20 beating 1750 gives 1620."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl
from zlib import crc32

import pytest

from pydwz.club import Club, Incoming, Preview, add_person
from pydwz.text import ENGLISH, GERMAN, InputError
from pydwz.ui.kit.templates import macros
from pydwz.ui.people import chart, course
from tests.club.clubs import CROSS, imported
from tests.club.random_club import random_club
from tests.ui.people.tabs import TODAY, Tab

FAMILY = (Path(__file__).parents[2] / "club/first_release/season.json").read_text(encoding="utf-8")


def named(tab, name):
    return next(p.id for p in tab.state.club.people.values() if p.name.startswith(name))


def next_event(tab):
    return dict(parse_qsl(unescape(re.search(r'next" href="#([^"]*)', tab.html)[1])))


def test_a_parent_sees_the_child_and_no_club():
    tab = Tab()
    assert tab.html.count('class="primary"') == 1
    mia = tab.add("Mia")
    tab.enter(mia)
    again = Tab(tab)
    assert again.state.person.name == "Mia" and again.now(mia) == (1620, 21)
    assert not re.search("Verein|zusammenführen|Alle \\(", again.text)
    origin = {"from": mia, "since": "2026-12-01:1620"}
    assert next_event(again) == {"dwz": "1620-21", "born": "1980"} | origin


def test_one_followed_person_opens_among_opponents():
    tab = Tab().holding(imported(Club(), CROSS))
    assert len(tab.names) == 6
    tab.do("follow", person=named(tab, "Eich"), value=True)
    again = Tab(tab)
    assert again.state.person.name == "Eich, Emil"
    again.do("unfold", key=next(iter(again.state.club.events)), value=True)
    assert "Celik, Cem" in again.text and "Rechenweg" in again.text
    again.visit(list="1")
    assert again.names[:2] == ["Eich, Emil", "Adler, Anna"]


def test_the_next_event_starts_with_the_carried_games():
    tab = Tab()
    tab.enter(tab.add("Ben", dwz=""), "1200g 1300v")
    keys = next_event(tab)
    assert keys["first"] == "1" and "1200g" in keys["carried"] and "1300v" in keys["carried"]
    assert "3 Partien gegen Gegner mit DWZ" in tab.text


def test_sorting_searching_and_csv():
    tab = Tab().holding(add_person(imported(Club(), CROSS), "Ärger, Jörg")[0])
    assert tab.names[:3] == ["Adler, Anna", "Ärger, Jörg", "Brand, Bernd"]
    tab.do("sort", column="dwz")
    assert (tab.names[0], tab.names[-1]) == ("Adler, Anna", "Ärger, Jörg")
    tab.do("sort", column="dwz")
    assert tab.names[-2:] == ["Adler, Anna", "Ärger, Jörg"]
    for query in ("joerg", "Jörg är", "JÖR"):
        tab.do("search", value=query)
        assert tab.names == ["Ärger, Jörg"]
    tab.do("export_csv")
    assert tab.page.orders[-1][:2] == ("download", "pydwz-2027-01-02.csv")


def test_a_long_list_is_drawn_in_parts():
    tab = Tab().holding(random_club(400, 12, 2400))
    assert len(tab.names) == 30
    tab.do("more_rows")
    assert len(tab.names) == 150


def test_a_form_stays_with_its_person_also_over_a_reload():
    tab = Tab()
    ben, mia = tab.add("Ben"), tab.add("Mia")
    tab.do("open_form", kind="event", person=mia)
    typed, name = {"end": "2026-12-01", "games": "1750g"}, tab.state.form.name
    tab.send("note_typing", **typed)
    assert "<form" not in tab.visit(person=ben)
    tab.do("save", form=name, fields=typed)
    assert not tab.state.club.events
    again = Tab(tab, person=mia)
    again.send()
    assert (again.now(mia), again.now(ben)) == ((1620, 21), (1600, 20))
    assert Tab(tab, person=mia).state.form is None


def test_an_event_from_before_june_leaves_the_start():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1400r", "2026-05-01", old_start="no")
    assert "DWZ davor nicht bekannt" in tab.text
    tab.fill("event", mia, event, before="1400-19")
    assert tab.state.ratings.course(mia).events[event].after[:2] == (1400, 20)
    assert tab.state.person.start.dwz == 1600 and tab.now(mia) == (1600, 20)


def test_todays_dwz_for_a_may_event_is_not_uplifted_again():
    tab = Tab()
    mia = tab.add("Mia", "1210-4", old_scale=True)
    event = tab.enter(mia, "1210r", "2026-05-01")
    with pytest.raises(InputError, match="uplifted already"):
        tab.fill("official", mia, event, dwz="1542-6")
    tab.send(dwz="1542-6", uplifted="yes")
    assert tab.now(mia) == (1542, 6)


@pytest.mark.parametrize(("field", "typed"), [("dwz", "950-3"), ("born", "14"), ("name", " ")])
def test_a_refused_field_is_named_and_nothing_is_stored(field, typed):
    tab = Tab()
    with pytest.raises(InputError) as refused:
        tab.fill("person", **{"name": "Mia", field: typed})
    assert refused.value.field == field
    assert tab.state.form and not tab.state.club.people


def test_a_second_tap_saves_and_deletes_nothing():
    tab = Tab()
    tab.add("Ben")
    mia = tab.add("Mia")
    tab.enter(mia)
    tab.do("save", form=f"event/{mia}/", fields={"games": "1750g", "end": "2026-12-01"})
    assert len(tab.state.club.events) == 1
    tab.do("open_form", kind="person", person=mia)
    for _ in range(2):
        tab.do("delete", form=f"person/{mia}/")
    assert [person.name for person in tab.state.club.people.values()] == ["Ben"]
    again = Tab(tab)
    again.do("restore", entry=again.state.store.undo_log.bin[0].id)
    assert again.now(mia) == (1620, 21)


def test_another_tabs_official_figure_holds():
    first = Tab()
    mia = first.add("Mia")
    event = first.enter(mia)
    first.do("open_form", kind="event", person=mia, key=event)
    Tab(first).fill("official", mia, event, dwz="1629-21")
    first.send(name="Open")
    assert first.now(mia) == (1629, 21) and "Open" in first.text


def test_typing_over_another_tabs_figure_is_refused_once():
    first = Tab()
    mia = first.add("Mia")
    event = first.enter(mia)
    first.do("open_form", kind="official", person=mia, key=event)
    Tab(first).fill("official", mia, event, dwz="1629-21")
    with pytest.raises(InputError, match="1629-21"):
        first.send(dwz="1630-21")
    first.send(dwz="1630-21")
    assert first.now(mia) == (1630, 21)


def test_why_the_official_dwz_differs():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia)
    tab.do("unfold", key=event, value=True)
    tab.fill("official", mia, event, dwz="1629", old="1610")
    assert "Warum ist die offizielle DWZ anders?" in tab.text
    assert re.search(r"1610.*\+9 1629", tab.text)


def test_a_dated_figure_is_set_corrected_and_deleted():
    tab = Tab()
    mia = tab.add("Mia")
    tab.fill("figure", mia, dwz="1700-25", day="2026-10-01")
    tab.fill("figure", mia, "2026-10-01", dwz="1710-25", day="2026-10-02")
    assert tab.now(mia) == (1710, 25) and len(tab.state.person.figures) == 2
    tab.do("open_form", kind="figure", person=mia, key="2026-10-02")
    tab.send("delete")
    assert tab.now(mia) == (1600, 20)


def test_correcting_games_recomputes_what_follows():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1600r")
    tab.enter(mia, "1620r", "2026-12-20")
    tab.fill("event", mia, event, games="1750g")
    assert tab.now(mia) == (1620, 22)


def test_merging_and_splitting():
    tab = Tab()
    mia, twin = tab.add("Mia"), tab.add("Mia M.")
    tab.enter(mia)
    later = tab.enter(twin, "1620r", "2026-12-20")
    tab.visit(person=mia)
    assert f'value="{twin}"' in tab.do("open_form", kind="merge", person=mia)
    tab.send(other=twin)
    assert list(tab.state.club.people) == [mia] and tab.now(mia) == (1620, 22)
    tab.fill("split", mia, events=[later])
    assert tab.state.person.id != mia and tab.now(mia) == (1620, 21)


@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
def test_every_step_and_form_of_a_released_season_opens(say):
    tab = Tab(say=say).holding(Preview(Club(), Incoming.read(FAMILY), TODAY).result)
    tab.visit(player=f"{crc32('Jörg'.encode()):x}")
    assert 'data-testid="season-dwz">2081<' in tab.html
    for person in tab.state.club.people:
        tab.visit(person=person)
        forms = [("person", "")]
        for line in course.lines(tab.state.ratings.course(person)):
            tab.do("unfold", key=line.key, value=True)
            kinds = {"event": ["event", "official"], "start": [], "uplift": []}
            forms += [(kind, line.key) for kind in kinds.get(line.kind, ["figure"])]
        before = tab.state.club
        for kind, key in forms:
            assert 'id="first-field"' in tab.do("open_form", kind=kind, person=person, key=key)
            tab.send()
            assert tab.state.club == before


def test_the_reading_macros_need_no_actions_and_escape():
    ratings = imported(Club(), CROSS.replace("Adler", "<Adler>")).ratings(TODAY)
    adler = ratings.courses()[0]
    (line,) = lines = course.lines(adler)
    show = macros("people/course.html", GERMAN)
    html = macros("people/people.html", GERMAN).table([adler], public=True)
    html += show.standing(adler) + show.drawing(chart.chart(lines), adler.person.name)
    html += show.score_sheet(course.report(adler, line.key, GERMAN))
    assert "data-action" not in html and "<Adler>" not in html
    assert "DWZ von 1850 auf" in html and "Falk, Fiona" in html


def test_the_calculators_result_comes_back_to_that_person():
    tab = Tab()
    mia, ben = tab.add("Mia"), tab.add("Ben")
    for person in (ben, mia):
        tab.visit(person=person)
        tab.visit(add="1", end="2026-12-01", games="1750g", **next_event(tab))
        tab.do("import_entry", **import_form(tab))
        assert tab.state.person.id == person and tab.now(person) == (1620, 21)


def test_a_may_event_from_the_calculator_leaves_the_start():
    tab = Tab()
    mia = tab.add("Mia")
    tab.visit(add="1", dwz="1400-19", born="1980", end="2026-05-01", games="1400r")
    tab.do("import_choose", pending=tab.state.importing.id, field=f"start-scale:{mia}", value="new")
    tab.do("import_entry", **import_form(tab))
    assert len(tab.state.club.events) == 1 and tab.now(mia) == (1600, 20)


def import_form(tab):
    tag = re.search(r'<form[^>]*data-action="import_entry"[^>]*>', tab.html)[0]
    return {"fields": {}} | dict(re.findall(r'data-(?!action)(\w+)="([^"]*)"', tag))


def test_a_pasted_score_sheet_names_the_opponent_who_counted_otherwise():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1600g")
    tab.do("unfold", key=event, value=True)
    tab.fill("official", mia, event, dwz="1620", sheet="1750g")
    assert [part.new for part in tab.state.ratings.course(mia).difference(event).parts] == [1620]
    assert re.search("anders.*1750", tab.text)
    tab.fill("official", mia, event, forget=True)
    assert not tab.state.club.events[event].sheets and tab.now(mia)[0] == 1620


def test_a_season_that_the_browser_holds_opens():
    tab = Tab(old={"season": json.dumps({"version": 1, "data": FAMILY})})
    assert tab.now(named(tab, "Jörg"))[0] == 2081
