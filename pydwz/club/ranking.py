"""Places from points and tie-breaks. Articles are those of FIDE's Handbook C.07."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple

from pydwz.club.tie_breaks import Contest, Encounter, Values
from pydwz.model import TieBreak
from pydwz.text import Text

Group = list[str]


class Place(NamedTuple):
    place: int
    shared: bool
    figures: tuple[float | None, ...]


class Measure(NamedTuple):
    """What a direct encounter compares, and the most that one more meeting could bring."""

    of: Callable[[Encounter], float]
    most: float


def rank(
    contest: Contest, first: Values, order: Sequence[TieBreak], boards: int = 0
) -> tuple[dict[str, Place], list[Text]]:
    """Everybody's place, best first, and which tie-breaks had to be passed over.

    The figure of a direct encounter is the place among the tied, or None if it parts nobody.
    `boards` is the size of a match, in a team event.
    """
    by_points = [Measure(lambda e: e.points or 0, contest.win)]
    if boards:  # 13.3.1
        by_points.append(Measure(lambda e: e.board_points or 0, boards))
    direct = {
        TieBreak.DIRECT_ENCOUNTER: by_points,
        TieBreak.BERLIN: [Measure(lambda e: e.berlin or 0, boards * (boards + 1) / 2)],
    }
    groups = _split(contest.encounters, first)
    columns: list[Values] = []
    problems: list[Text] = []
    for tie_break in order:
        if tie_break in direct:
            blind = [tie_break is TieBreak.BERLIN and _lacks_boards(contest, g) for g in groups]
            parted = [
                [group] if is_blind else _direct_encounter(contest, group, direct[tie_break])
                for group, is_blind in zip(groups, blind, strict=True)
            ]
            problems += [_passed_over(tie_break)] * any(blind)
            columns.append(
                {id_: n for parts in parted if len(parts) > 1 for id_, n, _ in _places(parts)}
            )
            groups = [part for parts in parted for part in parts]
        elif (values := contest.values(tie_break)) is not None:
            columns.append(values)
            groups = [part for group in groups for part in _split(group, values)]
        else:
            columns.append({})
            problems.append(_passed_over(tie_break))
    places = {
        id_: Place(place, shared, tuple(column.get(id_) for column in columns))
        for id_, place, shared in _places(groups)
    }
    return places, problems


def places_by(values: Values) -> list[tuple[str, int, bool]]:
    """Each id with its place and whether that is shared, the highest value first."""
    return _places(_split(values, values))


def _places(groups: list[Group]) -> list[tuple[str, int, bool]]:
    starts = accumulate(map(len, groups), initial=1)
    return [(id_, n, len(g) > 1) for g, n in zip(groups, starts, strict=False) for id_ in g]


def _split(ids: Iterable[str], values: Values) -> list[Group]:
    def key(id_: str) -> float:
        value = values[id_]
        return inf if value is None else -value

    group = list(ids)
    if len(group) == 1:
        return [group]
    return [list(part) for _, part in groupby(sorted(group, key=key), key)]


def _lacks_boards(contest: Contest, group: Group) -> bool:
    tied = set(group)
    return any(e.berlin is None and e.opponent in tied for i in tied for e in contest.encounters[i])


def _direct_encounter(contest: Contest, tied: Group, measures: list[Measure]) -> list[Group]:
    """Article 6, applied again to all whom it leaves level."""
    done: list[Group] = []
    waiting = [tied]
    while waiting:
        group = waiting.pop()
        for measure in measures if len(group) > 1 else ():
            if len(parts := _among(contest, group, measure)) > 1:
                waiting += reversed(parts)
                break
        else:
            done.append(group)
    return done


def _among(contest: Contest, group: Group, measure: Measure) -> list[Group]:
    members = set(group)
    scores: dict[str, float] = {}
    unmet = {}
    for id_ in group:
        results = defaultdict(list)
        for e in contest.encounters[id_]:
            # 6.1.1: a forfeit counts only where the pairings were fixed beforehand.
            if e.opponent in members and e.points is not None and (e.played or not contest.swiss):
                results[e.opponent].append(measure.of(e))
        # 6.1.2: those who met more than once get their average. Thirds must not part equals.
        scores[id_] = round(sum(sum(own) / len(own) for own in results.values()), 9)
        unmet[id_] = len(group) - 1 - len(results)
    if not any(unmet.values()):
        return _split(group, scores)
    # 6.3: he is first whom nobody could catch, whatever the missing games would have brought.
    ordered = sorted(group, key=lambda id_: -scores[id_])
    reach = [scores[id_] + unmet[id_] * measure.most for id_ in ordered]
    rivals = list(accumulate(reversed(reach), max))[::-1]
    clear = 0
    while clear + 1 < len(ordered) and scores[ordered[clear]] > rivals[clear + 1]:
        clear += 1
    rest = set(ordered[clear:])
    return [*([id_] for id_ in ordered[:clear]), [id_ for id_ in group if id_ in rest]]


def _passed_over(tie_break: TieBreak) -> Text:
    if tie_break is TieBreak.PROGRESSIVE:
        why = Text("Nicht jede Partie hat eine Runde", "not every game has a round")
    elif tie_break in (TieBreak.BLACK_GAMES, TieBreak.BLACK_WINS):
        why = Text("Die Farben sind nicht bekannt", "the colours are not known")
    elif tie_break in (TieBreak.BERLIN, TieBreak.BERLIN_OVERALL):
        why = Text("Nicht jeder Kampf hat seine Bretter", "not every match has its boards")
    else:
        why = Text("Nicht jeder hat eine Wertungszahl", "not everybody has a rating")
    return Text(
        f"„{tie_break.label.de}“ entfällt: {why.de}.",
        f'"{tie_break.label.en}" is passed over: {why.en}.',
    )
