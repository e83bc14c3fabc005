"""The own colours in a link: `1750w,1600b,1600` has White, Black, and one that is not known.

A colour goes with its opponent's rating, and so stays with him when other games come or go.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from pydwz.calculator import OwnGame
from pydwz.game_model import BLACK, UNKNOWN_COLOUR, WHITE
from pydwz.model import Game

COLOURS_KEY = "outlook-colours"
LETTERS = {"w": WHITE, "b": BLACK, "": UNKNOWN_COLOUR}


def own_colour(game: Game, player: str) -> int:
    """In a pending game. The others' colours change no chance."""
    if game.result or game.colours_unknown:
        return UNKNOWN_COLOUR
    return WHITE if game.white == player else BLACK


def read_colours(text: str, games: Sequence[OwnGame]) -> list[int]:
    """One for each game.

    >>> read_colours("1750w,1600,1600b", [OwnGame(1600), OwnGame(1600), OwnGame(1800)])
    [0, -1, 0]
    """
    against = defaultdict(list)
    for item in reversed(text.split(",")):
        rating = item.rstrip("wb")
        against[rating].append(LETTERS.get(item.removeprefix(rating), UNKNOWN_COLOUR))
    return [(against[_rating(game)] or [UNKNOWN_COLOUR]).pop() for game in games]


def write_colours(colours: Sequence[int], games: Sequence[OwnGame]) -> str:
    letters = {colour: letter for letter, colour in LETTERS.items()}
    pairs = [(_rating(game), letters[colour]) for game, colour in zip(games, colours, strict=True)]
    known = {rating for rating, letter in pairs if letter}
    return ",".join(rating + letter for rating, letter in pairs if rating in known)


def _rating(game: OwnGame) -> str:
    return str(game.dwz or game.elo or 0)
