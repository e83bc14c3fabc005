"""What an import shows and asks. Each has a key, by which the user chooses otherwise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum

from pydwz.notation.account import OPEN as OPEN
from pydwz.notation.account import Answers, answer_to
from pydwz.notation.account import Question as Question
from pydwz.text import ENGLISH, GERMAN, Language, Text

TAKE, KEEP, NEW = "take", "keep", "new"
CORRECTION, SUBSTITUTE = "correction", "substitute"


class Change(Enum):
    NEW_EVENT = Text("Neue Turniere", "New events")
    NEW_GAME = Text("Neue Partien", "New games")
    RESULT = Text("Geänderte Ergebnisse", "Changed results")
    DROPPED_GAME = Text("Entfallene Partien", "Games dropped")
    NEW_PLAYER = Text("Neue Spieler", "New players")
    NEW_PERSON = Text("Neue Personen", "New people")
    RENAMED = Text("Umbenannte Spieler", "Renamed players")
    RATING = Text("Geänderte Wertungszahlen", "Changed ratings")
    OFFICIAL = Text("Offizielle Zahlen", "Official figures")
    REPLACED = Text("Ersetzte Partienlisten", "Lists of games replaced")
    DETAIL = Text("Weitere Angaben", "Other details")
    REMOVED = Text("Dort gelöscht", "Deleted there")
    OUTDATED = Text("Hier inzwischen geändert oder gelöscht", "Changed or deleted here since")


@dataclass(frozen=True)
class Difference:
    """If `optional`, answer its key with `TAKE` or `KEEP`. A `conflict` is with an own edit."""

    key: str
    change: Change
    text: Text
    taken: bool
    conflict: bool = False
    optional: bool = True


@dataclass
class Choices:
    """Applies the user's answers to one thing that is imported, and notes what there was to ask."""

    answers: Answers = field(default_factory=dict)
    prefix: str = ""
    questions: list[Question] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    def within(self, part: str) -> Choices:
        return Choices(
            self.answers, f"{self.prefix}{part}:", self.questions, self.differences, self.notes
        )

    def question(self, key: str, text: Text, choices: Mapping[str, Text], default: str) -> Question:
        """What is certain gives way only to its own answer, and not to one for its whole topic."""
        key = self.prefix + key
        answer = self.answers.get(key, OPEN) if default else answer_to(self.answers, key, choices)
        answered = answer in choices
        return Question(key, text, choices, answer if answered else default, answered, not default)

    def ask(self, key: str, text: Text, choices: Mapping[str, Text], default: str = OPEN) -> str:
        """Without a default it gives `OPEN` until answered, and the import cannot be accepted."""
        question = self.question(key, text, choices, default)
        if all(question.key != asked.key for asked in self.questions):
            self.questions.append(question)
        return question.chosen

    @property
    def open(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    def unseen(self) -> Choices:
        """With the same answers to questions, but showing nothing and taking all differences."""
        given = {q.key: q.chosen for q in self.questions if q.answered}
        return Choices(given, self.prefix)

    def tell(self, key: str, change: Change, text: Text) -> None:
        """A difference that follows from others, and cannot be declined by itself."""
        self.differences.append(Difference(self.prefix + key, change, text, True, optional=False))

    def hide(self, keys: Iterable[str]) -> None:
        """These differences are no news to the user."""
        hidden = {self.prefix + key for key in keys}
        self.differences[:] = [each for each in self.differences if each.key not in hidden]

    def takes(
        self, key: str, change: Change, text: Text, conflict: bool = False, default: bool = True
    ) -> bool:
        """Whether to take a difference. The user's own edit wins unless he says otherwise."""
        answer = self.answers.get(key := self.prefix + key)
        taken = answer == TAKE if answer in (TAKE, KEEP) else default and not conflict
        self.differences.append(Difference(key, change, text, taken, conflict))
        return taken


def changed(what: Text | str, old: object, new: object) -> Text:
    def line(say: Language) -> str:
        shown = (
            say.date(v) if isinstance(v, date) else "✓" if v is True else v for v in (old, new)
        )
        label = what if isinstance(what, str) else say(what.de, what.en)
        return f"{label}: {' → '.join(str(value or '–') for value in shown)}"

    return Text(line(GERMAN), line(ENGLISH))
