"""Sentences that the outlook's page and its charts share."""

from __future__ import annotations

from pydwz.outlook import Outlook, Prospect
from pydwz.text import Language, Text
from pydwz.ui.calculator.goal import SCALES, percent, rating, score

ROUNDS = Text("Runde für Runde", "Round by round")
NEXT_GAMES = Text("Je nach Stärke des nächsten Gegners", "By the next opponent's strength")


def likeliest(outlook: Outlook, say: Language) -> str:
    best = max(outlook.prospects, key=lambda prospect: prospect.chance)
    return say("Am wahrscheinlichsten: ", "Most likely: ") + prospect(outlook, best, say) + "."


def prospect(outlook: Outlook, each: Prospect, say: Language) -> str:
    result = rating(outlook, each.new, say)
    return f"{score(outlook, each, say)}, {result} ({percent(each.chance, say)})"


def rounds_caption(outlook: Outlook, say: Language) -> str:
    name = SCALES[outlook.scale]
    return say(
        f"Deine {name}, wenn das Turnier nach dieser Partie zu Ende gewesen wäre.",
        f"Your {name} if the event had ended after that game.",
    )


def outcomes(say: Language) -> tuple[str, str, str]:
    return say("Sieg", "Win"), say("Remis", "Draw"), say("Niederlage", "Loss")


def next_caption(outlook: Outlook, say: Language) -> str:
    name = SCALES[outlook.scale]
    if before := outlook.now or outlook.old:
        return say(
            f"Was eine weitere Partie an {name} {before} ändert.",
            f"What one more game does to {name} {before}.",
        )
    return say(
        f"Deine erste {name} nach einer weiteren Partie.", f"Your first {name} after one more game."
    )
