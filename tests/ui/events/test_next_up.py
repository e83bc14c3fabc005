"""What the list of events says is next."""

from dataclasses import replace
from datetime import timedelta

from pydwz.club import Event
from pydwz.ui.events.rounds import NextUp, next_up
from tests.forecast.made_up import all_play_all, team_league
from tests.ui.events.director import TODAY, Director


def weekly(played, open_game=None):
    """Six players, whose third round is today."""
    told = all_play_all(6, rounds=played)
    games = [replace(g, date=TODAY + timedelta(weeks=g.round - 3)) for g in told.games]
    if open_game is not None:
        games[open_game] = replace(games[open_game], result=None)
    return Event("vm", replace(told, games=tuple(games)))


def test_todays_round_stays_next_until_the_day_is_over():
    assert next_up(weekly(2, open_game=0), TODAY) == NextUp(3, TODAY, 3, 1)
    event, tomorrow = weekly(3), TODAY + timedelta(1)
    assert next_up(event, TODAY) == NextUp(3, TODAY, 0, 0)
    assert next_up(event, tomorrow) == NextUp(4, TODAY + timedelta(7), 3, 0)


def test_a_league_counts_matches_and_an_event_without_pairings_nothing():
    assert next_up(Event("liga", team_league(4, 8, rounds=1)), TODAY) == NextUp(2, None, 2, 0)
    assert next_up(Event("leer", replace(all_play_all(4, 0), games=())), TODAY) is None


def test_the_row_says_it():
    director = Director()
    director.state.club = director.state.club.having(weekly(2, open_game=0))
    html = director.view.html().replace("\xa0", " ")
    assert "Runde 3 · heute · 3 offen · 1 nachzuholen" in html
