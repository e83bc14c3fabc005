"""The story's words, and the simulations behind what the page says of club and federation."""

import pytest

from pydwz.sim import Estimate, Federation, Scenario, simulate
from pydwz.sim.analysis.retelling import retold
from pydwz.sim.model import club, population


def sign(scenario, runs=4):
    return Estimate.of(simulate(scenario, runs).drift).sign


def test_the_level_turns_the_clubs_drift(monkeypatch):
    assert sign(Scenario(gap=350)) == 1
    for module in (club, population):
        monkeypatch.setattr(module, "CENTRE", round(Federation().peak))
    assert sign(Scenario(gap=350)) == -1


@pytest.mark.parametrize(("players", "runs"), [(60, 12), (600, 3)])
def test_the_level_turns_the_federations_drift_at_any_size(players, runs):
    new_rules = {"players": players, "reform_after": None, "seasons": 20}
    assert sign(Federation(**new_rules), runs) == -1
    assert sign(Federation(**new_rules, peak=1500), runs) == 1


@pytest.mark.parametrize(
    ("scenario", "level"), [(Scenario(gap=350), 1300), (Federation(players=500), 1800)]
)
def test_the_levels_are_those_on_the_page(scenario, level):
    assert round(simulate(scenario, 3).seasons["strength"][:, -1].mean(), -2) == level


@pytest.mark.parametrize(
    ("changes", "headline", "blames_juniors"),
    [
        ({}, "Ratings still sink after the reform, but more slowly", True),
        ({"edition": "old"}, "After the reform, ratings sink", True),
        ({"gap": 0, "peak": 1300}, "After the reform, ratings inflate", False),
        ({"child_share": 0, "adult_lag": 1, "edition": "old"}, "ratings sink", False),
    ],
)
def test_the_words_follow_the_result(changes, headline, blames_juniors):
    told = retold(simulate(Federation(players=1000, **changes), 3))
    assert headline in told.headline.en
    assert ("Juniors improve" in told.steps[0].sentence.en) == blames_juniors
    assert ("the new rules" in told.steps[2].title.en) == ("edition" not in changes)
