"""What the headings of a table mean, and how a row becomes a player."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

# Headings in lower case, without spaces and punctuation.
_HEADINGS = {
    "number": "nr no tlnnr tnr sno snr startnr stnr startnummer nummer # startno",
    "rank": "rang rk rg platz pl rank",
    "board": "brett br bo tisch board",
    "name": "name teilnehmer teilnehmerin spieler spielerin spielername namevorname player "
    "weiss schwarz white black heim gast heimspieler gastspieler",
    "surname": "nachname surname lastname familienname",
    "forename": "vorname forename firstname",
    "opponent": "gegner opponent gegnerin",
    "title": "titel tite tit title fidetitel",
    "dwz": "dwz nwz dwzindex gegnerdwz dwzgegner",
    "old_dwz": "dwzalt altedwz ro r0 olddwz",
    "index": "index idx",
    "elo": "elo fideelo fideelozahl eloi rtgi eloint fiderating",
    "rating": "twz rtg rating wertung wertungszahl dwzelo elodwz rtgn elon elonat wz",
    "born": "geburt geburtsjahr jahrgang jg geb gebjahr geburtsdatum born birth birthyear yob",
    "club": "verein vereinort ort club clubcity vereinsname",
    "team": "mannschaft team",
    "country": "land fed fideland",
    "dsb_id": "pkz id dsbid",
    "fide_id": "fideid fidekenn",
    "club_code": "zps vkz",
    "member_no": "mglnr mitgliedsnummer",
    "evaluated": "letzteauswertung letzteausw",
    "round": "runde rd round spieltag",
    "result": "ergebnis erg res result resultat",
    "points": "punkte pkt pts points",
    "date": "datum date",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_GAME = re.compile(r"(?:r|rd|runde|round)?([0-9]{1,3})(?:r|rd|runde|round)?")
_OF_A_SIDE = re.compile(
    r"^(?:weiss|schwarz|white|black|heim|gast)|(?:weiss|schwarz|white|black|heim|gast)$"
)
_TOTALS = {"σ", "∑", "summe", "gesamt", "total", "sum", "durchschnitt", "ø"}
RATINGS = ("dwz", "old_dwz", "elo", "rating")
NAMES = ("name", "surname", "opponent")

Row = list[str]


@lru_cache(maxsize=4096)
def role(heading: str) -> str:
    """What a column holds: a key of `_HEADINGS`, `game` for a round or an opponent, or ''."""
    if len(heading) > 30 or "+" in heading or "±" in heading:
        return ""
    word = re.sub(r"[^\w#]|_", "", heading.casefold().removesuffix(".0"))
    if _GAME.fullmatch(word):
        return "game"
    return _ROLES.get(word) or _ROLES.get(_OF_A_SIDE.sub("", word), "")


def is_header(row: Sequence[str]) -> bool:
    roles = [found for cell in row if (found := role(cell)) and found != "game"]
    if not roles:
        return False
    is_match_report = "result" in roles and any(found in RATINGS for found in roles)
    has_more = len(roles) > 1 or ("1" in row and "2" in row and "3" in row)
    return is_match_report or (has_more and any(found in NAMES for found in roles))


@dataclass
class Table:
    """A header, the rows below it and the lines of text above it."""

    header: Row
    above: list[str]
    rows: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.roles = [role(heading) for heading in self.header]

    def all(self, *roles: str) -> list[int]:
        return [at for at, found in enumerate(self.roles) if found in roles]

    def columns(self, occurrence: int = 0) -> dict[str, int]:
        """The position of each role's first column, or of its second."""
        places = {found: self.all(found) for found in set(self.roles)}
        return {found: at[occurrence] for found, at in places.items() if len(at) > occurrence}

    def entries(self) -> Iterator[Row]:
        """The rows, as wide as the header, without notes and totals."""
        width = len(self.header)
        for row in self.rows:
            filled = list(filter(None, row))
            if len(filled) > 1 and filled[0].lower().rstrip(":") not in _TOTALS:
                yield row if len(row) >= width else row + [""] * (width - len(row))

    @property
    def rating_label(self) -> str:
        return next((self.header[at] for at in self.all("rating")), "")

    @property
    def title(self) -> str:
        """The event's name: the last line above that does not just name the table."""
        kind = r"liste|tabelle|table|rang|rank|stand|runde|round|paarung|pairing|auswertung"
        titles = [line for line in self.above if not re.search(kind, line, re.IGNORECASE)]
        return titles[-1][:100] if titles else ""
