"""What events are filed under, so that a source meets only those that it may concern.

These have a like title or a day in common with it, or the title or the games of the one are part
of the other's. Then the one's first word, or first pair, is among the other's.
"""

from __future__ import annotations

from datetime import date

from pydwz.matching.directory import Key
from pydwz.matching.sketch import Sketch, initials


def marks(known: Sketch) -> list[Key]:
    decided = [pair for pair, is_decided in known.pairs() if is_decided]
    return _keys(known, "has", "begins", decided)


def sought_marks(told: Sketch) -> list[Key]:
    return _keys(told, "begins", "has", [pair for pair, _ in told.pairs()])


def end_mark(end: date | None) -> Key:
    """One player's list may also be any event of his with the same end, or with none."""
    return "end", str(end)


def _keys(sketch: Sketch, of_all: str, of_first: str, pairs: list[str]) -> list[Key]:
    """A missing title begins with the empty word, which all have."""
    parts = ("", *sorted(sketch.title), *(pair for pair, _ in sketch.pairs()))
    days = {sketch.last, *sketch.days} - {None, date.max}
    return [
        ("initials", initials(sketch.title)),
        *(("day", day) for day in sorted(map(str, days))),
        *((of_all, part) for part in parts),
        *((of_first, first) for first in (min(sketch.title, default=""), *pairs[:1])),
    ]
