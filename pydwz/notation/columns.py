"""One player's games pasted from a spreadsheet: a column of ratings and one of results."""

from __future__ import annotations

import csv
import re
from itertools import zip_longest

from pydwz.calculator import OwnGame
from pydwz.model import DWZ, ELO, Score
from pydwz.notation.shorthand import Scale, read_score, signs_are_forfeits
from pydwz.notation.values import RATING, UNRATED, read_rating, shortened
from pydwz.text import InputError, Text

HEADERS = {
    "dwz": r"(gegner[- ]?|opponent'?s? )?(dwz|nwz)( alt| (des )?gegners?)?",
    "elo": r"(gegner[- ]?|opponent'?s? )?(fide[- ])?elo( (des )?gegners?)?",
    "rating": r"(gegner[- ]?|opponent'?s? )?(rating|wertung|wertungszahl)",
    "opponent": r"gegner|opponent",
    "result": r"ergebnis|erg\.?|resultat|result|res\.?|score",
    "points": r"punkte?|pkt\.?|points?",
}
TOTAL = re.compile(r"σ|∑|summe|gesamt|total|sum|schnitt")
Rows = list[list[str]]


def _is_rating(cell: str) -> bool:
    return bool((match := RATING.fullmatch(cell)) and len(match[1]) >= 3)


def _rows(lines: list[str], delimiter: str) -> Rows:
    """The rows that hold anything, without sum rows, padded to one width."""
    read = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    rows = [[cell.strip() for cell in row] for row in read]
    rows = [row for row in rows if any(row) and not any(map(TOTAL.fullmatch, row))]
    return [list(row) for row in zip(*zip_longest(*rows, fillvalue=""), strict=True)]


def _named(row: list[str], scale: Scale) -> dict[str, int] | None:
    found = {
        name: column
        for name, spelled in HEADERS.items()
        for column, cell in reversed(list(enumerate(row)))
        if re.fullmatch(spelled, cell)
    }
    columns: dict[str, int] = {name: found[name] for name in ("dwz", "elo") if name in found}
    unlabelled, result = found.get("rating", found.get("opponent")), found.get("result")
    if not columns and unlabelled is not None:
        columns = {scale: unlabelled}
    result = found.get("points") if result is None else result
    return {**columns, "result": result} if columns and result is not None else None


def _guessed(rows: Rows, scale: Scale) -> dict[str, int] | None:
    ratings, results = [], []
    for column, cells in enumerate(zip(*rows, strict=True)):
        filled = [cell for cell in cells if cell]
        rated = [cell for cell in cells if cell not in UNRATED]
        if rated and all(map(_is_rating, rated)):
            ratings.append(column)
        elif filled and all(map(read_score, filled)):
            results.append(column)
    if len(ratings) == 1:
        results = [column for column in results if column > ratings[0]] or results
    if len(ratings) == len(results) == 1:
        return {scale: ratings[0], "result": results[0]}
    if ratings and results and len(rows) > 1:
        raise InputError(
            Text(
                "Mehrere Spalten kommen als Gegner oder Ergebnis in Frage. Kopier eine Kopfzeile "
                "mit „DWZ“ und „Ergebnis“ mit, oder nur diese beiden Spalten.",
                "Several columns may be the opponent or the result. Include a header with "
                '"DWZ" and "Result", or copy only those two columns.',
            ),
            "games",
        )
    return None


def _games(rows: Rows, columns: dict[str, int]) -> list[OwnGame]:
    results = [row[columns["result"]] for row in rows]
    forfeits = signs_are_forfeits(results)
    games = []
    for row, result in zip(rows, results, strict=True):
        score = Score.FORFEIT_WIN if forfeits and result in ("+", "-") else read_score(result)
        if result and score is None:
            raise InputError(
                Text(
                    f"„{shortened(result)}“ ist kein Ergebnis aus deiner Sicht: 1, ½ oder 0.",
                    f'"{shortened(result)}" is no result from your side: 1, ½ or 0.',
                ),
                "games",
            )
        dwz, elo = (
            read_rating(row[columns[name]], "games", what)[0] if name in columns else None
            for name, what in (("dwz", DWZ), ("elo", ELO))
        )
        if dwz or elo or (score and score.played):
            games.append(OwnGame(dwz, elo, score))
    return games


def read_columns(lines: list[str], scale: Scale) -> list[OwnGame] | None:
    """The games in lower-case, `plain` lines, or None if these are no table."""
    for delimiter in "\t;,":
        if not any(delimiter in line for line in lines):
            continue
        rows = _rows(lines, delimiter)
        for number, row in enumerate(rows):
            if columns := _named(row, scale):
                below = [other for other in rows[number + 1 :] if other != row]
                width = max(column for column, cell in enumerate(row) if cell) + 1
                # An unquoted 0,5 between commas would read as a loss.
                if delimiter != "," or not any(any(other[width:]) for other in below):
                    return _games(below, columns)
        if delimiter != ",":
            sideways = [list(column) for column in zip(*rows, strict=True)]
            two_rows = len(rows) == 2 and all(map(_is_rating, filter(None, rows[0])))
            table = sideways if two_rows and not any(map(_is_rating, rows[1])) else rows
            if columns := _guessed(table, scale):
                return _games(table, columns)
    return None
