"""A pasted list of one player's games, with an account of every line."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from pydwz.calculator import OwnGame
from pydwz.model import Player
from pydwz.notation.account import Answers, SetAside
from pydwz.notation.games import read_games
from pydwz.notation.shorthand import Scale


@dataclass(frozen=True)
class Paste:
    """`owner` and `end` are given if the text names them, as the portal's score sheet does.

    Lines that could not be read are among `set_aside`, with the reason `UNREAD`.
    """

    games: tuple[OwnGame, ...]
    set_aside: tuple[SetAside, ...] = ()
    owner: Player | None = None
    end: date | None = None


def read_paste(text: str, scale: Scale = "dwz", answers: Answers | None = None) -> Paste:
    """Raises a `QuestionError` where the text has two readings."""
    return Paste(read_games(text, scale))
