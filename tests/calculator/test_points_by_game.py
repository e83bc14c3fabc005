import random
from datetime import date

import pytest
from scipy.optimize import brentq
from scipy.stats import norm

from pydwz.calculator import calculate, calculate_elo
from pydwz.notation.link import from_link
from pydwz.progress import computed, points_by_game, provisional_performance
from pydwz.ui.result_card.view import offer

END = date(2026, 12, 1)


def entry(games, **keys):
    return from_link({"dwz": "1600-20", "born": "1980", "games": games} | keys)


def test_each_game_brings_k_times_its_surplus():
    # 28 · (0.702, 0.028, −0.240, 0.362, 0.638)
    result = calculate(entry("1750g 1620r og 1800v 1500g 1700g"), END)
    assert points_by_game(result) == [20, 1, None, -7, 10, 18]


def test_the_games_add_up_and_none_is_a_point_off():
    chance = random.Random(21)
    for _ in range(300):
        ratings = [chance.randint(1400, 2300) for _ in range(chance.randint(1, 30))]
        games = " ".join(f"{each}/{each}{chance.choice('grvk')}" for each in ratings)
        own = {"dwz": f"{chance.randint(1100, 2200)}-{chance.randint(1, 20)}", "elo": "1450"}
        told = entry(games, **own, born=chance.choice(["1980", "2014"]))
        end = chance.choice([END, date(2025, 1, 1)])
        for result in (calculate(told, end), calculate_elo(told, end)):
            pairs = zip(points_by_game(result), result.lines, strict=True)
            counted = [(points, line) for points, line in pairs if not line.left_out]
            if counted:
                assert sum(points for points, _ in counted) == computed(result) - result.old
            for points, line in counted:
                assert abs(points - result.k * (line.score.halves / 2 - line.expected)) <= 1


@pytest.mark.parametrize(
    ("games", "opponents", "points"),
    [
        ("1750r", [1750], 0.5),
        ("1750g", [1750, 1750], 1.5),
        ("1750v 1550v", [1750, 1550, 1650], 0.5),
        ("1750g 1500v og 1900k 1620r 2000", [1750, 1500, 1620], 1.5),
    ],
)
@pytest.mark.parametrize("own", [{}, {"first": "1"}])
def test_a_provisional_performance_expects_the_points_scored(games, opponents, points, own):
    def surplus(rating):
        return sum(norm.cdf((rating - each) / 200 / 2**0.5) for each in opponents) - points

    found = provisional_performance(calculate(entry(games, **own), END))
    assert found == pytest.approx(brentq(surplus, 0, 3000), abs=0.7)


def test_the_result_is_shared_with_its_games_and_its_link():
    rows = [{"dwz": "1750", "elo": "", "result": "g", "name": "<Eva>"}]
    rows += [{"dwz": "?", "elo": "", "result": ""}]
    form = {"fields": {"dwz": "1600-20"}, "rows": rows, "earlier": [], "pasted": None}
    made = offer({"form": form, "lang": "en", "today": str(END), "link": "https://club.test/#x"})
    assert made["text"].startswith("New DWZ: 1620 (+20)")
    assert "1. 1750 <Eva>: 1 (+20)\n2. ?: pending" in made["text"]
    assert made["text"].endswith(made["link"])
    assert "<Eva>" not in made["svg"]
