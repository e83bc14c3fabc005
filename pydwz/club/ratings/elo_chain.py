"""The Elo through a club's events. FIDE rates by the month, from the list in force at a start."""

from __future__ import annotations

from bisect import bisect_right, insort
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from operator import itemgetter
from typing import NamedTuple, Protocol

from pydwz import elo
from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.elo import RULE_SETS, EloPlayer, EloRecord
from pydwz.elo.factor import factor
from pydwz.elo.tables import rounded
from pydwz.model import Player, Tournament

_SINCE = itemgetter(0)


class PlacedEvent(Protocol):
    """An event as the DWZ's chain has placed it."""

    @property
    def event(self) -> Event: ...
    @property
    def end(self) -> date: ...
    @property
    def tournament(self) -> Tournament: ...


class EloStep(NamedTuple):
    """`ours` is the next list's figure if no further event ends that month."""

    before: EloPlayer
    ours: EloPlayer
    after: EloPlayer


class EloTrack:
    """One person's lists, and his `steps` by event. We give no initial Elo."""

    def __init__(self, person: Person) -> None:
        self.steps: dict[str, EloStep] = {}
        self.now = replace(person.elo or EloPlayer(None), born=person.born)
        self._lists = [(date.min, self.now)]
        self._had: set[int | None] = {None}
        self._ahead = [(f.day or date.min, f.elo, f.listed) for f in person.figures if f.elo]
        self._ahead.sort(reverse=True)
        self._month: list[tuple[EloPlayer, EloRecord]] = []
        self._base = self.now

    def advance(self, day: date) -> None:
        while self._ahead and self._ahead[-1][0] <= day:
            since, rating, may_lag = self._ahead.pop()
            if not (may_lag and rating in self._had):
                self._publish(since, rating)

    def in_force(self, start: date, told: Player) -> EloPlayer:
        """A file's Elo that he never had with us is from events elsewhere."""
        listed = self._lists[bisect_right(self._lists, start, key=_SINCE) - 1][1]
        rating = listed.elo if told.elo in self._had and listed.elo else told.elo
        return replace(listed, elo=rating, k=told.elo_k or listed.k)

    def add(self, event: str, start: date, before: EloPlayer, record: EloRecord) -> None:
        if before.elo not in self._had:
            self._publish(start, before.elo)
        since = elo.in_force_from(record.end)
        if self._month and elo.in_force_from(self._month[0][1].end) != since:
            self._month, self._base = [], self.now
        if record.factor and self._base.elo:
            self._month.append((before, record))
            self.now = self._after_month()
            self._had.add(self.now.elo)
            insort(self._lists, (since, self.now), key=_SINCE)
        self.steps[event] = EloStep(before, self.now, self.now)

    def correct(self, event: str, end: date, rating: int) -> None:
        """An official Elo for an event holds from its end."""
        step = self.steps.get(event, EloStep(self.now, self.now, self.now))
        self._publish(end, rating)
        self.steps[event] = step._replace(after=self.now)

    def _publish(self, day: date, rating: int | None) -> None:
        self.now = self._base = replace(self.now, elo=rating)
        self._month = []
        self._had.add(rating)
        self._lists = [*(entry for entry in self._lists if entry[0] <= day), (day, self.now)]

    def _after_month(self) -> EloPlayer:
        """The month's sum is rounded once, and all its games count towards the limit on K."""
        base, rules = self._base, RULE_SETS[-1]
        games, change = sum(record.counted for _, record in self._month), 0
        for before, record in self._month:
            k = factor(before, before.elo or 0, record.end.year, games, record.rules or rules).used
            change += k * (50 * record.halves - (record.expected_hundredths or 0))
        peak = base.elo or 0
        rating = peak + rounded(change, 100)
        so_far = None if base.games_so_far is None else base.games_so_far + games
        after = replace(base, elo=rating if rating >= rules.floor else None, games_so_far=so_far)
        if peak < rules.junior_rating:
            return after
        top = bool(base.reached_2400) or peak >= rules.top_rating
        return replace(after, reached_2300=True, reached_2400=top)


class EloChain:
    """Only events that are `elo_rated` move an Elo."""

    def __init__(self, people: Mapping[str, Person], events: Mapping[str, PlacedEvent]) -> None:
        self._people, self._events = people, events
        self._tracks: dict[str, EloTrack] = {}
        self._evaluations: dict[str, elo.EloEvaluation] = {}
        for rated in events.values():
            event = rated.event
            if event.elo_rated:
                self._rate(event, rated.end)
            for player, figure in event.official.items():
                if figure.elo and player in event.people:
                    track = self._track(event.people[player], rated.end)
                    track.correct(event.id, rated.end, figure.elo)

    def track(self, person: str) -> EloTrack:
        return self._track(person, date.max)

    def start(self, event: Event, player: str) -> EloPlayer:
        """One of the event's people as the list in force at its start has him."""
        end = self._events[event.id].end
        start = min(event.tournament.start or end, end)
        track = self._track(event.people[player], start)
        if event.elo_rated and event.id in track.steps:
            return track.steps[event.id].before
        return track.in_force(start, event.players[player])

    def starts(self, event: Event) -> dict[str, EloPlayer]:
        return {player: self.start(event, player) for player in event.people}

    def evaluation(self, event: Event) -> elo.EloEvaluation:
        if event.id not in self._evaluations:
            rated, starts = self._events[event.id], self.starts(event)
            players = (
                _entered(player, starts[player.id], rated.end) if player.id in starts else player
                for player in rated.tournament.players
            )
            tournament = replace(rated.tournament, players=tuple(players))
            self._evaluations[event.id] = elo.evaluate(tournament, today=rated.end)
        return self._evaluations[event.id]

    def _track(self, person: str, day: date) -> EloTrack:
        if person not in self._tracks:
            self._tracks[person] = EloTrack(self._people[person])
        self._tracks[person].advance(day)
        return self._tracks[person]

    def _rate(self, event: Event, end: date) -> None:
        starts, records = self.starts(event), self.evaluation(event)
        for player, person in event.people.items():
            if event.owner in (None, player):
                start = min(event.tournament.start or end, end)
                self._track(person, end).add(event.id, start, starts[player], records[player])


def _entered(player: Player, start: EloPlayer, end: date) -> Player:
    """A tournament's player has no place for the facts that decide K, so K is stated."""
    k, rules = start.k, elo.rules_on(end)
    if start.elo and rules and (start.reached_2400, start.games_so_far) != (None, None):
        k = factor(start, start.elo, end.year, 0, rules).listed
    return replace(player, elo=start.elo, elo_k=k)
