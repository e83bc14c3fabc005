"""Single values as people type them. Each reader returns None for "not given"."""

from __future__ import annotations

import re
import unicodedata
from datetime import date

from pydwz.model import DWZ, END_YEAR, EVENT_YEARS, INDEX, INDEXES, RATINGS, check_range
from pydwz.model.limits import AVERAGES
from pydwz.text import InputError, Text

TYPED_RATINGS = range(100, RATINGS.stop)
NOTHING = frozenset(
    {"", "0", "00", "000", "0000", "-", "--", "---", "----", "?", "n/a", "na", "null", "none"}
)
UNRATED = NOTHING | {
    *("0.0", "0,0", "0.00", "0,00", "0-0", "o", "ohne", "keine", "unrated", "unr."),
    *("restp.", "restp", "restpartien", "rest"),
    *("k.a.", "k.a", "o.dwz", "ohnedwz", "keinedwz"),
}
# The same as a pattern, with any spaces.
NO_RATING = "(?i: ?(?:{}) ?)".format(
    "|".join(" ?".join(map(re.escape, word)) for word in sorted(UNRATED))
)
_PLAIN = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a", ""),
}
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
# Spreadsheets group thousands and add decimals.
RATING = re.compile(r"(\d[., ]\d{3}|\d{1,9})(?:[.,]00?)?(?: *- *(\d{1,9})\+?)?", re.ASCII)
_MONTH_NAMES = "jan/jän feb mar/mär/mrz apr may/mai jun jul aug sep oct/okt nov dec/dez"
_MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES.split(), 1)
    for name in names.split("/")
}
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-zä]*\.?"
_AVERAGE = re.compile(r"[(Øø⌀∅ ]*(\d[., ']?\d{3}|\d{3})(?:[.,]\d+)?\)?")
DATE = re.compile(
    r"(?<![\d.])(?:\d{4}([-/.])\d\d?\1\d\d?"
    r"|\d\d?([-/.]) ?\d\d?\2 ?(?:\d{4}|\d\d)"
    rf"|\d\d?\.? ?{_MONTH} ?\d{{4}}"
    rf"|{_MONTH} \d\d?,? \d{{4}})(?!\d)",
    re.IGNORECASE | re.ASCII,
)


def plain(text: str) -> str:
    """Undo typography: no-break spaces, dashes, wide digits, invisible marks and split accents."""
    for fancy, simple in _PLAIN.items():
        text = text.replace(fancy, simple)
    text = _FULL_WIDTH.sub(lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def shortened(value: object) -> str:
    """For quoting in a one-line message."""
    line = " ".join(str(value).split())
    return line if len(line) <= 40 else f"{line[:39]}…"


def read_number(text: str, allowed: range, what: Text, field: str) -> int | None:
    digits = plain(text).strip()
    if not digits:
        return None
    if not re.fullmatch(r"\d{1,9}", digits, re.ASCII):
        raise InputError(
            Text(
                f"{what.de} muss eine ganze Zahl sein, nicht „{shortened(text)}“.",
                f'{what.en} must be a whole number, not "{shortened(text)}".',
            ),
            field,
        )
    check_range(int(digits), allowed, what, field)
    return int(digits)


def read_rating(text: str, field: str, what: Text = DWZ) -> tuple[int | None, int | None]:
    """A rating and its index.

    >>> read_rating("1745 -  21", "dwz"), read_rating("1850", "dwz"), read_rating("?", "dwz")
    ((1745, 21), (1850, None), (None, None))
    """
    typed = plain(text).strip().lower()
    if typed in UNRATED:
        return None, None
    if not (match := RATING.fullmatch(typed)):
        example = "1850-12" if what is DWZ else "1850"
        raise InputError(
            Text(
                f"{what.de} sieht so aus: {example}. „{shortened(text)}“ ist keine.",
                f'{what.en} looks like this: {example}. "{shortened(text)}" is not one.',
            ),
            field,
        )
    rating = read_number(re.sub("[., ]", "", match[1]), TYPED_RATINGS, what, field)
    return rating, read_number(match[2] or "", INDEXES, INDEX, field)


def write_rating(rating: int, index: int | None) -> str:
    return f"{rating}-{index}" if index else str(rating)


def read_date(text: str, field: str) -> date | None:
    """A date in the usual German or English spellings. 01/02/2026 is refused as ambiguous.

    >>> {read_date(text, "end") for text in ("2026-12-01", "1.12.26", "1. Dezember 2026")}
    {datetime.date(2026, 12, 1)}
    """
    typed, quoted = " ".join(plain(text).lower().split()), shortened(text)
    if not typed:
        return None
    if typed == "…":  # what the page sends for a date picker that is half filled
        raise InputError(Text("Das Datum ist unvollständig.", "The date is incomplete."), field)
    unreadable = Text(
        f"„{quoted}“ ist kein Datum. Schreib es so: 1.12.2026 oder 2026-12-01.",
        f'"{quoted}" is no date. Write it like this: 2026-12-01.',
    )
    if not DATE.fullmatch(typed):
        raise InputError(unreadable, field)
    parts = re.findall(r"\d+", typed)
    if name := re.search(_MONTH, typed):
        day, month, year = int(parts[0]), _MONTHS[name[0][:3]], int(parts[1])
    elif len(parts[0]) == 4:
        year, month, day = map(int, parts)
    else:
        day, month, year = map(int, parts)
        if len(parts[2]) == 2:
            year += 1900 if year >= EVENT_YEARS[0] % 100 else 2000
        if "/" in typed and month > 12:
            day, month = month, day
        elif "/" in typed and day <= 12 and day != month:
            raise InputError(
                Text(
                    f"„{quoted}“ lässt offen, was Tag und was Monat ist. Schreib es so: 1.12.2026.",
                    f'"{quoted}" leaves open which is the month. Write it like this: 2026-12-01.',
                ),
                field,
            )
    check_range(year, EVENT_YEARS, END_YEAR, field)
    try:
        return date(year, month, day)
    except ValueError:
        raise InputError(unreadable, field) from None


def average_in(cell: str) -> int | None:
    """A team's average DWZ, as leagues print it.

    >>> average_in("1850,4"), average_in("1 850"), average_in("-")
    (1850, 1850, None)
    """
    found = _AVERAGE.fullmatch(cell)
    average = int(re.sub(r"\D", "", found[1])) if found else None
    return average if average in AVERAGES else None
