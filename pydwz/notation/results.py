"""Results, of one side and of a game, in the spellings that files and people use."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pydwz.model import RESULTS, Score
from pydwz.notation.values import DATE, shortened
from pydwz.text import InputError, refusal

WORDS = {
    **dict.fromkeys(("gewonnen", "gewinn", "sieg", "win", "won"), Score.WIN),
    **dict.fromkeys(("remis", "unentschieden", "draw", "drawn", "drew"), Score.DRAW),
    **dict.fromkeys(("verloren", "verlust", "niederlage", "loss", "lost"), Score.LOSS),
}
SCORES = {
    "+": Score.FORFEIT_WIN,
    "-": Score.FORFEIT_LOSS,
    **dict.fromkeys(("1", "1.0", "1,0", "1.00", "1,00"), Score.WIN),
    **dict.fromkeys(("½", "=", "r", "0.5", "0,5", ".5", ",5", "1/2", "0.50", "0,50"), Score.DRAW),
    **dict.fromkeys(("0", "0.0", "0,0", "0.00", "0,00"), Score.LOSS),
}
# What players write in a list of their own games. + and - are forfeits only beside 1, ½ and 0.
OWN = {
    **SCORES,
    **WORDS,
    **dict.fromkeys(("g", "+"), Score.WIN),
    **dict.fromkeys(("v", "-"), Score.LOSS),
    "5": Score.DRAW,
}
FORFEIT = r"kampflos|forfeit|kl\.?|k"
COLOURS = {
    **dict.fromkeys(("w", "weiß", "weiss", "white", "□"), "white"),
    **dict.fromkeys(("s", "b", "schwarz", "black", "■"), "black"),
}
# The initials of win, draw and loss.
_ALPHABETS = ("wdl", "srn", "sun", "srv", "suv", "grv", "guv")
OPPOSITE = dict(RESULTS[result] for result in ("1:0", "½:½", "0:1", "+:-", "-:+"))


def any_of(spellings: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_SCORE = any_of(SCORES)
_RESULT = re.compile(rf"({_SCORE})([kf]?)[-:/]({_SCORE})({FORFEIT}|f)?")
_REMARK = re.compile(r"(.+?)(?: ?[(\[]([^()]*)[)\]]| ([^\W\d_](?:[^\W\d_]|[./]).*)|\*+)")
_FORFEIT_REMARK = re.compile(
    rf"\b(?:{FORFEIT}|kontumaz|nicht (?:angetreten|erschienen)|ff"
    r"|w/o|w\. ?o|walk-?over|no.show|default|n\. ?a\.|abwesend|unentschuldigt)(?!\w)"
)
_DOUBT = re.compile(r"nicht|annul|ungültig|protest|vorläufig|statt|\?|[01½] ?[-:] ?[01½]")
_OWN = re.compile(rf"(?:([wsb□■])|-(?=[01½]))?({any_of(OWN)})\(?({FORFEIT})?\)?\(?([wsb])?\)?")
_PENDING = ("", "-", ":", "*", "?", "offen", "verlegt", "verschoben", "hängepartie", "läuft")
_OTHER_RESULTS = {
    **dict.fromkeys(_PENDING, None),
    **dict.fromkeys(("½", "1/2", "=", "0,5", "0.5", "remis", "draw", "½½"), "½:½"),
    # What a spreadsheet makes of 1:0 and 0:1.
    **dict.fromkeys(("01:00", "1:00", "01:00:00", "1:00:00"), "1:0"),
    **dict.fromkeys(("00:01", "0:01", "00:01:00", "0:01:00"), "0:1"),
    "+-": "+:-",
    "-+": "-:+",
    "--": "-:-",
}
_POINTS = r"\d{1,3}(?:[.,]\d\d?)?(?: ?½)?|½"
_MATCH_SCORE = re.compile(rf"\(?({_POINTS}) ?[:-] ?({_POINTS})\)?(?: ?\*| ?\(?(?:{FORFEIT})\)?)?")
# A game's result within a line of text.
IN_TEXT = re.compile(
    r"(?<![\w,.:/+-])(?:1 ?[-:] ?0|0 ?[-:] ?1|(?:½|0[.,]5|1/2) ?[-:] ?(?:½|0[.,]5|1/2)"
    r"|\+ ?[-:/] ?-|- ?[-:/] ?\+|-:-)(?![\d½:]|[.,]\d)"
)


def score(cell: str) -> Score | None:
    return SCORES.get(cell.replace(" ", "").lower())


def initials(cells: Iterable[str]) -> dict[str, Score]:
    """What the single letters among a list's results mean, unless they may all be colours.

    >>> initials(["W", "L"])["w"], initials(["w", "s"])
    (<Score.WIN: '1'>, {})
    """
    told = set(map(str.lower, cells))
    letters = {cell for cell in told if len(cell) == 1 and cell.isalpha()} - {"k", "x"}
    # Beside 1 and 0, r is a draw as ever and s a pending game with Black.
    unclear = {*COLOURS, *("" if told.isdisjoint(SCORES.keys() - set("r+-")) else "grv")}
    for alphabet in _ALPHABETS if letters - unclear else ():
        if letters <= set(alphabet):
            return dict(zip(alphabet, (Score.WIN, Score.DRAW, Score.LOSS), strict=True))
    return {}


def forfeited(side: Score) -> Score:
    return {Score.WIN: Score.FORFEIT_WIN, Score.LOSS: Score.FORFEIT_LOSS}.get(side, side)


def joined(white: Score, black: Score) -> str:
    return f"{white.value}:{black.value}"


def as_forfeit(result: str) -> str:
    return joined(*map(forfeited, RESULTS[result]))


def says_forfeit(remark: str) -> bool:
    return bool(_FORFEIT_REMARK.search(remark.lower()))


def signs_are_forfeits(results: Iterable[str]) -> bool:
    """A list that writes 1, ½ and 0 keeps + and - for forfeits, as tables do."""
    return any(re.search("[015½]", word) and "k" not in word.lower() for word in results)


def own_score(cell: str, signs_forfeit: bool = True) -> tuple[Score, str] | None:
    """One player's result, and his colour if the cell has it.

    >>> own_score("s ½"), own_score("- 0K")
    ((<Score.DRAW: '½'>, 'black'), (<Score.FORFEIT_LOSS: '-'>, ''))
    """
    compact = cell.replace(" ", "").lower()
    if re.fullmatch(FORFEIT, compact):
        return Score.FORFEIT_WIN, ""
    if not (found := _OWN.fullmatch(re.sub("^(kampflos)(.+)", r"\2\1", compact))):
        return None
    is_forfeit = found[3] or (signs_forfeit and found[2] in ("+", "-"))
    own = OWN[found[2]]
    return forfeited(own) if is_forfeit else own, COLOURS.get(found[1] or found[4], "")


def points(cell: str) -> float | None:
    """
    >>> points("3½"), points("2,5"), points("(½)"), points("x")
    (3.5, 2.5, 0.5, None)
    """
    text = cell.strip("() ")
    if not re.fullmatch(_POINTS, text, re.ASCII):
        return None
    return float(text.rstrip("½ ").replace(",", ".") or 0) + 0.5 * text.endswith("½")


def match_score(cell: str) -> tuple[float, float] | None:
    """Two teams' board points, which add up to more than one game gives."""
    if not (found := _MATCH_SCORE.fullmatch(cell)):
        return None
    home, away = points(found[1]) or 0, points(found[2]) or 0
    return (home, away) if home + away > 1 else None


def result(cell: str) -> str | None:
    """A game's result as the model spells it; None while it is pending.

    >>> result("1/2-1/2"), result("+ - -"), result("0 - 1K"), result("*"), result("1:0 (32 Züge)")
    ('½:½', '+:-', '-:+', None, '1:0')
    """
    texts = [(cell.lower(), False)]
    if len(cell) < 200 and (remarked := _REMARK.fullmatch(cell.lower())):
        remark = remarked[2] or remarked[3] or ""
        if says_forfeit(remark) or not _DOUBT.search(remark):
            texts.append((remarked[1], says_forfeit(remark)))
    for text, is_forfeit in texts:
        compact = text.replace(" ", "")
        spelled = _OTHER_RESULTS.get(compact, compact)
        if spelled is None:
            return None
        if found := _RESULT.fullmatch(spelled):
            sides = SCORES[found[1]], SCORES[found[3]]
            is_forfeit = is_forfeit or bool(found[2] or found[4])
            spelled = joined(*(map(forfeited, sides) if is_forfeit else sides))
            if spelled in RESULTS:
                return spelled
    raise no_result(cell, "1:0, ½:½, +:-")


def is_result(cell: str) -> bool:
    """Whether the cell plainly holds both sides' scores."""
    return bool(IN_TEXT.match(cell))


def is_result_or_score(cell: str) -> bool:
    """Whether it holds both sides' points, of a game or of a match."""
    return is_result(cell) or bool(match_score(cell))


def no_result(cell: str, examples: str) -> InputError:
    if DATE.fullmatch(cell) or DATE.fullmatch(f"{cell.replace('-', ' ')} 2026"):
        return refusal(
            f"Das Ergebnis ist ein Datum ({cell}). Tabellenprogramme machen das aus 1/2 oder "
            "1-0: Schreib ½, oder formatiere die Spalte als Text.",
            f"The result is a date ({cell}). Spreadsheets make one of 1/2 or 1-0: "
            "write ½, or format the column as text.",
        )
    return refusal(
        f"„{shortened(cell)}“ ist kein Ergebnis wie {examples}.",
        f'"{shortened(cell)}" is not a result such as {examples}.',
    )
