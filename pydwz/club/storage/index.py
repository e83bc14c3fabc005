"""What is looked up in a record. Each part is built when first needed, and outlasts additions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.matching.directory import Key, keys_of

K = TypeVar("K")
V = TypeVar("V")


class Index:
    def __init__(self, people: Mapping[str, Person], events: Mapping[str, Event]) -> None:
        self._people, self._events = people, events

    @cached_property
    def events(self) -> dict[str, list[Event]]:
        """By the ids of their people."""
        found: dict[str, list[Event]] = {}
        for event in self._events.values():
            for person in event.people.values():
                found.setdefault(person, []).append(event)
        return found

    @cached_property
    def lists(self) -> dict[str, list[Event]]:
        """The partial events, by the ids of their owners."""
        found: dict[str, list[Event]] = {}
        for event in self._events.values():
            if event.owner and event.owner in event.people:
                found.setdefault(event.people[event.owner], []).append(event)
        return found

    @cached_property
    def games(self) -> int:
        return sum(len(event.tournament.games) for event in self._events.values())

    @cached_property
    def people(self) -> dict[Key, list[str]]:
        """Their ids, by what the matcher files them under."""
        found: dict[Key, list[str]] = {}
        for person in self._people.values():
            for key in keys_of(person.player):
                found.setdefault(key, []).append(person.id)
        return found

    @cached_property
    def survivors(self) -> dict[str, str]:
        return {other: person.id for person in self._people.values() for other in person.merged}

    def after(
        self,
        people: Mapping[str, Person],
        events: Mapping[str, Event],
        changed: Iterable[Person | Event],
    ) -> Index:
        """For the record in which these were added, replaced or removed."""
        index, built = Index(people, events), vars(self)
        ids = [(isinstance(value, Person), value.id) for value in changed]
        new_events = {id_: events.get(id_) for is_person, id_ in ids if not is_person}
        if self._events.keys().isdisjoint(new_events):
            added = Index({}, {id_: event for id_, event in new_events.items() if event})
            index.games = self.games + added.games
            for name in built.keys() & {"events", "lists"}:
                vars(index)[name] = _joined(built[name], getattr(added, name))
        touched = {
            id_: (self._people.get(id_), people.get(id_)) for is_person, id_ in ids if is_person
        }
        if all(new and (not old or old.player == new.player) for old, new in touched.values()):
            added = Index({id_: new for id_, (old, new) in touched.items() if new and not old}, {})
            if "people" in built:
                index.people = _joined(self.people, added.people)
        if "survivors" in built and not any(
            p and p.merged for pair in touched.values() for p in pair
        ):
            index.survivors = self.survivors
        return index


def _joined(known: dict[K, list[V]], added: dict[K, list[V]]) -> dict[K, list[V]]:
    return (
        known | {key: known.get(key, []) + more for key, more in added.items()} if added else known
    )
