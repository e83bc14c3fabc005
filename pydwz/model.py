"""Players, games and tournaments: frozen values that are checked when they are made."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import Enum

from pydwz.text import InputError, Text

RATINGS = range(1, 3501)
INDEXES = range(1, 2001)
BIRTH_YEARS = range(1880, 2101)
EVENT_YEARS = range(1990, 2101)
ELO_KS = range(1, 101)
ROUNDS = range(1, 1001)
MAX_PLAYERS = 20_000
MAX_GAMES_PER_PLAYER = 500


def check_range(value: int | None, allowed: range, what: Text, field: str, owner: str = "") -> None:
    """Raise an `InputError` that names `what` unless the value is absent or allowed."""
    if value is None or (type(value) is int and value in allowed):
        return
    prefix = f"{owner}: " if owner else ""
    low, high = allowed[0], allowed[-1]
    raise InputError(
        Text(
            f"{prefix}{what.de} muss eine ganze Zahl von {low} bis {high} sein, nicht {value!r}.",
            f"{prefix}{what.en} must be a whole number from {low} to {high}, not {value!r}.",
        ),
        field,
    )


DWZ = Text("Die DWZ", "The DWZ")
ELO = Text("Die Elo", "The Elo")
INDEX = Text("Der Index", "The index")
BIRTH_YEAR = Text("Das Geburtsjahr", "The year of birth")
RATING = Text("Die Wertungszahl", "The rating")
ELO_K = Text("Der K-Faktor", "The K factor")
ROUND = Text("Die Runde", "The round")
NO_END = Text("Das Turnierende fehlt.", "The event's end date is missing.")
END_YEAR = Text("Das Jahr des Turnierendes", "The year the event ends")


class Score(Enum):
    """One side's result. A side marked + or - is never rated, though the other side may be."""

    WIN = "1"
    DRAW = "½"
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"

    def __init__(self, sign: str) -> None:
        self.halves: int = {"1": 2, "+": 2, "½": 1}.get(sign, 0)
        self.played: bool = sign not in "+-"


RESULTS = {
    f"{white.value}:{black.value}": (white, black)
    for white in Score
    for black in Score
    if white.halves + black.halves <= 2
}


@dataclass(frozen=True)
class CarriedGame:
    """A game kept for a later first DWZ (Restpartie, 3.4.2). With no `end` it never expires."""

    rating: int
    score: float
    end: date | None = None

    def __post_init__(self) -> None:
        check_range(self.rating, RATINGS, DWZ, "carried")
        if self.score not in (0, 0.5, 1):
            raise InputError(
                Text(
                    f"Eine Restpartie endet 1, ½ oder 0, nicht {self.score!r}.",
                    f"A carried game scores 1, ½ or 0, not {self.score!r}.",
                ),
                "carried",
            )


@dataclass(frozen=True)
class Player:
    """A player as before the event.

    `dwz=None` says that there is no DWZ; `dwz_unknown` says that the source did not tell.
    A missing `index` or `born` is assumed by the evaluation, which records that it did.
    `rating` comes from a column that does not say what it holds (TWZ, Rtg) and is never rated.
    `uplifted` says that the DWZ is known to be on the scale of June 2026.
    `dsb_id` is the PKZ or its successor; `club_code` (ZPS) and `member_no` name a membership.
    """

    id: str
    name: str = ""
    dwz: int | None = None
    index: int | None = None
    born: int | None = None
    elo: int | None = None
    carried: tuple[CarriedGame, ...] = ()
    dwz_unknown: bool = False
    non_member: bool = False
    computer: bool = False
    team: str = ""
    club: str = ""
    rating: int | None = None
    elo_k: int | None = None
    uplifted: bool = False
    dsb_id: str = ""
    fide_id: str = ""
    club_code: str = ""
    member_no: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not self.id:
            raise InputError(Text("Jeder Spieler braucht eine id.", "Every player needs an id."))
        check_range(self.dwz, RATINGS, DWZ, "dwz", self.label)
        check_range(self.index, INDEXES, INDEX, "index", self.label)
        check_range(self.born, BIRTH_YEARS, BIRTH_YEAR, "born", self.label)
        check_range(self.elo, RATINGS, ELO, "elo", self.label)
        check_range(self.rating, RATINGS, RATING, "rating", self.label)
        check_range(self.elo_k, ELO_KS, ELO_K, "k", self.label)

    @property
    def label(self) -> str:
        return self.name or self.id


@dataclass(frozen=True)
class Game:
    """A pairing. A side is None for a bye, and `result` is None while the game is pending.

    `unplayed` marks a game that has a result such as 1:0 but was not played over the board.
    `tried` marks a result that the user is trying out for a pending game; it counts like any other.
    """

    white: str | None
    black: str | None
    result: str | None = None
    round: int | None = None
    unplayed: bool = False
    tried: bool = False

    def __post_init__(self) -> None:
        check_range(self.round, ROUNDS, ROUND, "round")
        if self.white == self.black:
            raise InputError(
                Text(
                    f"Eine Partie braucht zwei verschiedene Spieler, nicht zweimal {self.white}.",
                    f"A game needs two different players, not {self.white} twice.",
                )
            )
        if self.result is not None and self.result not in RESULTS:
            raise InputError(
                Text(
                    f"„{self.result}“ ist kein Ergebnis. Möglich sind: {' '.join(RESULTS)}",
                    f'"{self.result}" is no result. Possible are: {" ".join(RESULTS)}',
                ),
                "result",
            )

    @property
    def scores(self) -> tuple[Score, Score] | tuple[None, None]:
        """White's and Black's."""
        return (None, None) if self.result is None else RESULTS[self.result]

    @property
    def played(self) -> bool:
        """Whether it was played over the board, whoever it counts for."""
        if self.white is None or self.black is None or self.unplayed:
            return False
        return any(score is not None and score.played for score in self.scores)


@dataclass(frozen=True)
class Tournament:
    """One rated event. `match` marks a match between two players (Zweikampf).

    `rating_label` is the heading of the column that the players' `rating` came from.
    """

    players: tuple[Player, ...]
    games: tuple[Game, ...] = ()
    end: date | None = None
    name: str = ""
    match: bool = False
    rating_label: str = ""

    def __post_init__(self) -> None:
        if len(self.players) > MAX_PLAYERS:
            raise InputError(
                Text(
                    f"Ein Turnier darf höchstens {MAX_PLAYERS} Spieler haben.",
                    f"An event may have at most {MAX_PLAYERS} players.",
                )
            )
        check_range(self.end.year if self.end else None, EVENT_YEARS, END_YEAR, "end")
        ids = Counter(player.id for player in self.players)
        for id_, count in ids.most_common(1):
            if count > 1:
                raise InputError(
                    Text(f"Die id {id_} kommt mehrfach vor.", f"The id {id_} is used twice.")
                )
        games = Counter(side for game in self.games for side in (game.white, game.black))
        for side, count in games.items():
            if side is not None and side not in ids:
                raise InputError(
                    Text(
                        f"Eine Partie nennt den unbekannten Spieler {side}.",
                        f"A game names the unknown player {side}.",
                    )
                )
            if side is not None and count > MAX_GAMES_PER_PLAYER:
                name = next(player.label for player in self.players if player.id == side)
                raise InputError(
                    Text(
                        f"{name} hat mehr als {MAX_GAMES_PER_PLAYER} Partien.",
                        f"{name} has more than {MAX_GAMES_PER_PLAYER} games.",
                    ),
                    "games",
                )
