"""Ratings, years, dates, results and names, in the spellings that files use."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import lru_cache

from pydwz.model import BIRTH_YEARS, RATING, RESULTS, Score
from pydwz.notation import values as typed
from pydwz.text import InputError, refusal

NOTHING = {"", "0", "00", "000", "0000", "-", "--", "---", "----", "?", "n/a", "na", "null", "none"}
UNRATED = NOTHING | {
    "0.0",
    "0,0",
    "0.00",
    "0,00",
    "0-0",
    "restp.",
    "restp",
    "restpartien",
    "rest",
    "ohne",
    "keine",
    "unrated",
}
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
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]00?|\.)?", re.ASCII)
_SHORT_BIRTHDAY = re.compile(r"(?!0{6})\d{6}|\d\d?\.\d\d?\.\d\d", re.ASCII)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_DEGREES = {"dr", "prof", "med", "dipl", "ing"}
_WORDS = re.compile(r"\w+")


def whole(cell: str) -> int | None:
    """The number in `3`, `3.` or `3.0`; None for anything else."""
    found = _WHOLE.fullmatch(cell.strip())
    return int(found[1]) if found else None


def is_rating(cell: str) -> bool:
    return cell.lower() in UNRATED or (len(cell) > 2 and bool(typed.RATING.fullmatch(cell)))


def rating_and_index(cell: str) -> tuple[int | None, int | None]:
    """
    >>> rating_and_index("1745 -  21"), rating_and_index("Restp.")
    ((1745, 21), (None, None))
    """
    compact = cell.replace(" ", "").strip("()*").lower()
    if compact in UNRATED:
        return None, None
    return typed.read_rating(compact.removesuffix("-0"), "file", RATING)


def rating(cell: str) -> int | None:
    return rating_and_index(cell)[0]


def birth_year(cell: str, latest: int | None = None) -> int | None:
    """The year in any spelling of a birthday. Two digits need `latest` to tell the century."""
    parts = re.findall(r"[0-9]+", cell[:40])
    years = [part for part in parts if len(part) == 4]
    if len(parts) == 1 and len(digits := parts[0]) == 8:
        years = [digits[:4]] if digits[4:6] <= "12" else [digits[4:]]
    elif re.fullmatch(r"\d[.,' ]\d{3}", cell):
        years = ["".join(parts)]
    elif latest and _SHORT_BIRTHDAY.fullmatch(cell):
        return latest - (latest - int(cell[-2:])) % 100
    # 1900 is what programs write when the field must be filled.
    return next((int(year) for year in years if int(year) in BIRTH_YEARS and year != "1900"), None)


def day(cell: str) -> date | None:
    """The first date in the text; None if there is none, or none that can be read in one way."""
    with suppress(InputError):
        if found := typed.DATE.search(cell[:60]):
            return typed.read_date(found[0], "end")
    return None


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
        f"„{typed.shortened(cell)}“ ist kein Ergebnis wie 1:0, ½:½ oder +:-.",
        f'"{typed.shortened(cell)}" is not a result such as 1:0, ½:½ or +:-.',
    )


def identifier(cell: str) -> str:
    """An id without the padding and the leading zeros that programs disagree on."""
    text = cell.strip().upper().removesuffix(".0").lstrip("0")
    return "" if text.lower() in NOTHING else text


def person(name: str) -> str:
    """`Adler,Mia` becomes `Adler, Mia`."""
    return " ".join(name.replace(",", ", ").split()).replace(" ,", ",").strip(", ")[:100]


def is_bye(name: str) -> bool:
    """Whether this is the dummy that programs pair the odd player with."""
    return name.lower().strip("-*()<>,. ") in {
        *("", "spielfrei", "freilos", "bye", "not paired", "nicht ausgelost", "kampflos"),
        *("nicht besetzt", "unbesetzt", "nicht anwesend", "n.n", "n. n", "nn"),
    }


def name_words(name: str) -> list[str]:
    """A name's words, free of case, accents and degrees.

    >>> name_words("Müller,Zoë,Dr.")
    ['mueller', 'zoe']
    """
    text = name.casefold()
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text.translate(_UMLAUTS))
        text = re.sub("[\u0300-\u036f]", "", parts)
    return [word for word in _WORDS.findall(text) if word not in _DEGREES]


def name_key(name: str) -> str:
    """Equal for `Müller, Jan` and `Jan Mueller`."""
    return " ".join(sorted(name_words(name)))


def name_stem(name: str) -> str:
    """What is left of a long name even in a pairing list, which cuts names to 16 signs."""
    return name.replace(" ", "").casefold()[:13]


def is_cut_from(cut: str, name: str) -> bool:
    start, full = (text.replace(" ", "").casefold() for text in (cut, name))
    return len(start) >= 13 and full.startswith(start)
