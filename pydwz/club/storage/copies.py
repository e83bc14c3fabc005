"""Two copies of a club, joined by their history."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.club.storage.clashes import clashes, is_played, twice_entered, with_boards_following
from pydwz.club.storage.facts import LINK, Key, Part, assembled, event_of, facts_of, person_of, put
from pydwz.club.storage.history import (
    EVENT,
    HEAD,
    NO_HISTORY,
    ORDERED,
    PERSON,
    History,
    filed_as,
)
from pydwz.club.storage.identities import Aliases
from pydwz.club.storage.join import OURS, THEIRS, Decide, Divergence, Join
from pydwz.club.storage.mergers import relinked, survivors_of, with_merger, with_same_entrants

BOTH = 2
# For an event's id, its facts, a game from either side and the side whose game alone is played:
# the side whose game is to stay, or BOTH.
Choose = Callable[[str, Part, tuple[Key, Key], int | None], int]


class Copies:
    """`clubs` are both as they are compared. `survivors` has the mergers that only one knew."""

    def __init__(self, ours: Club, theirs: Club) -> None:
        self.clubs, self.survivors = with_same_entrants(ours, theirs), survivors_of(ours, theirs)
        self._predates_history = theirs.predates_history

    def joined(self, decide: Decide, choose: Choose) -> Club:
        """Somebody whom one side removed stays if an event needs him, and is then whole again."""
        self._decide, self._choose = decide, choose
        self._history: dict[str, History] = {}
        events = self._each(EVENT, [club.events for club in self.clubs], set())
        needed = {person for event in events.values() for person in event.player_of}
        for other, kept in list(self.survivors.items()):
            if any({other, kept} <= event.player_of.keys() for event in events.values()):
                # They have met since, so they are two.
                del self.survivors[other]
            else:
                self.clubs[:] = with_merger(self.clubs, other, kept)
                needed.add(kept)
        ours, theirs = self.clubs
        people = self._each(PERSON, [club.people for club in self.clubs], needed)
        for key in {**ours.history, **theirs.history}.keys() - {filed_as(HEAD), *self._history}:
            join = Join("", [club.history.get(key, NO_HISTORY) for club in self.clubs], decide)
            self._history[key] = join.versions.history(Aliases())
        join = Join(HEAD, [club.history_of(HEAD) for club in self.clubs], decide)
        head = assembled(join.fact((), (ours.head_facts, theirs.head_facts)))
        self._history[filed_as(HEAD)] = join.versions.history(Aliases())
        club = Club(
            people,
            events,
            head.get("name", ""),
            head.get("answers", {}),
            {**theirs.unread, **ours.unread},
            {key: each for key, each in sorted(self._history.items()) if each != NO_HISTORY},
        )
        for other, kept in self.survivors.items():
            club = relinked(club, other, kept)
        for having, lacking in (self.clubs, self.clubs[::-1]):
            for id_ in people.keys() - lacking.people.keys():
                # One who is needed and not cared for may just have been taken out of an event.
                if lacking.knows(people[id_]) and (id_ not in needed or people[id_].is_cared_for):
                    club = _in_his_events_again(club, having, id_)
        return unmerged(club)

    def _each(self, kind: str, sides: list[Any], needed: set[str]) -> dict[str, Any]:
        ids = dict.fromkeys((*sides[OURS], *sides[THEIRS]))
        values = ((id_, (sides[OURS].get(id_), sides[THEIRS].get(id_))) for id_ in ids)
        joined = ((id_, self._one(kind + id_, both, id_ in needed)) for id_, both in values)
        return {id_: value for id_, value in joined if value}

    def _one(self, subject: str, values: tuple[Any, Any], is_needed: bool) -> Any:
        key = filed_as(subject)
        histories = [club.history.get(key, NO_HISTORY) for club in self.clubs]
        having = OURS if values[OURS] else THEIRS
        value, history = values[having], histories[having]
        is_unheard_of = None in values and histories[1 - having] == NO_HISTORY
        if is_unheard_of and having == THEIRS and not is_needed:
            if self._decide(Divergence(subject, (), (None, Part()), THEIRS)) == OURS:
                value, history = None, NO_HISTORY
        elif not is_unheard_of and (values[0], histories[0]) != (values[1], histories[1]):
            value, history = self._by_facts(subject, values, histories, is_needed)
        self._history[key] = history
        return value

    def _by_facts(
        self, subject: str, values: tuple[Any, Any], histories: list[History], is_needed: bool
    ) -> tuple[Person | Event | None, History]:
        states = [facts_of(v, h.aliases) for v, h in zip(values, histories, strict=True)]
        join = Join(subject, histories, self._decide, self._predates_history)
        forced = states.index(None) ^ 1 if is_needed and None in states else None
        joined = join.fact((), (states[OURS], states[THEIRS]), forced)
        if joined is None:
            return None, join.versions.history(Aliases())
        for value, history, state in zip(values, histories, states, strict=True):
            if (
                state == joined
                and state
                and _lists(state) == _lists(joined)
                and not history.aliases.lent
            ):
                return _with_own(value, values[OURS]), join.versions.history(
                    replace(history.aliases, lent=None)
                )
        id_ = subject.partition("/")[2]
        if subject.startswith(PERSON):
            value, aliases = _with_own(person_of(id_, joined), values[OURS]), Aliases()
        else:
            value, aliases = event_of(id_, self._consistent(id_, joined, states))
        join.versions.record((), joined, facts_of(value, aliases))
        return value, join.versions.history(aliases)

    def _consistent(self, id_: str, joined: Part, either: list[Part | None]) -> Part:
        states = [state or Part() for state in either]
        facts = with_boards_following(joined, states)
        while twice := twice_entered(facts, states[OURS]):
            person, *entrants = twice
            path, values = (("entrant", person),), (entrants[OURS], entrants[THEIRS])
            side = self._decide(Divergence(EVENT + id_, path, values, None))
            other = entrants[1 - side]
            facts[other], link = Part(facts[other]), states[side].get(other, {}).get(LINK)
            put(facts[other], LINK, link if link != person else None)
        for games in list(clashes(facts, states)):
            if all(game in facts for game in games):
                played = [is_played(game, facts) for game in games]
                alone = played.index(True) if sum(played) == 1 else None
                if (side := self._choose(id_, facts, games, alone)) != BOTH:
                    del facts[games[1 - side]]
        return facts


def _lists(facts: Part) -> list[Key]:
    return sorted((key for key in facts if key[0] in ORDERED), key=lambda key: key[0])


def _with_own(value: Person | Event, ours: Any) -> Person | Event:
    """With what belongs to this device."""
    if isinstance(value, Person) and ours and ours.candidates != value.candidates:
        return replace(value, candidates=ours.candidates)
    return value


def _in_his_events_again(club: Club, having: Club, person: str) -> Club:
    """Deleting him took his own lists along, and his place in whole events."""
    for theirs in having.events_of(person):
        player, event = theirs.player_of[person], club.events.get(theirs.id)
        if event is None and theirs.owner == player:
            club = club.having(theirs)
        elif event and person not in event.player_of:
            fields: dict[str, Any] = {
                name: {player: getattr(theirs, name)[player], **getattr(event, name)}
                for name in ("people", "official", "sheets")
                if player in getattr(theirs, name) and player in event.players
            }
            club = club.having(replace(event, **fields))
    return club


def unmerged(club: Club) -> Club:
    """Nobody who is in the record counts as merged into another."""
    people = club.people
    return club.having(
        *(
            replace(person, merged=tuple(id_ for id_ in person.merged if id_ not in people))
            for person in people.values()
            if any(id_ in people for id_ in person.merged)
        )
    )
