"""The rule sets as data. Article numbers are those of the Wertungsordnung 2026."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np

from pydwz.dwz.arrays import Ints, round_half_up
from pydwz.model import EVENT_YEARS

REFORM = date(2026, 6, 8)
SPECIAL_SINCE = date(2016, 8, 1)
HURDLE_GAMES = 5
PERFORMANCE_GAMES = 5
CARRY_YEARS = 2
ELO_INDEX = 6


@dataclass(frozen=True)
class Rules:
    """One edition of the rules. A what-if is `dataclasses.replace(RULES_2026, special=False)`.

    `formula` is "K" for K0·b + a and "E" for 800/(E + n). Under "E", `bonus_a` switches the
    Beschleunigungsfaktor and `brake_b` the Bremszuschlag, and r, t, u, a and k_max are unused.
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
    lowest: int = 1100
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


def rules_for(end: date) -> Rules:
    """The rules for an event that ends on this day."""
    return RULES_2026 if end >= REFORM else old_rules_for(end)


def old_rules_for(end: date) -> Rules:
    """The rules for that day if there had been no reform."""
    return RULES_BEFORE_2026 if end >= SPECIAL_SINCE else RULES_BEFORE_2016


def uplift_ratings(ratings: Ints) -> Ints:
    """The one-time uplift of 8 June 2026 (Anhebung, Anhang 4)."""
    compressed = round_half_up(0.64 * ratings + 760).astype(ratings.dtype)
    return np.where(ratings <= 1000, ratings + 400, np.maximum(compressed, ratings))


def reformed_ratings(ratings: Ints) -> Ints:
    """The uplift, with no result below the lowest DWZ."""
    return np.maximum(uplift_ratings(ratings), RULES_2026.lowest)


def uplift(dwz: int, index: int | None = None) -> tuple[int, int | None]:
    """An old DWZ and its index on the new scale.

    >>> uplift(2063, 15)
    (2080, 16)
    """
    lifted = int(reformed_ratings(np.array([dwz]))[0])
    return lifted, None if index is None else index + 1


def has_expired(played: date, end: date) -> bool:
    """Whether a carried game is too old for an event (4.1.1). Exactly two years still counts."""
    return (played.year + CARRY_YEARS, played.month, played.day) < (end.year, end.month, end.day)
