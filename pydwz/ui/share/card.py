"""A card as a picture and as text, for `share(offer)` of site/js/views/share.js.

>>> from pydwz.text import GERMAN
>>> games = [Row("1750 Adler", ["1"], lead="1.", change=20), Row("1500", ["0"], "2.", change=-18)]
>>> card = Card("Neue DWZ", headline="1602", change=2, facts=[("Punkte", "1 aus 2")], rows=games)
>>> print(offer(card, GERMAN)["text"])
Neue DWZ: 1602 (+2)
Punkte: 1 aus 2
<BLANKLINE>
1. 1750 Adler: 1 (+20)
2. 1500: 0 (−18)
"""

from __future__ import annotations

import re

from pydwz.text import Language
from pydwz.ui.share.content import Card, Line, Pairing, Row
from pydwz.ui.share.picture import picture

__all__ = ["Card", "Pairing", "Row", "file_stem", "offer", "text"]


def offer(card: Card, say: Language, accent: str = "") -> dict[str, str]:
    """`accent` is the club's colour in hex digits."""
    return {
        "title": card.title,
        "name": f"{file_stem(f'{card.title[:36]} {card.subtitle}') or 'pydwz'}.png",
        "svg": picture(card, say, accent),
        "text": text(card, say),
    }


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:60]


def text(card: Card, say: Language) -> str:
    """Nothing is aligned by spaces, since messengers use proportional fonts."""
    headline = _joined(card.headline, _change(card.change, say))
    facts = " · ".join(f"{label}: {value}" for label, value in card.facts)
    lines = [_joined(card.title, headline, by=": "), card.subtitle, facts]
    rows = "\n".join(_line(row, say) for row in card.rows).strip()
    ending = _joined(*card.remarks, card.link, by="\n")
    return _joined(_joined(*lines, by="\n"), rows, ending, by="\n\n")


def _line(row: Line, say: Language) -> str:
    if isinstance(row, Row):
        figures = _joined(row.words or " · ".join(row.figures), _change(row.change, say))
        line = _joined(_joined(row.lead, row.name), figures, by=": ")
        return _joined(line, row.note, by=" · ")
    sides = _joined(row.first, row.second, by=" – ")
    # A team's name often ends in a number, which the result must not run into.
    line = _joined(sides, row.result.replace(" ", ""), by=" · ")
    line = _joined(row.lead, line, row.note and f"({row.note})")
    return f"\n{line}" if row.is_match else line


def _change(change: int | None, say: Language) -> str:
    return "" if change is None else f"({say.signed(change)})"


def _joined(*parts: str, by: str = " ") -> str:
    return by.join(filter(None, parts))
