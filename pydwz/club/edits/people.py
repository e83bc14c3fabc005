"""What the user can change about people. Each returns a new club or raises `InputError`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any
from unicodedata import category

from pydwz.club.edits.membership import settled
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.person import MAX_NAME, Person, new_id, person_from
from pydwz.club.record import Club
from pydwz.club.storage.mergers import relinked
from pydwz.dwz import scale_on
from pydwz.dwz.scale import stating
from pydwz.model import Tournament
from pydwz.notation.names import name_and_year, name_key
from pydwz.text import refusal

if TYPE_CHECKING:
    from pydwz.club.ratings.rated_event import RatedEvent


def tidy_name(text: str) -> str:
    """One line without control characters, or half characters, which could not be saved."""
    return " ".join("".join(" " if category(c) in ("Cc", "Cs") else c for c in text).split())


def typed_name(text: str) -> str:
    if len(name := tidy_name(text)) > MAX_NAME:
        raise refusal(
            f"Höchstens {MAX_NAME} Zeichen sind möglich.",
            f"At most {MAX_NAME} characters are possible.",
            "name",
        )
    return name


def typed_details(details: Mapping[str, Any]) -> dict[str, Any]:
    """Fields of a person or a player. A year of birth in the name moves to `born`."""
    if "name" not in details:
        return dict(details)
    bare, year = name_and_year(name := typed_name(details["name"]))
    if not year:
        return {**details, "name": name}
    if (born := details.get("born")) and born != year:
        raise refusal(
            f"Im Namen steht {year}, als Geburtsjahr aber {born}.",
            f"The name says {year}, but the year of birth is {born}.",
            "name",
        )
    return {**details, "name": bare, "born": year}


def add_person(
    club: Club, /, name: str, start: Figure | None = None, **details: Any
) -> tuple[Club, str]:
    """With a new person, and his id. `details` are the fields of `Person`; he is a member."""
    details = typed_details({"member": True, **details, "name": name})
    person = Person(new_id(club.taken_ids, details["name"], details.get("born")), **details)
    return club.having(person.with_figure(start) if start else person), person.id


def edit_person(club: Club, /, person: str, **details: Any) -> Club:
    """Change fields of `Person`. His name and year of birth hold in all his events."""
    return club.having(replace(club.person(person), **typed_details(details)))


def groups_of(club: Club) -> list[str]:
    return sorted({g for person in club.people.values() for g in person.groups}, key=str.casefold)


def set_group(club: Club, person: str, group: str, is_in: bool = True) -> Club:
    """A group exists while somebody is in it. Case does not make a new one."""
    known, group = club.person(person), typed_name(group)
    if not group:
        raise refusal("Der Name fehlt.", "The name is missing.", "name")
    group = next((each for each in groups_of(club) if each.casefold() == group.casefold()), group)
    groups = {each for each in known.groups if each.casefold() != group.casefold()}
    return club.having(replace(known, groups=tuple(sorted(groups | {group} if is_in else groups))))


def told_apart(club: Club, person: str, other: str) -> Club:
    """Say that two people with like names are not one."""
    known = club.person(person)
    declined = tuple(dict.fromkeys((*known.declined, club.person(other).id)))
    return club.having(replace(known, declined=declined))


def _fuller(kept: Figure, other: Figure) -> Figure:
    """A form whose DWZ was left empty says "none yet", which must not outweigh a DWZ."""
    told = other if other.dwz and not kept.dwz else kept
    index = told.index or (other.index if other.dwz == told.dwz else None)
    return replace(told, index=index, elo=kept.elo or other.elo)


def joined(kept: Person, other: Person) -> Person:
    """One person with all that either has. Where they differ, `kept` holds."""
    person = kept.completed(other)
    ours = {(figure.day, figure.listed): figure for figure in kept.figures}
    for figure in other.figures:
        person = person.with_figure(_fuller(ours.get((figure.day, figure.listed), figure), figure))
    return replace(
        person,
        mine=kept.mine or other.mine,
        carried=(*kept.carried, *(Counter(other.carried) - Counter(kept.carried)).elements()),
        elo=kept.elo or other.elo,
        history=kept.history or other.history,
        declined=tuple(dict.fromkeys((*kept.declined, *other.declined))),
        merged=tuple(dict.fromkeys((*kept.merged, *other.merged))),
        member=other.member if kept.member is None else kept.member,
        plays_for_us=max(kept.plays_for_us, other.plays_for_us, key=(None, False, True).index),
        groups=tuple(sorted({*kept.groups, *other.groups})),
        unpublished=kept.unpublished or other.unpublished,
    )


def made_one(club: Club, kept: str, other: str) -> Club:
    """Say that two people are one. Two who are in one event must first be one there."""
    if kept == other:
        return club
    person = joined(club.person(kept), club.person(other))
    person, name = replace(person, merged=(*person.merged, other)), club.people[other].name
    if set(name_key(person.name).split()) < set(name_key(name).split()):
        # A list finds "Roth, Mia", and not "Mia".
        person = replace(person, name=name)
    return _forgotten(relinked(club.having(person), other, kept), other)


def split_person(club: Club, person: str, events: Collection[str]) -> tuple[Club, str]:
    """Say that these events are somebody else's, who is as the first of them tells; and his id."""
    theirs = [event for event in club.events_of(person) if event.id in events]
    if not theirs:
        raise refusal("Wähle mindestens ein Turnier.", "Choose at least one event.", "events")
    player = theirs[0].players[theirs[0].player_of[person]]
    other = person_from(
        replace(player, name=player.name or club.person(person).name), club.taken_ids
    )
    # Nobody can tell any more which of the two was not to be published.
    other = replace(other, unpublished=club.people[person].unpublished)
    moved = (_linked(event, event.player_of[person], other.id) for event in theirs)
    club = club.having(replace(other, declined=(person,)), *moved)
    return settled(club, club.events_of(other.id)), other.id


def link_player(club: Club, event: str, player: str, person: str | None) -> Club:
    """Say who a player of an event is; with None, that he is nobody in the record."""
    known = club.event(event)
    if person is not None:
        club.person(person)
    return without_strays(club.having(_linked(known, player, person)), known.people.values())


def without_person(club: Club, person: str) -> Club:
    """His own lists of games go with him. In whole events he stays, as his opponents need him.

    Of somebody never to be published, the name stays with that mark until it is deleted in turn:
    the next import would bring him back without it.
    """
    known = club.person(person)
    own, whole = [], []
    for event in club.events_of(person):
        player = event.player_of[person]
        if event.owner == player or len(event.players) == 1:
            own.append(event)
        else:
            official = {id_: f for id_, f in event.official.items() if id_ != player}
            sheets = {id_: s for id_, s in event.sheets.items() if id_ != player}
            whole.append(replace(_linked(event, player, None), official=official, sheets=sheets))
    bare = Person(person, known.name, member=False, unpublished=True)
    club = club.without(*own).having(*whole)
    if known.unpublished and (own or whole or known != bare):
        return club.having(bare)
    return _forgotten(club, person)


def delete_person(club: Club, person: str, today: date | None = None) -> Club:
    """His events take over what he brought from earlier ones, so no opponent's rating changes."""
    rated = club.ratings(today or date.today()).events
    events = (
        replace(event, tournament=_with_start(rated[event.id], event.player_of[person]))
        for event in club.events_of(person)
    )
    return without_person(club.having(*events), person)


def _with_start(rated: RatedEvent, player: str) -> Tournament:
    told, entered = rated.event.tournament, rated.tournament.by_id[player]
    start = {name: getattr(entered, name) for name in ("dwz", "dwz_unknown", "carried", "elo")}
    if all(getattr(told.by_id[player], name) == value for name, value in start.items()):
        return told
    kept = replace(told.by_id[player], **start, index=entered.index, old_scale=False)
    if rated.finding.scale is not (scale := scale_on(rated.end)):
        kept = stating(kept, scale)
    return replace(told, players=tuple(kept if p.id == player else p for p in told.players))


def without_strays(club: Club, people: Collection[str]) -> Club:
    """Without those of them who are in no event now, and of whom the user has told nothing."""
    strays = (id_ for id_ in people if not (club.people[id_].is_cared_for or club.events_of(id_)))
    return _forgotten(club, *strays)


def _linked(event: Event, player: str, person: str | None) -> Event:
    people = {**event.people, player: person}
    return replace(event, people={id_: to for id_, to in people.items() if to})


def _forgotten(club: Club, *ids: str) -> Club:
    if not (removed := set(ids)):
        return club
    club = club.without(*(club.people[id_] for id_ in removed))
    doubting = (person for person in club.people.values() if not removed.isdisjoint(person.maybe))
    return club.having(
        *(replace(p, maybe=tuple(id_ for id_ in p.maybe if id_ not in removed)) for p in doubting)
    )
