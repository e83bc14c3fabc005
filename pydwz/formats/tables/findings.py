"""Reads each table by the layout that its headings tell, and gathers what they give."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from pydwz.formats.parts import Parts
from pydwz.formats.player_list import PlayerList
from pydwz.formats.reading import Reading
from pydwz.formats.tables import ages, assign, cards, numbers_in_names, portal
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_game import team_averages, team_schedule
from pydwz.formats.tables.by_game.game_columns import GameColumns, game_columns_of
from pydwz.formats.tables.by_game.game_list import GameList
from pydwz.formats.tables.by_game.pairings import PairingTable
from pydwz.formats.tables.by_player import round_columns, standings
from pydwz.formats.tables.players import DETAILS
from pydwz.formats.tables.shown import Snapshot
from pydwz.formats.tables.table import Table, mostly
from pydwz.notation import results
from pydwz.notation.account import QuestionError, key_for
from pydwz.notation.headings import NAMES, RATINGS
from pydwz.text import InputError, Text

_WITHOUT = Text("Ohne diese Tabelle lesen", "Read without this table")
_SKIPPED = Text("Diese Tabelle ist ausgelassen.", "This table is left out.")
_NO_OPPONENTS = Text(
    "Diese Tabelle nennt keine Gegner und ist ausgelassen.",
    "This table names no opponents and is left out.",
)


class Findings:
    """What the tables of one source have given so far."""

    def __init__(self, tables: list[Table], account: Account) -> None:
        self.account, self.parts = account, Parts()
        self.has_several = sum(table.is_understood for table in tables) > 1
        self.may_have_years = numbers_in_names.are_years(tables)
        self.averages = team_averages.of_standings(tables)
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
        noted = len(account.set_aside)
        try:
            return self._by_layout(table, snapshot)
        except standings.NoOpponentsError as error:
            self.without_opponents = self.without_opponents or error
            del account.set_aside[noted:]
            account.leave_out(table, _NO_OPPONENTS)
            return True
        except InputError as error:
            if isinstance(error, QuestionError) or account.is_lenient or not self.has_several:
                raise
            raise QuestionError(error.text, key, {assign.SKIP: _WITHOUT}) from None

    def _by_layout(self, table: Table, snapshot: Snapshot) -> bool:
        account, parts = self.account, self.parts
        if table.fault:
            raise table.fault
        if table.has("evaluated"):
            _add_list(table, account, parts)
            return True
        if all(row.is_caption for row in table.rows) and not (table.rows and account.is_lenient):
            return False
        ages.as_years_of_birth(table, account)
        as_printed = team_schedule.as_fixtures(table, account)
        round_columns.join(table)
        standings.number_opponents(table)
        if table.has("event") and table.has("new_dwz") and not table.has(*NAMES):
            parts.histories.append(portal.read_history(table, account))
            return True
        if columns := game_columns_of(table):
            self._add_games(table, columns, snapshot)
            table.meanings.update(as_printed)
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
        listed = {name: games.reading(self.averages) for name, games in self.events.items()}
        parts.readings += listed.values()
        for snapshot in self.shown.values():
            if not snapshot.event and (reading := listed.get(snapshot.table.title.name)):
                snapshot.event = reading.tournament
            parts.tables.append(snapshot.reading(self.account.answers))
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
    last = parts.lists[-1] if parts.lists else None
    if last and (last.columns, last.day) == (columns, table.day):
        last.rows += rows
    else:
        parts.lists.append(PlayerList(columns, rows, table.rating_label, table.day))
