"""The people and events of another copy that share no history with ours, but may be ours."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club.edits.recognition import as_player, recognise
from pydwz.club.event import Event
from pydwz.club.importing.destination import own_events, whole_events
from pydwz.club.importing.match_games import paired_sides
from pydwz.club.importing.whole_event import NEW, dated, entrant_ids
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.club.storage.mergers import relinked, unseen, with_player_ids
from pydwz.matching.questions import Choices
from pydwz.notation.names import name_key
from pydwz.text import Text


def under_our_ids(club: Club, copy: Club, choices: Choices, today: date) -> Club:
    """The copy with our id for each of them that is ours. The other device learns of that too."""
    copy = _with_our_people(club, copy)
    strangers = [e for e in copy.events.values() if _is_strange(e, copy, club)]
    if not strangers:
        return copy
    taken = {e.id for e in club.events.values() if not _is_strange(e, club, copy)}
    for event in strangers if len(taken) < len(club.events) else ():
        part = choices.within(event.id)
        if id_ := _same_event(club, event, taken, today):
            label = dated(event)
            text = Text(f"Wohin mit {label.de}?", f"Where does {label.en} go?")
            offered = {id_: dated(club.events[id_]), NEW: Text("Neues Turnier", "New event")}
            if part.ask("to", text, offered, id_) == id_:
                taken.add(id_)
                copy = _as_ours(copy, event, club.events[id_], part)
    return copy


def _is_strange(event: Event, club: Club, other: Club) -> bool:
    """Whether the other club lacks it, and has not removed it as it is."""
    if event.id in other.events:
        return False
    return not other.knows(event) or bool(unseen(event, club, other))


def _as_ours(copy: Club, event: Event, ours: Event, choices: Choices) -> Club:
    """`merged` is an edit, so that two devices which do this at once do not remove both events."""
    told = event.tournament
    told = replace(told, players=tuple(sorted(told.players, key=lambda p: p.id != event.owner)))
    same = with_player_ids(event, entrant_ids(ours, told, choices))
    places = {player.id: place for place, player in enumerate(ours.tournament.players)}
    players = sorted(same.tournament.players, key=lambda p: places.get(p.id, len(places)))
    same = replace(
        same,
        id=ours.id,
        tournament=replace(same.tournament, players=tuple(players)),
        settings={**same.settings, "merged": [*same.settings.get("merged", ()), event.id]},
    )
    return copy.without(event).having(same)


def _with_our_people(club: Club, copy: Club) -> Club:
    def unknown(one: Club, other: Club) -> list[str]:
        return [
            person.id
            for person in one.people.values()
            if not (other.knows(person) or person.id in other.survivors)
            if other.people.keys().isdisjoint(person.merged)
        ]

    theirs, ours = unknown(copy, club), unknown(club, copy)
    if not (theirs and ours):
        return copy
    players = [as_player(copy, copy.people[id_]) for id_ in theirs]
    found = recognise(club, players, club.people.keys() - set(ours))
    links = dict(found.sure)
    for id_, doubtful in found.doubtful.items():
        # A corrected year of birth makes no second Mia.
        same = [d for d in doubtful if club.people[d].name == copy.people[id_].name]
        is_mine = len(same) == 1 and club.people[same[0]].mine and copy.people[id_].mine
        if is_mine and same[0] not in links.values():
            links[id_] = same[0]
        else:
            copy = copy.having(replace(copy.people[id_], maybe=tuple(doubtful)))
    for id_, our in links.items():
        person, name = copy.people[id_], club.people[our].name
        name = name if name_key(name) == name_key(person.name) else person.name
        same_person = replace(person, id=our, name=name, merged=(*person.merged, id_))
        copy = relinked(copy.having(same_person).without(person), id_, our)
    return copy


def _same_event(club: Club, event: Event, taken: set[str], today: date) -> str | None:
    if not club.events:
        return None
    if event.owner in event.people:
        fits = own_events(club, event.people[event.owner or ""], event.tournament, today)
        fits = [fit for fit in fits if club.events[fit.event].partial]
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
