"""A further edition is one row, and changes nothing about earlier days or about the scale.

1600-20, an adult, beats 1750: W − We is 0.702. K is 28, or 20 under the edition made up here.
"""

import json
from dataclasses import replace
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.calculator import calculate, compare
from pydwz.cli import main
from pydwz.difference import Official, explain_difference
from pydwz.dwz import RULES_2026, rules
from pydwz.notation.link import from_link
from pydwz.text import ENGLISH, InputError
from tests.calculator.test_view import ask, words
from tests.club.clubs import course, duel
from tests.ui.people.tabs import Tab

ADULT = {"dwz": "1600-20", "born": "1980", "games": "1750g"}
DECEMBER, LATER = "2026-12-01", "2027-07-01"


@pytest.fixture(autouse=True)
def _edition(monkeypatch):
    row = replace(RULES_2026, start=date(2027, 7, 1), k_max=20, lowest=1200)
    monkeypatch.setattr(rules, "RULE_SETS", (*rules.RULE_SETS, row))


@pytest.mark.parametrize(
    ("end", "new", "edition"), [(DECEMBER, 1620, "08.06.2026"), (LATER, 1614, "01.07.2027")]
)
def test_the_calculator(end, new, edition, capsys):
    reply = ask("1750g", lang="de", dwz="1600-20", born="1980", end=end)
    assert str(new) in words(reply, "headline") and "alte Regeln" not in words(reply, "headline")
    assert f"Wertungsordnung vom {edition}" in words(reply, "steps")
    assert "vor dem" not in words(reply, "steps")
    assert f"ab {edition}" in words(reply, "comparison")
    assert compare(from_link(ADULT | {"end": end})).new.new == new
    main(["calc", "--dwz", "1600-20", "--born", "1980", "--end", end, "--json", "1750g"])
    assert json.loads(capsys.readouterr().out)["new"] == new


def test_games_of_december_are_carried_into_it_as_they_are():
    keys = {"first": "1", "end": LATER, "carried": f"{DECEMBER}:1500g,1500v,1500g,1500v"}
    result = calculate(from_link(keys | {"games": "1500r"}))
    assert (result.new, result.problems) == (1540, ())  # 1500 + 0.08 · 500


def test_its_floor_is_for_results_and_makes_no_dwz_old():
    assert (
        calculate(from_link(ADULT | {"dwz": "1150-20", "end": LATER, "games": "1150v"})).new == 1200
    )
    with pytest.raises(InputError, match="since 8 June 2026 none is below 1100"):
        calculate(from_link(ADULT | {"dwz": "1050", "end": LATER}))


def test_the_club_uplifts_once_and_rates_each_event_by_its_edition():
    club, _ = duel(None, "2026-05-01", dwz=1313, index=18)  # 0.64 · 1313 + 760 is 1600
    club, _ = duel(club, DECEMBER, "1:0", 1750)
    club, _ = duel(club, LATER, "1:0", 1770)
    assert [step.after[:2] for step in course(club).steps] == [
        (1313, 19),
        (1600, 20),
        (1620, 21),
        (1634, 22),
    ]


def test_the_difference_names_the_right_edition():
    december, later = (from_link(ADULT | {"end": end}) for end in (DECEMBER, LATER))
    assert explain_difference(december, Official(1620)).parts == ()
    guesses = [guess.text.en for guess in explain_difference(later, Official(1620)).guesses]
    assert guesses[0] == "The rules of 8 June 2026 apply."
    for entry, possible in ((december, False), (replace(december, end=date(2027, 6, 20)), True)):
        guesses = [guess.text.en for guess in explain_difference(entry, Official(1614)).guesses]
        assert ("The rules of 1 July 2027 apply." in guesses) is possible
    (part,) = explain_difference(later, Official(1620, end=date(2026, 12, 1))).parts
    assert (part.points, "other rules" in part.text.en) == (6, True)


def test_a_persons_page_does_not_date_december_before_the_reform():
    tab = Tab(say=ENGLISH)
    mia = tab.add("Mia")
    event = tab.enter(mia, "1750g", DECEMBER)
    tab.do("unfold", key=event, value=True)
    assert "(Wertungsordnung) of 8 June 2026" in tab.text
    assert "ends before" not in tab.text and "old scale" not in tab.text
    assert "uplifted" not in tab.do("open_form", kind="official", person=mia, key=event)
    club = clubs.set_official(tab.state.club, mia, event, clubs.Figure(1150), date(2027, 8, 1))
    assert club.ratings(date(2027, 8, 1)).course(mia).now.dwz == 1150


def test_it_may_bring_its_own_table_of_k0(monkeypatch):
    row = replace(RULES_2026, start=date(2027, 7, 1), k0=((30,) * 11, (10,) * 11, (20,) * 11))
    monkeypatch.setattr(rules, "RULE_SETS", (RULES_2026, row))
    new = [calculate(from_link(ADULT | {"end": end})).new for end in (DECEMBER, LATER)]
    assert new == [1620, 1607]
