from tests.ui.people.tabs import Tab
from tests.ui.people.test_parent import save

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
