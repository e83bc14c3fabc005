"""What a club chooses for its page."""

from __future__ import annotations

import re
from dataclasses import dataclass

from pydwz.club.ratings.progress import MONTHS
from pydwz.text import GERMAN, Language, refusal

_COLOUR = re.compile(r"#?([\da-f]{3}|[\da-f]{6})", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://[^\s/#]\S*", re.IGNORECASE)


@dataclass(frozen=True)
class Options:
    """With no `calculator`, the page has no links to one.

    `without` are ids of people to leave out besides those who are never published.
    With `guests`, the club's page lists everybody. Its games and changes are those of `months`.
    """

    say: Language = GERMAN
    title: str = ""
    initials: bool = False
    without: frozenset[str] = frozenset()
    accent: str = ""
    forecast: bool = False
    calculator: str = ""
    guests: bool = False
    months: int = MONTHS

    def __post_init__(self) -> None:
        if self.accent and not _COLOUR.fullmatch(self.accent):
            raise refusal(
                "Die Farbe braucht 3 oder 6 Hex-Ziffern, etwa 1d6a54.",
                "The colour takes 3 or 6 hex digits, such as 1d6a54.",
                "accent",
            )
        if self.calculator and not _ADDRESS.fullmatch(self.calculator):
            raise refusal(
                "Die Adresse des Rechners beginnt mit https:// und hat keine Leerzeichen.",
                "The calculator's address starts with https:// and has no spaces.",
                "calculator",
            )
