"""What the results of both rating systems share, and how they show themselves."""

import json
import pickle
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pandas
import pytest

from pydwz import dwz, elo
from pydwz.model import Game, Player, Tournament
from pydwz.sim import Scenario, simulate

RISKY = "<b>Bo & \x1b[2J</b>"
EVENT = Tournament(
    (Player("a", "Ann", 1600, 20, 1980, 1600, elo_k=20), Player("b", RISKY, 1750, elo=1700)),
    (Game("a", "b", "1:0", 1), Game("b", "a", "+:-", 2), Game("a", None, "+:-", 3)),
    date(2026, 12, 1),
    "Cup",
)
both = pytest.mark.parametrize("evaluate", [dwz.evaluate, elo.evaluate], ids=["dwz", "elo"])


@pytest.mark.parametrize(
    ("evaluate", "new", "rating", "expected"),
    [(dwz.evaluate, 1620, 1750, 0.298), (elo.evaluate, 1613, 1700, 0.36)],
)
def test_both_systems_answer_the_same_questions(evaluate, new, rating, expected):
    evaluation = evaluate(EVENT)
    ann = evaluation.player("a")
    assert (evaluation.played, evaluation.problems, list(evaluation.players)) == (1, (), ["a", "b"])
    assert (ann.name, ann.old, ann.new, ann.change) == ("Ann", 1600, new, new - 1600)
    assert (ann.counted, ann.points, ann.average, ann.marks, ann.assumed) == (1, 1, rating, (), ())
    assert evaluation.player("b").assumed
    assert [line.left_out for line in ann.lines] == [False, True, True]
    won, forfeit, bye = ann.lines
    assert (won.opponent.id, won.game.round, won.rating) == ("b", 1, rating)
    assert won.expected == pytest.approx(expected, abs=5e-4)
    assert (forfeit.reason.de, bye.reason.de, bye.opponent) == ("kampflos", "spielfrei", None)
    assert replace(ann, name="Anne").lines == ann.lines == pickle.loads(pickle.dumps(ann)).lines


@both
def test_records_are_flat_and_named(evaluate):
    records = evaluate(EVENT).records()
    assert json.loads(json.dumps(records)) == records
    assert all(not isinstance(value, list | dict) for row in records for value in row.values())
    assert list(records[0]) == list(dwz.evaluate(EVENT).player("a").records()[0])
    assert list(pandas.DataFrame(records)["name"]) == ["Ann", RISKY]


@both
def test_pandas_takes_the_results_themselves(evaluate):
    frame = pandas.DataFrame(evaluate(EVENT).players.values())
    assert list(frame["name"]) == ["Ann", RISKY]
    assert list(frame["change"] > 0) == [True, False]
    assert not any(map(callable, frame.to_numpy().ravel()))


@both
def test_names_stay_text(evaluate):
    evaluation = evaluate(EVENT)
    for result in (evaluation, *evaluation.players.values()):
        page = ElementTree.fromstring(result._repr_html_())
        assert "<b>Bo &" in "".join(page.itertext()) and page.find(".//b") is None
        assert "\x1b" not in str(result) + repr(result) and " at 0x" not in repr(result)


def test_a_result_prints_its_score_sheet():
    assert str(dwz.evaluate(EVENT).player("a")).splitlines() == [
        "Ann: DWZ 1600 -> 1620-21 (+20)",
        "round  opponent          rating  result  expected  status",
        "    1  <b>Bo &  [2J</b>    1750  1          0.298  counted",
        "    2  <b>Bo &  [2J</b>          -                 forfeit",
        "    3                            +                 bye",
        "games 1, points 1, expected 0.298, K 28.0",
    ]


@both
def test_long_and_empty_tables(evaluate):
    crowd = Tournament(tuple(Player(str(n), dwz=1500) for n in range(250)), end=EVENT.end)
    assert str(evaluate(crowd)).endswith("and 50 more in records()")
    assert len(evaluate(crowd).records()) == 250
    assert str(evaluate(replace(crowd, players=()))).endswith("of 0 players on 2026-12-01")


def test_a_simulation_shows_its_summary():
    result = simulate(Scenario(seasons=2), runs=1, seed=1)
    drift = json.loads(json.dumps(result.records(), allow_nan=False))[0]
    assert (drift["name"], drift["mean"], drift["sd"]) == ("drift", result.drift[0], None)
    assert "warmup_offset" in result._repr_html_() and "array" not in repr(result)
