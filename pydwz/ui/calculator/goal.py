"""What the pending games must bring for a target, in words."""

from __future__ import annotations

from datetime import date
from typing import TypedDict

from markupsafe import escape

from pydwz.calculator import paired
from pydwz.notation.colours import COLOURS_KEY, read_colours
from pydwz.notation.link import from_link
from pydwz.notation.values import read_rating
from pydwz.outlook import Outlook, Prospect, outlooks
from pydwz.text import InputError, Language, Text

SCALES = {"dwz": "DWZ", "elo": "Elo"}
ANY_RATING = 1
TARGET = Text("Das Ziel", "The target")
ONE_GAME = {1: Text("ein Remis", "a draw"), 2: Text("einen Sieg", "a win")}


class Request(TypedDict):
    """`keys` are a link's and the outlook's."""

    lang: str
    today: str
    keys: dict[str, str]


def target_of(outlook: Outlook, typed: str) -> tuple[int, Text | None]:
    """The typed target, or else to hold one's rating or to get one; and what is wrong."""
    usual = outlook.old or ANY_RATING
    try:
        return read_rating(typed, "target", TARGET)[0] or usual, None
    except InputError as error:
        return usual, error.text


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
    if len(outlook.pending) == 1 and needed.halves:
        points = say.text(ONE_GAME[needed.halves])
    return say(
        f"Für {aim} brauchst du noch {points}. Das ergibt {needed.new}. Chance: {likely}.",
        f"For {aim} you still need {points}, which gives {needed.new}. Chance: {likely}.",
    )


def answer(request: Request) -> dict[str, str]:
    """Each scale's line. It rates many what-ifs, so the page asks after the headline is shown."""
    say, keys = Language(request["lang"]), request["keys"]
    entry, lines = paired(from_link(keys)), {f"goal-{scale}": "" for scale in SCALES}
    colours = read_colours(keys.get(COLOURS_KEY, ""), entry.games)
    for each in outlooks(entry, date.fromisoformat(request["today"]), colours):
        if each.pending and not each.obstacle:
            target, fault = target_of(each, keys.get(f"outlook-{each.scale}", ""))
            words = say.text(fault) if fault else goal(each, target, say)
            lines[f"goal-{each.scale}"] = escape(words)
    return lines
