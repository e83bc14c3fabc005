"""How a reader accounts for its input: what it set aside, and what only the user can decide."""

from __future__ import annotations

import zlib
from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum

from pydwz.text import InputError, Text

Answers = Mapping[str, str]
OPEN = ""


class Reason(Enum):
    """Why something that was read became neither a player nor a game."""

    TITLE = Text("Titel oder Text", "title or text")
    HEADING = Text("Kopfzeile", "heading")
    TOTAL = Text("Summe", "total")
    TIE_BREAK = Text("Feinwertung", "tie-break")
    REPEAT = Text("Wiederholung", "repeat")
    BYE = Text("spielfrei", "bye")
    DETAIL = Text("für die Wertung nicht nötig", "not needed for the rating")
    NO_GAMES = Text("enthält weder Spieler noch Partien", "holds neither players nor games")
    UNREAD = Text("nicht gelesen", "not read")


@dataclass(frozen=True)
class SetAside:
    """A line, column, table or file. `place` says where it is, and `text` how it begins."""

    place: Text
    text: str
    reason: Reason

    def described(self) -> Text:
        why = self.reason.value
        de, en = (f" „{self.text}“", f' "{self.text}"') if self.text else ("", "")
        return Text(f"{self.place.de}{de}: {why.de}", f"{self.place.en}{en}: {why.en}")

    def record(self) -> dict[str, str]:
        return {"place": self.place.en, "text": self.text, "reason": self.reason.name.lower()}


@dataclass(frozen=True)
class Question:
    """The one kind of question: of readers and matching, on the page, in Python and in commands.

    `chosen` is the user's choice if it is `answered`, else what is certain, else `OPEN`.
    One that `needs_answer` has nothing preselected.
    """

    key: str
    text: Text
    choices: Mapping[str, Text]
    chosen: str = OPEN
    answered: bool = False
    needs_answer: bool = False

    @property
    def is_open(self) -> bool:
        return self.chosen == OPEN

    def refusal(self) -> QuestionError:
        return QuestionError(self.text, self.key, self.choices)

    def __str__(self) -> str:
        options = (f"--answer {self.key}={name} ({text})" for name, text in self.choices.items())
        return f"{self.text.en} Say which: {' or '.join(options)}."


class QuestionError(InputError):
    """A `Question`, raised. Try again with `answers={key: choice}`."""

    def __init__(self, text: Text, key: str, choices: Mapping[str, Text]) -> None:
        super().__init__(text)
        self.key = key
        self.choices = choices

    def __str__(self) -> str:
        return str(Question(self.key, self.text, self.choices))


def topic(key: str) -> str:
    """An answer to it holds for all its questions that have none of their own.

    >>> topic("2:to"), topic("player-1a2b3c4d")
    ('to', 'player')
    """
    return key.lstrip("0123456789:").partition(":")[0].partition("-")[0]


def answer_to(answers: Answers, key: str, choices: Container[str]) -> str:
    given = (answers.get(name, OPEN) for name in (key, topic(key)))
    return next((choice for choice in given if choice in choices), OPEN)


def ask(answers: Answers, key: str, text: Text, choices: Mapping[str, Text]) -> str:
    """The choice that the user has made. Raises the question if there is none yet."""
    if not (choice := answer_to(answers, key, choices)):
        raise QuestionError(text, key, choices)
    return choice


def key_for(kind: str, *texts: str) -> str:
    """A question's key, which stays the same for the same texts."""
    return f"{kind}-{zlib.crc32('|'.join(texts).casefold().encode(errors='replace')):08x}"


def line(number: int) -> Text:
    return Text(f"Zeile {number}", f"line {number}")
