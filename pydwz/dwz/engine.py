"""The one evaluation, on arrays: for a player, a tournament or thousands of them at once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import (
    Bools,
    Field,
    Floats,
    Games,
    Ints,
    Pairs,
    padded,
    pick,
    round_half_up,
    sums,
)
from pydwz.dwz.coefficient import Coefficients, coefficients, meets_expectation
from pydwz.dwz.first_rating import FirstRatings, first_ratings
from pydwz.dwz.performance import performances
from pydwz.dwz.rules import PERFORMANCE_GAMES, Rules
from pydwz.dwz.solver import PORTAL, Arithmetic

# An opponent who does not count stands so high that P is exactly 0, which saves masking it.
OUT_OF_REACH = 1 << 24


@dataclass(slots=True)
class Outcome:
    """Every step of an evaluation, with one element per player of the field.

    `rated`, `rating` and `index` are as after the event, and `counts_as` is the rating at which
    established opponents count the player. `first` tells of those who were unrated. The rest is
    for the established and is 0 or meaningless for others: `plain_expected` is We without the
    Sonderwertung, `surplus` is W − We, `performance` is NaN where there is none, `rounded` is Rn
    before the floor.
    """

    rated: Bools
    rating: Ints
    index: Ints
    counts_as: Floats
    first: FirstRatings
    games: Ints
    halves: Ints
    expected: Floats
    plain_expected: Floats
    surplus: Floats
    on_target: Bools
    performance: Floats
    performance_average: Floats
    special: Bools
    coefficients: Coefficients
    unrounded: Floats
    rounded: Ints


def follow_up(rating: Ints, k: Floats, surplus: Floats) -> Floats:
    """Rn = R0 + K·(W − We), unrounded (Folge-DWZ, 3.5.2)."""
    return rating + k * surplus


def rounded_and_floored(
    unrounded: Floats, like: Ints, rules: Rules, arithmetic: Arithmetic
) -> tuple[Ints, Ints]:
    """Rn as a whole number, of the type of `like`, and the same held at the lowest DWZ."""
    nearest = np.rint(unrounded.round(9)) if arithmetic.half_even else round_half_up(unrounded)
    rounded = nearest.astype(like.dtype)
    return rounded, np.maximum(rounded, rules.lowest) if rules.floor else rounded


def _with_newcomers(field: Field, first: FirstRatings) -> tuple[Bools, Ints]:
    if not len(first.players):
        return field.rated, field.rating
    rated, rating = field.rated.copy(), field.rating.copy()
    rated[first.players] = first.stage > 0
    rating[first.players] = first.rating
    return rated, rating


@lru_cache(maxsize=8)
def _table(arithmetic: Arithmetic, margin: int) -> Pairs:
    """By difference, with D = 0 in the middle: P as it counts, and P(D + margin).

    A performance is above the margin only where W is above the sum of the latter.
    """
    differences = np.arange(-curve.REACH - abs(margin), curve.REACH + abs(margin) + 1)
    counting = arithmetic.printed(curve.whole_expectation(differences))
    return np.asarray(counting + 1j * curve.whole_expectation(differences + margin))


def _look_up(field: Field, rated: Bools, rating: Ints, table: Pairs) -> tuple[Ints, Pairs]:
    """1 for each slot that counts for a follow-up rating, and each player's `_table` sum."""
    theirs = padded(np.where(rated, rating, OUT_OF_REACH), OUT_OF_REACH)
    own = np.where(field.rated, field.rating + len(table) // 2, -OUT_OF_REACH)
    place = pick(theirs, field.opponent)
    np.subtract(field.for_slots(own), place, out=place)
    return (place > -OUT_OF_REACH // 2).view(np.int8), field.total(table, place)


def _special_correction(
    field: Field, special: Ints, counts_as: Floats, arithmetic: Arithmetic
) -> Floats:
    """What the Sonderwertung (3.6.3) of these players changes in each established player's We."""
    player, opponent = field.games_against(special)
    own = field.rating[player]
    raised = arithmetic.printed(curve.expectation(own - counts_as[opponent]))
    plain = arithmetic.printed(curve.whole_expectation(own - field.rating[opponent]))
    return sums((raised - plain) * field.rated[player], player, len(counts_as))


def rate(field: Field, rules: Rules, arithmetic: Arithmetic = PORTAL) -> Outcome:
    """Evaluate every event of the field. No event's result depends on the others."""
    first = first_ratings(field, field.rating, rules, arithmetic)
    rated, rating = _with_newcomers(field, first)
    table = _table(arithmetic, rules.special_margin)
    counted, totals = _look_up(field, rated, rating, table)
    games, halves = field.count(counted), field.count(field.halves * counted)
    points = halves * 0.5

    wanted = (games >= PERFORMANCE_GAMES) & (halves > 0)
    plain = totals.real
    if not arithmetic.every_performance:
        wanted &= rules.special and totals.imag < points
    performance, average = np.full((2, len(rated)), np.nan)
    special = np.zeros(len(rated), np.bool_)
    if len(players := wanted.nonzero()[0]):
        player, opponent, scored = field.games_of(players, rated)
        own_games = Games.against(player, scored, pick(rating, opponent).astype(np.float64))
        found, average[players] = performances(own_games, len(players), arithmetic)
        performance[players], gain = found, round_half_up(found) - field.rating[players]
        special[players] = rules.special and gain > rules.special_margin
    raised = special.nonzero()[0]

    if len(raised) and rules.special_reaches_newcomers and len(first.players):
        established = np.where(special, performance, field.rating)
        first = first_ratings(field, established, rules, arithmetic)
        rated, rating = _with_newcomers(field, first)
        plain = _look_up(field, rated, rating, table)[1].real
    counts_as, expected = rating.astype(np.float64), plain
    if len(raised):
        counts_as[raised] = performance[raised]
        expected = plain + _special_correction(field, raised, counts_as, arithmetic)

    surplus = points - expected
    on_target = meets_expectation(surplus)
    parts = coefficients(field.rating, field.index, field.age, games, on_target, rules)
    unrounded = follow_up(field.rating, parts.k, surplus)
    rounded, new = rounded_and_floored(unrounded, rating, rules, arithmetic)
    active = games > 0
    index = field.index + active
    index[first.players] = first.stage > 0
    return Outcome(
        rated=rated,
        rating=np.where(active, new, rating),
        index=index,
        counts_as=counts_as,
        first=first,
        games=games,
        halves=halves,
        expected=expected,
        plain_expected=plain,
        surplus=surplus,
        on_target=on_target,
        performance=performance,
        performance_average=average,
        special=special,
        coefficients=parts,
        unrounded=unrounded,
        rounded=rounded,
    )
