"""What a shared picture and its text say. Everything is already in the reader's language."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Row(NamedTuple):
    """A line of a table, with a figure for each of the card's columns.

    `words` stand for the figures in the text, which has no columns to explain them.
    """

    name: str
    figures: Sequence[str] = ()
    lead: str = ""
    note: str = ""
    change: int | None = None
    words: str = ""


class Pairing(NamedTuple):
    """A game, or a match above its boards. `winner` is 0 or 1."""

    first: str
    result: str
    second: str
    lead: str = ""
    note: str = ""
    winner: int | None = None
    is_match: bool = False


Line = Row | Pairing


@dataclass(frozen=True)
class Card:
    """`facts` are pairs of a label and a value. `main` is the column that matters most.

    `change` stands beside the `headline`. Only the text has the `link`, and only the picture the
    `legend`; both end with the `remarks`.
    """

    title: str
    subtitle: str = ""
    headline: str = ""
    change: int | None = None
    facts: Sequence[tuple[str, str]] = ()
    columns: Sequence[str] = ()
    main: int = 0
    rows: Sequence[Line] = ()
    legend: str = ""
    remarks: Sequence[str] = ()
    link: str = ""
