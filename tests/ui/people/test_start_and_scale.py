"""A start from before the reform that was not marked so. The child is 12, and 1480 is his DWZ."""

import pytest

from pydwz.text import InputError
from tests.ui.people.tabs import Tab
from tests.ui.people.test_parent import accept, link, save


def ratings(tab, person):
    return [step.after.dwz for step in tab.state.ratings.course(person).steps]


def test_following_the_hint_does_not_bring_the_start_back():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    march = tab.enter(mia, "1480g", "2026-03-15", old_start="no")
    tab.do("unfold", key=march, value=True)
    assert "DWZ vor dem Turnier" in tab.text
    tab.fill("event", mia, march, before="1480-12")
    # E = (1.48⁴ + 5) · 0.74 = 7, so the win brings 800 · 0.5 / 8. Uplifted: 0.64 · 1530 + 760.
    assert ratings(tab, mia) == [1480, 1530, 1739]
    assert tab.state.ratings.course(mia).official_is_old
    tab.enter(mia, "1739r", "2026-10-01")
    assert tab.now(mia) == (1739, 15)


@pytest.mark.parametrize("start", ["1530-13", "1530"])
def test_nor_does_a_start_that_is_the_result_of_march(start):
    tab = Tab()
    mia = tab.add("Mia", start, "2014")
    tab.enter(mia, "1480g", "2026-03-15", before="1480-12")
    assert tab.now(mia) == (1739, 14)


@pytest.mark.parametrize(
    ("start", "answer", "now"),
    [("1530-20", "no", (1530, 20)), ("1533-13", "yes", (1741, 14)), ("1600-15", "yes", (1784, 16))],
)
def test_a_start_whose_index_is_later_than_march_follows_it(start, answer, now):
    tab = Tab()
    mia = tab.add("Mia", start, "2014")
    tab.enter(mia, "1480g", "2026-03-15", before="1480-12", old_start=answer)
    assert tab.now(mia) == now


def test_an_own_event_asks_about_the_scale_of_its_official_dwz():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014", old_scale=True)
    typed = {"games": "1480g", "end": "2026-03-15", "dwz": "1745"}
    with pytest.raises(InputError, match="uplifted already"):
        tab.fill("event", mia, **typed)
    assert not tab.state.club.events
    assert 'name="uplifted"' in tab.html
    tab.send(uplifted="yes", **typed)
    assert tab.now(mia)[0] == 1745


def test_a_carried_game_that_does_not_fit_its_date_is_refused():
    with pytest.raises(InputError, match="does not fit") as refused:
        Tab().add("Ben", "", carried="1.7.2026: 950g")
    assert refused.value.field == "carried"


def test_a_start_that_an_event_shows_to_be_old_stays_old_without_that_event():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    march = tab.enter(mia, "1480g", "2026-03-15", before="1480-12")
    tab.do("open_form", kind="event", person=mia, key=march)
    tab.send("delete")
    assert tab.now(mia) == (1707, 13)


@pytest.mark.parametrize(("start", "corrected", "now"), [(1480, 1490, 1745), (1530, 1531, 1739)])
def test_a_corrected_start_does_not_come_back(start, corrected, now):
    tab = Tab()
    mia = tab.add("Mia", f"{start}-12", "2014")
    tab.enter(mia, "1480g", "2026-03-15", before="1480-12")
    tab.fill("person", mia, dwz=f"{corrected}-12")
    # From 1490, E = 7 and We = 0.514: 1539, which is 1745 uplifted.
    assert tab.now(mia)[0] == now


def test_an_earlier_event_goes_on_from_a_start_that_the_calculator_showed_to_be_old():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    save(tab, "1530r", **link(tab) | {"end": "2026-04-20"})
    tab.enter(mia, "1480g", "2026-03-15")
    assert ratings(tab, mia) == [1480, 1530, 1530, 1739]


@pytest.mark.parametrize(("answer", "now"), [("yes", 1739), ("no", 1533)])
def test_a_start_that_would_undo_the_spring_is_asked_about_once(answer, now):
    tab = Tab()
    mia = tab.add("Mia", "1533", "2014")
    typed = {"games": "1480g", "end": "2026-03-15", "before": "1480-12"}
    with pytest.raises(InputError, match="starting DWZ of 1533") as refused:
        tab.fill("event", mia, **typed)
    assert f'name="{refused.value.field}"' in tab.html
    tab.send(old_start=answer, **typed)
    tab.enter(mia, "1530r", "2026-04-20")
    assert tab.now(mia)[0] == now


@pytest.mark.parametrize(("answer", "now"), [("old", 1739), ("new", 1533)])
def test_so_it_is_by_an_import(answer, now):
    tab = Tab()
    mia = tab.add("Mia", "1533", "2014")
    tab.visit(**link(tab) | {"add": "1", "games": "1480g", "dwz": "1480-12", "end": "2026-03-15"})
    (question,) = tab.state.importing.preview.open_questions
    tab.do("import_choose", pending=tab.state.importing.id, field=question.key, value=answer)
    accept(tab)
    assert tab.now(mia)[0] == now


def test_but_not_one_that_is_the_spring_uplifted():
    tab = Tab()
    mia = tab.add("Mia", "1739", "2014")
    tab.enter(mia, "1480g", "2026-03-15", before="1480-12")
    assert tab.now(mia)[0] == 1739


def test_an_old_event_without_a_dwz_asks_at_once_whether_the_start_is_its_own():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    with pytest.raises(InputError, match="starting DWZ of 1480"):
        tab.fill("event", mia, games="1480g", end="2026-03-15")
    tab.send(games="1480g", end="2026-03-15", old_start="yes")
    assert ratings(tab, mia) == [1480, 1530, 1739]


def test_a_spring_that_is_caught_up_on_does_not_start_from_todays_dwz():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    save(tab, "1480g", **link(tab) | {"end": "2026-03-15"})
    assert link(tab)["dwz"] == "1739-14"
    save(tab, "1530r", **link(tab) | {"end": "2026-04-20"})
    assert ratings(tab, mia) == [1480, 1530, 1530, 1739]


def test_nor_does_an_event_that_was_forgotten():
    tab = Tab()
    mia = tab.add("Mia", "1600-20")
    tab.enter(mia, "1750g", "2026-12-01")
    save(tab, "1600r", **link(tab) | {"end": "2026-10-01"})
    assert ratings(tab, mia) == [1600, 1600, 1620]


def test_a_start_that_must_be_old_leads_to_its_tick():
    tab = Tab()
    with pytest.raises(InputError, match="Tick that under"):
        tab.add("Ben", "1085-4", "2013")
    tab.send(name="Ben", dwz="1085-4", old_scale=True)
    # 0.64 · 1085 + 760
    assert tab.now(tab.state.person.id) == (1454, 5)
