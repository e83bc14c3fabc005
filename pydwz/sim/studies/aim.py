"""Which of several values comes nearest to a steady scale, as far as luck lets one tell."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import isnan
from typing import Any

from pydwz.dwz.arrays import Floats
from pydwz.sim.analysis.measures import Estimate


@dataclass(frozen=True)
class Ranking:
    """`tied` are not surely further from the aim than `best`.

    `is_off` tells whether the aim lies outside the best's margin, and `between` has the two
    neighbouring numbers on either side of it, if there are such.
    """

    best: Any
    tied: tuple[Any, ...]
    is_off: bool
    between: tuple[Any, Any] | None


def rank(misses: Mapping[Any, Floats]) -> Ranking | None:
    """From each value's measure minus the aim, run by run. None if it is defined for none."""
    found = {value: Estimate.of(miss) for value, miss in misses.items()}
    found = {value: each for value, each in found.items() if not isnan(each.mean)}
    if not found:
        return None
    best = min(found, key=lambda value: abs(found[value].mean))

    def is_further(value: Any) -> bool:
        """|x| > |b| is x − b and x + b of one sign. Run by run, shared luck cancels."""
        less, plus = (Estimate.of(misses[value] + side * misses[best]).sign for side in (-1, 1))
        return less * plus > 0

    tied = tuple(value for value in found if value != best and not is_further(value))
    numbers = sorted(value for value in found if type(value) in (int, float))
    crossings = (
        (low, high)
        for low, high in pairwise(numbers)
        if best in (low, high) and found[low].sign * found[high].sign < 0
    )
    return Ranking(best, tied, bool(found[best].sign), next(crossings, None))
