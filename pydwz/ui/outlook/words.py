"""Sentences that the outlook's page and its charts share."""

from __future__ import annotations

from pydwz.outlook import Outlook, Prospect
from pydwz.text import Language, Text
from pydwz.ui.outlook.state import ANY_RATING

SCALES = {"dwz": "DWZ", "elo": "Elo"}
ROUNDS = Text("Runde für Runde", "Round by round")
NEXT_GAMES = Text("Je nach Stärke des nächsten Gegners", "By the next opponent's strength")


def percent(chance: float, say: Language) -> str:
    """Whole per cent, which never rounds the possible to 0 or the uncertain to 100."""
    digits = "<\xa01" if chance < 0.005 else ">\xa099" if chance >= 0.995 else f"{100 * chance:.0f}"
    return digits + say("\xa0%", "%")


def score(outlook: Outlook, prospect: Prospect, say: Language) -> str:
    return f"{say.points(prospect.halves)} {say('aus', 'of')} {len(outlook.pending)}"


def rating(outlook: Outlook, new: int | None, say: Language) -> str:
    name = SCALES[outlook.scale]
    return f"{name} {new}" if new else say(f"keine {name}", f"no {name}")


def goal(outlook: Outlook, target: int, say: Language) -> str:
    """What do I need? Plain text."""
    name, (needed, chance) = SCALES[outlook.scale], outlook.goal(target)
    aim = f"{name} {target}"
    if target == ANY_RATING:
        aim = say(f"eine erste {name}", f"a first {name}")
    if needed is None:
        best = outlook.best
        most = f"{score(outlook, best, say)}, {rating(outlook, best.new, say)}"
        return say(
            f"Für {aim} reicht es diesmal nicht. Im besten Fall: {most}.",
            f"{aim[0].upper()}{aim[1:]} is out of reach this time. At best: {most}.",
        )
    if not needed.halves and outlook.best.reaches(target):
        return say(
            f"Für {aim} brauchst du keinen Punkt mehr: Auch ohne werden es {needed.new}.",
            f"You need no further point for {aim}: even with none you get {needed.new}.",
        )
    points, likely = score(outlook, needed, say), percent(chance, say)
    return say(
        f"Für {aim} brauchst du noch {points}. Das ergibt {needed.new}. Deine Chance: {likely}.",
        f"For {aim} you still need {points}, which gives {needed.new}. Your chance: {likely}.",
    )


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
