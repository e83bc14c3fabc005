"""What is measured in a run at one moment, and what many runs say together."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np

from pydwz.dwz.arrays import SORT, Floats, Ints
from pydwz.sim.model.population import CENTRE, Population

FEWEST_RATED = 10
MEASURES = ("rated", "rating", "strength", "slope", "position", "anchor", "points", "median")
COMPRESSED = {"compression": (1000, 2110), "compression_above": (2110, 10_000)}
# Student's t for 95 % on both sides, by degrees of freedom from 1; beyond, a close approximation.
STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


def measure(people: Population) -> dict[str, Floats]:
    """`MEASURES` for each club, over its rated field players; NaN where they are too few.

    `points` is the sum of all ratings, the anchor's included.
    """
    rated, rating = people.field(people.rated), people.field(people.rating).astype(np.float64)
    count = rated.sum(axis=1).astype(np.float64)
    divisor = np.where(count >= FEWEST_RATED, count, nan)
    talent = people.field(people.talent) * rated
    points = rating.sum(axis=1)
    mean_rating, mean_talent = points / divisor, talent.sum(axis=1) / divisor
    deviation = (talent - mean_talent[:, None]) * rated
    squares = (deviation * deviation).sum(axis=1)
    slope = (deviation * rating).sum(axis=1) / np.where(squares, squares, nan)
    strength, anchor = mean_talent + people.level, np.full(people.runs, nan)
    if people.present[people.anchors].any():
        anchor = people.rating[people.anchors].astype(np.float64)
        points += anchor
    position = mean_rating + slope * (CENTRE - strength)
    median = _median(people, count.astype(np.intp)) * (divisor / divisor)
    values = (count, mean_rating, strength, slope, position, anchor, points, median)
    return dict(zip(MEASURES, values, strict=True))


def _median(people: Population, count: Ints) -> Floats:
    last = np.iinfo(np.int32).max
    ranked = people.field(np.where(people.rated, people.rating, last)).astype(np.int32)
    ranked.sort(kind=SORT)
    run = np.arange(people.runs)
    return np.asarray(ranked[run, (count - 1) // 2] / 2 + ranked[run, count // 2] / 2)


def compression(people: Population) -> dict[str, Floats]:
    """The true strength that a rating point stands for, where the uplift compresses and above."""
    rating, found = people.field(people.rating), {}
    for name, (low, high) in COMPRESSED.items():
        inside = (people.field(people.rated) > 0) & (rating > low) & (rating <= high)
        count = inside.sum(axis=1)
        mean = (rating * inside).sum(axis=1) / np.where(count >= FEWEST_RATED, count, nan)
        deviation = (rating - mean[:, None]) * inside
        squares = (deviation * deviation).sum(axis=1)
        products = (deviation * people.field(people.talent)).sum(axis=1)
        found[name] = products / np.where(squares, squares, nan)
    return found


def student(freedom: int) -> float:
    return STUDENT[freedom - 1] if freedom <= len(STUDENT) else 1.96 + 2.37 / (freedom - 1.16)


@dataclass(frozen=True)
class Estimate:
    """A mean over the `runs` in which it is defined. `sd` is NaN unless there are two."""

    mean: float
    sd: float
    runs: int

    @classmethod
    def of(cls, values: Floats) -> Estimate:
        return cls.of_columns(values[:, None])[0]

    @classmethod
    def of_columns(cls, values: Floats) -> list[Estimate]:
        """One for each column of a matrix with a row per run."""
        known = ~np.isnan(values)
        runs = known.sum(axis=0)
        mean = np.where(known, values, 0).sum(axis=0) / np.where(runs, runs, nan)
        squares = np.square(np.where(known, values - mean, 0)).sum(axis=0)
        sd = np.sqrt(squares / np.where(runs > 1, runs - 1, nan))
        return list(map(cls, mean.tolist(), sd.tolist(), runs.tolist()))

    @classmethod
    def pooled(cls, totals: Floats, counts: Floats) -> Estimate:
        """The mean over all cases of all runs, with the spread of the runs' own means."""
        each = cls.of(totals[counts > 0] / counts[counts > 0])
        return cls(float(totals.sum() / counts.sum()), each.sd, each.runs) if each.runs else each

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.sd / sqrt(max(self.runs, 1))

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95 % confidence interval."""
        return student(max(self.runs - 1, 1)) * self.error

    @property
    def sign(self) -> int:
        """1 or −1 if the mean differs from 0 by more than its margin, and otherwise 0."""
        return (self.mean > self.margin) - (self.mean < -self.margin)
