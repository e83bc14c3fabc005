"""The federation: its people, its events, its history, and work on it."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from pydwz.cli import main
from pydwz.dwz import uplift
from pydwz.sim import Federation, Scenario, simulate, work
from pydwz.sim.analysis import report
from pydwz.sim.analysis.groups import groups
from pydwz.sim.analysis.verdict import story
from pydwz.sim.model.chance import Chance
from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import NO_CORRECTIONS, STORY
from pydwz.sim.model.relevance import idle, kind
from pydwz.sim.model.scenario import SWITCHES
from pydwz.sim.model.settings import Choice, Switch
from pydwz.sim.simulation import parts_of
from pydwz.sim.studies import assumptions
from pydwz.text import ENGLISH

pytestmark = pytest.mark.filterwarnings("error")
SMALL = Federation(players=151, seasons=5, reform_after=2)


def any_value(setting, chance):
    if isinstance(setting, Switch):
        return chance.random() < 0.5
    if isinstance(setting, Choice):
        return chance.choice(list(setting.options))
    value = chance.choice([setting.low, setting.high, chance.uniform(setting.low, setting.high)])
    return int(value) if setting.whole else value


@pytest.mark.parametrize("seed", range(30))
def test_any_federation_balances_however_the_work_is_cut(seed):
    chance = random.Random(seed)
    keys = {k: any_value(SMALL.settings[k], chance) for k in chance.sample([*SMALL.settings], 12)}
    keys |= {"players": chance.randint(10, 90), "warmup": chance.randint(0, 1), "seasons": 3}
    keys |= {"reform_after": chance.randint(0, 3), "opens": chance.randint(1, 2)}
    scenarios = [Federation(**keys), Federation(**keys).under("k_a")]
    histories, parts = work.Histories(), []
    for task in reversed(work.plan(scenarios, 3, seed, workers=2)):
        there = work.Work([work.Task.from_json(task.to_json())], histories=histories)
        parts.append(work.result_from_json(task, work.result_to_json(*there.results().values())))
    for scenario, joined in work.gather(parts).items():
        whole = simulate(scenario, 3, seed)
        assert np.array_equal(sum(whole.balance.values()), whole.points_gained)
        assert report.record(joined) == report.record(whole)
        json.dumps(report.record(whole), allow_nan=False)
        assert Job.from_dict(Job(scenario).link()) == Job(scenario)


def test_live_work_shows_all_runs_season_by_season():
    live, seen = work.Work(work.plan([SMALL], 4, 1, workers=2), live=True), set()
    while not live.step(0):
        seen |= {(each.runs, each.played) for each in live.so_far().values()}
    assert seen >= {(4, season) for season in range(5)}
    assert live.share == pytest.approx(1)
    assert report.record(live.results()[SMALL]) == report.record(simulate(SMALL, 4))


def test_the_founders_are_what_the_turnover_settles_to():
    people, _ = parts_of(Federation(players=40_000), Chance(1, range(1)), 1)
    start = people.age.mean(), (people.age < 25).mean(), people.talent.mean()
    for _ in range(60):
        people.replace(people.leavers())
        people.grow_older()
    end = people.age.mean(), (people.age < 25).mean(), people.talent.mean()
    assert np.all(np.abs(np.subtract(start, end)) < (0.6, 0.015, 8))


def test_leagues_are_round_robins_and_swiss_rounds_pair_by_points():
    chance = Chance(1, range(2))
    people, calendar = parts_of(Federation(players=1001, opens=1, pairing_noise=0), chance, 2)
    opponents = []
    for event, _ in calendar.season():
        boards = event.play(people.talent[event.seats], calendar.results, chance)
        opponent, halves = boards.slots(len(event.seats))
        assert (opponent >= 0).all()
        assert (event.event[opponent] == event.event).all()
        assert (np.diff(people.rating[event.seats][event.run == 0]) <= 0).all()
        opponents.append((opponent, halves, np.bincount(event.event)[event.event]))
    (swiss, halves, _), (league, _, size) = opponents
    assert (halves[0] == halves[0][swiss[1]]).mean() > 0.93
    assert [len(set(met)) for met in league.T.tolist()] == (size - 1).tolist()


def test_the_story_meets_the_real_median_and_the_spread_emerges():
    job = Job.from_dict(STORY)
    result = simulate(job.scenario, job.runs)
    found = {name: each.mean for name, each in result.summary().items()}
    assert found["median_after_reform"] == pytest.approx(1740, abs=20)
    assert np.mean(result.seasons["calibration"][:, 1]) > 0.9
    assert found["calibration_before"] == pytest.approx(0.71, abs=0.12)
    old, lifted, new = story(result)
    assert (old.cause, lifted.cause, new.cause) == ("learning", "uplift", "learning")
    assert "32 Saisons mit den alten Regeln" in old.sentence.de
    assert old.change.mean + lifted.change.mean + new.change.mean == pytest.approx(found["drift"])
    by_age = groups(result.groups["end"], "age")
    assert sum(g.share * g.error.mean for g in by_age) == pytest.approx(
        result.offsets[:, -1].mean(), abs=0.5
    )


def test_a_verdict_names_the_only_possible_cause():
    bonus = simulate(Scenario(turnover=0, seasons=10).under("k_a"), 8)
    assert story(bonus)[-1].cause == "bonus"
    assert story(bonus)[-1].causes["learning"] == pytest.approx(0, abs=1e-6)
    assert story(simulate(Scenario(trend=20, turnover=0).under("bare"), 3))[-1].cause == "learning"


def test_no_corrections_means_none():
    rules = Scenario.from_dict(NO_CORRECTIONS).rules
    assert not any(getattr(rules, switch) for switch in SWITCHES)


@pytest.mark.parametrize(
    "base",
    [
        SMALL.under("old"),
        replace(SMALL, gap=0, opens=0, decline=0, game_model="fitted").under("bare"),
        Scenario(turnover=0, seasons=2, warmup=0),
    ],
)
def test_idle_settings_change_nothing(base):
    plain, chance = simulate(base, 1).seasons["rating"], random.Random(1)
    for key in sorted(idle(base).keys() & base.settings.keys()):
        changed = replace(base, **{key: any_value(base.settings[key], chance)})
        assert np.array_equal(simulate(changed, 1).seasons["rating"], plain), key


def test_a_description_leaves_out_what_has_no_effect():
    job = Job.from_dict({"rules": "old", "t": 5, "gap": 350})
    assert "Rules before 2026" in job.description(ENGLISH)
    assert "lag: 350" in job.description(ENGLISH)
    assert "divisor" not in job.description(ENGLISH)


def test_every_assumption_is_varied_and_the_stored_figures_are_current():
    varied = {word.partition("=")[0] for each in assumptions.VARIATIONS for word in each.split()}
    assert varied >= {key for key in SMALL.settings if kind(key) == "assumption"}
    assert tuple(row["variation"] for row in assumptions.stored()) == assumptions.VARIATIONS
    again = assumptions.vary(
        "", lambda each: work.Work(work.plan(each, assumptions.RUNS, assumptions.SEED)).results()
    )
    assert again == assumptions.stored()[0]


def record(capsys, words, *more):
    assert main(["simulate", *words.split(), *more, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_sweep_gives_what_each_value_gives_alone(capsys, tmp_path):
    words, file = "model=federation players=151 seasons=5 reform_after=2", tmp_path / "sweep.csv"
    points = record(capsys, f"{words} --sweep t=15,60 --csv", str(file))["sweep"]
    for point, t in zip(points, (15, 60), strict=True):
        assert point["drift_by_run"] == simulate(replace(SMALL, t=t)).drift.tolist()
    assert points[1]["against_first"]["drift_before_reform"]["mean"] == 0
    assert "Youth divisor t: 60" in file.read_text(encoding="utf-8")


def test_a_search_curbs_the_clubs_inflation_on_a_fresh_seed(capsys):
    found = record(capsys, "gap=350 warmup=2 seasons=6 players=30 --runs 8 --search")
    assert (found["confirmed"], found["fresh_seed"]) == (True, 2)
    again = Scenario(gap=350, warmup=2, seasons=6, players=30, **found["best"]["constants"])
    assert found["best"]["drift"]["mean"] == pytest.approx(simulate(again, 8, 2).drift.mean())


@pytest.mark.parametrize("lowest", [900, 1200])
def test_a_list_is_the_start(capsys, tmp_path, lowest):
    ratings = [lowest + 40 * n for n in range(21)]
    rows = [f"Spieler{chr(97 + n)}, Max;{r}-{n + 1};{1960 + 2 * n}" for n, r in enumerate(ratings)]
    file = tmp_path / "club.csv"
    file.write_text("\n".join(["Name;DWZ;Geburtsjahr", *rows, "Neu, Nina;;2015"]))
    old = lowest < 1100
    found = record(capsys, f"seasons=2 {'--answer=scale=old' * old} --from", str(file))
    assert (found["scenario"]["players"], found["scenario"]["reform_after"]) == (
        22,
        0 if old else None,
    )
    assert found["by_season"]["median"][0] == ratings[10]
    strengths = [uplift(r)[0] if old else r for r in ratings]
    assert found["by_season"]["strength"][0] == pytest.approx(np.mean(strengths))
    assert "1 player with no DWZ: strength drawn." in found["problems"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("model=federation turnover=0.2", "only with model=club"),
        ("peak=1800", "only with model=federation"),
        ("model=federation opens=0 leagues=0", "nobody plays"),
        ("--sweep t=5", "2 to 100"),
        ("rules=old --sweep t=5,6", "no effect"),
        ("rules=old --search", "None of the adjustable"),
        ("--fit-level", "Only model=federation"),
    ],
)
def test_refusals(capsys, words, cause):
    with pytest.raises(SystemExit):
        main(["simulate", *words.split()])
    assert cause in capsys.readouterr().err


def test_the_oldest_outlive_a_long_warm_up():
    scenario = Federation(players=600, warmup=30, seasons=1, reform_after=None)
    assert np.isfinite(simulate(scenario, 1).drift).all()
