"""Guesses that depend on when the event ended: another edition of the rules, and the uplift."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from pydwz.difference import plausibility
from pydwz.difference.findings import Cause
from pydwz.difference.inputs import Change, Inputs
from pydwz.difference.official import Official
from pydwz.dwz import LOWEST_DWZ, REFORM, Rules, Scale, rules_for, uplift
from pydwz.dwz import rules as editions
from pydwz.dwz.rules import rules_on_scale
from pydwz.text import ENGLISH, GERMAN, Text

# The DSB may have a last day that is some weeks off the player's own last game.
LEEWAY = timedelta(31)
# A season that began before the uplift is over by then, and its lists are out of use.
LAST_OLD_LIST = REFORM + timedelta(365)


class Period(NamedTuple):
    """The days on which the event may officially have ended."""

    first: date
    last: date

    @classmethod
    def of(cls, end: date, is_assumed: bool, official: Official) -> Period:
        """An assumed `end` is today, and what has been rated is over."""
        if official.end:
            return cls(official.end, official.end)
        return cls(date.min, end) if is_assumed else cls(end - LEEWAY, end + LEEWAY)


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


def _editions(inputs: Inputs, period: Period) -> Iterator[Change]:
    """Each other one that is in force on some day of the period."""
    if period.first < REFORM <= period.last and (change := other_rules(inputs)):
        yield change
    for rules in editions.RULE_SETS if inputs.rules.scale is Scale.NEW else ():
        in_force = rules_for(period.first).start <= rules.start <= period.last
        if in_force and rules.scale is Scale.NEW and rules.start != inputs.rules.start:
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


def _uplifts(inputs: Inputs, official: Official, opponents_too: bool) -> Iterator[Change]:
    """Ratings taken from a list from before the uplift."""
    own = lifted = inputs._replace(rules=rules_on_scale(Scale.NEW, inputs.rules.start))
    if inputs.old and not official.old:
        own = own._replace(
            old=uplift(inputs.old)[0], k_index=own.k_index + (not official.index_before)
        )
    if opponents_too:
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


def dated(
    inputs: Inputs, official: Official, period: Period, opponents_too: bool
) -> Iterator[Change]:
    """Those that the period leaves possible."""
    for change in _editions(inputs, period):
        yield change._replace(weight=plausibility.OTHER_RULES)
    uplifts = list(_carried_as_noted(inputs))
    if period.last >= REFORM and period.first <= LAST_OLD_LIST:
        uplifts += _uplifts(inputs, official, opponents_too)
    yield from (change._replace(weight=plausibility.UPLIFT) for change in uplifts)
