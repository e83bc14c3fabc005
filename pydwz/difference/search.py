"""Guesses with a number in them: which start or opponent's rating would give the figure."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from pydwz.difference import plausibility
from pydwz.difference.findings import Cause
from pydwz.difference.inputs import Change, Inputs, OneGame, try_out
from pydwz.difference.official import Official
from pydwz.model import RATINGS
from pydwz.text import ENGLISH, Text

REACH = 400
# One opponent's rating moves the result by about a tenth as much.
ONE_OPPONENT_STEP = 5
OPPONENTS_TRIED = 2


class Scale(NamedTuple):
    """A number to search for among `values`; the one nearest to `usual` is offered.

    Its cause has this `frequency`, and then lies about `spread` from `usual`.
    """

    vary: Callable[[int], Inputs]
    tell: Callable[[Inputs, int], Change]
    values: range
    usual: int
    frequency: float
    spread: float = plausibility.OPPONENT_SPREAD

    def guess(self, fitting: list[int]) -> Change:
        value = min(fitting, key=lambda value: abs(value - self.usual))
        share = self.values.step * sum(
            plausibility.density(v - self.usual, self.spread) for v in fitting
        )
        return self.tell(self.vary(value), value)._replace(weight=self.frequency * share)


def _started(inputs: Inputs, old: int) -> Change:
    text = Text(
        f"Die alte DWZ ist {old}, etwa nach einem anderen Turnier dazwischen.",
        f"The old DWZ is {old}, perhaps after another event in between.",
    )
    return Change(inputs, Cause.START, text, value=old)


def _shifted(inputs: Inputs, shift: int) -> Change:
    text = Text(
        f"Die Zahlen der Gegner haben sich geändert, im Schnitt um {ENGLISH.signed(shift)}.",
        f"The opponents' ratings have moved, by {ENGLISH.signed(shift)} on average.",
    )
    return Change(inputs, Cause.OPPONENTS, text, value=shift)


def _met(inputs: Inputs, place: int, rating: int) -> Inputs:
    return inputs.with_game(place, inputs.games[place]._replace(rating=rating, counted=True))


def _newcomer(place: int, inputs: Inputs, rating: int) -> Change:
    label = inputs.label(place)
    text = Text(
        f"{label.de} zählt, weil der Gegner eine Erst-DWZ von etwa {rating} bekam.",
        f"{label.en} counts because the opponent got a first DWZ of about {rating}.",
    )
    return Change(inputs, Cause.COUNTED, text, place, rating)


def _special(place: int, inputs: Inputs, rating: int) -> Change:
    label = inputs.label(place)
    text = Text(
        f"{label.de}: Der Gegner zählt per Sonderwertung mit seiner Leistung, etwa {rating}.",
        f"{label.en}: the Sonderwertung counts the opponent at a performance of about {rating}.",
    )
    return Change(inputs, Cause.SPECIAL, text, place, rating)


def _further(inputs: Inputs, halves: int, rating: int) -> Inputs:
    return inputs.with_game(len(inputs.games), OneGame(rating, halves, True))


def _missing(inputs: Inputs, rating: int) -> Change:
    points = ENGLISH.points(inputs.games[-1].halves or 0)
    de, en = ("", "") if inputs.old else (" oder Restpartie", " or carried game")
    text = Text(
        f"Es zählt eine weitere Partie{de}: {points} gegen etwa {rating}.",
        f"One further game{en} counts: {points} against about {rating}.",
    )
    return Change(inputs, Cause.GAMES, text, value=rating)


def open_scales(inputs: Inputs, official: Official, rises: bool) -> Iterator[Scale]:
    rules, old = inputs.rules, inputs.old
    lowest = rules.lowest if rules.floor else RATINGS[0]

    def around(middle: int, reach: int = REACH) -> range:
        return range(max(middle - reach, lowest), min(middle + reach + 1, RATINGS.stop))

    def about(values: range) -> range:
        return values[-values.start % ONE_OPPONENT_STEP :: ONE_OPPONENT_STEP]

    if old and not official.old:
        starts = around(old), old, plausibility.OTHER_START, plausibility.START_SPREAD
        yield Scale(lambda value: inputs._replace(old=value), _started, *starts)
    if official.sheet or inputs.expected is not None:
        return
    if official.average is None:
        shifts = range(-REACH // 2, REACH // 2 + 1)
        moved = plausibility.OPPONENTS_MOVED, plausibility.shift_spread(len(inputs.counted))
        yield Scale(lambda shift: inputs._replace(shift=shift), _shifted, shifts, 0, *moved)
    games = list(enumerate(inputs.games))
    unrated = [place for place, game in games if not game.rating and game.halves is not None]
    usual = old or official.new or lowest
    for place in unrated[:OPPONENTS_TRIED]:
        vary, values = partial(_met, inputs, place), about(around(usual, 2 * REACH))
        yield Scale(vary, partial(_newcomer, place), values, usual, plausibility.NEWCOMER_COUNTS)
    if rises and old and rules.special:
        # Likeliest to have played far above their rating: the weakest of those who scored.
        met = sorted((g.halves == 2, g.rating or 0, place) for place, g in games if g.counted)
        for _, rating, place in met[:OPPONENTS_TRIED]:
            least = rating + rules.special_margin + 1
            vary, values = partial(_met, inputs, place), about(range(least, least + REACH))
            tell = partial(_special, place)
            yield Scale(
                vary, tell, values, least, plausibility.SPECIAL, plausibility.SPECIAL_SPREAD
            )
    each = (plausibility.FURTHER_GAME if old else plausibility.CARRIED_GAME) / 3
    for halves in (2, 1, 0):
        yield Scale(partial(_further, inputs, halves), _missing, about(around(usual)), usual, each)


def candidates(scales: list[Scale], target: int) -> Iterator[tuple[Scale, int]]:
    """A coarse pass finds the stretches in which each scale can reach the target."""
    grids = [[*s.values[:: isqrt(len(s.values)) or 1], *s.values[-1:]] for s in scales]
    trials = iter(try_out([s.vary(v) for s, grid in zip(scales, grids, strict=True) for v in grid]))
    for scale, grid in zip(scales, grids, strict=True):
        points = [(value, next(trials).new) for value in grid]
        stretches = [
            range(low, high + 1, scale.values.step)
            for (low, one), (high, two) in pairwise(points)
            if one and two and min(one, two) <= target <= max(one, two)
        ]
        if stretches:
            nearest = min(stretches, key=lambda values: abs(values[len(values) // 2] - scale.usual))
            yield from ((scale, value) for value in nearest)
