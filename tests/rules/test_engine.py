"""The engine against scipy, against a second reading of the rules, and against itself."""

import random
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import floor

import numpy as np
import pytest
from scipy import optimize, stats

from pydwz import dwz
from pydwz.dwz import Basis, Status, curve
from pydwz.dwz.arrays import Field, Games
from pydwz.dwz.club_formula import club_rating
from pydwz.dwz.engine import rate
from pydwz.dwz.rules import RULES_2026
from pydwz.dwz.solver import SIMULATION
from pydwz.model import CarriedGame, Game, Player, Tournament
from pydwz.text import InputError
from tests.rules.official_cases import END, OLD_END, RESULT, load, rate_solo, solo

NORMAL = stats.norm(scale=200 * 2**0.5)


def random_event(seed, end=END):
    chance = random.Random(seed)
    strength = {str(n): chance.gauss(1650, 280) for n in range(chance.randint(6, 24))}
    players = []
    for id_, value in strength.items():
        kept = [CarriedGame(chance.randint(1100, 1900), chance.choice([0, 0.5, 1])) for _ in "abc"]
        rating = max(1100, round(chance.gauss(value, 200)))
        if chance.random() < 0.3:
            players.append(Player(id_, carried=tuple(kept[: chance.randint(0, 3)])))
        else:
            players.append(
                Player(id_, "", rating, chance.randint(1, 14), chance.randint(1990, 2016))
            )
    games = []
    for _ in range(chance.randint(4, 9)):
        order = chance.sample(list(strength), len(strength))
        for white, black in zip(order[::2], order[1::2], strict=False):
            luck = chance.gauss(strength[white] - strength[black], 280)
            games.append(Game(white, black, RESULT[1 if luck > 80 else 0 if luck < -80 else 0.5]))
    return Tournament(tuple(players), tuple(games), end)


def records(evaluation):
    return {
        id_: (p.new, p.index, p.games, p.k, p.performance, p.special, round(p.expected or 0, 9))
        for id_, p in evaluation.players.items()
    }


def test_curve_is_the_normal_distribution():
    whole = np.arange(-3000, 3001)
    between = np.random.default_rng(1).uniform(-3000, 3000, 20_000)
    shares = np.linspace(0, 1, 2001)
    assert np.abs(curve.whole_expectation(whole) - NORMAL.cdf(whole)).max() < 1e-12
    assert np.abs(curve.expectation(between) - NORMAL.cdf(between)).max() < 1e-6
    assert np.abs(curve.difference(shares) - NORMAL.ppf(shares.clip(0.005, 0.995))).max() < 2e-3


@pytest.mark.parametrize("seed", range(30))
def test_performance_is_the_root_that_scipy_finds(seed):
    chance = random.Random(seed)
    opponents = [chance.randint(1400, 2100) for _ in range(chance.randint(5, 11))]
    scores = [0.5] + [chance.choice([0, 0.5, 1]) for _ in opponents[1:]]
    root = optimize.brentq(
        lambda r: NORMAL.cdf(r - np.array(opponents)).sum() - sum(scores), 0, 4e3
    )
    assert rate_solo(1700, opponents, scores).performance == pytest.approx(root, abs=1)


def own_games(event, id_):
    for game in event.games:
        if id_ in (game.white, game.black):
            mine = game.scores[id_ == game.black].halves / 2
            yield game.white if id_ == game.black else game.black, mine


def stages(event):
    known, stage = {player.id for player in event.players if player.dwz}, {}
    for number in (1, 2):
        for player in event.players:
            scores = [score for other, score in own_games(event, player.id) if other in known]
            scores += [game.score for game in player.carried]
            if player.id not in known and len(scores) >= 5 and sum(scores):
                stage[player.id] = number
        known |= stage.keys()
    return stage


@pytest.mark.parametrize("seed", range(40))
def test_first_ratings_solve_the_joint_equations(seed):
    event = random_event(seed)
    players, stage = dwz.evaluate(event).players, stages(event)
    assert {id_: p.first.stage for id_, p in players.items() if p.first} == stage
    fixed = {player.id: player.dwz for player in event.players if player.dwz}

    def surplus(values):
        rating = fixed | dict(zip(stage, values, strict=True))
        for id_ in stage:
            games = [(rating[other], s) for other, s in own_games(event, id_) if other in rating]
            games += [(game.rating, game.score) for game in players[id_].player.carried]
            games += [(draw, 0.5) for draw in [players[id_].first.fictitious_draw] if draw]
            opponents, scores = np.array(games).T
            yield (scores - NORMAL.cdf(rating[id_] - opponents)).sum()

    if stage:
        root = optimize.root(lambda values: list(surplus(values)), [1600.0] * len(stage))
        assert [players[id_].first.iterated for id_ in stage] == pytest.approx(root.x, abs=2)


def exact_k(player, on_target):
    age, rating = END.year - player.born, player.dwz
    third = 48 if age <= 25 and rating < 2200 else 44 if age > 25 and rating < 2000 else 41
    k = Fraction(60 if player.index < 3 else third - 2 * (min(player.index, 11) - 3))
    if on_target and age <= 20 and rating < 2000:
        k += Fraction(2000 - rating, 30)
    elif on_target and rating < 1600:
        k += 4
    elif rating < 1600:
        k *= Fraction(rating + 800, 2400)
    return min(floor(10 * k + Fraction(1, 2)) / 10, 80)


@pytest.mark.parametrize("seed", range(40))
def test_follow_up_ratings_by_hand(seed):
    event = random_event(seed)
    players = dwz.evaluate(event).players
    for id_, ours in players.items():
        games = [(players[other], s) for other, s in own_games(event, id_) if players[other].new]
        if ours.old and games:
            assert ours.special == ((ours.performance or 0) > ours.old + 300)
            ratings = [p.performance if p.special else p.old or p.new for p, _ in games]
            slack = 1e-9 + 0.001 * sum(p.special for p, _ in games)  # Rh counts unrounded
            expected = NORMAL.cdf(ours.old - np.array(ratings)).sum()
            assert ours.expected == pytest.approx(expected, abs=slack)
            assert sum(line.expected or 0 for line in ours.lines) == pytest.approx(ours.expected)
            surplus = sum(score for _, score in games) - ours.expected
            assert ours.k == exact_k(ours.player, surplus >= 0)
            assert ours.new == max(1100, floor(ours.old + ours.k * surplus + 0.5))


def test_k_rounds_exact_halves_up():
    assert rate_solo(1102, [1500], [0], index=1).k == 47.6
    for rating in range(1100, 1600, 2):
        ours = rate_solo(rating, [1500], [0], index=2)
        assert ours.k == exact_k(ours.player, on_target=False)


def test_meeting_the_expectation_exactly_earns_the_bonus():
    for gap in range(1, 300, 7):
        assert rate_solo(1500, [1500 + gap, 1500 - gap], [0, 1]).k == 32


def test_meeting_the_printed_table_exactly_earns_the_bonus_in_any_order():
    chance = random.Random(1)
    for _ in range(60):
        gaps = chance.sample(range(1, 300), 4)
        opponents = chance.sample([1500 + sign * gap for gap in gaps for sign in (1, -1)], 8)
        event = solo(1500, opponents, [0.5] * 8)
        ours = dwz.evaluate(event, arithmetic=dwz.PRINTED_TABLE).player("me")
        assert (ours.k, ours.follow_up.on_target) == (32, True), opponents


@pytest.mark.parametrize("end", [END, OLD_END])
def test_order_of_players_and_games_is_irrelevant(end):
    for seed in range(25):
        event, chance = random_event(seed, end), random.Random(seed)
        shuffled = replace(
            event,
            players=tuple(chance.sample(event.players, len(event.players))),
            games=tuple(chance.sample(event.games, len(event.games))),
        )
        assert records(dwz.evaluate(shuffled)) == records(dwz.evaluate(event))


@pytest.mark.parametrize("arithmetic", [dwz.PORTAL, SIMULATION])
def test_a_batch_equals_its_tournaments_one_by_one(arithmetic):
    events = [random_event(seed, END if seed % 3 else OLD_END) for seed in range(45)]
    events += [Tournament((), end=END), replace(solo(1500, [1900] * 6, [1] * 6), match=True)]
    together = dwz.evaluate_many(events, arithmetic=arithmetic)
    alone = [dwz.evaluate(event, arithmetic=arithmetic) for event in events]
    assert list(map(records, together)) == list(map(records, alone))


def test_the_simulations_step_finds_the_official_ratings_in_fewer_passes():
    events = [random_event(seed) for seed in range(150)]
    official, quick = (
        [
            player
            for event in dwz.evaluate_many(events, arithmetic=way)
            for player in event.players.values()
        ]
        for way in (dwz.PORTAL, SIMULATION)
    )
    pairs = [(one, two) for one, two in zip(official, quick, strict=True) if one.first]
    apart = np.abs([one.new - two.new for one, two in pairs])
    assert len(pairs) > 400 and apart.max() <= 1 and apart.mean() < 0.08
    assert max(two.first.passes for _, two in pairs) <= 6


def test_a_better_result_never_lowers_the_rating():
    chance = random.Random(3)
    for _ in range(60):
        opponents = [chance.randint(1100, 2400) for _ in range(chance.randint(1, 9))]
        rating, age = chance.randint(1100, 2400), chance.randint(8, 40)
        index, end = chance.randint(1, 12), chance.choice([END, OLD_END])
        scores, events = [0] * len(opponents), []
        for game in chance.sample(list(range(len(opponents))) * 2, 2 * len(opponents)):
            events.append(solo(rating, opponents, scores, index, age, end))
            scores[game] += 0.5
        ratings = [evaluation.player("me").new for evaluation in dwz.evaluate_many(events)]
        assert ratings == sorted(ratings)


def test_the_end_date_picks_the_rules():
    # 1600 + 800 · (1 − 0.298) / (22 + 1), then 1600 + 28 · (1 − 0.298).
    assert rate_solo(1600, [1750], [1], end=date(2026, 6, 7)).new == 1624
    assert rate_solo(1600, [1750], [1], end=date(2026, 6, 8)).new == 1620
    assert rate_solo(1100, [1100], [0], end=date(2026, 6, 7)).new == 1080
    assert rate_solo(1100, [1100], [0], end=date(2026, 6, 8)).new == 1100


def test_hurdle():
    # With the draw, 5½ of 6 is 1500 + 391; lifted by 0.08 · 109.
    assert rate_solo(None, [1500] * 5, [1] * 5).new == 1900
    assert rate_solo(None, [1500] * 5, [1] * 5, end=OLD_END).shortfall.dropped_point
    assert rate_solo(None, [1500] * 5, [0] * 5).shortfall.half_point
    short = rate_solo(None, [1500, 1500, None], [1, 0, 1])
    assert (short.new, short.shortfall.games) == (None, 3)
    assert short.carried == (CarriedGame(1500, 1, END), CarriedGame(1500, 0, END))


def test_low_first_ratings_are_corrected():
    # ½ of 5 is D = −362.5, so Ri is 738 against 1100 and 638 against 1000.
    assert rate_solo(None, [1100] * 5, [0.5, 0, 0, 0, 0]).new == round(1100 + 0.72 * 738 / 11)
    assert rate_solo(None, [1000] * 5, [0.5, 0, 0, 0, 0], end=OLD_END).new == round(700 + 638 / 8)


@pytest.mark.parametrize(("played", "new"), [(date(2024, 12, 1), 1579), (date(2024, 11, 30), None)])
def test_carried_games_last_two_years(played, new):
    # Its 1500 is uplifted to 1720. Ri is 1542, lifted by 0.08 · 458.
    ours = rate_solo(None, [1500] * 4, [0.5] * 4, carried=(CarriedGame(1500, 0.5, played),))
    assert ours.new == new
    assert ours.lines[-1].status is (Status.COUNTED if new else Status.EXPIRED)
    assert len(ours.carried) == (0 if new else 4)


def test_the_still_unrated_carry_games_against_the_first_stage_only():
    rated = [Player(f"r{n}", dwz=1500) for n in range(5)]
    pairs = [("one", r.id) for r in rated] + [("two", r.id) for r in rated[1:]]
    pairs += [("one", "two"), ("none", "one"), ("none", "two"), ("none", "r0")]
    players = (*rated, Player("one"), Player("two"), Player("none"))
    ours = dwz.evaluate(Tournament(players, tuple(Game(*p, "½:½") for p in pairs), END)).players
    assert [ours[id_].first.stage for id_ in ("one", "two")] == [1, 2]
    assert [game.rating for game in ours["none"].carried] == [1540, 1500]
    assert ours["none"].lines[1].status is Status.OPPONENT_SECOND_STAGE


def test_newcomers_who_only_drop_points_to_each_other_get_an_estimate():
    rated = [Player(str(n), dwz=1500) for n in range(5)]
    games = [Game(id_, r.id, "1:0") for id_ in "ab" for r in rated] + [Game("a", "b", "½:½")]
    ours = dwz.evaluate(Tournament((*rated, Player("a"), Player("b")), tuple(games), END)).player(
        "a"
    )
    draw = (5 * 1500 + 1500 + NORMAL.ppf(0.995)) / 6
    root = optimize.brentq(lambda r: 5 * NORMAL.cdf(r - 1500) + NORMAL.cdf(r - draw) - 5.5, 0, 4e3)
    assert ours.first.iterated == pytest.approx(root, abs=1)
    assert ours.first.estimate
    assert "Estimate" in ours.record()["problems"][0]


def test_a_match_has_no_sonderwertung_and_needs_two_ratings():
    games = (Game("a", "b", "1:0"),) * 6
    event = Tournament((Player("a", dwz=1500), Player("b", dwz=1900)), games, END)
    assert dwz.evaluate(event).player("b").lines[0].basis is Basis.SPECIAL
    match = replace(event, match=True)
    assert dwz.evaluate(match).player("b").expected == pytest.approx(6 * NORMAL.cdf(400))
    ours = dwz.evaluate(replace(match, players=(Player("a"), event.players[1]))).players
    assert (ours["a"].new, ours["b"].new, ours["b"].games) == (None, 1900, 0)


@pytest.mark.parametrize(("end", "reaches"), [(OLD_END, True), (END, False)])
def test_only_the_old_sonderwertung_reaches_first_ratings(end, reaches):
    rated = [Player(str(n), dwz=1800) for n in range(5)]
    games = [Game(id_, r.id, "½:½") for id_ in ("star", "new") for r in rated]
    players = (*rated, Player("star", dwz=1300), Player("new"))
    ours = dwz.evaluate(Tournament(players, (*games, Game("new", "star", "½:½")), end)).players
    star = ours["star"].performance if reaches else 1300
    root = optimize.brentq(lambda r: 5 * NORMAL.cdf(r - 1800) + NORMAL.cdf(r - star) - 3, 0, 4e3)
    assert ours["star"].special
    assert ours["new"].first.iterated == pytest.approx(root, abs=0.5)


def test_unknown_is_not_none():
    event = solo(1600, [1750], [1])
    known, unknown = Player("0", elo=1750), Player("0", elo=1750, dwz_unknown=True)
    ours = dwz.evaluate(replace(event, players=(event.players[0], known))).players
    assert (ours["me"].new, ours["0"].old, ours["0"].index) == (1620, 1750, 7)
    ours = dwz.evaluate(replace(event, players=(event.players[0], unknown))).players
    assert (ours["me"].games, ours["0"].new) == (0, None)
    assert "Incomplete" in str(ours["me"].problems[0])


def test_assumptions_are_recorded():
    event = Tournament((Player("a", dwz=1600), Player("b", dwz=1750)), (Game("a", "b", "1:0"),))
    evaluation = dwz.evaluate(event, today=END)
    ours = evaluation.player("a")
    assert (ours.new, ours.index, ours.assumed) == (1620, None, ("index", "born"))
    assert "1 December 2026" in str(evaluation.problems[0])
    with pytest.raises(InputError, match="end date"):
        dwz.evaluate(event)


def test_uplift():
    lifted = [dwz.uplift(old)[0] for old in (600, 900, 1000, 1001, 2110, 2111)]
    assert lifted == [1100, 1300, 1400, 1401, 2110, 2111]


def test_the_club_formula_matches_only_half_of_the_published_evaluations():
    rows = [row for history in load("official_pre2026")["histories"] for row in history["rows"]]
    misses = [abs(club_rating(r, age, n, w, we) - new) for r, _, age, w, n, we, new in rows]
    assert (misses.count(0), max(misses)) == (50, 25)


@pytest.mark.parametrize("games", [63, 64, 127, 128, 500])
def test_a_matrix_of_many_slots_counts_every_game(games):
    pair, slots = np.ones(2, np.intp), (games, 1)
    opponent, halves = np.tile([1, 0], slots), np.tile(np.array([2, 0], np.int8), slots)
    field = Field(pair > 0, 1500 * pair, pair, 30 * pair, 0 * pair, opponent, halves, Games.none())
    outcome = rate(field, RULES_2026)
    assert (outcome.games.tolist(), outcome.halves.tolist()) == ([games, games], [2 * games, 0])


@pytest.mark.parametrize(("result", "counts_for_x"), [("½:-", True), ("-:½", False)])
def test_a_special_case_follows_the_side_that_a_game_counts_for(result, counts_for_x):
    event = solo(1400, [1800] * 5, [1, 1, 1, 1, 0])
    x, y = (Player(id_, dwz=1800, index=20) for id_ in "xy")
    games = (*event.games, Game("x", "me", result), Game("x", "y", "1:0"))
    rated = dwz.evaluate(replace(event, players=(*event.players, x, y), games=games))
    assert rated.player("me").special
    against_me = 1 - 4 / 5  # his performance is the rating that expects 4 of 5 against 1800
    assert rated.player("x").expected == pytest.approx(0.5 + counts_for_x * against_me, abs=1e-3)
