"""The one table reader. A table's headings tell its layout, and every row is accounted for."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pydwz.formats.parts import Parts
from pydwz.formats.reading import check_count
from pydwz.formats.tables import assign, guesses, layout, size
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_game import colour_cross
from pydwz.formats.tables.by_game.team_averages import ranks_teams
from pydwz.formats.tables.findings import Findings
from pydwz.formats.tables.rows import game_lines, grid
from pydwz.formats.tables.table import Line, Table, is_rating
from pydwz.formats.unread import NothingThereError
from pydwz.notation.account import Answers, Reason
from pydwz.text import Text

MAX_TABLES = 5000
_HTML = re.compile(r"<(?:table|tr|td|html|body|pre|div|meta|span|p)[\s>]", re.IGNORECASE)
_ONLY_STANDINGS = Text(
    "Das ist die Tabelle einer Liga, ohne ihre Kämpfe. Kopiere den Spielplan, die Paarungsliste "
    "oder die Seite einer Runde.",
    "These are a league's standings, without its matches. Copy the fixtures, or a round's page.",
)


def read_text(text: str, answers: Answers) -> Parts:
    """HTML, Markdown, or cells between separators or spaces."""
    size.check_text(text, rows_of)
    return read_tables(rows_of(text), Account(answers))


def read_workbook(data: bytes, answers: Answers) -> Parts:
    """An .xlsx or .ods file."""
    from pydwz.formats.tables.rows.workbooks import from_workbook

    return read_tables(from_workbook(data), Account(answers))


def read_rows(rows: Sequence[Sequence[str]], answers: Answers) -> Parts:
    """Every table among the rows that tells of players or games. An empty row ends a table."""
    lines = [Line(row, number) for number, row in enumerate(rows, 1) if any(row) or not row]
    return read_tables(lines, Account(answers))


def rows_of(text: str) -> list[Line]:
    head = text[:200_000]
    is_html = head.lstrip().startswith("<") or re.search("<table", head, re.IGNORECASE)
    if is_html and _HTML.search(head):
        from pydwz.formats.tables.rows.pages import from_html

        return from_html(text)
    return grid.from_text(text)


def read_tables(rows: list[Line], account: Account) -> Parts:
    rows = game_lines.split(rows, None if account.is_lenient else account.answers)
    tables = layout.tables_in(rows, account)
    check_count(len(tables), MAX_TABLES, "Tabellen", "tables")
    _head(tables, account)
    findings = Findings(tables, account)
    unknown = [table for table in tables if not findings.read(table)]
    parts = findings.finished()
    is_empty = not (parts.readings or parts.lists or parts.histories)
    if findings.without_opponents and not any(
        each.tournament.games or each.tournament.fixtures for each in parts.readings
    ):
        raise findings.without_opponents
    for table in unknown:
        _pass_over(table, account, is_alone=is_empty)
    if not is_empty:
        account.ask_about_strays()
    elif any(map(ranks_teams, unknown)) and not account.is_lenient:
        raise NothingThereError(_ONLY_STANDINGS)
    problems, set_aside = account.close()
    parts.problems += problems
    parts.set_aside += set_aside
    return parts


def _head(tables: list[Table], account: Account) -> None:
    """Cells tell the columns only where no unknown heading might say otherwise."""
    widths = {len(table.header) for table in tables if table.is_understood}
    guessed: list[str] | None = None
    for table in tables:
        colour_cross.as_games(table, account)
        # Rows as wide as a table that has a header have more likely strayed from it.
        if not table.is_understood and (table.header.part or len(table.header) not in widths):
            if table.printed_header:
                table.is_understood = guesses.guess_cross_table(table) or guesses.is_report(table)
            elif guesses.guess_pairings(table, guessed):
                table.is_understood, guessed = True, list(table.header)
            elif account.is_lenient and not assign.is_answered(table, account.answers):
                table.is_understood = guesses.guess_own_games(table)
        guesses.split_pairs(table)


def _pass_over(table: Table, account: Account, is_alone: bool) -> None:
    """A table of no known layout may hold anything but games."""
    if ranks_teams(table):
        account.note(table.header, Reason.NO_GAMES)
        return
    rows = [row for row in table.rows if not row.is_caption]
    is_skipped = assign.is_skipped(table, account.answers)
    games = [
        row
        for row in rows[:300]
        if row.tells_of_a_game() or (is_alone and any(map(is_rating, row)))
    ]
    is_table = len(games) > 1 or (bool(games) and (is_alone or table.printed_header != ()))
    is_shorthand = account.is_lenient and (table.printed_header == () or len(table.header) < 2)
    if is_table and not is_skipped and not is_shorthand:
        raise assign.ColumnsQuestionError(table)
    if table.printed_header != ():
        account.note(table.header, Reason.NO_GAMES)
    for row in table.rows:
        if is_skipped:
            account.note(row, Reason.UNREAD)
        else:
            account.pass_over(row, Reason.NO_GAMES)
