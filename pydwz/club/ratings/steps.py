"""What a person's course is made of: his rating at some time, and the steps between."""

from __future__ import annotations

from datetime import date
from enum import Enum
from typing import NamedTuple

from pydwz.club.figure import Figure
from pydwz.model import CarriedGame, Player
from pydwz.text import Text


class RatingState(NamedTuple):
    """A person's DWZ at some time. Unless it is `known`, a `dwz` of None does not mean none.

    `elo` is the one that stands in for a missing DWZ (2.2.4).
    """

    dwz: int | None = None
    index: int | None = None  # type: ignore[assignment]
    known: bool = False
    carried: tuple[CarriedGame, ...] = ()
    elo: int | None = None

    @classmethod
    def of(cls, player: Player) -> RatingState:
        return cls(player.dwz, player.index, not player.dwz_unknown, player.carried, player.elo)

    def with_figure(self, figure: Figure) -> RatingState:
        elo = figure.elo or self.elo
        if figure.dwz:
            is_first = self.known and self.dwz is None and not figure.listed
            index = figure.index or (1 if is_first else self.index)
            return RatingState(figure.dwz, index, True, (), elo)
        index = figure.index or self.index if self.dwz else None
        return RatingState(self.dwz, index, self.known or figure.unrated, self.carried, elo)


class Origin(Enum):
    """Where the DWZ that an event starts from was taken."""

    FILE = Text("aus dem Turnier", "from the event")
    CHAIN = Text("aus dem vorigen Turnier", "from the previous event")
    OFFICIAL = Text("offizielle Zahl", "official figure")
    ELSEWHERE = Text("aus dem Turnier: anderswo gespielt", "from the event: played elsewhere")
    PINNED = Text("selbst eingetragen", "entered by you")
    LATER = Text("aus einer jüngeren Zahl", "from a later figure")
    ALONGSIDE = Text("aus einem gleichzeitigen Turnier", "from an event of the same time")
    UNKNOWN = Text("nicht bekannt", "not known")


class Step(NamedTuple):
    """An event (by its id), a person's figure (`official` alone) or the uplift (neither).

    `ours` is our result, and `after` the same with the official figure put in.
    """

    day: date
    before: RatingState
    ours: RatingState
    after: RatingState
    official: Figure | None = None
    event: str | None = None
    origin: Origin = Origin.CHAIN
    games: int = 0

    @property
    def is_uplift(self) -> bool:
        return self.event is None and self.official is None
