"""Answers the calculator page: the form goes in, and HTML for each of its regions comes out."""

from __future__ import annotations

import sys
from collections.abc import Awaitable
from datetime import date
from typing import Any, NotRequired, TypedDict

from pydwz import calculator
from pydwz.dwz import REFORM, uplift
from pydwz.notation.lines import Unread
from pydwz.notation.link import to_link
from pydwz.notation.paste import MAX_CHARACTERS, may_be_a_table
from pydwz.text import Language
from pydwz.ui import worker
from pydwz.ui.calculator import actions
from pydwz.ui.calculator.form import SCALES, Form, Pasted, Row, paste_of
from pydwz.ui.calculator.future_link import future_keys
from pydwz.ui.calculator.headline import Headline
from pydwz.ui.calculator.notes import earlier_notes, game_notes
from pydwz.ui.calculator.origin import later_dwz
from pydwz.ui.calculator.state import State, read
from pydwz.ui.calculator.steps import explain, score_sheet
from pydwz.ui.kit.templates import macros

# The regions that depend on nothing but the language, by their templates.
FIXED = {
    "frame": ("calculator-menu", "sheets", "elo-fields", "targets", "official", "keep"),
    "guide": ("typing", "guide"),
}
# Assumptions that the own fields show in place.
IN_THE_FIELDS = ("index", "born", "end", "first")
TABLE_READER = "pydwz.formats"


class Request(TypedDict):
    """A `Form`, and what the page knows besides. `unfolded` names the further regions wanted."""

    lang: str
    today: str
    fields: dict[str, str]
    rows: list[Row]
    unfolded: list[str]
    earlier: NotRequired[list[Row]]
    pasted: NotRequired[Pasted | None]
    cursor: NotRequired[actions.Cursor]
    button: NotRequired[dict[str, str]]
    origin: NotRequired[dict[str, str]]


def _form(request: Request) -> Form:
    return Form(
        fields=dict(request["fields"]),
        rows=[row.copy() for row in request["rows"]],
        earlier=[row.copy() for row in request.get("earlier", [])],
        pasted=request.get("pasted"),
    )


def reply(request: Request) -> dict[str, Any] | Awaitable[dict[str, Any]]:
    """`answer`, once the table reader has been downloaded if a pasted text needs it."""

    async def with_tables() -> dict[str, Any]:
        await worker.require(TABLE_READER)
        return answer(request)

    texts = [row[scale] for row in request["rows"] + request.get("earlier", []) for scale in SCALES]
    texts += [pasted["text"]] if (pasted := request.get("pasted")) else []
    lists = (text[:MAX_CHARACTERS] for text in texts if not text.isdecimal() and text)
    needs_tables = TABLE_READER not in sys.modules and any(map(may_be_a_table, lists))
    return with_tables() if needs_tables else answer(request)


def answer(request: Request) -> dict[str, Any]:
    """The reply to one state of the form, after the `button` that was pressed, if any.

    `form` is None unless the page is to change it, and then `cursor` has moved with its row.
    `link` is the entry, and `shared` adds what else a reader needs to see the same figures.
    """
    say, form, cursor = Language(request["lang"]), _form(request), request.get("cursor", {})
    replaced = "button" in request and actions.act(form, **request["button"])
    actions.tidy(form, cursor)
    state = read(form, date.fromisoformat(request["today"]))
    show = macros("calculator/result.html", say)
    link = to_link(state.entry) if state.entry and state.results else None
    headline = Headline.of(state)
    notes = game_notes(state, headline.points if headline else (), say)
    since = later_dwz(state.entry, request.get("origin", {}))
    return {
        "form": None if form == _form(request) else form,
        "cursor": cursor,
        "replaced": replaced,
        "html": _regions(state, headline, since, request["unfolded"], say),
        "notes": {"rows": notes, "earlier": earlier_notes(state, say)},
        "mistakes": [
            {"table": each.table, "row": each.row, "field": each.field, "html": show.mistake(each)}
            for each in state.mistakes
        ],
        "announcement": " ".join(show.announcement(state).split()),
        "gamesMissing": bool(state.dwz and state.dwz[0].shortfall and any(state.games)),
        "hasPending": bool(link and state.next_game),
        "link": link,
        "shared": link and link | _shared(state),
        "future": future_keys(state.dwz[0], state.end) if state.dwz else {},
        "figure": headline and _figure(headline),
    }


def _shared(state: State) -> dict[str, str]:
    peak = state.form["fields"].get("peak", "").strip() if state.elo else ""
    return {"end": str(state.end)} | ({"peak": peak} if peak else {})


def _figure(headline: Headline) -> str | None:
    """What a shared link shows until its reader's Python has started, as in `DWZ_1610_10`."""
    result = headline.result
    change = "" if result.change is None else result.change
    return f"{result.system}_{result.new}_{change}" if result.new else None


def _regions(
    state: State, headline: Headline | None, since: date | None, unfolded: list[str], say: Language
) -> dict[str, str]:
    """In the order in which the page fills them: some lie within the frame's."""
    show, pasted = macros("calculator/result.html", say), state.form["pasted"]
    paste, lost = None, Unread()
    if pasted and pasted["kind"] == "games":
        paste, lost = paste_of(pasted["text"], pasted["scale"], pasted["answers"])
    lifts = [(old, uplift(old)[0]) for old in state.unlifted]
    assumed, html = _assumed(state, since, bool(lost), bool(lifts)), {}
    for template, names in FIXED.items():
        for name in names:
            if name in unfolded or template in unfolded:
                draw = getattr(macros(f"calculator/{template}.html", say), name.replace("-", "_"))
                html[name] = draw()
    html |= {
        "heading": show.heading(headline, assumed),
        "headline": show.headline(state, headline),
        "assumptions": show.assumptions(
            state, headline, [name for name in assumed if name not in IN_THE_FIELDS]
        ),
        "pasted": show.pasted(pasted, paste, lost, state.entry) if pasted else "",
        "unlifted": show.unlifted(lifts) if lifts else "",
        "queries": show.queries(state, since),
        "converted": show.converted(state.converted, state.end >= REFORM),
    }
    for name in unfolded:
        if name == "steps":
            explained = [(explain(each, say), score_sheet(each, say)) for each in state.results]
            html[name] = show.steps(state, explained)
        elif name == "comparison":
            compared = state.dwz and state.entry and calculator.compare(state.entry, state.today)
            html[name] = show.comparison(state, compared)
    return html


def _assumed(state: State, since: date | None, unread_lines: bool, unlifted: bool) -> list[str]:
    """The names that result.html has words and a place for."""
    if not (state.entry and state.results):
        return []
    first = state.dwz[0] if state.dwz and state.dwz[0].old is None else None
    ticked = state.form["fields"].get("first")
    doubts = {
        "first": first and not ticked,
        "end": state.entry.end is None,
        "dwz then": since or (state.entry.dwz and (state.entry.end or REFORM) < REFORM),
        "nothing carried": first and ticked and first.shortfall and not state.entry.carried,
        "undated": first and any(game.end is None for game in state.entry.carried),
        "carried": first and first.carried_uplifted,
        "unread": unread_lines,
        "unlifted": unlifted,
    }
    names = [name for result in state.results for name in result.assumed]
    return names + [name for name, applies in doubts.items() if applies]


def rehearse(number: int) -> None:
    """Answers a typical form. Browsers optimise WebAssembly only after it has run for a while,
    which halves the time of an answer, so the page has this done before the typing starts.
    """
    rows = [Row(dwz=str(1500 + 40 * n + number), elo="", result="grv"[n % 3]) for n in range(9)]
    rows[-1]["result"] = "r" * (number % 2)
    fields = {"dwz": "1700", "index": "20", "born": "1980", "end": str(REFORM)}
    answer(Request(lang="de", today=str(REFORM), fields=fields, rows=rows, unfolded=[]))
