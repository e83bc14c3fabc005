"""The simplest changes that would give the official figure, where nothing shows the cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

from pydwz.difference.findings import Cause, Guess
from pydwz.difference.inputs import Change, Inputs, Trial, try_out
from pydwz.difference.official import Official, as_printed
from pydwz.difference.search import candidates, open_scales
from pydwz.difference.sheet import counted, not_counted, other_result
from pydwz.dwz import LOWEST_DWZ, REFORM, Rules, Scale, rules_for, uplift
from pydwz.dwz import rules as editions
from pydwz.dwz.coefficient import HIGHEST_INDEX, JUNIOR_UP_TO, YOUTH_UP_TO
from pydwz.dwz.event import ASSUMED_AGE
from pydwz.dwz.rules import rules_on_scale
from pydwz.text import ENGLISH, GERMAN, Text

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


def _under(rules: Rules, inputs: Inputs) -> Change:
    day = REFORM if rules.scale is Scale.OLD else rules.start
    de, en = GERMAN.date(day), ENGLISH.date(day)
    if rules.scale is Scale.OLD:
        text = Text(f"Es gelten die Regeln von vor dem {de}.", f"The rules from before {en} apply.")
    else:
        text = Text(f"Es gelten die Regeln vom {de}.", f"The rules of {en} apply.")
    return Change(inputs._replace(rules=rules), Cause.RULES, text)


def other_rules(inputs: Inputs) -> Change | None:
    """Those on the other side of the reform."""
    if inputs.rules.scale is Scale.NEW:
        return _under(rules_on_scale(Scale.OLD, REFORM), inputs)
    is_low = inputs.old and inputs.old < LOWEST_DWZ
    return None if is_low else _under(rules_for(REFORM), inputs)


def _editions(inputs: Inputs) -> Iterator[Change]:
    """Each that may apply if the event ends on another day."""
    if change := other_rules(inputs):
        yield change
    for rules in editions.RULE_SETS if inputs.rules.scale is Scale.NEW else ():
        if rules.scale is Scale.NEW and rules.start != inputs.rules.start:
            yield _under(rules, inputs)


def _carried_as_noted(inputs: Inputs) -> Iterator[Change]:
    """Whether the DSB has uplifted the games that it had stored is not known."""
    carried = tuple(game._replace(rating=game.listed or game.rating) for game in inputs.carried)
    if carried != inputs.carried:
        text = Text(
            "Die Restpartien von vor dem 8. Juni 2026 sind nicht angehoben.",
            "The games carried from before 8 June 2026 are not uplifted.",
        )
        yield Change(inputs._replace(carried=carried), Cause.UPLIFT, text)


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
    inputs: Inputs, fits: Callable[[Trial, Inputs], bool], index_known: bool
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
        if age == own_age:
            text = Text(f"Der alte Index ist {de}.", f"The old index is {en}.")
            changes.append(Change(found[0], Cause.INDEX, text, value=found[0].k_index))
        else:
            de, en = ("", "") if same_index else (f", der alte Index {de}", f", the old index {en}")
            text = Text(f"Das Alter ist {AGES[age].de}{de}.", f"The age is {AGES[age].en}{en}.")
            changes.append(Change(found[0], Cause.AGE, text, value=age))
    return changes


def _uplifts(inputs: Inputs, official: Official) -> Iterator[Change]:
    """Ratings taken from a list from before the uplift."""
    own = lifted = inputs._replace(rules=rules_on_scale(Scale.NEW, inputs.rules.start))
    if official.end and inputs.rules.scale is Scale.OLD:
        return
    if inputs.old and not official.old:
        own = own._replace(
            old=uplift(inputs.old)[0], k_index=own.k_index + (not official.index_before)
        )
    if not official.sheet and len(inputs.games) <= MOST_GAMES_NAMED:
        games = (g._replace(rating=g.rating and uplift(g.rating)[0]) for g in inputs.games)
        lifted = lifted._replace(games=tuple(games))
    own_moves, others_move = own.old != inputs.old, lifted.games != inputs.games
    if own_moves and others_move:
        text = Text(
            f"Alle Zahlen sind angehoben (8. Juni 2026), die eigene auf {own.old}.",
            f"All ratings are uplifted (8 June 2026), the own one to {own.old}.",
        )
        yield Change(own._replace(games=lifted.games), Cause.UPLIFT, text, value=own.old)
    if own_moves:
        text = Text(
            f"Die alte DWZ ist auf {own.old} angehoben (8. Juni 2026).",
            f"The old DWZ is uplifted to {own.old} (8 June 2026).",
        )
        yield Change(own, Cause.UPLIFT, text, value=own.old)
    if others_move and (inputs.old or LOWEST_DWZ) >= LOWEST_DWZ:
        text = Text(
            "Die Zahlen der Gegner sind angehoben (8. Juni 2026).",
            "The opponents' ratings are uplifted (8 June 2026).",
        )
        yield Change(lifted, Cause.UPLIFT, text)


def guesses(
    inputs: Inputs, official: Official, reached: int | None, assumed: tuple[str, ...]
) -> tuple[Guess, ...]:
    """First the reform, then what was assumed, the games, and what contradicts the user's word."""
    target = official.new or 0

    def fits(trial: Trial, variant: Inputs) -> bool:
        same_factor = not (variant.old and official.factor) or trial.factor == official.factor
        return trial.new == target and same_factor and agrees(trial, variant, official)

    changes = [] if official.end else list(_editions(inputs))
    changes += (*_carried_as_noted(inputs), *_uplifts(inputs, official))
    if not official.sheet and inputs.expected is None:
        changes += single_games(inputs)
    values = list(candidates(list(open_scales(inputs, official, target > (reached or 0))), target))
    variants = [change.inputs for change in changes] + [s.vary(value) for s, value in values]
    fitting = list(map(fits, try_out(variants), variants))
    found = [change for change, fit in zip(changes, fitting, strict=False) if fit]
    hits = (hit for hit, fit in zip(values, fitting[len(changes) :], strict=True) if fit)
    for scale, group in groupby(hits, lambda hit: hit[0]):
        value = min((value for _, value in group), key=lambda value: abs(value - scale.usual))
        found.append(scale.tell(scale.vary(value), value))

    own = [] if official.factor else personal(inputs, fits, bool(official.index_before))
    open_ = {Cause.INDEX: "index" in assumed, Cause.AGE: "born" in assumed}
    dated = [change for change in found if change.cause in (Cause.RULES, Cause.UPLIFT)]
    found = [*dated, *(c for c in own if open_[c.cause]), *found[len(dated) :]]
    found += (change for change in own if not open_[change.cause])
    kinds: dict[Cause, list[Guess]] = {}
    for change in found:
        kinds.setdefault(change.cause, []).append(Guess(*change[1:]))
    if len(results := kinds.get(Cause.RESULT, [])) > MOST_OF_A_KIND:
        kinds[Cause.RESULT] = [_any_result(inputs, results[0])]
    return tuple(guess for kind in kinds.values() for guess in kind[:MOST_OF_A_KIND])[:MOST_GUESSES]


def _any_result(inputs: Inputs, one: Guess) -> Guess:
    """Only the total matters, so the figure cannot tell which game it is."""
    more = (one.value or 0) - (inputs.games[one.game or 0].halves or 0)
    points = ENGLISH.points(abs(more))
    text = Text(
        f"Ein Ergebnis ist anders gemeldet: {points} Punkt {'mehr' if more > 0 else 'weniger'}.",
        f"One result is reported differently: {points} point {'more' if more > 0 else 'less'}.",
    )
    return Guess(Cause.RESULT, text)
