"""Taking back one earlier change, and nothing that was done since."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person, person_from
from pydwz.club.record import Club
from pydwz.club.storage.clashes import is_played, rivals, with_boards_following
from pydwz.club.storage.copies import unmerged
from pydwz.club.storage.facts import (
    LINK,
    PLAYER,
    Key,
    Part,
    event_facts,
    event_of,
    person_facts,
    person_of,
    put,
)
from pydwz.club.storage.history import EVENT, PERSON, shared_orders
from pydwz.club.storage.identities import GAME
from pydwz.club.storage.join import interleaved
from pydwz.text import refusal

# People and events by the keys of their documents, with None for one that is not there.
State = Mapping[str, Any]


def restored(club: Club, before: State, after: State | None) -> Club:
    """Each fact that the change altered, and that still is as it left it, is as it was before.

    Without `after`, which the bin of format 1 did not keep, whatever is missing comes back.
    """
    values: list[Person | Event] = []
    returning = {old.id for old in before.values() if isinstance(old, Person)} - club.people.keys()
    for subject, old in before.items():
        id_, then = subject.partition("/")[2], (after or {}).get(subject)
        now = (club.people if subject.startswith(PERSON) else club.events).get(id_)
        if now is None:
            values += [old] if old and not then else []
        elif old is None:
            club = club.without(now)
        elif now == then:
            values.append(old)
        elif isinstance(now, Person):
            facts = (person_facts(each) if each else Part() for each in (now, then, old))
            values.append(replace(person_of(id_, _patched(*facts)), candidates=now.candidates))
        else:
            values.append(_event(club, now, then, old, returning))
    if after and not values and any(before.values()):
        raise refusal(
            "Das gehört zu etwas, das inzwischen gelöscht ist. Stelle zuerst jenes wieder her.",
            "This belongs to something that has been deleted since. Restore that first.",
        )
    return unmerged(_with_people(club.having(*values)))


def _patched(now: Part, then: Part, old: Part) -> Part:
    facts = Part(now)
    for key in old | then:
        if old.get(key) == then.get(key):
            continue
        if type(old.get(key)) is type(now.get(key)) is Part:
            facts[key] = _patched(now[key], then.get(key, Part()), old[key])
        elif now.get(key) == then.get(key):
            put(facts, key, old.get(key))
    order = interleaved(shared_orders(now, old)[0], [list(now), list(old)], lambda key: key)
    return Part((key, facts[key]) for key in order if key in facts)


def _event(club: Club, now: Event, then: Event | None, old: Event, returning: set[str]) -> Event:
    aliases = replace(club.history_of(EVENT + now.id).aliases, lent=None)
    present = event_facts(now, aliases)
    aliases = aliases.after(now, then or now)
    left = event_facts(then, aliases) if then else Part()
    earlier = event_facts(old, aliases.after(then or now, old))
    facts = with_boards_following(_patched(present, left, earlier), [earlier])
    for key in facts.keys() & earlier.keys() if then is None else ():
        if key[0] == PLAYER and earlier[key].get(LINK) in returning:
            facts[key] = Part(facts[key] | {LINK: earlier[key][LINK]})
    for key in (key for key in facts if key[0] == GAME):
        if any(id_ and (PLAYER, id_) not in facts for id_ in key[1:3]):
            raise refusal(
                "Dazu fehlt ein inzwischen entfernter Spieler. Stelle zuerst ihn wieder her.",
                "This needs a player who has been removed since. Restore him first.",
            )
    for newer, older in list(rivals(facts, [present, earlier])) if not now.partial else ():
        if newer in facts and older in facts:
            _make_way(facts, newer, older)
    return event_of(now.id, facts)[0]


def _make_way(facts: Part, newer: Key, older: Key) -> None:
    if is_played(newer, facts) and is_played(older, facts):
        raise refusal(
            "An der Stelle einer dieser Partien steht inzwischen eine andere. Lösche zuerst sie.",
            "Another game has taken the place of one of these. Delete that first.",
        )
    del facts[older if is_played(newer, facts) else newer]


def _with_people(club: Club) -> Club:
    """An event may come back without its people, who are merged by now or else as it tells."""
    survivors = club.survivors
    for event in club.events.values():
        if missing := {p: id_ for p, id_ in event.people.items() if id_ not in club.people}:
            links = {p: survivors[id_] for p, id_ in missing.items() if id_ in survivors}
            people = (
                replace(person_from(event.players[player], ()), id=id_)
                for player, id_ in missing.items()
                if player not in links
            )
            club = club.having(*people, replace(event, people={**event.people, **links}))
    return club
