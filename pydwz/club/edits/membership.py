"""Who belongs to the club: the user names his clubs and own events, and their people follow."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.notation.names import name_words
from pydwz.text import Text, refusal

OURS, ALL, NONE = "ours", "all", "none"
WHO = Text("Wer gehört zu Deinem Verein?", "Who belongs to your club?")
_YES, _NO = "yes", "no"
# A higher number is part of the club's name: "SC 98".
_TEAM_NUMBER = re.compile(
    r"(?:\s+(?:X?(?:IX|IV|V?I{1,3}|V)|X)|\s*(?<!\d)(?:1\d|[1-9]))\.?(?:\s+Mannschaft)?$"
)


class Circle(NamedTuple):
    """People who are named at once: a club with all its teams, or everybody in an event."""

    key: str
    label: Text
    people: frozenset[str]
    is_event: bool


def circles(club: Club, events: Iterable[Event] | None = None) -> list[Circle]:
    """Clubs come first, those with known members and then the largest; then the latest events."""
    people, labels, whole = defaultdict[str, set[str]](set), dict[str, str](), []
    for event in _whole(club, events):
        for person, clubs in _sides(club, event):
            for key, name in clubs[:1]:
                people[key].add(person.id)
                labels.setdefault(key, name)
        # Whoever plays in a league would tick it, and so make his opponents members.
        if is_ours(club, _key(event)) or not _teams(event).keys() >= event.people.keys():
            whole.append(Circle(_key(event), event.label, frozenset(event.player_of), True))
    named = [Circle(k, Text(n, n), frozenset(people[k]), False) for k, n in labels.items()]

    def place(circle: Circle) -> tuple[int, int, str]:
        members = sum(bool(club.people[id_].is_member) for id_ in circle.people)
        return -members, -len(circle.people), circle.key

    return [*sorted(named, key=place), *reversed(whole)]


def is_ours(club: Club, key: str) -> bool | None:
    answer = club.answers.get(f"{OURS}:{key}")
    return None if answer is None else answer == _YES


def open_events(club: Club, events: Iterable[Event] | None = None) -> list[Event]:
    """Those in which somebody may be a member who is none so far."""
    return [
        event
        for event in _whole(club, events)
        if any(club.people[id_].is_member is None for id_ in event.player_of)
        or (is_ours(club, _key(event)) is None and any(map(_is_undecided, _verdicts(club, event))))
    ]


def offered(club: Club, events: Iterable[Event] | None = None) -> list[Circle]:
    """The choices of the question that is open about these events. Empty if none is."""
    return [c for c in circles(club, open_events(club, events)) if not is_ours(club, c.key)]


def brought(before: Club, after: Club) -> list[Event]:
    """The events that an import or an edit made or changed."""
    return [event for id_, event in after.events.items() if event != before.events.get(id_)]


def is_personal(club: Club) -> bool:
    """A player's or a parent's record: it follows somebody, and knows no other member."""
    people = club.people.values()
    return any(p.mine for p in people) and not any(p.is_member and not p.mine for p in people)


def with_ours(club: Club, keys: Collection[str], events: Collection[Event] | None = None) -> Club:
    """Answers the question: these circles are ours, and the others that were offered are not.

    A club may be given by its name. `ALL` stands for the open events, and `NONE` for nothing.
    """
    known, asked = {circle.key for circle in circles(club)}, offered(club, events)
    asked_events = {_key(event) for event in open_events(club, events)}
    meant = {key if key in known else club_of_team(key)[0]: key for key in keys}
    for unknown in (meant[key] for key in sorted(meant.keys() - known - {ALL, NONE})):
        raise refusal(
            f"„{unknown}“ ist hier weder Verein noch Turnier.",
            f'"{unknown}" is no club or event here.',
        )
    ours = known.intersection(meant) | (asked_events if ALL in meant else set())
    club = settled(_remembering(club, ours, _YES))
    # The club of our members must be offered again, though only their event was named now.
    others = asked_events | {
        circle.key for circle in asked if not any(club.people[i].is_member for i in circle.people)
    }
    club = settled(_remembering(club, [key for key in others if not is_ours(club, key)], _NO))
    # A record of format 1 does not say who was typed or listed, but no event brought these.
    unstated = (person for person in club.people.values() if person.is_member is None)
    typed = (person for person in unstated if not _whole(club, club.events_of(person.id)))
    return club.having(*(replace(person, member=True) for person in typed))


def with_only(club: Club, keys: Collection[str]) -> Club:
    """Corrects earlier answers. What was stated of a single person stays."""
    withdrawn = [c for c in circles(club) if is_ours(club, c.key) and c.key not in keys]
    people = (club.people[id_] for circle in withdrawn for id_ in circle.people)
    club = club.having(*(replace(person, plays_for_us=False) for person in people))
    return with_ours(_remembering(club, [circle.key for circle in withdrawn], _NO), keys)


def with_typed_event(club: Club, event: str) -> Club:
    """Whoever is typed into a new event is ours. Of teams, that may be only one."""
    typed = club.event(event)
    if not typed.tournament.fixtures and typed.players:
        club = _remembering(club, [_key(typed)], _YES)
    return settled(club, [typed])


def with_newcomers(before: Club, after: Club) -> Club:
    """Whoever an edit has entered in an event belongs as its team or the event does."""
    known = {id_: event.people for id_, event in before.events.items()}
    return settled(after, [e for id_, e in after.events.items() if e.people != known.get(id_)])


def settled(club: Club, events: Iterable[Event] | None = None) -> Club:
    """With what the answers so far tell of these events' people. They take no membership away."""
    found: dict[str, Person] = {}
    for event in _whole(club, events):
        for person, verdict in _verdicts(club, event):
            known = found.get(person.id, person).plays_for_us
            if verdict is not None and verdict != known and not known:
                found[person.id] = replace(person, plays_for_us=verdict)
    return club.having(*found.values()) if found else club


def our_people(club: Club) -> list[Person]:
    """The members. For as long as none is known, all who are not known to be guests."""
    people = settled(club).people.values()
    return [p for p in people if p.is_member] or [p for p in people if p.is_member is None]


def club_of_team(team: str) -> tuple[str, str]:
    """The key and the name of its club.

    >>> club_of_team("SC Ulm e.V. II"), club_of_team("SC-Ulm 3")[0], club_of_team("SC 98")[0]
    (('sculm', 'SC Ulm e.V.'), 'sculm', 'sc98')
    """
    name = _TEAM_NUMBER.sub("", team.strip()) or team
    return "".join(name_words(re.sub(r"\be\.\s?V\.?$|\beV$", "", name))), name


def _is_undecided(found: tuple[Person, bool | None]) -> bool:
    person, verdict = found
    return verdict is None and person.member is None and not person.is_member


def _verdicts(club: Club, event: Event) -> Iterator[tuple[Person, bool | None]]:
    """Whether each plays for us here. Beside our own team or club, the others are guests."""
    sides, own = list(_sides(club, event)), is_ours(club, _key(event))
    keys = {key for _, clubs in sides for key, _ in clubs}
    answers = {key: is_ours(club, key) for key in keys}
    are_we_in = any(answers.values())
    for person, clubs in sides:
        if own or any(answers[key] for key, _ in clubs):
            yield person, True
        elif clubs and (are_we_in or answers[clubs[0][0]] is False):
            yield person, False
        else:
            yield person, own


def _sides(club: Club, event: Event) -> Iterator[tuple[Person, list[tuple[str, str]]]]:
    """Each person with the clubs that he plays for there: first that of his team."""
    for player, id_ in event.people.items():
        person = club.people[id_]
        names = _teams(event).get(player), event.players[player].club
        clubs = map(club_of_team, filter(None, names if any(names) else [person.club]))
        yield person, [(key, name) for key, name in clubs if key]


def _teams(event: Event) -> dict[str, str]:
    if "teams" not in event.memo:
        teams = event.tournament.teams()
        event.memo["teams"] = {player.id: team.name for team in teams for player in team.players}
    found: dict[str, str] = event.memo["teams"]
    return found


def _whole(club: Club, events: Iterable[Event] | None) -> list[Event]:
    return [e for e in (club.events.values() if events is None else events) if not e.partial]


def _key(event: Event) -> str:
    return f"event-{event.id}"


def _remembering(club: Club, keys: Iterable[str], answer: str) -> Club:
    return club.answering({f"{OURS}:{key}": answer for key in sorted(keys)})
