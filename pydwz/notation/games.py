"""A typed or pasted list of games, whatever its shape."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import dropwhile

from pydwz.calculator import OwnGame
from pydwz.model import MAX_GAMES_PER_PLAYER
from pydwz.notation.columns import read_columns
from pydwz.notation.shorthand import Scale, read_score, read_shorthand
from pydwz.notation.values import plain
from pydwz.text import InputError, Text

MAX_CHARACTERS = 100_000
_WORD = re.compile(r"[^\W\d_]{3,}")
_NUMBERING = re.compile(r"^\s*(?:runde |round )?[1-9]\d?[.):]?\s+")
_NAME = re.compile(r"^[^\d½]*[^\W\d_]{3}[^\d½]*?(?=\d{3})")


def _is_title(line: str) -> bool:
    """Words with no rating that has a result, such as "Open 2026" or "Gegner Ergebnis"."""
    cells = [cell.strip(' "') for cell in re.split(r"[\t;]", line) if cell.strip(' "')]
    words = re.findall(r"[^\s,;()]+", line)
    worded = any(not read_score(word) and word != "ohne" for word in _WORD.findall(line))
    game = any(re.match(r"\d{3,4}[grvk+=½]", word) or read_score(word) for word in words[1:])
    return not cells or (worded and not game and not (len(cells) > 1 and re.search(r"\d{3}", line)))


@lru_cache(maxsize=2 * MAX_GAMES_PER_PLAYER)
def read_games(text: str, scale: Scale = "dwz") -> tuple[OwnGame, ...]:
    """Shorthand, a list with one game a line, or spreadsheet columns.

    >>> from pydwz.notation.shorthand import write_shorthand
    >>> write_shorthand(read_games("2344 g, 2238 r, ov, 1949 v"))
    '2344g,2238r,ov,1949v'
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            Text(
                f"Der Text ist länger als {MAX_CHARACTERS} Zeichen.",
                f"The text is longer than {MAX_CHARACTERS} characters.",
            ),
            "games",
        )
    lines = [line for line in plain(text).lower().splitlines() if line.strip()]
    body = list(dropwhile(_is_title, lines)) or lines
    games = read_columns(lines, scale) or read_columns(body, scale)
    if games is None:
        if len(lines) > 1:
            numbers = [_NUMBERING.match(line) for line in body]
            # Results in front of the ratings look like numbering, but repeat.
            if all(numbers) and len({n[0].strip() for n in numbers if n}) == len(body):
                body = [_NUMBERING.sub("", line) for line in body]
            body = [_NAME.sub("", line[:200], 1) + line[200:] for line in body]
        games = read_shorthand("\n".join(body), scale)
    return tuple(games)
