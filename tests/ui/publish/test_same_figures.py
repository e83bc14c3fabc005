"""The page is made from a renamed copy of the club, and must still show the app's figures."""

from dataclasses import replace
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.model import Game, Tournament
from pydwz.ui.events.tables import EventTables
from pydwz.ui.forecast.state import Question
from pydwz.ui.publish.content import PublicEvent
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.page import club_of
from pydwz.ui.publish.privacy import left_out, public_club
from tests.club.random_club import random_club
from tests.club.random_edits import edited, players, small_club
from tests.ui.publish.published import TODAY, all_play_all
from tests.ui.share.volunteers import Volunteer

DAYS = date(2026, 5, 1), date(2026, 6, 8), TODAY, date(2028, 1, 1)


def figures(club, today):
    courses = map(club.ratings(today).course, club.people)
    found = [(each.now[:2], each.change, each.games, each.official) for each in courses]
    for _, event in sorted(club.events.items()):
        tables = EventTables(club, event, today)
        results = tables.results(tables.systems[0])
        for result in map(results.player, tables.players) if results else ():
            lines = [(line.rating, line.expected) for line in result.lines]
            found.append((result.old, result.new, result.expected, result.performance, lines))
        found += [(row.place, row.points, row.figures) for row in tables.standings.rows]
        found += [(row.place, row.match_points, row.figures) for row in tables.teams.rows]
    return found


@pytest.mark.parametrize("seed", range(12))
def test_on_either_scale_and_whoever_is_hidden(seed):
    club = edited(small_club() if seed % 3 else random_club(14, 6, 120, seed), seed, 12)[0]
    for event in club.events:
        club = clubs.clear_tried(club, event)
    today, hidden = DAYS[seed % 4], left_out(club, sorted(club.people)[seed % 5 :: 5])
    assert figures(public_club(club, hidden, seed % 2, today), today) == figures(club, today)


def test_a_hidden_name_in_a_title_does_not_reorder_the_events_of_a_day():
    field = tuple(players(["Adler, Anna", "Brand, Bernd"]))
    club, first = clubs.add_event(
        clubs.Club(), Tournament(field, (Game("1", "2", "1:0"),), TODAY, "Adler-Pokal")
    )
    sequel = Tournament(field, (Game("1", "2", "0:1"),), TODAY, "Blitz")
    club = clubs.add_event(club, sequel, people=club.events[first].people)[0]
    public = public_club(club, {club.events[first].people["1"]}, False, TODAY)
    assert figures(public, TODAY) == figures(club, TODAY)


def test_the_forecast_is_the_one_that_the_app_settles_on():
    club, event = club_of(all_play_all(6, until=3))
    forecaster = Question.of(club, event, TODAY).forecaster()
    while not forecaster.done:
        forecaster.advance()
    shown = PublicEvent(EventTables(club, club.events[event], TODAY), set(), Options())
    assert shown.chances[0].placings == forecaster.result().placings


def test_the_form_names_the_events_whose_tried_results_make_a_difference():
    club = small_club()
    vm, league, _ = club.events
    open_game = next(game for game in club.events[vm].tournament.games if not game.result)
    device = Volunteer(club)
    device.do("start_publishing", event=league)
    assert "Ausprobierte" not in device.sheets
    device.edit(lambda club: clubs.try_result(club, vm, open_game, "1:0"))
    assert "Ausprobierte" in device.sheets and "VM" in device.sheets


def test_it_says_what_the_app_assumes_and_takes_the_period_of_its_list():
    told = replace(all_play_all(4, until=2), end=None, start=None)
    device = Volunteer(club_of(told)[0])
    html = device.share("publish", event="", fields={})["content"]
    assert "Ende am 02.01.2027" in html and "letzte 12 Monate" in html
    device.state.months = 6
    assert "letzte 6 Monate" in device.share("publish", event="", fields={})["content"]
