"""What an Elo evaluation returns: the result with every step that led to it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from pydwz.elo.factor import EloPlayer, Factor
from pydwz.elo.rules import RULE_SETS, EloRules
from pydwz.model import Game, Player, RatingResult, Score
from pydwz.text import ENGLISH, GERMAN, Language, Text


class Reason(Enum):
    """Why a game counts for the Elo or does not."""

    COUNTED = Text("gewertet", "counted")
    PENDING = Text("noch offen", "still pending")
    UNPLAYED = Text("kampflos", "not played")
    BYE = Text("spielfrei", "bye")
    COMPUTER = Text("Computerpartie", "computer game")
    UNRATED_OPPONENT = Text("Gegner ohne Elo", "opponent has no Elo")
    OPPONENT_BELOW_FLOOR = Text("Gegner unter 1400, also ohne Elo", "opponent below 1400: unrated")
    UNRATED_IN_MATCH = Text("Zweikampf ohne eigene Elo", "match played without an Elo")
    NOT_EVALUATED = Text("keine Elo-Auswertung", "no Elo evaluation")


class Status(Enum):
    RATED = auto()
    UNCHANGED = auto()
    DROPPED = auto()
    INITIAL = auto()
    TOO_FEW_GAMES = auto()
    ZERO_SCORE = auto()
    INITIAL_TOO_LOW = auto()
    NOT_AN_ELO = auto()
    BEFORE_RULES = auto()


class EloGame(NamedTuple):
    """One game. `difference` (as it counts) and `expected` (PD in hundredths) need an own Elo."""

    opponent: int | None
    score: Score | None
    reason: Reason
    difference: int | None = None
    expected: int | None = None

    @property
    def counted(self) -> bool:
        return self.reason is Reason.COUNTED


class EloLine(NamedTuple):
    """An `EloGame` as a line of the score sheet. Only a tournament has `game` and `opponent`."""

    game: Game | None
    opponent: Player | None
    score: Score | None
    rating: int | None
    expected: float | None
    left_out: bool
    reason: Text


@dataclass(frozen=True)
class Initial:
    """The steps of 8.2: Ra, p in hundredths, dp, and Ru before its limits."""

    average: float
    share: int
    difference: int
    rating: int


@dataclass(frozen=True, repr=False)
class EloRecord(RatingResult):
    """One player's evaluation. `games` are in the order given, whether they count or not."""

    system = "Elo"
    k_decimals = 0

    player: EloPlayer
    end: date
    end_assumed: bool
    rules: EloRules | None
    games: tuple[EloGame, ...]
    status: Status
    counted: int = 0
    factor: Factor | None = None
    expected_hundredths: int | None = None
    change_hundredths: int | None = None
    computed: int | None = None
    """The rating that the sums give, even where it is too low to be published."""
    initial: Initial | None = None

    @property
    def marks(self) -> tuple[Text, ...]:
        if self.status in (Status.RATED, Status.UNCHANGED):
            return ()
        return (Text("Erst-Elo", "first Elo") if self.new else Text("keine Elo", "no Elo"),)

    @property
    def no_rating(self) -> Text | None:
        """Why `new` is None."""
        if self.new is not None:
            return None
        return Text(self._no_rating(GERMAN), self._no_rating(ENGLISH))

    @property
    def assumptions(self) -> tuple[Text, ...]:
        """What was not told and was taken for granted."""
        texts = []
        if self.factor and self.factor.assumed:
            facts = [assumption.value for assumption in self.factor.assumed]
            k = self.factor.listed
            texts.append(
                Text(
                    f"Für die Elo angenommen: K {k} ({', '.join(fact.de for fact in facts)}).",
                    f"Assumed for the Elo: K {k} ({', '.join(fact.en for fact in facts)}).",
                )
            )
        if self.end_assumed:
            texts.append(
                Text(
                    f"Für die Elo angenommen: Das Turnier endet am {GERMAN.date(self.end)}.",
                    f"Assumed for the Elo: the event ends on {ENGLISH.date(self.end)}.",
                )
            )
        return tuple(texts)

    @property
    def left_out(self) -> tuple[Text, ...]:
        """One line for each game that does not count."""
        return tuple(
            Text(
                f"Partie {number} zählt nicht für die Elo: {game.reason.value.de}.",
                f"Game {number} is left out of the Elo: {game.reason.value.en}.",
            )
            for number, game in enumerate(self.games, 1)
            if game.reason not in (Reason.COUNTED, Reason.NOT_EVALUATED)
        )

    @property
    def problems(self) -> tuple[Text, ...]:
        return (*filter(None, [self.no_rating]), *self.assumptions, *self.left_out)

    def _no_rating(self, say: Language) -> str:
        if self.rules is None:
            start = say.date(RULE_SETS[0].start)
            return say(
                f"Keine Elo-Auswertung: pydwz kennt die FIDE-Regeln erst ab dem {start}.",
                f"No Elo evaluation: pydwz holds no FIDE rules from before {start}.",
            )
        floor, needed = self.rules.floor, self.rules.initial_games
        match self.status:
            case Status.NOT_AN_ELO:
                return say(
                    f"Keine Elo-Auswertung: {self.old} ist keine Elo, sie beginnt bei {floor}.",
                    f"No Elo evaluation: {self.old} is no Elo, which starts at {floor}.",
                )
            case Status.DROPPED:
                return say(
                    f"Keine Elo mehr: {self.computed} liegt unter {floor}.",
                    f"Unrated from now on: {self.computed} is below {floor}.",
                )
            case Status.INITIAL_TOO_LOW:
                return say(
                    f"Noch keine Elo: {self.computed} liegt unter {floor}.",
                    f"No Elo yet: {self.computed} is below {floor}.",
                )
            case Status.ZERO_SCORE:
                return say(
                    "Noch keine Elo: Ein erstes Turnier ohne Punkt wird nicht gewertet.",
                    "No Elo yet: a first event without a point is ignored.",
                )
        return say(
            f"Noch keine Elo: erst {self.counted} von {needed} Partien gegen Gegner mit Elo.",
            f"No Elo yet: only {self.counted} of {needed} games against rated opponents.",
        )
