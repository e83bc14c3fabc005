"""Every figure of dwz-demo by Sebastian Hanisch (studies/findings.json), computed afresh."""

from functools import cache
from math import sqrt

import numpy as np
import pytest

from pydwz.sim import Estimate, Scenario, entry_errors, simulate
from pydwz.sim.studies.findings import QUESTIONS, findings, published

RUNS = 60
DATA = published()
PARAMS = {entry["id"]: entry["params"] for entry in DATA["configurations"]}


@cache
def run(scenario):
    return simulate(scenario, RUNS, seed=1)


def result_of(params):
    return run(Scenario.from_dict(params))


def near(theirs, slack=1, ours=RUNS, their_runs=60):
    allowed = 4 * theirs["sd"] * sqrt(1 / their_runs + 1 / ours) + slack
    return pytest.approx(theirs["mean"], abs=allowed)


def test_the_defaults_are_the_published_ones():
    assert Scenario.from_dict(DATA["defaults"]) == Scenario()
    assert len(PARAMS) == 54


@pytest.mark.parametrize("entry", DATA["configurations"], ids=PARAMS)
def test_configuration(entry):
    result = result_of(entry["params"])
    balance = result.balance_per_player()
    ours = result.summary() | {f"{name}_per_player": found for name, found in balance.items()}
    for name in entry.keys() - {"id", "params", "balance_per_player"}:
        assert ours[name].mean == near(entry[name]), name
    # The balance is published without a spread, so ours stands in for it.
    for name, mean in entry["balance_per_player"].items():
        assert balance[name].mean == near({"mean": mean, "sd": balance[name].sd}), name
    assert np.array_equal(sum(result.balance.values()), result.points_gained)


@pytest.mark.parametrize("field", DATA["uplift"])
def test_uplift(field):
    theirs = DATA["uplift"][field]
    lifted, plain = (result_of(PARAMS[f"uplift/{field}/{state}"]) for state in ("on", "off"))
    ours = lifted.summary()
    for name in theirs.keys() - {"jump", "remainder"}:
        assert ours[name].mean == near(theirs[name], slack=0.005), name
    assert ours["uplift_jump"].mean == near(theirs["jump"])
    remainder = lifted.seasons["position"][:, 40] - plain.seasons["position"][:, 40]
    assert remainder.mean() == near(theirs["remainder"])


@pytest.mark.parametrize("entry", DATA["entry_control"])
def test_entry_control(entry):
    ours = Estimate.of(entry_errors(entry["below_field"], entry["hurdle"], entry["r"]))
    assert ours.mean == near(entry, ours=ours.runs, their_runs=entry["rated_of_3000"])
    share = entry["rated_of_3000"] / 3000
    theirs = {"mean": share, "sd": sqrt(share * (1 - share))}
    assert ours.runs / 3000 == near(theirs, 0, 3000, 3000)


def test_no_countermeasures_keeps_the_strongest():
    bare = result_of({"gap": 350, "rules": "none", "first_floor": False})
    assert bare.drift.mean() == near({"mean": -897, "sd": 62})


def test_the_sonderwertung_alone_does_not_reverse_a_trend():
    alone = result_of({"trend": 3.5, "rules": "none", "special": True})
    without = result_of({"trend": 3.5, "special": False})
    assert alone.drift.mean() == near({"mean": -36, "sd": 43})
    assert without.drift.mean() == near({"mean": 95, "sd": 23})
    assert alone.drift.mean() < 0 < without.drift.mean()


def test_a_trend_changes_no_rating():
    trend, level = result_of({"trend": 3.5}), result_of({})
    assert np.array_equal(trend.seasons["rating"], level.seasons["rating"])
    assert trend.drift == pytest.approx(level.drift - 3.5 * 40)


def test_the_warm_up_has_already_added_points():
    assert result_of({}).offsets[:, 0].mean() == near({"mean": 57, "sd": 29})


@pytest.mark.parametrize("field", ["random", "weakest", "youth"])
def test_one_run_says_little(field):
    # 20 to 37 is the range of their 60-run figures. A spread from 60 runs errs by sd/√120.
    slack = 4 * sqrt(2 / 120)
    for rules in ("all", "none"):
        spread = result_of(PARAMS[f"balance/{field}/{rules}"]).drift.std(ddof=1)
        assert 20 * (1 - slack) < spread < 37 * (1 + slack)


@pytest.mark.parametrize("question", QUESTIONS)
def test_what_the_page_and_the_command_show_agrees(question):
    assert findings(question)
    for finding in findings(question):
        ours = finding.ours({scenario: run(scenario) for scenario in finding.scenarios})
        assert finding.agrees(ours), (finding.id, finding.measure)
        off = 1.01 * finding.tolerance(ours.runs)
        assert not finding.agrees(Estimate(finding.mean + off, ours.sd, ours.runs))
