"""People's performances (Leistung) over several events, from the games that the chain rated."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

import numpy as np

from pydwz.club.ratings.batch import outcomes
from pydwz.club.ratings.chain import Chain
from pydwz.club.ratings.rated_event import RatedEvent
from pydwz.dwz import REFORM, curve, rules_for
from pydwz.dwz.arrays import NOBODY, Games, Ints
from pydwz.dwz.event import Entrant, entry_rating
from pydwz.dwz.performance import performances
from pydwz.dwz.records import whole
from pydwz.dwz.rules import PERFORMANCE_GAMES
from pydwz.dwz.scale import reformed_ratings
from pydwz.dwz.solver import PORTAL

DEVIATIONS = 2


class Performance(NamedTuple):
    """`lead` is how far it lies above his DWZ.

    It `stands_out` if he scored two points and two standard deviations more than that DWZ expects.
    """

    rating: int
    lead: int | None
    stands_out: bool


class Sample(NamedTuple):
    """A person's DWZ, and the ids of the events to measure against it."""

    dwz: int | None
    events: Iterable[str]


def performances_of(chain: Chain, samples: Mapping[str, Sample]) -> dict[str, Performance]:
    """By person, as if his events were one. It takes five games and half a point (3.6.1)."""
    games, size = _games(chain, samples), len(samples)
    count, halves = games.tally(size)
    has_one = (count >= PERFORMANCE_GAMES) & (halves > 0)
    games = games.where(has_one[games.player])
    if not len(games.player):
        return {}
    own = np.array([sample.dwz or 0 for sample in samples.values()], np.float64)
    chance = curve.expectation(own[games.player] - games.rating)
    surplus = halves / 2 - games.total(chance, size)
    # As if there were no draws, which errs towards saying nothing.
    deviation = np.sqrt(games.total(chance * (1 - chance), size))
    is_clear = (own > 0) & (surplus >= DEVIATIONS * np.maximum(deviation, 1))
    ratings = map(whole, performances(games, size, PORTAL)[0].tolist())
    rows = zip(samples.items(), has_one.tolist(), ratings, is_clear.tolist(), strict=True)
    return {
        person: Performance(rating, rating - sample.dwz if sample.dwz else None, stands_out)
        for (person, sample), is_wanted, rating, stands_out in rows
        if is_wanted
    }


def _games(chain: Chain, samples: Mapping[str, Sample]) -> Games:
    """Against opponents with a rating. Players are numbered as the samples are."""
    places: dict[str, dict[str, int]] = {}
    for place, (person, sample) in enumerate(samples.items()):
        for event in sample.events:
            places.setdefault(event, {})[person] = place
    columns = [np.empty((3, 0), np.intp)]
    for event, wanted in places.items():
        rated = chain.events[event]
        ratings, (seat, opponent, halves) = _as_rated(rated, chain.today)
        players = np.array([wanted.get(id_, NOBODY) for _, id_ in rated.event.linked_players])
        columns.append(np.array((players[seat], halves, ratings[opponent])))
    player, halves, rating = np.concatenate(columns, axis=1)
    games = Games.against(player, halves, rating.astype(np.float64))
    return games.where((player != NOBODY) & (rating > 0))


def _as_rated(rated: RatedEvent, today: date) -> tuple[Ints, Ints]:
    """What each seat counts at in a performance, on today's scale, and the sides of the games."""
    event, entrants, rules = rated.event, rated.entrants, rules_for(rated.end)
    (outcome,) = outcomes([(event, entrants)])
    ratings = []
    rows = zip(event.tournament.players, entrants.states, outcome.states, strict=True)
    for told, start, end in rows:
        rating = start.dwz
        if elo := told.elo or start.elo:
            entrant = Entrant("", "", rating, None, None, elo, (), not start.known, told.computer)
            rating = entry_rating(entrant, rules)
        ratings.append(rating or end.dwz or 0)
    counted = np.array(ratings, np.intp)
    if rated.end < REFORM <= today:
        counted = np.where(counted > 0, reformed_ratings(counted), 0)
    return counted, outcome.sides
