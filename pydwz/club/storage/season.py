"""What a season file of version 1 holds. `first_release` makes a club of it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from pydwz.calculator import Entry, OwnGame
from pydwz.club.person import MAX_NAME
from pydwz.dwz import REFORM
from pydwz.dwz.event import check_on
from pydwz.model import (
    DWZ,
    ELO,
    END_YEAR,
    EVENT_YEARS,
    INDEX,
    INDEXES,
    MAX_GAMES_PER_PLAYER,
    RATINGS,
    check_range,
)
from pydwz.text import InputError, Text

MAX_PLAYERS = 100
MAX_EVENTS = 1000


def _check_count(size: int, limit: int, de: str, en: str, field: str | None = None) -> None:
    if size > limit:
        raise InputError(
            Text(f"Höchstens {limit} {de} sind möglich.", f"At most {limit} {en} are possible."),
            field,
        )


@dataclass(frozen=True)
class Figure:
    """Official values that replace ours. Where one is None, ours stands."""

    dwz: int | None = None
    index: int | None = None
    elo: int | None = None

    def __post_init__(self) -> None:
        check_range(self.dwz, RATINGS, DWZ, "dwz")
        check_range(self.index, INDEXES, INDEX, "dwz")
        check_range(self.elo, RATINGS, ELO, "elo")

    def __bool__(self) -> bool:
        return bool(self.dwz or self.index or self.elo)


@dataclass(frozen=True)
class Event:
    """One rated event. `official` is as published for it, so on the scale of its `end`."""

    end: date
    games: tuple[OwnGame, ...] = ()
    name: str = ""
    official: Figure = Figure()

    def __post_init__(self) -> None:
        check_range(self.end.year, EVENT_YEARS, END_YEAR, "end")
        _check_count(len(self.games), MAX_GAMES_PER_PLAYER, "Partien", "games", "games")
        _check_count(len(self.name), MAX_NAME, "Zeichen", "characters", "name")
        check_on(self.end, self.official.dwz)


@dataclass(frozen=True)
class Career:
    """A player and their events, which are kept in the order of their end dates.

    `start` is the player before the first event; its games and end are not used. `old_scale` says
    that its DWZ is from before the uplift, and `official_uplift` what the uplift officially gave.
    """

    name: str
    start: Entry
    old_scale: bool = False
    events: tuple[Event, ...] = ()
    official_uplift: Figure = Figure()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise InputError(Text("Der Name fehlt.", "The name is missing."), "name")
        _check_count(len(self.name), MAX_NAME, "Zeichen", "characters", "name")
        _check_count(len(self.events), MAX_EVENTS, "Turniere je Spieler", "events a player")
        check_on(REFORM, None if self.old_scale else self.start.dwz)
        check_on(REFORM, self.official_uplift.dwz)
        object.__setattr__(self, "start", replace(self.start, games=(), end=None))
        object.__setattr__(self, "events", tuple(sorted(self.events, key=lambda event: event.end)))


@dataclass(frozen=True)
class Season:
    """Everybody kept on one device. Names tell them apart."""

    careers: tuple[Career, ...] = ()

    def __post_init__(self) -> None:
        _check_count(len(self.careers), MAX_PLAYERS, "Spieler", "players")
        for name, times in Counter(career.name for career in self.careers).most_common(1):
            if times > 1:
                raise InputError(
                    Text(f"Den Namen „{name}“ gibt es schon.", f'The name "{name}" is taken.'),
                    "name",
                )
