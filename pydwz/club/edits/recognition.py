"""Who of the record a file's players are, and the doubts that stay until the user settles them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Candidate, Person, new_id, person_from
from pydwz.club.record import Club
from pydwz.matching.directory import identifiers, sought_under
from pydwz.matching.membership import MEMBERSHIP, listed_membership
from pydwz.matching.people import NOBODY, NONE_OF_THEM, Matches, described, ids_differ, match_people
from pydwz.matching.questions import Question
from pydwz.model import Player
from pydwz.notation.names import name_key
from pydwz.text import Text


def as_player(club: Club, person: Person) -> Player:
    """For the matcher, which finds a rating telling: his highest and his lowest."""
    told = [event.players[event.player_of[person.id]].dwz for event in club.events_of(person.id)]
    ratings = [dwz for dwz in (*told, *(figure.dwz for figure in person.figures)) if dwz]
    high, low = max(ratings, default=None), min(ratings, default=None)
    return replace(person.player, dwz=high, rating=low)


def recognise(club: Club, players: Sequence[Player], but: Collection[str] = ()) -> Matches:
    """Find them among the people, by their names or by a spelling that an event of theirs has."""
    sought = dict.fromkeys(key for player in players for key in sought_under(player))
    near = [person for person in club.people_under(sought) if person.id not in but]
    has_namesakes = len({name_key(person.name) for person in near}) < len(near)
    matches = match_people(players, [as_last_seen(club, person) for person in near])
    if has_namesakes or matches.doubtful:
        matches = match_people(players, [as_player(club, person) for person in near])
    if rest := {player.id: player for player in players if player.id not in matches.sure}:
        taken = {*matches.sure.values(), *but}
        spellings = {
            id_: replace(club.people[id_].player, name=player.name)
            for player in rest.values()
            for id_ in club.people_named(player.name)
            if id_ not in taken and player.name != club.people[id_].name
        }
        for player, person in match_people(rest.values(), spellings.values()).sure.items():
            rivals = (club.people[id_].name for id_ in matches.doubtful.get(player, ()))
            if name_key(rest[player].name) not in map(name_key, rivals):
                matches.sure[player] = person
                matches.doubtful.pop(player, None)
    return matches


def as_last_seen(club: Club, person: Person) -> Player:
    """Mostly one rating of his will do, and spares going through all his events."""
    events = reversed(club.events_of(person.id))
    told = (event.players[event.player_of[person.id]].dwz for event in events)
    listed = (figure.dwz for figure in reversed(person.figures))
    return replace(person.player, dwz=next(filter(None, chain(listed, told)), None))


def with_people(club: Club, event: Event, players: Iterable[str]) -> Club:
    """With the event, and these players of it made people. A doubtful one is new for now."""
    sought = [
        player
        for player in map(event.players.__getitem__, players)
        if player.id not in event.people and player.name.strip() and not player.computer
        if event.owner in (None, player.id)
    ]
    if not sought:
        return club.having(event)
    matches = recognise(club, sought, event.player_of)
    present = {*matches.sure.values(), *event.player_of}
    links, people, taken = dict(event.people), [], club.taken_ids
    for player in sought:
        if player.id in matches.sure:
            person = club.people[matches.sure[player.id]].completed(player)
        else:
            maybe = (id_ for id_ in matches.doubtful.get(player.id, ()) if id_ not in present)
            person = replace(person_from(player, taken), maybe=tuple(maybe))
        links[player.id] = person.id
        taken.add(person.id)
        people.append(person)
    return club.having(*people, replace(event, people=links))


def with_doubts(club: Club, id_: str) -> Club:
    """After his name or year of birth was corrected, he may turn out to be somebody known."""
    person = club.person(id_)
    met = {other for event in club.events_of(id_) for other in event.player_of}
    matches = recognise(club, [as_player(club, person)], {id_, *met, *person.declined})
    maybe = (matches.sure[id_],) if matches.sure else matches.doubtful.get(id_, ())
    return club.having(replace(person, maybe=maybe))


def doubts(club: Club) -> list[Question]:
    """What is still to be asked about who is who. A key never passes to another question."""
    questions = []
    for person in club.people.values():
        if others := _possible(club, person):
            choices = {other.id: _offered(club, other, person) for other in others}
            new = Text("Nein, jemand anderes", "No, somebody else")
            who = described(as_player(club, person))
            text = Text(f"Ist {who.de} schon dabei?", f"Is {who.en} here already?")
            questions.append(_question("who", person, text, choices, new))
        # Where the list's rows are those very people, the first question covers them.
        offered = {id_ for other in others for id_ in identifiers(other.player)}
        if any(offered.isdisjoint(identifiers(row.player)) for row in person.candidates):
            choices = {fingerprint(each): described(each.player) for each in person.candidates}
            text = Text(
                f"Wer in der Liste ist {person.name}?", f"Who in the list is {person.name}?"
            )
            questions.append(_question("listed", person, text, choices, NONE_OF_THEM))
    return questions


def as_listed(person: Person, row: Candidate) -> Person:
    """With the details and the figure of his row in a list, which holds from its earliest day."""
    told: dict[str, Any] = dict.fromkeys(MEMBERSHIP, "") | listed_membership(person, row.player)
    person = person.completed(replace(row.player, **told))
    for figure in row.figures:
        same = [had for had in person.figures if replace(had, day=figure.day) == figure]
        if figure and all(had.since > figure.since for had in same):
            others = tuple(had for had in person.figures if had not in same)
            person = replace(person, figures=others).with_figure(figure)
    return person


def fingerprint(row: Candidate) -> str:
    """The same in every edition of a list."""
    return new_id((), row.player.dsb_id or (row.player.name, row.player.born, row.player.club_code))


def _offered(club: Club, other: Person, asked: Person) -> Text:
    """Under another name, only a number that both have explains the question."""
    text = described(as_player(club, other))
    if {*identifiers(other.player)}.isdisjoint(identifiers(asked.player)):
        return text
    return Text(f"{text.de}: dieselbe ID", f"{text.en}: the same id")


def _possible(club: Club, person: Person) -> list[Person]:
    if not person.maybe:
        return []
    met = {other for event in club.events_of(person.id) for other in event.player_of}
    others = (club.people[id_] for id_ in person.maybe if id_ in club.people and id_ not in met)
    # A list may since have given them different ids.
    others = (other for other in others if not ids_differ(person.player, other.player))
    return [other for other in others if person.id not in other.declined]


def _question(
    kind: str, person: Person, text: Text, choices: Mapping[str, Text], nobody: Text
) -> Question:
    key = f"{kind}:{person.id}:{new_id((), *choices)[:4]}"
    return Question(key, text, {**choices, NOBODY: nobody}, NOBODY)
