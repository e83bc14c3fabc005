"""The development coefficient K (Entwicklungskoeffizient, 3.5.1), and its forerunner E."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pydwz.dwz.arrays import Bools, Floats, Ints, pick, round_half_up
from pydwz.dwz.curve import GRAIN
from pydwz.dwz.rules import Rules

YOUTH_UP_TO, JUNIOR_UP_TO = 20, 25
YOUTH_BONUS_BELOW, ADULT_BONUS_BELOW, BRAKE_BELOW = 2000, 1600, 1600
JUNIOR_ROW_BELOW, ADULT_ROW_BELOW = 2200, 2000
HIGHEST_INDEX = 11

JUNIOR_ROW, ADULT_ROW, STRONG_ROW = range(3)
J_BY_AGE = np.array([5] * (YOUTH_UP_TO + 1) + [10] * (JUNIOR_UP_TO - YOUTH_UP_TO) + [15])


@dataclass(slots=True)
class Coefficients:
    """K with its parts: `base`·`factor` + `addend` is `raw`, which rounded and limited is `value`.

    From 2026 these are K0, b, a and K itself, and `row` is the row of the K0 table. Before, they
    are (R0/1000)⁴ + J, fB, SBr and E, with K = 800/(E + n), and `row` is J.
    """

    row: Ints
    base: Floats
    factor: Floats
    addend: Floats
    raw: Floats
    value: Floats
    k: Floats


def meets_expectation(surplus: Floats) -> Bools:
    """W ≥ We, from W − We. With the printed table or a Sonderwertung, We's last digit is off."""
    return surplus > -GRAIN / 2


def coefficients(
    rating: Ints, index: Ints, age: Ints, games: Ints, on_target: Bools, rules: Rules
) -> Coefficients:
    """K for each player. `on_target` is W ≥ We."""
    if rules.fixed_k is not None:
        k = np.full(len(rating), float(rules.fixed_k))
        return Coefficients(np.zeros_like(age), k, np.ones_like(k), np.zeros_like(k), k, k, k)
    if rules.formula == "E":
        return _before_2026(rating.astype(np.float64), index, age, games, on_target, rules)
    return _from_2026(rating.astype(np.float64), index, age, on_target, rules)


def _from_2026(
    rating: Floats, index: Ints, age: Ints, on_target: Bools, rules: Rules
) -> Coefficients:
    adult = age > JUNIOR_UP_TO
    strong = (rating >= JUNIOR_ROW_BELOW) | (adult & (rating >= ADULT_ROW_BELOW))
    row = np.maximum(adult.view(np.int8) * ADULT_ROW, strong.view(np.int8) * STRONG_ROW)
    table = np.array(rules.k0, dtype=np.float64)
    k0 = pick(table, row * HIGHEST_INDEX - 1 + np.minimum(index, HIGHEST_INDEX))
    bonus, brake = np.zeros(len(k0)), np.ones(len(k0))
    if rules.bonus_a:
        youth = age <= YOUTH_UP_TO
        earning = (on_target & youth & (rating < YOUTH_BONUS_BELOW)).nonzero()[0]
        bonus[earning] = (YOUTH_BONUS_BELOW - pick(rating, earning)) / rules.t
        bonus[(on_target & ~youth & (rating < ADULT_BONUS_BELOW)).nonzero()[0]] = rules.a
    if rules.brake_b:
        braked = (~on_target & (rating < BRAKE_BELOW)).nonzero()[0]
        brake[braked] = np.maximum(pick(rating, braked) + rules.u, 0) / (BRAKE_BELOW + rules.u)
    raw = k0 * brake + bonus
    k = np.minimum(round_half_up(raw, 1), rules.k_max)
    return Coefficients(row, k0, brake, bonus, raw, k, k)


def _before_2026(
    rating: Floats, index: Ints, age: Ints, games: Ints, on_target: Bools, rules: Rules
) -> Coefficients:
    j = J_BY_AGE.take(age, mode="clip")
    base = np.square(np.square(rating / 1000)) + j
    hastened = ((age <= YOUTH_UP_TO) & on_target & rules.bonus_a).nonzero()
    braked = (~on_target & (rating < 1300) & rules.brake_b).nonzero()
    acceleration, brake = np.ones(len(base)), np.zeros(len(base))
    acceleration[hastened] = np.minimum(np.maximum(rating[hastened] / 2000, 0.5), 1)
    brake[braked] = np.exp((1300 - np.maximum(rating[braked], 0)) / 150) - 1
    raw = base * acceleration + brake
    ceiling = np.minimum(30, 5 * index)
    ceiling[braked] = 150
    e = np.maximum(np.minimum(round_half_up(raw), ceiling), 5)
    return Coefficients(j, base, acceleration, brake, raw, e, k_from_e(e, games))


def k_from_e(e: Floats, games: Ints) -> Floats:
    return 800 / (e + games)
