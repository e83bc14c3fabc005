"""One matcher tells who is who, and leaves doubtful what is."""

import random
from dataclasses import replace
from itertools import combinations

import event_files as files
import pytest

from pydwz.formats import directory
from pydwz.formats.identity import match_people, match_versions
from pydwz.model import Game, Player, Tournament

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
    monkeypatch.setattr(directory, "ids_differ", lambda *pair: compared.append(pair))
    found = match_people([replace(player, id=player.id[1:]) for player in known], known)
    assert found.sure == {str(n): f"k{n}" for n in range(2000)}
    assert len(compared) < 30 * len(known)


@pytest.mark.parametrize("seed", range(20))
def test_the_same_games_make_the_same_player_whatever_was_corrected(seed):
    chance, old = random.Random(seed), files.swiss(20)
    ids = [player.id for player in old.players]
    renumbered = dict(zip(ids, chance.sample(ids, len(ids)), strict=True))
    corrections = [{"name": "Zeisig, Quirin"}, {"born": 1931}, {"dwz": 2900}]
    corrected = dict(zip(chance.sample(ids, 3), corrections, strict=True))
    new = Tournament(
        tuple(replace(p, id=renumbered[p.id], **corrected.get(p.id, {})) for p in old.players),
        tuple(
            replace(game, white=renumbered.get(game.white), black=renumbered.get(game.black))
            for game in old.games
        ),
    )
    assert match_versions(new, old).sure == {now: before for before, now in renumbered.items()}


def cross_table(*names):
    players = tuple(Player(str(number), name) for number, name in enumerate(names, 1))
    return Tournament(players, tuple(Game(a.id, b.id, "1:0") for a, b in combinations(players, 2)))


def test_a_cross_table_without_rounds_recognises_two_corrected_names():
    old = cross_table("Adler", "Brand", "Conrad", "Dorn", "Ebert")
    found = match_versions(cross_table("Adler", "Brandt", "Conrad", "Zeisig", "Ebert"), old)
    assert (found.sure, found.by_games) == ({n: n for n in "12345"}, {"2", "4"})


def test_a_new_pairing_does_not_make_a_newcomer_of_one_who_left():
    old = Tournament((Player("1", "Adler"), Player("2", "Brandt")), (Game("1", "2", None, 1),))
    new = replace(old, players=(old.players[0], Player("2", "Zeisig")))
    found = match_versions(new, old)
    assert (found.sure, found.doubtful) == ({"1": "1"}, {})
