"""One matcher tells who is who, and leaves doubtful what is."""

from dataclasses import replace

import pytest

from pydwz.matching import people
from pydwz.matching.people import Among, match_people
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
        Player("1", "Mia"),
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


def verdict(player, known, among=Among.ACQUAINTANCES):
    found = match_people([Player("1", **player)], [Player("k", **known)], among)
    return "he" if found.sure else "ask" if found.doubtful else "other"


MIA, LONG = {"name": "Adler, Mia"}, {"name": "Hohenzollern, Maximilian"}
MEMBER = {"club_code": "123", "member_no": "7"}


@pytest.mark.parametrize(
    ("player", "known", "expected"),
    [
        (MIA | {"dwz": 2000}, MIA | {"dwz": 1500}, "he"),
        (MIA | {"dwz": 2001}, MIA | {"dwz": 1500}, "ask"),
        (MIA | {"elo": 2001}, MIA | {"dwz": 1500}, "ask"),
        (MIA | {"rating": 2001}, MIA | {"dwz": 1500}, "ask"),
        (MIA | {"fide_id": "1", "dwz": 1500}, MIA, "he"),
        (MIA, MIA | {"fide_id": "1"}, "he"),
        (MIA | {"born": 2012}, MIA, "he"),
        ({"name": "Hohenzollern, M."}, LONG, "ask"),
        ({"name": "Groß, Uwe", **MEMBER}, MIA | MEMBER, "ask"),
        ({"name": "Hohenzollern,Max", "dwz": 2001}, LONG | {"dwz": 1500}, "ask"),
        ({"name": "Hohenzolern,Maxi"}, {"name": "Hohenzollern, Maxi"}, "ask"),
        ({"name": "Mia Adler"}, MIA, "he"),
        (MIA, {"name": "Mia Adler"}, "he"),
        (MIA | {"fide_id": "1"}, MIA | {"fide_id": "2"}, "other"),
        (MIA | {"dsb_id": "101"}, MIA | {"dsb_id": "NU2"}, "he"),
        (MIA | {"dsb_id": "NU2", "fide_id": "1"}, {"name": "Adler, Mia", "fide_id": "1"}, "he"),
        ({"name": "Adler, Anna Mia"}, {"name": "Anna Mia Adler"}, "he"),
        ({"dsb_id": "NU2"}, MIA | {"dsb_id": "NU2"}, "he"),
        ({"name": "Adeler, M.", "dsb_id": "NU2"}, MIA | {"dsb_id": "NU2"}, "he"),
        ({"name": "Adler, M.", **MEMBER}, MIA | MEMBER, "he"),
        (
            {"name": "Adler, M.", "fide_id": "1", "dsb_id": "1", **MEMBER},
            MIA | MEMBER | {"dsb_id": "2"},
            "ask",
        ),
        ({"name": "Adler, M.", "fide_id": "1", **MEMBER}, MIA | MEMBER | {"fide_id": "2"}, "ask"),
        ({"name": "Adler, M.", "dsb_id": "NU1"}, MIA | {"dsb_id": "NU2"}, "other"),
        ({"name": "Adler, M.", "born": 1980}, MIA | {"born": 2012}, "other"),
        ({"name": "Hohenzollern,Max"}, LONG, "he"),
        ({"name": "Hohenzollern,Maxim"}, LONG, "ask"),
        ({"name": "Hohenzolern,Maxi"}, LONG, "ask"),
        (
            {"name": "Koch, Mia", "born": 2012, "dwz": 1500},
            MIA | {"born": 2012, "dwz": 1500},
            "ask",
        ),
        (
            {"name": "Koch, Mia", "born": 2012, "dwz": 1501},
            MIA | {"born": 2012, "dwz": 1500},
            "other",
        ),
        ({"name": "Koch, Mia", "born": 2012}, MIA | {"born": 2012}, "other"),
        ({"name": "Adler, Max", "dwz": 1500}, MIA | {"dwz": 1500}, "other"),
        ({"name": "Spieler 1"}, {"name": "Spieler 12"}, "other"),
    ],
)
def test_the_evidence(player, known, expected):
    assert verdict(player, known) == expected


def test_among_strangers_a_cut_name_is_asked_about():
    assert verdict({"name": "Hohenzollern,Max"}, LONG, Among.STRANGERS) == "ask"


def test_in_another_clubs_team_only_the_rating_says_that_it_is_he():
    known = MIA | {"team": "Au 1", "dwz": 1500}
    told = (
        {"team": "Au 2", "dwz": 1510},
        {"team": "Ulm", "dwz": 1500},
        {"team": "Ulm", "dwz": 1510},
    )
    assert [verdict(MIA | each, known, Among.ENTRANTS) for each in told] == ["he", "he", "ask"]


def test_in_a_crowd_that_was_not_looked_through_nobody_is_the_only_one():
    crowd = [Player(str(n), "Adler, Mia", 1000 + 1000 * (n in (0, 39))) for n in range(40)]
    assert not match_people([Player("1", "Adler, Mia", 2001)], crowd).sure


def test_a_detail_that_no_namesake_has_leaves_the_next_to_tell():
    told = Player("1", "Adler, Mia", 1745, club="SK West")
    assert match_people([told], [OLD, YOUNG]).sure == {"1": "young"}


@pytest.mark.parametrize("kind", ["dsb_id", "fide_id"])
def test_the_same_id_is_no_other(kind):
    one, same, other = (Player("1", **{kind: id_}) for id_ in "778")
    assert (people.ids_differ(one, same), people.ids_differ(one, other)) == (False, True)


def test_beside_namesakes_no_like_name_is_offered():
    known = [OLD, YOUNG, Player("like", "Adeler, Mia")]
    assert match_people([Player("1", "Adler, Mia")], known).doubtful == {"1": ("old", "young")}


def test_only_his_own_team_vouches_for_far_ratings():
    told = Player("1", "Adler, Mia", 1601, team="Au 1")
    known = (
        replace(told, dwz=dwz, team=team)
        for dwz, team in ((1500, "Au 1"), (1500, "Au 2"), (1501, ""))
    )
    assert [people.is_in_doubt(told, each, people.DRIFT) for each in known] == [False, True, False]


def test_namesakes_are_described_and_each_is_asked_about_by_himself():
    coded = Player("3", "Adler, Mia", club_code="C0101")
    asked = [people.which_player(Player(id_, "Adler, Mia"), [OLD, coded]) for id_ in "12"]
    assert [str(text) for text in asked[0].choices.values()][:2] == [
        "Adler, Mia (1960, SC Nord, DWZ 1500)",
        "Adler, Mia (C0101)",
    ]
    assert asked[0].key != asked[1].key and people.meant("2", [OLD, coded]) is coded


def test_an_id_vouches_for_far_ratings_and_namesakes_are_offered_by_name():
    told = replace(YOUNG, dwz=2400)
    assert not people.is_in_doubt(told, YOUNG, 0)
    assert list(people.which_player(told, [OLD, YOUNG]).choices) == ["first", "2", "two"]
    assert list(people.which_player(YOUNG, [YOUNG]).choices) == ["first", "two"]
