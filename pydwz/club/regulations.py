"""What an event's announcement (Ausschreibung) says about its table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from pydwz.club.kind import EventKind, System
from pydwz.model import BOARDS, RATING, RATINGS, check_range
from pydwz.text import Text, refusal


class TieBreak(StrEnum):
    """The values are FIDE's abbreviations, where FIDE has the tie-break."""

    BUCHHOLZ = "BH"
    BUCHHOLZ_CUT_1 = "BH-C1"
    BUCHHOLZ_CUT_2 = "BH-C2"
    BUCHHOLZ_MEDIAN = "BH-M1"
    BUCHHOLZ_SUM = "BH-SUM"
    SONNEBORN_BERGER = "SB"
    DIRECT_ENCOUNTER = "DE"
    WINS = "WIN"
    GAMES_WON = "WON"
    BLACK_GAMES = "BPG"
    BLACK_WINS = "BWG"
    PROGRESSIVE = "PS"
    AVERAGE_RATING = "ARO"
    AVERAGE_RATING_CUT_1 = "ARO-C1"
    KOYA = "KS"
    BOARD_POINTS = "GP"
    BERLIN = "BW"
    BERLIN_OVERALL = "BW-ALL"

    @property
    def label(self) -> Text:
        return Text(*_NAMES[self][:2])

    @property
    def heading(self) -> Text:
        """For the head of a narrow column."""
        return Text(_NAMES[self][2], self.value)

    @property
    def decimals(self) -> int:
        """As many as its figures can have."""
        is_whole = self in ("DE", "WIN", "WON", "BPG", "BWG", "ARO", "ARO-C1")
        return 0 if is_whole else 2 if self == "SB" else 1


_NAMES = {
    "BH": ("Buchholz", "Buchholz", "Buchh"),
    "BH-C1": ("Buchholz mit einer Streichwertung", "Buchholz cut 1", "Buchh−1"),
    "BH-C2": ("Buchholz mit zwei Streichwertungen", "Buchholz cut 2", "Buchh−2"),
    "BH-M1": ("Mittlere Buchholz", "Median Buchholz", "MBuchh"),
    "BH-SUM": ("Buchholzsumme", "Sum of opponents' Buchholz", "BuSumm"),
    "SB": ("Sonneborn-Berger", "Sonneborn-Berger", "SoBerg"),
    "DE": ("Direkter Vergleich", "Direct encounter", "DV"),
    "WIN": ("Siege", "Wins", "Siege"),
    "WON": ("Siege am Brett", "Wins over the board", "Brettsiege"),
    "BPG": ("Partien mit Schwarz", "Games with Black", "Schwarz"),
    "BWG": ("Siege mit Schwarz", "Wins with Black", "SchwS"),
    "PS": ("Fortschrittswertung", "Progressive score", "Fortschr"),
    "ARO": ("Gegnerschnitt", "Average rating of opponents", "Schnitt"),
    "ARO-C1": ("Gegnerschnitt mit einer Streichwertung", "Average rating cut 1", "Schnitt−1"),
    "KS": ("Koya", "Koya", "Koya"),
    "GP": ("Brettpunkte", "Board points", "BP"),
    "BW": ("Berliner Wertung im direkten Vergleich", "Berlin count among the tied", "BW"),
    "BW-ALL": ("Berliner Wertung aller Kämpfe", "Berlin count of all matches", "BW ges."),
}
_TEAMS_ONLY = ("GP", "BW", "BW-ALL")
_PLAYERS_ONLY = ("WON", "BPG", "BWG", "ARO", "ARO-C1")
_DEFAULTS = {
    "SR": ("SB", "DE", "WIN"),
    "SW": ("BH-C1", "BH", "SB", "DE"),
    "TR": ("GP", "DE", "BW"),
    "TW": ("GP", "BH", "SB", "DE"),
}


def choices(kind: EventKind) -> tuple[TieBreak, ...]:
    """The tie-breaks to offer. In a round robin, all who are tied have the same Buchholz."""
    barred = _PLAYERS_ONLY if kind.teams else _TEAMS_ONLY
    level = kind.system is System.ROUND_ROBIN
    return tuple(t for t in TieBreak if t not in barred and not (level and t.startswith("BH")))


class Unplayed(StrEnum):
    """How a Swiss counts byes, forfeits and absences in Buchholz and Sonneborn-Berger."""

    FIDE_2026 = "fide-2026"
    FIDE_2024 = "fide-2024"


@dataclass(frozen=True)
class Regulations:
    """What is None follows from the event. `record()` is JSON, and `from_record` reads it.

    `annulled` are the players or teams whose results do not count for the table.
    `unrated_as` is the rating of an unrated player in an average of ratings.
    `match_points` are those for a win, a draw and a loss. With `majority`, a win takes more than
    half of the `boards`, and a draw half of them, whatever the other team scored.
    """

    system: System | None = None
    tie_breaks: tuple[TieBreak, ...] | None = None
    unplayed: Unplayed | None = None
    annulled: tuple[str, ...] = ()
    unrated_as: int | None = None
    match_points: tuple[int, int, int] = (2, 1, 0)
    boards: int | None = None
    majority: bool = False

    def __post_init__(self) -> None:
        check_range(self.unrated_as, RATINGS, RATING, "unrated_as")
        check_range(self.boards, BOARDS, Text("Die Brettzahl", "The number of boards"), "boards")
        points = self.match_points
        whole = len(points) == 3 and all(type(value) is int for value in points)
        if not whole or not 100 >= points[0] > points[1] >= points[2] >= 0:
            raise refusal(
                "Mannschaftspunkte sind drei ganze Zahlen für Sieg, Remis und Niederlage: 2, 1, 0.",
                "Match points are three whole numbers for a win, a draw and a loss: 2, 1, 0.",
                "match_points",
            )
        # Plain words and lists, as JSON has them, are as good as the members and tuples.
        order = self.tie_breaks
        values = {
            "system": self.system and _member(System, self.system, "system"),
            "unplayed": self.unplayed and _member(Unplayed, self.unplayed, "unplayed"),
            "tie_breaks": None
            if order is None
            else tuple(dict.fromkeys(_member(TieBreak, word, "tie_breaks") for word in order)),
            "annulled": tuple(self.annulled),
            "match_points": tuple(points),
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def order(self, kind: EventKind) -> tuple[TieBreak, ...]:
        """The tie-breaks that apply, the most important first."""
        if self.tie_breaks is None:
            return tuple(map(TieBreak, _DEFAULTS.get(kind.code, ())))
        for tie_break in self.tie_breaks:
            if tie_break in (_PLAYERS_ONLY if kind.teams else _TEAMS_ONLY):
                raise refusal(
                    f"„{tie_break.label.de}“ gibt es in dieser Turnierart nicht.",
                    f'"{tie_break.label.en}" does not exist in this kind of event.',
                    "tie_breaks",
                )
        return self.tie_breaks

    def record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Regulations:
        try:
            return cls(**record)
        except TypeError as error:
            raise refusal(
                f"Die Tabellenregeln sind beschädigt ({error}).",
                f"The table's regulations are damaged ({error}).",
            ) from None


def _member(members: type[StrEnum], word: str, field: str) -> StrEnum:
    try:
        return members(word)
    except ValueError:
        known = ", ".join(members)
        raise refusal(
            f"„{word}“ ist unbekannt. Möglich sind: {known}.",
            f'"{word}" is not known. Possible are: {known}.',
            field,
        ) from None
