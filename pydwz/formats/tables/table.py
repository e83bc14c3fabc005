"""Rows that know where they stood, and the tables they form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date

from pydwz.model import Fixture, Game, Plan, Player, Tournament
from pydwz.notation import cells, results, titles
from pydwz.notation.account import line
from pydwz.notation.captions import Caption
from pydwz.notation.headings import Heading, heading
from pydwz.notation.names import is_bye
from pydwz.notation.values import DATE, RATING, UNRATED, shortened
from pydwz.text import InputError, Text, refusal

NO_VALUE = "#FORMULA"
_NO_VALUE = Text(
    "Eine Formel hat keinen gespeicherten Wert. Öffne die Datei im Tabellenprogramm und "
    "speichere sie neu.",
    "A formula has no stored value. Open the file in a spreadsheet program and save it again.",
)
_RATING_IN_TEXT = re.compile(r"(?<![\d.,/:-])(?:[6-9]\d\d|[12]\d{3})(?!\d|/\d)")
_ROUND_IN_TEXT = re.compile(r"(?<!\w)\d{1,4} ?[wsb]/?[10½+-](?!\w)", re.IGNORECASE)
_SCORE_AFTER_A_RATING = re.compile(r"\d{3}[\s;,|)]+(?:[10½]|0[.,]5)(?![\w.,:/])")


class Line(list[str]):
    """A row of cells. `part` is the table or sheet that `number` counts in, if there are many."""

    __slots__ = ("is_heading", "number", "part")

    def __init__(self, row: Iterable[str] = (), number: int = 0, part: Text | None = None) -> None:
        list.__init__(self, row)
        self.number, self.part, self.is_heading = number, part, False

    def holding(self, row: Iterable[str]) -> Line:
        return Line(row, self.number, self.part)

    @property
    def place(self) -> Text:
        own, part = line(self.number), self.part
        if part and not self.number:
            return part
        return Text(f"{part.de}, {own.de}", f"{part.en}, {own.en}") if part else own

    @property
    def text(self) -> str:
        return " ".join(filter(None, self))

    @property
    def is_caption(self) -> bool:
        return len(self) - self.count("") == 1

    def tells_of_a_game(self) -> bool:
        """Whether it would be a loss to pass this over: it has a result, and is no prose."""
        text = DATE.sub(" ", self.text[:400])
        if self.is_caption and (len(text) > 150 or (text.count(" ") > 5 and text[-1] in ".!")):
            return False
        if _ROUND_IN_TEXT.search(text):
            return True
        has_rating = bool(_RATING_IN_TEXT.search(text))
        if results.IN_TEXT.search(text):
            return has_rating or bool(re.search(r"[^\W\d_]", text))
        if has_rating and not results.WORDS.keys().isdisjoint(text.lower().split()):
            return not titles.names_an_event(text)
        return has_rating and bool(_SCORE_AFTER_A_RATING.search(text))

    def error(self, cause: Text) -> InputError:
        cause = _NO_VALUE if NO_VALUE in self else cause
        place, shown = self.place, shortened(self.text)
        return refusal(f"{place.de} („{shown}“): {cause.de}", f'{place.en} ("{shown}"): {cause.en}')


class SuppliedHeader(Line):
    """Ours, for rows that have none in the source."""

    __slots__ = ()


class FaultyHeader(Line):
    """That of a table whose rows could not be split into its columns."""

    __slots__ = ("fault",)
    fault: InputError


@dataclass(frozen=True)
class Title:
    """What the lines above a table say of its event."""

    name: str = ""
    start: date | None = None
    end: date | None = None
    pace: str = ""
    time_control: str = ""

    def event(
        self,
        players: Iterable[Player],
        games: Iterable[Game] = (),
        rating_label: str = "",
        fixtures: Iterable[Fixture] = (),
    ) -> Tournament:
        games, fixtures = tuple(games), tuple(fixtures)
        days = {game.date for game in games} | {fixture.date for fixture in fixtures}
        known = [day for day in days if day]
        # While a game has no day, the last day known need not be the last.
        last = max(known) if known and None not in days else None
        return Tournament(
            tuple(players),
            games,
            end=max(filter(None, (self.end, last)), default=None),
            name=self.name,
            rating_label=rating_label,
            start=min(filter(None, (self.start, *known)), default=None),
            fixtures=fixtures,
            time_control=self.time_control,
            pace=self.pace,
            plan=Plan(end_stated=bool(self.end and self.end == last)),
        )


@dataclass
class Table:
    """A header, the rows below it, and the lines and facts (`DWZ: 1600`) above it.

    `captions` are the lines above it that tell of its games, and `held` what earlier ones still
    tell. `meanings` has what each column became, once the table is read. `below` has its foot, or
    the source's remaining lines. `day` is when a list of players was current.
    """

    header: Line
    above: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    title: Title = Title()
    # The header as the source has it, where `header` was worked out or given by the user.
    printed_header: tuple[str, ...] | None = None
    is_assigned: bool = False
    is_understood: bool = True
    begins_sheet: bool = False
    captions: list[Line] = field(default_factory=list)
    held: Caption = field(default_factory=Caption)
    meanings: dict[int, Heading] = field(default_factory=dict)
    below: list[Line] = field(default_factory=list)
    day: date | None = None

    def __post_init__(self) -> None:
        if isinstance(self.header, SuppliedHeader):
            self.printed_header = ()
        self.fault = self.header.fault if isinstance(self.header, FaultyHeader) else None
        self.set_header(self.header)

    def set_header(self, header: Iterable[str]) -> None:
        self.header = self.header.holding(header)
        headings = list(map(heading, self.header))
        self.sides = [found.side for found in headings]
        self.roles = [found.role for found in headings]
        # "Heim" and "Gast" head the teams if other columns hold the players.
        has_players = len(self.all("name", "surname", "side")) > 3
        for at in self.all("side"):
            is_team = has_players and self.sides[at] in ("home", "away")
            self.roles[at] = "team" if is_team else "name"

    def all(self, *roles: str) -> list[int]:
        return [at for at, found in enumerate(self.roles) if found in roles]

    def has(self, *roles: str) -> bool:
        return any(found in self.roles for found in roles)

    def columns(self) -> dict[str, int]:
        """The position of each role's first column."""
        return {found: at for at, found in reversed(list(enumerate(self.roles))) if found}

    def cells(self, column: int) -> list[str]:
        """What a column holds, as far as a sample tells."""
        rows = (row for row in self.rows[:300] if len(row) > column and not row.is_caption)
        return [row[column] for row in rows if row[column]]

    def kinds(self) -> list[str]:
        """What each column's cells look like, whatever heads them."""
        return [_kind(self.cells(at)) for at in range(len(self.header))]

    def spell_out_initials(self, columns: list[int]) -> None:
        """Results such as W, D and L become 1, ½ and 0."""
        scores = results.initials(cell for at in columns for cell in self.cells(at))
        for row in self.rows if scores else ():
            for at in columns:
                if at < len(row) and (score := scores.get(row[at].lower())):
                    row[at] = score.value

    @property
    def rating_label(self) -> str:
        return next((self.header[at] for at in self.all("rating")), "")


def _kind(column: list[str]) -> str:
    rated = [cell for cell in column if cell.lower() not in UNRATED]
    # A draw is often written as one sign.
    decided = [
        cell for cell in column if cell.lower() not in ("½", "1/2", "0,5", "0.5", "remis", ":")
    ]
    if mostly(results.is_result_or_score, decided):
        return "result"
    if mostly(is_rating, rated):
        return "rating"
    if mostly(cells.day, column):
        return "date"
    if column and all(cell.lower() in results.COLOURS for cell in column):
        return "colour"
    if mostly(results.own_score, column) and not mostly("-".__eq__, column):
        is_count = [cells.whole(cell) for cell in column] == list(range(1, len(column) + 1))
        return "number" if is_count and len(column) > 1 else "score"
    if mostly(cells.whole, column):
        return "number"
    column = [cell for cell in column if not is_bye(cell)]
    is_text = mostly(
        lambda cell: has_letters(cell) and not (len(cell) < 5 and cell.isupper()), column
    )
    return "text" if is_text and not mostly(("gegen", "vs", "vs.").__contains__, column) else ""


def mostly(test: Callable[[str], object], column: list[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in column) > len(column)


def is_rating(cell: str) -> bool:
    """Whether the cell looks like a rating, which blanks and points do not."""
    found = RATING.fullmatch(cell.strip("()"))
    return bool(found and 500 <= int(re.sub("[., ]", "", found[1])) <= 3500)


def is_name(cell: str) -> bool:
    """Anything but a blank, a number or a result."""
    return has_letters(cell) or (cell[:1] in ("=", "@") and len(cell) > 1)


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
