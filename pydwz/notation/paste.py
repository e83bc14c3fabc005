"""A pasted list of one player's games, with an account of every line."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from pydwz.notation.account import Answers
from pydwz.notation.headings import is_header
from pydwz.notation.lines import Paste, Unread, read_lines
from pydwz.notation.shorthand import Scale, read_shorthand
from pydwz.notation.values import plain
from pydwz.text import InputError, refusal

__all__ = ["MAX_CHARACTERS", "Paste", "account_for", "may_be_a_table", "read_paste"]

MAX_CHARACTERS = 100_000


def read_paste(text: str, scale: Scale = "dwz", answers: Answers | None = None) -> Paste:
    """Raises a `QuestionError` where the text has two readings."""
    paste, unread = account_for(text, scale, answers or {})
    entries = (*paste.set_aside, *(entry for entry, _ in unread))
    in_order = sorted(entries, key=lambda e: list(map(int, re.findall("[0-9]+", e.place.en))))
    return replace(paste, set_aside=tuple(in_order))


def account_for(text: str, scale: Scale, answers: Answers) -> tuple[Paste, Unread]:
    """What was read, and each unread line with the reason why."""
    if len(text) > MAX_CHARACTERS:
        raise refusal(
            f"Der Text ist länger als {MAX_CHARACTERS} Zeichen.",
            f"The text is longer than {MAX_CHARACTERS} characters.",
            "games",
        )
    text = plain(text)
    if may_be_a_table(text):
        # The table reader is a download of its own, which typing never needs.
        from pydwz.formats.tables.own import read_own

        if found := read_own(text, scale, answers):
            return found
    with suppress(InputError):
        return Paste(tuple(read_shorthand(text.lower(), scale))), []
    return read_lines(text, scale, answers)


def may_be_a_table(text: str) -> bool:
    """Whether reading this imports `pydwz.formats`."""
    if re.search("<t[dr]", text, re.IGNORECASE):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 2:
        return False
    has_cells = sum("\t" in line or ";" in line or "|" in line for line in lines) > 1
    return has_cells or any(is_header(re.split(r"[\s;,|]+", line)) for line in lines[:60])
