"""People's names, and what stays the same when they are spelled another way."""

from __future__ import annotations

import re
import unicodedata
from datetime import date
from functools import lru_cache

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_DEGREES = {"dr", "prof", "med", "dipl", "ing"}
_WORDS = re.compile(r"\w+")
_DIGITS = re.compile(r"\d\d")
_LETTERS_OR_DIGITS = re.compile(r"\d+|[^\d ]+")
_ROMAN = {sign: str(n) for n, sign in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii"), 1)}
_YEAR_OF_BIRTH = re.compile(
    r"[ ,]*(?P<open>[(\[] ?)?"
    r"(?P<label>(?:[*'\u2019]|\b(?:jg|jahrg|jahrgang|geb|geboren|born)(?![^\W\d])[.:]?) ?)?"
    r"(?<![\d-])(?:\d\d?\.\d\d?\.)?(?P<year>19\d\d|20\d\d|(?(label)\d\d|(?!)))"
    r"(?(open) ?[)\]]|(?![\w.)/-]))",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"|spielfrei|freilos|bye|kampflos|n\.? ?n|unbesetzt|dummy|platzhalter|niemand|nobody"
    r"|(?:brett )?(?:nicht|not) (?:besetzt|anwesend|angetreten|ausgelost|aufgestellt|paired)"
    r"|(?:keine?|ohne|no) ?(?:gegner|spieler|player|opponent|aufstellung)|brett frei|freies brett"
    r"|(?:spielfrei|freilos|bye|dummy) ?\d\d?"
)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]")


def person(name: str) -> str:
    """`Adler,Mia` becomes `Adler, Mia`."""
    name = name if name.isprintable() else _CONTROLS.sub(" ", name)
    return " ".join(name.replace(",", ", ").split()).replace(" ,", ",").strip(", ")[:100]


def name_and_year(name: str) -> tuple[str, int | None]:
    """The bare name as `person` spells it, and the year of birth that was written into it.

    >>> name_and_year("Adler,Mia (2014)"), name_and_year("Ida Koch, Jg. 2012")
    (('Adler, Mia', 2014), ('Ida Koch', 2012))
    >>> name_and_year("Koch, Ida 2012"), name_and_year("Spieler 2012")
    (('Koch, Ida', 2012), ('Spieler 2012', None))
    """
    name = person(name)
    if not (found := _DIGITS.search(name) and _YEAR_OF_BIRTH.search(name)):
        return name, None
    year, latest = int(found["year"]), date.today().year
    year = year if year > 99 else latest - (latest - year) % 100
    bare = person(f"{name[: found.start()]} {name[found.end() :]}")
    words = 1 if found["open"] or found["label"] else 2
    return (bare, year) if year <= latest and len(name_words(bare)) >= words else (name, None)


def possible_birth_years() -> range:
    """Those of anybody who plays today."""
    return range(date.today().year - 100, date.today().year - 3)


def is_bye(name: str) -> bool:
    """Whether this stands for nobody: the odd player's dummy, or an empty board."""
    return bool(
        _NOBODY.fullmatch(" ".join(name.lower().replace(",", " ").split()).strip("-*()<>[]. "))
    )


def name_words(name: str) -> list[str]:
    """A name's words, free of case, accents and degrees.

    >>> name_words("Müller,Zoë,Dr.")
    ['mueller', 'zoe']
    """
    return list(_words(name))


@lru_cache(maxsize=32768)
def _words(name: str) -> tuple[str, ...]:
    text = name.casefold()
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text.translate(_UMLAUTS))
        text = re.sub("[\u0300-\u036f]", "", parts)
    return tuple(word for word in _WORDS.findall(text) if word not in _DEGREES)


def name_key(name: str) -> str:
    """Equal for `Müller, Jan` and `Jan Mueller`."""
    return " ".join(sorted(name_words(name)))


def team_key(name: str) -> str:
    """Equal for the spellings of one team.

    >>> {team_key(name) for name in ("SC Ulm II", "sc ulm 2", "SC-Ulm2")}, team_key("SC Ulm 1")
    ({'sculm2'}, 'sculm')
    """
    words = _LETTERS_OR_DIGITS.findall(" ".join(name_words(name)))
    if len(words) > 1:
        number = _ROMAN.get(words[-1], words[-1])
        words[-1] = "" if number == "1" else number
    return "".join(words)


def name_stem(name: str) -> str:
    """What is left of a long name even in a pairing list, which cuts names to 16 signs."""
    return name.replace(" ", "").casefold()[:13]


def is_cut_from(cut: str, name: str) -> bool:
    start, full = (text.replace(" ", "").casefold() for text in (cut, name))
    return len(start) >= 13 and full.startswith(start)
