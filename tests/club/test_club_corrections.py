"""Corrections of who played, in which place, and with which figure."""

from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.club import Club, Figure
from pydwz.model import Game, Player, Tournament
from pydwz.text import InputError
from tests.club.clubs import CROSS, TODAY, duel, imported, now, only, table

END = date(2026, 12, 1)


def event_of(names, *games):
    players = tuple(Player(str(n), name, 1600, 20, 1980) for n, name in enumerate(names, 1))
    return clubs.add_event(Club(), Tournament(players, games, END))


def names(club):
    return sorted(person.name for person in club.people.values())


def test_moving_a_player_changes_the_order_and_no_rating():
    club = imported(Club(), CROSS)
    event = only(club)
    moved = clubs.move_player(club, event.id, event.tournament.players[4].id, 1)
    assert "".join(player.name[0] for player in only(moved).tournament.players) == "AEBCDF"
    assert table(moved) == table(club)
    with pytest.raises(InputError):
        clubs.move_player(club, event.id, "nobody", 0)


def test_a_misspelt_player_hands_over_his_games():
    games = Game("1", "2", "1:0", 1), Game("4", "3", "1:0", 2)
    club, id_ = event_of(["Adler", "Brand", "Zorn", "Celik"], *games)
    merged = clubs.merge_players(club, id_, "1", "3")
    assert [(g.white, g.black) for g in only(merged).tournament.games] == [("1", "2"), ("4", "1")]
    assert names(merged) == ["Adler", "Brand", "Celik"] and now(merged, "Adler") == (1600, 21)
    for kept, other in (("1", "2"), ("1", "1"), ("1", "9")):
        with pytest.raises(InputError):
            clubs.merge_players(club, id_, kept, other)


def test_linking_a_player_gives_the_event_to_that_person():
    club, id_ = event_of(["Adler", "Brand"], Game("1", "2", "½:½"))
    club, mia = clubs.add_person(club, "Mia", Figure(1600, 20))
    linked = clubs.link_player(club, id_, "1", mia)
    assert names(linked) == ["Brand", "Mia"] and now(linked) == (1600, 21)
    with pytest.raises(InputError, match="twice"):
        clubs.link_player(linked, id_, "2", mia)
    with pytest.raises(InputError):
        clubs.link_player(linked, id_, "2", "nobody")
    unlinked = clubs.link_player(linked, id_, "1", None)
    assert now(unlinked) == (1600, 20) and now(unlinked, "Brand") == (1600, 21)


def test_clearing_tried_results_keeps_the_played_ones():
    played, pending = Game("1", "2", "½:½", 1), Game("2", "1", None, 2)
    club, id_ = event_of(["Adler", "Brand"], played, pending)
    tried = clubs.try_result(club, id_, pending, "0:1")
    assert now(tried, "Adler")[0] > 1600
    cleared = clubs.clear_tried(tried, id_)
    assert only(cleared).tournament.games == (played, pending)
    assert now(cleared, "Adler") == (1600, 21)


def test_removing_a_figure_leaves_the_others():
    club, _ = duel(None, "2026-10-01", dwz=1600, index=20)
    (mia,) = club.people
    earlier, later = Figure(1650, 22, day=END), Figure(1700, 23, day=TODAY)
    both = clubs.set_figure(clubs.set_figure(club, mia, earlier), mia, later)
    assert now(both) == (1700, 23)
    one = clubs.remove_figure(both, mia, later)
    assert now(one) == (1650, 22) and clubs.remove_figure(one, mia, later) == one
    assert now(clubs.remove_figure(one, mia, earlier)) == (1600, 21)
