"""A game and its result."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from enum import Enum

from pydwz.model.limits import (
    BOARD,
    BOARDS,
    LEG,
    LEGS,
    ROUND,
    ROUNDS,
    check_range,
)
from pydwz.text import InputError, Text


class Score(Enum):
    """One side's result. A side marked + or - is never rated, though the other side may be."""

    WIN = "1"
    DRAW = "½"
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"

    def __init__(self, sign: str) -> None:
        self.halves: int = {"1": 2, "+": 2, "½": 1}.get(sign, 0)
        self.played: bool = sign not in "+-"


RESULTS = {
    f"{white.value}:{black.value}": (white, black)
    for white in Score
    for black in Score
    if white.halves + black.halves <= 2
}


@dataclass(frozen=True)
class Game:
    """A pairing. A side is None for a bye, and `result` is None while the game is pending.

    On a match's board, None with no result is a player whom his team has not named yet.

    `unplayed` marks a game that has a result such as 1:0 but was not played over the board.
    `under_one_move` marks an unplayed one for which both came: it is not rated, but no forfeit.
    `tried` marks a result that the user is trying out for a pending game; it counts like any other.
    `leg` tells apart the games of a pair that share a round, or have none.
    `colours_unknown` says that `white` is merely the side that the source named first.
    `white_team` and `black_team` are whom each played for, in a team event.
    """

    white: str | None
    black: str | None
    result: str | None = None
    round: int | None = None
    unplayed: bool = False
    tried: bool = False
    board: int | None = None
    date: datetime.date | None = None
    leg: int | None = None
    colours_unknown: bool = False
    white_team: str = ""
    black_team: str = ""
    under_one_move: bool = False

    def __post_init__(self) -> None:
        check_range(self.round, ROUNDS, ROUND, "round")
        check_range(self.board, BOARDS, BOARD, "board")
        check_range(self.leg, LEGS, LEG, "leg")
        if self.white == self.black:
            raise InputError(
                Text(
                    f"Eine Partie braucht zwei verschiedene Spieler, nicht zweimal {self.white}.",
                    f"A game needs two different players, not {self.white} twice.",
                )
            )
        if self.result is not None and self.result not in RESULTS:
            raise InputError(
                Text(
                    f"„{self.result}“ ist kein Ergebnis. Möglich sind: {' '.join(RESULTS)}",
                    f'"{self.result}" is no result. Possible are: {" ".join(RESULTS)}',
                ),
                "result",
            )

    @property
    def scores(self) -> tuple[Score, Score] | tuple[None, None]:
        """White's and Black's."""
        return (None, None) if self.result is None else RESULTS[self.result]

    @property
    def played(self) -> bool:
        """Whether it was played over the board, whoever it counts for."""
        if self.white is None or self.black is None or self.unplayed:
            return False
        return any(score is not None and score.played for score in self.scores)

    @property
    def is_open(self) -> bool:
        """Whether two players await their result. One that is only tried is none."""
        return (self.result is None or self.tried) and bool(self.white and self.black)

    @property
    def is_absence(self) -> bool:
        """Whether it only says that a player takes no part in its round."""
        return self.result == "-:-" and not (self.white and self.black)

    @property
    def contested(self) -> bool:
        """Whether tie-breaks take it as played."""
        return self.played or (self.under_one_move and self.unplayed)
