"""New standings straight from the engine's arrays, for events that share no person.

An edit rates every later event again. Their games stay the same, so each keeps its arrays of
games, and only the ratings are put in anew. The steps are left to `dwz.evaluate`, on request.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from pydwz.club.record import Event
from pydwz.club.track import Standing
from pydwz.dwz import RULES_BEFORE_2026, Rules, rules_for
from pydwz.dwz import event as ready
from pydwz.dwz.arrays import Games, ListedField
from pydwz.dwz.engine import rate
from pydwz.dwz.rules import ELO_INDEX, has_expired
from pydwz.dwz.solver import RATINGS_ONLY
from pydwz.model import CarriedGame, Player, Tournament
from pydwz.text import InputError


class Entrants(NamedTuple):
    """An event's players as they start it, in its order."""

    end: date
    standings: list[Standing]
    born: list[int | None]


class Outcome(NamedTuple):
    """Each player's new standing and the number of this event's games that counted for him."""

    standings: list[Standing]
    games: list[int]
    error: InputError | None = None


def prepared(event: Event, entrants: Entrants, names: Sequence[str] = ()) -> Tournament:
    """The tournament with these standings in the place of the file's."""
    players = event.tournament.players
    rows = zip(players, names or [p.name for p in players], *entrants[1:], strict=True)
    entered = (_entered(player, start, name=name, born=born) for player, name, start, born in rows)
    return replace(event.tournament, players=tuple(entered))


def _entered(player: Player, start: Standing, **details: Any) -> Player:
    return replace(
        player,
        dwz=start.dwz,
        index=start.index,
        dwz_unknown=not start.known,
        carried=start.carried,
        elo=player.elo or start.elo,
        **details,
    )


def outcomes(jobs: Sequence[tuple[Event, Entrants]]) -> list[Outcome]:
    """An event whose entrants are as they were last time is not rated again."""
    batches: dict[Rules, list[tuple[Event, Entrants, ListedField]]] = defaultdict(list)
    for event, entrants in jobs:
        if event.memo.get("outcome", (None,))[0] == entrants:
            continue
        rules = ready.applying_to(event.tournament, rules_for(entrants.end))
        try:
            games = _games(event, entrants, rules)
        except InputError as error:
            unchanged = Outcome(entrants.standings, [0] * len(entrants.born), error)
            event.memo["outcome"] = entrants, unchanged
        else:
            batches[rules].append((event, entrants, games))
    for rules, batch in batches.items():
        _rate(batch, rules)
    return [event.memo["outcome"][1] for event, _ in jobs]


def _games(event: Event, entrants: Entrants, rules: Rules) -> ListedField:
    """A field with the games that can count. Raises what `dwz.evaluate` would."""
    end, standings, born = entrants
    is_match = event.tournament.match
    admitted = [bool(start.dwz) if is_match else start.known for start in standings]
    lowest = min((start.dwz for start in standings if start.dwz), default=rules.lowest)
    is_suspect = rules.floor and lowest < rules.lowest
    is_suspect = is_suspect or max(filter(None, born), default=0) > end.year
    if is_suspect or event.memo.get("games", (None,))[0] != admitted:
        told = event.tournament
        if is_suspect or is_match or admitted != [not p.dwz_unknown for p in told.players]:
            checked = ready.Event(prepared(event, entrants), end, rules)
        else:
            # The file's players have the same games. No date or scale must refuse their figures.
            checked = ready.Event(told, date.max, RULES_BEFORE_2026)
        event.memo["games"] = admitted, ready.field_of([checked])
    games: ListedField = event.memo["games"][1]
    return games


def _field(batch: list[tuple[Event, Entrants, ListedField]], rules: Rules) -> ListedField:
    ratings: list[int] = []
    indexes: list[int] = []
    ages: list[int] = []
    carried: list[tuple[int, float, int]] = []
    owners, opponents = [], []
    for event, (end, standings, born), games in batch:
        first = len(ratings)
        for seat, start in enumerate(standings):
            if start.dwz and (rules.elo_from is None or start.dwz < rules.elo_from):
                ratings.append(start.dwz)
                indexes.append(start.index or ready.ASSUMED_INDEX)
                continue
            player = event.tournament.players[seat]
            rating = start.dwz
            if player.elo or start.elo:
                rating = ready.entry_rating(_entered(player, start), rules)
            ratings.append(rating or 0)
            indexes.append((start.index or ready.ASSUMED_INDEX) if start.dwz else rules.elo_k_index)
            if start.carried and not rating and _may_get_first(event, start, seat):
                valid = _valid(start.carried, end)
                carried += [(first + seat, 2 * game.score, game.rating) for game in valid]
        ages += [end.year - year if year else ready.ASSUMED_AGE for year in born]
        owners.append(games.owner + first)
        opponents.append(games.opponent + first)
    entry, index, age = np.array([ratings, indexes, ages], np.intp)
    keepers, kept_halves, kept_ratings = np.array(carried, np.intp).reshape(-1, 3).T
    return ListedField(
        rated=entry > 0,
        rating=entry,
        index=index,
        age=age,
        event=np.arange(len(batch)).repeat([len(entrants.born) for _, entrants, _ in batch]),
        opponent=np.concatenate(opponents),
        halves=np.concatenate([games.halves for *_, games in batch]),
        carried=Games.against(keepers, kept_halves, kept_ratings.astype(np.float64)),
        owner=np.concatenate(owners),
    )


def _may_get_first(event: Event, start: Standing, seat: int) -> bool:
    tournament = event.tournament
    return start.known and not (tournament.match or tournament.players[seat].computer)


def _valid(carried: tuple[CarriedGame, ...], end: date) -> tuple[CarriedGame, ...]:
    return tuple(game for game in carried if not (game.end and has_expired(game.end, end)))


def _rate(batch: list[tuple[Event, Entrants, ListedField]], rules: Rules) -> None:
    outcome = rate(_field(batch, rules), rules, RATINGS_ONLY)
    ratings, games = outcome.rating.tolist(), outcome.games.tolist()
    first, kept = outcome.first, outcome.first.to_carry
    stages = zip(first.stage.tolist(), first.games.tolist(), strict=True)
    newcomers = dict(zip(first.players.tolist(), stages, strict=True))
    to_carry = defaultdict(list)
    for seat, halves, rating in zip(kept.player, kept.halves, kept.rating, strict=True):
        to_carry[int(seat)].append((int(rating), int(halves) / 2))
    offset = 0
    for event, entrants, _ in batch:
        standings = []
        for seat, start in enumerate(entrants.standings, offset):
            new = start
            if games[seat]:
                index = (start.index and start.index + 1) if start.dwz else ELO_INDEX + 1
                new = Standing(ratings[seat], index, True, (), start.elo)
            elif seat in newcomers and _may_get_first(event, start, seat - offset):
                (stage, counted), valid = newcomers[seat], _valid(start.carried, entrants.end)
                if stage:
                    new = Standing(ratings[seat], 1, True)
                    games[seat] = counted - len(valid)
                else:
                    more = [CarriedGame(*game, entrants.end) for game in to_carry[seat]]
                    new, games[seat] = start._replace(carried=(*valid, *more)), len(more)
            standings.append(new)
        counts = games[offset : offset + len(standings)]
        event.memo["outcome"] = entrants, Outcome(standings, counts)
        offset += len(standings)
