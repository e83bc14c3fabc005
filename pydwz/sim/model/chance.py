"""Random numbers. Each run has a stream of its own, so its batch never matters.

Only the generator's raw bits are used: numpy keeps those the same in every release and on every
platform, which it does not promise for its distributions.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import SFC64
from numpy.typing import NDArray

from pydwz.dwz.arrays import Floats

Bits = NDArray[np.unsignedinteger[Any]]
# Drawn in advance, for all runs together: asking every stream anew each time would be slow.
WORDS_AHEAD = 1 << 17


class Chance:
    """Every draw has one row per run."""

    def __init__(self, seed: int, runs: range) -> None:
        self._streams = [SFC64([seed, run]) for run in runs]
        self._ahead = np.empty((len(runs), 0), np.uint64)

    def bits(self, count: int, dtype: type[np.unsignedinteger[Any]]) -> Bits:
        words = -(-count * np.dtype(dtype).itemsize // 8)
        if (left := self._ahead.shape[1]) < words:
            runs = len(self._streams)
            fresh = np.empty((runs, words + WORDS_AHEAD // runs), np.uint64)
            fresh[:, :left] = self._ahead
            for row, stream in zip(fresh[:, left:], self._streams, strict=True):
                row[:] = stream.random_raw(len(row))
            self._ahead = fresh
        drawn, self._ahead = self._ahead[:, :words], self._ahead[:, words:]
        return drawn.view(dtype)[:, :count]

    def uniform(self, count: int) -> Floats:
        """Strictly between 0 and 1."""
        return (self.bits(count, np.uint32) + 0.5) * 2.0**-32

    def normal(self, count: int) -> Floats:
        return normal_of(self.uniform(count), self.uniform(count))


def normal_of(one: Floats, two: Floats) -> Floats:
    """By Box and Muller; rounded, since platforms differ in the last digit of a logarithm."""
    radius = np.sqrt(-2 * np.log(one))
    return np.asarray(np.rint(radius * np.cos(2 * np.pi * two) * 2**16) / 2**16)
