"""What a table says about a game beside its result: in a cell, by a tick, or in a footnote."""

from __future__ import annotations

import re

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.table import Line, Table
from pydwz.notation import results
from pydwz.text import Text, refusal

_VOID = re.compile(r"nicht (?:aus)?gewertet|annull|ungültig|not rated", re.IGNORECASE)
_TICKS = {"x", "ja", "j", "yes", "y", "1", "wahr", "true", "✓", "✔"}
_STARRED = Text(
    "Das Ergebnis hat einen Stern, aber keine Fußnote; es zählt als gespielt.",
    "The result has a star but no footnote; it counts as played.",
)


class GameRemarks:
    """Remarks stand in the columns that are not `used`."""

    def __init__(self, table: Table, used: set[int], account: Account) -> None:
        self.columns = [at for at in table.all("", "detail") if at not in used]
        self._header, self._account = table.header, account
        notes = (row.text for row in (*table.above, *table.rows) if row.is_caption)
        self._footnotes = {_stars(note): note for note in notes if note.startswith("*")}

    def say_forfeit(self, row: Line, result: str) -> bool:
        """Raises `InputError` if they say that the result does not count."""
        remarks = [
            self._header[at] if row[at].lower() in _TICKS else row[at]
            for at in self.columns
            if row[at]
        ]
        if stars := _stars(result[::-1]):
            if stars in self._footnotes:
                remarks.append(self._footnotes[stars])
            else:
                self._account.remark(row, _STARRED)
        if any(map(_VOID.search, remarks)):
            raise refusal(
                "Laut Bemerkung zählt das Ergebnis nicht. Lösch das Ergebnis oder die Bemerkung.",
                "A remark says that the result does not count. Delete the result or the remark.",
            )
        # Capitals would be a club or a title.
        return any(results.says_forfeit(r) for r in remarks if r == "K" or not r.isupper())


def _stars(text: str) -> int:
    return len(text) - len(text.lstrip("*"))
