"""The club, as the user gave it. Every rating of ours is derived from these values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from pydwz.club.event import Event, gone
from pydwz.club.person import Person
from pydwz.club.ratings.overview import Ratings
from pydwz.formats.reading import check_count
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
    """

    people: Mapping[str, Person] = field(default_factory=dict)
    events: Mapping[str, Event] = field(default_factory=dict)
    name: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    unread: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_count(len(self.people), MAX_PEOPLE, "Personen", "people")
        check_count(len(self.events), MAX_EVENTS, "Turniere", "events")
        games = sum(len(event.tournament.games) for event in self.events.values())
        check_count(games, MAX_GAMES, "Partien", "games")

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
        return self._events_by_person.get(person, [])

    @cached_property
    def _events_by_person(self) -> dict[str, list[Event]]:
        events: dict[str, list[Event]] = {}
        for event in self.events.values():
            for person in event.people.values():
                events.setdefault(person, []).append(event)
        return events

    def having(self, *values: Person | Event) -> Club:
        """With these people and events, each in the place of the one with its id."""
        people, events = dict(self.people), dict(self.events)
        for value in values:
            kept: dict[str, Any] = people if isinstance(value, Person) else events
            if kept.get(value.id) != value:
                kept[value.id] = value
        return replace(self, people=people, events=events)

    def without(self, *values: Person | Event) -> Club:
        people, events = dict(self.people), dict(self.events)
        for value in values:
            del (people if isinstance(value, Person) else events)[value.id]
        return replace(self, people=people, events=events)

    def answering(self, answers: Mapping[str, str]) -> Club:
        return replace(self, answers={**self.answers, **answers})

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
