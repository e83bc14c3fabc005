"""Entering and correcting by hand."""

from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.club import Club, Figure, record, schedule
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.notation.link import from_link
from pydwz.text import InputError
from tests.club.clubs import CROSS, TODAY, course, duel, imported, now, only
from tests.club.random_club import random_club


@pytest.fixture
def league():
    squads = zip("1234", ("Adler", "Brand", "Celik", "Dorn"), "AABB", strict=True)
    players = tuple(Player(id_, name, 1600, 20, team=team) for id_, name, team in squads)
    club, id_ = clubs.add_event(Club(), Tournament(players, name="Liga"))
    club = clubs.add_fixture(club, id_, Fixture("A", "B", 1))
    for white, black in ("13", "24"):
        club = clubs.add_game(
            club, id_, Game(white, black, "1:0", 1, white_team="A", black_team="B")
        )
    return club


def test_a_typed_round_robin_with_its_schedule():
    club, id_ = clubs.add_event(Club(), Tournament(tuple(Player(str(n)) for n in (1, 2, 3, 4))))
    club = clubs.change_event(club, id_, schedule.round_robin)
    club = clubs.edit_player(club, id_, "1", name="Mia", dwz=1600, index=20, born=1980)
    club = clubs.edit_player(club, id_, "4", dwz=1750)
    club = clubs.edit_game(club, id_, Game("1", "4", None, 1), result="1:0")
    assert (now(club), only(club).running(TODAY)) == ((1620, 21), True)


def test_boards_follow_their_fixture_round_and_team(league):
    id_, day = only(league).id, date(2026, 11, 8)
    club = clubs.edit_fixture(league, id_, Fixture("A", "B", 1), round=2)
    club = clubs.rename_team(clubs.date_round(club, id_, 2, day), id_, "A", "Aachen")
    boards = only(club).tournament.boards()
    assert {key: len(games) for key, games in boards.items()} == {Fixture("Aachen", "B", 2, day): 2}
    assert only(clubs.remove_fixture(club, id_, *boards)).tournament.games == ()
    assert only(clubs.remove_round(club, id_, 2)).tournament.fixtures == ()


def test_swapped_colours_keep_the_scores(league):
    club = clubs.swap_colours(league, only(league).id, only(league).tournament.games[0])
    assert only(club).tournament.games[0] == Game(
        "3", "1", "0:1", 1, white_team="B", black_team="A"
    )


def test_bad_edits_are_refused_with_the_cause(league):
    id_, game = only(league).id, only(league).tournament.games[0]
    adler, brand = (course(league, name).person.id for name in ("Adler", "Brand"))
    for message, edit in {
        "already played in round 1": lambda: clubs.add_game(league, id_, Game("1", "4", None, 1)),
        "has a result": lambda: clubs.try_result(league, id_, game, "0:1"),
        "no longer": lambda: clubs.remove_game(clubs.remove_game(league, id_, game), id_, game),
        "twice": lambda: clubs.merge_people(league, adler, brand),
        "name is missing": lambda: clubs.edit_person(league, adler, name=" "),
        "needs a DWZ": lambda: clubs.edit_player(league, id_, "1", dwz=None, index=3),
        "before the start": lambda: clubs.edit_event(
            league, id_, start=TODAY, end=date(2026, 1, 1)
        ),
    }.items():
        with pytest.raises(InputError, match=message):
            edit()


def test_removing_a_player_twice_removes_one(league):
    id_ = only(league).id
    club = clubs.remove_player(clubs.remove_player(league, id_, "1"), id_, "1")
    assert (len(club.people), len(only(club).players), len(only(club).tournament.games)) == (
        3,
        3,
        1,
    )


def test_splitting_and_merging_people():
    club, _ = duel(None, "2026-10-01", "1:0", 1750, dwz=1600, index=20)
    club, second = duel(club, "2026-11-01", against=1620, dwz=1600, index=20)
    (mia,) = club.people
    split, other = clubs.split_person(club, mia, [second])
    assert split.ratings(TODAY).course(other).old == 1600
    assert clubs.merge_people(split, mia, other).records(TODAY) == club.records(TODAY)


def test_deleting_a_person_leaves_his_opponents_ratings():
    club = imported(Club(), CROSS)
    without = clubs.delete_person(club, course(club, "Adler").person.id)
    assert without.records(TODAY) == club.records(TODAY)[1:]


def test_deleting_an_event_keeps_those_whom_the_user_follows():
    club = imported(Club(), CROSS)
    club = clubs.edit_person(club, course(club, "Eich").person.id, mine=True)
    assert [p.name for p in clubs.delete_event(club, only(club).id).people.values()] == [
        "Eich, Emil"
    ]


def test_a_parent_types_only_the_games():
    club, mia = clubs.add_person(Club(), "Mia", Figure(1600, 20), born=1980, mine=True)
    games = from_link({"games": "1750g", "end": "2026-10-01"}).tournament()
    club, _ = clubs.add_own_event(club, mia, games)
    assert now(club) == (1620, 21)
    assert clubs.delete_person(club, mia) == Club()


def test_limits_are_enforced(monkeypatch):
    monkeypatch.setattr(record, "MAX_GAMES", 10)
    with pytest.raises(InputError, match="limit is 10"):
        imported(Club(), CROSS)


def test_two_devices_give_two_late_entrants_two_ids_and_one_entrant_one(league):
    def added(name):
        return clubs.add_player(league, only(league).id, name=name)[1]

    assert added("Eck, Eva") == added("Eva Eck") != added("Falk, Finn")


@pytest.mark.parametrize("seed", range(4))
def test_deleting_somebody_changes_nobody_elses_rating(seed):
    club, today = random_club(12, 8, 200, seed), date(2027, 6, 1)

    def ratings(club):
        return {id_: club.ratings(today).course(id_).now[:2] for id_ in club.people}

    before = ratings(club)
    for person in club.people:
        assert ratings(clubs.delete_person(club, person, today)).items() < before.items()
