"""Two copies of a club, joined by their history."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.club.storage import clashes
from pydwz.club.storage.facts import (
    LINK,
    OWNER,
    Key,
    Part,
    assembled,
    event_of,
    facts_of,
    person_of,
    put,
)
from pydwz.club.storage.history import (
    EVENT,
    HEAD,
    NO_HISTORY,
    ORDERED,
    PERSON,
    History,
    Versions,
    filed_as,
)
from pydwz.club.storage.identities import Aliases
from pydwz.club.storage.join import OURS, THEIRS, Decide, Divergence, Join
from pydwz.club.storage.mergers import relinked, survivors_of, with_merger, with_same_entrants

BOTH = 2
# For an event's id, its facts, a game from either side and the side whose game alone is played:
# the side whose game is to stay, or BOTH.
Choose = Callable[[str, Part, tuple[Key, Key], int | None], int]
_END = (("tournament", "end"),)


def joined(ours: Club, theirs: Club, decide: Decide, choose: Choose) -> tuple[Club, dict[str, str]]:
    """The club, and for each person whom only one copy had merged, the one whom he is now."""
    joining = _Joining(with_same_entrants(ours, theirs), decide, choose, theirs.predates_history)
    events = joining.events()
    needed = {person for event in events.values() for person in event.player_of}
    mergers = {
        other: kept
        for other, kept in survivors_of(ours, theirs).items()
        # Two who have met since are two.
        if not any({other, kept} <= event.player_of.keys() for event in events.values())
    }
    for other, kept in mergers.items():
        joining.clubs = with_merger(joining.clubs, other, kept)
    people = joining.people(needed | set(mergers.values()))
    head = joining.head()
    name, answers = head.get("name", ""), head.get("answers", {})
    club = Club(people, events, name, answers, {**theirs.unread, **ours.unread}, joining.history())
    for other, kept in mergers.items():
        club = relinked(club, other, kept)
    for having, lacking in (joining.clubs, joining.clubs[::-1]):
        for person in (people[id_] for id_ in people.keys() - lacking.people.keys()):
            if lacking.knows(person) and person.is_cared_for:
                club = _in_his_events_again(club, having, person.id)
    return unmerged(club), mergers


class _Joining:
    def __init__(self, clubs: list[Club], decide: Decide, choose: Choose, is_old: bool) -> None:
        self.clubs, self.decide, self.choose, self.predates_history = clubs, decide, choose, is_old
        self._histories: dict[str, History] = {}

    def events(self) -> dict[str, Event]:
        both = _side_by_side(*(club.events for club in self.clubs))
        events = ((id_, self._one(EVENT + id_, values)) for id_, values in both.items())
        return {id_: event for id_, event in events if event}

    def people(self, needed: set[str]) -> dict[str, Person]:
        """One whom a copy has removed stays if an event needs him. A guest is worth no question."""
        people = {}
        for id_, values in _side_by_side(*(club.people for club in self.clubs)).items():
            side = None
            if None in values:
                lacking, person = values.index(None), values[OURS] or values[THEIRS]
                if id_ in needed:
                    side = 1 - lacking
                elif self.clubs[lacking].knows(person) and not person.is_cared_for:
                    side = lacking if self._has_removed_guest(lacking, person) else 1 - lacking
            if person := self._one(PERSON + id_, values, side):
                candidates = (values[OURS] or person).candidates
                is_same = candidates == person.candidates
                people[id_] = person if is_same else replace(person, candidates=candidates)
        return people

    def _has_removed_guest(self, lacking: int, person: Person) -> bool:
        """Not if the other copy knows of that removal, and has him back."""
        subject = PERSON + person.id
        versions = [Versions(subject, club.history_of(subject)) for club in self.clubs]
        return not versions[lacking].of((), None) <= versions[1 - lacking].replaced

    def head(self) -> dict[str, Any]:
        states = self.clubs[OURS].head_facts, self.clubs[THEIRS].head_facts
        join = Join(HEAD, states, [club.history_of(HEAD) for club in self.clubs], self.decide)
        head = assembled(join.result())
        self._histories[filed_as(HEAD)] = join.versions.history(Aliases())
        return head

    def history(self) -> dict[str, History]:
        """With the traces of what neither copy holds."""
        ours, theirs = (club.history for club in self.clubs)
        for key in (ours.keys() | theirs.keys()) - self._histories.keys():
            traces = [history.get(key, NO_HISTORY) for history in (ours, theirs)]
            join = Join("", (None, None), traces, self.decide)
            self._histories[key] = join.versions.history(Aliases())
        return {key: each for key, each in sorted(self._histories.items()) if each != NO_HISTORY}

    def _one(self, subject: str, values: tuple[Any, Any], side: int | None = None) -> Any:
        histories = [club.history_of(subject) for club in self.clubs]
        having = OURS if values[OURS] else THEIRS
        value, history = values[having], histories[having]
        if None in values and histories[1 - having] == NO_HISTORY:
            is_offered = having == THEIRS and side is None
            if is_offered and self.decide(Divergence(subject, (), (None, Part()), THEIRS)) == OURS:
                value, history = None, NO_HISTORY
        elif (values[OURS], histories[OURS]) != (values[THEIRS], histories[THEIRS]):
            value, history = self._by_facts(subject, values, histories, side)
        self._histories[filed_as(subject)] = history
        return value

    def _by_facts(
        self, subject: str, values: tuple[Any, Any], histories: list[History], side: int | None
    ) -> tuple[Person | Event | None, History]:
        def decide(divergence: Divergence) -> int:
            if divergence.path == _END and divergence.later is None and all(divergence.values):
                # The day of the last game so far gives way to a later one, and to a stated end.
                ends = [(bool(v.tournament.stated_end), v.tournament.end) for v in values]
                if not (ends[OURS][0] and ends[THEIRS][0]):
                    return ends.index(max(ends))
            return self.decide(divergence)

        ours, theirs = (facts_of(v, h.aliases) for v, h in zip(values, histories, strict=True))
        join = Join(subject, (ours, theirs), histories, decide, self.predates_history)
        if (facts := join.result(side)) is None:
            return None, join.versions.history(Aliases())
        for value, history, state in zip(values, histories, (ours, theirs), strict=True):
            if state == facts and _lists(facts) == _lists(state) and not history.aliases.lent:
                return value, join.versions.history(replace(history.aliases, lent=None))
        id_ = subject.partition("/")[2]
        if subject.startswith(PERSON):
            value, aliases = person_of(id_, facts), Aliases()
        else:
            states = [ours or Part(), theirs or Part()]
            value, aliases = event_of(id_, self._consistent(id_, facts, states))
        join.versions.record((), facts, facts_of(value, aliases))
        return value, join.versions.history(aliases)

    def _consistent(self, id_: str, joined: Part, states: list[Part]) -> Part:
        facts = clashes.with_boards_following(joined, states)
        while twice := clashes.twice_entered(facts, states[OURS]):
            person, *entrants = twice
            path, values = (("entrant", person),), (entrants[OURS], entrants[THEIRS])
            side = self.decide(Divergence(EVENT + id_, path, values, None))
            other = entrants[1 - side]
            facts[other], link = Part(facts[other]), states[side].get(other, {}).get(LINK)
            put(facts[other], LINK, link if link != person else None)
        for games in list(clashes.rivals(facts, states)):
            if all(game in facts for game in games) and not clashes.paired(facts, games):
                played = [clashes.is_played(game, facts) for game in games]
                alone = played.index(True) if sum(played) == 1 else None
                side = self.choose(id_, facts, games, None if OWNER in facts else alone)
                if side != BOTH:
                    clashes.drop(facts, games[1 - side])
        return facts


def _side_by_side(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {id_: (ours.get(id_), theirs.get(id_)) for id_ in (*ours, *theirs)}


def _lists(facts: Any) -> list[Key]:
    return sorted((key for key in facts if key[0] in ORDERED), key=lambda key: key[0])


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
