"""The official figures of one player in one event: as the portal prints them, or typed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import TYPE_CHECKING

from pydwz import dwz
from pydwz.model import (
    DWZ,
    INDEX,
    INDEXES,
    MAX_GAMES_PER_PLAYER,
    RATING,
    RATINGS,
    Score,
    Tournament,
    check_range,
)
from pydwz.notation.games import read_games
from pydwz.notation.values import plain, read_date, read_number, read_rating, shortened
from pydwz.text import InputError, Text, refusal

if TYPE_CHECKING:
    from pydwz.formats.reading import PortalFigures

GAME_COUNTS = range(MAX_GAMES_PER_PLAYER + 1)
GAME_COUNT = Text("Die Zahl der Partien", "The number of games")
DECIMALS = {
    "factor": (Text("K oder E", "K or E"), 1, 150),
    "expected": (Text("We", "We"), 0, MAX_GAMES_PER_PLAYER),
    "points": (Text("Die Punktzahl", "The score"), 0, MAX_GAMES_PER_PLAYER),
}


@dataclass(frozen=True)
class OfficialGame:
    """A line of the official score sheet. `rating` is None where it shows none."""

    rating: int | None
    score: Score | None
    name: str = ""
    expected: float | None = None


@dataclass(frozen=True)
class Official:
    """Each figure may be absent. `factor` is K, or E under the old rules.

    `sheet` has all the event's games or is empty. `end` is the official last day.
    """

    new: int | None = None
    new_index: int | None = None
    old: int | None = None
    old_index: int | None = None
    factor: float | None = None
    expected: float | None = None
    points: float | None = None
    games: int | None = None
    average: int | None = None
    sheet: tuple[OfficialGame, ...] = ()
    end: date | None = None

    def __post_init__(self) -> None:
        for name in ("new", "old", "average"):
            check_range(getattr(self, name), RATINGS, DWZ, name)
        check_range(self.new_index, INDEXES, INDEX, "new")
        check_range(self.old_index, INDEXES, INDEX, "old")
        check_range(self.games, GAME_COUNTS, GAME_COUNT, "games")
        check_range(len(self.sheet), GAME_COUNTS, GAME_COUNT, "sheet")
        for game in self.sheet:
            check_range(game.rating, RATINGS, RATING, "sheet")
        for name, (what, low, high) in DECIMALS.items():
            high = high if name == "factor" or self.games is None else self.games
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise refusal(
                    f"{what.de} muss zwischen {low} und {high} liegen.",
                    f"{what.en} must lie between {low} and {high}.",
                    name,
                )
        if self.points is not None and 2 * self.points % 1:
            raise refusal(
                "Es gibt nur ganze und halbe Punkte.", "Points are whole or half.", "points"
            )

    @property
    def index_before(self) -> int | None:
        """0 for a first DWZ."""
        return self.old_index or (self.new_index and self.new_index - 1)

    @classmethod
    def typed(cls, keys: Mapping[str, str]) -> Official:
        """From text under the fields' names; `new` and `old` may hold an index.

        >>> official = Official.typed({"new": "2121 - 17", "points": "5½", "expected": "4,344"})
        >>> official.new, official.new_index, official.points, official.expected
        (2121, 17, 5.5, 4.344)
        """
        try:
            games = read_games(keys.get("sheet", ""))
        except InputError as error:
            raise InputError(error.text, "sheet") from None
        factor, expected, points = (_decimal(keys.get(name, ""), name) for name in DECIMALS)
        return cls(
            *read_rating(keys.get("new", ""), "new"),
            *read_rating(keys.get("old", ""), "old"),
            *(factor, expected, points),
            games=read_number(keys.get("games", ""), GAME_COUNTS, GAME_COUNT, "games"),
            average=read_rating(keys.get("average", ""), "average")[0],
            sheet=tuple(OfficialGame(game.dwz or game.elo, game.score) for game in games),
            end=read_date(keys.get("end", ""), "end"),
        )

    @classmethod
    def printed(cls, figures: PortalFigures, sheet: tuple[OfficialGame, ...] = ()) -> Official:
        """From a row of the portal, such as one of a player's history."""
        if len(figures.expectations) == len(sheet):
            chances = zip(sheet, figures.expectations, strict=True)
            sheet = tuple(replace(game, expected=chance) for game, chance in chances)
        shared = {field.name for field in fields(cls)} & vars(figures).keys()
        return cls(**{name: getattr(figures, name) for name in shared}, sheet=sheet)

    @classmethod
    def in_event(
        cls,
        event: Tournament,
        id_: str,
        printed: Mapping[str, PortalFigures],
        today: date | None = None,
    ) -> Official:
        """From the portal's score sheet or evaluation, as a reader hands it back."""
        result, sheet = dwz.evaluate(event, today).player(id_), []
        for line in result.lines:
            if line.game is None:
                continue
            rating, other = line.rating, line.opponent
            if other and line.basis in (None, dwz.Basis.FIRST_DWZ):
                theirs = printed.get(other.id)
                first = theirs.new if theirs and not theirs.old else None
                rating = other.dwz or first or rating
            score = line.score if line.game.played else None
            name = other.name if other else ""
            sheet.append(OfficialGame(max(round(rating), 1) if rating else None, score, name))
        figures = printed.get(id_)
        found = cls.printed(figures, tuple(sheet)) if figures else cls(sheet=tuple(sheet))
        old, index = found.old or result.player.dwz, found.old_index or result.player.index
        return replace(found, old=old, old_index=index, end=event.end)


def _decimal(text: str, field: str) -> float | None:
    typed = plain(text).replace(" ", "").replace(",", ".").replace("½", ".5")
    try:
        return float(typed) if typed else None
    except ValueError:
        what = DECIMALS[field][0]
        raise refusal(
            f"{what.de} muss eine Zahl sein, nicht „{shortened(text)}“.",
            f'{what.en} must be a number, not "{shortened(text)}".',
            field,
        ) from None


def as_printed(ours: float, printed: float) -> bool:
    """Equal to the digits printed, give or take one in the last, and to at least two decimals."""
    decimals = min(max(len(f"{printed:.6f}".rstrip("0").partition(".")[2]), 2), 4)
    return abs(ours - printed) <= 1.01 * 0.1**decimals
