"""A player's score sheet (Spielberichtsbogen)."""

from __future__ import annotations

from html import escape

from pydwz.dwz import Basis, Line, PlayerResult, Status
from pydwz.dwz.records import whole
from pydwz.text import Language
from pydwz.ui.calculator.markup import table


def remark(line: Line, say: Language) -> str:
    """Why the game does not count, or which rating it counts at if that is not the DWZ."""
    if line.status is not Status.COUNTED:
        return say.text(line.status.value)
    return say.text(line.basis.value) if line.basis and line.basis is not Basis.DWZ else ""


def score_sheet(result: PlayerResult, say: Language) -> str:
    """Each game with the rating it counted at and its P(D), or why it was left out."""

    def row(line: Line) -> list[str]:
        name = escape(line.opponent.label) if line.opponent else "–"
        number = f"{line.game.round}. " if line.game and line.game.round else ""
        note = remark(line, say)
        return [
            f"{number}{name}" + (f"<small>{note}</small>" if note else ""),
            "–" if line.rating is None else str(whole(line.rating)),
            line.score.value if line.score else "",
            "–" if line.expected is None else say.number(line.expected, 3),
        ]

    head = [say("Gegner", "Opponent"), "DWZ", say("Erg.", "Result"), "P(D)"]
    return table(head, map(row, result.lines))
