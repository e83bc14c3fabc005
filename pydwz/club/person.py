"""A person in the record, with his official figures."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from hashlib import blake2b
from itertools import count
from typing import Any

from pydwz.dwz import REFORM, RULES_2026
from pydwz.dwz.event import check_scale
from pydwz.elo import EloPlayer
from pydwz.formats.reading import HistoryRow
from pydwz.model import (
    BIRTH_YEAR,
    BIRTH_YEARS,
    DWZ,
    ELO,
    INDEX,
    INDEXES,
    RATINGS,
    CarriedGame,
    Player,
    check_range,
)
from pydwz.text import refusal

MAX_NAME = 100
DETAILS = ("name", "born", "dsb_id", "fide_id", "club", "club_code", "member_no")


@dataclass(frozen=True)
class Figure:
    """Official values, which replace ours. Where one is None, ours stands.

    It holds for the events that end on its `day` or later, and is on the scale of that day.
    A person's figure without a day is his start, on the scale that `old_scale` tells.
    `unrated` says that he has no DWZ. A `listed` figure was seen in a list, which may lag.
    """

    dwz: int | None = None
    index: int | None = None
    elo: int | None = None
    day: date | None = None
    old_scale: bool = False
    unrated: bool = False
    listed: bool = False

    def __post_init__(self) -> None:
        check_range(self.dwz, RATINGS, DWZ, "dwz")
        check_range(self.index, INDEXES, INDEX, "dwz")
        check_range(self.elo, RATINGS, ELO, "elo")
        if self.day and self.day >= REFORM:
            check_scale(self.dwz, RULES_2026)

    def __bool__(self) -> bool:
        return bool(self.dwz or self.index or self.elo or self.unrated)

    @property
    def since(self) -> date:
        return self.day or (REFORM if self.dwz and not self.old_scale else date.min)


@dataclass(frozen=True)
class Candidate:
    """A row of a player list that may be a person's."""

    player: Player
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Person:
    """`carried` are games from before the record, and `elo` the facts that decide his K.

    `maybe` are the people and `candidates` the rows of a list who may be he, until the user says.
    `declined` remembers those who are not. `history` is his Karteikarte, as it was pasted.
    `merged` are the ids of the people who were merged into him.
    """

    id: str
    name: str
    born: int | None = None
    dsb_id: str = ""
    fide_id: str = ""
    club: str = ""
    club_code: str = ""
    member_no: str = ""
    mine: bool = False
    figures: tuple[Figure, ...] = ()
    carried: tuple[CarriedGame, ...] = ()
    elo: EloPlayer | None = None
    history: tuple[HistoryRow, ...] = ()
    maybe: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    declined: tuple[str, ...] = ()
    merged: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise refusal("Der Name fehlt.", "The name is missing.", "name")
        check_range(self.born, BIRTH_YEARS, BIRTH_YEAR, "born", self.name)

    @property
    def start(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.day is None), None)

    def with_figure(self, figure: Figure) -> Person:
        """It takes the place of one of the same day and kind. An empty one only removes that."""
        if figure.day is None and not figure.old_scale:
            check_scale(figure.dwz, RULES_2026)
        figures = [f for f in self.figures if (f.day, f.listed) != (figure.day, figure.listed)]
        figures += [figure] if figure else []
        figures.sort(key=lambda f: (f.since, f.day is not None, not f.listed))
        return replace(self, figures=tuple(figures))

    def completed(self, other: Person | Player) -> Person:
        """With the details that only the other has."""
        gaps = {d: told for d in DETAILS if not getattr(self, d) and (told := getattr(other, d))}
        return replace(self, **gaps) if gaps else self

    @cached_property
    def memo(self) -> dict[str, Any]:
        return {}


def new_id(taken: Container[str], *traits: object) -> str:
    """Made from what it names, so that two tabs or devices do not give one id to two things."""
    ids = (blake2b(repr((traits, n)).encode(), digest_size=5).hexdigest() for n in count())
    return next(id_ for id_ in ids if id_ not in taken)


def person_from(player: Player, taken: Container[str]) -> Person:
    return Person(new_id(taken, player.name, player.born), player.label).completed(player)
