"""What is looked up in a record. Each part is built when first needed, and outlasts additions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.matching.directory import Key, keys_of
from pydwz.matching.marks import end_mark, marks
from pydwz.matching.sketch import Sketch

K = TypeVar("K")
V = TypeVar("V")
Filing = Callable[[Person | Event], Iterable[Key]]
Drawers = dict[Key, dict[str, None]]


def sketches(event: Event) -> list[Sketch]:
    """As it is, and as its sources told it."""
    if "sketches" not in event.memo:
        own, source = event.tournament, event.source
        versions = (own, source) if source and source != own else (own,)
        event.memo["sketches"] = [Sketch(version, own.name) for version in versions]
    return list(event.memo["sketches"])


def of_people(value: Person | Event) -> Iterable[Key]:
    return keys_of(value.player) if isinstance(value, Person) else ()


def of_events(value: Person | Event) -> Iterable[Key]:
    if isinstance(value, Person):
        return ()
    found = (mark for sketch in sketches(value) for mark in marks(sketch))
    return *found, end_mark(value.told_end)


def of_names(value: Person | Event) -> Iterable[Key]:
    return ((name,) for name in value.names) if isinstance(value, Event) else ()


class Index:
    def __init__(self, people: Mapping[str, Person], events: Mapping[str, Event]) -> None:
        self._people, self._events = people, events
        self._drawers: dict[Filing, Drawers] = {}

    def under(self, filing: Filing, keys: Iterable[Key]) -> list[str]:
        """The ids that are filed under these keys, or once were: drawers are only added to.

        So a record shares them with those made from it, and an edit has nothing to copy.
        """
        values = self._people if filing is of_people else self._events
        if filing not in self._drawers:
            self._drawers[filing] = _filed({}, filing, values.values())
        drawers = self._drawers[filing]
        return [
            id_ for id_ in {id_: 0 for key in keys for id_ in drawers.get(key, ())} if id_ in values
        ]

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
        values = [*filter(None, (*new_events.values(), *(new for _, new in touched.values())))]
        index._drawers = {by: _filed(drawers, by, values) for by, drawers in self._drawers.items()}
        if "survivors" in built and not any(
            p and p.merged for pair in touched.values() for p in pair
        ):
            index.survivors = self.survivors
        return index


def _filed(drawers: Drawers, filing: Filing, values: Iterable[Person | Event]) -> Drawers:
    for value in values:
        for key in filing(value):
            drawers.setdefault(key, {})[value.id] = None
    return drawers


def _joined(known: dict[K, list[V]], added: dict[K, list[V]]) -> dict[K, list[V]]:
    return (
        known | {key: known.get(key, []) + more for key, more in added.items()} if added else known
    )
