"""Tables with a row for each game: pairing lists, match reports and a league's fixtures."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date

from pydwz.formats.roster import UNNUMBERED
from pydwz.formats.tables.by_game.game_columns import GameColumns, check_columns
from pydwz.formats.tables.by_game.game_list import GameList
from pydwz.formats.tables.by_game.row_results import for_the_first_named, result_in, return_game
from pydwz.formats.tables.players import name_in, player_in
from pydwz.formats.tables.remarks import GameRemarks
from pydwz.formats.tables.table import Line, Table, has_letters, is_rating, mostly
from pydwz.model import BOARDS, RESULTS, ROUNDS, Fixture, Game, Player
from pydwz.notation import cells, results, titles
from pydwz.notation.account import Reason
from pydwz.notation.headings import RATINGS, is_total
from pydwz.notation.names import is_bye
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text

_SCORE = r"\d{1,2}(?:[.,]\d)?½?|½"
_MATCH = re.compile(
    rf"(\S.{{1,50}}?) - (\S.{{1,50}}?):?(?: \(?((?:{_SCORE}) ?[:-] ?(?:{_SCORE}))\)?)?"
)
_NO_NAME = Text("Hier fehlt ein Name.", "A name is missing here.")


class PairingTable:
    """Reads one table into the list. A line between the rows may begin a round or a match."""

    def __init__(self, table: Table, columns: GameColumns, games: GameList) -> None:
        self.table, self.columns, self.games, self.account = table, columns, games, games.account
        self.others = table.columns()
        self.round: int | None = None
        self.leg: int | None = None
        self.board: int | None = None
        self.day: date | None = None
        self.when = ""
        self.teams, self.score = columns.teams and self._teams(*columns.teams), columns.score
        self.score_row = table.header
        left, right = columns.left, columns.right
        self.sides = columns.sides
        self.used = {*left.values(), *right.values(), *columns.result}
        self.used.update(table.all("round", "board", "date", "colour", "return"))
        self.remarks = GameRemarks(table, self.used, self.account)
        # In a match report a number is the place in the team's line-up, which both teams use.
        self.is_numbered = "number" in left and not (columns.teams or "team" in left)
        self.is_one_sided = table.has("opponent", "colour")
        has_ratings = not left.keys().isdisjoint(RATINGS)
        is_plain = self.sides == ("home", "away") and not has_ratings and "team" not in left
        told = [columns.result_in(row) for row in table.rows[:300] if len(row) >= len(table.header)]
        is_of_games = mostly(results.is_result, list(filter(None, told)))
        self.team_rows = columns.team_rows or (is_plain and not is_of_games)
        check_columns(table, columns, self.used, self.remarks.columns)

    def read(self) -> None:
        self.games.rating_label = self.games.rating_label or self.table.rating_label
        for line in self.table.above[-6:]:
            self._caption(line)
        self.account.note_columns(self.table, self.used)
        rows = list(self.account.entries(self.table))
        for at, row in enumerate(rows):
            if row.is_caption:
                if self._caption(row):
                    self.account.note(row, Reason.TITLE)
                else:
                    self.account.pass_over(row)
                continue
            try:
                self._row(row, rows[at + 1 : at + 3])
            except InputError as error:
                self.account.fail(row, error)

    def _caption(self, line: Line) -> bool:
        text = re.sub(r"^(?:Br\.|Brett) |Rangnr\.? ", "", line.text)
        round_, leg, (day, last) = titles.round_in(text), titles.leg_in(text), titles.dates_in(text)
        if round_ or leg:
            self.round, self.day = round_, None
            self.leg = (leg or self.leg) if not round_ else None
        if day == last and day and (round_ or not titles.names_an_event(text)):
            self.day = day
        found = _MATCH.fullmatch(text) if "board" in self.others and len(text) < 130 else None
        score = results.match_score(found[3] or "") if found else None
        if found and not self.columns.teams and (score or _are_clubs(found[1], found[2])):
            self.teams, self.score, self.score_row = self._teams(found[1], found[2]), score, line
        elif round_ and not self.columns.teams:
            self.teams = self.score = None
        return bool(score or ((round_ or leg or day) and not line.tells_of_a_game()))

    def _teams(self, home: str, away: str) -> tuple[str, str]:
        return self.games.team(home), self.games.team(away)

    def _cell(self, row: Line, role: str) -> str:
        return row[self.others[role]] if role in self.others else ""

    def _board(self, row: Line) -> int | None:
        """3.2 is the second board of the third match, but 3.0 a spreadsheet's 3."""
        cell = self._cell(row, "board")
        number = cells.whole(cell) or cells.whole(cell.rstrip(".").rpartition(".")[2])
        return number if number and number in BOARDS else None

    def _row(self, row: Line, below: list[Line]) -> None:
        columns = self.columns
        names = [name_in(row, side).strip(", ") for side in (columns.left, columns.right)]
        cell, board = columns.result_in(row), self._board(row)
        score = results.match_score(cell)
        if all(names) or cell or any(map(cells.whole, row)) or titles.round_in(row.text):
            self._take_round(row)
        teams = (row[side["team"]] for side in (columns.left, columns.right) if "team" in side)
        is_fixture = not any(names) and sum(map(has_letters, teams)) == 2
        is_named = any(map(has_letters, names))
        has_rating = any(map(is_rating, row))
        if is_total(next(filter(None, row))) or not (
            is_named
            or is_fixture
            or board
            or any(map(results.is_result, row))
            or (has_rating and has_letters(row.text))
        ):
            self._closing_row(row, score or next(filter(None, map(results.match_score, row)), None))
        elif not (cell or has_rating) and (
            titles.round_in(names[0]) or not (all(names) or is_fixture or board or row[0].isdigit())
        ):
            self._closing_row(row, None)
        elif self._is_match(row, board, score, below):
            self.teams, self.score, self.score_row, self.board = self._teams(*names), score, row, 0
            if any(map(is_bye, names)):
                self.account.note(row, Reason.BYE)
            else:
                self.games.add_match(Fixture(*self.teams, self.round, self.day), score, row)
        else:
            self.board = board
            self._game(row, names, cell, board)

    def _closing_row(self, row: Line, score: tuple[float, float] | None) -> None:
        """A row without players: a match's score, average ratings, or a caption."""
        if self.teams and score:
            self.games.add_match(Fixture(*self.teams, self.round, self.day), score, row)
        if score or any(map(is_rating, row)):
            self.account.note(row, Reason.TOTAL)
        elif self._caption(row):
            self.account.note(row, Reason.TITLE)
        else:
            self.account.pass_over(row)

    def _take_round(self, row: Line) -> None:
        """A blank stands for the value above it, as merged cells do."""
        if round_ := self._cell(row, "round"):
            number = cells.whole(round_) or titles.round_in(round_)
            if number != self.round and "date" in self.others:
                self.day = None
            self.round = number if number and number in ROUNDS else None
            if not self.round and (dated := cells.day(round_)):
                self.day = dated
            elif not self.round and round_ != self.when and not titles.names_a_stage(round_):
                self.account.remark(row, _no_round(round_))
            self.when = "" if self.round else round_
        if day := self._cell(row, "date"):
            self.day = cells.day(day)
            if not self.round:
                self.when = round_ + ("" if self.day else day)

    def _is_match(
        self, row: Line, board: int | None, score: tuple[float, float] | None, below: list[Line]
    ) -> bool:
        """Whether the row names two teams, where players stand in other rows."""
        is_followed = [self._board(line) for line in below if not line.is_caption] == [1, 2]
        is_next_board = self.board is not None and board == self.board + 1
        if self.team_rows:
            is_game = results.is_result(self.columns.result_in(row)) or is_next_board
            # Without a row for the teams, their names head the columns.
            is_board = self.teams or (board and any(map(is_rating, row)))
            return bool(score) or is_followed or not (is_board and is_game)
        if "board" not in self.others or "team" in self.columns.left:
            return False
        starts = bool(below) and not below[0].is_caption and self._board(below[0]) == 1
        return bool(score) and (board is None or (starts and not is_next_board))

    def _game(self, row: Line, names: list[str], cell: str, board: int | None) -> None:
        columns = self.columns
        teams = self.teams or ("", "")
        if "team" in columns.left and "team" in columns.right:
            told = row[columns.left["team"]], row[columns.right["team"]]
            teams = self.teams = self._teams(*told) if any(told) else teams
        if all(teams) and any(map(is_bye, teams)) and all(map(is_bye, names)):
            self.account.note(row, Reason.BYE)
            return
        if all(teams) and teams[0] != teams[1]:
            home, away = teams[::-1] if self.sides[0] == "away" else teams
            fixture = Fixture(home, away, self.round, self.day)
            self.games.add_match(fixture, self.score, self.score_row)
            if not any(names) and not results.is_result(cell):
                self.games.add_match(fixture, results.match_score(cell), row)
                return
        result = result_in(row, columns, self.remarks, self.is_one_sided)
        first, second = (self._player(row, at, names[at], teams[at], result) for at in (0, 1))
        ids = self.games.roster.seat(first, second, self.round, row)
        colour = results.COLOURS.get(self._cell(row, "colour").lower())
        side = colour or self.sides[0]
        is_swapped = side in ("black", "away")
        if is_swapped and result and len(columns.result) == 1 and results.is_result(cell):
            result = for_the_first_named(result, side, row, self.account.answers)
        if not all(ids):
            self.account.note(row, Reason.BYE)
            if not any(ids) or not result:
                return
            own = RESULTS[result][not ids[0]]
            if not own.halves:
                return
            result, is_swapped = ("+:-" if own.halves == 2 else "½:-"), False
            if not ids[0]:
                ids, teams = ids[::-1], teams[::-1]
        if is_swapped:
            ids, teams, result = ids[::-1], teams[::-1], result and result[::-1]
        has_colours = colour or {"white", "black"} & set(self.sides)
        is_unknown = not has_colours and bool(
            any(teams) or any(self.sides) or "opponent" in self.others
        )
        game = Game(
            ids[0],
            ids[1],
            result,
            self.round,
            False,
            False,
            board,
            self.day,
            self.leg,
            is_unknown,
            *teams,
        )
        if "return" in self.others and all(ids):
            game = replace(game, leg=1)
            self.games.add(game, row, self.when)
            back = self._cell(row, "return")
            game = return_game(game, back, is_swapped, row, self.account.answers)
            self.games.add(game, row, self.when)
        else:
            self.games.add(game, row, self.when, is_mirrored=self.is_one_sided)

    def _player(
        self, row: Line, at: int, name: str, team: str, result: str | None
    ) -> Player | None:
        side = (self.columns.left, self.columns.right)[at]
        if name and not has_letters(name) and name.strip("-?*. "):
            raise InputError(_NO_NAME)
        key = (team, *side, *(row[column] for column in side.values()))
        if (told := self.games.told.get(key)) is None:
            number = cells.whole(row[side["number"]]) if self.is_numbered and not team else None
            told = player_in(row, side, str(number or UNNUMBERED))
            told = self.games.told[key] = replace(told, team=team) if team else told
        if is_bye(name) or not has_letters(name):
            is_played = bool(result) and RESULTS[result or ""][at].played
            if not (told.dwz or told.elo or told.rating) or (name and not is_played):
                return None
            if not name:
                raise InputError(_NO_NAME)
            told = replace(told, name="")
        return told


def _no_round(cell: str) -> Text:
    shown = shortened(cell)
    return Text(
        f"„{shown}“ ist keine Rundennummer; die Partie zählt ohne Runde.",
        f'"{shown}" is no round\'s number; the game counts without a round.',
    )


def _are_clubs(*names: str) -> bool:
    club = r"\b(?:T?S[CKGVF]r?|T[uU]S|Vf[BLR]|Schachfreunde|Team)\b| (?:\d|I{1,3}|IV)$"
    return all(re.search(club, name) and not titles.round_in(name) for name in names)
