"""A player as before an event."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from pydwz.model.limits import (
    BIRTH_YEAR,
    BIRTH_YEARS,
    DWZ,
    ELO,
    ELO_K,
    ELO_KS,
    INDEX,
    INDEXES,
    RATING,
    RATINGS,
    check_range,
)
from pydwz.text import InputError, Text


@dataclass(frozen=True)
class CarriedGame:
    """A game kept for a later first DWZ (Restpartie, 3.4.2). With no `end` it never expires."""

    rating: int
    score: float
    end: date | None = None

    def __post_init__(self) -> None:
        check_range(self.rating, RATINGS, DWZ, "carried")
        if self.score not in (0, 0.5, 1):
            raise InputError(
                Text(
                    f"Eine Restpartie endet 1, ½ oder 0, nicht {self.score!r}.",
                    f"A carried game scores 1, ½ or 0, not {self.score!r}.",
                ),
                "carried",
            )


@dataclass(frozen=True)
class Player:
    """A player as before the event.

    `dwz=None` says that there is no DWZ; `dwz_unknown` says that the source did not tell.
    A missing `index` or `born` is assumed by the evaluation, which records that it did.
    `rating` comes from a column that does not say what it holds (TWZ, Rtg) and is never rated.
    `uplifted` says that the DWZ is known to be on the scale of June 2026, and `old_scale` that it
    is on the one before. With neither, it is on the scale of the event's end.
    `dsb_id` is the PKZ or its successor; `club_code` (ZPS) and `member_no` name a membership.
    """

    id: str
    name: str = ""
    dwz: int | None = None
    index: int | None = None
    born: int | None = None
    elo: int | None = None
    carried: tuple[CarriedGame, ...] = ()
    dwz_unknown: bool = False
    non_member: bool = False
    computer: bool = False
    team: str = ""
    club: str = ""
    rating: int | None = None
    elo_k: int | None = None
    uplifted: bool = False
    dsb_id: str = ""
    fide_id: str = ""
    club_code: str = ""
    member_no: str = ""
    old_scale: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not self.id:
            raise InputError(Text("Jeder Spieler braucht eine id.", "Every player needs an id."))
        who = self.label
        check_range(self.dwz, RATINGS, DWZ, "dwz", who)
        check_range(self.index, INDEXES, INDEX, "index", who)
        check_range(self.born, BIRTH_YEARS, BIRTH_YEAR, "born", who)
        check_range(self.elo, RATINGS, ELO, "elo", who)
        check_range(self.rating, RATINGS, RATING, "rating", who)
        check_range(self.elo_k, ELO_KS, ELO_K, "k", who)

    @property
    def label(self) -> str:
        return self.name or self.id


def told_apart(players: Sequence[Player]) -> dict[str, str]:
    """Their labels by id. Namesakes get their year of birth, so this is not for the public.

    >>> told_apart([Player("1", "Eck", born=1971), Player("2", "Eck")])
    {'1': 'Eck (1971)', '2': 'Eck'}
    """
    bearers = Counter(player.label for player in players)
    return {
        p.id: f"{p.label} ({p.born})" if p.born and bearers[p.label] > 1 else p.label
        for p in players
    }
