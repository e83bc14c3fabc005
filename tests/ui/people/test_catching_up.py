"""Events that are not entered at once on their last day: round by round, or months later.

The ratings were worked out from the rules by a separate program.
"""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from pydwz.text import InputError
from pydwz.ui.calculator.view import answer
from tests.ui.people.tabs import TODAY, Tab, plain
from tests.ui.people.test_parent import accept, link, save


def reply(keys, form=None, **more):
    """The calculator on a link's keys, as the page sends them."""
    fields = {key: keys[key] for key in ("dwz", "born", "end", "first") if key in keys}
    rows, earlier = (
        [{"dwz": keys[key], "elo": "", "result": ""}] if key in keys else []
        for key in ("games", "carried")
    )
    form = form or {"fields": fields, "rows": rows, "earlier": earlier}
    found = answer(
        form | {"lang": "de", "today": str(TODAY), "unfolded": [], "origin": keys} | more
    )
    return found | {"form": found["form"] or form}


def press(keys, shown, html):
    button = dict(re.findall(r'data-(\w+)="([^"]*)"', html))
    return reply(keys, shown["form"], button=button)


def hand_over(tab, keys, shown):
    tab.visit(add="1", **shown["link"], **{"from": keys["from"]})
    accept(tab)


@pytest.fixture(params=["typed start", "from the calculator"])
def season(request):
    """A club championship that was saved after its first round, and an open since."""
    tab = Tab()
    if request.param == "typed start":
        tab.add("Jens", "1749-35", "1981")
    jens = save(tab, "1600g", dwz="1749-35", born="1981", end="2026-10-16")
    (championship,) = tab.state.club.events
    tab.enter(jens, "1900g 1950g 2000r", "2026-12-30")
    tab.visit(person=jens, event=championship)
    [keys] = re.findall(rf'href="#([^"]*:{championship})"', tab.html)
    return tab, jens, dict(parse_qsl(unescape(keys)))


# In the order of their first days, the two events give 1793.
@pytest.mark.parametrize(("choice", "dwz"), [("today", 1788), ("same", 1793)])
def test_further_rounds_raise_the_question_of_the_end(season, choice, dwz):
    tab, jens, keys = season
    tab.visit(add="1", **keys | {"games": "1600g,1800v,1700r"})
    assert "16.10.2026, wie bisher" in tab.html
    with pytest.raises(InputError, match="Answer this first"):
        accept(tab)
    tab.do("import_choose", pending=tab.state.importing.id, field="1:end", value=choice)
    assert tab.state.importing.preview.draft.ratings(TODAY).course(jens).now[:2] == (dwz, 37)
    accept(tab)
    assert (len(tab.state.club.events), tab.now(jens)) == (2, (dwz, 37))


def test_the_start_stays_when_the_first_event_moves_behind_the_second(season):
    tab, jens, keys = season
    key = keys["from"].partition(":")[2]
    tab.fill("event", jens, key, games="1600g 1800v 1700r", end=str(TODAY))
    assert tab.now(jens) == (1788, 37)


@pytest.mark.parametrize(
    "typed",
    [
        {"games": "1650r"},
        {"games": "1600g,1800"},
        {"games": "1600g,1800v", "end": "2026-10-17"},
    ],
)
def test_a_correction_or_a_new_end_raises_no_doubt(season, typed):
    tab, _, keys = season
    tab.visit(add="1", **keys | typed)
    assert "1:end" not in [question.key for question in tab.state.importing.preview.open_questions]


def test_the_calculator_says_that_its_dwz_is_younger_than_the_event(season):
    keys = link(season[0]) | {"games": "1700g", "end": "2026-11-01"}
    html = reply(keys)["html"]
    assert "gilt erst seit dem 30.12.2026" in html["queries"]
    assert "DWZ von damals" in html["heading"]
    for typed in ({"end": "2026-12-30"}, {"dwz": "1757"}, {"since": "30.12.:x"}):
        assert not plain(reply(keys | typed)["html"]["queries"])


def test_an_unrated_childs_missed_event_leaves_out_the_later_games():
    tab = Tab()
    zoe = tab.add("Zoe", "", "2019")
    tab.enter(zoe, "1200g", "2026-09-01")
    tab.enter(zoe, "1300v 1250r", "2026-12-01")
    keys = link(tab) | {"games": "1150g,1400v", "end": "2026-10-01"}
    shown = reply(keys)
    shown = press(keys, shown, shown["mistakes"][0]["html"])
    assert shown["link"]["carried"] == "2026-09-01:1200g"
    hand_over(tab, keys, shown)
    assert tab.now(zoe) == (1318, 1)


def test_cancelling_leads_back_to_the_same_child():
    tab = Tab()
    tab.add("Ben")
    mia = tab.add("Mia")
    tab.visit(add="1", games="1750g", **link(tab))
    tab.do("import_close", pending=tab.state.importing.id)
    assert tab.state.person.id == mia
