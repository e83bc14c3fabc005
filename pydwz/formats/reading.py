"""What a reader hands back, and the limits that hold for all of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum

from pydwz.model import MAX_PLAYERS, Player, Tournament
from pydwz.notation.account import Question, QuestionError, SetAside
from pydwz.text import InputError, Text, refusal

MAX_BYTES = 50_000_000
MAX_FILES = 500
MAX_COLUMNS = 600
MAX_LIST_ROWS = 300_000
MAX_GAMES = 250_000


class Kind(IntEnum):
    """How much of an event a reading tells. The fuller ones are combined first."""

    SAVED = 0
    EVENT = 1
    CARD = 2
    PARTICIPANTS = 3
    PAIRINGS = 4


@dataclass(frozen=True)
class PortalFigures:
    """What the DSB's portal prints for one player and one event. Each figure may be absent.

    `factor` is the column E: K from June 2026, and the old rules' E before.
    `expectations` has the We of each of his games, in their order.
    """

    old: int | None = None
    old_index: int | None = None
    new: int | None = None
    new_index: int | None = None
    points: float | None = None
    games: int | None = None
    expected: float | None = None
    factor: float | None = None
    average: int | None = None
    performance: int | None = None
    expectations: tuple[float | None, ...] = ()


@dataclass(frozen=True)
class HistoryRow:
    """`day` is given only where the row prints one, as that of the uplift does."""

    event: str
    year: int | None
    figures: PortalFigures
    day: date | None = None


@dataclass(frozen=True)
class History:
    """A player's official evaluations (Karteikarte), oldest first."""

    name: str
    rows: tuple[HistoryRow, ...]


@dataclass(frozen=True)
class Reading:
    """An event or a part of one. The first player of a `CARD` is its owner.

    `printed` holds the figures that an official source gives for a player, by his id.
    `source` is the name of its file. `doubts` are about players whom a list may mean.
    `elos_from_list` are the players whose Elo is a list's, and so of an unknown month.
    `day` is when a table without games was current, if its title says so.
    """

    tournament: Tournament
    problems: tuple[Text, ...] = ()
    kind: Kind = Kind.EVENT
    set_aside: tuple[SetAside, ...] = ()
    printed: Mapping[str, PortalFigures] = field(default_factory=dict)
    source: str = ""
    doubts: tuple[Question, ...] = ()
    elos_from_list: frozenset[str] = frozenset()
    day: date | None = None

    @property
    def card(self) -> str | None:
        """The owner's id, if it is one player's card."""
        return self.tournament.players[0].id if self.kind is Kind.CARD else None


def naming(text: Text, players: Sequence[Player], most: int = 10) -> Text:
    """A remark followed by the players it concerns."""
    names = "; ".join(player.label for player in players[:most])
    rest = len(players) - most
    de, en = (f" und {rest} weitere", f" and {rest} more") if rest > 0 else ("", "")
    return Text(f"{text.de}: {names}{de}.", f"{text.en}: {names}{en}.")


def within(place: str | Text, error: InputError) -> InputError:
    """The same error or question, with the file or row it occurred in put first."""
    de, en = (place.de, place.en) if isinstance(place, Text) else (place[:100], place[:100])
    if not en or error.text.en.startswith(f"{en}:"):
        return error
    text = Text(f"{de}: {error.text.de}", f"{en}: {error.text.en}")
    if isinstance(error, QuestionError):
        # A question may be of a subclass with more to say, so it is changed in place.
        error.text = text
        return error
    return InputError(text, error.field)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        megabytes = MAX_BYTES // 1_000_000
        raise refusal(
            f"Die Daten sind zu groß: Möglich sind {megabytes} MB (entpackt).",
            f"The data is too large: the limit is {megabytes} MB unpacked.",
        )


def check_count(count: int, limit: int, de: str, en: str) -> None:
    if count > limit:
        raise refusal(
            f"Zu viele {de}: Möglich sind {limit}.", f"Too many {en}: the limit is {limit}."
        )


def check_players(count: int) -> None:
    check_count(count, MAX_PLAYERS, "Spieler in einem Turnier", "players in one event")


def check_games(count: int) -> None:
    check_count(count, MAX_GAMES, "Partien", "games")
