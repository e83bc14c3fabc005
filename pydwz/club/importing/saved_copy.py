"""Another copy of a saved club or season, joined with the record. Nothing of ours is removed."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club.edits.people import joined
from pydwz.club.edits.recognition import as_player, recognise
from pydwz.club.event import Event
from pydwz.club.importing.destination import own_events, whole_events
from pydwz.club.importing.match_games import final, paired_sides
from pydwz.club.importing.whole_event import (
    NEW,
    absorbed,
    dated,
    replacing_lists,
    shown,
    updated,
    with_official,
)
from pydwz.club.person import Person
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.matching.questions import Change, Choices, changed
from pydwz.text import Text


def with_copy(club: Club, copy: Club, choices: Choices, today: date) -> Club:
    """Where both tell something, the copy holds only if it is ahead: it has played more."""
    links = _people(club, copy)
    is_ahead = _played(copy, set(links)) > _played(club, set(links.values()))
    people = []
    for person in copy.people.values():
        if ours := club.people.get(links[person.id]):
            people.append(_person(ours, person, choices.within(ours.id), is_ahead))
            continue
        text = Text(person.name, person.name)
        choices.tell(f"person:{person.id}", Change.NEW_PLAYER, text)
        maybe = tuple(links[id_] for id_ in person.maybe if id_ in links)
        people.append(replace(person, id=links[person.id], maybe=maybe))
    known = club
    club = replace(
        club.having(*people),
        name=club.name or copy.name,
        answers={**copy.answers, **club.answers},
        unread={**copy.unread, **club.unread},
    )
    added: list[Event] = []
    taken = set(known.events) & set(copy.events)
    for event in copy.events.values():
        event = replace(event, people={id_: links[person] for id_, person in event.people.items()})
        part = choices.within(event.id)
        id_ = event.id if event.id in known.events else _same_event(known, event, taken, today)
        if id_ and id_ != event.id and id_ in club.events:
            label = dated(event)
            text = Text(f"Wohin mit {label.de}?", f"Where does {label.en} go?")
            offered = {id_: dated(club.events[id_]), NEW: Text("Neues Turnier", "New event")}
            id_ = part.ask("to", text, offered, id_)
        if id_ and id_ in club.events:
            taken.add(id_)
            club = _event(club, club.events[id_], event, part, is_ahead)
        elif part.takes("event", Change.NEW_EVENT, dated(event)):
            added.append(event)
    club = club.having(*added)
    if any(event.partial for event in known.events.values()):
        for event in (event for event in added if not event.partial):
            club = replacing_lists(club, event.id, choices.within(event.id))
    return club


def _people(club: Club, copy: Club) -> dict[str, str]:
    """Our id for each of the copy's people."""
    links = {id_: id_ for id_ in copy.people if id_ in club.people}
    others = [as_player(copy, person) for id_, person in copy.people.items() if id_ not in links]
    found = recognise(club, others, links)
    links |= found.sure
    for id_, doubtful in found.doubtful.items():
        # A corrected year of birth makes no second Mia.
        same = [d for d in doubtful if club.people[d].name == copy.people[id_].name]
        is_mine = len(same) == 1 and club.people[same[0]].mine and copy.people[id_].mine
        if is_mine and same[0] not in links.values():
            links[id_] = same[0]
    return {id_: links.get(id_) or id_ for id_ in copy.people}


def _played(club: Club, people: set[str]) -> int:
    events = (e for e in club.events.values() if not people.isdisjoint(e.player_of))
    return sum(len(e.official) + sum(bool(final(g)) for g in e.tournament.games) for e in events)


def _person(ours: Person, theirs: Person, choices: Choices, is_ahead: bool) -> Person:
    person = joined(ours, replace(theirs, figures=()))
    for detail, what in (("name", Change.RENAMED), ("born", Change.DETAIL)):
        old, new = getattr(ours, detail), getattr(theirs, detail)
        text = changed(ours.name, old, new)
        if old and new and old != new and choices.takes(detail, what, text, default=is_ahead):
            person = replace(person, **{detail: new})
    had = {(figure.day, figure.listed): figure for figure in ours.figures}
    for figure in theirs.figures:
        old = had.get((figure.day, figure.listed))
        if old != figure:
            key = f"figure:{figure.day}:{figure.listed}"
            text = changed(ours.name, old and shown(old), shown(figure))
            if choices.takes(key, Change.OFFICIAL, text, default=is_ahead or not old):
                person = person.with_figure(figure)
    if is_ahead:
        person = replace(person, carried=theirs.carried or ours.carried, elo=theirs.elo or ours.elo)
    return person


def _same_event(club: Club, event: Event, taken: set[str], today: date) -> str | None:
    if not club.events:
        return None
    if event.owner in event.people:
        fits = own_events(club, event.people[event.owner or ""], event.tournament, today)
        # A whole event may stand for the lists of several people.
        taken = {id_ for id_ in taken if club.events[id_].partial}
    else:
        fits = whole_events(club, event.tournament, today)
    free = [fit for fit in fits if fit.event not in taken]
    likely = (fit.event for fit in free if fit.likely)
    corrected = (fit.event for fit in free if _is_corrected(club.events[fit.event], event))
    return next(likely, None) or next(corrected, None)


def _is_corrected(ours: Event, theirs: Event) -> bool:
    """A list that the copy lacks, while it has one against the same opponents in the same week."""
    end, their_end = ours.tournament.end, theirs.tournament.end
    if not (ours.owner and theirs.owner and end and their_end) or abs(end - their_end).days >= 7:
        return False
    known, told = own_games(ours.tournament, ours.owner), own_games(theirs.tournament, theirs.owner)
    return 2 * len(paired_sides(told, known)[0]) > len(known)


def _event(club: Club, ours: Event, theirs: Event, choices: Choices, is_ahead: bool) -> Club:
    if ours == theirs:
        return club
    if theirs.partial and not ours.partial:
        player = ours.player_of.get(theirs.people.get(theirs.owner or "", ""))
        return club.having(absorbed(ours, player, theirs)) if player else club
    # An older copy is no newer source: each difference from it is then an edit of ours.
    is_edited_there = theirs.source == ours.tournament
    base = ours.tournament if is_ahead or is_edited_there else None
    unsourced = ours if base else replace(ours, source=None)
    club, ids = updated(club, unsourced, theirs.tournament, choices, base)
    event = club.events[ours.id]
    is_theirs = event.tournament == theirs.tournament != ours.tournament
    both = {their: our for their, our in ids.items() if our in event.players}
    settings = [theirs.settings, ours.settings][:: -1 if is_ahead else 1]
    event = replace(
        event,
        source=theirs.source if is_theirs else ours.source,
        pinned=tuple(sorted({*event.pinned, *(both[id_] for id_ in theirs.pinned if id_ in both)})),
        sheets={**{both[i]: s for i, s in theirs.sheets.items() if i in both}, **event.sheets},
        settings={**settings[0], **settings[1]},
    )
    for flag, what in _FLAGS.items():
        old, new = getattr(ours, flag), getattr(theirs, flag)
        text = changed(Text(f"{ours.label.de}, {what.de}", f"{ours.label.en}, {what.en}"), old, new)
        if old != new and choices.takes(flag, Change.DETAIL, text, default=is_ahead):
            event = replace(event, **{flag: new})
    figures = {both[id_]: figure for id_, figure in theirs.official.items() if id_ in both}
    return with_official(club.having(event), ours.id, figures, choices, is_ahead)


_FLAGS = {
    "rated": Text("gewertet", "rated"),
    "elo_rated": Text("Elo-gewertet", "rated by FIDE"),
    "order": Text("Reihenfolge", "order"),
}
