"""Many possible futures of one player side by side, with every event rated by the engine."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pydwz.dwz import LOWEST_DWZ, engine, rules_for
from pydwz.dwz.arrays import Floats, Games, Ints, ListedField, pick
from pydwz.dwz.curve import REACH, TABLE
from pydwz.dwz.event import ASSUMED_AGE, ASSUMED_INDEX
from pydwz.dwz.rules import has_expired
from pydwz.dwz.solver import RATINGS_ONLY
from pydwz.model import RATINGS
from pydwz.sim.model.player import Outing, PlayerScenario
from pydwz.sim.model.strength import chances

OPPONENT_SPREAD = 150
_MIXING = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's output for these positions in its stream."""
    bits = (numbers + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in _MIXING:
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits


@lru_cache(maxsize=1)
def _offsets() -> Ints:
    """Equally likely distances of an opponent: the quantiles of a normal distribution."""
    shares = (np.arange(1 << 12) + 0.5) / (1 << 12)
    deviations = np.interp(shares, TABLE, np.arange(-REACH, REACH + 1.0)) / (200 * 2**0.5)
    return np.asarray(np.rint(OPPONENT_SPREAD * deviations), np.intp)


def draws(seed: int, runs: range, outing: Outing) -> tuple[Ints, Floats]:
    """Games × runs: how far the opponent is from the player, and the luck from 0 to 1.

    Each follows from the seed and the numbers of run, season and game alone. So other settings
    meet the same luck, and fewer runs are the first of more.
    """
    run = np.arange(runs.start, runs.stop, dtype=np.uint64) << np.uint64(32)
    game = np.array([outing.season << 16 | number for number in outing.games], np.uint64)
    bits = _mixed(_mixed(np.array([seed], np.uint64)) + game[:, None] + run)
    luck = bits.astype(np.uint32).astype(np.float64) * 2.0**-32
    return pick(_offsets(), (bits >> np.uint64(52)).astype(np.intp)), luck


def games_of(scenario: PlayerScenario, runs: range, outing: Outing, dwz: Ints) -> tuple[Ints, Ints]:
    """Games × runs: the opponents' ratings and his half points. With no DWZ he meets his equals."""
    offsets, luck = draws(scenario.seed, runs, outing)
    around = np.where(dwz > 0, dwz, max(round(outing.strength), LOWEST_DWZ))
    opponents = np.minimum(np.maximum(around + offsets, LOWEST_DWZ), RATINGS[-1])
    lowest = opponents.min()
    ratings = np.arange(lowest, opponents.max() + 1.0)
    loss, _, win = chances(outing.strength, ratings, outing.strength)
    place = opponents - lowest
    scores, wins = luck >= pick(loss, place), luck >= pick(1 - win, place)
    return opponents, scores.view(np.int8) + wins.view(np.int8)


def _field(
    dwz: Ints, index: Ints, age: int, games: tuple[Ints, Ints], carried: Games
) -> ListedField:
    """The runs, followed by one opponent for each rating. Their own results are not wanted."""
    (opponents, halves), runs = games, len(dwz)
    lowest = opponents.min()
    others = np.arange(lowest, opponents.max() + 1)
    rating = np.concatenate((dwz, others))
    return ListedField(
        rated=rating > 0,
        rating=rating,
        index=np.concatenate((index, np.full(len(others), ASSUMED_INDEX))),
        age=np.concatenate((np.full(runs, age), np.full(len(others), ASSUMED_AGE))),
        event=np.arange(len(rating)),
        opponent=(opponents + (runs - lowest)).ravel(),
        halves=halves.ravel(),
        carried=carried,
        owner=np.arange(runs)[None].repeat(len(halves), axis=0).ravel(),
    )


def play(scenario: PlayerScenario, runs: range) -> Iterator[Ints]:
    """Each run's DWZ at the start and after each event, or 0 while it has none."""
    size = len(runs)
    dwz = np.full(size, scenario.dwz, np.intp)
    index = np.full(size, scenario.index or ASSUMED_INDEX, np.intp)
    kept: list[tuple[date | None, Games]] = []
    for game in scenario.still_carried():
        halves, rating = np.full(size, 2 * game.score, np.int8), np.full(size, float(game.rating))
        kept.append((game.end, Games.against(np.arange(size), halves, rating)))
    yield dwz
    for outing in scenario.outings():
        kept = [
            (end, games.where(dwz[games.player] == 0))
            for end, games in kept
            if len(games.player) and not (end and has_expired(end, outing.end))
        ]
        carried = sum((games for _, games in kept), Games.none())
        played = games_of(scenario, runs, outing, dwz)
        field = _field(dwz, index, scenario.age(outing.end), played, carried)
        # His Sonderwertung would change only his opponents' ratings, and they earn none.
        outcome = engine.rate(field, replace(rules_for(outing.end), special=False), RATINGS_ONLY)
        dwz, index = (outcome.rating * outcome.rated)[:size], outcome.index[:size]
        kept.append((outing.end, outcome.first.to_carry))
        yield dwz
