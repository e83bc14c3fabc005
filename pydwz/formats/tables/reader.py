"""The one table reader. A table's headings tell its layout, and every row is accounted for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pydwz.formats.parts import Parts
from pydwz.formats.player_list import PlayerList
from pydwz.formats.reading import Reading, check_count
from pydwz.formats.tables import assign, cards, guesses, layout, numbers_in_names, portal, size
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_game import colour_cross
from pydwz.formats.tables.by_game.game_columns import GameColumns, game_columns_of
from pydwz.formats.tables.by_game.game_list import GameList
from pydwz.formats.tables.by_game.pairings import PairingTable
from pydwz.formats.tables.by_player import round_columns, standings
from pydwz.formats.tables.players import DETAILS
from pydwz.formats.tables.rows import game_lines, grid
from pydwz.formats.tables.shown import Snapshot
from pydwz.formats.tables.table import Line, Table, is_rating, mostly
from pydwz.formats.unread import NothingThereError
from pydwz.notation import results
from pydwz.notation.account import Answers, QuestionError, Reason, key_for
from pydwz.notation.headings import NAMES, RATINGS
from pydwz.text import InputError, Text

MAX_TABLES = 5000
_HTML = re.compile(r"<(?:table|tr|td|html|body|pre|div|meta|span|p)[\s>]", re.IGNORECASE)
_WITHOUT = Text("Ohne diese Tabelle lesen", "Read without this table")
_SKIPPED = Text("Diese Tabelle ist ausgelassen.", "This table is left out.")
_NO_OPPONENTS = Text(
    "Diese Tabelle nennt keine Gegner und ist ausgelassen.",
    "This table names no opponents and is left out.",
)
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
    tables = layout.tables_in(game_lines.split(rows), account)
    check_count(len(tables), MAX_TABLES, "Tabellen", "tables")
    _head(tables, account)
    source = _Source(tables, account)
    unknown = [table for table in tables if not source.read(table)]
    parts = source.finished()
    is_empty = not (parts.readings or parts.lists or parts.histories)
    if source.without_opponents and not any(
        each.tournament.games or each.tournament.fixtures for each in parts.readings
    ):
        raise source.without_opponents
    for table in unknown:
        _pass_over(table, account, is_alone=is_empty)
    if not is_empty:
        account.ask_about_strays()
    elif any(map(_ranks_teams, unknown)) and not account.is_lenient:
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


class _Source:
    """What the tables of one source have given so far."""

    def __init__(self, tables: list[Table], account: Account) -> None:
        self.account, self.parts = account, Parts()
        self.has_several = sum(table.is_understood for table in tables) > 1
        self.may_have_years = numbers_in_names.are_years(tables)
        self.events: dict[str, GameList] = {}
        self.shown: dict[str, Snapshot] = {}
        self.without_opponents: InputError | None = None

    def read(self, table: Table) -> bool:
        """Whether it is dealt with. A faulty one among several may be skipped."""
        account, snapshot = self.account, Snapshot(table)
        if len(snapshot.sample) > 1 or table.is_understood:
            first = self.shown.setdefault(snapshot.key, snapshot)
            first.count += first is not snapshot
        if assign.is_skipped(table, account.answers):
            return False
        assign.apply_answer(table, account.answers)
        if not table.is_understood:
            return False
        key = key_for("table", table.header.place.en, *(row.text for row in table.rows[:3]))
        if account.answers.get(key) == assign.SKIP:
            account.leave_out(table, _SKIPPED)
            return True
        try:
            return self._by_layout(table, snapshot)
        except standings.NoOpponentsError as error:
            self.without_opponents = self.without_opponents or error
            account.leave_out(table, _NO_OPPONENTS)
            return True
        except InputError as error:
            if isinstance(error, QuestionError) or account.is_lenient or not self.has_several:
                raise
            raise QuestionError(error.text, key, {assign.SKIP: _WITHOUT}) from None

    def _by_layout(self, table: Table, snapshot: Snapshot) -> bool:
        account, parts = self.account, self.parts
        if table.has("evaluated"):
            _add_list(table, account, parts)
            return True
        if all(row.is_caption for row in table.rows) and not (table.rows and account.is_lenient):
            return False
        round_columns.join(table)
        standings.number_opponents(table)
        if table.has("event") and table.has("new_dwz") and not table.has(*NAMES):
            parts.histories.append(portal.read_history(table, account))
            return True
        if columns := game_columns_of(table):
            self._add_games(table, columns, snapshot)
            return True
        is_card = _is_card(table, account)
        if not (is_card or table.has("name", "surname")):
            return False
        numbers_in_names.settle(table, self.may_have_years, account)
        if is_card:
            reading = cards.read_card(table, account)
        elif table.has("old_dwz") and table.has("result") and table.has("new_dwz"):
            reading = portal.read_evaluation(table, account)
        elif table.has("game") or (table.has("number") and not table.has("rank", "old_dwz")):
            reading = standings.read_standings(table, account)
        elif table.has(*RATINGS, "born", "rank"):
            standings.check_columns(table, set(table.columns().values()) - set(table.all("round")))
            _add_list(table, account, parts)
            return True
        else:
            return False
        parts.readings.append(reading)
        snapshot.event, snapshot.games = reading.tournament, slice(None)
        return True

    def _add_games(self, table: Table, columns: GameColumns, snapshot: Snapshot) -> None:
        name = table.title.name
        games = self.events[name] = self.events.get(name) or GameList(table.title, self.account)
        before = len(games.games), len(games.fixtures)
        pairings = PairingTable(table, columns, games)
        if not pairings.team_rows:
            numbers_in_names.drop_points(table, [columns.left["name"], columns.right["name"]])
            numbers_in_names.settle(table, self.may_have_years, self.account)
        pairings.read()
        snapshot.games = slice(before[0], len(games.games))
        snapshot.fixtures = slice(before[1], len(games.fixtures))

    def finished(self) -> Parts:
        parts = self.parts
        _number_first_legs(parts.readings)
        listed = {name: games.reading() for name, games in self.events.items()}
        parts.readings += listed.values()
        for snapshot in self.shown.values():
            if not snapshot.event and (reading := listed.get(snapshot.table.title.name)):
                snapshot.event = reading.tournament
            parts.tables.append(snapshot.reading())
        return parts


def _number_first_legs(readings: list[Reading]) -> None:
    """The table above one that is headed "Rückrunde" needs no heading to be the first leg."""
    legs = [{game.leg for game in reading.tournament.games} for reading in readings]
    for at, pair in enumerate(pairwise(legs)):
        if pair == ({None}, {2}):
            event = readings[at].tournament
            games = tuple(replace(game, leg=1) for game in event.games)
            readings[at] = replace(readings[at], tournament=replace(event, games=games))


def _is_card(table: Table, account: Account) -> bool:
    if not table.has("result", "points") or table.has("game", "rank"):
        return False
    if not {"white", "black", "home", "away"}.isdisjoint(table.sides):
        return False
    if table.has("opponent") or (table.has("result") and table.has("round")):
        return table.has(*NAMES, *RATINGS)
    column = table.cells((table.all("result") or table.all("points"))[0])
    is_own = account.is_lenient or (table.has("result") and not table.has("number", "new_dwz"))
    is_scores = mostly(lambda cell: results.own_score(cell) or results.is_result(cell), column)
    return is_own and table.has(*RATINGS) and (is_scores or not table.has(*NAMES))


def _add_list(table: Table, account: Account, parts: Parts) -> None:
    """The rankings of a page's groups are one list, so that none misses the others' players."""
    columns, width = table.columns(), len(table.header)
    account.note_columns(table, table.all(*DETAILS, "evaluated"))
    if table.has("evaluated") and all(len(row) == width for row in table.rows):
        rows: list[list[str]] = list(table.rows)
    else:
        rows = [entry[0] for entry in standings.entries_of(table, account, [])]
    if parts.lists and parts.lists[-1].columns == columns:
        parts.lists[-1].rows += rows
    else:
        parts.lists.append(PlayerList(columns, rows, table.rating_label))


def _ranks_teams(table: Table) -> bool:
    return table.has("team", "club") and table.has("rank") and not table.has(*NAMES)


def _pass_over(table: Table, account: Account, is_alone: bool) -> None:
    """A table of no known layout may hold anything but games."""
    if _ranks_teams(table):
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
