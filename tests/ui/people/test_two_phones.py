"""Both parents change one list of games in its form, and then exchange their files."""

import pytest

from pydwz.club import dumps
from tests.club.clubs import imported
from tests.ui.people.tabs import Tab


@pytest.mark.parametrize(
    ("ours", "theirs", "joined"),
    [
        ("1500v 1400g", "1750g 1500r 1400g", "1500r 1400g"),
        ("1650v 1750g 1500v 1400g", "1750g 1500r 1400g", "1650v 1750g 1500r 1400g"),
        ("1750g 1550v 1400g", "1750g 1500v 1400g 1300g", "1750g 1550v 1400g 1300g"),
        ("1750g 1550v 1400g 1300g", "1750g 1500r 1400g", "1750g 1550r 1400g 1300g"),
    ],
)
def test_each_change_stays_with_its_opponent(ours, theirs, joined):
    one = Tab()
    mia = one.add("Mia")
    event = one.enter(mia, "1750g 1500v 1400g")
    other = Tab().holding(one.state.club)
    one.fill("event", mia, event, games=ours)
    other.fill("event", mia, event, games=theirs)
    both = Tab().holding(imported(one.state.club, dumps(other.state.club)))
    both.do("open_form", kind="event", person=mia, key=event)
    assert both.state.form["games"] == joined


def test_two_added_games_have_two_opponents():
    added = []
    for game in ("1400g", "1900r"):
        tab = Tab()
        mia = tab.add("Mia")
        event = tab.enter(mia, "1750g")
        tab.fill("event", mia, event, games=f"1750g {game}")
        added.append(tab.state.club.events[event].tournament.games[1].black)
    assert added[0] != added[1]
