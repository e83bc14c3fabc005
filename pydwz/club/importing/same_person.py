"""What follows when the user says that two people are one."""

from __future__ import annotations

from dataclasses import replace

from pydwz.club.edits.people import made_one
from pydwz.club.edits.recognition import as_listed, doubts, fingerprint
from pydwz.club.importing.whole_event import replacing_lists
from pydwz.club.record import Club
from pydwz.matching.people import NOBODY
from pydwz.matching.questions import Choices


def merge_people(club: Club, kept: str, other: str) -> Club:
    """A whole event of the one takes the place of the other's own list of it."""
    if kept == other:
        return club
    club = made_one(club, kept, other)
    if any(event.partial for event in club.events_of(kept)):
        for event in [event for event in club.events_of(kept) if not event.partial]:
            club = replacing_lists(club, event.id, Choices(), [kept])
    return club


def settle(club: Club, key: str, choice: str) -> Club:
    """Answer one of the `doubts`. An answer to one that is settled already does nothing."""
    question = next((doubt for doubt in doubts(club) if doubt.key == key), None)
    if question is None or choice not in question.choices:
        return club
    kind, id_, _ = key.split(":")
    person = club.people[id_]
    declined = (*person.declined, *(o for o in question.choices if o not in (choice, NOBODY)))
    if kind == "who":
        club = club.having(replace(person, maybe=(), declined=declined))
        return club if choice == NOBODY else merge_people(club, choice, id_)
    for candidate in person.candidates:
        if fingerprint(candidate) == choice:
            person = as_listed(person, candidate)
            declined += (f"={choice}",)
    return club.having(replace(person, candidates=(), declined=declined))
