"""What an evaluation tells of one player: the result, and each step that led to it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from math import floor

from pydwz.dwz.remarks import OPPONENT_UNKNOWN
from pydwz.dwz.rules import HURDLE_GAMES, Rules
from pydwz.model import CarriedGame, Game, Player, RatingResult, Score
from pydwz.text import Text


def whole(value: float) -> int:
    """A performance or an average as it is printed."""
    return floor(value + 0.5)


def score_of(game: CarriedGame) -> Score:
    return (Score.LOSS, Score.DRAW, Score.WIN)[int(2 * game.score)]


class Status(Enum):
    """Whether a game counted for a player, or why not."""

    COUNTED = Text("gewertet", "counted")
    CARRIED = Text("bleibt als Restpartie", "kept as a carried game")
    PENDING = Text("noch ohne Ergebnis", "no result yet")
    FORFEIT = Text("kampflos", "forfeit")
    UNPLAYED = Text("nicht am Brett gespielt", "not played over the board")
    BYE = Text("spielfrei", "bye")
    COMPUTER = Text("Partie eines Computers", "a computer's game")
    OPPONENT_UNRATED = Text("Gegner ohne DWZ", "opponent has no DWZ")
    OPPONENT_SECOND_STAGE = Text(
        "Gegner erhält seine DWZ erst in der zweiten Stufe",
        "opponent gets a DWZ only in the second stage",
    )
    DWZ_UNKNOWN = Text("DWZ nicht bekannt", "DWZ not known")
    MATCH_WITHOUT_DWZ = Text(
        "im Zweikampf brauchen beide eine DWZ", "in a match both players need a DWZ"
    )
    EXPIRED = Text("Restpartie älter als zwei Jahre", "carried game older than two years")


class Basis(Enum):
    """Where the opponent's rating in a counted game comes from."""

    DWZ = Text("DWZ", "DWZ")
    ELO = Text("Elo", "Elo")
    FIRST_DWZ = Text("Erst-DWZ", "first DWZ")
    ITERATED = Text("Wert der Iteration", "iterated value")
    SPECIAL = Text("Sonderwertung", "Sonderwertung")
    CARRIED = Text("Restpartie", "carried game")


@dataclass(frozen=True)
class Line:
    """One line of a score sheet (Spielberichtsbogen). A carried game has no `game`."""

    game: Game | None
    opponent: Player | None
    score: Score | None
    status: Status
    rating: float | None = None
    basis: Basis | None = None
    expected: float | None = None

    @property
    def left_out(self) -> bool:
        return self.status not in (Status.COUNTED, Status.CARRIED)

    @property
    def reason(self) -> Text:
        return self.status.value


@dataclass(frozen=True)
class FollowUp:
    """The steps of a follow-up DWZ. `Coefficients` names the parts of K under both rule sets.

    `index` is the one that K was computed with.
    """

    index: int
    age: int
    on_target: bool
    row: int
    base: float
    factor: float
    addend: float
    raw: float
    value: float
    unrounded: float
    floored: bool


@dataclass(frozen=True)
class FirstRating:
    """The steps of a first DWZ. `fictitious_draw` is that opponent's rating, if there was one."""

    stage: int
    start_average: float
    start: float
    fictitious_draw: float | None
    passes: int
    iterated: float
    unbounded: bool
    unsettled: bool

    @property
    def estimate(self) -> bool:
        return self.unbounded or self.unsettled


@dataclass(frozen=True)
class Shortfall:
    """What an unrated player still needs for a first DWZ."""

    games: int
    half_point: bool
    dropped_point: bool

    @classmethod
    def of(cls, games: int, halves: int, rules: Rules) -> Shortfall:
        perfect = games > 0 and halves == 2 * games and not rules.perfect_score_qualifies
        return cls(max(HURDLE_GAMES - games, 0), halves == 0, perfect)

    @property
    def text(self) -> Text:
        needs = []
        if self.games == 1:
            needs.append(
                Text("1 Partie gegen einen Gegner mit DWZ", "1 game against a rated player")
            )
        elif self.games:
            needs.append(
                Text(
                    f"{self.games} Partien gegen Gegner mit DWZ",
                    f"{self.games} games against rated players",
                )
            )
        if self.half_point:
            needs.append(Text("mindestens ein halber Punkt", "at least half a point"))
        if self.dropped_point:
            needs.append(
                Text(
                    "ein Remis oder eine Niederlage (100 % ergab vor dem 8. Juni 2026 keine DWZ)",
                    "a draw or a loss (100 % earned no DWZ before 8 June 2026)",
                )
            )
        return Text(
            f"Noch keine DWZ. Was noch fehlt: {' und '.join(need.de for need in needs)}.",
            f"No DWZ yet. Still missing: {' and '.join(need.en for need in needs)}.",
        )


@dataclass(frozen=True, repr=False)
class PlayerResult(RatingResult):
    """One player's evaluation.

    `old` is the rating he started from, which is his Elo if `from_elo`. `new` is None if he ends
    without a DWZ, and `index` also if the old index was not known. For a first DWZ, `games` and
    `halves` include carried games and `performance` is the iterated value Ri.
    `performance_draw` is the opponent of the fictitious draw in a performance at 100 %.
    `carried_uplifted` tells that games from the old scale count at higher ratings than were noted.
    """

    system = "DWZ"
    k_decimals = 1

    player: Player
    rules: Rules
    games: int = 0
    performance_draw: float | None = None
    from_elo: bool = False
    follow_up: FollowUp | None = None
    first: FirstRating | None = None
    shortfall: Shortfall | None = None
    carried: tuple[CarriedGame, ...] = ()
    carried_uplifted: bool = False
    problems: tuple[Text, ...] = ()

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(vars(self)["make_lines"]())

    @property
    def counted(self) -> int:
        return self.games

    @property
    def marks(self) -> tuple[Text, ...]:
        candidates = (
            (self.first, "Erst-DWZ", "first DWZ"),
            (self.first and self.first.estimate, "Schätzung", "estimate"),
            (self.special, "Sonderwertung", "Sonderwertung"),
            (self.from_elo, "Elo als Start", "starts from Elo"),
            (self.shortfall, "noch keine DWZ", "no DWZ yet"),
            (self.player.dwz_unknown, "DWZ nicht bekannt", "DWZ not known"),
            (OPPONENT_UNKNOWN in self.problems, "unvollständig", "incomplete"),
        )
        return tuple(Text(de, en) for applies, de, en in candidates if applies)
