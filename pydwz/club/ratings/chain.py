"""The chain: rated events in the order of their ends, each starting from the results before it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import repeat
from typing import Any

from pydwz import dwz, elo
from pydwz.club.bulk import in_bulk
from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.ratings.batch import Entrants, Outcome, outcomes, prepared
from pydwz.club.ratings.cursor import Origin, RatingCursor, RatingState, Step
from pydwz.club.ratings.elo_chain import EloChain
from pydwz.model import Player, Tournament
from pydwz.text import InputError, Text


@dataclass(frozen=True, eq=False, repr=False)
class RatedEvent:
    """An event in its place in the chain. The steps are worked out when first asked for."""

    chain: Chain
    event: Event
    entrants: Entrants
    origins: Sequence[Origin]
    error: InputError | None = None

    @property
    def end(self) -> date:
        return self.entrants.end

    @cached_property
    def tournament(self) -> Tournament:
        """With the people's names, and the DWZ, index and carried games that they start from."""
        people, links = self.chain.people, self.event.people
        players = self.event.tournament.players
        names = [people[links[p.id]].name if p.id in links else p.name for p in players]
        return prepared(self.event, self.entrants, names)

    @cached_property
    def evaluation(self) -> dwz.Evaluation | None:
        """None if the event is not rated, or has an `error`."""
        if self.error or not self.event.rated:
            return None
        return dwz.evaluate(self.tournament, today=self.end)

    @cached_property
    def elos(self) -> elo.EloEvaluation:
        """From the list in force at its start. It goes on only if the event is `elo_rated`."""
        return self.chain.elo.evaluation(self.event)

    @cached_property
    def origin(self) -> dict[str, Origin]:
        """Where each player's DWZ was taken."""
        return dict(zip(self.event.players, self.origins, strict=True))

    def remark(self, player: str) -> Text | None:
        """What to say of a start that the user may not expect."""
        told, start = self.event.players[player].dwz, self._starts[player].dwz
        origin = self.origin[player]
        if origin is Origin.ELSEWHERE:
            return Text(
                f"Start mit DWZ {start} aus dem Turnier: Dazwischen wurde wohl anderswo gespielt.",
                f"Starts from the event's DWZ {start}: there seem to be games played elsewhere.",
            )
        if origin is Origin.LATER:
            return Text(
                "Die Start-DWZ ist eine spätere Angabe und kann damals eine andere gewesen sein.",
                "The starting DWZ was told later, and may have been another then.",
            )
        if told and told != start:
            why = origin.value
            return Text(
                f"Das Turnier nennt DWZ {told}; gerechnet ist mit {start} ({why.de}).",
                f"The event gives DWZ {told}; {start} is used ({why.en}).",
            )
        index, ours = self.event.players[player].index, self._starts[player].index
        if self.event.partial and index and index != ours:
            return Text(
                f"Eingetragen ist Index {index}; gerechnet ist mit {ours} ({origin.value.de}).",
                f"The index was entered as {index}; {ours} is used ({origin.value.en}).",
            )
        return None

    @cached_property
    def _starts(self) -> dict[str, RatingState]:
        return dict(zip(self.event.players, self.entrants.states, strict=True))

    def record(self) -> dict[str, Any]:
        event, tournament = self.event, self.event.tournament
        problems = [self.error.text] if self.error else []
        if event.rated and tournament.end is None:
            problems.append(Text("Kein Turnierende: heute angenommen.", "No end: today assumed."))
        return {
            "id": event.id,
            "name": tournament.name,
            "start": tournament.start and tournament.start.isoformat(),
            "end": self.end.isoformat(),
            "rated": event.rated,
            "partial": event.partial,
            "players": len(tournament.players),
            "played": sum(game.played for game in tournament.games),
            "problems": [problem.en for problem in (*problems, *event.notes)],
        }


class Chain:
    """`events` are in the chain's order."""

    @in_bulk()
    def __init__(
        self, people: Mapping[str, Person], events: Mapping[str, Event], today: date
    ) -> None:
        self.people, self.today = people, today
        self._cursors = {id_: RatingCursor(person) for id_, person in people.items()}
        ordered = self._ordered = sorted(events.values(), key=self._place)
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

    def _place(self, event: Event) -> tuple[Any, ...]:
        """Nothing in it depends on when the event was entered."""
        told = event.tournament
        end = told.end or self.today
        return end, told.end is None, event.order, told.start or end, told.name, event.id

    def _rate(self, wave: list[Event]) -> list[RatedEvent]:
        entered = [(event, *self._enter(event)) for event in wave]
        results = iter(outcomes([(event, them) for event, them, _ in entered if event.rated]))
        rated = []
        for event, entrants, origins in entered:
            unchanged = Outcome(entrants.states, [0] * len(origins))
            outcome = next(results) if event.rated else unchanged
            self._leave(event, entrants, origins, outcome)
            rated.append(RatedEvent(self, event, entrants, origins, outcome.error))
        return rated

    def _enter(self, event: Event) -> tuple[Entrants, list[Origin]]:
        end, partial = event.tournament.end or self.today, event.partial
        states, born, origins = [], [], []
        cursors, pinned = self._cursors, event.pinned
        for player, person in event.linked_players:
            if cursor := cursors.get(person):
                if end >= cursor.due:
                    cursor.advance(end)
                state, origin = cursor.start(player, end, player.id in pinned, partial)
                if origin is Origin.UNKNOWN and (told := self._alongside(person, event)):
                    entered = replace(player, dwz=told.dwz, index=told.index, dwz_unknown=False)
                    state, origin = cursor.start(entered, end, True, partial)[0], Origin.ALONGSIDE
                born.append(cursor.born or player.born)
            else:
                state = RatingState.of(player)
                origin = Origin.FILE if state.known else Origin.UNKNOWN
                born.append(player.born)
            states.append(state)
            origins.append(origin)
        return Entrants(end, states, born), origins

    @cached_property
    def _entries(self) -> dict[str, list[tuple[Event, Player]]]:
        """For each person, the rated events that tell his DWZ, and what they tell."""
        entries: dict[str, list[tuple[Event, Player]]] = {}
        for event in filter(lambda event: event.rated, self._ordered):
            for player, person in event.linked_players:
                if not player.dwz_unknown:
                    entries.setdefault(person, []).append((event, player))
        return entries

    def _alongside(self, person: str, event: Event) -> Player | None:
        """As he entered a rated event that ends later, but was under way when this one ended."""
        end = event.tournament.end or self.today
        for other, player in self._entries.get(person, ()):
            told, rules = other.tournament, dwz.rules_for(end)
            # A file that names only its last day may well have begun after this event.
            is_typed = not (other.source or other.partial)
            began = told.start or (told.end if told.end and not is_typed else date.min)
            last = told.end or self.today
            fits = (last < dwz.REFORM) == (end < dwz.REFORM) and began <= end <= last
            if fits and (player.dwz is None or player.dwz >= rules.lowest):
                return player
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
