import random
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import pydwz
from pydwz import dwz
from pydwz.club.line_up import line_up
from pydwz.club.prizes import PrizeGroup
from pydwz.club.standings import standings
from pydwz.club.team_table import team_table
from pydwz.forecast.captain import match_odds
from pydwz.forecast.forecaster import Forecaster, forecast
from pydwz.forecast.form import RATINGS_ONLY
from pydwz.forecast.result import Chance
from pydwz.game_model import GAMES, WHITE
from pydwz.model import Fixture, Game, Plan, Player, Tournament
from pydwz.text import ENGLISH, GERMAN, InputError
from tests.forecast import real_leagues
from tests.forecast.made_up import END, RESULTS, all_play_all, swiss, team_league


def endings(event):
    """Every way in which the pending games can end, with its chance by the ratings alone."""
    ratings = {player.id: player.dwz for player in event.players}
    pending = [game for game in event.games if game.result is None]
    rest = tuple(game for game in event.games if game.result)
    odds = [GAMES.chances(ratings[g.white], ratings[g.black], WHITE)[::-1] for g in pending]
    for picks in product(range(3), repeat=len(pending)):
        games = (replace(g, result=RESULTS[n]) for g, n in zip(pending, picks, strict=True))
        chance = np.prod([each[n] for each, n in zip(odds, picks, strict=True)])
        yield replace(event, games=(*rest, *games)), chance


def enumerated(event, places_of):
    exact = {}
    for ending, chance in endings(event):
        places = places_of(ending)
        sharing = Counter(places.values())
        for name, place in places.items():
            chances = exact.setdefault(name, np.zeros(len(places)))
            chances[place - 1 : place - 1 + sharing[place]] += chance / sharing[place]
    return exact


def assert_close(result, exact):
    for placing in result.placings:
        assert placing.places == pytest.approx(exact[placing.id], abs=0.012), placing.id
        possible = exact[placing.id].nonzero()[0] + 1
        assert placing.best <= possible[0] and possible[-1] <= placing.worst


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("order", [None, ("DE", "WIN", "SB"), ("BPG",), ("KS", "PS", "BWG"), ()])
def test_a_round_robin_agrees_with_exact_enumeration(seed, order):
    event, rules = all_play_all(5, rounds=3, seed=seed), Plan(tie_breaks=order)
    exact = enumerated(event, lambda e: {r.player.id: r.place for r in standings(e, rules).rows})
    assert_close(forecast(event, regulations=rules, runs=40_000, model=RATINGS_ONLY), exact)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("order", [None, ("DE", "BH-SUM", "WON")])
def test_the_last_round_of_a_swiss_agrees_with_exact_enumeration(seed, order):
    event, rules = swiss(10 - seed % 2, 4, seed), Plan("swiss", order)
    exact = enumerated(event, lambda e: {r.player.id: r.place for r in standings(e, rules).rows})
    assert_close(forecast(event, regulations=rules, runs=40_000, model=RATINGS_ONLY), exact)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "rules",
    [
        Plan(tie_breaks=("GP", "DE")),
        Plan(tie_breaks=("DE", "SB"), match_points=(3, 1, 0)),
        Plan(tie_breaks=("WIN",), majority=True),
        Plan(tie_breaks=("BW",)),
        Plan(tie_breaks=("GP", "BW-ALL")),
    ],
)
def test_a_league_agrees_with_exact_enumeration(seed, rules):
    event = team_league(4, boards=2, rounds=2, seed=seed)
    for fixture in event.fixtures[4:]:
        home, away = ([f"{team}-1", f"{team}-2"] for team in (fixture.home, fixture.away))
        event = line_up(event, fixture, home, away)
    exact = enumerated(event, lambda e: {r.team: r.place for r in team_table(e, rules).rows})
    assert_close(forecast(event, regulations=rules, runs=40_000, model=RATINGS_ONLY), exact)


def test_new_ratings_are_the_percentiles_of_all_endings():
    event = all_play_all(6, rounds=4, seed=3)
    event = replace(event, players=(replace(event.players[0], born=2015), *event.players[1:]))
    all_endings, chances = zip(*endings(event), strict=True)
    evaluations = dwz.evaluate_many(all_endings)
    for id_, found in forecast(event, model=RATINGS_ONLY).new.items():
        new = np.array([evaluation.player(id_).new for evaluation in evaluations])
        for share, rating in zip((0.1, 0.5, 0.9), found, strict=True):
            assert np.dot(chances, new < rating) < share + 0.03
            assert np.dot(chances, new <= rating) > share - 0.03


def test_a_newcomer_gets_a_range_only_once_he_would_have_a_dwz():
    def newcomer_of(players):
        event = all_play_all(players, rounds=2)
        people = (replace(event.players[0], dwz=None, index=None), *event.players[1:])
        result = forecast(replace(event, players=people), runs=2000)
        assert "P1" in str(result.problems[0])
        return result.new["P1"]

    assert newcomer_of(4) == (None, None, None)
    low, middle, high = newcomer_of(10)
    assert 1100 <= low < middle < high


def test_a_round_robin_is_completed_where_its_pairings_are_not_listed():
    listed = all_play_all(8, rounds=4)
    event = replace(listed, games=tuple(game for game in listed.games if game.result))
    result = forecast(event, runs=2000)
    assert len(result.contests) == 12 and all(contest.inferred for contest in result.contests)
    assert sum(placing.expected_points for placing in result.placings) == pytest.approx(28)
    assert len(forecast(event, runs=10, legs=2).contests) == 12 + 28


def test_a_league_is_completed_where_its_fixtures_are_not_listed():
    listed = team_league(7, boards=4, rounds=3)
    event = replace(listed, fixtures=tuple(f for f in listed.fixtures if f.round <= 3))
    whole, inferred = (forecast(each, runs=20_000) for each in (listed, event))
    assert len(inferred.contests) == len(whole.contests) == 12
    assert "12" in str(inferred.problems)
    expected = {placing.id: placing.places for placing in whole.placings}
    for placing in inferred.placings:
        assert placing.places == pytest.approx(expected[placing.id], abs=0.04)


@pytest.mark.parametrize("seed", range(12))
def test_every_place_is_taken_once_and_everybody_takes_one(seed):
    chance = random.Random(seed)
    size, legs = chance.randint(2, 9), chance.randint(1, 2)
    rounds = chance.randint(0, legs * size)
    for event in (
        all_play_all(size, rounds, seed, legs),
        team_league(size, chance.randint(1, 8), rounds, seed, legs),
        swiss(size + 20, chance.randint(1, 5), seed),
    ):
        result = forecast(event, runs=500, seed=seed)
        places = np.array([placing.places for placing in result.placings])
        assert places.sum(axis=0) == pytest.approx(1) and places.sum(axis=1) == pytest.approx(1)
        for placing in result.placings:
            assert sum(placing.places[placing.best - 1 : placing.worst]) == pytest.approx(1)
        assert all(low <= middle <= high for low, middle, high in result.new.values())
        assert result.placings == forecast(event, runs=500, seed=seed).placings
        assert result.records() and str(result)


def test_before_round_1_the_stronger_squad_is_the_favourite():
    event = team_league(6, boards=4, rounds=0)
    people = (replace(p, dwz=p.dwz + 400) if p.team == "T4" else p for p in event.players)
    result = forecast(replace(event, players=tuple(people)), None, Plan(boards=4), runs=2000)
    assert result.placings[0].name == "T4" and result.placings[0].places[0] > 0.7


def test_results_above_the_ratings_raise_a_team_s_chances_in_other_matches():
    event = team_league(8, boards=6, rounds=4)

    def chance_after(for_white, for_black):
        games = (
            replace(g, result=for_white if g.white_team == "T1" else for_black)
            if "T1" in (g.white_team, g.black_team)
            else g
            for g in event.games
        )
        contests = forecast(replace(event, games=tuple(games)), runs=1).contests
        return next(contest.win for contest in contests if contest.fixture.home == "T1")

    assert chance_after("1:0", "0:1") > chance_after("0:1", "1:0") + 0.2


def test_a_fixed_result_moves_the_table():
    event = team_league(6, boards=4, rounds=3)
    match = next(fixture for fixture in event.fixtures if fixture.round == 4)

    def home_after(wish):
        result = forecast(event, runs=20_000, fixed={match: wish})
        contest = next(each for each in result.contests if each.fixture == match)
        placing = next(each for each in result.placings if each.name == match.home)
        return (contest.win, contest.draw, contest.loss), placing

    (won, winner), (lost, loser), (drawn, _) = map(home_after, ("win", "loss", 2))
    assert [*won, *drawn, *lost] == pytest.approx([1, 0, 0, 0, 1, 0, 0, 0, 1])
    assert winner.expected_points == pytest.approx(loser.expected_points + 2, abs=0.05)
    assert winner.expected_place < loser.expected_place
    for fixed in ({match: 4.5}, {match: "sieg"}, {Fixture("T1", "T9"): "win"}):
        with pytest.raises(InputError, match=" – "):
            forecast(event, fixed=fixed)


def test_a_prize_goes_to_the_best_placed_members_of_its_group():
    event = all_play_all(8, rounds=3)
    ratings = sorted(player.dwz for player in event.players)
    groups = PrizeGroup(prizes=3), PrizeGroup(max_rating=ratings[2]), PrizeGroup(max_age=10)
    result = forecast(event, runs=5000, groups=groups)
    overall, weakest, children = (prize.chances for prize in result.prizes)
    for placing in result.placings:
        assert overall[placing.id].value == pytest.approx(sum(placing.places[:3]))
    assert weakest.keys() == {player.id for player in event.players if player.dwz <= ratings[2]}
    assert sum(chance.value for chance in weakest.values()) == pytest.approx(1)
    assert children == {}


@pytest.mark.parametrize("rounds", [3, 6, 7])
def test_with_one_prize_each_the_second_group_goes_to_the_next_places(rounds):
    groups = PrizeGroup(prizes=2), PrizeGroup(prizes=1)
    result = forecast(all_play_all(8, rounds), runs=2000, groups=groups, one_each=True)
    for placing in result.placings:
        chance = result.prizes[1].chances[placing.id]
        assert chance.value == pytest.approx(placing.places[2], abs=0.04 if rounds == 7 else 1e-9)
        assert (
            not chance.certain
            or not placing.best <= 3 <= placing.worst
            or placing.best == placing.worst
        )


def test_only_what_the_points_decide_is_written_as_certain():
    people = tuple(Player(id_, dwz=dwz) for id_, dwz in (("A", 2700), ("B", 1100), ("C", 1100)))
    games = [Game("A", "C", "1:0"), Game("B", "C", "1:0")] * 4 + [Game("A", "B")] * 4
    result = forecast(Tournament(people, tuple(games), END), runs=1000)
    written = {
        placing.id: [placing.between(n, n).written(ENGLISH) for n in (1, 3)]
        for placing in result.placings
    }
    assert written == {"A": [">99%", "0%"], "B": ["<1%", "0%"], "C": ["0%", "100%"]}


@pytest.mark.parametrize(
    ("value", "runs", "text"),
    [
        (0.4837, 100_000, "48 %"),
        (0.4837, 400, "50 %"),
        (0.0031, 100_000, "0,3 %"),
        (0.003, 3000, "<1 %"),
    ],
)
def test_a_chance_has_no_more_digits_than_its_runs_support(value, runs, text):
    assert Chance(value, runs).written(GERMAN).split() == text.split()


def test_steps_end_where_one_call_does():
    event = team_league(12, boards=8, rounds=3)
    forecaster = Forecaster(event, runs=12_000, seed=5)
    assert 0 < forecaster.result().runs < 12_000
    while not forecaster.done:
        forecaster.advance()
    assert forecaster.result().placings == forecast(event, runs=12_000, seed=5).placings


def test_too_much_is_refused_by_name():
    crowd = Tournament(tuple(Player(str(n), dwz=1500) for n in range(1001)), end=END)
    with pytest.raises(InputError, match="entrants"):
        forecast(crowd)
    with pytest.raises(InputError, match="pairings"):
        forecast(replace(crowd, players=crowd.players[:900]), None, Plan("round-robin"))
    with pytest.raises(InputError, match="runs"):
        forecast(all_play_all(4, 1), runs=0)


def test_a_captain_s_odds_are_the_sum_over_all_endings():
    event = team_league(4, boards=4, rounds=2)
    home, away = (["T1-1", "T1-2", "T1-3", "T1-4"], ["T2-3", "T2-4", "T2-5", "T2-6"])
    odds = match_odds(event, home, away, home_starts_white=False, model=RATINGS_ONLY)
    paired = line_up(event, Fixture("T1", "T2", 9), home, away)
    exact, before = Counter(), dwz.evaluate(event).player("T1-2").new
    for ending, chance in endings(paired):
        halves = [g.scores[g.white not in home].halves for g in ending.games[-4:]]
        exact[np.sign(sum(halves) - 4)] += chance
        exact["points"] += chance * sum(halves) / 2
        if len(set(halves)) == 1:
            change = dwz.evaluate(ending).player("T1-2").new - before
            assert odds.boards[1].home_risk[2 - halves[1]] == change
    assert [odds.win, odds.draw, odds.loss] == pytest.approx([exact[1], exact[0], exact[-1]])
    assert odds.expected == pytest.approx(exact["points"])


def test_an_empty_board_is_lost_and_nobody_plays_twice():
    event = team_league(2, boards=2, rounds=0)
    odds = match_odds(event, ["T1-1", None], [None, "T2-1"])
    assert (odds.win, odds.draw, odds.loss, odds.expected) == (0, 1, 0, 1)
    with pytest.raises(InputError, match="T1-1 is fielded twice"):
        match_odds(event, ["T1-1", "T1-1"], ["T2-1", "T2-2"])


@pytest.mark.skipif(not real_leagues.SAMPLE.exists(), reason="the real seasons are not here")
@pytest.mark.parametrize(("last", "at_most"), [(3, 0.1040), (7, 0.0633)])
def test_real_seasons_are_forecast_better_than_by_a_plain_model_with_form(last, at_most):
    scores = []
    for rows in real_leagues.rows_by_season().values():
        event = real_leagues.after_round(real_leagues.season_of(rows), last)
        chances = {p.name: p.places for p in forecast(event, runs=2000).placings}
        truth = real_leagues.final_places(rows)
        scores.append(real_leagues.ranked_probability_score(chances, truth))
    assert np.mean(scores) <= at_most


def test_a_bye_in_the_fixtures_is_no_team():
    rows = (
        "1;A;B;1;a;1800;b;1700;1:0\n1;A;B;2;c;1800;d;1700;1:0\n1;C;spielfrei\n2;A;C\n2;spielfrei;B"
    )
    head = "Runde;Heim;Gast;Brett;Heimspieler;DWZ;Gastspieler;DWZ;Ergebnis\n"
    event = pydwz.read(head + rows + "\n3;B;C", end=END).tournament
    event = replace(event, fixtures=(*event.fixtures, Fixture("A", "", 3)))
    assert sorted(each.name for each in forecast(event, runs=10).placings) == ["A", "B", "C"]
