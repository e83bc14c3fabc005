"""What one of two copies knows to be one person or entrant, while the other has two."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.club.storage.facts import ITEM, Key, Part, as_text, facts_of, person_facts, person_of
from pydwz.club.storage.history import PERSON, Versions, subject_of
from pydwz.model.renaming import renumbered


def with_same_entrants(ours: Club, theirs: Club) -> list[Club]:
    """Both, with one id for somebody who entered an event on both devices."""
    clubs = [ours, theirs]
    for id_ in ours.events.keys() & theirs.events.keys():
        both = ours.events[id_], theirs.events[id_]
        for side, (event, other) in enumerate((both, both[::-1])):
            if event.people != other.people and (ids := _lower_ids(event, other)):
                clubs[side] = clubs[side].having(with_player_ids(event, ids))
    return clubs


def with_merger(clubs: list[Club], other: str, kept: str) -> list[Club]:
    """Both without the other. What was entered for him where he was not yet merged goes over."""
    clubs, side = list(clubs), 0 if other in clubs[0].people else 1
    person = clubs[side].people[other]
    edits = unseen(person, clubs[side], clubs[1 - side])
    clubs[side] = clubs[side].without(person)
    holder = side if kept in clubs[side].people else 1 - side
    survivor = clubs[holder].people[kept]
    facts = Part(person_facts(survivor) | edits)
    facts.pop(_merger(kept), None)
    survivor = replace(person_of(kept, facts), candidates=survivor.candidates)
    clubs[holder] = clubs[holder].having(survivor)
    return clubs


def _merger(other: str) -> Key:
    return "merged", ITEM, as_text(other)


def survivors_of(ours: Club, theirs: Club) -> dict[str, str]:
    """For each person whom only one copy has merged into another, the one whom he is now."""
    mergers = {
        other: kept.id
        for ahead, behind in ((ours, theirs), (theirs, ours))
        for kept in ahead.people.values()
        for other in kept.merged
        if other in behind.people and other not in ahead.people
        if not _is_taken_back(ahead, behind, kept.id, other)
    }
    survivors = {}
    for other in sorted(mergers):
        way = [other]
        while way[-1] in mergers and way[-1] not in way[:-1]:
            way.append(mergers[way[-1]])
        # Each copy may have merged the one into the other.
        kept = min(way[way.index(way[-1]) :])
        if kept != other:
            survivors[other] = kept
    return survivors


def _is_taken_back(ahead: Club, behind: Club, kept: str, other: str) -> bool:
    own, theirs = (Versions(PERSON + kept, c.history_of(PERSON + kept)) for c in (ahead, behind))
    return own.of((_merger(other),), other) <= theirs.replaced


def unseen(value: Person | Event, club: Club, other: Club) -> dict[Key, Any]:
    """Those of its facts in the one club that the other, which has removed it, never had."""
    subject = subject_of(value)
    history, seen = club.history_of(subject), Versions(subject, other.history_of(subject)).replaced
    facts = Versions(subject, history).within((), facts_of(value, history.aliases) or Part())
    return {path[-1]: told for path, told, versions in facts if not versions <= seen}


def relinked(club: Club, old: str, new: str) -> Club:
    """With the new id of a person in his events."""
    events = [
        replace(event, people={**event.people, event.player_of[old]: new})
        for event in club.events_of(old)
    ]
    return club.having(*events)


def _lower_ids(event: Event, other: Event) -> dict[str, str]:
    """For those who entered the event on both devices, each time under an id of its own."""
    pairs = ((own, other.player_of.get(person)) for own, person in event.people.items())
    return {
        own: theirs
        for own, theirs in pairs
        if theirs and theirs < own and theirs not in event.players and own not in other.players
    }


def with_player_ids(event: Event, ids: Mapping[str, str]) -> Event:
    def new(id_: Any) -> Any:
        return ids.get(id_, id_)

    def rekeyed(told: Mapping[str, Any]) -> dict[str, Any]:
        return {new(id_): value for id_, value in told.items()}

    return replace(
        event,
        tournament=renumbered(event.tournament, ids),
        source=event.source and renumbered(event.source, ids),
        people=rekeyed(event.people),
        official=rekeyed(event.official),
        sheets=rekeyed(event.sheets),
        pinned=tuple(sorted(map(new, event.pinned))),
        owner=new(event.owner),
    )
