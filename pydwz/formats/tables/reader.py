"""Tables from Swiss-Chess, chess-results, nuLiga, the DSB and spreadsheets, told by header."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pydwz.formats.parts import Parts
from pydwz.formats.player_list import PlayerList
from pydwz.formats.reading import MAX_COLUMNS, MAX_FILES, Kind, Reading, check_count
from pydwz.formats.tables import grid, pairings, standings
from pydwz.formats.tables.columns import NAMES, RATINGS, Row, Table, is_header
from pydwz.notation.account import Answers
from pydwz.notation.names import name_key
from pydwz.notation.values import shortened
from pydwz.text import refusal

_LINES_ABOVE = 4


_HTML = re.compile(r"<(?:table|tr|td|html|body|pre|div|meta|span|p)[\s>]", re.IGNORECASE)


def read_text(text: str, answers: Answers) -> Parts:
    """HTML, Markdown, or cells between separators or spaces."""
    head = text[:200_000]
    is_html = head.lstrip().startswith("<") or re.search("<table", head, re.IGNORECASE)
    is_html = is_html and _HTML.search(head)
    return read_rows(grid.from_html(text) if is_html else grid.from_text(text), answers)


def read_workbook(data: bytes, answers: Answers) -> Parts:
    """An .xlsx or .ods file."""
    return read_rows(grid.from_xlsx(data), answers)


def read_rows(rows: list[Row], answers: Answers) -> Parts:
    """Every table among the rows that tells of players or games."""
    facts: dict[str, str] = {}
    parts = [part for table in _tables(rows, facts) if (part := _read(table, facts))]
    readings = [part for part in parts if isinstance(part, Reading)]
    _refuse_several_events(readings)
    return Parts(readings, [part for part in parts if isinstance(part, PlayerList)])


def _tables(rows: list[Row], facts: dict[str, str]) -> list[Table]:
    tables: list[Table] = []
    table: Table | None = None
    above: list[str] = []
    is_list = False
    for row in rows:
        if not row:
            table, is_list = None, False
        elif is_list:
            tables[-1].rows.append(row)
        elif is_header(row):
            check_count(len(row), MAX_COLUMNS, "Spalten", "columns")
            # A header that is repeated on each printed page starts no new table.
            if table is None or row != table.header or (above and _is_new(table, above)):
                table = Table(row, above[-_LINES_ABOVE:])
                tables.append(table)
                check_count(len(tables), MAX_FILES, "Tabellen", "tables")
            above, is_list = [], "evaluated" in table.roles
        else:
            filled = list(filter(None, row))
            if len(filled) == 1:
                above.append(filled[0])
                filled = filled[0].split(":", 1)
            elif table:
                above = []
            if table:
                table.rows.append(row)
            elif len(filled) == 2:
                facts.setdefault(filled[0].lower().rstrip(": "), filled[1].strip())
    return tables


def _is_new(table: Table, above: list[str]) -> bool:
    return "result" in table.roles or bool(table.above and above[-1] not in table.above)


def _read(table: Table, facts: dict[str, str]) -> Reading | PlayerList | None:
    if not any(table.entries()):
        return None
    table = standings.with_numbered_opponents(table)
    roles = set(table.roles)
    if "result" in roles and (both := pairings.sides_of(table)):
        return pairings.read_pairings(table, *both)
    is_match_report = "result" in roles and any(len(table.all(role)) == 2 for role in RATINGS)
    if is_match_report and roles.isdisjoint(NAMES):
        raise refusal(
            "Im Spielbericht steht nicht vor jeder Wertungszahl ein Name. Ordne die Spalten so: "
            "Brett, Heim, DWZ, Gast, DWZ, Ergebnis.",
            "The match report lacks a name before each rating. Order the columns like "
            "this: Board, White, DWZ, Black, DWZ, Result.",
        )
    if roles.isdisjoint(NAMES):
        return None
    is_evaluation = "old_dwz" in roles
    if "result" in roles and not is_evaluation and not roles.isdisjoint(("round", "opponent")):
        return pairings.read_card(table, facts)
    if roles.isdisjoint(("name", "surname")):
        return None
    is_list = is_evaluation or not roles.isdisjoint(("rank", "evaluated"))
    if "game" in roles or ("number" in roles and not is_list):
        return standings.read(table)
    if roles.isdisjoint((*RATINGS, "born")) and "rank" not in roles:
        return None
    return PlayerList(table.columns(), list(table.entries()), table.rating_label)


def _refuse_several_events(readings: list[Reading]) -> None:
    """A page may show a club's championship and its blitz event, with many of the same players."""
    seen: dict[str, tuple[Reading, frozenset[str]]] = {}
    for reading, names in _fields(readings):
        for name in names:
            other, others = seen.setdefault(name, (reading, names))
            if others is not names and others != names:
                titles = [part.tournament.name or "?" for part in (other, reading)]
                shown = ", ".join(map(shortened, titles))
                raise refusal(
                    f"Hier stehen mehrere Turniere ({shown}). Kopiere nur die Tabelle von einem.",
                    f"There are several events here ({shown}). Copy the table of only one.",
                )
            seen[name] = reading, names


def _fields(readings: list[Reading]) -> Iterator[tuple[Reading, frozenset[str]]]:
    events = [reading for reading in readings if reading.kind is Kind.EVENT]
    for reading in events if len(events) > 1 else ():
        yield reading, frozenset(name_key(p.name) for p in reading.tournament.players)
