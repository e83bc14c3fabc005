"""A season without dates, in which one pairing was moved to a day."""

from datetime import date

import pytest

from pydwz.ui.events.rounds import fixture_key
from tests.ui.events.director import TODAY, Director

MOVED_TO = date(2026, 10, 2)


@pytest.fixture
def director():
    (director := Director()).create()
    key, _ = director.game("Adler", "Dorn")
    fields = {"white": "Adler, Mia", "black": "Dorn, Dana", "round": "1", "date": str(MOVED_TO)}
    director("save_game", game=key, fields=fields)
    return director


def play_all(director):
    for game in director.tables.tournament.games:
        director.score(*(director.tables.names[id_] for id_ in (game.white, game.black)))


def test_the_moved_game_does_not_hold_its_round_back(director):
    director.score("Brandt", "Celik")
    assert (director.tables.owed.current_round, len(director.tables.owed.postponed)) == (2, 1)


def test_the_moved_game_is_not_taken_for_the_end(director):
    play_all(director)
    html = director("show_tab", tab="ratings")
    assert f'value="{TODAY}"' in html and str(MOVED_TO) not in html
    director("end_event")
    assert director.tables.event.tournament.end == TODAY


def test_a_dated_last_round_tells_the_end(director):
    director("date_round", round="3", was="", fields={"date": "2026-11-20"})
    play_all(director)
    director("end_event")
    assert director.tables.event.tournament.end == date(2026, 11, 20)


def test_a_moved_match_does_not_end_a_league_of_scores():
    (director := Director()).create("league", teams="West\nOst\nNord\nSüd", boards="2")
    for number, match in enumerate(director.tables.teams.matches):
        told = match.fixture
        fields = {"home": told.home, "away": told.away, "round": str(told.round), "score": "1:1"}
        fields["date"] = "" if number else str(MOVED_TO)
        director("save_match", match=fixture_key(told), fields=fields)
    assert director.tables.event.tournament.end is None
