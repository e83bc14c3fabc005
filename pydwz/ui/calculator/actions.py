"""What changes the form other than typing: its buttons, and spelling out what was typed."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any, TypedDict

from pydwz.dwz import uplift
from pydwz.model import MAX_GAMES_PER_PLAYER
from pydwz.notation.link import named, read_player, scale_of
from pydwz.notation.values import read_rating
from pydwz.text import InputError
from pydwz.ui.calculator.form import (
    UNPAIRED,
    Form,
    Pasted,
    Row,
    Table,
    column_in,
    is_lifted,
    paste_of,
    read_earlier_row,
    read_row,
    spread,
    write_row,
)
from pydwz.ui.calculator.state import is_after


class Cursor(TypedDict, total=False):
    """Where the user is: in a `field`, or in a `row` of a `table` and perhaps `typing` there."""

    field: str
    table: Table
    row: int
    typing: bool


def _set_own(form: Form, dwz: int, index: int | None) -> None:
    form["fields"] |= {"dwz": str(dwz), "index": str(index or ""), "first": ""}


def _uplift_own(form: Form) -> None:
    entry = read_player({key: form["fields"].get(key, "") for key in ("dwz", "index")}, ())
    if entry.dwz:
        _set_own(form, *uplift(entry.dwz, entry.index))
    form["fields"]["lifted"] = "own"


def _uplift_row(form: Form, number: int) -> None:
    row = form["rows"][number]
    games = read_row(row)
    if len(games) == 1 and (old := games[0].dwz) and not is_lifted(row, games[0]):
        new = str(uplift(old)[0])
        form["rows"][number] = write_row(games[0]) | {"dwz": new, "lifted": new}
    form["fields"]["lifted"] = form["fields"].get("lifted") or "opponent"


def take_uplift(form: Form, row: str = "") -> None:
    """The own DWZ with its index, or that of the opponent in `row`."""
    if row:
        _uplift_row(form, int(row))
    else:
        _uplift_own(form)


def take_converted(form: Form) -> None:
    dwz, index = read_rating(form["fields"]["old"], "old")
    if dwz:
        _set_own(form, *uplift(dwz, index))
        form["fields"]["lifted"] = "own"


def uplift_the_rest(form: Form) -> None:
    tidy(form, Cursor())
    if form["fields"].get("lifted") != "own" and not form["fields"].get("first"):
        _uplift_own(form)
    for number in range(len(form["rows"])):
        _uplift_row(form, number)


def keep_the_rest(form: Form) -> None:
    form["fields"]["lifted"] = ""


def choose(form: Form, row: str, key: str, choice: str) -> None:
    asked = form["rows"][int(row)]
    asked.update({"answers": asked.get("answers", {}) | {key: choice}, "pasted": True})


def take_sheet(form: Form, replacing: bool = True) -> None:
    """The DWZ and the end that a pasted score sheet names."""
    if not (pasted := form["pasted"]):
        return
    paste, fields = paste_of(pasted["text"], pasted["scale"], pasted["answers"])[0], form["fields"]
    free = replacing or not (fields.get("dwz") or fields.get("first"))
    if paste.owner and paste.owner.dwz and free:
        fields |= {"dwz": str(paste.owner.dwz), "first": ""}
    if paste.end and (replacing or not fields.get("end")):
        fields["end"] = str(paste.end)


def index_to_born(form: Form) -> None:
    form["fields"] |= {"born": form["fields"]["index"].strip(), "index": ""}


def dwz_to_elo(form: Form) -> None:
    """The opponents' lone ratings were Elos."""
    tidy(form, Cursor())
    for row in form["rows"]:
        if row["dwz"].isdecimal() and not row["elo"]:
            row.update({"dwz": "", "elo": row["dwz"]})


def drop_later(form: Form, day: str) -> None:
    """An event that is caught up on comes with the carried games of today."""

    def is_later(row: Row) -> bool:
        with suppress(InputError):
            return is_after(read_earlier_row(row), date.fromisoformat(day))
        return False

    form["earlier"] = [row for row in form["earlier"] if not is_later(row)]


def dismiss(form: Form) -> None:
    form["pasted"] = None


# Only these replace what was entered, and so are steps to undo.
REPLACING = (
    take_uplift,
    take_converted,
    uplift_the_rest,
    take_sheet,
    index_to_born,
    dwz_to_elo,
    drop_later,
)
ACTIONS: dict[str, Any] = {
    action.__name__: action for action in (*REPLACING, keep_the_rest, choose, dismiss)
}


def act(form: Form, action: str, **arguments: str) -> bool:
    """Whether that may have replaced anything. A mistake stops it, and shows at its field."""
    with suppress(InputError, ExceptionGroup, IndexError):
        ACTIONS[action](form, **arguments)
    return ACTIONS[action] in REPLACING


def _spelled(row: Row, table: Table) -> list[Row]:
    if table == "rows":
        return [
            write_row(game) | {"lifted": str(game.dwz)} if is_lifted(row, game) else write_row(game)
            for game in read_row(row)
        ]
    return [
        write_row(replace(each.game, name=""))
        | {"dwz": str(each.game.dwz or each.game.elo or "o"), "elo": "", "end": str(each.end or "")}
        for each in read_earlier_row(row)
    ]


def _is_plain(row: Row) -> bool:
    texts = (row["dwz"], row["elo"])
    return texts == (UNPAIRED, "") or all(
        text == "" or (text.isdecimal() and text[0] != "0") for text in texts
    )


def _written(rows: list[Row]) -> str:
    return "".join(
        f",{row['dwz']}/{row['elo']}{row['result']}{row.get('end', '')}," for row in rows
    )


def _report(form: Form, row: Row, table: Table, games: list[Row]) -> None:
    count, text = len(games), row["dwz"] or row["elo"]
    if row.get("pasted") and (count > 1 or len(text.split()) > 2 or "\n" in text.strip()):
        form["pasted"] = Pasted(
            text=text,
            kind="games" if table == "rows" else "earlier",
            scale="dwz" if row["dwz"] else "elo",
            count=count,
            answers=row.get("answers", {}),
            again=count > 1 and _written(games) in _written(form[table]),
        )
        if table == "rows":
            take_sheet(form, replacing=False)


def _tidy_table(form: Form, table: Table, cursor: Cursor) -> None:
    here = cursor.get("row") if cursor.get("table") == table else None
    held = here if cursor.get("typing") else None
    rows, tidied = form[table], list[Row]()
    for number in range(len(rows)):
        if number != held and (column := column_in(rows[number])):
            scale, cells = column
            text = rows[number][scale]
            form["pasted"] = Pasted(
                text=text, kind="column", scale=scale, count=len(cells), answers={}
            )
            rows = spread(rows, number)
    for number, row in enumerate(rows):
        if number == here:
            cursor["row"] = len(tidied)
        spelled = [row]
        if number != held and not _is_plain(row):
            with suppress(InputError):
                games = _spelled(row, table)
                if games and len(tidied) + len(games) <= MAX_GAMES_PER_PLAYER:
                    spelled = games
                    _report(form, row, table, games)
        tidied += spelled
    if here is not None and here >= len(rows):
        cursor["row"] = here + len(tidied) - len(rows)
    form[table] = tidied


def _deal_names(form: Form) -> None:
    """A link's `names` go to their rows, once each row is one game."""
    with suppress(InputError):
        games = [read_row(row) for row in form["rows"]]
        if all(len(each) == 1 for each in games):
            dealt = named(tuple(game for (game,) in games), form["fields"]["names"])
            for row, game in zip(form["rows"], dealt, strict=True):
                row.update({"name": game.name} if game.name else {})
            del form["fields"]["names"]


def _seat_next(form: Form, cursor: Cursor) -> None:
    """Earlier links and entries name the `next` opponent apart from the games."""
    fields, rows = form["fields"], form["rows"]
    text, scale = fields.pop("next").strip(), scale_of(fields)
    pending = [number for number, row in enumerate(rows) if not row["result"]]
    if not text:
        return
    if listed := [number for number in pending if rows[number][scale] == text]:
        rows.insert(pending[0], rows.pop(listed[0]))
        return
    row, place = Row(dwz="", elo="", result=""), min(pending, default=len(rows))
    row[scale] = text
    # Its one rating served for both lists.
    if fields.get("elo") and text.isdecimal():
        row["elo"] = text
    rows.insert(place, row)
    if cursor.get("table") == "rows" and cursor["row"] >= place:
        cursor["row"] += 1


def tidy(form: Form, cursor: Cursor) -> None:
    """Makes rows of shorthand and of pastes, except under the cursor, which moves with its row."""
    _tidy_table(form, "rows", cursor)
    _tidy_table(form, "earlier", cursor)
    fields = form["fields"]
    if fields.get("names"):
        _deal_names(form)
    if fields.get("next"):
        _seat_next(form, cursor)
    waits = cursor.get("field") == "dwz" or fields.get("first")
    if not (waits or fields.get("dwz", "").isdecimal()):
        with suppress(InputError, ExceptionGroup):
            read_player({"index": fields.get("index", "")}, ())
            dwz, index = read_rating(fields.get("dwz", ""), "dwz")
            if dwz and index:
                _set_own(form, dwz, index)
