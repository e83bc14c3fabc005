"""One matcher tells who is who, and leaves doubtful what is."""

from dataclasses import replace

import pytest

from pydwz.matching import people
from pydwz.matching.people import match_people
from pydwz.model import Player

OLD = Player("old", "Adler, Mia", 1500, born=1960, club="SC Nord", fide_id="11")
YOUNG = Player("young", "Adler, Mia", 1745, born=2012, club="SV Süd", dsb_id="NU2")


@pytest.mark.parametrize(
    "detail", [{"born": 2012}, {"club": "SV Süd"}, {"dwz": 1745}, {"dsb_id": "NU2"}]
)
def test_a_detail_tells_namesakes_apart(detail):
    assert match_people([Player("1", "Mia Adler", **detail)], [OLD, YOUNG]).sure == {"1": "young"}


def test_an_id_outlasts_a_new_surname_and_beats_a_namesake():
    players = [Player("1", "Brandt, Mia", dsb_id="NU2"), Player("2", "Adler, Mia")]
    assert match_people(players, [YOUNG]).sure == {"1": "young"}


@pytest.mark.parametrize(
    "player", [Player("1", "Adler, Max"), Player("1", "Adler, Mia", dsb_id="NU3"), Player("1")]
)
def test_another_forename_or_id_is_another_person(player):
    found = match_people([player], [YOUNG])
    assert (found.sure, found.doubtful) == ({}, {})


@pytest.mark.parametrize(
    "player",
    [
        Player("1", "Adler, M."),
        Player("1", "Adler"),
        Player("1", "Mia, Adler"),
        Player("1", "Adler, Mia", born=1999),
        Player("1", "Adler, Mia", 2400),
        Player("1", "Groß, Uwe", dsb_id="NU2"),
    ],
)
def test_a_likeness_stays_doubtful(player):
    found = match_people([player], [YOUNG])
    assert (found.sure, found.doubtful) == ({}, {"1": ("young",)})


def test_thousands_of_namesakes_are_not_each_compared_with_each(monkeypatch):
    known = [Player(f"k{n}", "Adler, Mia", 1000 + n // 2, born=1950 + n % 2) for n in range(2000)]
    compared = []
    monkeypatch.setattr(people, "ids_differ", lambda *pair: compared.append(pair))
    found = match_people([replace(player, id=player.id[1:]) for player in known], known)
    assert found.sure == {str(n): f"k{n}" for n in range(2000)}
    assert len(compared) < 30 * len(known)
