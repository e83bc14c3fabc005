"""The chain: rated events in the order of their ends, each starting from the results before it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import repeat
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.ratings.batch import Entrants, Outcome, outcomes
from pydwz.club.ratings.cursor import RatingCursor
from pydwz.club.ratings.elo_chain import EloChain
from pydwz.club.ratings.rated_event import RatedEvent
from pydwz.club.ratings.scales import Finding, entered, find_scale
from pydwz.club.ratings.sources import Sources, scale_by_date
from pydwz.club.ratings.steps import Origin, RatingState, Step
from pydwz.dwz import Scale, rules_for, scale_on
from pydwz.dwz.event import lowest_dwz
from pydwz.dwz.scale import converted, stated_scale, stating
from pydwz.model import Player


class Chain:
    """`events` are in the chain's order."""

    def __init__(
        self, people: Mapping[str, Person], events: Mapping[str, Event], today: date
    ) -> None:
        self.people, self.today = people, today
        ordered = self._ordered = sorted(events.values(), key=self._place)
        sources = self._sources = Sources(people, ordered)
        self._cursors = {id_: RatingCursor(person, sources) for id_, person in people.items()}
        rated = {r.event.id: r for wave in _waves(ordered) for r in self._rate(wave)}
        self.events = {event.id: rated[event.id] for event in ordered}
        for cursor in self._cursors.values():
            cursor.finish(today)

    def steps(self, person: str) -> tuple[Step, ...]:
        return tuple(self._cursors[person].steps)

    def as_of(self, day: date) -> Chain:
        return Chain(self.people, {event.id: event for event in self._ordered}, day)

    @cached_property
    def elo(self) -> EloChain:
        return EloChain(self.people, self.events)

    def _end(self, event: Event) -> date:
        end = event.tournament.end or self.today
        return max(end, self.today) if self.comes_last(event) else end

    def comes_last(self, event: Event) -> bool:
        """Whether it is running, with no stated end. One with an official DWZ has been rated.

        A forgotten result must not take an old event under rules that came after all its games.
        """
        if "may come last" not in event.memo:
            is_rated = any(figure.dwz for figure in event.official.values())
            event.memo["may come last"] = not (is_rated or event.tournament.stated_end)
        if not event.memo["may come last"]:
            return False
        last = min(event.tournament.end or self.today, self.today)
        return rules_for(last) == rules_for(self.today) and event.running(self.today)

    def _place(self, event: Event) -> tuple[Any, ...]:
        """Nothing in it depends on when the event was entered."""
        told, end = event.tournament, self._end(event)
        ties = told.end is None, event.order, told.start or end, told.name, event.id
        return self.comes_last(event), end, *ties

    def _rate(self, wave: list[Event]) -> list[RatedEvent]:
        starts = [(event, *self._enter(event)) for event in wave]
        results = iter(outcomes([(event, them) for event, them, *_ in starts if event.rated]))
        rated = []
        for event, entrants, origins, finding in starts:
            unchanged = Outcome(entrants.states, [0] * len(origins))
            outcome = next(results) if event.rated else unchanged
            self._leave(event, entrants, origins, outcome)
            rated.append(RatedEvent(self, event, entrants, origins, finding, outcome.error))
        return rated

    def _enter(self, event: Event) -> tuple[Entrants, list[Origin], Finding]:
        end, partial = self._end(event), event.partial
        cursors, pinned = self._cursors, event.pinned
        for person in event.player_of:
            if (cursor := cursors.get(person)) and end >= cursor.due:
                cursor.advance(end)
        finding = find_scale(event, end, cursors)
        rows, lifted = entered(event, finding.scale, scale_on(end))
        states, born, origins = [], [], []
        for player, person in rows:
            if cursor := cursors.get(person):
                id_ = player.id
                state, origin = cursor.start(player, end, id_ in pinned, id_ in lifted, partial)
                if origin is Origin.UNKNOWN and (told := self._alongside(person, end)):
                    known = replace(player, dwz=told.dwz, index=told.index, dwz_unknown=False)
                    state, origin = cursor.start(known, end, pinned=True)[0], Origin.ALONGSIDE
                born.append(cursor.born or player.born)
            else:
                state = RatingState.of(player)
                origin = Origin.FILE if state.known else Origin.UNKNOWN
                born.append(player.born)
            states.append(state)
            origins.append(origin)
        return Entrants(end, states, born), origins, finding

    def _alongside(self, person: str, end: date) -> Player | None:
        """As he entered a rated event that ends later, but was under way on that day."""
        scale = scale_on(end)
        for other, player in self._sources.entries(person):
            told, last = other.tournament, self._end(other)
            # A file that names only its last day may well have begun after this event.
            is_typed = not (other.source or other.partial)
            began = told.start or (told.end if told.end and not is_typed else date.min)
            own = stated_scale(player) or scale_by_date(other) or scale_on(last)
            if began <= end <= last and own in (scale, Scale.OLD):
                fitted = converted(stating(player, own), scale)
                if fitted.dwz is None or fitted.dwz >= lowest_dwz(rules_for(end)):
                    return fitted
        return None

    def _leave(
        self, event: Event, entrants: Entrants, origins: list[Origin], outcome: Outcome
    ) -> None:
        counts = event.rated and not outcome.error
        cursors, end, owner, published = self._cursors, entrants.end, event.owner, event.official
        rows = zip(event.linked_players, entrants.states, origins, *outcome[:2], strict=True)
        for (player, person), before, origin, ours, games in rows:
            if not (cursor := cursors.get(person)):
                continue
            if not counts or player.non_member or (owner is not None and owner != player.id):
                # Not even the file's DWZ is kept: it may be a blitz rating, or the very fault.
                ours, games = cursor.now, 0
            official = published.get(player.id) if published else None
            after = ours.with_figure(official) if official else ours
            if outcome.error and official and official.dwz and ours.index and not official.index:
                # The federation has rated what we could not.
                after = after._replace(index=ours.index + 1)
            cursor.add(Step(end, before, ours, after, official, event.id, origin, games))
            if counts:
                cursor.remember(before)


def _waves(events: list[Event]) -> list[list[Event]]:
    """Each event as early as its people allow, so that those of a wave share nobody."""
    waves: list[list[Event]] = []
    free_from: dict[str, int] = {}
    for event in events:
        wave = max(map(free_from.get, event.people.values(), repeat(0)), default=0)
        free_from.update(dict.fromkeys(event.people.values(), wave + 1))
        if wave == len(waves):
            waves.append([])
        waves[wave].append(event)
    return waves
