"""The round, day and match that hold for the next row of a table of games."""

from __future__ import annotations

from collections.abc import Sequence

from pydwz.formats.tables.by_game.game_columns import GameColumns
from pydwz.formats.tables.by_game.game_list import GameList
from pydwz.formats.tables.context import caption_of
from pydwz.formats.tables.table import Line, Table
from pydwz.model import ROUNDS, Fixture
from pydwz.notation import cells, titles
from pydwz.notation.captions import (
    Caption,
    MatchScore,
    Teams,
    are_clubs,
    read_caption,
    team_and_average,
)
from pydwz.notation.names import is_bye, name_words
from pydwz.notation.values import shortened
from pydwz.text import Text


class Occasion:
    """Headings set it, and so do a row's own cells. `when` is their words if they are no round."""

    def __init__(self, table: Table, columns: GameColumns, games: GameList, goes_on: bool) -> None:
        """The match of the table before `goes_on` only where its boards do."""
        self._table, self._columns, self._games = table, columns, games
        self.now = table.held if goes_on else table.held._replace(teams=None, score=None)
        self.when, self._score_row = "", table.header
        for line in table.captions:
            self._take(read_caption(line.text), line)

    def teams(self) -> Teams | None:
        named, spelled = self._columns.teams or self.now.teams, self._games.team
        return named and (spelled(named[0]), spelled(named[1]))

    def take_line(self, line: Line) -> bool:
        """Whether a line between the rows is a heading."""
        caption = caption_of(line)
        self._take(caption, line)
        says_when = caption.begins_stage or caption.day
        return caption.is_match or bool(says_when and not line.tells_of_a_game())

    def _take(self, caption: Caption, line: Line) -> None:
        if caption.teams and not self._names_teams(caption, caption.teams):
            caption = caption._replace(teams=None, score=None)
        self.now = self.now.then(caption)
        if caption.teams:
            self.begin_match(caption.teams, caption.score, line, is_listed=bool(self.now.round))

    def _names_teams(self, caption: Caption, names: Teams) -> bool:
        """Not where the table names its own, nor in "Adler - Brandt 2:0" above their games."""
        columns, is_home_first = self._columns, self._columns.sides[0] == "home"
        if columns.teams or "team" in columns.left:
            return False
        if not (self._table.has("board") or is_home_first):
            return False
        if are_clubs(*names):
            return True
        listed = [set(name_words(name)) for name in self._table.cells(columns.left["name"])]
        if any(set(name_words(name)) <= words for name in names for words in listed):
            return False
        return bool(
            caption.score or is_home_first or (caption.round and any(map(are_clubs, names)))
        )

    def take_cells(self, row: Line, round_: str, dated_as: str) -> None:
        """A blank stands for the value above it, as merged cells do."""
        number, day = self.now.round, self.now.day
        if round_:
            number = cells.whole(round_) or titles.round_in(round_)
            if number != self.now.round and self._table.has("date"):
                day = None
            number = number if number and number in ROUNDS else None
            if not number and (dated := cells.day(round_)):
                day = dated
            elif not number and round_ != self.when and not titles.names_a_stage(round_):
                self._games.account.remark(row, _no_round(round_))
            self.when = "" if number else round_
        if dated_as:
            day = cells.day(dated_as)
            if not number:
                self.when = round_ + ("" if day else dated_as)
        if (number, day) != (self.now.round, self.now.day):
            self.now = self.now._replace(round=number, day=day)

    def begin_match(
        self, names: Sequence[str], score: MatchScore | None, row: Line, is_listed: bool = True
    ) -> None:
        """One that `is_listed` is a match even if no boards follow."""
        teams = self._games.team(names[0]), self._games.team(names[1])
        for name in names:
            self._games.add_average(*team_and_average(name))
        self.now, self._score_row = self.now._replace(teams=teams, score=score), row
        if is_listed and not any(map(is_bye, teams)):
            self.add_match()

    def add_match(self, score: MatchScore | None = None, row: Line | None = None) -> None:
        """With the score that a `row` gives, or else its heading's."""
        if not (teams := self.teams()) or teams[0] == teams[1]:
            return
        score = score or self._columns.score or self.now.score
        if self._columns.sides[0] == "away":
            teams, score = teams[::-1], score and score[::-1]
        fixture = Fixture(*teams, self.now.round, self.now.day)
        self._games.add_match(fixture, score, row or self._score_row)


def _no_round(cell: str) -> Text:
    shown = shortened(cell)
    return Text(
        f"„{shown}“ ist keine Rundennummer; die Partie zählt ohne Runde.",
        f'"{shown}" is no round\'s number; the game counts without a round.',
    )
