"""What the headings of a table mean, and how a row becomes a player."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pydwz.formats import values
from pydwz.formats.reading import within
from pydwz.model import Player
from pydwz.text import InputError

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
_TITLE = re.compile(r"^(?:W?[GIFC]M|A[GIFC]M) ")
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


def name_in(row: Row, columns: dict[str, int]) -> str:
    if "surname" in columns and "forename" in columns and "name" not in columns:
        return f"{row[columns['surname']]},{row[columns['forename']]}"
    name = row[columns["name" if "name" in columns else "surname"]]
    if "forename" in columns and "," not in name:
        return f"{name},{row[columns['forename']]}"
    return name


def membership_in(row: Row, columns: dict[str, int]) -> tuple[str, str]:
    """Club code and member number, which the portal prints in one cell as 12345-0067."""
    code, _, number = (
        row[columns["club_code"]].partition("-") if "club_code" in columns else 3 * ("",)
    )
    if "member_no" in columns:
        number = row[columns["member_no"]]
    return values.identifier(code), values.identifier(number)


def player_in(row: Row, columns: dict[str, int], id_: str) -> Player:
    def cell(found: str) -> str:
        return row[columns[found]] if found in columns else ""

    name = _TITLE.sub("", values.person(name_in(row, columns)))
    club_code, member_no = membership_in(row, columns)
    try:
        dwz, index = values.rating_and_index(cell("old_dwz" if "old_dwz" in columns else "dwz"))
        return Player(
            id=id_,
            name=name,
            dwz=dwz,
            index=(index or values.whole(cell("index")) or None) if dwz else None,
            born=values.birth_year(cell("born")),
            elo=values.rating(cell("elo")),
            rating=values.rating(cell("rating")),
            dwz_unknown="dwz" not in columns and "old_dwz" not in columns,
            club=cell("club"),
            team=cell("team"),
            dsb_id=values.identifier(cell("dsb_id")),
            fide_id=values.identifier(cell("fide_id")),
            club_code=club_code,
            member_no=member_no,
        )
    except InputError as error:
        raise within(name or id_, error) from None
