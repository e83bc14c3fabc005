"""Draws the results of open games and matches, from tables of their exact distributions."""

from __future__ import annotations

from math import prod
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz.arrays import Bools, Floats, Ints
from pydwz.forecast.form import Form
from pydwz.game_model import GAMES, UNKNOWN_COLOUR, WHITE, total_chances

# A team's form is drawn in whole steps, up to three standard deviations of the least known team.
STEPS, STEPS_PER_SPREAD = 9, 3
POINTS_PER_STEP = 20
LEVELS, CERTAIN = 1024, (1 << 16) - 1
_GOLDEN = (5**0.5 - 1) / 2
_NORMAL = np.array([NormalDist().inv_cdf((n + 0.5) / 256) for n in range(256)])
_LEADS = np.arange(-2 * STEPS, 2 * STEPS + 1, dtype=np.float64)


def generator(seed: int, stream: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64([seed, stream]))


def luck(random: np.random.Generator, *shape: int) -> NDArray[np.uint16]:
    """Numbers from 0 to CERTAIN, four from each of the generator's."""
    count = prod(shape)
    raw = np.asarray(random.bit_generator.random_raw(count // 4 + 1))
    return raw.view(np.uint16)[:count].reshape(shape)


def copies(values: NDArray[Any], count: int) -> NDArray[Any]:
    """As count × values. `np.tile` would have the browser load numpy's linear algebra."""
    return values[None].repeat(count, axis=0)


def _offsets(count: int) -> Floats:
    """Spread between 0 and 1. Rounding by them favours no direction over many values."""
    return np.asarray(0.001 + 0.998 * ((np.arange(count) * _GOLDEN + 0.5) % 1))


class _Normals:
    """Whole numbers, each around its mean."""

    def __init__(self, means: Floats | float, spreads: Floats) -> None:
        exact = np.reshape(means, (-1, 1)) + spreads[:, None] * _NORMAL
        self.values = np.floor(exact + _offsets(len(_NORMAL))).astype(np.int16)
        self._starts = np.arange(len(spreads))[:, None] * len(_NORMAL)

    def draw(self, random: np.random.Generator, runs: int) -> Ints:
        cells = (luck(random, len(self._starts), runs) >> 8).astype(np.intp)
        cells += self._starts
        return np.asarray(self.values.take(cells, mode="clip"))


class GameDraws:
    """Games between any two of some players. A player's strength is drawn once a run."""

    def __init__(self, players: Form) -> None:
        self._normals = _Normals(players.mean / POINTS_PER_STEP, players.spread / POINTS_PER_STEP)
        steps = self._normals.values
        ratings = np.arange(int(steps.min()), int(steps.max()) + 1.0) * POINTS_PER_STEP
        steps -= steps.min()
        colours = np.array([UNKNOWN_COLOUR, WHITE])[:, None, None]
        loss, _, win = GAMES.chances(ratings[:, None], ratings, colours)
        self._size = len(ratings)
        self._bounds = (np.stack((loss, 1 - win)) * CERTAIN).astype(np.uint16).reshape(2, -1)

    def strengths(self, random: np.random.Generator, runs: int) -> Ints:
        """Players × runs, to be given to `play`."""
        return self._normals.draw(random, runs)

    def play(
        self, random: np.random.Generator, first: Ints, second: Ints, colours: Ints | int = WHITE
    ) -> NDArray[np.int8]:
        """The first sides' half points. They have White, or an unknown colour."""
        cells = first.astype(np.intp)
        cells *= self._size
        cells += second
        cells += np.equal(colours, WHITE) * self._size**2
        drawn = luck(random, *cells.shape)
        draws, wins = (drawn > bounds.take(cells, mode="clip") for bounds in self._bounds)
        return np.asarray(draws.view(np.int8) + wins.view(np.int8))


def game_chances(players: Form, sides: Ints, colours: Ints) -> Floats:
    """Of a loss, a draw and a win in each game, with the doubt about form included."""
    first, second = players.mean[sides][..., None]
    half = np.hypot(*players.spread[sides])[:, None] * _NORMAL[2::4] / 2
    return np.asarray(GAMES.chances(first + half, second - half, colours[:, None]).mean(axis=-1))


class Leads:
    """The advantages in form that home teams may have, in rating `points`.

    `sides` has a row for the home teams and one for the guests. `spreads` say how uncertain each
    team's form is: it is drawn once a run, and holds for all its matches.
    """

    def __init__(self, sides: Ints, spreads: Floats) -> None:
        step = max(float(spreads.max(initial=0)), 1e-9) / STEPS_PER_SPREAD
        self.sides, self.spreads, self.points = sides, spreads / step, _LEADS * step

    def average(self, chances: Floats) -> Floats:
        """Over the last axis of … × matches × leads."""
        spreads = np.maximum(np.hypot(*self.spreads[self.sides]), 1e-3)
        weights = np.exp(-0.5 * (_LEADS / spreads[:, None]) ** 2)
        return np.asarray((chances * weights).sum(axis=-1) / weights.sum(axis=-1))


class MatchDraws:
    """`chances` are those of the home teams' half points, as half points × matches × leads."""

    def __init__(self, leads: Leads, chances: Floats) -> None:
        self._sides, self._normals = leads.sides, _Normals(0, leads.spreads)
        self._results = _lookup(chances.reshape(len(chances), -1))
        rows = np.arange(chances.shape[1], dtype=np.intp) * chances.shape[2] + 2 * STEPS
        self._starts = (rows * LEVELS)[:, None]

    def draw(self, random: np.random.Generator, runs: int) -> NDArray[np.int8]:
        """Matches × runs."""
        steps = self._normals.draw(random, runs) * LEVELS
        results = np.empty((len(self._starts), runs), np.int8)
        # A few matches at a time stay in the processor's cache.
        at_once = 32_000 // runs + 1
        for start in range(0, len(results), at_once):
            some = slice(start, start + at_once)
            home, away = steps[self._sides[:, some]]
            cells = (luck(random, *home.shape) & (LEVELS - 1)).view(np.int16) + home - away
            self._results.take(cells + self._starts[some], mode="clip", out=results[some])
        return results


def _lookup(chances: Floats) -> NDArray[np.int8]:
    """For each column, LEVELS results, each as often as its chance says."""
    results, columns = chances.shape
    reached = np.floor(chances.cumsum(axis=0) * LEVELS + _offsets(columns)).astype(np.intp)
    counts = np.diff(reached, axis=0, prepend=0)
    return copies(np.arange(results, dtype=np.int8), columns).repeat(counts.T.ravel())


def pick_by(random: np.random.Generator, weights: Floats) -> Ints:
    """A position along the first axis, each as often as its weight says."""
    left = random.random(weights.shape[1:]) * weights.sum(axis=0)
    picked = np.zeros(left.shape, np.intp)
    for weight in weights[:-1]:
        left -= weight
        picked += left >= 0
    return picked


class Boards:
    """The boards of matches, whose `chances` are boards × (loss, draw, win) × matches."""

    def __init__(self, chances: Floats) -> None:
        self._chances = chances
        self._totals = [np.ones((1, chances.shape[2]))]
        for board in chances:
            self._totals.append(total_chances((self._totals[-1], board)))

    def total_among(self, random: np.random.Generator, allowed: Bools) -> Ints:
        """Draws the home teams' half points from the `allowed` results × matches."""
        return pick_by(random, self._totals[-1] * allowed)

    def adding_up_to(self, random: np.random.Generator, matches: Ints, totals: Ints) -> Ints:
        """Draws the half points of boards × `matches`, given the totals of these."""
        halves = np.empty((len(self._chances), len(matches)), np.intp)
        for board in reversed(range(len(halves))):
            above, rest = self._totals[board], totals - np.arange(3)[:, None]
            ways = above.take(rest * above.shape[1] + matches, mode="clip")
            ways *= self._chances[board].take(matches, axis=1) * ((rest >= 0) & (rest < len(above)))
            halves[board] = pick_by(random, ways)
            totals = totals - halves[board]
        return halves
