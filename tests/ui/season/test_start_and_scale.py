"""A start from before the reform that was not marked so. The child is 12, and 1480 is his DWZ."""

import pytest

from pydwz.text import InputError
from tests.ui.season.tabs import Tab


def ratings(tab, person):
    return [step.after.dwz for step in tab.state.ratings.course(person).steps]


def test_following_the_hint_does_not_bring_the_start_back():
    tab = Tab()
    mia = tab.add("Mia", "1480-12", "2014")
    march = tab.enter(mia, "1480g", "2026-03-15")
    tab.do("unfold", key=march, value=True)
    assert "DWZ vor dem Turnier" in tab.text
    tab.fill("event", mia, march, before="1480-12")
    # E = (1.48⁴ + 5) · 0.74 = 7, so the win brings 800 · 0.5 / 8. Uplifted: 0.64 · 1530 + 760.
    assert ratings(tab, mia) == [1480, 1530, 1739]
    assert tab.state.ratings.course(mia).official_is_old
    tab.enter(mia, "1739r", "2026-10-01")
    assert tab.now(mia) == (1739, 15)


@pytest.mark.parametrize(
    ("start", "now"), [("1530-13", (1739, 14)), ("1530", (1739, 14)), ("1530-20", (1530, 20))]
)
def test_nor_does_a_start_that_is_the_result_of_march(start, now):
    tab = Tab()
    mia = tab.add("Mia", start, "2014")
    tab.enter(mia, "1480g", "2026-03-15", before="1480-12")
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
