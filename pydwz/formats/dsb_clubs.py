"""The two files that come with the DSB's player list: vereine.csv and verbaende.csv."""

from __future__ import annotations

import csv
import io

from pydwz.formats.parts import Parts
from pydwz.formats.reading import MAX_LIST_ROWS, check_count
from pydwz.notation import cells
from pydwz.notation.account import Reason, SetAside, line
from pydwz.notation.values import shortened
from pydwz.text import Text, refusal


def read(text: str) -> Parts:
    """The clubs' names by their codes. In every generation the code is first and the name last."""
    check_count(text.count("\n"), MAX_LIST_ROWS, "Zeilen", "rows")
    header = text.lstrip().partition("\n")[0]
    delimiter = max(",;\t", key=header.count)
    width = header.rstrip(delimiter).count(delimiter) + 1
    parts = Parts()
    rows = csv.reader(io.StringIO(text), delimiter=delimiter)
    try:
        for row in rows:
            code, name = cells.identifier("".join(row[:1])), delimiter.join(row[width - 1 :])
            if code.startswith("ZPS"):
                parts.set_aside.append(SetAside(line(rows.line_num), row[0], Reason.HEADING))
            elif code and (name := name.strip(f"{delimiter} ")):
                parts.clubs[code] = name
            elif any(row):
                shown = shortened(delimiter.join(row))
                parts.set_aside.append(SetAside(line(rows.line_num), shown, Reason.UNREAD))
    except csv.Error:
        raise refusal(
            f"Die Vereinsliste ist in Zeile {rows.line_num} beschädigt.",
            f"The list of clubs is damaged in line {rows.line_num}.",
        ) from None
    return parts


def read_federations(text: str) -> Parts:
    place = Text("Liste der Verbände", "list of federations")
    return Parts(set_aside=[SetAside(place, shortened(text[:200]), Reason.DETAIL)])
