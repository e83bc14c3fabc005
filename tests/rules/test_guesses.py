"""Which guesses are offered for an official figure, and in which order."""

import random
from dataclasses import replace
from datetime import date

import pytest

from pydwz.calculator import calculate
from pydwz.difference import Cause, Official, explain_difference
from tests.rules.known_causes import TODAY, first_game, mistyped, ranks, share, true_entry
from tests.rules.test_difference import P1, causes, with_game


def guessed(typed, truth=P1, **official):
    return explain_difference(typed, Official(calculate(truth).new, **official), TODAY).guesses


def test_the_true_cause_is_mostly_first_and_nearly_always_among_three():
    found = ranks(20)
    places = [place for each in found.values() for place in each]
    assert share(places, 1) >= 0.62 and share(places, 3) >= 0.87
    assert min(share(each, 3) for each in found.values()) >= 0.4


@pytest.mark.parametrize("typed", [1186, 2806], ids=["near the floor", "far above"])
def test_an_outlier_with_a_wrong_digit_is_the_first_guess(typed):
    truth = first_game(P1, dwz=1886 if typed < 2000 else 1806)
    guess = guessed(first_game(truth, dwz=typed), truth)[0]
    assert (guess.cause, guess.game, guess.value) == (Cause.OPPONENT, 0, truth.games[0].dwz)


def test_swapped_digits_are_named():
    truth = with_game(P1, 1, dwz=1915)
    guess = guessed(with_game(truth, 1, dwz=1195), truth)[0]
    assert guess.text.en == "An opponent is mistyped, such as in game 2: 1915, not 1195."


def test_each_mistyped_opponent_that_is_offered_gives_the_figure():
    chance, offered = random.Random(1), 0
    for _ in range(60):
        truth = true_entry(chance)
        typed = first_game(truth, dwz=mistyped(truth.games[0].dwz, chance))
        found = [guess for guess in guessed(typed, truth) if guess.cause is Cause.OPPONENT]
        assert len(found) == (calculate(typed).new != calculate(truth).new)
        for guess in found:
            mended = with_game(typed, guess.game, dwz=guess.value)
            assert calculate(mended).new == calculate(truth).new
            offered += 1
    assert offered > 20


def test_what_was_assumed_is_doubted_before_what_was_stated():
    truth = replace(P1, index=9)
    assert causes(guessed(replace(truth, index=None), truth))[0] == "INDEX"
    assert causes(guessed(replace(truth, index=20), truth)).index("INDEX") > 1


@pytest.mark.parametrize(
    ("end", "true_end", "possible"),
    [
        (None, date(2026, 3, 1), True),
        (TODAY, date(2026, 3, 1), True),
        (date(2026, 6, 20), date(2026, 6, 7), True),
        (date(2026, 12, 1), date(2026, 6, 7), False),
        (date(2026, 5, 20), date(2026, 6, 8), True),
        (date(2026, 3, 1), date(2026, 6, 8), False),
    ],
)
def test_other_rules_are_guessed_only_where_the_end_allows_them(end, true_end, possible):
    young = replace(P1, index=3)
    found = guessed(replace(young, end=end), replace(young, end=true_end))
    assert found and ("RULES" in causes(found)) is possible


@pytest.mark.parametrize(
    ("end", "possible"),
    [(date(2025, 7, 19), False), (date(2026, 7, 19), True), (date(2028, 7, 19), False)],
)
def test_the_uplift_is_guessed_only_in_the_year_after_it(end, possible):
    found = guessed(replace(P1, dwz=2063, index=15, end=end))
    assert found and ("UPLIFT" in causes(found)) is possible
