"""The outlook in sentences and tables. They say all that the charts show."""

from __future__ import annotations

from itertools import accumulate

from pydwz.dwz.curve import DRAW_RATE
from pydwz.outlook import Outlook, Prospect
from pydwz.text import Language
from pydwz.ui.calculator import markup

SCALES = {"dwz": "DWZ", "elo": "Elo"}
ANY_RATING = 1


def percent(chance: float, say: Language) -> str:
    """Whole per cent, which never rounds the possible to 0 or the uncertain to 100."""
    digits = "<\xa01" if chance < 0.005 else ">\xa099" if chance >= 0.995 else f"{100 * chance:.0f}"
    return digits + say("\xa0%", "%")


def _percent_html(chance: float, say: Language) -> str:
    return percent(chance, say).replace("<", "&lt;")


def score(outlook: Outlook, prospect: Prospect, say: Language) -> str:
    return f"{say.points(prospect.halves)} {say('aus', 'of')} {len(outlook.pending)}"


def rating(outlook: Outlook, new: int | None, say: Language) -> str:
    name = SCALES[outlook.scale]
    return f"{name} {new}" if new else say(f"keine {name}", f"no {name}")


def _cell(new: int | None, before: int | None, say: Language) -> str:
    if new is None:
        return "–"
    return f"<b>{new}</b> {markup.change(new - before if before else None, say)}"


def nothing_pending(outlook: Outlook, say: Language) -> str:
    name = SCALES[outlook.scale]
    return say(
        f"Trag deine nächsten Gegner mit ihrer {name}, aber ohne Ergebnis ein. Dann steht hier, "
        "was jede Punktzahl bringt und was du für dein Ziel brauchst.",
        f"Enter your next opponents with their {name} but no result. You will then see what each "
        "score brings and what you need for your target.",
    )


def usual_target(outlook: Outlook) -> int:
    """To hold one's rating, or to get one at all."""
    return outlook.old or ANY_RATING


def goal(outlook: Outlook, target: int, say: Language) -> str:
    """What do I need? Plain text."""
    name, (needed, chance) = SCALES[outlook.scale], outlook.goal(target)
    aim = f"{name} {target}"
    if target == ANY_RATING:
        aim = say(f"eine erste {name}", f"a first {name}")
    if needed is None:
        best = outlook.prospects[-1]
        most = f"{score(outlook, best, say)}, {rating(outlook, best.new, say)}"
        return say(
            f"Für {aim} reicht es diesmal nicht. Im besten Fall: {most}.",
            f"{aim[0].upper()}{aim[1:]} is out of reach this time. At best: {most}.",
        )
    if all(each.new and each.new >= target for each in outlook.prospects):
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


def prospects_table(outlook: Outlook, target: int, say: Language) -> str:
    """Best score first. The row that just reaches the target is marked."""
    needed, best_first = outlook.goal(target).needed, outlook.prospects[::-1]
    mark = f' <span class="goal-mark">{say("Ziel", "target")}</span>'
    rows = [
        [
            say.points(each.halves) + mark * (each is needed),
            _cell(each.new, outlook.old, say),
            _percent_html(each.chance, say),
            _percent_html(at_least, say) if each.halves else say("100\xa0%", "100%"),
        ]
        for each, at_least in zip(best_first, accumulate(p.chance for p in best_first), strict=True)
    ]
    name = SCALES[outlook.scale]
    head = [say("Punkte", "Points"), name, say("genau", "exactly"), say("oder mehr", "or more")]
    return markup.table(head, rows)


def model(outlook: Outlook, say: Language) -> str:
    """Names the draw model and the strength that the chances rest on."""
    rate, between_equals = say.number(DRAW_RATE, 1), percent(DRAW_RATE / 4, say)
    strength = say(f"deine Stärke {outlook.strength}", f"your strength of {outlook.strength}")
    if not outlook.old:
        strength += say(" (geschätzt aus Gegnern und Punkten)", " (guessed from your games)")
    return say(
        f"Die Chancen sind exakt berechnet, aber nur ein Modell: Die Gewinnerwartung p der DWZ "
        f"gilt für {strength}, und remis endet eine Partie mit {rate}·p·(1 − p), unter Gleichen "
        f"also zu {between_equals}. Farbe und Tagesform zählen nicht.",
        f"The chances are computed exactly, but from a model: p is the DWZ's expectation for "
        f"{strength}, and a game is drawn with chance {rate}·p·(1 − p), which is {between_equals} "
        "between equals. Colour and form play no part.",
    )


def rounds_caption(outlook: Outlook, say: Language) -> str:
    name = SCALES[outlook.scale]
    return say(
        f"Deine {name}, wenn das Turnier nach dieser Partie zu Ende gewesen wäre.",
        f"Your {name} if the event had ended after that game.",
    )


def rounds_table(outlook: Outlook, say: Language) -> str:
    rows = ([each.number, _cell(each.new, outlook.old, say)] for each in outlook.rounds)
    return markup.table([say("Nach Partie", "After game"), SCALES[outlook.scale]], rows)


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


def next_table(outlook: Outlook, say: Language) -> str:
    before = outlook.now or outlook.old
    rows = (
        [opponent, *(_cell(new, before, say) for new in after)]
        for opponent, *after in outlook.next_games
    )
    return markup.table([say("Gegner", "Opponent"), *outcomes(say)], rows)


def folded(table: str, title: str, say: Language) -> str:
    summary = f'{say("Als Tabelle", "As a table")}<span class="visually-hidden">: {title}</span>'
    return f"<details><summary><span>{summary}</span></summary>{table}</details>"
