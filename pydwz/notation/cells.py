"""Numbers, ratings, years, dates and ids as they stand in a file's cells."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, timedelta

from pydwz.model import BIRTH_YEARS, RATING
from pydwz.notation import values as typed
from pydwz.notation.values import NOTHING, UNRATED
from pydwz.text import InputError

_WHOLE = re.compile(r"([1-9][., ]\d{3}|\d{1,9})(?:[.,]00?|\.)?(?:E\+00)?", re.ASCII)
# What a spreadsheet shows for the days of 2000 to 2049 when their format is lost.
_SERIAL_DAYS = range(36_526, 54_789)
_SHORT_BIRTHDAY = re.compile(r"(?!0{6})\d{6}|\d\d?\.\d\d?\.\d\d", re.ASCII)


def whole(cell: str) -> int | None:
    """The number in `3`, `3.`, `3.0` or `1.650`; None for anything else."""
    if cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    found = _WHOLE.fullmatch(cell.strip())
    return int(re.sub("[., ]", "", found[1])) if found else None


def is_rating(cell: str) -> bool:
    return cell.lower() in UNRATED or (len(cell) > 2 and bool(typed.RATING.fullmatch(cell)))


def rating_and_index(cell: str) -> tuple[int | None, int | None]:
    """
    >>> rating_and_index("1745 -  21"), rating_and_index("Restp.")
    ((1745, 21), (None, None))
    """
    if len(cell) == 4 and (number := whole(cell) or 0) in typed.TYPED_RATINGS:
        return number, None
    compact = cell.replace(" ", "").strip("()*").lower()
    if compact in UNRATED:
        return None, None
    return typed.read_rating(compact.removesuffix("-0"), "file", RATING)


def rating(cell: str) -> int | None:
    return rating_and_index(cell)[0]


def birth_year(cell: str, latest: int | None = None) -> int | None:
    """The year in any spelling of a birthday. Two digits need `latest` to tell the century."""
    if not cell:
        return None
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
    if len(cell) == 5 and (serial := whole(cell)) and serial in _SERIAL_DAYS:
        return date(1899, 12, 30) + timedelta(serial)
    with suppress(InputError):
        if found := typed.DATE.search(cell[:60]):
            return typed.read_date(found[0], "end")
    return None


def identifier(cell: str) -> str:
    """An id without the padding and the leading zeros that programs disagree on."""
    if not cell:
        return ""
    text = cell.strip().upper().removesuffix(".0").lstrip("0")
    return "" if text.lower() in NOTHING else text
