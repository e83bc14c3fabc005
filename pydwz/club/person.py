"""A person in the record, with his official figures."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from itertools import count
from typing import Any

from pydwz.club.figure import Figure
from pydwz.elo import EloPlayer
from pydwz.formats.reading import HistoryRow
from pydwz.matching.membership import MEMBERSHIP, is_other_membership
from pydwz.model import (
    BIRTH_YEAR,
    BIRTH_YEARS,
    CarriedGame,
    Player,
    check_range,
)
from pydwz.text import refusal

MAX_NAME = 100
DETAILS = ("name", "born", "dsb_id", "fide_id", "club", "club_code", "member_no")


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

    `member` is what was stated of him alone, and `plays_for_us` what was answered about his teams
    and events. `unpublished` keeps him off every page to publish.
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
    member: bool | None = None
    plays_for_us: bool | None = None
    groups: tuple[str, ...] = ()
    unpublished: bool = False

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise refusal("Der Name fehlt.", "The name is missing.", "name")
        check_range(self.born, BIRTH_YEARS, BIRTH_YEAR, "born", self.name)

    @property
    def is_member(self) -> bool | None:
        """False for a guest, and None for as long as nobody has said."""
        return (self.mine or self.plays_for_us) if self.member is None else self.member

    @property
    def is_cared_for(self) -> bool:
        """Whether the user has told more of him than events and lists do."""
        told = self.mine, self.carried, self.elo, self.history, self.groups, self.unpublished
        return any(told) or self.member is not None or any(not f.listed for f in self.figures)

    @property
    def start(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.day is None), None)

    def with_figure(self, figure: Figure) -> Person:
        """It takes the place of one of the same day and kind. An empty one only removes that."""
        figure.check_as_start()
        figures = [f for f in self.figures if (f.day, f.listed) != (figure.day, figure.listed)]
        figures += [figure] if figure else []
        figures.sort(key=lambda f: (f.since, f.day is not None, not f.listed))
        return replace(self, figures=tuple(figures))

    def completed(self, other: Person | Player) -> Person:
        """With the details that only the other has."""
        gaps = {d: told for d in DETAILS if not getattr(self, d) and (told := getattr(other, d))}
        if gaps and is_other_membership(self, other):
            gaps = {detail: told for detail, told in gaps.items() if detail not in MEMBERSHIP}
        return replace(self, **gaps) if gaps else self

    @cached_property
    def memo(self) -> dict[str, Any]:
        return {}

    @cached_property
    def player(self) -> Player:
        """Without a rating, for the matcher."""
        return Player(self.id, **{detail: getattr(self, detail) for detail in DETAILS})


def new_id(taken: Container[str], *traits: object) -> str:
    """Made from what it names, so that two tabs or devices do not give one id to two things."""
    ids = (blake2b(repr((traits, n)).encode(), digest_size=5).hexdigest() for n in count())
    return next(id_ for id_ in ids if id_ not in taken)


def person_from(player: Player, taken: Container[str]) -> Person:
    return Person(new_id(taken, player.name, player.born), player.label).completed(player)
