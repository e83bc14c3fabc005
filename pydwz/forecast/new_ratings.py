"""The range of everybody's new DWZ: the open games are drawn, and the engine rates each run."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pydwz.dwz.arrays import Games, Ints, ListedField
from pydwz.dwz.engine import rate
from pydwz.dwz.event import Event, field_of
from pydwz.dwz.solver import RATINGS_ONLY
from pydwz.forecast.draws import generator
from pydwz.forecast.prospect import DrawnGames, OpenGames
from pydwz.model import Game, Score

PERCENTILES = (10, 50, 90)
MOST_RUNS, FEWEST_RUNS = 4000, 200
GAMES_IN_ALL, GAMES_AT_ONCE = 600_000, 25_000
_STREAM = 1 << 31


class Range(NamedTuple):
    """The 10th, 50th and 90th percentile of a new DWZ. None: he would have no DWZ."""

    low: int | None
    middle: int | None
    high: int | None


def percentiles(ranked: Ints) -> Ints:
    """Of values that are sorted along the first axis."""
    return ranked[[(len(ranked) * percentile - 1) // 100 for percentile in PERCENTILES]]


def rating_runs(event: Event, games: OpenGames | None, runs: int) -> int:
    """A percentile needs far fewer runs than a small chance does, and each costs far more."""
    if not games:
        return 1
    size = len(event.tournament.games) + games.count
    return min(runs, MOST_RUNS, max(GAMES_IN_ALL // size, FEWEST_RUNS))


class NewRatings:
    """A page calls `advance` until it is `done`. `ranges` does whatever is left."""

    def __init__(self, event: Event, games: OpenGames | None, runs: int, seed: int) -> None:
        self._players = event.tournament.players
        self._runs = rating_runs(event, games, runs)
        self._batches = _rated_batches(event, games, self._runs, seed)
        self._rated: list[Ints] = []

    @property
    def done(self) -> bool:
        return sum(map(len, self._rated)) == self._runs

    def advance(self) -> None:
        self._rated += islice(self._batches, 1)

    def ranges(self) -> dict[str, Range]:
        self._rated += self._batches
        chosen = percentiles(np.sort(np.concatenate(self._rated), axis=0))
        return {
            player.id: Range(*(rating or None for rating in three))
            for player, three in zip(self._players, chosen.T.tolist(), strict=True)
        }


def _rated_batches(event: Event, games: OpenGames | None, runs: int, seed: int) -> Iterator[Ints]:
    """New ratings as runs × players, with 0 for none."""
    players, so_far = event.tournament.players, field_of([event])
    at_once = max(GAMES_AT_ONCE // (len(event.tournament.games) + (games.count if games else 1)), 1)
    any_game = Game("white", "black", "1:0")
    can_count = (not event.obstacle(any_game, player, player, Score.WIN) for player in players)
    # One more, for the seat NOBODY.
    counts = np.array([*can_count, False])
    random = generator(seed, _STREAM)
    for done in range(0, runs, at_once):
        count = min(at_once, runs - done)
        drawn = games.draw(random, count) if games else DrawnGames(*np.empty((4, 0), np.intp))
        # A substitute may be drawn for both of his club's teams.
        kept = counts[drawn.first] & counts[drawn.second] & (drawn.first != drawn.second)
        field = _side_by_side(so_far, DrawnGames(*(each[kept] for each in drawn)), count)
        outcome = rate(field, event.rules, RATINGS_ONLY)
        yield (outcome.rating * outcome.rated).reshape(count, -1).astype(np.int16)


def _side_by_side(one: ListedField, drawn: DrawnGames, runs: int) -> ListedField:
    """A copy of the event for each run, with that run's further games."""
    size, halves = len(one.rated), drawn.halves.astype(np.int8)
    starts = np.arange(runs) * size
    first, second = drawn.first + drawn.run * size, drawn.second + drawn.run * size

    def repeated(values: Ints) -> Ints:
        return (values + starts[:, None]).ravel()

    carried = one.carried
    return ListedField(
        rated=np.tile(one.rated, runs),
        rating=np.tile(one.rating, runs),
        index=np.tile(one.index, runs),
        age=np.tile(one.age, runs),
        event=np.arange(runs).repeat(size),
        opponent=np.concatenate((repeated(one.opponent), second, first)),
        halves=np.concatenate((np.tile(one.halves, runs), halves, 2 - halves)),
        carried=Games.against(
            repeated(carried.player), np.tile(carried.halves, runs), np.tile(carried.rating, runs)
        ),
        owner=np.concatenate((repeated(one.owner), first, second)),
    )
