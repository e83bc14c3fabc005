"""The first DWZ (Erst-DWZ, 3.4): two stages, one joint iteration, one correction."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from pydwz.dwz.arrays import NOBODY, Bools, Field, Floats, Games, Ints, padded, pick, round_half_up
from pydwz.dwz.rules import HURDLE_GAMES, Rules
from pydwz.dwz.solver import Arithmetic, fictitious_draws, solve

UNCORRECTED_FROM = 2000
OLD_UNCORRECTED_FROM = 800


@dataclass(slots=True)
class FirstRatings:
    """One element for each of `players`, the field's unrated, in order.

    Stage 0 is still unrated: `games` and `halves` then count towards the hurdle, and `to_carry`
    has the games of this event that are kept, numbered as in the field. `unbounded` players had no
    finite rating without a fictitious draw, though they dropped points. That draw is against
    `average`.
    """

    players: Ints
    stage: Ints
    games: Ints
    halves: Floats
    start_average: Floats
    start: Floats
    fictitious_draw: Bools
    average: Floats
    unbounded: Bools
    passes: Ints
    unsettled: Bools
    iterated: Floats
    rating: Ints
    to_carry: Games


_EMPTY: Any = np.empty(0, np.intp)
NO_FIRST_RATINGS = FirstRatings(
    **{field.name: _EMPTY for field in fields(FirstRatings) if field.name != "to_carry"},
    to_carry=Games.none(),
)


def correct(iterated: Floats, rules: Rules) -> Floats:
    """Lift a low result Ri of the iteration (Anhang 1.2.2). Rounds nothing."""
    held = np.maximum(iterated, 0) if rules.first_floor else iterated
    if rules.formula == "E":
        return np.where(rules.first_floor & (held < OLD_UNCORRECTED_FROM), 700 + held / 8, held)
    r = rules.r if rules.first_lift_r else 0
    lifted = held + r * np.maximum(UNCORRECTED_FROM - held, 0)
    low = rules.lowest + r * (UNCORRECTED_FROM - rules.lowest) * held / max(rules.lowest, 1)
    return np.where(rules.first_floor & (held < rules.lowest), low, lifted)


def passes_hurdle(count: Ints, halves: Floats, rules: Rules) -> Bools:
    """Five games with at least half a point (3.4)."""
    enough = (count >= HURDLE_GAMES) & (halves > 0)
    return enough if rules.perfect_score_qualifies else enough & (halves < 2 * count)


def _bounded(games: Games, anchored: Bools) -> Bools:
    """Who has a chain of dropped points that ends at a fixed rating or a fictitious draw.

    The `anchored` dropped points to a fixed rating, or have such a draw themselves.
    """
    bounded = anchored.copy()
    still_open = ((games.halves < 2) & pick(~bounded, games.player)).nonzero()[0]
    player, rival = games.player[still_open], games.rival[still_open]
    while len(reached := bounded[rival].nonzero()[0]):
        bounded[player[reached]] = True
        still_open = (~bounded[player]).nonzero()[0]
        player, rival = player[still_open], rival[still_open]
    return bounded


def _games(field: Field, players: Ints, established: Floats | Ints) -> tuple[Games, Games]:
    """The games that these unrated played and those that they carried in, numbered from 0."""
    place = np.full(len(field.rated), NOBODY, np.intp)
    place[players] = np.arange(len(players))
    fixed = established.astype(np.float64)
    fixed[players] = 0
    player, opponent, halves = field.games_of(players)
    carried = field.carried
    return (
        Games(player, halves, pick(fixed, opponent), pick(place, opponent)),
        Games(place[carried.player], carried.halves, carried.rating, carried.rival),
    )


def first_ratings(
    field: Field, established: Floats | Ints, rules: Rules, arithmetic: Arithmetic
) -> FirstRatings:
    """Rate the unrated, against the others at their ratings in `established`."""
    players = (~field.rated).nonzero()[0]
    if not (size := len(players)):
        return NO_FIRST_RATINGS
    played, carried = _games(field, players, established)
    games = played + carried

    stage = np.zeros(size, np.int8)
    start, start_average = np.zeros(size), np.zeros(size)
    known = games.where(games.rival == NOBODY)
    count, scored = known.tally(size)
    dropped_to_fixed = scored < 2 * count
    for number in (1, 2):
        if number == 2:
            ready = padded(stage > 0, True)
            waiting = games.where(pick(~ready, games.player))
            known = waiting.where(ready[waiting.rival])
            count, scored = known.tally(size)
        new = passes_hurdle(count, scored, rules).nonzero()[0]
        if not len(new):
            break
        ratings = known.rating if number == 1 else known.opponent_ratings(start)
        average = arithmetic.average(known.total(ratings, size)[new], count[new])
        start[new] = arithmetic.start_value(average, scored[new], count[new])
        start_average[new], stage[new] = average, number
        if len(new) == size:
            break

    qualified = stage > 0
    joint, kept = games, NO_FIRST_RATINGS.to_carry
    if np.count_nonzero(qualified) < size:
        ready = padded(qualified, True)
        joint = games.where(pick(ready, games.player) & pick(ready, games.rival))
        kept = played.where(pick(~ready, played.player))
        kept = kept.where(padded(stage == 1, True)[kept.rival])
    joint_count, joint_scored = joint.tally(size)
    perfect = qualified & (joint_scored == 2 * joint_count)
    unbounded = qualified & ~_bounded(joint, perfect | dropped_to_fixed)
    drawn, average = perfect | unbounded, np.zeros(size)
    if np.count_nonzero(drawn):
        own = joint.where(pick(drawn, joint.player))
        average = arithmetic.average(own.total(own.opponent_ratings(start), size), joint_count)
        joint += fictitious_draws(drawn, average)
    tally = joint_count + drawn, joint_scored + drawn
    solution = solve(joint, *tally, start, field.event[players], arithmetic)
    rating = round_half_up(correct(round_half_up(solution.value), rules))
    return FirstRatings(
        players=players,
        stage=stage,
        games=np.where(qualified, joint_count, count),
        halves=np.where(qualified, joint_scored, scored),
        start_average=start_average,
        start=start,
        fictitious_draw=drawn,
        average=average,
        unbounded=unbounded,
        passes=solution.passes,
        unsettled=solution.unsettled,
        iterated=solution.value,
        rating=rating.astype(field.rating.dtype),
        to_carry=Games.against(players[kept.player], kept.halves, kept.opponent_ratings(rating)),
    )
