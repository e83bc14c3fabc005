"""Results, of one side and of a game, in the spellings that files and people use."""

from __future__ import annotations

import re
from functools import lru_cache

from pydwz.model import RESULTS, Score
from pydwz.notation.values import shortened
from pydwz.text import refusal

SCORES = {
    "1": Score.WIN,
    "0": Score.LOSS,
    "+": Score.FORFEIT_WIN,
    "-": Score.FORFEIT_LOSS,
    **dict.fromkeys(("½", "=", "r", "0.5", "0,5", ".5", ",5", "1/2"), Score.DRAW),
    **dict.fromkeys(("0.50", "0,50"), Score.DRAW),
    **dict.fromkeys(("1.0", "1,0", "1.00", "1,00"), Score.WIN),
    **dict.fromkeys(("0.0", "0,0", "0.00", "0,00"), Score.LOSS),
}
_SCORE = "|".join(map(re.escape, sorted(SCORES, key=len, reverse=True)))
_RESULT = re.compile(rf"({_SCORE})([kf]?)[-:/]({_SCORE})(k|kl\.?|f|\(kl\.?\)|kampflos)?")
_OTHER_RESULTS = {
    **dict.fromkeys(("", "-", ":", "*", "?", "offen"), None),
    **dict.fromkeys(("½", "1/2", "=", "remis"), "½:½"),
    # What a spreadsheet makes of 1:0 and 0:1.
    **dict.fromkeys(("01:00", "1:00", "01:00:00"), "1:0"),
    **dict.fromkeys(("00:01", "0:01", "00:01:00"), "0:1"),
    "+-": "+:-",
    "-+": "-:+",
    "--": "-:-",
}


def score(cell: str) -> Score | None:
    return SCORES.get(cell.replace(" ", "").lower())


def forfeited(side: Score) -> Score:
    return {Score.WIN: Score.FORFEIT_WIN, Score.LOSS: Score.FORFEIT_LOSS}.get(side, side)


def joined(white: Score, black: Score) -> str:
    return f"{white.value}:{black.value}"


@lru_cache(maxsize=256)
def result(cell: str) -> str | None:
    """A game's result as the model spells it; None while it is pending.

    >>> result("1/2-1/2"), result("+ - -"), result("0 - 1K"), result("*")
    ('½:½', '+:-', '-:+', None)
    """
    compact = cell.replace(" ", "").lower()
    if compact in _OTHER_RESULTS:
        return _OTHER_RESULTS[compact]
    if found := _RESULT.fullmatch(compact):
        sides = SCORES[found[1]], SCORES[found[3]]
        spelled = joined(*(map(forfeited, sides) if found[2] or found[4] else sides))
        if spelled in RESULTS:
            return spelled
    raise refusal(
        f"„{shortened(cell)}“ ist kein Ergebnis wie 1:0, ½:½ oder +:-.",
        f'"{shortened(cell)}" is not a result such as 1:0, ½:½ or +:-.',
    )
