"""The club under the names that the public may see. The page is made from this copy alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches

from pydwz.club.event import Event
from pydwz.club.record import Club
from pydwz.model import Player
from pydwz.notation.names import name_key, name_words
from pydwz.text import refusal

NOBODY = "N. N."


def initials(name: str) -> str:
    """
    >>> initials("Müller-Lang, Dr. Eva Marie"), initials("Ben Brandt (2014)")
    ('E. M. M. L.', 'B. B.')
    """
    family, _, given = name.partition(",")
    words = re.findall(r"[^\W\d_][^\s,.-]*", f"{given} {family}")
    return " ".join(f"{word[0].upper()}." for word in words if name_words(word)) or "?"


def people_named(club: Club, names: Iterable[str]) -> frozenset[str]:
    """A slip must not publish somebody who was to be left out, so each name has to be found."""
    ids = {name_key(person.name): person.id for person in club.people.values()}
    for name in names:
        if name_key(name) in ids:
            continue
        near = [club.people[ids[key]].name for key in get_close_matches(name_key(name), ids, 1)]
        raise refusal(
            f"Niemand heißt „{name}“. "
            + (f"Meinst du „{near[0]}“?" if near else "Gib den ganzen Namen an."),
            f'Nobody is called "{name}". '
            + (f'Do you mean "{near[0]}"?' if near else "Give the whole name."),
        )
    return frozenset(ids[name_key(name)] for name in names)


def left_out(club: Club, chosen: Collection[str]) -> set[str]:
    """With those who may be the same people: their namesakes, and the open doubts."""
    people = [club.people[id_] for id_ in chosen if id_ in club.people]
    names = {name_key(person.name) for person in people}
    doubted = {id_ for person in people for id_ in person.maybe}
    return {
        id_
        for id_, person in club.people.items()
        if id_ in doubted
        or name_key(person.name) in names
        or any(m in chosen for m in person.maybe)
    }


def public_club(club: Club, hidden: Collection[str], as_initials: bool) -> Club:
    """Ratings stay as they are, except that results which are only tried out are open again."""
    seen = Counter([NOBODY])
    names = {}
    for person in sorted(club.people.values(), key=lambda person: name_key(person.name)):
        name = NOBODY if person.id in hidden else person.name
        if as_initials and person.id not in hidden:
            seen[name := initials(name)] += 1
            name += f" ({seen[name]})" * (seen[name] > 1)
        names[person.id] = name
    hidden_words = {word for id_ in hidden for word in name_words(club.people[id_].name)}

    def public_player(event: Event, player: Player, person: str) -> Player:
        if person:
            return replace(player, name=names[person], club=player.club * (person not in hidden))
        # In a whole event he was deleted from the record, and so cannot be chosen to be left out.
        is_deleted = not (event.partial or player.computer)
        # An opponent in somebody's own list is no person of the record, and may be half a name.
        if is_deleted or not player.name or hidden_words.intersection(name_words(player.name)):
            return replace(player, name=NOBODY, club="")
        return replace(player, name=initials(player.name)) if as_initials else player

    def public_event(event: Event) -> Event:
        told = event.tournament
        players = tuple(public_player(event, *seat) for seat in event.linked_players)
        games = tuple(replace(g, result=None, tried=False) if g.tried else g for g in told.games)
        return replace(event, tournament=replace(told, players=players, games=games))

    return replace(
        club,
        people={id_: replace(person, name=names[id_]) for id_, person in club.people.items()},
        events={id_: public_event(event) for id_, event in club.events.items()},
    )
