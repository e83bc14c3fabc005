"""What a comparison with the official evaluation finds."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from pydwz.model.result_table import Record, Tabular
from pydwz.text import Text


class Cause(Enum):
    """The input that differs. The value is a short heading."""

    RULES = Text("Regeln", "rules")
    UPLIFT = Text("Anhebung", "uplift")
    START = Text("alte DWZ", "old DWZ")
    INDEX = Text("Index", "index")
    AGE = Text("Alter", "age")
    OPPONENT = Text("Zahl eines Gegners", "an opponent's rating")
    OPPONENTS = Text("Zahlen der Gegner", "the opponents' ratings")
    SPECIAL = Text("Sonderwertung", "Sonderwertung")
    RESULT = Text("Ergebnis", "result")
    COUNTED = Text("Partie gewertet", "game counted")
    NOT_COUNTED = Text("Partie nicht gewertet", "game not counted")
    GAMES = Text("Zahl der Partien", "number of games")
    FACTOR = Text("Entwicklungskoeffizient", "development coefficient")
    UNEXPLAINED = Text("ungeklärt", "unexplained")


@dataclass(frozen=True)
class Part:
    """One official input in place of ours: it moves the rating by `points`, to `new`.

    `game` is the place of the game it concerns among the result's `lines`, from 0.
    """

    cause: Cause
    text: Text
    points: int
    new: int | None
    game: int | None = None


@dataclass(frozen=True)
class Guess:
    """A change that would give the official figure by itself. Nothing shows that it is the cause.

    `value` is the index, the age, the rating or the shift of all opponents, as the cause has it.
    """

    cause: Cause
    text: Text
    game: int | None = None
    value: int | None = None


@dataclass(frozen=True, repr=False)
class Difference(Tabular):
    """The `parts` add up to `points`; the last is `UNEXPLAINED` if a rest remains.

    `guesses` are alternatives for that rest, the most plausible first. If the official new DWZ
    was not `given`, `official` is what the official inputs lead to.
    """

    ours: int | None
    official: int | None
    given: bool
    parts: tuple[Part, ...]
    guesses: tuple[Guess, ...]

    @property
    def points(self) -> int | None:
        """None unless there are two ratings to compare."""
        return None if self.ours is None or self.official is None else self.official - self.ours

    @property
    def unexplained(self) -> Part | None:
        return next((part for part in self.parts if part.cause is Cause.UNEXPLAINED), None)

    @property
    def text(self) -> Text:
        """The finding in one sentence."""
        de, en = ("Die offizielle DWZ", "The official DWZ")
        if not self.given:
            de, en = ("Die DWZ aus den offiziellen Angaben", "The DWZ from the official inputs")
        if self.official is None:
            return Text(
                "Aus den offiziellen Angaben folgt keine DWZ.", "The official inputs give no DWZ."
            )
        if self.points is None:
            return Text(
                f"{de} ist {self.official}; hier kommt noch keine heraus.",
                f"{en} is {self.official}; here there is none yet.",
            )
        if not self.points:
            return Text(
                f"{de} ist {self.official}, genau wie hier.", f"{en} is {self.official}, as here."
            )
        gap, above = abs(self.points), self.points > 0
        return Text(
            f"{de} {self.official} liegt {gap} {'über' if above else 'unter'} {self.ours}.",
            f"{en} {self.official} is {gap} {'above' if above else 'below'} {self.ours}.",
        )

    @property
    def caption(self) -> str:
        return self.text.en

    def records(self) -> list[Record]:
        """The parts."""
        return [
            {"name": p.cause.name.lower(), "points": p.points, "new": p.new, "text": p.text.en}
            for p in self.parts
        ]

    def shown_records(self) -> list[Record]:
        return [{"points": p.points, "DWZ": p.new, "cause": p.text.en} for p in self.parts]

    @property
    def footnotes(self) -> list[str]:
        return [f"Guess: {guess.text}" for guess in self.guesses]

    def record(self) -> Record:
        """What `--json` prints."""
        return {
            "new": self.official,
            "difference": self.points,
            "parts": self.records(),
            "guesses": [{"name": g.cause.name.lower(), "text": g.text.en} for g in self.guesses],
        }
