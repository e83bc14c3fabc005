"""Answers the calculator page: the form goes in, and HTML for each of its regions comes out."""

from __future__ import annotations

from datetime import date
from itertools import accumulate
from typing import Any, TypedDict

from pydwz import calculator
from pydwz.calculator import Entry, OwnGame
from pydwz.dwz import REFORM, PlayerResult, rules_for
from pydwz.dwz.event import check_scale
from pydwz.elo import EloRecord
from pydwz.model import MAX_GAMES_PER_PLAYER
from pydwz.notation.games import read_games
from pydwz.notation.link import to_link
from pydwz.notation.values import read_rating
from pydwz.text import InputError, Language, Text
from pydwz.ui import elo_steps
from pydwz.ui.calculator import result as shown
from pydwz.ui.calculator import what_if
from pydwz.ui.calculator.form import Form, Mistake, Row, read_form, write_row
from pydwz.ui.calculator.guide import guide
from pydwz.ui.calculator.steps import explain

REGIONS = ("headline", "assumptions", "figures", "next-game", "steps", "comparison", "converted")


class Request(TypedDict):
    lang: str
    today: str
    fields: dict[str, str]
    rows: list[Row]
    unfolded: list[str]


def answer(request: Request) -> dict[str, Any]:
    """The reply to one state of the form.

    Regions that can be folded away are filled only while `unfolded` names them.
    `tidy_rows` and `tidy_fields` spell out what was typed as shorthand; the page puts them in once
    the cursor has left. `link` is None while the form has a mistake.
    """
    say, today = Language(request["lang"]), date.fromisoformat(request["today"])
    fields, rows = request["fields"], request["rows"]
    form = read_form(fields, rows, today)
    reply: dict[str, Any] = {"html": {}, "notes": [], "link": None}
    entry = form.entry
    if entry and (entry.dwz or entry.games or entry.carried or entry.elo or fields.get("first")):
        try:
            reply |= _calculated(entry, form, request, today, say)
        except InputError as error:
            form.entry = None
            form.mistakes.append(Mistake(error.text, error.field or "dwz"))
    if not reply["html"]:
        reply["announcement"] = _why_no_result(form, say)
        hint = f'<p class="hint">{reply["announcement"]}</p>'
        reply["html"] = dict.fromkeys(("next-game", "steps", "comparison"), hint)
        reply["html"]["headline"] = shown.no_result(reply["announcement"], say)
        reply["html"]["assumptions"] = say(
            "Bei Kindern zählen Index und Geburtsjahr viel.",
            "For children, index and age matter a lot.",
        )
    reply["html"] = dict.fromkeys(REGIONS, "") | reply["html"]
    try:
        new_scale = ((entry and entry.end) or today) >= REFORM
        reply["html"]["converted"] = what_if.converted(fields.get("old", ""), new_scale, say)
    except InputError as error:
        form.mistakes.append(Mistake(error.text, "old"))

    reply["html"] |= {id_: html for id_, html in guide(say).items() if id_ in request["unfolded"]}
    reply["mistakes"] = [vars(each) | {"text": say.text(each.text)} for each in form.mistakes]
    reply["tidy_rows"] = _tidy_rows(rows, form)
    reply["tidy_fields"] = _tidy_fields(fields, form)
    return reply


def rehearse(number: int) -> None:
    """Answers a typical form. Browsers optimise WebAssembly only after it has run for a while,
    which halves the time of an answer, so the page has this done before the typing starts.
    """
    rows = [Row(dwz=str(1500 + 40 * n + number), elo="", result="grv"[n % 3]) for n in range(9)]
    fields = {"dwz": "1700-20", "born": "1980", "end": str(REFORM)}
    answer(Request(lang="de", today=str(REFORM), fields=fields, rows=rows, unfolded=[]))


def _why_no_result(form: Form, say: Language) -> str:
    if form.entry:
        return say("Trag deine DWZ und deine Partien ein.", "Enter your DWZ and your games.")
    return say("Prüf bitte die markierte Eingabe.", "Please check the marked entry.")


def _tidy_rows(rows: list[Row], form: Form) -> dict[int, list[Row]]:
    if sum(map(len, form.games)) > MAX_GAMES_PER_PLAYER:
        return {}
    tidy = {}
    for number, (row, games) in enumerate(zip(rows, form.games, strict=True)):
        spelled = [write_row(game) for game in games]
        typed = {"dwz": row["dwz"], "elo": row["elo"], "result": row["result"]}
        # A result tapped before its rating is typed must leave the field empty.
        if spelled and spelled != [typed] and (row["dwz"] or row["elo"]):
            tidy[number] = spelled
    return tidy


def _tidy_fields(fields: dict[str, str], form: Form) -> dict[str, str]:
    if any(each.row is None and each.field in ("dwz", "index") for each in form.mistakes):
        return {}
    dwz, index = read_rating("" if fields.get("first") else fields.get("dwz", ""), "dwz")
    return {"dwz": str(dwz), "index": str(index)} if index else {}


def _next_opponent(entry: Entry, text: str, today: date) -> OwnGame:
    """The typed opponent, whose one rating serves for both lists, or else the likely one."""
    games = read_games(text, "elo" if entry.elo_only else "dwz")
    if not games:
        return calculator.likely_opponent(entry)
    if len(games) > 1 or not (games[0].dwz or games[0].elo):
        raise InputError(Text("Trag hier eine Wertungszahl ein.", "Enter one rating here."))
    opponent = OwnGame(games[0].dwz, games[0].elo or games[0].dwz)
    check_scale(opponent.dwz, rules_for(entry.end or today))
    return opponent


def _calculated(
    entry: Entry, form: Form, request: Request, today: date, say: Language
) -> dict[str, Any]:
    opponent = OwnGame()
    try:
        opponent = _next_opponent(entry, request["fields"].get("next", ""), today)
    except InputError as error:
        form.mistakes.append(Mistake(error.text, "next"))
    entries = [entry]
    if (opponent.dwz or opponent.elo) and entry.size < MAX_GAMES_PER_PLAYER:
        entries += calculator.after_next_game(entry, opponent)
    results: list[PlayerResult] = []
    if not entry.elo_only:
        results = calculator.calculate_many(entries, today)
    elos: list[EloRecord] = [
        record for each in entries if (record := calculator.calculate_elo(each, today))
    ]
    result, elo = next(iter(results), None), next(iter(elos), None)

    html = {
        "headline": shown.headline(result, elo, say),
        "assumptions": shown.assumptions(entry, result, elo, say),
        "figures": shown.figures(result, elo, say),
        "next-game": what_if.next_game(opponent, results, elos, say) if entries[1:] else "",
        "steps": "",
    }
    if result and "steps" in request["unfolded"]:
        html["steps"] = "<h3>DWZ</h3>" * bool(elo) + explain(result, say)
    if elo and "steps" in request["unfolded"]:
        html["steps"] += "<h3>Elo</h3>" + elo_steps.explain(elo, say)
    if result and "comparison" in request["unfolded"]:
        html["comparison"] = what_if.comparison(calculator.compare(entry, today), say)
    starts = accumulate(map(len, form.games), initial=0)
    notes = [
        shown.game_note(result.lines[n] if result else None, elo.games[n] if elo else None, say)
        if len(games) == 1
        else ""
        for n, games in zip(starts, form.games, strict=False)
    ]
    return {
        "html": html,
        "notes": notes,
        "announcement": shown.announcement(result, elo, say),
        "link": to_link(entry),
    }
