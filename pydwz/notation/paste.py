"""A pasted list of one player's games, with an account of every line."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from pydwz.notation.account import Answers, ask
from pydwz.notation.headings import is_header
from pydwz.notation.lines import Paste, Unread, read_lines
from pydwz.notation.shorthand import Scale, read_shorthand
from pydwz.notation.values import plain
from pydwz.text import InputError, Text, refusal

__all__ = ["MAX_CHARACTERS", "Paste", "account_for", "may_be_a_table", "read_paste"]

MAX_CHARACTERS = 100_000
_DASH_BEFORE_A_SCORE = re.compile(
    r"(?<![\d./-])(\d{3,4}) ?- ?(0[.,]5|1/2|[10½])(?= *(?:$|[;,] *(?:$|\d{3}|o))| +\d{3})"
    r"(?!\s*\n *(?:0[.,]5|[10½]) *$)",
    re.MULTILINE,
)
_WIN_OR_INDEX = {
    "win": Text("Ich habe gewonnen", "I won"),
    "index": Text("Es ist der Index; die Partie ist offen", "It is the index; the game is pending"),
}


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
    text = _without_dashes(text, answers)
    with suppress(InputError):
        return Paste(tuple(read_shorthand(text.lower(), scale))), []
    return read_lines(text, scale, answers)


def _without_dashes(text: str, answers: Answers) -> str:
    """`1750-1` is a win or an index, unless the list also has a `1620-0` or a `1800-½`."""
    if not (dashed := _DASH_BEFORE_A_SCORE.findall(text)):
        return text
    if all(score == "1" for _, score in dashed):
        typed = f"{dashed[0][0]}-1"
        question = Text(f"Was heißt die 1 in „{typed}“?", f'What does the 1 in "{typed}" mean?')
        if ask(answers, "dash-one", question, _WIN_OR_INDEX) == "index":
            return _DASH_BEFORE_A_SCORE.sub(r"\1", text)
    return _DASH_BEFORE_A_SCORE.sub(r"\1 \2", text)


def may_be_a_table(text: str) -> bool:
    """Whether reading this imports `pydwz.formats`."""
    if re.search("<t[dr]", text, re.IGNORECASE):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 2:
        return False
    has_cells = sum("\t" in line or ";" in line or "|" in line for line in lines) > 1
    return has_cells or any(is_header(re.split(r"[\s;,|]+", line)) for line in lines[:60])
