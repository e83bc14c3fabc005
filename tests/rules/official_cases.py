"""Right answers from the Wertungsordnung's example and the DSB's portal.

Plain functions with plain asserts, so that the same ones run natively and in the built site.
"""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from pydwz import dwz
from pydwz.dwz import curve
from pydwz.dwz.coefficient import coefficients
from pydwz.dwz.engine import follow_up
from pydwz.model import CarriedGame, Game, Player, Tournament

CASES = Path(__file__).parent.parent / "cases"
END = date(2026, 12, 1)
OLD_END = date(2026, 6, 7)
RESULT = {1: "1:0", 0.5: "½:½", 0: "0:1"}


def load(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def scores_for(points, games):
    return [min(max(points - number, 0), 1) for number in range(games)]


def solo(rating, opponents, scores, index=20, age=46, end=END, **more):
    """A tournament of one player, "me", and opponents who play only him."""
    me = Player("me", dwz=rating, index=index if rating else None, born=end.year - age, **more)
    others = [Player(str(n), dwz=value, index=20) for n, value in enumerate(opponents)]
    games = [Game("me", str(n), RESULT.get(score, score)) for n, score in enumerate(scores)]
    return Tournament((me, *others), tuple(games), end)


def rate_solo(*arguments, **more):
    return dwz.evaluate(solo(*arguments, **more)).player("me")


def printed_example():
    case = load("wo2026_example")
    players = [
        Player(
            id_,
            dwz=data["dwz"],
            index=data.get("index"),
            born=END.year - data.get("age", 30),
            carried=tuple(CarriedGame(*game) for game in data.get("carried", ())),
        )
        for id_, data in case["players"].items()
    ]
    players = [replace(p, dwz=None, index=None, elo=p.dwz) if p.id == "E" else p for p in players]
    games = [Game(white, black, RESULT[score]) for white, black, score in case["games"]]
    return case, Tournament(tuple(players), tuple(games), END)


def case_printed_example_by_table():
    case, tournament = printed_example()
    printed = case["wo_print"]
    players = dwz.evaluate(tournament, arithmetic=dwz.PRINTED_TABLE).players
    readers = {
        "stage": lambda p: p.first.stage,
        "Rp": lambda p: p.first.start,
        "Ri": lambda p: p.first.iterated,
        "R1": lambda p: p.new,
        "W": lambda p: p.points,
        "Rh": lambda p: p.performance,
        "We": lambda p: round(p.expected, 3),
        "K0": lambda p: p.follow_up.base,
        "a": lambda p: round(p.follow_up.addend, 3),
        "b": lambda p: p.follow_up.factor,
        "K": lambda p: p.k,
        "delta": lambda p: p.change,
        "Rn": lambda p: p.new,
    }
    for name, read in readers.items():
        assert {id_: read(players[id_]) for id_ in printed[name]} == printed[name], name
    assert players["J"].first.passes == printed["iteration_steps"]
    assert players["A"].performance_draw == printed["fictitious_draw_opponent_A"]
    assert [id_ for id_, p in players.items() if p.special] == printed["special"]
    assert round(players["B"].follow_up.unrounded - 2100, 3) == printed["delta_unrounded_B"]
    for id_, sheet in printed["scoresheets"].items():
        assert sorted([line.rating, line.expected] for line in players[id_].lines) == sorted(sheet)
    differences, chances = np.array(printed["P_of_D"]).T
    assert dwz.PRINTED_TABLE.printed(curve.expectation(differences)).tolist() == chances.tolist()
    assert [[old, dwz.uplift(old)[0]] for old, _ in printed["uplift"]] == printed["uplift"]


def case_printed_example_by_portal_arithmetic():
    case, tournament = printed_example()
    players = dwz.evaluate(tournament).players
    assert {id_: p.new for id_, p in players.items()} == case["portal_arithmetic"]["Rn"]
    assert (players["E"].index, players["J"].index) == (7, 1)


def as_printed(ours, official):
    """Equal to the digits printed, give or take one in the last."""
    decimals = len(str(official).partition(".")[2])
    return abs(round(ours, decimals) - official) < 1.01 * 10**-decimals


def portal_cases():
    return {case["id"]: case for case in load("official_2026")["cases"]}


def case_portal_players():
    for case in map(portal_cases().get, ("P1", "P2", "P4", "P7", "P8")):
        scores = case.get("scores") or scores_for(case.get("W", 2), len(case["opponents"]))
        ours = rate_solo(
            case["dwz"], case["opponents"], scores, case.get("index", 20), case.get("age", 40)
        )
        official = dict(case["official"])
        if "We" in official:
            assert as_printed(ours.expected, official.pop("We")), case["id"]
        for line, chance in zip(ours.lines, official.pop("per_game", ()), strict=False):
            assert as_printed(line.expected, chance), case["id"]
        values = {"K": ours.k, "average": ours.average, "Rh": ours.performance, "Rn": ours.new}
        values["index_new"] = ours.index
        assert {name: values[name] for name in official} == official, case["id"]


def k_and_rating(rules, rating, index, age, games, points, expected):
    """For sources that give We but not the opponents."""
    rating, index, age, games, surplus = (
        np.array([value]) for value in (rating, index, age, games, points - expected)
    )
    k = coefficients(rating, index, age, games, surplus >= 0, rules).k
    return k[0], round(follow_up(rating, k, surplus)[0])


def case_portal_youth_bonus():
    case = portal_cases()["P3"]
    official = case["official"]
    ours = k_and_rating(
        dwz.RULES_2026, case["dwz"], case["index"], case["age"], 5, case["W"], official["We"]
    )
    assert ours == (official["K"], official["Rn"])


def case_portal_sonderwertung():
    cases = portal_cases()
    special = cases["P4"]
    players = dwz.evaluate(solo(special["dwz"], special["opponents"], special["scores"])).players
    assert players["me"].special
    assert as_printed(players["0"].expected, cases["P5"]["official"]["We"])
    assert as_printed(players["1"].expected, cases["P6"]["official"]["We"])


def case_portal_expectations_and_uplift():
    official = load("official_2026")
    for own, opponent, chance in official["expectation_pairs"]:
        assert as_printed(rate_solo(own, [opponent], [1]).expected, chance)
    for row in official["uplift"]:
        assert dwz.uplift(row["old"], row["index_old"]) == (row["new"], row["index_new"])


def case_old_histories():
    rows = [row for history in load("official_pre2026")["histories"] for row in history["rows"]]
    assert len(rows) == 95
    for rating, index, age, points, games, expected, official in rows:
        ours = k_and_rating(dwz.RULES_BEFORE_2026, rating, index, age, games, points, expected)
        assert ours[1] == official, (rating, index)


def case_old_whole_events():
    official = load("official_pre2026")
    for case in official["with_opponents"]:
        scores = scores_for(case["W"], len(case["opponents"]))
        ours = rate_solo(
            case["dwz"], case["opponents"], scores, case["index"], case["age"], OLD_END
        )
        assert ours.new == case["Rn"], case


def case_old_first_rating_is_one_point_off():
    """A known deviation: the exact root is 982.47, and by table the iteration flips 982, 983."""
    (case,) = load("official_pre2026")["first_dwz"]
    opponents, scores = zip(*case["games"], strict=True)
    ours = rate_solo(None, opponents, scores, end=OLD_END)
    assert round(ours.first.iterated, 1) == 982.5
    assert case["official"] - ours.new == 1


def case_faults_reported_against_other_tools():
    no_show = rate_solo(1600, [1750, 1500], [1, "-:+"])
    assert (no_show.games, no_show.new) == (1, 1620)
    assert no_show.lines[1].status is dwz.Status.FORFEIT
    assert rate_solo(1800, [1850] * 6, [1, 1, 1, 0.5, 0.5, 0]).performance == 1972
    assert rate_solo(1800, [1850] * 5, [0] * 5).performance is None
    assert rate_solo(1800, [2200] * 5, [1] * 5).new == 1929
    assert rate_solo(1200, [1200], [1], index=1, age=10).new == 1240
    one_sided = dwz.evaluate(solo(1800, [1800], ["0:-"])).players
    assert [player.new for player in one_sided.values()] == [1786, 1800]


def case_old_scale_is_refused():
    try:
        rate_solo(900, [1500], [1])
    except dwz.OldScaleError as error:
        offer = error.offer
    else:
        offer = None
    assert offer == 1300


ALL = [value for name, value in sorted(globals().items()) if name.startswith("case_")]
