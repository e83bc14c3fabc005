"""FIDE Elo against FIDE's published calculations and the faults reported in other tools."""

import json
import random
import re
from datetime import date
from pathlib import Path

import pytest

from pydwz.elo import EloPlayer, Reason, Status, evaluate, rate, tables
from pydwz.elo.factor import Assumption
from pydwz.model import Game, Player, Score, Tournament
from pydwz.text import ENGLISH, GERMAN, InputError
from pydwz.ui.calculator.steps import explain

FIDE = json.loads((Path(__file__).parents[1] / "cases/official_fide.json").read_text("utf-8"))
END = date(2026, 12, 1)
WIN, DRAW, LOSS = Score.WIN, Score.DRAW, Score.LOSS


def scoring(points, opponents):
    wins, draws = divmod(int(2 * points), 2)
    scores = [WIN] * wins + [DRAW] * draws + [LOSS] * len(opponents)
    return list(zip(opponents, scores, strict=False))


def rated(elo, games, end=END, **facts):
    return rate(EloPlayer(elo, **facts), games, end=end)


def test_both_tables_are_the_handbooks():
    for step, bound in enumerate(FIDE["table_8_1_2_upper_bounds"]):
        assert tables.expected_score(bound) == 50 + step
        assert tables.expected_score(bound + 1) == 51 + step
        assert tables.expected_score(-bound) == 50 - step
    for step, difference in enumerate(FIDE["table_8_1_1"]):
        assert tables.difference_for(50 + step) == difference
        assert tables.difference_for(50 - step) == -difference


@pytest.mark.parametrize("case", FIDE["tournaments"], ids=lambda case: case["id"])
def test_published_tournaments(case):
    record = rated(case["Ro"], scoring(case["W"], case["opponents_as_used"]), k=case["K"])
    assert record.change_hundredths == round(100 * case["K_times_sum"])


@pytest.mark.parametrize("case", [c for c in FIDE["lists"] if "note" not in c])
def test_published_months_are_rounded_once(case):
    assert case["old"] + tables.rounded(round(100 * case["total"]), 100) == case["new"]


def test_published_limit_on_k():
    case = FIDE["lists"][-1]
    assert rated(case["old"], [(2000, DRAW)] * case["games"], k=case["list_K"]).k == case["K_used"]
    assert rated(2000, [(2000, DRAW)] * 35, k=20).k == 20


def test_published_initial_rating():
    (case,) = FIDE["initial"]
    assert rated(None, scoring(case["W"], case["opponents"])).new == case["published"]


@pytest.mark.parametrize("case", FIDE["elochess_samples"], ids=lambda case: case["Ro"])
def test_samples_of_elochess(case):
    assert rated(case["Ro"], scoring(case["W"], case["opponents"]), k=case["K"]).new == case["new"]


def test_win_draw_and_loss():
    assert [rated(1600, [(1700, s)], k=20).new for s in (WIN, DRAW, LOSS)] == [1613, 1603, 1593]


def test_the_400_rule_ends_at_2650_from_october_2025():
    assert rated(2700, [(2200, WIN)] * 5, k=10).change == 2
    assert rated(2649, [(2149, WIN)] * 5, k=10).change == 4
    assert rated(2650, [(2150, WIN)] * 5, date(2025, 10, 1)).change == 2
    assert rated(2650, [(2150, WIN)] * 5, date(2025, 9, 30)).change == 4


def test_games_against_the_unrated_are_listed_as_left_out():
    assert rated(1600, [(None, WIN), (1700, DRAW)], k=20).record() == {
        "old": 1600,
        "new": 1603,
        "index": None,
        "games": 1,
        "points": 0.5,
        "expected": 0.36,
        "k": 20,
        "performance": None,
        "problems": ["Game 1 is left out of the Elo: opponent has no Elo."],
    }


def test_forfeits_pending_games_and_opponents_below_the_floor_do_not_count():
    record = rated(1600, [(1700, Score.FORFEIT_LOSS), (1700, None), (1399, WIN)], k=20)
    assert (record.new, record.status) == (1600, Status.UNCHANGED)
    reasons = [Reason.UNPLAYED, Reason.PENDING, Reason.OPPONENT_BELOW_FLOOR]
    assert [game.reason for game in record.games] == reasons


def test_k_is_that_of_the_events_date():
    facts = {"born": 2008, "games_so_far": 31}
    assert rated(1600, [(1700, WIN)], date(2026, 12, 31), **facts).new == 1626
    assert rated(1600, [(1700, WIN)], date(2027, 1, 1), **facts).new == 1613


@pytest.mark.parametrize(
    ("elo", "facts", "k", "assumed"),
    [
        (2400, {"born": 2012}, 10, ""),
        (2350, {"reached_2400": True, "games_so_far": 9}, 10, ""),
        (2299, {"born": 2012}, 40, "NEVER_2300"),
        (2299, {"born": 2012, "reached_2300": False}, 40, ""),
        (2299, {"born": 2012, "reached_2300": True}, 20, "NEVER_2400 EXPERIENCED"),
        (2300, {"born": 2012, "games_so_far": 30}, 20, "NEVER_2400"),
        (1600, {"games_so_far": 29, "reached_2400": False}, 40, ""),
        (1600, {}, 20, "NEVER_2400 ADULT EXPERIENCED"),
        (2500, {"k": 20}, 20, ""),
    ],
)
def test_k_and_what_was_assumed_for_it(elo, facts, k, assumed):
    record = rated(elo, [(2000, WIN)], **facts)
    assert record.k == k
    assert record.factor.assumed == tuple(Assumption[name] for name in assumed.split())
    assert bool(record.problems) == bool(assumed)


def test_below_1400_a_player_becomes_unrated():
    assert rated(1410, [(1410, LOSS)], k=20).new == 1400
    record = rated(1409, [(1409, LOSS)], k=20)
    assert (record.new, str(record.no_rating)) == (None, "Unrated from now on: 1399 is below 1400.")


# 5 of 5 against 2400: Ra 2229 and dp(0.86) 309. ½ of 5 against 1400: Ra 1514 and dp(0.21) −230.
NO_PLAIN_RESULT = [
    (None, scoring(5, [2400] * 5), END, Status.INITIAL, 2200),
    (None, scoring(0.5, [1400] * 5), END, Status.INITIAL_TOO_LOW, 1284),
    (None, scoring(0, [2400] * 9), END, Status.ZERO_SCORE, None),
    (None, scoring(4, [1800] * 4 + [None]), END, Status.TOO_FEW_GAMES, None),
    (1300, [(1700, WIN)], END, Status.NOT_AN_ELO, None),
    (1600, [(1700, WIN)], date(2024, 2, 29), Status.BEFORE_RULES, None),
    (1600, [(1700, WIN)], date(2024, 3, 1), Status.RATED, 1613),
    (1600, [], END, Status.UNCHANGED, 1600),
    (1400, [(1400, LOSS)], END, Status.DROPPED, 1390),
]


@pytest.mark.parametrize(("elo", "games", "end", "status", "computed"), NO_PLAIN_RESULT)
def test_each_kind_of_result_is_explained(elo, games, end, status, computed):
    record = rated(elo, games, end)
    assert (record.status, record.computed) == (status, computed)
    assert (record.new is None) == (record.no_rating is not None)
    for say in (GERMAN, ENGLISH):
        html = explain(record, say)
        assert "None" not in html
        assert record.new or say.text(record.no_rating) in html


def test_the_steps_show_the_players_numbers():
    html = explain(rated(1600, [(1700, WIN), (2100, DRAW), (None, WIN)], born=1980), GERMAN)
    text = " ".join(re.sub("<.*?>", "", html).split())
    assert "1700: 0,36; 2100: 0,08. Zusammen 0,44" in text
    assert "über 400 zählt als 400" in text
    assert "20 · (1½ − 0,44) = +21,20" in text
    assert "Partie 3 zählt nicht" in text


def test_a_missing_end_is_today_and_says_so():
    record = rate(EloPlayer(1600, k=20), [], today=END)
    assert "1 December 2026" in str(record.assumptions[0])
    with pytest.raises(InputError, match="end date"):
        rate(EloPlayer(1600), [])


@pytest.mark.parametrize("facts", [{"k": 0}, {"k": 101}, {"born": 80}, {"games_so_far": -1}])
def test_bad_facts_name_their_field(facts):
    with pytest.raises(InputError) as error:
        EloPlayer(1600, **facts)
    assert error.value.field in facts


def test_a_tournament_rates_only_what_was_played_between_people():
    players = (
        Player("A", elo=1600, born=1980, elo_k=10),
        Player("B", elo=1700, born=2012),
        Player("C", elo=2000, computer=True),
    )
    games = (
        Game("A", "B", "1:0"),
        Game("B", "A", "1:0", unplayed=True),
        Game("A", "C", "0:1"),
        Game(None, "A", "0:1"),
        Game("A", "B", "-:+"),
    )
    records = evaluate(Tournament(players, games, END))
    assert [record.new for record in records.values()] == [1606, 1674, 2000]
    reasons = [game.reason.name for game in records["A"].games]
    assert reasons == ["COUNTED", "UNPLAYED", "COMPUTER", "BYE", "UNPLAYED"]


def test_a_match_gives_no_initial_rating():
    players, games = (Player("A"), Player("B", elo=1800)), (Game("A", "B", "½:½"),) * 6
    assert evaluate(Tournament(players, games, END))["A"].new == 1800
    assert evaluate(Tournament(players, games, END, match=True))["A"].new is None


def test_order_is_irrelevant_and_a_better_result_never_costs():
    rng = random.Random(5)
    for _ in range(200):
        elo = rng.choice([None, rng.randint(1400, 2800)])
        games = [(rng.randint(1400, 2800), rng.choice([WIN, DRAW, LOSS])) for _ in range(9)]
        new = rated(elo, games).new
        assert rated(elo, rng.sample(games, 9)).new == new
        assert (rated(elo, [(games[0][0], WIN), *games[1:]]).new or 0) >= (new or 0)
