"""The two files that come with the DSB's player list: vereine.csv and verbaende.csv."""

from __future__ import annotations

import csv
import io
import re

from pydwz.formats.parts import Parts
from pydwz.formats.reading import MAX_LIST_ROWS, check_count
from pydwz.notation import cells
from pydwz.notation.account import Reason, SetAside, line
from pydwz.notation.values import shortened
from pydwz.text import Text, refusal

_CODE = re.compile(r"\b(?:ZPS|VKZ)\b", re.IGNORECASE)
_NAME = re.compile(r"\bVereins?n?ame\b", re.IGNORECASE)
_OF_PLAYERS = re.compile(r"Spieler|Teilnehmer|\bName|Vorname|DWZ|Geburt", re.IGNORECASE)


def header(text: str) -> str | None:
    """The line among the first that heads clubs' codes and names, and no players."""
    rows = (row for row in text[:3000].split("\n")[:12] if not _OF_PLAYERS.search(row))
    return next((row for row in rows if _CODE.search(row) and _NAME.search(row)), None)


def read(text: str) -> Parts:
    """The clubs' names by their codes."""
    check_count(text.count("\n"), MAX_LIST_ROWS, "Zeilen", "rows")
    delimiter = max(",;\t|", key=(header(text) or "").count)
    parts = Parts()
    columns: list[int] = []
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in filter(any, rows):
            whole = delimiter.join(row)
            if header(whole):
                headings = [[bool(word.search(cell)) for cell in row] for word in (_CODE, _NAME)]
                columns = [hits.index(True) for hits in headings]
                reason = Reason.HEADING
            elif columns and len(row) > max(columns):
                code, name = cells.identifier(row[columns[0]]), row[columns[1]].strip()
                if code.isalnum() and name:
                    parts.clubs[code] = name
                    continue
                reason = Reason.UNREAD
            else:
                reason = Reason.UNREAD if columns else Reason.TITLE
            parts.set_aside.append(SetAside(line(rows.line_num), shortened(whole), reason))
    except csv.Error:
        raise refusal(
            f"Die Vereinsliste ist in Zeile {rows.line_num} beschädigt.",
            f"The list of clubs is damaged in line {rows.line_num}.",
        ) from None
    return parts


def read_federations(text: str) -> Parts:
    place = Text("Liste der Verbände", "list of federations")
    return Parts(set_aside=[SetAside(place, shortened(text[:200]), Reason.DETAIL)])
