"""Delimited text and Markdown as rows of cells."""

from __future__ import annotations

import csv
import io
import re

from pydwz.formats.reading import MAX_COLUMNS, MAX_LIST_ROWS, check_count
from pydwz.formats.tables.rows import spaced, spaced_fixtures
from pydwz.formats.tables.table import Line, is_rating
from pydwz.notation.headings import is_header
from pydwz.notation.values import plain
from pydwz.text import Text, refusal

MAX_CELLS = 6_000_000
_LINES_TO_FIND_A_HEADER = 500
_MARKUP = re.compile(r"(\*\*|__|`)(?=[^*\s|])([^|\n]{1,100}?)\1|\[([^\]|\n]{1,100})\]\([^)|\n]*\)")
# Not the stars of a cross table's diagonal, or the one before a year of birth.
_STARRED = re.compile(r"(?<![*\w])(\*{1,3})([^\W\d_][^*;\t|\n]{0,99}[\w.)])\1(?![*\w])")
_RULE = re.compile(r"[-=:|+ ]*(?:[-=]{2}|:-|-:)[-=:|+ ]*")
_OPEN_QUOTE = Text(
    "Ein Anführungszeichen wird nicht geschlossen.", "A quotation mark is not closed."
)


def check_rows(count: int) -> None:
    check_count(count, MAX_LIST_ROWS, "Zeilen", "rows")


def check_columns(count: int) -> None:
    check_count(count, MAX_COLUMNS, "Spalten", "columns")


def check_cells(count: int) -> None:
    check_count(count, MAX_CELLS, "Zellen", "cells")


def tidy(cell: str) -> str:
    return " ".join((cell if cell.isascii() else plain(cell)).split())


def from_text(text: str) -> list[Line]:
    """Split at the delimiter that makes some line a header, or that most lines have."""
    text = _STARRED.sub(r"\2", text) if "*" in text else text
    top = text.split("\n", _LINES_TO_FIND_A_HEADER)[:_LINES_TO_FIND_A_HEADER]
    for delimiter in "\t;,|":
        lines = (line[:20_000] for line in top if delimiter in line)
        rows = (next(csv.reader([line], delimiter=delimiter)) for line in lines)
        if any(is_header(list(map(str.strip, row[:MAX_COLUMNS]))) for row in rows):
            return _markdown(text) if delimiter == "|" else split(text, delimiter)
    delimiter = next((sign for sign in "\t;|" if any(sign in line.strip() for line in top)), "")
    by_spaces = [Line([line], n) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    check_rows(len(by_spaces))
    has_cells = bool(delimiter) and 3 * sum(delimiter in line for line in top) > len(
        by_spaces[:500]
    )
    if found := spaced_fixtures.rows(by_spaces) or spaced.rows(by_spaces):
        return found
    if has_cells:
        return _markdown(text) if delimiter == "|" else split(text, delimiter)
    if 2 * sum(len(re.findall(r",\S", line)) > 2 for line in top) > len(by_spaces[:500]):
        return split(text, ",")
    return [row.holding([row[0].strip()]) for row in by_spaces]


def split(text: str, delimiter: str) -> list[Line]:
    rows: list[Line] = []
    reader = csv.reader(io.StringIO(f"{text}\n"), delimiter=delimiter, skipinitialspace=True)
    end = widest = 0
    try:
        for raw in reader:
            row = Line(map(str.strip, raw), end + 1)
            end = reader.line_num
            runs_on = end > row.number or (raw and raw[-1].endswith("\n"))
            if runs_on and any(cell.count(delimiter) > 1 for cell in raw if "\n" in cell):
                raise row.error(_OPEN_QUOTE)
            if len(row) > MAX_COLUMNS:
                check_columns(len(row) if any(row[MAX_COLUMNS:]) else 0)
                del row[MAX_COLUMNS:]
            if any(row):
                rows.append(row)
                if len(row) > widest:
                    widest = len(row)
                if len(rows) > MAX_LIST_ROWS or len(rows) * widest > MAX_CELLS:
                    check_rows(len(rows))
                    check_cells(len(rows) * widest)
    except csv.Error as error:
        raise refusal(
            f"Die Tabelle ist ab Zeile {end + 1} nicht lesbar ({error}).",
            f"The table cannot be read from line {end + 1} on ({error}).",
        ) from None
    return rows


def _markdown(text: str) -> list[Line]:
    rows = []
    for row in split(_MARKUP.sub(r"\2\3", text).replace("\\*", "*"), "|"):
        if row.is_caption and row[0].startswith("#"):
            row = row.holding([row[0].lstrip("# ")])
            row.is_heading = True
        if row.text[:3].strip("-=:+ ") or not _RULE.fullmatch(row.text[:99]):
            rows += [row] * any(row)
        elif len(rows) > 1 and not row.is_caption and not rows[-1].is_caption and rows[-2]:
            # The row above the rule heads a new table, unless rules part all the rows.
            rows[-1:-1] = [Line()] * (
                not any(map(is_rating, rows[-1])) and rows[-1].text[0].isalpha()
            )
    return rows
