"""The tie-breaks (Feinwertungen) that a plan can name. `club.tie_breaks` computes them."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pydwz.text import Text

_COLOURS = Text("Die Farben sind nicht bekannt", "the colours are not known")
_ROUNDS = Text("Nicht jede Partie hat eine Runde", "not every game has a round")
_RATINGS = Text("Nicht jeder hat eine Wertungszahl", "not everybody has a rating")
_BOARDS = Text("Nicht jeder Kampf hat seine Bretter", "not every match has its boards")


class Traits(NamedTuple):
    """Figures are computed as whole numbers, of which `unit` make one.

    `lacking` says why it is passed over in an event that does not tell what it takes.
    """

    code: str
    german: str
    english: str
    german_heading: str
    unit: Literal[1, 2, 4] = 2
    only: Literal["players", "teams"] | None = None
    lacking: Text = Text("Dafür fehlen Angaben", "the event does not tell what it takes")


class TieBreak(StrEnum):
    """The values are FIDE's abbreviations, where FIDE has the tie-break."""

    traits: Traits

    def __new__(cls, code: str, *others: Any) -> TieBreak:
        member = str.__new__(cls, code)
        member._value_, member.traits = code, Traits(code, *others)
        return member

    BUCHHOLZ = Traits("BH", "Buchholz", "Buchholz", "Buchh")
    BUCHHOLZ_CUT_1 = Traits(
        "BH-C1", "Buchholz mit einer Streichwertung", "Buchholz cut 1", "Buchh−1"
    )
    BUCHHOLZ_CUT_2 = Traits(
        "BH-C2", "Buchholz mit zwei Streichwertungen", "Buchholz cut 2", "Buchh−2"
    )
    BUCHHOLZ_MEDIAN = Traits("BH-M1", "Mittlere Buchholz", "Median Buchholz", "MBuchh")
    BUCHHOLZ_SUM = Traits("BH-SUM", "Buchholzsumme", "Sum of opponents' Buchholz", "BuSumm")
    SONNEBORN_BERGER = Traits("SB", "Sonneborn-Berger", "Sonneborn-Berger", "SoBerg", 4)
    DIRECT_ENCOUNTER = Traits("DE", "Direkter Vergleich", "Direct encounter", "DV", 1)
    WINS = Traits("WIN", "Siege", "Wins", "Siege", 1)
    GAMES_WON = Traits("WON", "Siege am Brett", "Wins over the board", "Brettsiege", 1, "players")
    BLACK_GAMES = Traits(
        "BPG", "Partien mit Schwarz", "Games with Black", "Schwarz", 1, "players", _COLOURS
    )
    BLACK_WINS = Traits(
        "BWG", "Siege mit Schwarz", "Wins with Black", "SchwS", 1, "players", _COLOURS
    )
    PROGRESSIVE = Traits(
        "PS", "Fortschrittswertung", "Progressive score", "Fortschr", lacking=_ROUNDS
    )
    AVERAGE_RATING = Traits(
        "ARO", "Gegnerschnitt", "Average rating of opponents", "Schnitt", 1, "players", _RATINGS
    )
    AVERAGE_RATING_CUT_1 = Traits(
        "ARO-C1",
        "Gegnerschnitt mit einer Streichwertung",
        "Average rating cut 1",
        "Schnitt−1",
        1,
        "players",
        _RATINGS,
    )
    KOYA = Traits("KS", "Koya", "Koya", "Koya")
    BOARD_POINTS = Traits("GP", "Brettpunkte", "Board points", "BP", only="teams")
    BERLIN = Traits(
        "BW",
        "Berliner Wertung im direkten Vergleich",
        "Berlin count among the tied",
        "BW",
        1,
        "teams",
        _BOARDS,
    )
    BERLIN_OVERALL = Traits(
        "BW-ALL",
        "Berliner Wertung aller Kämpfe",
        "Berlin count of all matches",
        "BW ges.",
        2,
        "teams",
        _BOARDS,
    )

    @property
    def label(self) -> Text:
        return Text(self.traits.german, self.traits.english)

    @property
    def heading(self) -> Text:
        """For the head of a narrow column."""
        return Text(self.traits.german_heading, self.traits.code)

    @property
    def decimals(self) -> int:
        """As many as its figures can have."""
        return {1: 0, 2: 1, 4: 2}[self.traits.unit]

    def exists_for(self, teams: bool) -> bool:
        return self.traits.only != ("players" if teams else "teams")


class Unplayed(StrEnum):
    """How a Swiss counts byes, forfeits and absences in Buchholz and Sonneborn-Berger."""

    FIDE_2026 = "fide-2026"
    FIDE_2024 = "fide-2024"
