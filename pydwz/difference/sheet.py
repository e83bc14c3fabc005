"""Sets the official score sheet beside our games, and replaces them one by one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pydwz.difference.findings import Cause
from pydwz.difference.inputs import Change, Inputs, OneGame
from pydwz.difference.official import Official, OfficialGame, as_printed
from pydwz.dwz import curve
from pydwz.dwz.club_formula import logistic_expectation
from pydwz.notation.names import name_key
from pydwz.text import ENGLISH, GERMAN, Text

# How unlike two lines are, in rating points. From `TOO_UNLIKE` they are two games.
SAME_NAME, SAME_RATING, SAME_PLACE = -10_000, -300, -150
ONE_UNRATED, OTHER_RESULT, TOO_UNLIKE = 250, 200, 600


def _chance(difference: int) -> float:
    return float(curve.whole_expectation(np.array(difference)))


def trusted(official: Official) -> Official:
    """Without the sums of a sheet that do not mean what the evaluation's totals do.

    Its points may include forfeits, and club sites print a logistic estimate for We.
    """
    if not official.sheet:
        return official
    if official.games is None:
        official = replace(official, points=None)
    old = official.old
    if not old or not any(
        as_printed(logistic_expectation(old, [game.rating]), game.expected)
        and not as_printed(_chance(old - game.rating), game.expected)
        for game in official.sheet
        if game.rating and game.expected
    ):
        return official
    total, theirs = sum(game.expected or 0 for game in official.sheet), official.expected
    is_their_sum = theirs is not None and abs(total - theirs) <= 0.001 * len(official.sheet)
    sheet = tuple(replace(game, expected=None) for game in official.sheet)
    return replace(official, sheet=sheet, expected=None if is_their_sum else theirs)


def _rating(line: OfficialGame, old: int | None) -> int | None:
    """The sheet shows an opponent's old DWZ; only the We tells of a Sonderwertung or first DWZ."""
    if not (old and line.expected):
        return line.rating
    if line.rating and as_printed(_chance(old - line.rating), line.expected):
        return line.rating
    return max(round(old - float(curve.difference(np.array(line.expected)))), 1)


def _game(line: OfficialGame, rating: int | None) -> OneGame:
    played = line.score is not None and line.score.played
    return OneGame(rating, line.score and line.score.halves, played and bool(rating), line.name)


def _pairs(ours: Sequence[OneGame], theirs: Sequence[OneGame]) -> dict[int, int]:
    """For each of our games the official line that is most like it, the likest pairs first."""
    numbers: dict[str, int] = {"": 0}
    own, other = (
        np.array(
            [
                (g.rating or 0, -1 if g.halves is None else g.halves, place, name)
                for place, g in enumerate(games)
                for name in [numbers.setdefault(name_key(g.name), len(numbers))]
            ],
            np.intp,
        ).reshape(-1, 4)
        for games in (ours, theirs)
    )
    ratings, results, places, names = ((own[:, [n]], other[:, n]) for n in range(4))
    gap = np.abs(ratings[0] - ratings[1])
    unlike = np.where(gap == 0, SAME_RATING, np.where(ratings[0] * ratings[1], gap, ONE_UNRATED))
    unlike += OTHER_RESULT * ((results[0] != results[1]) & (results[0] >= 0))
    unlike += SAME_PLACE * (places[0] == places[1])
    unlike += SAME_NAME * ((names[0] == names[1]) & (names[0] > 0))
    words = [set(name.split()) for name in numbers]
    pairs: dict[int, int] = {}
    taken = set()
    for cell in unlike.ravel().argsort(kind="stable").tolist():
        place, line = divmod(cell, len(theirs))
        if len(pairs) == min(unlike.shape) or unlike.item(cell) >= TOO_UNLIKE:
            break
        if place not in pairs and line not in taken:
            one, two = words[own[place, 3]], words[other[line, 3]]
            if not (one and two and one.isdisjoint(two)):
                pairs[place] = line
                taken.add(line)
    return pairs


def _confirms(ours: OneGame, line: OfficialGame, official: Official, all_count: bool) -> bool:
    """Whether the line agrees with a rating that no sheet prints: a performance or first DWZ."""
    if not (ours.counted and ours.rating) or line.rating not in (None, ours.listed):
        return False
    if line.expected and official.old:
        return as_printed(_chance(official.old - ours.rating), line.expected)
    return bool(line.rating or line.expected or all_count)


def replace_games(inputs: Inputs, official: Official) -> Iterator[Change]:
    """Games are added before any is dropped, so that a first DWZ stays above its hurdle."""
    theirs = [_game(line, _rating(line, official.old)) for line in official.sheet]
    pairs = _pairs(inputs.games, theirs)
    played = [line.score is not None and line.score.played for line in official.sheet]
    dropped = []
    for place, ours in enumerate(inputs.games):
        game = None
        if (line := pairs.get(place)) is not None:
            game, printed = theirs[line], official.sheet[line]
            if played[line] and _confirms(ours, printed, official, official.games == sum(played)):
                game = game._replace(rating=ours.rating, counted=True)
        if game and game.counted:
            for change in _corrections(inputs, place, game):
                inputs = change.inputs
                yield change
        elif ours.counted:
            dropped.append(place)
    carried, paired = [game[:3] for game in inputs.carried], set(pairs.values())
    for line, game in enumerate(theirs):
        if line in paired or not game.counted:
            continue
        if inputs.old is None and game[:3] in carried:
            carried.remove(game[:3])
            continue
        inputs = inputs.with_game(len(inputs.games), game)
        who, points = f"{game.name} {game.rating}".strip(), GERMAN.points(game.halves or 0)
        text = Text(
            f"Offiziell zählt eine weitere Partie: {points} gegen {who}.",
            f"Officially one more game counts: {points} against {who}.",
        )
        yield Change(inputs, Cause.COUNTED, text)
    for place in dropped:
        yield (change := not_counted(inputs, place))
        inputs = change.inputs


def not_counted(inputs: Inputs, place: int) -> Change:
    label = inputs.label(place)
    text = Text(f"{label.de} ist nicht gewertet.", f"{label.en} is not counted.")
    without = inputs.with_game(place, inputs.games[place]._replace(counted=False))
    return Change(without, Cause.NOT_COUNTED, text, place)


def counted(inputs: Inputs, place: int, rating: int | None, halves: int | None) -> Change:
    label, points = inputs.label(place), GERMAN.points(halves or 0)
    text = Text(
        f"{label.de} ist gewertet: {points} gegen {rating}.",
        f"{label.en} is counted: {points} against {rating}.",
    )
    game = OneGame(rating, halves, True, inputs.games[place].name)
    return Change(inputs.with_game(place, game), Cause.COUNTED, text, place, rating)


def other_result(inputs: Inputs, place: int, halves: int) -> Change:
    label, game = inputs.label(place), inputs.games[place]
    theirs, ours = ENGLISH.points(halves), ENGLISH.points(game.halves or 0)
    text = Text(
        f"{label.de} zählt mit dem Ergebnis {theirs} statt {ours}.",
        f"{label.en} counts with the result {theirs}, not {ours}.",
    )
    changed = inputs.with_game(place, game._replace(halves=halves))
    return Change(changed, Cause.RESULT, text, place, halves)


def _corrections(inputs: Inputs, place: int, theirs: OneGame) -> Iterator[Change]:
    ours, label = inputs.games[place], inputs.label(place)
    if not ours.counted:
        yield counted(inputs, place, theirs.rating, theirs.halves)
        return
    if theirs.rating != ours.rating:
        inputs = inputs.with_game(place, ours._replace(rating=theirs.rating))
        text = Text(
            f"{label.de}: Der Gegner zählt mit {theirs.rating} statt {ours.rating}.",
            f"{label.en}: the opponent counts at {theirs.rating}, not {ours.rating}.",
        )
        yield Change(inputs, Cause.OPPONENT, text, place)
    if theirs.halves != ours.halves:
        yield other_result(inputs, place, theirs.halves or 0)
