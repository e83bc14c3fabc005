"""Games as reports list them, one to a line: `1. Adler (1600) - Brandt (1750) 1:0`."""

from __future__ import annotations

import re

from pydwz.formats.tables.table import Line
from pydwz.notation import results

# A number before a name is his place in the team's line-up.
_SIDE = (
    r"(?:\d{1,4} )??([^\W\d_][^\d()]{1,50}?)"
    r"(?:,? \(?(?:(DWZ|Elo):? )?(\d{3,4}(?:-\d+)?|-+|0)\)?| \((?:ohne|keine|o\.)(?: ?DWZ)?\))?"
)
_RESULT = rf"((?:{results.IN_TEXT.pattern}|[Rr]emis|½)(?: ?\(?(?:{results.FORFEIT})\)?)?)"
_BOARD = r"(?:[•*-] )?(?:(?:Brett |Br\. ?)?(\d\d?)[.:)]? )?"
_RESULT_LAST = re.compile(rf"{_BOARD}{_SIDE} (?:-|:|gegen|vs\.?) {_SIDE}:? {_RESULT}")
_RESULT_BETWEEN = re.compile(rf"{_BOARD}{_SIDE} {_RESULT} {_SIDE}")
_RATED = r"(?:\d{1,4} )??([^\W\d_][^\d()]{1,50}?) \(?(?:(DWZ|Elo) )?(\d{3,4})\)?"
_NO_DASH = re.compile(rf"{_BOARD}{_RATED} {_RATED} {_RESULT}")


def rows(source: list[Line]) -> list[Line]:
    """The lines, with each game split into cells under a header of ours. [] if there is none."""
    games = [_game(" ".join(row[0].split())) if len(row[0]) < 200 else None for row in source]
    labels = {label for game in games if game for label in game[1]}
    if not any(games):
        return []
    rating = labels.pop() if len(labels) == 1 else "Rating"
    has_ratings = any(game[0][2] or game[0][4] for game in games if game)
    header = ["Brett", "Name", rating * has_ratings, "Name", rating * has_ratings, "Ergebnis"]
    found = []
    for row, game in zip(source, games, strict=True):
        if game and header:
            found.append(row.holding(header))
            header = []
        row[:] = game[0] if game else [row[0].strip()]
        found.append(row)
    return found


def _game(line: str) -> tuple[list[str], set[str]] | None:
    """The cells, and what the line calls its ratings."""
    if found := _RESULT_LAST.fullmatch(line) or _NO_DASH.fullmatch(line):
        board, left, label, rating, right, other_label, other, result = found.groups("")
    elif found := _RESULT_BETWEEN.fullmatch(line):
        board, left, label, rating, result, right, other_label, other = found.groups("")
    else:
        return None
    if max(left.count(" "), right.count(" ")) > 4:
        return None
    labels = {name or "Rating" for name, value in ((label, rating), (other_label, other)) if value}
    return [board, left, rating, right, other, result], labels
