"""Events and the club, as the user gave them. Every rating of ours is derived from these values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydwz.club.person import Figure, Person
from pydwz.difference import Official
from pydwz.formats.reading import check_count
from pydwz.model import (
    Player,
    Tabular,
    Tournament,
)
from pydwz.text import Text, refusal

if TYPE_CHECKING:
    from pydwz.club.ratings.chain import Ratings

MAX_PEOPLE = 50_000
MAX_EVENTS = 100_000
MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class Event:
    """A tournament in the record. All keys are ids of its players; `people` says who they are.

    `owner` marks one player's own list of games, which rates nobody else.
    `source` is what the files said: where `tournament` differs, that is the user's own edit.
    `pinned` players start from the event's DWZ, whatever the chain has.
    `official` is what was published for a player, and `sheets` how the portal arrived at it.
    `order` decides among events that end on one day. `settings` is plain JSON for prize groups,
    tie-breaks, the report and the like.
    """

    id: str
    tournament: Tournament
    people: Mapping[str, str] = field(default_factory=dict)
    rated: bool = True
    elo_rated: bool = False
    owner: str | None = None
    source: Tournament | None = None
    pinned: tuple[str, ...] = ()
    official: Mapping[str, Figure] = field(default_factory=dict)
    sheets: Mapping[str, Official] = field(default_factory=dict)
    order: int = 0
    notes: tuple[Text, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        named = {*self.people, *self.pinned, *self.official, *self.sheets, self.owner} - {None}
        if not named <= self.players.keys():
            raise gone()
        if len(set(self.people.values())) < len(self.people):
            raise refusal(
                f"In „{self.label.de}“ stünde eine Person zweimal.",
                f'One person would be in "{self.label.en}" twice.',
            )

    @property
    def partial(self) -> bool:
        return self.owner is not None

    @property
    def label(self) -> Text:
        name, end = self.tournament.name, self.tournament.end
        if name:
            return Text(name, name)
        if end:
            return Text(f"Turnier vom {end:%d.%m.%Y}", f"Event of {end}")
        return Text("Turnier ohne Namen", "Unnamed event")

    def running(self, today: date) -> bool:
        games, end = self.tournament.games, self.tournament.end
        is_open = any((g.result is None or g.tried) and g.white and g.black for g in games)
        return end is None or end > today or is_open

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player.id: player for player in self.tournament.players}

    @cached_property
    def linked_players(self) -> list[tuple[Player, str]]:
        """The players in order, each with his person's id or an empty one."""
        return [(player, self.people.get(player.id, "")) for player in self.tournament.players]

    @cached_property
    def player_of(self) -> dict[str, str]:
        """The players' ids by those of their people."""
        return {person: player for player, person in self.people.items()}

    @cached_property
    def memo(self) -> dict[str, Any]:
        """What was derived from this value, which thereby lasts for as long as it is unchanged."""
        return {}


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

    def ratings(self, today: date) -> Ratings:
        """The chain. `today` stands in for missing end dates and tells if the uplift has come."""
        from pydwz.club.ratings.chain import Ratings

        if today not in self._ratings:
            self._ratings[today] = Ratings(self, today)
        return self._ratings[today]

    @cached_property
    def _ratings(self) -> dict[date, Ratings]:
        return {}

    def records(self, today: date | None = None) -> list[dict[str, Any]]:
        """One flat dict for each person, by name."""
        return self.ratings(today or date.today()).records()

    def shown_records(self) -> list[dict[str, Any]]:
        return self.ratings(date.today()).shown_records()


def gone() -> ValueError:
    return refusal(
        "Diesen Eintrag gibt es nicht oder nicht mehr.", "There is no such entry, or no longer."
    )
