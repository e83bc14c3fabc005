"""A table's reading beside its source, for the preview: its columns, and a few of its games."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pydwz.formats.tables.assign import ROLES, key_of, sample_of
from pydwz.notation.account import Answers
from pydwz.notation.headings import Heading
from pydwz.text import Text

if TYPE_CHECKING:
    from pydwz.formats.tables.table import Table
    from pydwz.model import Fixture, Game, Tournament

FEW = 3
_ROLES = {
    **ROLES,
    "surname": Text("Nachname", "Surname"),
    "team": Text("Mannschaft", "Team"),
    "venue": Text("Heim oder auswärts", "Home or away"),
    "rank": Text("Platz", "Rank"),
    "game": Text("Partie", "Game"),
    "old_dwz": Text("DWZ vorher", "DWZ before"),
    "new_dwz": Text("DWZ danach", "DWZ after"),
    "return": Text("Rückspiel", "Return game"),
    "dsb_id": Text("DSB-Nummer", "DSB id"),
    "fide_id": Text("FIDE-Nummer", "FIDE id"),
    "club_code": Text("Vereinsnummer", "Club code"),
    "member_no": Text("Mitgliedsnummer", "Member number"),
}
_SIDES = {
    "white": Text("Weiß", "White"),
    "black": Text("Schwarz", "Black"),
    "home": Text("Heim", "home"),
    "away": Text("Gast", "away"),
    "own": Text("eigene", "own"),
    "opponent": Text("Gegner", "opponent"),
    "left": Text("links", "left"),
    "right": Text("rechts", "right"),
}
_OFFICIAL = Text("Offizielle Zahl", "Official figure")


class Column(NamedTuple):
    """`meaning` is what it became, or None if it was not read."""

    heading: str
    cells: tuple[str, ...]
    meaning: Text | None


class Pairing(NamedTuple):
    round: int | None
    left: str
    right: str
    result: str


@dataclass(frozen=True)
class TableReading:
    """The first of `count` tables that have one header.

    To read them otherwise, answer `key` with a role or `keep` for each column, or with `skip`.
    `answer` is the one that they were read with, if any.
    """

    key: str
    place: Text
    columns: tuple[Column, ...]
    pairings: tuple[Pairing, ...] = ()
    count: int = 1
    answer: str = ""

    roles = ROLES

    @property
    def filled(self) -> list[int]:
        """The columns that have a heading or hold something."""
        return [at for at, (heading, cells, _) in enumerate(self.columns) if heading or any(cells)]

    @property
    def is_read(self) -> bool:
        return any(column.meaning for column in self.columns)


class Snapshot:
    """A table as it stood before it was read. `games` and `fixtures` are where its own begin."""

    def __init__(self, table: Table) -> None:
        self.table, self.key = table, key_of(table)
        self.header, self.sample = sample_of(table)
        self.games = self.fixtures = slice(0)
        self.event: Tournament | None = None
        self.count = 1

    def reading(self, answers: Answers) -> TableReading:
        columns = (
            Column(text, tuple(row[at] for row in self.sample[:FEW]), _named(meaning))
            for at, text in enumerate(self.header)
            for meaning in [self.table.meanings.get(at)]
        )
        pairings: list[Pairing] = []
        if event := self.event:
            pairings = [_game(game, event) for game in event.games[self.games][:FEW]]
            pairings = pairings or list(map(_match, event.fixtures[self.fixtures][:FEW]))
        place = self.table.header.place
        return TableReading(
            self.key, place, tuple(columns), tuple(pairings), self.count, answers.get(self.key, "")
        )


def _named(meaning: Heading | None) -> Text | None:
    if meaning is None:
        return None
    role = _ROLES.get(meaning.role, _OFFICIAL)
    if side := _SIDES.get(meaning.side):
        return Text(f"{role.de} ({side.de})", f"{role.en} ({side.en})")
    return role


def _game(game: Game, event: Tournament) -> Pairing:
    def named(id_: str | None) -> str:
        if id_ is None:
            return "–"
        player = event.by_id[id_]
        rating = player.dwz or player.rating or player.elo
        return f"{player.name} ({rating})".lstrip() if rating else player.name or "?"

    return Pairing(game.round, named(game.white), named(game.black), game.result or "")


def _match(fixture: Fixture) -> Pairing:
    points = (f"{halves // 2 or ''}{'½' * (halves % 2)}" or "0" for halves in fixture.score or ())
    return Pairing(fixture.round, fixture.home, fixture.away, ":".join(points))
