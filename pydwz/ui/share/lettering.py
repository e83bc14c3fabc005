"""Fits words into a picture, without knowing which sans-serif font the device has."""

from __future__ import annotations

import re
from typing import NamedTuple

# Widths as a share of the font's size, near those of Helvetica and Roboto.
_WIDTHS = {
    letter: width
    for letters, width in (
        (" .,:;·'!|ijlI", 0.27),
        ("frt()-/", 0.33),
        ("ckszvxyJ", 0.5),
        ("mwMW½%…—", 0.85),
    )
    for letter in letters
}
_BOLD = 1.08
# DejaVu Sans and Verdana are this much wider.
_WIDEST_FONT = 1.22
_SMALLEST = 0.78
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Fitted(NamedTuple):
    """With a `length`, the words are drawn just that wide in any font."""

    words: str
    size: float
    length: float | None


def width(words: str, size: float, is_bold: bool = False) -> float:
    return size * sum(map(_letter, words)) * (_BOLD if is_bold else 1)


def widest(words: str, size: float, is_bold: bool = False) -> float:
    return _WIDEST_FONT * width(words, size, is_bold)


def _letter(letter: str) -> float:
    usual = 1.1 if letter >= "\u2600" else 0.69 if letter.isupper() else 0.56
    return _WIDTHS.get(letter, usual)


def fitted(words: str, size: float, room: float | None = None, is_bold: bool = False) -> Fitted:
    """Long words get smaller, and only then are cut."""
    words = _NOT_XML.sub(" ", words)
    if room is None or not words or widest(words, size, is_bold) <= room:
        return Fitted(words, size, None)
    size = round(size * max(_SMALLEST, min(1, room / width(words, size, is_bold))), 1)
    while len(words) > 1 and width(words, size, is_bold) > 1.05 * room:
        words = words.removesuffix("…")[:-1].rstrip(" ,") + "…"
    return Fitted(words, size, round(min(room, width(words, size, is_bold)), 1))


def wrapped(words: str, size: float, room: float, is_bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and width(f"{lines[-1]} {word}", size, is_bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
