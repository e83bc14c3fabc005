"""New states straight from the engine's arrays, for events that share no person.

An edit rates every later event again. Their games stay the same, so each keeps its arrays of
games, and only the ratings are put in anew. The steps are left to `dwz.evaluate`, on request.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from pydwz.club.event import Event
from pydwz.club.ratings.steps import RatingState
from pydwz.dwz import Rules, rules_for
from pydwz.dwz import event as ready
from pydwz.dwz.arrays import Ints
from pydwz.dwz.engine import rate
from pydwz.dwz.rules import index_after
from pydwz.dwz.solver import RATINGS_ONLY
from pydwz.model import Tournament
from pydwz.text import InputError


class Entrants(NamedTuple):
    """An event's players as they start it, in its order."""

    end: date
    states: list[RatingState]
    born: list[int | None]


class Outcome(NamedTuple):
    """Each player's new state and the number of this event's games that counted for him.

    `sides` are the games that could count, as `dwz.event.Event.sides` gives them.
    """

    states: list[RatingState]
    games: list[int]
    error: InputError | None = None
    sides: Ints = np.empty((3, 0), np.intp)


def prepared(event: Event, entrants: Entrants, names: Sequence[str]) -> Tournament:
    """The tournament with these names and states in the place of the file's.

    It has no end if it goes on beyond the day that its file gave.
    """
    rows = zip(event.tournament.players, _entered(event, entrants), names, strict=True)
    players = (
        replace(told, **new._replace(name=name)._asdict(), old_scale=False, uplifted=False)
        for told, new, name in rows
    )
    end = entrants.end if entrants.end == event.tournament.end else None
    return replace(event.tournament, players=tuple(players), end=end)


def _entered(event: Event, entrants: Entrants) -> list[ready.Entrant]:
    rows = zip(event.tournament.players, entrants.states, entrants.born, strict=True)
    return [
        ready.Entrant(p.id, p.name, dwz, index, born, p.elo or elo, carried, not known, p.computer)
        for p, (dwz, index, known, carried, elo), born in rows
    ]


def outcomes(jobs: Sequence[tuple[Event, Entrants]]) -> list[Outcome]:
    """An event whose entrants are as they were last time is not rated again."""
    batches: dict[Rules, list[tuple[Event, Entrants, ready.Event]]] = defaultdict(list)
    for event, entrants in jobs:
        if event.memo.get("outcome", (None,))[0] == entrants:
            continue
        rules = ready.applying_to(event.tournament, rules_for(entrants.end))
        try:
            settled = ready.Event(event.tournament, entrants.end, rules, _entered(event, entrants))
        except InputError as error:
            unchanged = Outcome(entrants.states, [0] * len(entrants.born), error)
            event.memo["outcome"] = entrants, unchanged
        else:
            batches[rules].append((event, entrants, settled))
    for rules, batch in batches.items():
        _rate(batch, rules)
    return [event.memo["outcome"][1] for event, _ in jobs]


def _sides(event: Event, settled: ready.Event) -> Ints:
    """Which games can count depends on whose DWZ is known and, in a match, on who has one."""
    is_match = event.tournament.match
    admitted = [bool(p.dwz) if is_match else not p.dwz_unknown for p in settled.entrants]
    if event.memo.get("sides", (None,))[0] != admitted:
        event.memo["sides"] = admitted, settled.sides()
    sides: Ints = event.memo["sides"][1]
    return sides


def _rate(batch: list[tuple[Event, Entrants, ready.Event]], rules: Rules) -> None:
    sides = [_sides(event, settled) for event, _, settled in batch]
    outcome = rate(ready.field_of([settled for *_, settled in batch], sides), rules, RATINGS_ONLY)
    ratings, games = outcome.rating.tolist(), outcome.games.tolist()
    first, kept = outcome.first, outcome.first.to_carry
    stages = zip(first.stage.tolist(), first.games.tolist(), strict=True)
    newcomers = dict(zip(first.players.tolist(), stages, strict=True))
    to_carry = defaultdict(list)
    for seat, halves, rating in zip(kept.player, kept.halves, kept.rating, strict=True):
        to_carry[int(seat)].append((rating, halves))
    offset = 0
    for (event, entrants, settled), own_sides in zip(batch, sides, strict=True):
        states = []
        for seat, start in enumerate(entrants.states, offset):
            new = start
            if games[seat]:
                index = index_after(start.dwz, start.index)
                # Or a player from 2400 would start again from an Elo that this event has outdated.
                elo = None if event.elo_rated and rules.elo_from else start.elo
                new = RatingState(ratings[seat], index, True, (), elo)
            elif seat in newcomers and settled.seeks_first_rating(settled.players[seat - offset]):
                stage, counted = newcomers[seat]
                valid = settled.still_carried(settled.players[seat - offset])
                if stage:
                    new = RatingState(ratings[seat], outcome.index.item(seat), True)
                    games[seat] = counted - len(valid)
                else:
                    more = [settled.to_carry(*game) for game in to_carry[seat]]
                    new, games[seat] = start._replace(carried=(*valid, *more)), len(more)
            states.append(new)
        counts = games[offset : offset + len(states)]
        event.memo["outcome"] = entrants, Outcome(states, counts, sides=own_sides)
        offset += len(states)
