"""How a sweep reads its values, and what it says of the best one."""

import json
import random
import shlex

import numpy as np
import pytest

from pydwz.cli import main
from pydwz.sim import RULE_SETS, Scenario, simulate
from pydwz.sim.model.job import Job
from pydwz.sim.studies import findings
from pydwz.sim.studies.aim import rank
from pydwz.sim.studies.sweep import Sweep, suggestion, sweepable
from pydwz.text import ENGLISH, GERMAN, InputError

CLUB = {"gap": 350, "seasons": 4, "warmup": 1, "runs": 6}
REFORM = {"model": "federation", "players": 200, "seasons": 5, "reform_after": 2, "runs": 3}


def played(keys, text):
    sweep = Sweep.read(job := Job.from_dict(keys), text)
    return sweep, {each: simulate(each, job.runs) for each in sweep.scenarios.values()}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("t=15, 22,5, 30", [15, 22.5, 30]),
        ("t=15 22,5 30", [15, 22.5, 30]),
        ("t=15; 22,5; 30;", [15, 22.5, 30]),
        ("t=15,22.5,30", [15, 22.5, 30]),
        ("t=15, 22,5 und 30", [15, 22.5, 30]),
        ("t=15,30,60", [15, 30, 60]),
        ("t=60, 30 ,15,", [60, 30, 15]),
        ("t=10,20,30, 40", [10, 20, 30, 40]),
        ("r=0,04, 0,08", [0.04, 0.08]),
        ("r=0, 0,1", [0, 0.1]),
        ("turnover=10 %, 12,5 %", [0.1, 0.125]),
        ("trend=−3,5, 0, 3,5", [-3.5, 0, 3.5]),
        ("players=40,20, 30", None),
        ("players=40,20,30", [40, 20, 30]),
        ("fixed_k=aus,20,30", [None, 20, 30]),
        ("floor=an aus", [True, False]),
        ("leavers=Irgendwer, die Schwächsten", ["random", "weakest"]),
        ("rules=Regeln vor 2026; all", ["old", "all"]),
        ("t=15,22,5,30", None),
        ("t=15, 30,60", None),
        ("t=15,22,5, 30", None),
        ("r=0,04,0,08", None),
    ],
)
def test_values_are_read_as_people_type_them_or_refused(text, values):
    job = Job.from_dict(CLUB)
    if values is None:
        with pytest.raises(InputError):
            Sweep.read(job, text, commas_separate=False)
    else:
        assert [*Sweep.read(job, text, commas_separate=False).scenarios] == values


def test_the_commands_commas_separate_in_any_order():
    assert [*Sweep.read(Job.from_dict(CLUB), "t=30,15,60").scenarios] == [30, 15, 60]


def test_a_german_list_is_never_misread():
    chance, job = random.Random(1), Job.from_dict(CLUB)
    for _ in range(300):
        values = [half / 2 for half in chance.sample(range(2, 60), chance.randint(2, 5))]
        text = chance.choice([", ", " ", "; "]).join(f"{v:g}".replace(".", ",") for v in values)
        try:
            assert [*Sweep.read(job, f"t={text}", commas_separate=False).scenarios] == values
        except InputError as error:
            assert "unclear" in error.text.en and ";" not in text


@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
@pytest.mark.parametrize("keys", [{"seasons": 5}, {"reform_after": 3}, REFORM | {"seasons": 40}])
def test_every_suggested_sweep_can_be_run_and_keeps_its_reform(keys, say):
    job = Job.from_dict(keys)
    for key in sweepable(job.scenario):
        sweep = Sweep.read(job, f"{key}={suggestion(job.scenario, key, say)}", False)
        assert key != "reform_after" or sweep.main == "drift_since_reform"


def test_suggestions_are_german():
    assert suggestion(Scenario(), "leavers", GERMAN) == "Irgendwer; Die Schwächsten"
    assert suggestion(Scenario(), "floor", GERMAN) == "an; aus"


def test_shared_luck_does_not_hide_the_best_and_other_luck_does():
    luck, other = np.array([-30.0, 0, 30, 0]), np.array([20.0, -20, 0, 0])
    found = rank({10: luck + 100, 20: luck + 103, 30: luck + other + 105, 40: luck - 200})
    assert (found.best, found.tied, found.is_off, found.between) == (10, (30,), True, None)


def test_the_aim_may_lie_between_two_values():
    noise = np.array([-1.0, 0, 1])
    found = rank({1: noise + 40, 2: noise - 10, 3: noise - 60})
    assert (found.best, found.tied, found.is_off, found.between) == (2, (), True, (1, 2))
    assert not rank({1: noise, 2: noise + 50}).is_off
    assert rank({1: np.full(3, np.nan), 2: np.full(3, np.nan)}) is None


def test_one_run_names_no_best_value():
    sweep, results = played(CLUB | {"runs": 1}, "t=10,1000")
    verdict = sweep.verdict(sweep.ranking(results, "drift"), "drift", ENGLISH)
    assert verdict[0] == "No value is surely the best."
    assert "misses" not in " ".join(verdict)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (REFORM, "t=10,1000"),
        (CLUB | {"uplift_after": 2}, "t=10,1000"),
        (CLUB, "uplift_after=off,2"),
    ],
)
def test_the_main_measure_leaves_out_the_uplift(keys, text):
    sweep, results = played(keys, text)
    last = sweep.points(results)[-1]
    lifted = last.result.after_uplift
    since = last.result.offsets[:, -1] - (lifted["rating"] - lifted["strength"])
    assert last.measures[sweep.main].mean == pytest.approx(since.mean())
    assert abs(last.measures["drift"].mean - since.mean()) > 50
    assert sweep.outcomes["drift"].en == "Drift including the uplift"
    assert sweep.ranking(results, "drift") is None


def test_the_command_names_the_aim_and_the_best(capsys):
    words = ["simulate", "turnover=0", "seasons=8", "t=40", "--runs=8", "--sweep", "a=0, 2,5, 60"]
    main(words)
    printed = capsys.readouterr().out
    # With nobody joining or learning, the adults' bonus only makes points.
    assert "The aim is 0" in printed and "Nearest to the aim: 0." in printed
    main([*words, "--json"])
    record = json.loads(capsys.readouterr().out)
    assert [point["value"] for point in record["sweep"]] == [0, 2.5, 60]
    assert (record["aim"], record["ranking"]["best"]) == (0, 0)


def test_a_sweep_names_only_what_it_used():
    sweep, results = played(CLUB | {"compare": "old", "t": 77}, "t=10,20")
    for text in (sweep.spreadsheet(results, ENGLISH), sweep.description(ENGLISH)):
        assert "Compare" not in text and "t: 77" not in text
    sweep, results = played(CLUB, "leavers=random,weakest")
    assert "\nDie Schwächsten;" in sweep.spreadsheet(results, GERMAN)


@pytest.mark.parametrize("name", RULE_SETS)
def test_each_rule_set_knows_its_name(name):
    assert Scenario().under(name).rule_set == name


def test_a_finding_names_all_that_it_was_computed_with():
    wanted = [each for each in findings.findings() if each.id in ("further/trend", "entry/300/all")]
    results = {each: simulate(each, 2) for each in findings.scenarios_of(wanted)}
    rows = findings.spreadsheet(wanted, results, ENGLISH).splitlines()
    assert "Control experiment on the first rating · 300 weaker than the field" in rows[1]
    assert rows[-1].count("Club · ") == 2


def test_the_searchs_constants_can_be_taken_over(capsys):
    main(["simulate", "gap=350", "warmup=1", "seasons=3", "players=20", "--runs=4", "--search"])
    lines = capsys.readouterr().out.splitlines()
    main([*shlex.split(lines[-1].partition(": pydwz ")[2]), "--json"])
    scenario = json.loads(capsys.readouterr().out)["scenario"]
    (best,) = (line.split()[1:] for line in lines if line.startswith("Best:"))
    assert all(scenario[key] == float(v) for key, _, v in (word.partition("=") for word in best))
