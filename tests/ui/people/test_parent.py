"""A parent's ways between the calculator and a child's page.

Where no figure is given, the calculator on the same games is the measure.
"""

import json
import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest

from pydwz.calculator import calculate
from pydwz.notation.link import from_link
from pydwz.text import InputError
from pydwz.ui.people.view import create
from tests.club.clubs import CROSS
from tests.ui.people.tabs import TODAY, Tab

MEMBERS = "Name;DWZ;Geburtsjahr\nAmsel, Ida;1833-23;1980\nAmsel, Ben;1300-3;2015\nFink, Ole;;2017"
SHEET = """Teich-Open
Turnierende: 19.07.2026 Spieler/Partien/Runden: 4 / 4 / 2
Spielberichtsbogen Ida Amsel / DWZ 1800
Runde\tGegner\tScoresheet\tDWZ\tErgebnis\tWe
1\tBuchfink, Ole\tSC\t1900\t1\t0.362
2\tDohle, Pia\tSC\t1700\t½\t0.638"""
HISTORY = """Karteikarte Ida Amsel
Nr.\tJahr\tTurnier\tPkt.\tPar.\tWe\tE\tGegn.\tLstg.\tAkt. DWZ
3\t2026\tTeich-Open\t1½\t2\t1,000\t40\t1800\t\t1820 - 22
2\t2026\tUmstufung 2026 (08.06.2026)\t1800 - 21"""


def calculated(dwz, games, born="1980"):
    result = calculate(from_link({"dwz": dwz, "born": born, "games": games, "end": str(TODAY)}))
    return result.new, result.index


def link(tab, kind="next"):
    return dict(parse_qsl(unescape(re.search(rf'{kind}" href="#([^"]*)', tab.html)[1])))


def accept(tab, **fields):
    pending = tab.state.importing
    action = "import_entry" if pending.hand_over else "import_apply"
    tab.do(action, pending=pending.id, fields=fields)


def save(tab, games, /, **keys):
    tab.visit(**keys | {"add": "1", "games": games})
    accept(tab)
    return tab.state.person.id


def go_on(tab, games, way):
    """He says that it is the event before, if he began it as the next one."""
    tab.visit(**link(tab, way) | {"add": "1", "games": games})
    asked = tab.state.importing.preview.open_questions
    assert len(asked) == (way == "next")
    accept(tab, **{question.key: next(iter(question.choices)) for question in asked})


def paste(tab, text, person="", **fields):
    tab.do("take_paste", text=text, html="", person=person)
    accept(tab, **fields)


def test_a_corrected_event_reaches_the_next_one_from_the_calculator():
    tab = Tab()
    mia = tab.add("Mia")
    first = tab.enter(mia, "1750g")
    save(tab, "1600r", **link(tab))
    tab.fill("event", mia, first, games="1600r")
    assert tab.now(mia) == (1600, 22)


def test_a_corrected_start_reaches_events_from_the_calculator():
    tab = Tab()
    mia = tab.add("Mia", "1060-20", old_scale=True, elo="1700")
    save(tab, "1750/1700g", **link(tab))
    tab.fill("person", mia, dwz="1600-20", old_scale=False, elo="1800")
    course = tab.state.ratings.course(mia)
    # Against 1700, 1800 expects 0.64, and K is 20.
    assert (tab.now(mia), course.elo.elo) == ((1620, 21), 1807)


def test_the_start_of_somebody_from_the_calculator_can_be_corrected():
    tab = Tab()
    mia = save(tab, "1750g", dwz="1500", born="1980")
    tab.do("open_form", kind="person", person=mia)
    assert tab.state.form["dwz"] == "1500"
    tab.send(dwz="1600-20")
    assert tab.now(mia) == (1620, 21)


def test_deleting_the_first_event_keeps_the_start():
    tab = Tab()
    mia = save(tab, "1500v", dwz="1600-20", born="1980", end="2026-10-01")
    (first,) = tab.state.club.events
    save(tab, "1750g", **link(tab))
    tab.do("open_form", kind="event", person=mia, key=first)
    tab.send("delete")
    assert tab.now(mia) == (1620, 21)


def test_the_points_of_a_first_dwz_say_that_they_include_carried_games():
    tab = Tab()
    mia = tab.add("Mia", "", "2015")
    tab.enter(mia, "1500g 1400v 1300r", "2026-10-01")
    second = tab.enter(mia, "1500g 1400v", "2026-11-01")
    tab.visit(person=mia, event=second)
    assert "mit Restpartien 2½ aus 5" in tab.text


def test_corrected_carried_games_are_not_carried_twice():
    tab = Tab()
    mia = tab.add("Mia", "", "2015")
    first = tab.enter(mia, "1500g 1400v", "2026-10-01")
    save(tab, "1600r", **link(tab))
    tab.fill("event", mia, first, games="1550g 1400v", end="2026-10-02")
    carried = tab.state.ratings.course(mia).now.carried
    assert sorted(game.rating for game in carried) == [1400, 1550, 1600]


@pytest.mark.parametrize("way", ["next", "further"])
@pytest.mark.parametrize("is_known", [True, False])
def test_further_rounds_continue_the_event_by_either_button(way, is_known):
    tab = Tab()
    if is_known:
        tab.add("Mia")
    mia = save(tab, "1750g", dwz="1600-20", born="1980")
    go_on(tab, "1750g,1500r", way)
    assert len(tab.state.club.events) == 1
    assert tab.now(mia) == calculated("1600-20", "1750g,1500r")


@pytest.mark.parametrize("way", ["next", "further"])
def test_an_unrated_childs_further_rounds_count_once(way):
    tab = Tab()
    mia = tab.add("Mia", "", "2015")
    save(tab, "1200g,1300v", **link(tab))
    go_on(tab, "1200g,1300v,1250r", way)
    assert len(tab.state.ratings.course(mia).now.carried) == 3


def test_saving_the_same_entry_again_is_nothing_new():
    tab = Tab()
    tab.add("Mia")
    keys = link(tab)
    save(tab, "1750g", **keys)
    assert "Nichts Neues" in tab.visit(add="1", games="1750g", **keys)


@pytest.mark.parametrize(
    ("official", "day", "typed", "start"),
    [
        ("1500-18", "2026-12-28", "1600-20", 1600),
        ("1500-22", "2026-07-01", "1600-20", 1500),
    ],
)
def test_an_official_figure_gives_way_to_a_newer_dwz(official, day, typed, start):
    tab = Tab()
    mia = tab.add("Mia", "1450-17")
    tab.fill("figure", mia, dwz=official, day=day)
    save(tab, "1750g", **link(tab) | {"dwz": typed})
    assert tab.state.ratings.course(mia).rated[0].before.dwz == start


@pytest.mark.parametrize("at_once", [True, False])
def test_the_whole_event_replaces_the_list_of_a_child_known_by_first_name(at_once):
    tab = Tab()
    emil = tab.add("Emil", "1400-5", "2012")
    tab.enter(emil, "1850v 1700v 1650g")
    tab.do("take_paste", text=CROSS, html="", person=emil)
    answer = {doubt.key: emil for doubt in tab.state.importing.preview.doubts}
    accept(tab, **answer if at_once else {})
    if not at_once:
        tab.do("import_settle_doubts", fields=answer)
    assert len(tab.state.club.events) == 1 and tab.state.ratings.course(emil).games == 5


def test_the_same_person_or_event_twice_is_refused():
    tab = Tab()
    mia = tab.add("Mia Roth")
    tab.enter(mia, name="Open")
    with pytest.raises(InputError, match="here already"):
        tab.enter(mia)
    tab.enter(mia, name="Pokal")
    with pytest.raises(InputError, match="here already"):
        tab.add("roth, mia")
    with pytest.raises(InputError, match="here already"):
        tab.add("Mia Roth", born="")
    assert tab.add("Mia Roth", born="1950") != mia


def test_an_official_figure_from_the_future_is_refused():
    tab = Tab()
    with pytest.raises(InputError, match="yet to come"):
        tab.fill("figure", tab.add("Mia"), dwz="1700", day="2062-01-01")


def test_an_official_figure_on_the_old_scale_says_so():
    tab = Tab()
    mia = tab.add("Mia", "1210-4", old_scale=True)
    assert "alte Skala" not in tab.text
    tab.enter(mia, "1300g", "2026-03-15")
    assert "offiziell, alte Skala 1210" in tab.text
    tab.visit(list="1")
    assert "1210 alte Skala" in tab.text


def test_a_coach_begins_with_his_list_and_takes_a_newer_one():
    tab = Tab()
    paste(tab, MEMBERS)
    assert tab.names == ["Amsel, Ben", "Amsel, Ida", "Fink, Ole"]
    assert tab.cells("Amsel, Ben")["official"] == tab.cells("Amsel, Ben")["dwz"] == "1300"
    assert tab.cells("Fink, Ole")["games"] == "Bis zur DWZ: 5 Partien, ½ Punkt"
    newer = MEMBERS.replace("1300-3", "1340-4") + "\nStar, Uwe;1500-9;2010"
    paste(tab, newer)
    assert tab.cells("Amsel, Ben")["official"] == tab.cells("Amsel, Ben")["dwz"] == "1340"
    assert len(tab.names) == 3
    tab.do("take_paste", text=newer, html="")
    tab.do("import_choose", pending=tab.state.importing.id, field="1:members", value="yes")
    accept(tab)
    assert tab.names == ["Amsel, Ben", "Amsel, Ida", "Fink, Ole", "Star, Uwe"]


def test_the_portals_sheet_and_history_complete_a_typed_event():
    tab = Tab()
    ida = tab.add("Ida", "1800-21")
    event = tab.enter(ida, "1850g 1700r", "2026-07-19")
    tab.do("take_paste", text=SHEET, html="", person=ida)
    # One opponent's rating differs, so it is asked whether this is the typed event.
    tab.do("import_choose", pending=tab.state.importing.id, field="1:to", value=event)
    accept(tab)
    # 1800 + 28 * (1.5 - 1.000)
    assert tab.now(ida) == (1814, 22) and "Buchfink, Ole" in tab.text
    paste(tab, HISTORY, ida)
    assert list(tab.state.club.events) == [event] and tab.now(ida) == (1820, 22)
    (part,) = tab.state.ratings.course(ida).difference(event).parts
    assert part.points == 6 and "40" in part.text.de


@pytest.mark.parametrize(
    ("start", "official", "now"),
    [("1210-4", 1231, 1548), ("1600-9", 1231, 1600), ("1548-6", 1548, 1548), ("2291", 2230, 2230)],
)
def test_a_released_season_whose_start_is_not_marked_as_old(start, official, now):
    event = {"end": "2026-03-15", "games": "1300g", "official": {"dwz": official}}
    tab = released({"start": {"dwz": start}, "events": [event]})
    assert tab.now(tab.state.person.id)[0] == now


def test_an_uplift_that_the_released_season_did_not_show_stays_out():
    tab = released({"start": {"dwz": "1279-3"}, "official_uplift": {"dwz": 1703}, "events": []})
    assert tab.now(tab.state.person.id) == (1279, 3)


def test_an_unseen_uplift_gives_no_dwz_to_a_child_who_had_none():
    events = [{"end": "2026-01-04", "games": "1625v"}]
    tab = released({"start": {"first": "1"}, "official_uplift": {"dwz": 1666}, "events": events})
    assert tab.now(tab.state.person.id) == (None, None)
    events = [{"end": "2026-01-04", "games": "1500r " * 5}]
    tab = released({"start": {"first": "1"}, "official_uplift": {"dwz": 1666}, "events": events})
    assert tab.now(tab.state.person.id) == (1666, 2)


def released(player):
    season = {"format": "pydwz-season", "version": 1, "players": [{"name": "Mia", **player}]}
    return Tab(old={"season": json.dumps({"version": 1, "data": json.dumps(season)})})


def test_a_list_finds_a_child_who_was_merged_with_the_full_name():
    tab = Tab()
    ben, twin = tab.add("Ben", "1250-2", "2015"), tab.add("Amsel, Ben", "", "2015")
    tab.fill("merge", ben, other=twin)
    paste(tab, MEMBERS, ben)
    assert tab.now(ben) == (1300, 3)


def test_merging_keeps_the_start_that_only_the_other_has():
    tab = Tab()
    mia, twin = tab.add("Mia"), tab.add("Roth, Mia", "", "", elo="1700")
    tab.enter(mia)
    tab.fill("merge", twin, other=mia)
    start = tab.state.person.start
    assert (start.dwz, start.index, start.elo) == (1600, 20, 1700)
    assert tab.now(twin) == (1620, 21)


def test_a_calculator_that_was_retyped_for_the_sibling_saves_to_him():
    tab = Tab()
    ben = tab.add("Ben", "1200-2", "2017")
    tab.add("Mia", "1450-6", "2014")
    assert save(tab, "1300g", **link(tab) | {"dwz": "1200-2", "born": "2017"}) == ben


def test_an_index_that_is_not_used_is_named():
    tab = Tab()
    tab.add("Mia")
    tab.visit(**link(tab) | {"add": "1", "games": "1750g", "dwz": "1600-3"})
    assert "Index 3; gerechnet ist mit 20" in tab.text


def test_a_list_that_lags_behind_an_event_is_still_the_official_figure():
    tab = Tab()
    paste(tab, MEMBERS)
    ben = next(iter(p.id for p in tab.state.club.people.values() if p.name == "Amsel, Ben"))
    tab.enter(ben, "1400g", "2026-12-30")
    assert "zuletzt offiziell 1300" in tab.text


def test_an_event_before_the_start_leads_to_the_missing_field():
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia, "1400r", "2026-05-01", old_start="no")
    assert "DWZ vor dem Turnier" in tab.do("unfold", key=event, value=True)
    html = tab.do("open_form", kind="event", person=mia, key=event)
    assert "<details open>\n<summary>Offizielle Zahlen" in html


@pytest.mark.parametrize("deleted", ["person", "event"])
def test_a_form_returns_filled_when_another_tab_restores_its_person_or_event(deleted):
    tab = Tab()
    mia = tab.add("Mia")
    event = tab.enter(mia) if deleted == "event" else ""
    tab.do("open_form", kind="event", person=mia, key=event)
    tab.send("note_typing", games="1444g")
    other = Tab(tab)
    other.do("open_form", kind=deleted, person=mia, key=event)
    other.send("delete")
    tab.run(tab.view.actions.store.refresh())
    other.do("restore", entry=other.state.store.undo_log.bin[0].id)
    tab.run(tab.view.actions.store.refresh())
    assert "1444g" in tab.html


def test_a_figure_without_a_day_is_not_put_before_todays_event():
    tab = Tab()
    mia = tab.add("Mia")
    save(tab, "1750g", **link(tab))
    with pytest.raises(InputError, match="ends on that day"):
        tab.fill("figure", mia, dwz="1622-21")
    tab.send(dwz="1600-20")
    assert tab.now(mia) == (1620, 21)


def test_a_figure_with_the_date_of_its_event_does_not_count_that_twice():
    tab = Tab()
    tab.enter(mia := tab.add("Mia"))
    with pytest.raises(InputError, match="ends on that day"):
        tab.fill("figure", mia, dwz="1622-21", day="2026-12-01")
    tab.send(dwz="1622-21", day="2026-12-02")
    assert tab.now(mia) == (1622, 21)


def test_a_slip_in_a_year_is_refused():
    tab = Tab()
    with pytest.raises(InputError, match="yet to come"):
        tab.add("Mia", born="2051")
    with pytest.raises(InputError, match="2062 is far off"):
        tab.enter(tab.add("Mia", born="2015"), end="2062-12-01")


@pytest.mark.parametrize("seed", range(6))
def test_the_calculator_and_the_form_give_one_course_also_after_a_correction(seed):
    random = Random(seed)

    def games():
        return ",".join(f"{random.randint(1150, 1900)}{random.choice('grv')}" for _ in range(3))

    ends = [f"2026-{month:02}-15" for month in (7, 9, 11)]
    events, corrected, results = [(games(), end) for end in ends], games(), []
    for by_calculator in (True, False):
        tab = Tab()
        mia = tab.add("Mia", "1450-6" if seed % 2 else "", "2014")
        for played, end in events:
            if by_calculator:
                save(tab, played, **link(tab), end=end)
            else:
                tab.enter(mia, played, end)
        first, second, _ = tab.state.ratings.course(mia).events
        tab.fill("event", mia, first, games=corrected)
        tab.do("open_form", kind="event", person=mia, key=second)
        tab.send("delete")
        results.append(tab.state.ratings.course(mia).now)
    assert results[0] == results[1]


def test_an_only_child_can_be_kept_from_publication():
    tab = Tab()
    tab.add("Amsel, Ida")
    assert 'data-sheet="belonging"' in tab.html
    assert "Nie veröffentlichen" in tab.do("open_sheet", sheet="belonging")
    assert "Steht doppelt" not in tab.text


@pytest.mark.parametrize("detour", ["preview", "paper", "language"])
def test_a_form_is_still_filled_after_another_screen(detour):
    tab = Tab()
    ida = tab.add("Amsel, Ida")
    tab.do("open_form", kind="official", person=ida, key=tab.enter(ida))
    tab.send("note_typing", dwz="1633")
    if detour == "preview":
        tab.visit(person=ida, add="1", dwz="1500", games="1400g")
        tab.do("import_close", pending=tab.state.importing.id)
    elif detour == "paper":
        tab.do("print_sheets")
    else:
        tab.view = tab.run(create(tab.page, tab.view.actions.store, tab.view.actions.unsent))
    assert 'value="1633"' in tab.visit(person=ida)
