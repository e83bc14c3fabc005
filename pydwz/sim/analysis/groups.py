"""Who is underrated, and by how much: rating minus strength by age, rating and strength."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pydwz.dwz.arrays import Floats, Ints
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.model.population import Population
from pydwz.text import Text

_BANDS = tuple(range(1000, 2401, 200))
# Where each group but the first begins.
EDGES = {"age": (11, 15, 21, 26, 41, 56, 71), "rating": _BANDS, "strength": _BANDS}
TITLES = {
    "age": Text("Alter", "Age"),
    "rating": Text("DWZ", "Rating"),
    "strength": Text("Wahre Stärke", "True strength"),
}
MOMENTS = {
    "before": Text("Vor der Reform", "Before the reform"),
    "after": Text("Nach der Anhebung", "After the uplift"),
    "end": Text("Am Ende", "At the end"),
}
WIDTH = len(_BANDS) + 1


def errors(people: Population) -> Floats:
    """By run, kind of group and group: the number of rated players, and their sum of R − s."""
    seats = people.rated.copy()
    seats[people.anchors] = False
    first = seats.nonzero()[0] // people.size * WIDTH
    rating, strength = people.rating[seats], people.talent[seats] + people.level
    found = np.empty((people.runs, len(EDGES), 2, WIDTH))
    measured: tuple[Ints | Floats, ...] = people.age[seats], rating, strength
    for kind, values in enumerate(measured):
        group = first + np.searchsorted([*EDGES.values()][kind], values, "right")
        for row, weights in enumerate((None, rating - strength)):
            found[:, kind, row] = np.bincount(group, weights, people.runs * WIDTH).reshape(
                -1, WIDTH
            )
    return found


@dataclass(frozen=True)
class Group:
    """`error` is rating minus strength, negative for the underrated.

    `against_average` leaves out what all share: it is what their opponents feel.
    """

    label: str
    share: float
    error: Estimate
    against_average: Estimate


def groups(found: Floats, by: str) -> list[Group]:
    """The groups that have players, from one moment of `Result.groups` and a key of `EDGES`."""
    edges, (counts, sums) = EDGES[by], found[:, [*EDGES].index(by)].swapaxes(0, 1)
    labels = [f"{low}–{high - 1}" for low, high in pairwise(edges)]
    average = sums.sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
    return [
        Group(
            label,
            float(count.sum() / counts.sum()),
            Estimate.pooled(total, count),
            Estimate.pooled(total - average * count, count),
        )
        for label, count, total in zip(
            [f"< {edges[0]}", *labels, f"≥ {edges[-1]}"], counts.T, sums.T, strict=False
        )
        if count.any()
    ]
