"""The outlook against every combination of results, played out one by one."""

import asyncio
import random
from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import product
from math import prod, sqrt

import pytest
from scipy.stats import norm

from pydwz.calculator import OUTCOMES, Entry, OwnGame, calculate_elo, calculate_many
from pydwz.dwz.scale import uplift
from pydwz.elo import EloPlayer
from pydwz.game_model import BLACK, GAMES, WHITE
from pydwz.model import Score
from pydwz.notation.link import from_link
from pydwz.outlook import Outlook, outlooks
from pydwz.text import ENGLISH
from pydwz.ui.calculator import goal
from pydwz.ui.kit.page import Page
from pydwz.ui.outlook import view

ADULT = {"dwz": "1600-20", "born": "1980", "end": "2026-12-01"}
NEWCOMER = {"first": "1", "end": "2026-12-01"}


def outlook_of(games, player=ADULT):
    return Outlook(from_link(player | {"games": games}))


def chance(own, other, score, colour=0):
    return GAMES.chances(own, other, colour)[score.halves]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("scale", ["dwz", "elo"])
def test_every_combination_of_results_gives_its_scores_rating_and_chance(seed, scale):
    rng = random.Random(seed)
    own = rng.choice([None, rng.randint(1400, 2200)])
    end = rng.choice([date(2025, 5, 1), date(2026, 12, 1)])
    played = [OwnGame(r, r + 20, rng.choice(OUTCOMES)) for r in rng.sample(range(1400, 2200), 3)]
    pending = [OwnGame(r, r + 20) for r in rng.sample(range(1400, 2200), 4)]
    entry = Entry(own, own and 4, 2012, end, (*played, *pending), elo=EloPlayer(own))
    colours = rng.choices([WHITE, 0, BLACK], k=7)
    outlook = Outlook(entry, scale=scale, colours=colours)

    combinations = list(product(OUTCOMES, repeat=4))
    entries = [
        replace(entry, games=(*played, *map(lambda g, s: replace(g, score=s), pending, scores)))
        for scores in combinations
    ]
    results = calculate_many(entries) if scale == "dwz" else map(calculate_elo, entries)
    ratings = [outlook.strength, *(getattr(game, scale) for game in pending)]
    if scale == "dwz" and end.year == 2025:
        ratings = [uplift(rating)[0] for rating in ratings]
    chances = defaultdict(float)
    for scores, result in zip(combinations, results, strict=True):
        halves = sum(score.halves for score in scores)
        assert outlook.prospects[halves].new == result.new
        chances[halves] += prod(map(chance, [ratings[0]] * 4, ratings[1:], scores, colours[3:]))
    assert {p.halves: p.chance for p in outlook.prospects} == pytest.approx(chances, abs=1e-9)


def test_what_do_i_need():
    outlook = outlook_of("1750")
    assert [p.new for p in outlook.prospects] == [1592, 1606, 1620]
    assert outlook.goal(1592) == (outlook.prospects[0], pytest.approx(1))
    assert outlook.goal(1606).needed.halves == 1
    assert outlook.goal(1607) == (
        outlook.prospects[2],
        pytest.approx(chance(1600, 1750, Score.WIN)),
    )
    assert outlook.goal(1621) == (None, 0)


def test_a_player_from_2400_started_from_his_elo_under_the_old_rules():
    master = {"dwz": "2450-90", "elo": "2500", "k": "10", "born": "1980"}
    assert outlook_of("2400", master | {"end": "2025-05-01"}).old == 2500
    assert outlook_of("2400", master | {"end": "2026-12-01"}).old == 2450


def test_a_colour_moves_the_chances_and_stays_with_its_opponent():
    page = Page(ENGLISH, ADULT | {"games": "1500 1600 1600"})
    actions = view.create(page).actions
    actions.follow_link(page.keys)
    before = actions.state.outlook.prospects[-1].chance
    asyncio.run(actions.perform("choose_colour", number="3", value="w"))
    assert actions.state.outlook.prospects[-1].chance > before
    assert page.keys["outlook-colours"] == "1600,1600w"
    actions.follow_link(page.keys | {"games": "1600g 1600"})
    assert actions.state.outlook.pairings == ((2, 1600, WHITE),)


def test_games_that_cannot_count_are_not_pending():
    assert outlook_of("1500k og o 1750").prospects == outlook_of("1750").prospects
    assert outlook_of("1750g").prospects == ((0, 1620, 1),)


def test_round_by_round_keeps_the_games_numbers():
    assert outlook_of("1750g 1800 1500k").rounds == ((1, 1620), (3, 1620))
    long = outlook_of("1600r " * 100).rounds
    assert (len(long), long[-1]) == (25, (100, 1600))


def test_the_next_game_includes_the_pending_opponent_and_no_impossible_one():
    assert (1750, 1620, 1606, 1592) in outlook_of("1750").next_games
    assert outlook_of("", ADULT | {"dwz": "1150"}).next_games[0].opponent == 1100
    assert outlook_of("", ADULT | {"dwz": "1150", "end": "1.1.2026"}).next_games[0].opponent == 800


def test_elo_has_its_own_pending_games():
    keys = ADULT | {"elo": "1600", "k": "20", "games": "1750/1700 1500"}
    dwz, elo = outlooks(from_link(keys))
    assert len(dwz.prospects) == 5
    assert [p.new for p in elo.prospects] == [1593, 1603, 1613]
    assert [each.scale for each in outlooks(from_link({"elo": "1600"}))] == ["elo"]


def test_a_newcomer_needs_half_a_point_and_five_games():
    outlook = outlook_of("1500v 1500v 1500v 1500 1500", NEWCOMER)
    assert outlook.strength == round(1500 + 200 * sqrt(2) * norm.ppf(0.5 / 4))
    assert [p.new is not None for p in outlook.prospects] == [False, True, True, True, True]
    assert outlook.goal(1).needed.halves == 1
    assert outlook_of("1400 1600", NEWCOMER | {"carried": "1.1.2024 2000g"}).strength == 1500
    assert outlook_of("1400 1600", NEWCOMER).goal(1) == (None, 0)


@pytest.mark.parametrize("count", [1, 6, 45])
@pytest.mark.parametrize("end", [date(2025, 5, 1), date(2026, 12, 1)])
@pytest.mark.parametrize("own", [None, 1420])
@pytest.mark.parametrize("scale", ["dwz", "elo"])
def test_the_goal_is_that_of_trying_every_score(count, end, own, scale):
    ratings = random.Random(count).sample(range(1400, 2000), count)
    entry = Entry(own, None, 2012, end, tuple(OwnGame(r, r) for r in ratings), elo=EloPlayer(own))
    entries = []
    for halves in range(2 * count + 1):
        scores = (OUTCOMES[2 - min(max(halves - 2 * n, 0), 2)] for n in range(count))
        entries.append(replace(entry, games=tuple(map(OwnGame, ratings, ratings, scores))))
    results = calculate_many(entries) if scale == "dwz" else map(calculate_elo, entries)
    new, outlook = [result.new or 0 for result in results], Outlook(entry, scale=scale)
    for target in {1, *filter(None, new), max(new) + 1}:
        enough = [halves for halves, rating in enumerate(new) if rating >= target]
        needed, likely = outlook.goal(target)
        assert (needed and needed.halves) == min(enough, default=None)
        each = (outlook.or_more(halves) - outlook.or_more(halves + 1) for halves in enough)
        assert likely == pytest.approx(sum(each), abs=1e-9)
    assert all((each.new or 0) == new[each.halves] for each in outlook.prospects)


def test_of_very_many_scores_the_likeliest_are_shown():
    assert [p.halves for p in outlook_of("1600 " * 40).prospects] == list(range(81))
    equals = outlook_of("1600 " * 200)
    assert [p.halves for p in equals.prospects] == list(range(160, 241))
    assert equals.or_more(201) == pytest.approx((1 - equals.prospects[40].chance) / 2)


def drawn(keys):
    page = Page(ENGLISH, keys)
    shown = view.create(page)
    shown.actions.follow_link(page.keys)
    return shown.html()


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (ADULT | {"games": "1600 " * 45}, "you still need 22½ of 45"),
        (ADULT | {"games": "1600 " * 500}, "The 81 likeliest scores"),
        (NEWCOMER | {"games": "1600 " * 500}, "you still need ½ of 500"),
        ({"elo": "1600", "games": "1600 " * 500}, "you still need 250 of 500"),
        (ADULT | {"games": "1600r " * 500}, "Round by round"),
        (ADULT | {"games": "1600 " * 501}, "At most 500 games"),
        (ADULT | {"games": "1600g 900"}, "below 1100"),
    ],
)
def test_the_view_is_drawn_up_to_the_limit_and_says_what_it_refuses(keys, sentence):
    if "need" in sentence:
        assert "likeliest scores" in drawn(keys)
        lines = goal.answer({"lang": "en", "today": "2026-12-01", "keys": keys})
        assert sentence in "".join(lines.values())
    else:
        assert sentence in drawn(keys)


def test_the_work_grows_no_faster_than_the_pending_games(monkeypatch):
    rated = []

    def counting(entries, today):
        rated.extend(entry.size for entry in entries)
        return calculate_many(entries, today)

    monkeypatch.setattr("pydwz.outlook.calculate_many", counting)
    drawn(ADULT | {"games": "1600 " * 500, "outlook-dwz": "2000"})
    assert 81 * 500 <= sum(rated) < 100 * 500


def test_an_elo_from_before_our_rules_has_no_outlook_and_the_dwz_has():
    dwz, elo = outlooks(from_link(ADULT | {"elo": "1600", "end": "2023-05-01", "games": "1700"}))
    assert dwz.obstacle is None
    assert "before 1 March 2024" in str(elo.obstacle)


@pytest.mark.parametrize(
    ("games", "player", "target", "sentence"),
    [
        ("1750", ADULT, 1607, "For DWZ 1607 you still need a win, which gives 1620."),
        ("1750", ADULT, 1621, "DWZ 1621 is out of reach this time. At best: 1 of 1, DWZ 1620."),
        ("1750", ADULT, 1592, "You need no further point for DWZ 1592"),
        ("1500", NEWCOMER, goal.ANY_RATING, "A first DWZ is out of reach this time."),
    ],
)
def test_the_goal_in_words(games, player, target, sentence):
    assert goal.goal(outlook_of(games, player), target, ENGLISH).startswith(sentence)


def test_per_cent_never_claims_certainty():
    assert [goal.percent(p, ENGLISH) for p in (1e-9, 0.5, 0.9999)] == [
        "<\xa01%",
        "50%",
        ">\xa099%",
    ]
