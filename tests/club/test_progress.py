"""The figures over a period, against a calculation that shares nothing with the engine."""

from dataclasses import replace
from datetime import date
from math import floor, sqrt
from statistics import NormalDist, fmean

import pytest

from pydwz.calculator import Entry
from pydwz.club import Club, Figure, add_person, edit_game
from pydwz.club.edits.events import add_own_event
from pydwz.club.ratings.course import own_games
from pydwz.notation.games import read_games
from tests.club.random_club import TODAY, random_club

CHANCE = NormalDist(0, 200 * sqrt(2)).cdf
START = Figure(1600, 20)


def performance(games):
    """By bisection, from pairs of the opponent's rating and the points."""
    if len(games) < 5 or not any(points for _, points in games):
        return None
    if all(points == 1 for _, points in games):
        games = [*games, (fmean(rating for rating, _ in games), 0.5)]
    low, high = -1000, 5000
    while high - low > 0.001:
        middle = (low + high) / 2
        is_above = sum(points - CHANCE(middle - rating) for rating, points in games) > 0
        low, high = (middle, high) if is_above else (low, middle)
    return low


def uplifted(dwz):
    return max(min(dwz + 400, floor(0.64 * dwz + 760.5)), dwz, 1100)


def progress(*events, start=START, today=TODAY, months=12):
    club, mia = add_person(Club(), "Mia", born=1980, start=start)
    for end, games in events:
        entry = Entry(end=date.fromisoformat(end), games=read_games(games, "dwz"))
        club, _ = add_own_event(club, mia, entry.tournament())
    ratings = club.ratings(today)
    return ratings.progress([ratings.course(mia)], months)[0]


@pytest.mark.parametrize(("seed", "months", "eve"), [(1, 6, date(2026, 12, 1)), (2, 0, date.min)])
def test_a_clubs_figures_across_the_uplift(seed, months, eve):
    club = random_club(40, 12, 600, seed)
    ratings = club.ratings(TODAY)
    # A later record of the same events must not leave its traces in this one's figures.
    edit_game(club, "e0", club.events["e0"].tournament.games[0], result="½:½").ratings(TODAY)
    rows = ratings.progress(ratings.courses(), months)
    for row in rows:
        games, steps = [], [step for step in row.course.rated if step.day > eve]
        for step in steps:
            event = club.events[step.event]
            for _, other, score in own_games(event.tournament, row.course.person.id):
                theirs = ratings.course(other.id).events[event.id]
                if rating := theirs.before.dwz or theirs.after.dwz:
                    is_old = step.day < date(2026, 6, 8)
                    games.append((uplifted(rating) if is_old else rating, score.halves / 2))
        found = row.performance and row.performance.rating
        assert found == pytest.approx(performance(games), abs=1.5)
        assert row.games == len(games)
        moves = [s.after.dwz - s.before.dwz for s in steps if s.before.dwz]
        assert (row.change or 0) == sum(moves)
    assert sum(row.performance is not None for row in rows) > 20


def test_one_event_has_the_performance_of_its_evaluation():
    club = random_club(30, 1, 75, seed=3)
    told = club.events["e0"].tournament
    # An Elo stands in for a missing DWZ.
    players = (replace(told.players[0], dwz=None, index=None, elo=2100), *told.players[1:])
    club = club.having(replace(club.events["e0"], tournament=replace(told, players=players)))
    ratings = club.ratings(told.end)
    rows = [row for row in ratings.progress(ratings.courses()) if row.course.old]
    assert [row.performance and row.performance.rating for row in rows] == [
        row.course.result("e0").performance for row in rows
    ]


def test_short_events_add_up_to_a_performance():
    assert progress(("2027-01-10", "1600r 1600r 1600r 1600r")).performance is None
    both = progress(("2027-01-10", "1600r 1600r 1600r"), ("2027-02-10", "1600r 1600r"))
    assert (both.events, both.games, both.performance) == (2, 5, (1600, 0, False))
    assert progress(("2027-01-10", "1600v " * 5)).performance is None


@pytest.mark.parametrize(("end", "games"), [("2027-02-28", 0), ("2027-03-01", 1)])
def test_a_period_begins_after_the_same_day_of_that_month(end, games):
    row = progress((end, "1750g"), today=date(2027, 5, 31), months=3)
    assert (row.games, row.change) == (games, 20 if games else None)


def test_the_uplift_is_no_progress():
    row = progress(("2026-05-01", "1400r"), start=Figure(1400, 20, old_scale=True), months=0)
    assert (row.course.now.dwz, row.trend) == (1656, (0, 0))


@pytest.mark.parametrize(
    ("games", "stands_out"),
    [("1600g 1600g 1600g 1600g 1600r", False), ("1900g " * 7 + "1900v", True)],
)
def test_only_a_clear_surplus_stands_out(games, stands_out):
    row = progress(("2027-01-10", games))
    assert row.performance.lead > 200
    assert row.performance.stands_out is stands_out


def test_one_upset_does_not_stand_out():
    assert not progress(("2027-01-10", "2400g" + " 2400v" * 4)).performance.stands_out


def test_a_first_dwz_is_new_within_the_period():
    five, unrated = ("2027-01-10", "1300r " * 5), Figure(unrated=True)
    assert progress(five, start=unrated).is_new
    assert not progress(five, start=unrated, months=3).is_new
    assert not progress(five).is_new
    assert not progress(("2027-01-10", "1300r"), start=unrated).is_new


def test_a_first_dwz_is_not_measured_against_the_games_that_made_it():
    five, unrated = ("2027-01-10", "1300r " * 5), Figure(unrated=True)
    # 1300 + 0.08 * 700 is 1356, which would read as playing 56 below it.
    fresh = progress(five, start=unrated)
    assert (fresh.course.now.dwz, fresh.performance) == (1356, (1300, None, False))
    assert progress(five, ("2027-02-10", "1356r"), start=unrated).performance.lead < 0
