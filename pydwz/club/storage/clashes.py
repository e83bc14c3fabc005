"""What may be wrong with an event whose facts were each right in the state that they came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydwz.club.storage.facts import LINK, OWNER, PLAYER, Key, Part, game_facts, game_of, put
from pydwz.club.storage.identities import FIXTURE, GAME, place_of

_ROUND, _DATE, _LEG, _BOARD = ("round",), ("date",), ("leg",), ("board",)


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
            if time := moves.get((_teams(game), *_time(game))):
                result[key] = Part(game)
                put(result[key], _ROUND, time[0])
                put(result[key], _DATE, time[1])
    return result


def _time(facts: Part) -> tuple[Any, Any]:
    return facts.get(_ROUND), facts.get(_DATE)


def _games(facts: Part) -> Iterator[Key]:
    return (key for key in facts if key[0] == GAME)


def rivals(joined: Part, states: Sequence[Part]) -> Iterator[tuple[Key, Key]]:
    """Pairs of games, one as each state has it, of which perhaps only one can stand."""

    def has(state: Part, key: Key) -> bool:
        return key in state and (OWNER in joined or _seat(state[key]) == _seat(joined[key]))

    ours, theirs = (
        [key for key in _games(joined) if not has(other, key)] for other in states[::-1]
    )
    if OWNER in joined:
        # In an own list, each side's next game may be the same one with a slip in it.
        yield from zip(ours, theirs, strict=False)
        return
    claimed: dict[object, list[Key]] = defaultdict(list)
    for key in theirs:
        for claim in _claims(key, joined[key]):
            claimed[claim].append(key)
    for key in ours:
        others = (other for claim in _claims(key, joined[key]) for other in claimed[claim])
        for other in dict.fromkeys(others):
            rounds = {joined[each].get(_ROUND) for each in (key, other)} - {None}
            is_return = len(rounds) > 1 or joined[key].get(_LEG) != joined[other].get(_LEG)
            is_known = any(has(state, key) and has(state, other) for state in states)
            if key != other and not is_known and not (key[1:3] == other[1:3] and is_return):
                yield key, other


def _seat(game: Part) -> tuple[Any, Any]:
    return game.get(_ROUND), game.get(_BOARD)


def _claims(key: Key, game: Part) -> Iterator[object]:
    """What there is only one of: a pair's meeting, a player's game in a round, a match's board."""
    yield key[1:3]
    if _ROUND in game:
        yield from ((game[_ROUND], player) for player in key[1:3] if player)
    if _BOARD in game and all(teams := _teams(game)):
        yield teams, *_time(game), game[_BOARD], game.get(_LEG)


def _teams(game: Mapping[Key, Any]) -> frozenset[Any]:
    return frozenset((game.get(("first_team",)), game.get(("second_team",))))


def paired(facts: Part, keys: tuple[Key, Key]) -> bool:
    """Makes one game of a board for which each captain has named his own player."""
    one, other = (game_of(key, facts[key]) for key in keys)
    if one.white is None:
        one, other = other, one
    is_halved = one.white and other.black and not (one.black or other.white)
    if not is_halved or one.result or other.result or one.white == other.black:
        return False
    if (one.white_team, one.board) != (other.white_team, other.board) or not one.white_team:
        return False
    for key in keys:
        del facts[key]
    game = replace(one, black=other.black)
    facts[place_of(game)] = game_facts(game)
    return True


def drop(facts: Part, game: Key) -> None:
    """In an own list, its opponent goes with it."""
    del facts[game]
    for player in {*game[1:3]} - {facts[OWNER]} if OWNER in facts else ():
        if not any(player in key[1:3] for key in _games(facts)):
            facts.pop((PLAYER, player), None)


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
