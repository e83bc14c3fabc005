"""The kit's macros for views that still join strings of HTML."""

from __future__ import annotations

from collections.abc import Iterable

from markupsafe import Markup

from pydwz.model import RatingResult
from pydwz.text import GERMAN, Language
from pydwz.ui.kit.templates import macros

CONTROLS = "kit/controls.html"


def change(value: int | None, say: Language) -> str:
    return str(macros(CONTROLS, say).change(value))


def facts(pairs: Iterable[tuple[str, object]]) -> str:
    """The values are HTML."""
    cells = [(label, None if value is None else Markup(value)) for label, value in pairs]
    return str(macros(CONTROLS, GERMAN).facts(cells))


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The cells are HTML."""
    cells = [list(map(Markup, row)) for row in rows]
    return str(macros(CONTROLS, GERMAN).table(list(map(Markup, head)), cells))


def dwz_facts(result: RatingResult, say: Language) -> str:
    return str(macros("calculator/result.html", say).facts(result))
