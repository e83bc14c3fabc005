"""Answers the calculator page: the form goes in, and HTML for each of its regions comes out."""

from __future__ import annotations

import sys
from collections.abc import Awaitable
from datetime import date
from itertools import accumulate
from typing import Any, NotRequired, TypedDict

from pydwz import calculator
from pydwz.dwz import REFORM, Basis, Line, Status, uplift
from pydwz.dwz.rules import has_expired
from pydwz.elo import EloGame
from pydwz.notation.carried import EarlierGame
from pydwz.notation.lines import Unread
from pydwz.notation.link import to_link
from pydwz.notation.paste import MAX_CHARACTERS, may_be_a_table
from pydwz.text import Language
from pydwz.ui import worker
from pydwz.ui.calculator import actions
from pydwz.ui.calculator.form import SCALES, Form, Pasted, Row, paste_of
from pydwz.ui.calculator.state import State, read
from pydwz.ui.calculator.steps import explain
from pydwz.ui.kit.templates import macros

GUIDE = ("typing", "limits", "rated", "glossary")
TABLE_READER = "pydwz.formats"


class Request(TypedDict):
    """A `Form`, and what the page knows besides. `unfolded` names the regions that are open."""

    lang: str
    today: str
    fields: dict[str, str]
    rows: list[Row]
    unfolded: list[str]
    earlier: NotRequired[list[Row]]
    pasted: NotRequired[Pasted | None]
    cursor: NotRequired[actions.Cursor]
    button: NotRequired[dict[str, str]]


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
    return {
        "form": None if form == _form(request) else form,
        "cursor": cursor,
        "replaced": replaced,
        "html": _regions(state, request["unfolded"], say),
        "notes": {"rows": _notes(state, say), "earlier": _earlier_notes(state, say)},
        "mistakes": [
            {"table": each.table, "row": each.row, "field": each.field, "html": show.mistake(each)}
            for each in state.mistakes
        ],
        "announcement": " ".join(show.announcement(state).split()),
        "gamesMissing": bool(state.dwz and state.dwz[0].shortfall and any(state.games)),
        "link": link,
        "shared": link and link | _shared(state),
    }


def _shared(state: State) -> dict[str, str]:
    fields = state.form["fields"]
    typed = {key: fields.get(key, "").strip() for key in ("next", "peak")[: 1 + bool(state.elo)]}
    return {"end": str(state.end)} | {key: text for key, text in typed.items() if text}


def _regions(state: State, unfolded: list[str], say: Language) -> dict[str, str]:
    show, pasted = macros("calculator/result.html", say), state.form["pasted"]
    paste, lost = None, Unread()
    if pasted and pasted["kind"] == "games":
        paste, lost = paste_of(pasted["text"], pasted["scale"], pasted["answers"])
    lifts = [(old, uplift(old)[0]) for old in state.unlifted]
    html = {
        "headline": show.headline(state),
        "assumptions": show.assumptions(state, _assumed(state, bool(lost), bool(lifts))),
        "figures": show.figures(state),
        "next-game": show.next_game(state),
        "pasted": show.pasted(pasted, paste, lost, state.entry) if pasted else "",
        "unlifted": show.unlifted(lifts) if lifts else "",
        "converted": show.converted(state.converted, state.end >= REFORM),
    }
    for name in unfolded:
        if name == "steps":
            html[name] = show.steps(state, [explain(result, say) for result in state.results])
        elif name == "comparison":
            compared = state.dwz and state.entry and calculator.compare(state.entry, state.today)
            html[name] = show.comparison(state, compared)
        elif name in GUIDE:
            html[name] = getattr(macros("calculator/guide.html", say), name)()
    return html


def _assumed(state: State, unread_lines: bool, unlifted: bool) -> list[str]:
    """The names that result.html has words and a place for."""
    if not (state.entry and state.results):
        return []
    first = state.dwz[0] if state.dwz and state.dwz[0].old is None else None
    ticked = state.form["fields"].get("first")
    doubts = {
        "first": first and not ticked,
        "end": state.entry.end is None,
        "nothing carried": first and ticked and first.shortfall and not state.entry.carried,
        "undated": first and any(game.end is None for game in state.entry.carried),
        "carried": first and first.carried_uplifted,
        "unread": unread_lines,
        "unlifted": unlifted,
    }
    names = [name for result in state.results for name in result.assumed]
    return names + [name for name, applies in doubts.items() if applies]


def _note(line: Line | None, game: EloGame | None, say: Language) -> str:
    """What stands under a row: P(D), or why the game was left out."""
    notes = []
    if line and line.expected is not None:
        basis = say(" (nach Elo)", " (by Elo)") if line.basis is Basis.ELO else ""
        notes.append(f"P(D) {say.number(line.expected, 3)}{basis}")
    elif line:
        notes.append(_reason(line.status, say))
    if game and game.counted and game.expected is not None:
        notes.append(f"Elo: {say.number(game.expected / 100, 2)}")
    elif game and (line is None or (game.score and game.score.played)):
        notes.append(f"Elo: {say.text(game.reason.value)}")
    return " · ".join(notes)


def _reason(status: Status, say: Language) -> str:
    left_out = status not in (Status.COUNTED, Status.CARRIED, Status.PENDING)
    return say("zählt nicht: ", "left out: ") * left_out + say.text(status.value)


def _notes(state: State, say: Language) -> list[str]:
    lines = state.dwz[0].lines if state.dwz else None
    elos = state.elo[0].games if state.elo else None
    starts = accumulate(map(len, state.games), initial=0)
    return [
        _note(lines[n] if lines else None, elos[n] if elos else None, say)
        if len(games) == 1
        else ""
        for n, games in zip(starts, state.games, strict=False)
    ]


def _earlier_notes(state: State, say: Language) -> list[str]:
    def note(each: EarlierGame) -> str:
        if state.dwz and state.dwz[0].old:
            return say("zählt nur für eine erste DWZ", "counts only towards a first DWZ")
        status = Status.EXPIRED if each.end and has_expired(each.end, state.end) else each.obstacle
        return _reason(status, say) if status else ""

    return [note(row[0]) if len(row) == 1 and state.dwz else "" for row in state.earlier]


def rehearse(number: int) -> None:
    """Answers a typical form. Browsers optimise WebAssembly only after it has run for a while,
    which halves the time of an answer, so the page has this done before the typing starts.
    """
    rows = [Row(dwz=str(1500 + 40 * n + number), elo="", result="grv"[n % 3]) for n in range(9)]
    fields = {"dwz": "1700", "index": "20", "born": "1980", "end": str(REFORM)}
    answer(Request(lang="de", today=str(REFORM), fields=fields, rows=rows, unfolded=[]))
