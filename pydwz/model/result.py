"""What the results of the DWZ and of the Elo share, so that nobody need ask which one it is."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from datetime import date
from functools import cached_property
from typing import ClassVar, Protocol

from pydwz.model.game import Game, Score
from pydwz.model.player import Player
from pydwz.model.result_table import Record, Tabular
from pydwz.model.tournament import Tournament
from pydwz.text import ENGLISH, GERMAN, Text


class SheetLine(Protocol):
    """One game as it counted for one player. `rating` is the opponent's, as it counted."""

    @property
    def game(self) -> Game | None: ...
    @property
    def opponent(self) -> Player | None: ...
    @property
    def score(self) -> Score | None: ...
    @property
    def rating(self) -> float | None: ...
    @property
    def expected(self) -> float | None: ...
    @property
    def left_out(self) -> bool: ...
    @property
    def reason(self) -> Text: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class RatingResult(Tabular):
    """One player's new rating. `old` and `new` are None where there is none.

    `assumed` names the inputs that were missing and bear on a rating: "index", "born" or "k".
    """

    system: ClassVar[str]
    k_decimals: ClassVar[int]

    id: str = ""
    name: str = ""
    old: int | None = None
    new: int | None = None
    index: int | None = None
    change: int | None = field(init=False)
    points: float = field(init=False)
    halves: int = 0
    expected: float | None = None
    k: float | None = None
    performance: int | None = None
    special: bool = False
    assumed: tuple[str, ...] = ()
    # No field, so that `asdict` and pandas neither show it nor copy the event behind it.
    make_lines: InitVar[Callable[[], Sequence[SheetLine]]] = tuple

    def __post_init__(self, make_lines: Callable[[], Sequence[SheetLine]]) -> None:
        change = None if self.old is None or self.new is None else self.new - self.old
        vars(self).update(change=change, points=self.halves / 2, make_lines=make_lines)

    @property
    @abstractmethod
    def counted(self) -> int:
        """The number of games that counted."""

    @property
    @abstractmethod
    def marks(self) -> tuple[Text, ...]:
        """What is special about the result, in a few words each."""

    @property
    @abstractmethod
    def problems(self) -> tuple[Text, ...]:
        """Each assumption, and why there is no rating, as sentences."""

    @cached_property
    def lines(self) -> Sequence[SheetLine]:
        """The score sheet: the games in the tournament's order, then any carried into it."""
        return tuple(vars(self)["make_lines"]())

    @property
    def average(self) -> int | None:
        """The opponents' average (Niveau), at the ratings with which they counted."""
        ratings = [line.rating for line in self.lines if line.rating and not line.left_out]
        return int(sum(ratings) / len(ratings) + 0.5) if ratings else None

    def record(self) -> Record:
        """The player record that `--json` prints."""
        return {
            "old": self.old,
            "new": self.new,
            "index": self.index,
            "games": self.counted,
            "points": self.points,
            "expected": self.expected,
            "k": self.k,
            "performance": self.performance,
            "problems": [problem.en for problem in self.problems],
        }

    def records(self) -> list[Record]:
        """One row, as in the table of the whole event."""
        head = {"id": self.id, "name": self.name, "old": self.old, "new": self.new}
        marks, problems = ", ".join(map(str, self.marks)), " ".join(map(str, self.problems))
        row = head | {"change": self.change} | self.record()
        return [row | {"problems": problems, "marks": marks}]

    def game_records(self) -> list[Record]:
        """The score sheet, flat."""
        return [
            {
                "round": line.game and line.game.round,
                "opponent": line.opponent.label if line.opponent else "",
                "rating": line.rating,
                "result": line.score and line.score.value,
                "expected": line.expected,
                "status": line.reason.en,
            }
            for line in self.lines
        ]

    def shown_records(self) -> list[Record]:
        rows = self.game_records()
        # The calculator's opponents have no names, and are numbered like the rounds.
        if all(row["opponent"] in ("", str(row["round"])) for row in rows):
            return [row | {"opponent": None} for row in rows]
        return rows

    @property
    def caption(self) -> str:
        who = f"{self.name}: " if self.name else ""
        index = "" if self.index is None else f"-{self.index}"
        change = "" if self.change is None else f" ({self.change:+d})"
        return f"{who}{self.system} {self.old or 'none'} -> {self.new or 'none'}{index}{change}"

    @property
    def figures(self) -> str:
        """Games, points, We, K and the performance, in one line."""
        facts = [f"games {self.counted}", f"points {self.points:g}"]
        if self.k is not None and self.expected is not None:
            facts += [f"expected {self.expected:.3f}", f"K {self.k:.1f}"]
        if self.performance is not None:
            facts.append(f"performance {self.performance}")
        return ", ".join(facts)

    @property
    def footnotes(self) -> list[str]:
        return [self.figures, *map(str, self.problems)]


class EventResult(Tabular):
    """An evaluated tournament. `end` is the day that picked the rules."""

    system: ClassVar[str]
    tournament: Tournament
    end: date

    @property
    @abstractmethod
    def players(self) -> Mapping[str, RatingResult]:
        """Everybody's result by id, in the tournament's order."""

    @abstractmethod
    def player(self, id_: str) -> RatingResult:
        """One player's result."""

    @property
    def played(self) -> int:
        """Games played over the board, whoever they count for."""
        return sum(game.played for game in self.tournament.games)

    @property
    def problems(self) -> tuple[Text, ...]:
        """What was assumed of the whole event."""
        if self.tournament.end is not None:
            return ()
        return (
            Text(
                f"Kein Turnierende angegeben: heute ({GERMAN.date(self.end)}) angenommen.",
                f"No end date given: today ({ENGLISH.date(self.end)}) assumed.",
            ),
        )

    def records(self) -> list[Record]:
        """One row for each player."""
        return [row for result in self.players.values() for row in result.records()]

    def shown_records(self) -> list[Record]:
        return [
            row
            | {"id": None, "name": result.name or result.id, "problems": None}
            | {"assumed": ", ".join(result.assumed) if result.counted else None}
            for result in self.players.values()
            for row in result.records()
        ]

    @property
    def caption(self) -> str:
        name = f"{self.tournament.name}: " if self.tournament.name else ""
        return f"{name}{self.system} of {len(self.tournament.players)} players on {self.end}"

    @property
    def footnotes(self) -> list[str]:
        return list(map(str, self.problems))
