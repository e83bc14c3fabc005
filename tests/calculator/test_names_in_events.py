from urllib.parse import parse_qsl

import pytest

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
    accept(tab)
    assert (keys()["games"], keys()["names"]) == (games, names)
