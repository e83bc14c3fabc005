"""Lays out a card as an SVG. All measures are pixels of a picture that is drawn twice as large."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from pydwz.text import Language
from pydwz.ui.kit.templates import render
from pydwz.ui.share.content import Card, Line, Pairing, Row
from pydwz.ui.share.lettering import fitted, widest, width, wrapped

PANE, MARGIN, GAP = 580, 24, 10
# Messengers shrink a picture by its longer side, so a long list goes into panes side by side.
ROWS_IN_ONE_PANE, MOST_ROWS = 30, 480


class Grid(NamedTuple):
    """From a pane's left edge: where leads and names end, and the right edge of each column."""

    lead: float
    name: float
    edges: list[float]


def picture(card: Card, say: Language, accent: str = "") -> str:
    rows, remarks = card.rows[:MOST_ROWS], [card.legend, *card.remarks]
    if left := len(card.rows) - len(rows):
        remarks.append(say(f"{left} weitere Zeilen im Text.", f"{left} more lines in the text."))
    panes = _panes(rows)
    whole = PANE * max(1, len(panes))
    room = whole - 2 * MARGIN
    return str(
        render(
            "share/picture.html",
            say,
            card=card,
            accent=accent.removeprefix("#"),
            titles=_at_most(2, wrapped(card.title, 27, room, is_bold=True)),
            panes=panes,
            grid=_grid(card, rows, say),
            remarks=[line for each in remarks for line in wrapped(each, 13, room - 60)],
            whole=whole,
            pane=PANE,
            margin=MARGIN,
            height=height,
            fitted=fitted,
            width=width,
        )
    )


def height(row: Line) -> int:
    return 52 if row.note else 40


def _at_most(count: int, lines: list[str]) -> list[str]:
    return [*lines[: count - 1], " ".join(lines[count - 1 :])] if len(lines) > count else lines


def _panes(rows: Sequence[Line]) -> list[list[Line]]:
    """A match stays with its boards."""
    starts = [isinstance(row, Pairing) and row.is_match for row in rows]
    each = len(rows) / ceil(sqrt(len(rows) / ROWS_IN_ONE_PANE) or 1)
    panes: list[list[Line]] = []
    has_matches = any(starts)
    for number, (row, starts_match) in enumerate(zip(rows, starts, strict=True)):
        if not panes or (number >= each * len(panes) and (starts_match or not has_matches)):
            panes.append([])
        panes[-1].append(row)
    return panes


def _grid(card: Card, rows: Sequence[Line], say: Language) -> Grid:
    listed = [row for row in rows if isinstance(row, Row)]
    count = max((len(row.figures) for row in listed), default=0)
    widths = [
        max(
            widest(card.columns[column] if card.columns else "", 13),
            *(
                widest(figure, 18, is_bold=True)
                for row in listed
                for figure in row.figures[column:][:1]
            ),
        )
        for column in range(count)
    ]
    if changes := [say.signed(row.change) for row in listed if row.change is not None]:
        widths.append(max(widest(change, 18, is_bold=True) for change in changes))
    right, edges = float(PANE - MARGIN), []
    for each in reversed(widths):
        edges.append(round(right))
        right -= each + GAP
    lead = max((widest(row.lead, 15) for row in rows), default=0)
    return Grid(round(MARGIN + lead), round(right), [*reversed(edges)])
