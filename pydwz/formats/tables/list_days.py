"""The day on which each list of players in a source was current."""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from itertools import filterfalse, pairwise

from pydwz.formats.tables.context import LINES_ABOVE
from pydwz.formats.tables.table import Line, Table
from pydwz.notation import cells
from pydwz.notation.headings import NAMES, RATINGS
from pydwz.notation.values import DATE

_BEFORE_DATE = r"(?: vom| am| per| zum)?[\s:,(]*(?:(?!stich)\w+(?:tag|woch|day),? (?:den )?)?"
_STAND = r"\b(?:daten)?stand|\bas of"
_AS_OF = re.compile(
    rf"(?:{_STAND}|\bdwz[- ]?(?:liste|zahlen)|\bdwz (?:vom|per|zum)|liste vom){_BEFORE_DATE}",
    re.IGNORECASE,
)
_LIST_FOR = re.compile(rf"liste (?:per|zum){_BEFORE_DATE}", re.IGNORECASE)
_UNTITLED = re.compile(rf"\W*(?:dwz\W*)?(?:{_STAND})", re.IGNORECASE)


def return_feet(tables: list[Table]) -> None:
    """A day between two tables may be the foot of the first, until one has its day above it."""
    for earlier, table in pairwise(tables):
        if not _is_list(earlier):
            continue
        if _days_in(earlier.above[-LINES_ABOVE:]):
            return
        if foot := _foot(earlier, table, bool(_days_at_foot(tables[-1]))):
            earlier.below = [foot]
            if not _has_games(table):
                table.above.remove(foot)


def _foot(earlier: Table, table: Table, days_are_below: bool) -> Line | None:
    """A day that hangs on the earlier table alone, or one that comes first and titles nothing."""
    candidates, last = [], (earlier.rows or [earlier.header])[-1].number
    # A group may go on under the header of the one before.
    top = next((line.number for line in (table.header, *table.rows) if line.number > last), 0)
    for line in table.above:
        if line.number == last + 1:
            candidates.append(line)
            last += 1
    if last + 1 == top:
        candidates = []
    for line in table.above[:1]:
        if _UNTITLED.match(line.text) and (days_are_below or line.number + 1 != top):
            candidates.append(line)
    return next((line for line in candidates if not line.is_heading and _days_in([line])), None)


def date_lists(tables: list[Table]) -> None:
    """A day above a list holds until the next, and one at a foot back to the one before."""
    held: set[date] = set()
    for table in reversed(list(filter(_is_list, tables))):
        held = _days_at_foot(table) or held
        table.day = _only(held)
    held = set()
    # A table whose columns are not known yet may prove a list, but passes no day on.
    for table in filterfalse(_has_games, tables):
        above = _days_above(table)
        if days := above or _days_at_foot(table) or held:
            table.day = _only(days)
        held = above if above and _is_list(table) else held


def _has_games(table: Table) -> bool:
    return table.has("game", "opponent") or len(table.all("name")) > 1


def _is_list(table: Table) -> bool:
    return table.has(*NAMES) and table.has(*RATINGS, "evaluated") and not _has_games(table)


def _days_above(table: Table) -> set[date]:
    """In "Meldeliste zum 1.8.2026" the ratings may be of another day, which then counts."""
    lines = table.above[-LINES_ABOVE:]
    return _days_in(lines) or (set() if _days_at_foot(table) else _days_in(lines, _LIST_FOR))


def _days_at_foot(table: Table) -> set[date]:
    """Lines further down are about the page."""
    # A total may follow the foot, and a remark in a player's row is none.
    last = (row.holding(row[:2]) for row in table.rows[-2:])
    return _days_in([*last, *table.below[:1]])


def _days_in(lines: Iterable[Line], words: re.Pattern[str] = _AS_OF) -> set[date]:
    return {day for line in lines if (day := _day_as_of(line.text, words))}


def _only(days: set[date]) -> date | None:
    return min(days) if len(days) == 1 else None


def _day_as_of(line: str, words: re.Pattern[str] = _AS_OF) -> date | None:
    """The day on which a list was current. Any other date beside it may be a cut-off for ages.

    >>> str(_day_as_of("U18 (Stichtag 1.1.2008), Stand: Mai 2026"))
    '2026-05-31'
    """
    for found in words.finditer(line):
        rest = line[found.end() :]
        if told := DATE.match(rest):
            return cells.day(told[0])
        month = DATE.match(f"1.{rest.replace('/', '.')}")
        if month and month[0][-4:].isdecimal() and (first := cells.day(month[0])):
            return first.replace(day=monthrange(first.year, first.month)[1])
    return None
