from dataclasses import replace

import numpy as np
import pytest

from pydwz import dwz
from pydwz.club.line_up import line_up
from pydwz.forecast import forecast, match_odds
from pydwz.model import Fixture, Plan, Tournament
from pydwz.text import InputError
from tests.forecast import real_leagues
from tests.forecast.made_up import END, team_league

NEXT = Fixture("A", "C", 2)


def after_scores(score):
    played = Fixture("A", "B", 1, score=score), Fixture("C", "D", 1, score=(8, 8))
    return Tournament((), end=END, fixtures=(*played, NEXT))


def chance(event, fixture=NEXT, **options):
    return next(c for c in forecast(event, runs=1, **options).contests if c.fixture == fixture)


def test_a_wider_margin_makes_a_team_stronger_but_a_forfeit_no_giant():
    wins = [chance(after_scores((own, 16 - own))).win for own in (4, 8, 9, 12, 16)]
    assert wins == sorted(wins) and wins[0] + 0.15 < wins[3] and wins[-1] < 0.8
    assert chance(after_scores((0, 0))).win == pytest.approx(wins[1], abs=0.03)


def test_averages_count_and_are_checked():
    event = after_scores((8, 8))
    assert chance(event, averages={"A": 2000, "B": 2000, "C": 1750, "D": 1750}).win > 0.75
    assert chance(event, averages={"A": 1750, "B": 1750, "C": 2000, "D": 2000}).loss > 0.75
    for averages, cause in (({"E": 1800}, "A, B, C, D"), ({"A": 0}, "A: The average")):
        with pytest.raises(InputError, match=cause):
            forecast(event, averages=averages)


def test_matches_with_and_without_boards_mix():
    event = team_league(6, boards=8, rounds=1)
    scored, later = [f for f in event.fixtures if "T1" in (f.home, f.away)][1:3]

    def wins_after(own, **options):
        score = (own, 16 - own)[:: 1 if scored.home == "T1" else -1]
        fixtures = tuple(replace(f, score=score) if f == scored else f for f in event.fixtures)
        found = chance(replace(event, fixtures=fixtures), later, **options)
        return found.win if later.home == "T1" else found.loss

    assert wins_after(2) + 0.02 < wins_after(14) < wins_after(14, averages={"T1": 2300})


@pytest.mark.parametrize("seed", range(6))
def test_the_captain_and_the_table_give_a_match_the_same_odds(seed):
    event = team_league(6, boards=4, rounds=3, seed=seed)
    event = replace(event, plan=Plan(majority=seed == 1))
    if seed % 2:
        event = replace(event, fixtures=event.fixtures[:9])
    fixture = forecast(event, runs=1).contests[seed].fixture
    home, away = ([f"{team}-{n}" for n in (2, 1, 5, 6)] for team in (fixture.home, fixture.away))
    away[0], home[3] = (None if seed > n else side for n, side in ((2, away[0]), (3, home[3])))
    table = chance(event, fixture, fielded={fixture: (home, away)})
    for options in ({}, {"fixture": fixture}):
        odds = match_odds(event, home, away, **options)
        assert (odds.win, odds.draw, odds.loss) == pytest.approx(
            (table.win, table.draw, table.loss)
        )
        assert odds.expected == pytest.approx(np.dot(odds.scores, np.arange(9)) / 2)


@pytest.mark.parametrize("empty", [0, 1])
@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_entering_a_planned_line_up_leaves_its_odds_as_they_were(rounds, empty):
    event = team_league(6, boards=4, rounds=rounds)
    fixture = forecast(event, runs=1).contests[0].fixture
    home, away = ([f"{team}-{n}" for n in (3, 4, 5, 6)] for team in (fixture.home, fixture.away))
    home[:empty] = [None] * empty
    planned = match_odds(event, home, away, fixture=fixture, home_starts_white=False)
    entered = chance(line_up(event, fixture, home, away), fixture)
    assert (entered.win, entered.draw, entered.loss) == pytest.approx(
        (planned.win, planned.draw, planned.loss)
    )


def test_the_new_dwz_follows_a_fixed_score():
    event = team_league(4, boards=4, rounds=2)
    fixture = event.fixtures[-1]
    home, away = ([f"{team}-{n}" for n in range(1, 5)] for team in (fixture.home, fixture.away))
    event = line_up(event, fixture, home, away)
    swept = (
        replace(g, result=g.result or ("1:0" if g.white in home else "0:1")) for g in event.games
    )
    exact = dwz.evaluate(replace(event, games=tuple(swept)))
    new = forecast(event, runs=300, fixed={fixture: 4}).new
    assert all(set(new[id_]) == {exact.player(id_).new} for id_ in home + away)
    won, lost = (forecast(event, runs=300, fixed={fixture: end}).new for end in ("win", "loss"))
    assert sum(won[id_].middle - lost[id_].middle for id_ in home) > 20


@pytest.mark.skipif(not real_leagues.SAMPLE.exists(), reason="the real seasons are not here")
@pytest.mark.parametrize(("last", "at_most"), [(3, 0.119), (7, 0.067)])
def test_real_seasons_are_forecast_from_their_scores_alone(last, at_most):
    scores = []
    for rows in real_leagues.rows_by_season().values():
        event = real_leagues.after_round(real_leagues.season_of(rows), last)
        placings = forecast(real_leagues.scores_only(event), runs=2000).placings
        chances, truth = {p.name: p.places for p in placings}, real_leagues.final_places(rows)
        scores.append(real_leagues.ranked_probability_score(chances, truth))
    assert np.mean(scores) <= at_most
