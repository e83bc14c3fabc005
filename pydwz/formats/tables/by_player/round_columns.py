"""A progress table that spreads each round over columns of its own: `Gegner 1;Erg 1`."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import pairwise, takewhile

from pydwz.formats.tables import assign
from pydwz.formats.tables.players import name_in
from pydwz.formats.tables.table import Line, Table, has_letters, mostly
from pydwz.notation import results
from pydwz.notation.cells import whole
from pydwz.notation.headings import Heading, role
from pydwz.notation.names import is_bye, name_key
from pydwz.notation.values import shortened
from pydwz.text import Text

_ROUND = re.compile(r"\b(?:r|rd|runde|round)\.? ?\d+|\d+\.?(?: ?(?:rd|runde)\b)?", re.IGNORECASE)


def join(table: Table) -> None:
    """Write each round into the opponent's column, as `2w/1`, and empty its other columns."""
    if len(table.all("name", "surname")) != 1:
        return
    if not (rounds := _rounds(table)):
        return
    rows = [row for row in table.rows if not row.is_caption]
    for row in rows:
        row += [""] * (len(table.header) - len(row))
    header = list(table.header)
    opponents = (row[columns["opponent"]] for row in rows for columns in rounds)
    places: dict[str, list[int]] | None = None
    if mostly(has_letters, [cell for cell in opponents if not _is_nobody(cell)]):
        places = _places(table, rows)
        for at in table.all("number", "rank"):
            header[at] = "Bemerkung"
    for number, columns in enumerate(rounds, 1):
        for row in rows:
            cell = _cell(row, columns, places)
            for at in columns.values():
                row[at] = ""
            row[columns["opponent"]] = cell
        for at in columns.values():
            header[at] = "Bemerkung"
        table.meanings.update((at, Heading(found)) for found, at in columns.items())
        header[columns["opponent"]] = str(number)
    table.printed_header = table.printed_header or tuple(table.header)
    table.set_header(header)


def _rounds(table: Table) -> list[dict[str, int]]:
    """The columns of each round by their roles, if every round has an opponent and a result."""
    roles = [role(_ROUND.sub("", heading)) for heading in table.header]
    starts = [at for at, found in enumerate(roles) if found == "opponent"] or table.all("game")
    if len(starts) < 2:
        return []
    # Colour and result may stand before their opponent.
    lead = len(list(takewhile(("colour", "result").__contains__, reversed(roles[: starts[0]]))))
    rounds = []
    for start, stop in pairwise([*starts, len(roles) + lead]):
        own = {roles[at]: at for at in reversed(range(start - lead, stop - lead))}
        if (result := own.get("result", own.get("points"))) is None:
            if roles[start] == "opponent":
                raise assign.unknown_column(table, start)
            return []
        colour = {"colour": own["colour"]} if "colour" in own else {}
        rounds.append({"opponent": start, "result": result, **colour})
    return rounds


def _places(table: Table, rows: list[Line]) -> dict[str, list[int]]:
    """The rows' numbers under each full name, and under each of its words."""
    columns, places = table.columns(), defaultdict(list)
    keys = filter(None, (name_key(name_in(row, columns)) for row in rows))
    for place, key in enumerate(keys, 1):
        for part in {key, *key.split()}:
            places[part].append(place)
    return places


def _is_nobody(opponent: str) -> bool:
    return is_bye(opponent) or opponent.lower() == "frei"


def _cell(row: Line, columns: dict[str, int], places: dict[str, list[int]] | None) -> str:
    opponent, result = row[columns["opponent"]], row[columns["result"]]
    own = results.own_score(result)
    result = own[0].value if own else result
    if _is_nobody(opponent):
        return result
    if places is not None:
        if len(fitting := places.get(name_key(opponent), [])) != 1:
            shown = shortened(opponent)
            de = f"Der Gegner „{shown}“ passt nicht zu genau einem Namen der Tabelle."
            en = f'The opponent "{shown}" does not fit exactly one name in the table.'
            raise row.error(Text(de, en))
        opponent = str(fitting[0])
    colour = row[columns["colour"]] if "colour" in columns else ""
    letter = results.COLOURS.get(colour.lower(), "")[:1]
    return f"{whole(opponent) or opponent}{letter}/{result}"
