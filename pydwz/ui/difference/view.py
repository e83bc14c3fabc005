"""Answers the calculator's fold "Warum ist die offizielle DWZ anders?"."""

from __future__ import annotations

from datetime import date
from typing import TypedDict

from pydwz.difference import explain_difference
from pydwz.notation.link import from_link
from pydwz.text import InputError, Language
from pydwz.ui.difference.state import official_of
from pydwz.ui.kit.templates import macros


class Request(TypedDict):
    lang: str
    today: str
    link: dict[str, str]
    official: dict[str, str]


def answer(request: Request) -> dict[str, str | None]:
    """`field` names the official figure that has a mistake."""
    show = macros("difference/findings.html", Language(request["lang"]))
    today, entry = date.fromisoformat(request["today"]), from_link(request["link"])
    if entry.elo_only:
        return {"html": show.needs_dwz(), "field": None}
    try:
        official = official_of(request["official"], today)
        found = official and explain_difference(entry, official, today)
    except InputError as error:
        return {"html": show.refusal(error.text), "field": error.field}
    return {"html": show.findings(found), "field": None}
