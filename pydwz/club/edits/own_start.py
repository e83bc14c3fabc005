"""The ratings that a person's own list of games starts from.

The calculator repeats what the record handed to it. Stored with the event, that copy would look
like games played elsewhere as soon as anything earlier is corrected. So a list states only what
the record does not know.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import dropwhile

from pydwz.club.edits.events import add_event, delete_event
from pydwz.club.edits.figures import set_figure
from pydwz.club.edits.start_scale import is_shown_old
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.ratings.steps import Origin, RatingState, Step
from pydwz.club.record import Club
from pydwz.dwz import REFORM
from pydwz.model import Player, Tournament


def without_repeats(
    club: Club, person: str, told: Tournament, event: Event | None, today: date
) -> Tournament:
    """`told` is his calculator entry, which is a new event or else continues `event`."""
    me = told.players[0]
    is_later = event is None and _is_from_later(club, person, told, today)
    if event is None:
        bare = _owned_by(replace(told, end=told.end or today), replace(_unstated(me), elo=None))
        club, id_ = add_event(club, bare, people={me.id: person}, owner=me.id)
        event = club.events[id_]
    ratings = club.ratings(today)
    step, player = ratings.course(person).events[event.id], event.player_of[person]
    stored = event.players[player]
    is_start = _repeats(me, step.before)
    # With further rounds, a calculator that was opened for the next event starts from this one.
    is_result = not is_start and step.games and _repeats(me, step.after)
    if is_later or is_result or (is_start and stored.dwz_unknown):
        me = _unstated(me)
    is_stand_in = step.before.known and not step.before.dwz
    if me.elo and not stored.elo and not is_stand_in:
        is_listed = me.elo == ratings.elo.start(event, player).elo
        me = replace(me, elo=None if is_listed else me.elo)
    return _owned_by(told, me)


def start_of(club: Club, person: str) -> Figure | None:
    """For somebody who came from the calculator, it is what his first list states."""
    if start := club.person(person).start:
        return replace(start, old_scale=True) if is_shown_old(club, person) else start
    if not (first := _first_event(club, person)) or not first.partial:
        return None
    me, end = first.players[first.player_of[person]], first.tournament.end
    is_old = bool(me.dwz and (me.old_scale or (end and end < REFORM)))
    unrated = not (me.dwz or me.dwz_unknown)
    return Figure(me.dwz, me.index, me.elo, old_scale=is_old, unrated=unrated) or None


def set_start(club: Club, person: str, start: Figure) -> Club:
    """His lists that repeat the start as it was follow the new one, but for later pinned ones."""
    if old := start_of(club, person):
        first = _first_event(club, person)
        for event in club.events_of(person):
            me = event.players[event.player_of[person]]
            if event.owner == me.id and (event is first or me.id not in event.pinned):
                ours = _unstated(me) if me.dwz == old.dwz and not me.carried else me
                ours = replace(ours, elo=None if me.elo == old.elo else me.elo)
                told, pinned = _owned_by(event.tournament, ours), event.pinned if ours.dwz else ()
                club = club.having(replace(event, tournament=told, pinned=pinned))
    return set_figure(club, person, start)


def rival_of_start(club: Club, event: str, today: date) -> Step | None:
    """The official figure that overrides the DWZ in his own list, though that may be the newer."""
    known = club.event(event)
    if not (person := known.people.get(known.owner or "")):
        return None
    me, course = known.players[known.player_of[person]], club.ratings(today).course(person)
    step = course.events[event]
    earlier = course.steps[: course.steps.index(step)]
    had = {state.dwz for each in earlier for state in (each.before, each.ours, each.after)}
    if step.origin is not Origin.OFFICIAL or not me.dwz or me.old_scale or me.dwz in had:
        return None
    rival = next(each for each in reversed(earlier) if each.official and each.official.dwz)
    return None if me.index and rival.official and rival.official.index else rival


def delete_keeping_start(club: Club, event: str) -> Club:
    """Deletes any event. A start that only this list of games states stays with its owner."""
    person = club.event(event).people.get(club.event(event).owner or "", "")
    start, club = start_of(club, person) if person else None, delete_event(club, event)
    is_lost = person in club.people and start_of(club, person) is None
    return set_figure(club, person, start) if start and is_lost else club


def keeping_starts(before: Club, after: Club) -> Club:
    """A start that only the first list of games states stays, if that list moves behind another."""
    for id_, event in after.events.items():
        if not (event.owner and (was := before.events.get(id_))):
            continue
        person = event.people.get(event.owner, "")
        is_later = (was.tournament.end or date.max) < (event.tournament.end or date.min)
        is_lost = is_later and person in before.people and not start_of(after, person)
        if is_lost and (start := start_of(before, person)):
            after = set_figure(after, person, start)
    return after


def _first_event(club: Club, person: str) -> Event | None:
    events = club.events_of(person)
    return min(events, key=lambda event: event.tournament.end or date.max, default=None)


def _is_from_later(club: Club, person: str, told: Tournament, today: date) -> bool:
    """An event that is caught up on comes with today's DWZ, from later games or the uplift."""
    me, end, steps = told.players[0], told.end or today, club.ratings(today).steps(person)
    later = dropwhile(lambda step: step.day <= end or not (step.games or step.is_uplift), steps)
    return bool(me.dwz) and any(_repeats(me, step.after) for step in later)


def _repeats(me: Player, state: RatingState) -> bool:
    if me.dwz_unknown or not state.known or me.dwz != state.dwz:
        return False
    if me.dwz:
        return me.index in (None, state.index)
    return not Counter(me.carried) - Counter(state.carried)


def _unstated(me: Player) -> Player:
    return replace(me, dwz=None, index=None, carried=(), dwz_unknown=True, old_scale=False)


def _owned_by(tournament: Tournament, me: Player) -> Tournament:
    return replace(
        tournament, players=tuple(me if p.id == me.id else p for p in tournament.players)
    )
