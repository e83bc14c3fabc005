"""The cells of a cross table (Kreuztabelle) and of a progress table (Fortschrittstabelle)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydwz.club.standings import Standing, Standings
from pydwz.model import Game, Score, System
from pydwz.text import ENGLISH, Language

Colour = Literal["white", "black"]


class Cell(NamedTuple):
    """A game as one player sees it.

    `position` is its index in the tournament's games, and `opponent` the number of the
    opponent's row, or None for a bye. `leg` counts the meetings of the pair.
    """

    game: Game
    position: int
    opponent: int | None
    colour: Colour | None
    score: Score | None
    leg: int

    @property
    def state(self) -> Literal["bye", "pending", "tried", "forfeit", "played"]:
        if self.opponent is None:
            return "bye"
        if self.score is None:
            return "pending"
        if self.game.tried:
            return "tried"
        return "played" if self.score.played and self.game.contested else "forfeit"

    @property
    def sign(self) -> str:
        """1, ½, 0, + or −, and nothing while the game is pending."""
        if self.score is None:
            return ""
        if self.game.unplayed and not self.game.contested and self.score is not Score.DRAW:
            return "+" if self.score.halves else "−"
        return self.score.value.replace("-", "−")

    def text(self, say: Language) -> str:
        """As a progress table prints it: 9w1, 3s½, or 8/+ where there is no colour."""
        if self.opponent is None:
            return self.sign
        colours = {"white": "w", "black": say("s", "b"), None: "/" if self.sign else ""}
        return f"{self.opponent}{colours[self.colour]}{self.sign}"


@dataclass(frozen=True)
class Row:
    """`cells` holds only the columns that have a game; `others` the games that have no column."""

    number: int
    standing: Standing
    cells: dict[int, list[Cell]]
    others: list[Cell]


@dataclass(frozen=True)
class GameTable:
    """The `columns` are rounds if `by_round`, and else the numbers of the opponents' rows."""

    by_round: bool
    columns: tuple[int, ...]
    rows: tuple[Row, ...]

    def records(self) -> list[dict[str, Any]]:
        return [
            {
                "number": row.number,
                "place": row.standing.place,
                "name": row.standing.player.label,
                **{
                    str(column): " ".join(
                        cell.text(ENGLISH) if self.by_round else cell.sign for cell in cells
                    ).strip()
                    for column in self.columns
                    for cells in [row.cells.get(column, ())]
                },
                "points": row.standing.points,
            }
            for row in self.rows
        ]


def game_table(standings: Standings) -> GameTable:
    """The table that suits the event: by round, unless it is a round robin or has no rounds."""
    all_play_all = standings.kind.system is System.ROUND_ROBIN and not standings.kind.teams
    if all_play_all or not any(game.round for game in standings.tournament.games):
        return cross_table(standings)
    return progress_table(standings)


def cross_table(standings: Standings) -> GameTable:
    rows = _rows(standings, lambda cell: cell.opponent)
    return GameTable(False, tuple(row.number for row in rows), rows)


def progress_table(standings: Standings) -> GameTable:
    rounds = sorted({game.round for game in standings.tournament.games if game.round})
    return GameTable(True, tuple(rounds), _rows(standings, lambda cell: cell.game.round))


def _rows(standings: Standings, column_of: Callable[[Cell], int | None]) -> tuple[Row, ...]:
    rows = {s.player.id: Row(n, s, {}, []) for n, s in enumerate(standings.rows, 1)}
    meetings: Counter[tuple[str, str | None]] = Counter()
    games = sorted(enumerate(standings.tournament.games), key=lambda g: _when(g[1]))
    for position, game in games:
        coloured = not game.colours_unknown and (game.contested or game.result is None)
        white, black = game.scores
        sides: tuple[tuple[str | None, str | None, Score | None, Colour], ...] = (
            (game.white, game.black, white, "white"),
            (game.black, game.white, black, "black"),
        )
        for own, other, score, colour in sides:
            if own:
                leg = meetings[own, other] = max(meetings[own, other] + 1, game.leg or 0)
                opponent = rows[other].number if other else None
                shown = colour if coloured and other else None
                cell = Cell(game, position, opponent, shown, score, leg)
                row, column = rows[own], column_of(cell)
                (row.cells.setdefault(column, []) if column else row.others).append(cell)
    return tuple(rows.values())


def _when(game: Game) -> tuple[int, int]:
    return game.round or 0, game.leg or 0
