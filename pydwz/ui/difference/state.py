"""The official figures, as they were typed or pasted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from pydwz.difference import Official, OfficialGame
from pydwz.notation.account import Reason
from pydwz.notation.paste import read_paste
from pydwz.text import InputError


def _pasted(text: str, today: date) -> Official:
    paste = read_paste(text)
    for line in paste.set_aside:
        if line.reason is Reason.UNREAD or not paste.games:
            raise InputError(line.described())
    if paste.owner:
        # Only the file readers keep the printed We, and they are a download of their own.
        from pydwz import formats

        read = formats.read(text)
        if read.card:
            return Official.in_event(read.tournament, read.card, read.printed, today)
    sheet = tuple(OfficialGame(game.dwz or game.elo, game.score) for game in paste.games)
    return Official(old=paste.owner.dwz if paste.owner else None, sheet=sheet, end=paste.end)


def official_of(typed: Mapping[str, str], today: date) -> Official | None:
    """`typed` is as for `Official.typed`, and its `sheet` may be the portal's score sheet.

    What is typed goes before what the sheet says. None if there is nothing to compare.
    """
    figures = Official.typed({**typed, "sheet": ""})
    try:
        sheet = _pasted(typed["sheet"], today) if typed.get("sheet", "").strip() else Official()
    except InputError as error:
        raise InputError(error.text, "sheet") from None
    given = {name: value for name, value in vars(figures).items() if value not in (None, ())}
    official = replace(sheet, **given)
    return None if official == Official() else official
