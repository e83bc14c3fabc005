"""The most plausible changes that would give the official figure, where nothing shows the cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

from pydwz.difference import plausibility
from pydwz.difference.dated import Period, dated
from pydwz.difference.findings import Cause, Guess
from pydwz.difference.inputs import Change, Inputs, Trial, try_out
from pydwz.difference.official import Official, as_printed
from pydwz.difference.search import candidates, open_scales
from pydwz.difference.sheet import counted, not_counted, other_result
from pydwz.difference.typos import typos
from pydwz.dwz.coefficient import HIGHEST_INDEX, JUNIOR_UP_TO, YOUTH_UP_TO
from pydwz.dwz.event import ASSUMED_AGE
from pydwz.text import ENGLISH, Text

MOST_GUESSES, MOST_OF_A_KIND = 8, 2
# Among more games, so many would fit by chance that naming one says nothing.
MOST_GAMES_NAMED = 40
AGES = {
    YOUTH_UP_TO: Text(f"bis {YOUTH_UP_TO}", f"up to {YOUTH_UP_TO}"),
    JUNIOR_UP_TO: Text(f"21 bis {JUNIOR_UP_TO}", f"21 to {JUNIOR_UP_TO}"),
    ASSUMED_AGE: Text(f"über {JUNIOR_UP_TO}", f"over {JUNIOR_UP_TO}"),
}


def agrees(trial: Trial, inputs: Inputs, official: Official) -> bool:
    """Whether no published total speaks against it."""
    if official.games not in (None, trial.n) or official.points not in (None, trial.halves / 2):
        return False
    return not (inputs.old and official.expected) or as_printed(trial.expected, official.expected)


def single_games(inputs: Inputs) -> Iterator[Change]:
    """Each way in which one game may count differently."""
    for place, game in enumerate(inputs.games if len(inputs.games) <= MOST_GAMES_NAMED else ()):
        if game.counted:
            yield not_counted(inputs, place)
            yield from (other_result(inputs, place, h) for h in (2, 1, 0) if h != game.halves)
        elif game.rating:
            results = (2, 1, 0) if game.halves is None else (game.halves,)
            yield from (counted(inputs, place, game.rating, halves) for halves in results)


def personal(
    inputs: Inputs,
    fits: Callable[[Trial, Inputs], bool],
    index_known: bool,
    assumed: tuple[str, ...] = (),
) -> list[Change]:
    """Another index or age that fits; both at once only where neither will do alone."""
    if not inputs.old:
        return []
    own_age = next(age for age in AGES if inputs.age <= age or age == ASSUMED_AGE)
    own_index = min(inputs.k_index, HIGHEST_INDEX)
    indexes = [own_index] if index_known else range(1, HIGHEST_INDEX + 1)
    variants = [inputs._replace(age=age, k_index=index) for age in AGES for index in indexes]
    fitting = [v for v, trial in zip(variants, try_out(variants), strict=True) if fits(trial, v)]
    simple = [v for v in fitting if v.age == own_age or v.k_index == own_index]
    changes = []
    for (age, same_index), group in groupby(
        simple or fitting, lambda v: (v.age, v.k_index == own_index)
    ):
        found = list(group)
        low, high = (
            f"{v.k_index}{'+' * (v.k_index == HIGHEST_INDEX)}" for v in (found[0], found[-1])
        )
        de, en = (low, low) if low == high else (f"{low} bis {high}", f"{low} to {high}")
        weight = 1 if same_index else len(found) * plausibility.of_index(assumed)
        if age == own_age:
            text = Text(f"Der alte Index ist {de}.", f"The old index is {en}.")
            changes.append(
                Change(found[0], Cause.INDEX, text, value=found[0].k_index, weight=weight)
            )
        else:
            de, en = ("", "") if same_index else (f", der alte Index {de}", f", the old index {en}")
            text = Text(f"Das Alter ist {AGES[age].de}{de}.", f"The age is {AGES[age].en}{en}.")
            weight *= plausibility.of_age(age, assumed)
            changes.append(Change(found[0], Cause.AGE, text, value=age, weight=weight))
    return changes


def guesses(
    inputs: Inputs,
    official: Official,
    reached: int | None,
    assumed: tuple[str, ...],
    period: Period,
) -> tuple[Guess, ...]:
    """The most plausible first."""
    target = official.new or 0
    rises, few = target > (reached or 0), len(inputs.games) <= MOST_GAMES_NAMED

    def fits(trial: Trial, variant: Inputs) -> bool:
        same_factor = not (variant.old and official.factor) or trial.factor == official.factor
        return trial.new == target and same_factor and agrees(trial, variant, official)

    changes = list(dated(inputs, official, period, few and not official.sheet))
    if few and not official.sheet and inputs.expected is None:
        singles = single_games(inputs)
        changes += (c._replace(weight=plausibility.of_single_game(c, inputs)) for c in singles)
        if reached and official.average is None:
            changes += typos(inputs, inputs.old or target, rises)
    values = list(candidates(list(open_scales(inputs, official, rises)), target))
    variants = [change.inputs for change in changes] + [s.vary(value) for s, value in values]
    fitting = list(map(fits, try_out(variants), variants))
    found = [change for change, fit in zip(changes, fitting, strict=False) if fit]
    hits = (hit for hit, fit in zip(values, fitting[len(changes) :], strict=True) if fit)
    for scale, group in groupby(hits, lambda hit: hit[0]):
        found.append(scale.guess([value for _, value in group]))
    if not official.factor:
        found += personal(inputs, fits, bool(official.index_before), assumed)
    return _ranked(found, inputs)


def _ranked(found: list[Change], inputs: Inputs) -> tuple[Guess, ...]:
    kinds: dict[Cause, list[Change]] = {}
    for change in sorted(found, key=lambda change: -change.weight):
        kinds.setdefault(change.cause, []).append(change)
    # These name no game, or one as an example, and so stand for all of their kind.
    if mistyped := kinds.get(Cause.OPPONENT):
        kinds[Cause.OPPONENT] = [mistyped[0]._replace(weight=sum(c.weight for c in mistyped))]
    if len(results := kinds.get(Cause.RESULT, [])) > MOST_OF_A_KIND:
        kinds[Cause.RESULT] = [_any_result(inputs, results)]
    kept = (change for kind in kinds.values() for change in kind[:MOST_OF_A_KIND])
    best = sorted(kept, key=lambda change: -change.weight)[:MOST_GUESSES]
    return tuple(Guess(c.cause, c.text, c.game, c.value) for c in best)


def _any_result(inputs: Inputs, results: list[Change]) -> Change:
    """Only the total matters, so the figure cannot tell which game it is."""
    one = results[0]
    more = (one.value or 0) - (inputs.games[one.game or 0].halves or 0)
    points = ENGLISH.points(abs(more))
    text = Text(
        f"Ein Ergebnis ist anders gemeldet: {points} Punkt {'mehr' if more > 0 else 'weniger'}.",
        f"One result is reported differently: {points} point {'more' if more > 0 else 'less'}.",
    )
    return Change(one.inputs, Cause.RESULT, text, weight=sum(c.weight for c in results))
