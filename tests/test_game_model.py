from datetime import date
from itertools import chain, product

import numpy as np
import pytest

from pydwz.game_model import BLACK, GAMES, WHITE, on_todays_scale, total_chances
from tests.forecast import real_leagues


def test_chances_are_a_distribution_that_both_players_agree_on():
    random = np.random.default_rng(1)
    own, other = random.uniform(1, 3500, (2, 2000))
    ours = GAMES.chances(own, other, WHITE)
    assert (ours > 0).all()
    assert ours.sum(axis=0) == pytest.approx(1)
    assert ours == pytest.approx(GAMES.chances(other, own, BLACK)[::-1])


def test_a_higher_rating_and_white_never_lower_the_expected_score():
    own = np.arange(1100, 2800, 5)
    for other in range(1100, 2800, 100):
        _, draw, win = GAMES.chances(own, other)
        assert (np.diff(win + draw / 2) > 0).all()
        assert (GAMES.chances(own, other, WHITE)[2] > win).all()


# Counted in 48,660 Belgian league games of 2016–22, half of them later than those fitted to.
@pytest.mark.parametrize(
    ("level", "drawn"), [(1500, 0.12), (1700, 0.26), (1900, 0.35), (2300, 0.44), (2500, 0.54)]
)
def test_near_equals_draw_as_often_as_in_real_games(level, drawn):
    assert GAMES.chances(level + 25, level - 25)[1] == pytest.approx(drawn, abs=0.03)


@pytest.mark.skipif(not real_leagues.SAMPLE.exists(), reason="the real seasons are not here")
def test_upsets_are_as_common_as_in_the_larger_count():
    rows = chain.from_iterable(real_leagues.rows_by_season().values())
    weaker, stronger = np.sort([(int(row[5]), int(row[7])) for row in rows], axis=1).T
    apart = (stronger - weaker >= 400) & (stronger - weaker < 600)
    assert GAMES.chances(weaker, stronger)[2, apart].mean() == pytest.approx(0.05, abs=0.01)


def test_upsets_on_the_old_scale_are_as_common_as_in_real_games():
    old = [on_todays_scale(rating, date(2022, 1, 1)) for rating in (1580, 1920)]
    assert GAMES.chances(*old)[2] == pytest.approx(0.111, abs=0.015)


def test_a_total_is_the_sum_over_all_ways_to_reach_it():
    games = np.random.default_rng(2).dirichlet([1, 1, 1], 5)
    counted = np.zeros(11)
    for halves in product(range(3), repeat=5):
        counted[sum(halves)] += games[range(5), halves].prod()
    assert total_chances(games) == pytest.approx(counted)
