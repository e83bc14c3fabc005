"""The one evaluation, on arrays: for a player, a tournament or thousands of them at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import Bools, Field, Floats, Games, Ints, padded, pick, round_half_up
from pydwz.dwz.coefficient import Coefficients, coefficients
from pydwz.dwz.first_rating import FirstRatings, first_ratings
from pydwz.dwz.performance import performances
from pydwz.dwz.rules import PERFORMANCE_GAMES, Rules
from pydwz.dwz.solver import PORTAL, Arithmetic

# An opponent who does not count stands so high that P is exactly 0, which saves masking it.
OUT_OF_REACH = 1 << 24


@dataclass(frozen=True)
class Outcome:
    """Every step of an evaluation, with one element per player of the field.

    `rated`, `rating` and `index` are as after the event, and `counts_as` is the rating at which
    established opponents count the player. `first` tells of those who were unrated. The rest is
    for the established and is 0 or meaningless for others: `plain_expected` is We without the
    Sonderwertung, `performance` is NaN where there is none, `rounded` is Rn before the floor.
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
    rated, rating = field.rated.copy(), field.rating.copy()
    rated[first.players] = first.stage > 0
    rating[first.players] = first.rating
    return rated, rating


def _differences(field: Field, rated: Bools, rating: Ints) -> Ints:
    """D in every slot; hugely negative where the game is no part of a follow-up rating."""
    theirs: Ints = pick(padded(np.where(rated, rating, OUT_OF_REACH), OUT_OF_REACH), field.opponent)
    own = field.for_slots(np.where(field.rated, field.rating, -OUT_OF_REACH))
    return np.subtract(own, theirs, out=theirs)


def _special_correction(
    field: Field, special: Bools, counts_as: Floats, differences: Ints, arithmetic: Arithmetic
) -> Floats:
    """What the Sonderwertung (3.6.3) changes in each established player's We."""
    size = len(special)
    slots = pick(padded(special, False), field.opponent).ravel().nonzero()[0]
    player, opponent = field.owners(slots), field.opponent.ravel()[slots]
    raised = arithmetic.printed(curve.expectation(field.rating[player] - counts_as[opponent]))
    plain = arithmetic.printed(curve.whole_expectation(differences.ravel()[slots]))
    change = (raised - plain) * field.rated[player]
    return np.bincount(player, change, size).astype(np.float64, copy=False)


def rate(field: Field, rules: Rules, arithmetic: Arithmetic = PORTAL) -> Outcome:
    """Evaluate every event of the field. No event's result depends on the others."""
    first = first_ratings(field, field.rating.astype(np.float64), rules, arithmetic)
    rated, rating = _with_newcomers(field, first)
    differences = _differences(field, rated, rating)
    counted = differences > -OUT_OF_REACH // 2
    games = field.count(counted)
    halves = field.count(field.halves * counted)
    points = halves * 0.5

    wanted = (games >= PERFORMANCE_GAMES) & (halves > 0)
    if not arithmetic.every_performance:
        wanted &= rules.special and (
            field.total(curve.whole_expectation(differences, rules.special_margin)) < points
        )
    performance, average = np.full((2, len(rated)), np.nan)
    special = np.zeros(len(rated), np.bool_)
    if len(players := wanted.nonzero()[0]):
        player, opponent, scored = field.games_of(players, rated)
        own_games = Games.against(player, scored, rating[opponent].astype(np.float64))
        performance[players], average[players] = performances(own_games, len(players), arithmetic)
        gain = round_half_up(performance[players]) - field.rating[players]
        special[players] = rules.special and gain > rules.special_margin
    any_special = np.count_nonzero(special)

    if any_special and rules.special_reaches_newcomers:
        raised = np.where(special, performance, field.rating)
        first = first_ratings(field, raised, rules, arithmetic)
        rated, rating = _with_newcomers(field, first)
        differences = _differences(field, rated, rating)
    counts_as = np.where(special, performance, rating)
    expected = plain = field.total(arithmetic.printed(curve.whole_expectation(differences)))
    if any_special:
        expected = plain + _special_correction(field, special, counts_as, differences, arithmetic)

    surplus = points - expected
    parts = coefficients(field.rating, field.index, field.age, games, surplus >= 0, rules)
    unrounded = follow_up(field.rating, parts.k, surplus)
    rounded, new = rounded_and_floored(unrounded, rating, rules, arithmetic)
    active = games > 0
    return Outcome(
        rated=rated,
        rating=np.where(active, new, rating),
        index=np.where(field.rated, field.index + active, rated),
        counts_as=counts_as,
        first=first,
        games=games,
        halves=halves,
        expected=expected,
        plain_expected=plain,
        performance=performance,
        performance_average=average,
        special=special,
        coefficients=parts,
        unrounded=unrounded,
        rounded=rounded,
    )
