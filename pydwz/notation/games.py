"""A typed or pasted list of games, whatever its shape."""

from __future__ import annotations

from pydwz.calculator import OwnGame
from pydwz.notation.paste import account_for
from pydwz.notation.shorthand import Scale
from pydwz.text import InputError, Text


def read_games(text: str, scale: Scale = "dwz", *answers: tuple[str, str]) -> tuple[OwnGame, ...]:
    """Shorthand, a list with one game a line, or spreadsheet columns.

    >>> from pydwz.notation.shorthand import write_shorthand
    >>> write_shorthand(read_games("2344 g, 2238 r, ov, 1949 v"))
    '2344g,2238r,ov,1949v'
    """
    paste, unread = account_for(text, scale, dict(answers))
    for entry, error in unread:
        if "\n" not in text.strip():
            raise InputError(error.text, "games")
        place, cause = entry.place, error.text
        raise InputError(Text(f"{place.de}: {cause.de}", f"{place.en}: {cause.en}"), "games")
    return paste.games
