"""The two scales of the DWZ, and the uplift between them (Anhebung, Anhang 4).

A scale is no edition of the rules: a later edition rates on the same scale.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from enum import Enum

import numpy as np

from pydwz.dwz.arrays import Ints, round_half_up
from pydwz.model import RATINGS, Player

REFORM = date(2026, 6, 8)
LOWEST_DWZ = 1100
# Even on the old scale, a lower figure is rather one that lacks a digit.
LOWEST_LIKELY_DWZ = 351
_SHIFTED_UP_TO, _SHIFT, _SLOPE, _OFFSET = 1000, 400, 0.64, 760


class Scale(Enum):
    OLD = "old"
    NEW = "new"


def scale_on(day: date) -> Scale:
    return Scale.NEW if day >= REFORM else Scale.OLD


def proves_old_scale(dwz: int | None) -> bool:
    return dwz is not None and LOWEST_LIKELY_DWZ <= dwz < LOWEST_DWZ


def uplift_ratings(ratings: Ints) -> Ints:
    compressed = round_half_up(_SLOPE * ratings + _OFFSET).astype(ratings.dtype)
    return np.where(ratings <= _SHIFTED_UP_TO, ratings + _SHIFT, np.maximum(compressed, ratings))


def reformed_ratings(ratings: Ints) -> Ints:
    """The uplift, with no result below the lowest DWZ."""
    return np.maximum(uplift_ratings(ratings), LOWEST_DWZ)


_UPLIFTED: list[int] = reformed_ratings(np.arange(RATINGS.stop)).tolist()


def uplift(dwz: int, index: int | None = None) -> tuple[int, int | None]:
    """An old DWZ and its index on the new scale.

    >>> uplift(2063, 15)
    (2080, 16)
    """
    lifted = _UPLIFTED[dwz] if dwz < len(_UPLIFTED) else dwz
    return lifted, None if index is None else index + 1


def undo_uplift(dwz: int, index: int | None = None) -> tuple[int, int | None]:
    """An old DWZ that the uplift turns into this one. Its neighbour may have been the real one.

    >>> undo_uplift(1656, 16)
    (1400, 15)
    """
    is_shifted = dwz <= _SHIFTED_UP_TO + _SHIFT
    old = max(dwz - _SHIFT, 1) if is_shifted else min(round((dwz - _OFFSET) / _SLOPE), dwz)
    return old, index and max(index - 1, 1)


def taken_to(scale: Scale, dwz: int, index: int | None = None) -> tuple[int, int | None]:
    """From the other scale."""
    return uplift(dwz, index) if scale is Scale.NEW else undo_uplift(dwz, index)


def stated_scale(player: Player) -> Scale | None:
    """None also where two joined copies have stated both."""
    if player.old_scale == player.uplifted:
        return None
    return Scale.OLD if player.old_scale else Scale.NEW


def stating(player: Player, scale: Scale | None) -> Player:
    """With his DWZ as it is, said to be on that scale."""
    is_old, is_new = (bool(player.dwz) and scale is each for each in Scale)
    return replace(player, old_scale=is_old, uplifted=is_new)


def converted(player: Player, scale: Scale) -> Player:
    """With his DWZ on that scale, if it is stated to be on the other."""
    if not player.dwz or stated_scale(player) in (None, scale):
        return player
    dwz, index = taken_to(scale, player.dwz, player.index)
    return stating(replace(player, dwz=dwz, index=index), scale)
