"""Reads the form as the page sends it: named fields, and rows of games."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NotRequired, TypedDict

from pydwz.calculator import Entry, OwnGame
from pydwz.dwz import OldScaleError, rules_for, uplift
from pydwz.dwz.event import check_scale
from pydwz.model import Score
from pydwz.notation.games import read_games
from pydwz.notation.link import read_player
from pydwz.notation.shorthand import LETTERS, Scale
from pydwz.notation.values import write_rating
from pydwz.text import InputError, Text

SCORES = {letter: score for score, letter in LETTERS.items()} | {"k": Score.FORFEIT_WIN}
LOWEST_LIKELY_DWZ = 351


class Row(TypedDict):
    """`result` is a letter of the shorthand, or empty. Either text may hold a whole list.

    `pressedLast` tells that the result's button was used after the last typing in the row.
    """

    dwz: str
    elo: str
    result: str
    pressedLast: NotRequired[bool]


@dataclass(frozen=True)
class Mistake:
    """A message for a field, or for a row's field. `offer` is a text to put there instead."""

    text: Text
    field: str
    row: int | None = None
    offer: str | None = None


@dataclass
class Form:
    """`entry` is None if a mistake touches the result. `games` has those of each row."""

    entry: Entry | None = None
    games: list[tuple[OwnGame, ...]] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)


def write_row(game: OwnGame) -> Row:
    dwz = str(game.dwz or ("" if game.elo else "o"))
    return {"dwz": dwz, "elo": str(game.elo or ""), "result": LETTERS[game.score]}


def _games_in(row: Row, scale: Scale) -> tuple[OwnGame, ...]:
    try:
        return read_games(row[scale], scale)
    except InputError as error:
        raise InputError(error.text, scale) from None


def read_row(row: Row) -> tuple[OwnGame, ...]:
    """Usually one game, of which the two fields hold the two ratings.

    Of a typed result and a pressed button, the later one holds.
    """
    left, right = _games_in(row, "dwz"), _games_in(row, "elo")
    pressed = SCORES.get(row["result"])
    if not (left or right or pressed):
        return ()
    if len(left) > 1 or len(right) > 1:
        first, *more = left + right
    else:
        one, other = (games[0] if games else OwnGame() for games in (left, right))
        first = OwnGame(one.dwz or other.dwz, other.elo or one.elo, other.score or one.score)
        more = []
    if pressed and (first.score is None or (row.get("pressedLast") and not more)):
        first = replace(first, score=pressed)
    return (first, *more)


def _scale_mistake(dwz: int | None, index: int | None, end: date) -> Mistake | None:
    try:
        check_scale(dwz, rules_for(end))
    except OldScaleError as error:
        if dwz and dwz >= LOWEST_LIKELY_DWZ:
            return Mistake(error.text, "dwz", offer=write_rating(*uplift(dwz, index)))
        return Mistake(Text(f"Fehlt bei {dwz} eine Ziffer?", f"Is {dwz} missing a digit?"), "dwz")
    return None


def read_form(fields: dict[str, str], rows: list[Row], today: date) -> Form:
    """Find every mistake at once, so that each can be marked at its field."""
    form = Form()
    for number, row in enumerate(rows):
        try:
            form.games.append(read_row(row))
        except InputError as error:
            form.games.append(())
            form.mistakes.append(Mistake(error.text, error.field or "dwz", number))
    try:
        entry = read_player(fields, ())
    except ExceptionGroup as group:
        errors = [error for error in group.exceptions if isinstance(error, InputError)]
        form.mistakes += [Mistake(error.text, error.field or "dwz") for error in errors]
        return form

    end = entry.end or today
    if old := _scale_mistake(entry.dwz, entry.index, end):
        form.mistakes.append(old)
    for number, games in enumerate(form.games):
        lowest = min((game.dwz for game in games if game.dwz), default=None)
        if not entry.elo_only and (old := _scale_mistake(lowest, None, end)):
            form.mistakes.append(replace(old, row=number, offer=None if games[1:] else old.offer))

    # A rating that is still being typed, with no result yet, cannot change the result.
    unfinished = {
        mistake.row
        for mistake in form.mistakes
        if mistake.row is not None and _is_unfinished(rows[mistake.row])
    }
    if all(mistake.row in unfinished for mistake in form.mistakes):
        form.games = [() if n in unfinished else games for n, games in enumerate(form.games)]
        form.entry = replace(entry, games=tuple(game for games in form.games for game in games))
    return form


def _is_unfinished(row: Row) -> bool:
    texts = (row["dwz"].strip(), row["elo"].strip())
    return not row["result"] and all(re.fullmatch(r"\d{0,3}", text) for text in texts)
