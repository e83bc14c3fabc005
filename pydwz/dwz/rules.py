"""The editions of the Wertungsordnung, each with its first day. Articles are those of 2026."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from pydwz.dwz.scale import LOWEST_DWZ, REFORM, Scale, scale_on
from pydwz.model import EVENT_YEARS

SPECIAL_SINCE = date(2016, 8, 1)
HURDLE_GAMES = 5
PERFORMANCE_GAMES = 5
CARRY_YEARS = 2
ELO_INDEX = 6

K0Table = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Rules:
    """One edition of the rules. A what-if is `dataclasses.replace(RULES_2026, special=False)`.

    `formula` is "K" for K0·b + a and "E" for 800/(E + n). Under "E", `bonus_a` switches the
    Beschleunigungsfaktor and `brake_b` the Bremszuschlag, and r, t, u, a and k_max are unused.
    `k0` is the table of Anhang 1.3: juniors, adults and the strong, by index from 1 to 11+.
    `elo_k_index` is the index that K takes for an Elo in place of a missing DWZ. From a DWZ of
    `elo_from`, a player enters with the Elo.
    """

    start: date
    formula: Literal["K", "E"] = "K"

    r: float = 0.08
    t: float = 30
    u: float = 800
    a: float = 4
    k_max: float = 80
    lowest: int = LOWEST_DWZ
    special_margin: int = 300
    fixed_k: float | None = None
    elo_k_index: int = ELO_INDEX
    elo_from: int | None = None

    bonus_a: bool = True
    brake_b: bool = True
    first_lift_r: bool = True
    floor: bool = True
    first_floor: bool = True
    special: bool = True

    perfect_score_qualifies: bool = True
    special_reaches_newcomers: bool = False

    k0: K0Table = (
        (60, 60, 48, 46, 44, 42, 40, 38, 36, 34, 32),
        (60, 60, 44, 42, 40, 38, 36, 34, 32, 30, 28),
        (60, 60, 41, 39, 37, 35, 33, 31, 29, 27, 25),
    )

    @property
    def scale(self) -> Scale:
        return scale_on(self.start)


RULES_2026 = Rules(start=REFORM)
RULES_BEFORE_2026 = Rules(
    start=SPECIAL_SINCE,
    formula="E",
    elo_k_index=1,  # Anhang 1.2 of that edition
    elo_from=2400,  # its 4.1.2
    first_lift_r=False,
    floor=False,
    perfect_score_qualifies=False,
    special_reaches_newcomers=True,
)
RULES_BEFORE_2016 = replace(RULES_BEFORE_2026, start=date(EVENT_YEARS[0], 1, 1), special=False)
RULE_SETS: tuple[Rules, ...] = (RULES_BEFORE_2016, RULES_BEFORE_2026, RULES_2026)


def rules_for(end: date) -> Rules:
    """The edition for an event that ends on this day."""
    return next((rules for rules in reversed(RULE_SETS) if rules.start <= end), RULE_SETS[0])


def rules_on_scale(scale: Scale, end: date) -> Rules:
    """Of the editions that rate on this scale, the one nearest to that day."""
    return rules_for(max(end, REFORM) if scale is Scale.NEW else min(end, REFORM - timedelta(1)))


def index_after(dwz: int | None, index: int | None) -> int | None:
    """Of an established player with a counted game. With no DWZ he started from his Elo (2.2.4)."""
    before = index if dwz else ELO_INDEX
    return before and before + 1


def has_expired(played: date, end: date) -> bool:
    """Whether a carried game is too old for an event (4.1.1). Exactly two years still counts."""
    return (played.year + CARRY_YEARS, played.month, played.day) < (end.year, end.month, end.day)
