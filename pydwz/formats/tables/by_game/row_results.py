"""The result in a row of games, and whose score stands first where the table leaves that open."""

from __future__ import annotations

from dataclasses import replace

from pydwz.formats.tables.by_game.game_columns import GameColumns
from pydwz.formats.tables.players import name_in
from pydwz.formats.tables.remarks import GameRemarks
from pydwz.formats.tables.table import Line
from pydwz.model import Game
from pydwz.notation import results
from pydwz.notation.account import Answers, ask
from pydwz.notation.names import is_bye, name_words
from pydwz.text import Text, refusal

_WINS = {"gewinnt", "siegt", "sieg", "fuer", "wins", "won"}
_NAMED_FIRST = Text("Das des zuerst genannten Spielers", "That of the player named first")
_USUALLY_FIRST = {
    "black": ("white", Text("Das von Weiß", "White's")),
    "away": ("home", Text("Das des Heimspielers", "The home player's")),
}
_IS_FIRST = {
    "black": Text("Schwarz steht vorn.", "Black is named first."),
    "away": Text("Der Gast steht vorn.", "The guest is named first."),
}


def result_in(
    row: Line, columns: GameColumns, remarks: GameRemarks, is_one_sided: bool
) -> str | None:
    """If `is_one_sided`, 1 means 1:0."""
    cell = columns.result_in(row)
    if not cell and any(map(results.is_result, row)):
        raise refusal(
            "Das Ergebnis steht in einer anderen Spalte.", "The result is in another column."
        )
    empty = [is_bye(row[side["name"]]) for side in (columns.left, columns.right)]
    own = results.own_score(cell) if cell not in ("", "-") else None
    result: str | None
    if (winner := _winner(row, columns, cell)) is not None:
        result = ("1:0", "0:1")[winner]
    elif own and (any(empty) or is_one_sided):
        pair = own[0], results.OPPOSITE[own[0]]
        result = results.joined(*(pair[::-1] if empty[0] else pair))
    else:
        result = results.result(cell)
    if result and remarks.say_forfeit(row, cell):
        return results.as_forfeit(result)
    return result


def _winner(row: Line, columns: GameColumns, cell: str) -> int | None:
    """0 or 1 if the cell names the left or the right player, or his colour, as the winner."""
    if not cell[:1].isalpha() or is_bye(cell) or not (words := set(name_words(cell)) - _WINS):
        return None
    colour = results.COLOURS.get(" ".join(words)) if len(cell) > 1 else None
    named = [
        at
        for at, side in enumerate((columns.left, columns.right))
        if words <= set(name_words(name_in(row, side))) or (colour and colour == columns.sides[at])
    ]
    return named[0] if len(named) == 1 else None


def is_usual_side_first(side: str, row: Line, answers: Answers) -> bool:
    """Where Black or the guest is named first, 1:0 may still be the other's win."""
    if side not in _IS_FIRST:
        return False
    usual, text = _USUALLY_FIRST[side]
    cause = Text(
        f"{_IS_FIRST[side].de} Wessen Ergebnis steht vorn?",
        f"{_IS_FIRST[side].en} Whose result stands first?",
    )
    choices = {usual: text, "first": _NAMED_FIRST}
    return ask(answers, f"{side}-first", row.error(cause).text, choices) == usual


def return_game(game: Game, cell: str, is_swapped: bool, row: Line, answers: Answers) -> Game:
    """The game with the colours changed, whose result has a column of its own."""
    result = results.result(cell)
    if result and result != result[::-1]:
        cause = Text(
            "Wessen Ergebnis steht im Rückspiel vorn?",
            "Whose result stands first in the return game?",
        )
        choices = {"first": _NAMED_FIRST, "second": Text("Das des anderen", "That of the other")}
        answer = ask(answers, "return-game", row.error(cause).text, choices)
        result = result[::-1] if (answer == "first") != is_swapped else result
    back = replace(game, white=game.black, black=game.white, result=result, leg=2, date=None)
    return replace(back, white_team=game.black_team, black_team=game.white_team)
