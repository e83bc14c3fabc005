"""The model's parts against theory and scipy, and what must hold in any scenario."""

import random
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from pydwz.dwz import RULES_2026, RULES_BEFORE_2026
from pydwz.sim import (
    Estimate,
    Result,
    Scenario,
    Simulation,
    difference,
    simulate,
    simulation,
    without_each_rule,
)
from pydwz.sim.analysis import report
from pydwz.sim.analysis.measures import measure
from pydwz.sim.model.chance import Chance
from pydwz.sim.model.club import ClubMembers
from pydwz.sim.model.games import CurveResults
from pydwz.sim.model.job import Job
from pydwz.sim.model.pairing import Tournaments
from pydwz.sim.model.settings import SETTINGS, Choice, Switch
from pydwz.text import ENGLISH, GERMAN, InputError

pytestmark = pytest.mark.filterwarnings("error")
SHORT = Scenario(gap=350, warmup=2, seasons=6)
NORMAL = stats.norm(scale=200 * 2**0.5)


def wild_scenario(seed):
    """Settings from anywhere within their limits, and often at them."""
    chance, values = random.Random(seed), {}
    for key in chance.sample(list(SETTINGS), 12):
        setting = SETTINGS[key]
        if isinstance(setting, Switch):
            values[key] = chance.random() < 0.5
        elif isinstance(setting, Choice):
            values[key] = chance.choice(list(setting.options))
        else:
            value = chance.choice(
                [setting.low, setting.high, chance.uniform(setting.low, setting.high)]
            )
            values[key] = int(value) if setting.whole else value
    values |= {key: values[key] % 4 for key in ("uplift_after", "anchor_after") if key in values}
    if values.pop("reform_after", None) is not None and "uplift_after" not in values:
        values["reform_after"] = chance.randint(0, 7)
    size = {"players": chance.randint(10, 40), "warmup": chance.randint(0, 2)}
    return Scenario(**values | size | {"seasons": chance.randint(4, 7)})


def games(tournaments, strength, draw_rate, chance):
    return tournaments.play(strength, CurveResults(draw_rate), chance).slots(len(strength))


def play(scenario, runs, seed=1):
    running = Simulation(scenario, runs, seed)
    list(running.play())
    return running.result()


@pytest.mark.parametrize("seed", range(60))
def test_any_scenario_balances_and_ignores_its_batch(seed):
    scenario = wild_scenario(seed)
    whole = simulate(scenario, runs=4, seed=seed)
    parts = Result.join([play(scenario, runs, seed) for runs in (range(1), range(1, 4))])
    assert np.array_equal(sum(whole.balance.values()), whole.points_gained)
    assert report.record(parts) == report.record(whole)
    job = Job(scenario, 4, seed, "old")
    assert Job.from_dict(job.link()) == job


def test_the_seed_matters():
    assert not np.any(simulate(SHORT, 5, seed=1).drift == simulate(SHORT, 5, seed=2).drift)


@pytest.mark.parametrize("size", [7, 1100])
def test_rounds_are_matchings_within_a_club(size):
    taking_part = np.random.default_rng(1).random((4, size)) < [[1], [0.6], [0], [0.3]]
    tournaments = Tournaments(taking_part, rounds=5)
    opponent, halves = games(tournaments, np.zeros(taking_part.sum()), 1.2, Chance(1, range(4)))
    round_, player = (opponent >= 0).nonzero()
    other = opponent[round_, player]
    assert np.array_equal(opponent[round_, other], player)
    assert np.all(other != player)
    assert np.array_equal(tournaments.run[other], tournaments.run[player])
    assert np.all(halves[round_, player] + halves[round_, other] == 2)
    assert np.all((opponent < 0).sum(axis=1) == (taking_part.sum(axis=1) % 2).sum())
    assert not halves[opponent < 0].any()


def test_pairings_and_byes_are_uniform():
    tournaments = Tournaments(np.ones((1, 7), bool), rounds=7000)
    opponent, _ = games(tournaments, np.zeros(7), 1.2, Chance(1, range(1)))
    for player in range(7):
        assert stats.chisquare(np.unique(opponent[:, player], return_counts=True)[1]).pvalue > 1e-4


@pytest.mark.parametrize(("lead", "draw_rate"), [(0, 1.2), (200.3, 1.2), (-450, 2), (100, 0)])
def test_results_follow_the_strengths(lead, draw_rate):
    tournaments = Tournaments(np.ones((1, 2), bool), rounds=100_000)
    _, halves = games(tournaments, np.array([1500 + lead, 1500]), draw_rate, Chance(1, range(1)))
    p = NORMAL.cdf(lead)
    q = draw_rate * p * (1 - p)
    shares = np.bincount(halves[:, 0], minlength=3) / 100_000
    assert shares == pytest.approx([1 - p - q / 2, q, p - q / 2], abs=0.006)


def test_founders_and_newcomers():
    scenario = Scenario(players=20_000, gap=350, turnover=1, age_mix=True)
    people = ClubMembers(scenario, Chance(1, range(1)), 1)
    assert stats.kstest(people.talent, stats.norm(1500, 200).cdf).pvalue > 1e-4
    assert stats.kstest(people.attendance, stats.beta(2, 2, 0.15, 0.7).cdf).pvalue > 1e-4
    assert (people.in_team.mean(), (people.age <= 25).mean()) == pytest.approx(
        (0.5, 0.25), abs=0.015
    )
    assert (people.age.min(), people.age.max(), people.learner.any()) == (10, 70, False)
    people.replace(people.leavers())
    assert (people.age.min(), people.age.max(), people.rated.any()) == (8, 17, False)


def test_a_child_first_plays_at_15_and_308_below_his_peak():
    people = ClubMembers(Scenario(gap=350, turnover=1), Chance(1, range(1)), 1)
    people.replace(people.leavers())
    people.grow_older()
    assert set(people.age) == {15}
    assert people.peak - people.talent == pytest.approx(308)


def test_the_unrated_leave_first_and_then_the_lowest_ratings():
    people = ClubMembers(
        Scenario(players=20, leavers="weakest", anchor_after=0), Chance(1, range(1)), 1
    )
    people.rating[:] = np.arange(21, 0, -1) * 100 - 500
    people.rated[3], people.rating[3] = False, 0
    assert people.leavers().tolist() == [[3, 19, 18]]


def test_departures_round_halves_to_even():
    cases = [(0.15, 60), (0.05, 50), (0.07, 50), (0.35, 10)]
    assert [Scenario(turnover=share, players=n).departures for share, n in cases] == [9, 2, 4, 4]


def test_there_are_as_many_waves_as_seasons():
    assert set(simulate(replace(SHORT, gap=0, turnover=0.05, rounds=25), 3).totals["leavers"]) == {
        18
    }


def test_measures_are_a_regression_over_the_rated():
    people = ClubMembers(Scenario(trend=10), Chance(1, range(1)), 1)
    people.grow_older()
    people.rating[:] = np.random.default_rng(1).integers(1100, 2000, 60)
    people.rated[:20], people.rating[:20] = False, 0
    line = stats.linregress(people.talent[20:] + 10, people.rating[20:])
    ours = measure(people)
    assert ours["slope"] == pytest.approx([line.slope])
    assert ours["position"] == pytest.approx([line.intercept + 1500 * line.slope])
    people.rated[:51] = False
    assert np.isnan(measure(people)["rating"])


def fields_rated(monkeypatch, scenario):
    seen, rate = [], simulation.rate

    def watched(field, rules, arithmetic):
        seen.append((field.opponent, field.halves, len(field.carried.player), rules))
        return rate(field, rules, arithmetic)

    with monkeypatch.context() as patch:
        patch.setattr(simulation, "rate", watched)
        simulate(scenario, runs=3)
    return seen


@pytest.mark.parametrize("schedule", ["everyone", "activity"])
def test_rule_sets_meet_the_same_games(monkeypatch, schedule):
    scenario = replace(SHORT, schedule=schedule)
    new, old = (fields_rated(monkeypatch, scenario.under(name)) for name in ("all", "old"))
    assert (new[0][3], old[0][3]) == (RULES_2026, RULES_BEFORE_2026)
    assert all(np.array_equal(a[:2], b[:2]) for a, b in zip(new, old, strict=True))


def test_carried_games_count_for_exactly_two_years():
    # One game per half year: the fifth comes exactly two years after the first, and rates.
    scenario = Scenario(players=200, rounds=1, turnover=0.005, warmup=1, seasons=2)
    assert not simulate(scenario, 40).totals["entrants"].any()
    assert simulate(replace(scenario, seasons=3), 40).totals["entrants"].sum() > 25


def test_carried_games_expire(monkeypatch):
    scenario = Scenario(
        players=200, rounds=1, turnover=0.005, gap=1500, catch_up=0, warmup=1, seasons=10
    )
    carried = fields_rated(monkeypatch, scenario)[-1][2]
    assert 3 * 10 * 3 < carried <= 3 * 10 * 4


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("r", 0.3),
        ("t", 15),
        ("u", 0),
        ("a", 20),
        ("k_max", 200),
        ("lowest", 1400),
        ("special_margin", 100),
    ],
)
def test_a_more_generous_constant_raises_the_drift(key, value):
    generous, plain = (simulate(s, 20) for s in (replace(SHORT, **{key: value}), SHORT))
    assert np.mean(generous.offsets[:, -1] - plain.offsets[:, -1]) > 1


def test_the_old_rules_have_no_floor_and_book_their_own_corrections():
    old = simulate(Scenario(gap=600, seasons=15, edition="old"), 10)
    balance = old.balance_per_player()
    assert balance["bonus"].mean > 0 < balance["brake"].mean
    assert balance["floor"].mean == 0
    assert old.final_field.rating.min() < 1100
    assert set(without_each_rule(old.scenario)) == {"bonus_a", "brake_b", "special", "first_floor"}


def test_a_difference_on_the_same_games_is_sharper_than_either_drift():
    with_bonus, without = (simulate(SHORT.under(name), 20) for name in ("all", "all_but_a"))
    assert difference(with_bonus, without).error < Estimate.of(with_bonus.drift).error / 2


@pytest.mark.parametrize("runs", [2, 3, 11, 12, 20, 60, 1000])
def test_the_margin_is_students(runs):
    values = np.random.default_rng(runs).normal(size=runs)
    ours = Estimate.of(np.append(values, np.nan))
    assert ours.margin == pytest.approx(stats.t.ppf(0.975, runs - 1) * stats.sem(values), rel=0.002)


def test_too_few_rated_players():
    result = simulate(Scenario(turnover=1, seasons=3), 2)
    assert np.isnan(result.drift).all()
    assert "fewer than 10" in report.record(result)["problems"][0]
    assert report.record(result)["drift"] is None


def test_three_decimals_survive_a_link():
    assert Job.from_dict(Job(Scenario(gap=12.345)).link()).scenario.gap == 12.345


def test_values_as_people_type_them():
    typed = {"turnover": "20 %", "trend": "−3,5", "floor": "Off", "fixed_k": "", "players": " 80 "}
    assert Scenario.from_dict(typed) == Scenario(turnover=0.2, trend=-3.5, floor=False, players=80)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"players": 5}, "from 10 to 200000"),
        ({"players": "10.000"}, "whole number"),
        ({"u": "1,000"}, "thousands separator"),
        ({"gap": "nan"}, "from 0 to 1500"),
        ({"gap": True}, "from 0 to 1500"),
        ({"floor": "maybe"}, "on or off"),
        ({"leavers": "old"}, "random or weakest"),
        ({"gaps": 1}, "Did you mean gap"),
        ({"rules": "mine"}, "all, old"),
        ({"seasons": 10, "uplift_after": 10}, "at most 9"),
    ],
)
def test_impossible_settings_are_refused_with_their_limit(values, words):
    with pytest.raises(InputError, match=words):
        Scenario.from_dict(values)


def test_an_oversized_job_is_refused():
    with pytest.raises(InputError, match="limit is 20000 million"):
        simulate(Scenario(players=200_000), runs=1000)


def test_the_spreadsheet_suits_its_language():
    result = simulate(SHORT.under("none"), 3)
    german, english = (report.spreadsheet(result, say).splitlines() for say in (GERMAN, ENGLISH))
    assert len(german) == len(english) == 8
    assert english[-1].startswith(f"6,{result.drift.mean():.3f},")
    figures, _, settings = english[-1].rpartition(",")
    assert german[-1].rpartition(";")[0] == figures.replace(",", ";").replace(".", ",")
    assert settings.startswith("Club · The minimum first rating only · ")
