"""A person's official figures."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from pydwz.dwz import REFORM
from pydwz.dwz.event import check_on
from pydwz.model import DWZ, ELO, INDEX, INDEXES, RATINGS, check_range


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
        if self.day:
            check_on(self.day, self.dwz)

    def __bool__(self) -> bool:
        return bool(self.dwz or self.index or self.elo or self.unrated)

    @property
    def since(self) -> date:
        return self.day or (REFORM if self.dwz and not self.old_scale else date.min)

    def check_as_start(self) -> None:
        if self.day is None and not self.old_scale:
            check_on(REFORM, self.dwz)
