"""What may be wrong with an event whose facts were each right in the state that they came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from pydwz.club.storage.facts import LINK, PLAYER, Key, Part, put
from pydwz.club.storage.identities import FIXTURE, GAME

_ROUND, _DATE, _LEG = ("round",), ("date",), ("leg",)


def with_boards_following(joined: Part, states: Sequence[Part]) -> Part:
    """Boards entered in one state go to the round and day that the other gave their match."""
    result = Part(joined)
    for state in states:
        moves = {
            (frozenset(key[1:3]), *_time(fixture)): _time(joined[key])
            for key, fixture in state.items()
            if key[0] == FIXTURE and key in joined and _time(fixture) != _time(joined[key])
        }
        for key in _games(state) if moves else ():
            game = joined.get(key, {})
            teams = frozenset((game.get(("first_team",)), game.get(("second_team",))))
            if time := moves.get((teams, *_time(game))):
                result[key] = Part(game)
                put(result[key], _ROUND, time[0])
                put(result[key], _DATE, time[1])
    return result


def _time(facts: Part) -> tuple[Any, Any]:
    return facts.get(_ROUND), facts.get(_DATE)


def _games(facts: Part) -> Iterator[Key]:
    return (key for key in facts if key[0] == GAME)


def clashes(joined: Part, states: Sequence[Part]) -> Iterator[tuple[Key, Key]]:
    """Pairs of games, one as each state has it, of which perhaps only one can stand.

    They give somebody two games in a round, or are two meetings of a pair that no rounds part.
    """

    def has(state: Part, key: Key) -> bool:
        return key in state and state[key].get(_ROUND) == joined[key].get(_ROUND)

    groups: dict[object, list[Key]] = defaultdict(list)
    for key in _games(joined):
        if not all(has(state, key) for state in states):
            groups[key[1:3]].append(key)
            for player in filter(None, key[1:3]) if _ROUND in joined[key] else ():
                groups[joined[key][_ROUND], player].append(key)
    for pair in dict.fromkeys(pair for keys in groups.values() for pair in combinations(keys, 2)):
        one, other = (joined[key] for key in pair)
        rounds, is_same_pair = {one.get(_ROUND), other.get(_ROUND)}, pair[0][1:3] == pair[1][1:3]
        if is_same_pair and (one.get(_LEG) != other.get(_LEG) or len(rounds - {None}) > 1):
            continue
        if not any(has(state, pair[0]) and has(state, pair[1]) for state in states):
            yield pair if has(states[0], pair[0]) else (pair[1], pair[0])


def twice_entered(joined: Part, ours: Part) -> tuple[str, Key, Key] | None:
    """A person who is one entrant in our state and another in the other, and those two."""
    entrants: dict[str, Key] = {}
    for key in (key for key in joined if key[0] == PLAYER and LINK in joined[key]):
        person = joined[key][LINK]
        if (other := entrants.setdefault(person, key)) != key:
            is_ours = ours.get(key, {}).get(LINK) == person
            return (person, key, other) if is_ours else (person, other, key)
    return None


def is_played(game: Key, facts: Part) -> bool:
    """Any other game gives way to such a one, as it does when they are entered in turn."""
    return ("result",) in facts[game] and all(game[1:3])
