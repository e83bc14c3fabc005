"""One player's future, against a plain loop over the calculator and against published figures."""

import csv
import json
import random
from dataclasses import replace
from datetime import date
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.special import ndtr

from pydwz import Entry, InputError, calculate, read_games
from pydwz.calculator import OwnGame
from pydwz.cli import main
from pydwz.dwz import rules
from pydwz.model import CarriedGame, Score
from pydwz.sim import Future, PlayerScenario, simulate_player
from pydwz.sim.analysis import future_words as words
from pydwz.sim.analysis.future import steady
from pydwz.sim.model.player_runs import draws, games_of, play
from pydwz.sim.model.strength import PRIOR, Prior, chances, score_among_equals, suggest
from pydwz.text import ENGLISH, GERMAN
from tests.forecast.real_leagues import SAMPLE
from tests.sim import fit_strength
from tests.test_package import loaded_by

START = date(2027, 1, 1)
SCORES = (Score.LOSS, Score.DRAW, Score.WIN)
EXAMPLE = (
    "model=player dwz=1600-20 born=1980 strength=1700 learning=60 games=21 seasons=3 target=1800"
)


def player(keys, **more):
    return PlayerScenario.from_dict(
        dict(w.split("=") for w in keys.split()) | {"start": START} | more
    )


def plain_loop(scenario, event):
    """One run by the public calculator. `event(outing, dwz)` gives its games."""
    entry, course = Entry(scenario.dwz or None, scenario.index, scenario.born), [scenario.dwz]
    entry = replace(entry, carried=scenario.carried)
    for outing in scenario.outings():
        result = calculate(replace(entry, end=outing.end, games=event(outing, entry.dwz or 0)))
        entry = replace(entry, dwz=result.new, index=result.index, carried=result.carried)
        course.append(result.new or 0)
    return course


def assert_same_as_the_calculator(scenario):
    for run, course in enumerate(simulate_player(scenario).ratings.T.tolist()):

        def event(outing, dwz, run=run):
            found = games_of(scenario, range(run, run + 1), outing, np.array([dwz]))
            return tuple(
                OwnGame(int(r[0]), score=SCORES[h[0]]) for r, h in zip(*found, strict=True)
            )

        assert course == plain_loop(scenario, event)


@pytest.mark.parametrize(
    "keys",
    [
        EXAMPLE,
        "dwz=1300-1 born=2008 strength=1800 learning=100 games=17",
        "dwz=1950-3 born=2003 strength=2100 games=30",
        "dwz=1120 strength=900 games=3",
        "dwz=0 born=2018 strength=1300 learning=150 games=10",
        "dwz=0 born=2019 strength=600 games=4 seasons=6",
        "dwz=0 games=2 seasons=5 carried=2026-03-01:950g,800r;2026-10-01:1300v",
        "dwz=0 games=1 seasons=7 strength=1500 carried=2025-06-01:1400g,1400g,1400r,1400v",
    ],
)
def test_every_event_is_rated_as_the_calculator_rates_it(keys):
    assert_same_as_the_calculator(player(keys, runs=12))


def test_a_later_edition_applies_from_its_day(monkeypatch):
    scenario = player(EXAMPLE, runs=5)
    before = simulate_player(scenario).ratings
    later = replace(rules.RULES_2026, start=date(2028, 2, 1), fixed_k=5)
    monkeypatch.setattr(rules, "RULE_SETS", (*rules.RULE_SETS, later))
    after = simulate_player(scenario).ratings
    assert (after[:4] == before[:4]).all()
    assert (after[4] != before[4]).any()
    assert_same_as_the_calculator(scenario)


def test_a_loop_with_its_own_luck_gives_the_same_figures():
    scenario, luck = (
        player("dwz=1500-4 born=2012 strength=1650 learning=90 seasons=2"),
        random.Random(1),
    )

    def event(outing, dwz):
        games = []
        for _ in outing.games:
            opponent = max(round(luck.gauss(dwz, 150)), 1100)
            p = ndtr((outing.strength - opponent) / (200 * 2**0.5))
            draw = p * (1 - p)
            score = luck.choices(SCORES, (1 - p - draw / 2, draw, p - draw / 2))[0]
            games.append(OwnGame(opponent, score=score))
        return tuple(games)

    ends = [plain_loop(scenario, event)[-1] for _ in range(250)]
    ours = simulate_player(scenario).fan[-1]
    assert (ours.low, ours.middle, ours.high) == pytest.approx(
        np.percentile(ends, (10, 50, 90)), abs=18
    )


@pytest.mark.parametrize(
    ("keys", "trial"),
    [("dwz=1700 born=1980", (1646, 1704, 1756)), ("dwz=1400 born=2014", (1628, 1696, 1766))],
)
def test_it_agrees_with_an_independent_trial_of_300_runs(keys, trial):
    end = simulate_player(player(keys, strength=1700, seasons=2)).records()[-1]
    assert (end["low"], end["middle"], end["high"]) == pytest.approx(trial, abs=14)


def test_few_runs_are_the_first_of_many_and_batches_change_nothing():
    scenario = player("dwz=0 born=2017 games=4", runs=9000)
    few, late = (np.array(list(play(scenario, runs))) for runs in (range(50), range(7990, 8010)))
    whole = simulate_player(scenario).ratings
    assert (whole[:, :50] == few).all()
    assert (whole[:, 7990:8010] == late).all()
    assert (simulate_player(replace(scenario, seed=2, runs=50)).ratings != few).any()


def test_a_slider_meets_the_same_luck():
    ends = [
        simulate_player(player(EXAMPLE, runs=300, **more)).ratings[-1]
        for more in ({}, {"strength": 1710}, {"games": 22})
    ]
    assert (ends[1] >= ends[0]).mean() > 0.9
    assert np.corrcoef(ends[0], ends[2])[0, 1] > 0.9


def test_opponents_are_normal_and_luck_is_even():
    offsets, luck = draws(1, range(20_000), player(EXAMPLE).outings()[0])
    assert (offsets.mean(), offsets.std()) == pytest.approx((0, 150), abs=1.5)
    assert np.histogram(luck, 10, (0, 1))[0] == pytest.approx(luck.size / 10, rel=0.03)
    assert np.abs(np.corrcoef(np.vstack((offsets, luck))) - np.eye(14)).max() < 0.03


def test_points_follow_the_curve_and_the_strong_draw_more():
    opponents = np.arange(1100.0, 3000, 50)
    for strength in (100, 1500, 2300, 3000):
        found = chances(strength, opponents, strength)
        assert found.min() >= -1e-12
        assert found[2] + found[1] / 2 == pytest.approx(
            ndtr((strength - opponents) / 282.843), abs=1e-5
        )
    draws_at = [
        chances(level, np.array([level]), level)[1, 0] for level in (1500.0, 1900.0, 2300.0)
    ]
    assert draws_at == pytest.approx((0.12, 0.35, 0.44), abs=0.03)


@pytest.mark.parametrize("games", [1, 3, 10, 11, 21, 24, 25, 200])
def test_a_season_has_its_games_in_events_of_about_seven(games):
    outings = player("dwz=1600 seasons=2", games=games).outings()
    assert [n for each in outings for n in each.games] == [*range(games)] * 2
    assert all(min(games, 5) <= len(each.games) <= 10 for each in outings)
    assert outings[-1].end in (date(2028, 12, 31), date(2029, 1, 1))


def test_the_suggestion_is_shrunk_as_a_normal_prior_demands():
    # Near an even score one game tells 0.00141² / 0.165 of a squared point, at 34 % draws.
    for repeats in (1, 4):
        games = read_games("1900g,1900g,1900r,1900v,1900r," * repeats)
        known = len(games) * 0.00141**2 / 0.165
        expected = 1900 + 71.7 * known / (known + 1 / PRIOR.spread(1900) ** 2)
        assert suggest(1900, games).strength == pytest.approx(expected, abs=7)
    assert suggest(1613, ()).strength == 1613
    assert 1600 < suggest(1600, read_games("1600g," * 3)).strength < 1750
    assert player("dwz=0 carried=1500g,1500r,1500v").strength == 1500
    assert player("dwz=1700 before=1600 recent=1600r").strength == 1600


@pytest.mark.skipif(not SAMPLE.exists(), reason="the real leagues are no part of the project")
def test_on_later_real_games_the_prior_beats_both_extremes():
    (alone, ours, unshrunk), games = fit_strength.errors([Prior(0.01, 0), PRIOR, Prior(400, 0)])
    assert games > 5000
    assert ours < alone < unshrunk


def test_recent_results_are_placed_exactly():
    games = read_games("1750v,1500v,1620r,1580v")
    each = chances(1600, np.array([1750.0, 1500, 1620, 1580]), 1600)
    ways = (way for way in product(range(3), repeat=4) if sum(way) <= 1)
    rarity = sum(prod(each[halves, n] for n, halves in enumerate(way)) for way in ways)
    assert score_among_equals(1600, games).rarity == pytest.approx(rarity)
    for text, verdict in (
        ("1600v," * 6, "weak"),
        ("1600g," * 6, "strong"),
        ("1600r", "usual range"),
    ):
        assert (
            verdict in words.recent_results(score_among_equals(1600, read_games(text)), ENGLISH)[0]
        )


def made_up(*courses, target=1700):
    scenario = player(f"dwz={courses[0][0]} games=14 seasons=2", target=target)
    return Future(scenario, np.array(courses).T)


EARLY, LATE = (1600, 1700, 1650, 1600, 1690), (1600, 1590, 1600, 1710, 1720)
NEVER, THERE = (1600, 1600, 1500, 1550, 1560), (1700, 1700, 1700, 1700, 1699)


@pytest.mark.parametrize(
    ("courses", "said"),
    [
        (
            [EARLY] * 3 + [LATE] * 7,
            "You reach 1700 after about 18 months. In 8 of 10 cases after 6 to 18",
        ),
        (
            [EARLY] * 2 + [LATE] * 4 + [NEVER] * 4,
            "18 months. With luck after 6 months. In 40 of 100 cases not within 2 years",
        ),
        ([EARLY] * 6 + [NEVER] * 4, "about 6 months. In 40 of 100 cases not within 2 years"),
        (
            [(0, 1300, 1200, 1200, 1200)] * 7 + [(0, 0, 1300, 1200, 1200)] * 3,
            "at the next event, near 1300. It mostly lies at 1300. It comes at once in 70 of 100",
        ),
        (
            [LATE] * 4 + [NEVER] * 6,
            "probably won’t reach 1700 within 2 years. It happens in 40 of 100",
        ),
        (
            [NEVER] * 300 + [LATE],
            "hardly reach 1700 within 2 years. It happens in fewer than 1 of 100",
        ),
        ([THERE], "already reached 1700. After 2 years you are there or higher in 0 of 100"),
        (
            [(0, 0, 1300, 1200, 1200)] * 6 + [(0,) * 5] * 4,
            "after about a year, near 1300. It mostly lies at 1300. In 40 of 100",
        ),
        ([(0,) * 5], "The first DWZ probably won’t come within 2 years"),
    ],
)
def test_the_sentence_is_honest(courses, said):
    assert said in " ".join(words.headline(made_up(*courses), ENGLISH))
    assert all(words.headline(made_up(*courses), GERMAN))


def test_a_dip_is_judged_by_the_falls_at_a_constant_strength():
    assert made_up(EARLY, LATE, NEVER).falls.tolist() == [100, 10, 100]
    for before, verdict in ((1650, "is normal"), (1850, "seldom")):
        scenario = player(EXAMPLE, before=before, runs=500)
        calm = simulate_player(steady(scenario))
        assert (calm.scenario.strength, calm.scenario.learning) == (1600, 0)
        assert verdict in words.dip(scenario, calm, ENGLISH).sentence
    floored = simulate_player(steady(player("dwz=1100", runs=100)))
    assert "no DWZ falls below 1100" in words.exactness(floored, ENGLISH).sentence


@pytest.mark.parametrize("more", [{"seasons": 1}, {"seasons": 10}, {"games": 1}])
def test_neither_the_horizon_nor_few_games_change_what_is_exact_or_normal(more):
    scenario = player("dwz=1650-60 born=1956 before=1750", runs=1000, **more)
    calm = simulate_player(steady(scenario))
    # A loop written from the rules alone gave 1593 to 1708, and falls of 76 and 122.
    assert (calm.fan[-1].low, calm.fan[-1].high) == pytest.approx((1593, 1708), abs=8)
    assert "is normal" in words.dip(scenario, calm, ENGLISH).sentence
    assert "3 years of 21 games each" in words.exactness(calm, ENGLISH).detail


def test_a_target_ahead_is_never_reached_after_no_time():
    assert simulate_player(player(EXAMPLE, target=1601, games=200, runs=50)).target.low == 1


def test_a_link_is_read_back():
    for keys in (
        EXAMPLE,
        "dwz=0 carried=2026-10-01:1300r learning=-20",
        "dwz=1300-1 before=0 recent=1200g",
    ):
        assert PlayerScenario.from_dict(player(keys).link()) == player(keys)
    with pytest.raises(InputError, match="carried"):
        PlayerScenario(1600, carried=(CarriedGame(1500, 1),))


def test_the_command_prints_and_saves_what_python_gives(capsys, tmp_path):
    file, command = (
        tmp_path / "future.csv",
        ["simulate", *EXAMPLE.split(), f"start={START}", "--runs", "500"],
    )
    assert main([*command, "--json", "--csv", str(file)]) == 0
    record, rows = (
        json.loads(capsys.readouterr().out),
        simulate_player(player(EXAMPLE, runs=500)).records(),
    )
    saved = list(csv.DictReader(file.read_text().splitlines()))
    for name in ("low", "middle", "high"):
        assert (
            record["by_season"][name]
            == [row[name] for row in rows]
            == [int(row[name]) for row in saved]
        )
    assert (len(rows), record["problems"]) == (3, [])
    main(command)
    assert record["verdict"][0] in capsys.readouterr().out
    main(["simulate", "model=player", "dwz=0", "games=1", "recent=1200g", "runs=50", "--json"])
    record = json.loads(capsys.readouterr().out)
    assert record["by_season"]["middle"] == [None] * 3
    assert "adult" in record["problems"][0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "The DWZ is missing"),
        ("dwz=950", "old scale"),
        ("model=playr dwz=1600", "club, federation or player"),
        ("model=club dwz=1600", "dwz needs model=player"),
        ("dwz=160", "missing a digit"),
        ("dwz=1600 born=2099", "in the future"),
        ("dwz=1600 strength=0", "from 100 to 3000"),
        ("dwz=1600 games=201", "from 1 to 200"),
        ("dwz=1600 games=200 seasons=20 --runs 99999", "at most 25000 runs"),
        ("dwz=1600 lerning=5", "Did you mean learning?"),
        ("dwz=1600 rules=old", "no setting “rules” with model=player"),
        ("dwz=1600 carried=1500g", "without a DWZ"),
        ("dwz=1600 recent=1500g,1400", "played ones"),
        ("dwz=1600 recent=900g", "old scale"),
        ("dwz=1600 start=2026-01-01", "8 June 2026"),
        *(
            (f"dwz=1600 {option}", f"takes no {option.split()[0]}")
            for option in (
                "--compare old",
                "--sweep games=1,2",
                "--search",
                "--fit-level",
                "--findings",
                "--from x",
            )
        ),
    ],
)
def test_the_command_refuses_clearly(capsys, given, message):
    with pytest.raises(SystemExit):
        main(["simulate", "model=player", *given.split()])
    assert message in capsys.readouterr().err


def test_it_starts_without_the_drift_models_the_club_and_panel():
    loaded = loaded_by("import pydwz.ui.future.view")
    assert not loaded & {"pydwz.sim.simulation", "pydwz.ui.simulator", "pydwz.club", "panel"}
