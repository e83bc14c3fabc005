"""The form as the page sends and stores it, and what the text of one row means."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict

from pydwz.calculator import OwnGame
from pydwz.model import MAX_GAMES_PER_PLAYER, Score
from pydwz.notation.carried import EarlierGame, read_earlier
from pydwz.notation.lines import Unread
from pydwz.notation.link import read_name
from pydwz.notation.paste import Paste, account_for
from pydwz.notation.shorthand import LETTERS, Scale
from pydwz.notation.values import UNRATED, plain, read_date
from pydwz.text import InputError, refusal

SCORES = {letter: score for score, letter in LETTERS.items()} | {"k": Score.FORFEIT_WIN}
SCALES: tuple[Scale, Scale] = ("dwz", "elo")
UNPAIRED = "?"
Table = Literal["rows", "earlier"]
_RATING = re.compile(r"\d\.?\d{2,3}(?: *- *\d+)?")
_HEADING = re.compile(r"[\w -]*(?:elo|dwz|rating|rtg)\D*")


class Row(TypedDict):
    """`result` is a letter of the shorthand, or empty. Either text may hold a whole list.

    Only an earlier game has an `end`, and only another a `name`.
    Typing in the row clears the marks `pressedLast` (the
    result's button was used), `pasted` and `answers`. `lifted` is the DWZ that an uplift gave, and
    outlasts every edit; rows that were stored with `True` there mean their own.
    """

    dwz: str
    elo: str
    result: str
    end: NotRequired[str]
    name: NotRequired[str]
    pressedLast: NotRequired[bool]
    pasted: NotRequired[bool]
    lifted: NotRequired[str | bool]
    answers: NotRequired[dict[str, str]]


class Pasted(TypedDict):
    """The last paste, kept until it is dismissed. It became `count` games, or that many cells."""

    text: str
    kind: Literal["games", "column", "earlier"]
    scale: Scale
    count: int
    answers: dict[str, str]
    # The same games, in the same order, were there already.
    again: NotRequired[bool]


class Form(TypedDict):
    """`fields` has a link's keys, and `lifted`: whose DWZ was uplifted, "own" or "opponent"."""

    fields: dict[str, str]
    rows: list[Row]
    earlier: list[Row]
    pasted: Pasted | None


@lru_cache(maxsize=4 * MAX_GAMES_PER_PLAYER)
def _paste(text: str, scale: Scale, answers: tuple[tuple[str, str], ...]) -> tuple[Paste, Unread]:
    try:
        return account_for(text, scale, dict(answers))
    except InputError as error:
        error.field = scale
        raise


def paste_of(text: str, scale: Scale, answers: dict[str, str] | None) -> tuple[Paste, Unread]:
    """What was read, and each unread line with the reason why."""
    return _paste(text, scale, tuple(answers.items()) if answers else ())


def _games_in(row: Row, scale: Scale) -> tuple[OwnGame, ...]:
    """A line that was not read is a mistake, unless the report of a paste is about to name it."""
    if not (text := row[scale]):
        return ()
    paste, unread = paste_of(text, scale, row.get("answers"))
    if unread and not (paste.games and row.get("pasted")):
        place, cause = unread[0][0].place, unread[0][1].text
        if "\n" not in text.strip():
            raise InputError(cause, scale)
        raise refusal(f"{place.de}: {cause.de}", f"{place.en}: {cause.en}", scale)
    if paste.set_aside and not paste.games:
        raise refusal(
            "Darin steht keine Partie. Beispiel: 1750g 1620r 1800v",
            "There is no game in this. Example: 1750g 1620r 1800v",
            scale,
        )
    return paste.games


def _with_button(game: OwnGame, row: Row, alone: bool) -> OwnGame:
    """Of a typed result and a pressed button, the later one holds."""
    pressed = SCORES.get(row["result"])
    if pressed and (game.score is None or (row.get("pressedLast") and alone)):
        return OwnGame(game.dwz, game.elo, pressed, game.name)
    return game


def read_row(row: Row) -> tuple[OwnGame, ...]:
    """Usually one game, of which the two fields hold the two ratings."""
    left, right = _games_in(row, "dwz"), _games_in(row, "elo")
    if left and right:
        if left[1:] or right[1:]:
            raise refusal(
                "Neben vorhandene Partien passt nur eine Spalte von Zahlen. Eine Liste mit "
                "Ergebnissen gehört in eine leere Zeile.",
                "Only a column of ratings fits beside existing games. A list with results "
                "belongs in an empty row.",
                "dwz" if left[1:] else "elo",
            )
        one, other = left[0], right[0]
        left = (OwnGame(one.dwz or other.dwz, other.elo or one.elo, other.score or one.score),)
    games = left or right or (OwnGame(),) * bool(row["result"])
    if not games:
        return ()
    first, name = _with_button(games[0], row, len(games) == 1), row.get("name")
    return replace(first, name=read_name(name)) if name else first, *games[1:]


def read_earlier_row(row: Row) -> tuple[EarlierGame, ...]:
    """The row's date holds for the games whose text names none."""
    found = _earlier(row["dwz"]) or (EarlierGame(OwnGame()),) * bool(row["result"])
    end = read_date(row.get("end", ""), "end") if found else None
    games = [replace(each, end=each.end or end) for each in found]
    if games:
        games[0] = replace(games[0], game=_with_button(games[0].game, row, len(games) == 1))
    return tuple(games)


_earlier = lru_cache(maxsize=MAX_GAMES_PER_PLAYER)(read_earlier)


def is_lifted(row: Row, game: OwnGame) -> bool:
    return row.get("lifted") in (True, str(game.dwz))


def write_row(game: OwnGame) -> Row:
    dwz = str(game.dwz or ("" if game.elo else UNPAIRED if game.unpaired else "o"))
    row = Row(dwz=dwz, elo=str(game.elo or ""), result=LETTERS[game.score])
    return row | {"name": game.name} if game.name else row


def _cells(text: str) -> list[str]:
    """Those of a column of ratings, in which an empty line keeps its place. Else none."""
    typed = plain(text).lower().rstrip()
    if "\n" not in typed:
        cells = re.split(r"[\s,;]+", typed.strip())
        return cells if all(map(_RATING.fullmatch, cells)) else []
    cells = [cell.strip() for cell in typed.split("\n")]
    cells = cells[1:] if _HEADING.fullmatch(cells[0]) else cells
    if all(cell in UNRATED or _RATING.fullmatch(cell) for cell in cells):
        return ["" if cell in UNRATED else cell for cell in cells]
    return []


def column_in(row: Row) -> tuple[Scale, list[str]] | None:
    """Ratings in one field that belong beside the games from this row on."""
    if row["dwz"] and row["elo"]:
        for scale in SCALES:
            if not row[scale].isdecimal() and len(cells := _cells(row[scale])) > 1:
                return scale, cells
    return None


def spread(rows: list[Row], number: int) -> list[Row]:
    """The rows, with the column in row `number` dealt out over it and those below."""
    if (column := column_in(rows[number])) is None:
        return rows
    scale, cells = column
    dealt = [row.copy() for row in rows]
    dealt += [Row(dwz="", elo="", result="") for _ in range(number + len(cells) - len(rows))]
    for row, cell in zip(dealt[number:], cells, strict=False):
        row[scale] = cell
        row.pop("pasted", None)
    return dealt
