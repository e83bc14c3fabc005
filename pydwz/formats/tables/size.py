"""Refuses a source of too many games by its first rows, before the work of reading it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from pydwz.formats.reading import MAX_GAMES, check_games
from pydwz.formats.tables import layout
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.rows import game_lines
from pydwz.formats.tables.table import Line, Table
from pydwz.notation.headings import NAMES
from pydwz.text import InputError

_HEAD = 200_000
# What is this close to the limit is read, and counted exactly.
_MARGIN = 1.02


def check_text(text: str, rows_of: Callable[[str], list[Line]]) -> None:
    if len(text) <= 2 * MAX_GAMES:
        return
    head, rows = text[:_HEAD], []
    with suppress(InputError):
        rows = rows_of(head)
    mark = max(("<tr", "<TR"), key=head.count)
    mark = mark if mark in head else "\n"
    by_rows = text.count(mark) / (head.count(mark) or 1)
    # Many short lines below a wide table are not more of it.
    check_first(rows, min(by_rows, 2 * len(text) / _HEAD))


def check_first(rows: list[Line], times: float) -> None:
    """The whole is that many `times` these rows."""
    games = 0.0
    with suppress(InputError):
        copies = game_lines.split([row.holding(row) for row in rows])
        games = sum(map(_games_in, layout.tables_in(copies, Account({}))))
    check_games(int(games * times / _MARGIN))


def _games_in(table: Table) -> float:
    rows = [row for row in table.rows if not row.is_caption]
    if table.has("result") or table.all(*NAMES)[1:]:
        return len(rows)
    if columns := table.all("game"):
        return sum(bool(row[at]) for row in rows for at in columns if at < len(row)) / 2
    return 0 if table.is_understood else sum(map(Line.tells_of_a_game, rows))
