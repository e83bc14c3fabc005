"""The tie-breaks (Feinwertungen) that a plan can name."""

from __future__ import annotations

from enum import StrEnum

from pydwz.text import Text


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


class Unplayed(StrEnum):
    """How a Swiss counts byes, forfeits and absences in Buchholz and Sonneborn-Berger."""

    FIDE_2026 = "fide-2026"
    FIDE_2024 = "fide-2024"
