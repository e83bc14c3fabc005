"""Tables with a row for each game: pairing lists, match reports and a league's fixtures."""

from __future__ import annotations

from dataclasses import replace

from pydwz.formats.roster import UNNUMBERED
from pydwz.formats.tables.by_game import team_averages
from pydwz.formats.tables.by_game.game_columns import GameColumns, check_columns
from pydwz.formats.tables.by_game.game_list import GameList
from pydwz.formats.tables.by_game.occasion import Occasion
from pydwz.formats.tables.by_game.row_results import is_usual_side_first, result_in, return_game
from pydwz.formats.tables.players import name_in, player_in
from pydwz.formats.tables.remarks import GameRemarks
from pydwz.formats.tables.table import Line, Table, has_letters, is_rating, mostly
from pydwz.model import BOARDS, RESULTS, Game, Player
from pydwz.notation import cells, results, titles
from pydwz.notation.account import Reason
from pydwz.notation.captions import MatchScore, may_be_a_match
from pydwz.notation.headings import RATINGS, is_total
from pydwz.notation.names import is_bye
from pydwz.notation.values import average_in, shortened
from pydwz.text import InputError, Text

_NO_NAME = Text("Hier fehlt ein Name.", "A name is missing here.")
_TWO_LISTS = Text(
    "Hier stehen zwei Paarungen nebeneinander. Kopiere jede Liste für sich.",
    "Two pairings stand side by side here. Copy each list by itself.",
)


class PairingTable:
    """Reads one table into the list. A line between the rows may begin a round or a match."""

    def __init__(self, table: Table, columns: GameColumns, games: GameList) -> None:
        self.table, self.columns, self.games, self.account = table, columns, games, games.account
        self.at = table.columns()
        self.board: int | None = None
        first = next((self._board(row) for row in self._whole_rows()), None)
        self.occasion = Occasion(table, columns, games, goes_on=bool(first and first > 1))
        left, right = columns.left, columns.right
        self.sides = columns.sides
        self.used = {*left.values(), *right.values(), *columns.result}
        self.used.update(table.all("round", "board", "date", "colour", "return"))
        self.team_rows = columns.team_rows or self._has_team_rows()
        self.averages = team_averages.columns_of_matches(table) if self.team_rows else []
        self.used.update(self.averages)
        self.remarks = GameRemarks(table, self.used, self.account)
        # In a match report a number is the place in the team's line-up, which both teams use.
        self.is_numbered = "number" in left and not (columns.teams or "team" in left)
        self.is_one_sided = table.has("opponent", "colour")
        check_columns(table, columns, self.used, self.remarks.columns)

    def _whole_rows(self) -> list[Line]:
        width = len(self.table.header)
        rows = (row for row in self.table.rows[:300] if not row.is_caption)
        return [row.holding(row + [""] * (width - len(row))) for row in rows]

    def _has_team_rows(self) -> bool:
        """Whether the names are teams, unless a row shows that they are players."""
        left, rows = self.columns.left, self._whole_rows()
        if "team" in left or self.columns.teams:
            return False
        told = [cell for row in rows if (cell := self.columns.result_in(row)).strip("-:* ")]
        is_home_first = self.sides == ("home", "away")
        if is_home_first and left.keys().isdisjoint(RATINGS):
            return not mostly(results.is_result, told)
        # Two players may well have a match of two games.
        totals = (sum(score) for score in map(results.match_score, told) if score)
        if mostly(results.match_score, told) and (is_home_first or max(totals) > 2):
            return True
        are_teams = any(self.games.are_teams(*self._names(row)) for row in rows)
        return are_teams and not any(map(results.is_result, told)) and "white" not in self.sides

    def read(self) -> None:
        self.games.rating_label = self.games.rating_label or self.table.rating_label
        self.table.meanings = self.columns.meanings(self.team_rows)
        self.account.note_columns(self.table, self.used)
        rows = list(self.account.entries(self.table))
        for at, row in enumerate(rows):
            if row.is_caption:
                if self.occasion.take_line(row):
                    self.account.note(row, Reason.TITLE)
                elif self.team_rows and may_be_a_match(row.text):
                    self.account.strays.append(row)
                else:
                    self.account.pass_over(row)
                continue
            try:
                self._row(row, rows[at + 1 : at + 3])
            except InputError as error:
                self.account.fail(row, error)

    def _names(self, row: Line) -> list[str]:
        return [name_in(row, side).strip(", ") for side in (self.columns.left, self.columns.right)]

    def _cell(self, row: Line, role: str) -> str:
        return row[self.at[role]] if role in self.at else ""

    def _board(self, row: Line) -> int | None:
        """3.2 is the second board of the third match, but 3.0 a spreadsheet's 3."""
        cell = self._cell(row, "board")
        number = cells.whole(cell) or cells.whole(cell.rstrip(".").rpartition(".")[2])
        return number if number and number in BOARDS else None

    def _row(self, row: Line, below: list[Line]) -> None:
        columns = self.columns
        names = self._names(row)
        cell, board = columns.result_in(row), self._board(row)
        score = results.match_score(cell)
        if all(names) or cell or any(map(cells.whole, row)) or titles.round_in(row.text):
            self.occasion.take_cells(row, self._cell(row, "round"), self._cell(row, "date"))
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
        elif self._is_match(row, names, score, below):
            self._match(row, names, cell, score)
        else:
            self.board = board
            self._game(row, names, cell, board)

    def _match(self, row: Line, names: list[str], cell: str, score: MatchScore | None) -> None:
        is_one_cell = len(self.columns.result) == 1
        if score and is_one_cell and score[0] != score[1]:
            is_turned = is_usual_side_first(self.sides[0], row, self.account.answers)
            score = score[::-1] if is_turned else score
        self.occasion.begin_match(names, score, row)
        for name, at in zip(names, self.averages, strict=False):
            self.games.add_average(name, average_in(row[at]))
        self.board = 0
        if any(map(is_bye, names)):
            self.account.note(row, Reason.BYE)
        elif not score and cell.strip("-:*0,. "):
            self.account.remark(row, _no_score(cell))

    def _closing_row(self, row: Line, score: MatchScore | None) -> None:
        """A row without players: a match's score, average ratings, or a caption."""
        if score:
            self.occasion.add_match(score, row)
        if score or any(map(is_rating, row)):
            self.account.note(row, Reason.TOTAL)
        elif self.occasion.take_line(row):
            self.account.note(row, Reason.TITLE)
        else:
            self.account.pass_over(row)

    def _is_match(
        self, row: Line, names: list[str], score: MatchScore | None, below: list[Line]
    ) -> bool:
        """Whether the row names two teams, where players stand in other rows."""
        if not self.team_rows and ("board" not in self.at or "team" in self.columns.left):
            return False
        board, is_result = self._board(row), results.is_result(self.columns.result_in(row))
        is_next_board = self.board is not None and board == self.board + 1
        if self.team_rows:
            is_followed = [self._board(line) for line in below if not line.is_caption] == [1, 2]
            # Without a row for the teams, their names head the columns.
            is_board = self.occasion.now.teams or (board and any(map(is_rating, row)))
            is_game = is_board and (is_result or is_next_board)
            return bool(score) or is_followed or not is_game or self.games.are_teams(*names)
        starts = bool(below) and not below[0].is_caption and self._board(below[0]) == 1
        is_between_matches = self.sides[0] == "home" and (starts or self.board is not None)
        if board is None and not is_result and not score:
            is_unrated = not any(map(is_rating, row))
            return self.games.are_teams(*names) or (is_between_matches and is_unrated)
        return bool(score) and (board is None or (starts and not is_next_board))

    def _game(self, row: Line, names: list[str], cell: str, board: int | None) -> None:
        columns, now = self.columns, self.occasion.now
        if all(" - " in name for name in names):
            raise InputError(_TWO_LISTS)
        if "team" in columns.left and "team" in columns.right:
            told = row[columns.left["team"]], row[columns.right["team"]]
            if any(told):
                self.occasion.begin_match(told, None, row, is_listed=False)
        teams = self.occasion.teams() or ("", "")
        if all(teams) and any(map(is_bye, teams)) and all(map(is_bye, names)):
            self.account.note(row, Reason.BYE)
            return
        if all(teams) and teams[0] != teams[1]:
            self.occasion.add_match()
            if not any(names) and not results.is_result(cell):
                self.occasion.add_match(results.match_score(cell), row)
                return
        result = result_in(row, columns, self.remarks, self.is_one_sided)
        first, second = (self._player(row, at, names[at], teams[at], result) for at in (0, 1))
        ids = self.games.roster.seat(first, second, now.round, row)
        colour = results.COLOURS.get(self._cell(row, "colour").lower())
        side = colour or self.sides[0]
        is_swapped = side in ("black", "away")
        if is_swapped and result and len(columns.result) == 1 and results.is_result(cell):
            is_turned = result != result[::-1] and is_usual_side_first(
                side, row, self.account.answers
            )
            result = result[::-1] if is_turned else result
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
            any(teams) or any(self.sides) or "opponent" in self.at
        )
        game = Game(
            ids[0],
            ids[1],
            result,
            now.round,
            False,
            False,
            board,
            now.day,
            now.leg,
            is_unknown,
            *teams,
        )
        if "return" in self.at and all(ids):
            game = replace(game, leg=1)
            self.games.add(game, row, self.occasion.when)
            back = self._cell(row, "return")
            game = return_game(game, back, is_swapped, row, self.account.answers)
            self.games.add(game, row, self.occasion.when)
        else:
            self.games.add(game, row, self.occasion.when, is_mirrored=self.is_one_sided)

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


def _no_score(cell: str) -> Text:
    shown = shortened(cell)
    return Text(
        f"„{shown}“ nennt keine Brettpunkte; der Kampf gilt als offen.",
        f'"{shown}" gives no board points; the match counts as still to play.',
    )
