"""What each slider sets: its range, and its value in words."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.sim.model.player import LIMITS, PlayerScenario
from pydwz.text import Language

KEYS = ("strength", "learning", "games", "target")


class Dial(NamedTuple):
    label: str
    words: str
    value: int
    low: int
    high: int
    step: int


def dial(key: str, opened: PlayerScenario, scenario: PlayerScenario, say: Language) -> Dial:
    """The range follows from how the view was `opened`, and so stays put under the finger."""
    value, level = getattr(scenario, key), (opened.dwz or opened.strength) // 100 * 100
    label, words, low, high, step = {
        "strength": (
            say("Du spielst heute wie", "Today you play like"),
            "{}",
            level - 400,
            level + 600,
            10,
        ),
        "learning": (
            say("Du lernst je Jahr dazu", "Each year you learn"),
            say("{} Punkte", "{} points"),
            -50,
            300,
            5,
        ),
        "games": (
            say("Gewertet spielst du je Jahr", "Each year you play"),
            say("1 Partie", "1 rated game") if value == 1 else say("{} Partien", "{} rated games"),
            1,
            100,
            1,
        ),
        "target": (say("Dein Ziel", "Your target"), "DWZ {}", level - 100, level + 900, 10),
    }[key]
    first, limit = getattr(opened, key), LIMITS[key]
    low = max(min(low, first // step * step), int(limit.low))
    high = min(max(high, -(-first // step) * step), int(limit.high))
    return Dial(label, words.format(say.number(value)), value, low, high, step)
