"""The expectation P(D) and its inverse D(p) (Gewinnerwartung, 3.3)."""

from __future__ import annotations

import math

import numpy as np

from pydwz.dwz.arrays import Floats, Ints, Pairs

LOWEST_SHARE, HIGHEST_SHARE = 0.005, 0.995
DRAW_RATE = 1.2

# Values are multiples of 2⁻⁴⁰, so their sums are exact: the order of the games cannot matter, and
# P(D) + P(−D) is exactly 1 where W = We decides between bonus and brake. Past REACH, P is 0 or 1.
GRAIN = 2.0**-40
REACH = 2100
_TAIL = np.rint(np.array([math.erfc(d / 400) for d in range(1, REACH + 1)]) / 2 / GRAIN) * GRAIN
TABLE = np.concatenate((_TAIL[::-1], [0.5], 1 - _TAIL))
_SLOPE = np.append(TABLE[1:] - TABLE[:-1], 0.0)
_LINES = (TABLE - np.arange(len(TABLE)) * _SLOPE) + 1j * _SLOPE
# Beyond its ends an interpolation stays at them, which holds p within its bounds.
_INNER = TABLE[(TABLE > LOWEST_SHARE) & (TABLE < HIGHEST_SHARE)]
_SHARES = np.concatenate(([LOWEST_SHARE], _INNER, [HIGHEST_SHARE]))
_DIFFERENCES = np.interp(_SHARES, TABLE, np.arange(-REACH, REACH + 1.0))
# As an array, since numpy would convert a plain number in every pass of an iteration.
_MIDDLE = np.array(float(REACH))


def whole_expectation(difference: Ints) -> Floats:
    """P(D) for whole differences."""
    return TABLE.take(difference + REACH, mode="clip")


def expectation_and_slope(difference: Floats) -> Pairs:
    """P(D) and its derivative, interpolated between whole differences."""
    position = difference + _MIDDLE
    line = np.asarray(_LINES.take(position.astype(np.intp), mode="clip"))
    position *= line.imag
    height = line.real
    height += position
    return line


def expectation(difference: Floats) -> Floats:
    """P(D) = Φ(D / (200·√2)), to within 1e-6."""
    return expectation_and_slope(difference).real


def difference(share: Floats) -> Floats:
    """D(p), with p held within 0.005 and 0.995."""
    return np.asarray(np.interp(share, _SHARES, _DIFFERENCES))


def outcome_chances(expected: Floats, draw_rate: float = DRAW_RATE) -> tuple[Floats, Floats]:
    """The chances of a win and of a draw in a game with expectation p. A model, not a rule.

    A draw has the chance draw_rate·p·(1 − p): by default 30 % between equals.
    """
    draw = draw_rate * expected * (1 - expected)
    return expected - draw / 2, draw
