"""The club, as the user gave it. Every rating of ours is derived from these values."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cached_property
from typing import Any

from pydwz.club.event import Event, gone
from pydwz.club.person import Person
from pydwz.club.ratings.overview import Ratings
from pydwz.club.storage.facts import Part, split
from pydwz.club.storage.history import (
    EVENT,
    HEAD,
    NO_HISTORY,
    History,
    Versions,
    file,
    filed_as,
    recorded,
    subject_of,
)
from pydwz.club.storage.identities import Aliases
from pydwz.club.storage.index import Index, of_events, of_names, of_people
from pydwz.formats.reading import check_count
from pydwz.matching.directory import Key
from pydwz.model import (
    Tabular,
)

MAX_PEOPLE = 50_000
MAX_EVENTS = 100_000
MAX_GAMES = 1_000_000


@dataclass(frozen=True, repr=False)
class Club(Tabular):
    """The record. `answers` are remembered choices, such as the columns of a table.

    `unread` holds stored documents that could not be read, so that saving does not erase them.
    `history` has the versions of what was changed or removed; a file of format 1 predates it.
    Clubs that hold the same are equal, however they came to.
    """

    people: Mapping[str, Person] = field(default_factory=dict)
    events: Mapping[str, Event] = field(default_factory=dict)
    name: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    unread: Mapping[str, Any] = field(default_factory=dict)
    history: Mapping[str, History] = field(default_factory=dict, compare=False)
    predates_history: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        check_count(len(self.people), MAX_PEOPLE, "Personen", "people")
        check_count(len(self.events), MAX_EVENTS, "Turniere", "events")
        check_count(self._index.games, MAX_GAMES, "Partien", "games")

    @property
    def caption(self) -> str:
        return f"{len(self.people)} people, {len(self.events)} events"

    def person(self, id_: str) -> Person:
        if id_ not in self.people:
            raise gone()
        return self.people[id_]

    def event(self, id_: str) -> Event:
        if id_ not in self.events:
            raise gone()
        return self.events[id_]

    def events_of(self, person: str) -> list[Event]:
        return self._index.events.get(person, [])

    def lists_of(self, person: str) -> list[Event]:
        """His own lists of games."""
        return self._index.lists.get(person, [])

    def people_under(self, keys: Collection[Key]) -> list[Person]:
        """Those whom the matcher files under one of these keys."""
        return [self.people[id_] for id_ in self._index.under(of_people, keys)]

    def events_under(self, keys: Collection[Key]) -> list[str]:
        """The ids of the events with one of these `marks`, and maybe of others."""
        return self._index.under(of_events, keys)

    def people_named(self, name: str) -> list[str]:
        """The ids of those whom an event spells so."""
        events = (self.events[id_] for id_ in self._index.under(of_names, [(name,)]))
        return [
            id_ for e in events for player, id_ in e.linked_players if id_ and player.name == name
        ]

    @cached_property
    def _index(self) -> Index:
        return Index(self.people, self.events)

    def having(self, *values: Person | Event) -> Club:
        """With these people and events, each in the place of the one with its id."""
        return self._changed((value, value) for value in values)

    def without(self, *values: Person | Event) -> Club:
        return self._changed((value, None) for value in values)

    def _changed(self, changes: Iterable[tuple[Person | Event, Person | Event | None]]) -> Club:
        """Every edit comes through here, and so into the history."""
        differing = [
            (value, new)
            for value, new in changes
            if (self.people if isinstance(value, Person) else self.events).get(value.id) != new
        ]
        if not differing:
            return self
        people, events, history = dict(self.people), dict(self.events), dict(self.history)
        for value, new in differing:
            kept: dict[str, Any] = people if isinstance(value, Person) else events
            if (old := kept.get(value.id)) == new:
                continue
            key = filed_as(subject_of(value))
            is_returned = new is None and history.get(key, NO_HISTORY).aliases.lent is not None
            # Deleting an event that came as a file of its own is nothing to its sender.
            after = NO_HISTORY if is_returned else recorded(history.get(key, NO_HISTORY), old, new)
            file(history, key, after)
            if new:
                kept[value.id] = new
            else:
                del kept[value.id]
        # Were it built anew each time, a long run of imports would cost the square of its length.
        club = Club.__new__(Club)
        vars(club)["_index"] = self._index.after(people, events, (value for value, _ in differing))
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values.update(people=people, events=events, history=history)
        Club.__init__(club, **values)
        return club

    def answering(self, answers: Mapping[str, str]) -> Club:
        return self.with_head(self.name, {**self.answers, **answers})

    def with_head(self, name: str, answers: Mapping[str, str]) -> Club:
        club, history = replace(self, name=name, answers=answers), dict(self.history)
        versions = Versions(HEAD, self.history_of(HEAD))
        versions.record((), self.head_facts, club.head_facts)
        file(history, filed_as(HEAD), versions.history(Aliases()))
        return replace(club, history=history)

    @property
    def head_facts(self) -> Part:
        return Part(split({"name": self.name or None, "answers": dict(self.answers)}))

    def history_of(self, subject: str) -> History:
        return self.history.get(filed_as(subject), NO_HISTORY)

    def knows(self, value: Person | Event) -> bool:
        """Whether it holds this one, or once did."""
        is_here = value.id in (self.people if isinstance(value, Person) else self.events)
        return is_here or filed_as(subject_of(value)) in self.history

    @property
    def survivors(self) -> dict[str, str]:
        """For each person who was merged into another, the id of that one."""
        return self._index.survivors

    @property
    def taken_ids(self) -> TakenIds:
        return TakenIds(self)

    def ratings(self, today: date) -> Ratings:
        """The chain. `today` stands in for missing end dates and tells if the uplift has come."""
        if today not in self._ratings:
            self._ratings[today] = Ratings(self.people, self.events, today)
        return self._ratings[today]

    @cached_property
    def _ratings(self) -> dict[date, Ratings]:
        return {}

    def records(self, today: date | None = None) -> list[dict[str, Any]]:
        """One flat dict for each person, by name."""
        return self.ratings(today or date.today()).records()

    def shown_records(self) -> list[dict[str, Any]]:
        return self.ratings(date.today()).shown_records()


@dataclass(frozen=True)
class TakenIds:
    """A removed event keeps its id, as the bin or another copy may hold it. A person who comes
    again under his name is the same one, unless he was merged."""

    club: Club
    more: set[str] = field(default_factory=set)

    def __contains__(self, id_: object) -> bool:
        club = self.club
        if any(id_ in ids for ids in (club.people, club.events, club.survivors, self.more)):
            return True
        return bool(club.history) and filed_as(f"{EVENT}{id_}") in club.history

    def add(self, id_: str) -> None:
        self.more.add(id_)
