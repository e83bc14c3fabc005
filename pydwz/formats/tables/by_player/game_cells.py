"""The cells of a progress table (`9w1`, `1 (9w)`, `W9`) and a cross table (`1`, `½ 0`, `1-0`)."""

from __future__ import annotations

import re
from functools import lru_cache

from pydwz.model import RESULTS, Score
from pydwz.notation import results

# Opponent, score, and whether the player had Black.
RoundCell = tuple[str | None, Score | None, bool]

_SCORE = results.any_of(results.SCORES)
_OPPONENT, _COLOUR, _OWN = r"(?P<opponent>[0-9]{1,5})", "(?P<colour>[wsb])", f"(?P<score>{_SCORE})"
_FORFEIT = "(?P<forfeit>k?)"
# W2 is a win against number 2. X and F are forfeits; G, R and V and S, R and N are German.
_LETTERS = {
    **dict.fromkeys("wgs", Score.WIN),
    **dict.fromkeys("dr", Score.DRAW),
    **dict.fromkeys("lvn", Score.LOSS),
    "x": Score.FORFEIT_WIN,
    "f": Score.FORFEIT_LOSS,
}
_SCORES = _LETTERS | results.SCORES
# A table keeps to one of these, and 1w0 means something else in each.
STYLES = tuple(
    map(
        re.compile,
        (
            rf"{_OPPONENT}(?:{_COLOUR}/?|/|-(?=.)|(?=[+=-])){_OWN}?{_FORFEIT}",
            rf"{_OWN}?{_FORFEIT}\({_OPPONENT}{_COLOUR}?\)",
            rf"{_OWN}{_FORFEIT}/?{_COLOUR}{_OPPONENT}",
            rf"{_OWN}{_FORFEIT}/?{_OPPONENT}{_COLOUR}",
            rf"{_COLOUR}{_OPPONENT}(?:[/:]|(?=[-+=½])|$){_OWN}?{_FORFEIT}",
            rf"(?P<score>[{''.join(_LETTERS)}]){_OPPONENT}\(?{_COLOUR}?\)?(?P<forfeit>)",
            rf"(?P<score>[-+=]){_OPPONENT}{_COLOUR}?{_FORFEIT}",
            rf"{_OPPONENT}{_COLOUR}?:(?P<score>[{''.join(_LETTERS)}])(?P<forfeit>)",
        ),
    )
)
_BYES = {
    **dict.fromkeys(("+", "-1", "1", "spielfrei", "bye", "freilos", "frei", "+/+", "b"), Score.WIN),
    "1k": Score.WIN,
    **dict.fromkeys(("½", "0.5", "0,5", "=", "h"), Score.DRAW),
    **dict.fromkeys(("", "0", "*", "**", ".", "u", "0k"), None),
}
_DIAGONAL = re.compile(r"[*x×#■█•●♔-♟\\/-]+(?: [*x×]+)*", re.IGNORECASE)
_SET_APART = re.compile(rf"([wsb] ?\d+) ({_SCORE})|(\d+ ?[wsb]) ?\(({_SCORE})\)")
_SIGN = re.compile(r"(0[.,]5|1/2|[10½=r+-])(k?)")


def _compact(cell: str) -> str:
    """In `w4 1` and `4w (1)`, the space or the brackets part the opponent from the score."""
    found = _SET_APART.fullmatch(cell := cell.lower())
    return (f"{found[1] or found[3]}/{found[2] or found[4]}" if found else cell).replace(" ", "")


def is_round_cell(cell: str) -> bool:
    """Whether the cell names an opponent beyond doubt."""
    compact = _compact(cell)
    found = next(filter(None, (style.fullmatch(compact) for style in STYLES)), None)
    if not found or results.is_result(cell):
        return False
    return bool(found["colour"] or int(found["opponent"]) > 1 or "(" in compact)


def round_cell(cell: str, style: int = 0) -> RoundCell | None:
    compact = _compact(cell)
    if found := STYLES[style].fullmatch(compact):
        own = _SCORES.get(found["score"])
        if found["forfeit"] and own is not None:
            own = results.forfeited(own)
        return found["opponent"].lstrip("0") or None, own, found["colour"] in ("s", "b")
    bye = re.sub(r"\((?:-*|spielfrei|frei|bye)\)", "", compact).lstrip("-/")
    return (None, _BYES[bye], False) if bye in _BYES else None


def style_of(sample: list[str]) -> int:
    """The style that reads the most cells. On a tie, W2 is a pairing and -1 a bye."""
    return max(range(len(STYLES)), key=lambda at: sum(bool(round_cell(c, at)) for c in sample))


def is_diagonal(cell: str) -> bool:
    return bool(_DIAGONAL.fullmatch(cell))


@lru_cache(maxsize=256)
def cross_scores(cell: str) -> tuple[Score, ...] | None:
    """One score, or one for each leg. `1-0` is one game and `1 0` two."""
    if " " not in cell and (own := results.own_score(cell)) and cell != "5":
        return (own[0],)
    if results.is_result(cell) and re.search("[-:]", cell[1:-1]):
        compact = cell.replace(" ", "")
        sides = compact[0], compact[-1]
        if "½" in compact or "5" in compact or "/2" in compact:
            return (Score.DRAW,)
        return RESULTS[f"{sides[0]}:{sides[1]}"][:1] if ":".join(sides) in RESULTS else None
    if _SIGN.sub("", cell.lower()).strip(" /|,;"):
        return None
    signs = [(results.SCORES[sign], is_forfeit) for sign, is_forfeit in _SIGN.findall(cell.lower())]
    return tuple(results.forfeited(own) if is_forfeit else own for own, is_forfeit in signs)
