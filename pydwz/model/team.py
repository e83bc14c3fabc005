"""Teams and their matches."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from pydwz.model.limits import ROUND, ROUNDS, check_range
from pydwz.model.player import Player


@dataclass(frozen=True)
class Team:
    """`players` are its squad and whoever else has played for it."""

    name: str
    players: tuple[Player, ...] = ()


@dataclass(frozen=True)
class Fixture:
    """A match of two teams, played or still to come. Its boards are the event's games."""

    home: str
    away: str
    round: int | None = None
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        check_range(self.round, ROUNDS, ROUND, "round")
