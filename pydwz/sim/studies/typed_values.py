"""Several values of one setting as people type them: "15, 22,5, 30", "15 22,5 30", "an; aus"."""

from __future__ import annotations

import re
from itertools import pairwise

from pydwz.sim.model.settings import Number, Setting
from pydwz.text import InputError, refusal


def split_values(text: str, setting: Setting, commas_separate: bool) -> list[str]:
    """Beside semicolons or blanks, a comma between two digits is a decimal one.

    With nothing but commas, as in "15,22,5,30", only rising numbers are certain, unless it is
    agreed that `commas_separate`. "15, 30,60" rises either way, and is refused.
    """
    text = re.sub(r"\s+%", "%", " ".join(text.split())).strip(" ,")
    text = re.sub(r" (?:und|oder|and|or|&|/) ", "; " if ";" in text else ", ", text)
    if not isinstance(setting, Number):
        return _words(text, "[;,]" if re.search("[;,]", text) else " ")
    if ";" in text:
        return _words(text, r";|,? |(?<=\D),")
    at_every_comma, at_blanks = _words(text, "[, ]"), _words(text, r"(?<!\d),|,(?!\d)| ")
    if at_every_comma == at_blanks or "." in text:
        return at_every_comma
    if " " not in text:
        if commas_separate or setting.whole or _rise(at_every_comma):
            return at_every_comma
    elif setting.whole or any(word.count(",") > 1 for word in at_blanks):
        if _rise(at_every_comma):
            return at_every_comma
    elif not _rise(at_every_comma) or (at_blanks[2:] and not re.search(r",\d\d", text)):
        return at_blanks
    raise _ambiguous(text[:40])


def _words(text: str, separator: str) -> list[str]:
    return [word for each in re.split(separator, text) if (word := each.strip())]


def _rise(words: list[str]) -> bool:
    """Words such as "off" do not count. "08" is the end of 0,08 and no number of its own."""
    numbers = [word.rstrip("%") for word in words if re.fullmatch(r"-?\d{1,12}%?", word)]
    is_plain = not any(re.match(r"0\d", word) for word in numbers)
    return is_plain and all(int(a) < int(b) for a, b in pairwise(numbers))


def _ambiguous(text: str) -> InputError:
    return refusal(
        f"In „{text}“ ist unklar, welches Komma Werte trennt. Nimm Semikolons: 15; 22,5; 30.",
        f"In “{text}” it is unclear which commas separate values. Use semicolons: 15; 22.5; 30.",
        "values",
    )
