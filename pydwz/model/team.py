"""Teams and their matches."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from pydwz.model.limits import BOARDS, ROUND, ROUNDS, check_range
from pydwz.model.player import Player
from pydwz.text import refusal

_HALVES = range(2 * BOARDS[-1] + 1)


@dataclass(frozen=True)
class Team:
    """`players` are its squad and whoever else has played for it."""

    name: str
    players: tuple[Player, ...] = ()


@dataclass(frozen=True)
class Fixture:
    """A match of two teams, played or still to come. Its boards are the event's games.

    `score` has the home team's and the guests' half board points, as a list of results gives them.
    It counts until every board has its result.
    """

    home: str
    away: str
    round: int | None = None
    date: datetime.date | None = None
    score: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        check_range(self.round, ROUNDS, ROUND, "round")
        if self.score is not None and not (
            len(self.score) == 2 and all(type(n) is int and n in _HALVES for n in self.score)
        ):
            raise refusal(
                "Ein Kampf endet mit den Brettpunkten beider Mannschaften, etwa 4½:3½.",
                "A match ends with both teams' board points, such as 4½:3½.",
                "score",
            )
