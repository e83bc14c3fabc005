"""Substitutes (Ersatzspieler) whom a plan fields. They enter the event only with its line-up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from pydwz.club.edits.events import free_id, remove_player, with_tournament
from pydwz.club.edits.people import typed_name
from pydwz.club.edits.recognition import as_player, recognise
from pydwz.club.person import Person, person_from
from pydwz.club.record import Club
from pydwz.matching.people import NOBODY, described
from pydwz.matching.questions import Question
from pydwz.model import Player, Tournament
from pydwz.text import Text, refusal

WHO = "who"


@dataclass(frozen=True)
class Substitute:
    """`person` is who he is, if he is known. He is none of the `declined`, though he might be."""

    player: Player
    person: str = ""
    declined: tuple[str, ...] = ()


def available(club: Club, event: str, squad: Iterable[Player]) -> list[Person]:
    """Who may be ours and has no team in this event, and the members who play for another."""
    known = club.event(event)
    listed = {known.people.get(player.id) for player in squad}
    return sorted(
        (
            person
            for person in club.people.values()
            if person.id not in listed
            if person.is_member or (person.is_member is None and person.id not in known.player_of)
        ),
        key=lambda person: person.name.casefold(),
    )


def named(
    club: Club, event: str, team: str, fields: Mapping[str, str], today: date
) -> Substitute | Question:
    """The one whom a form picks or types, or else the question who of the known people he is."""
    known, name = club.event(event), typed_name(fields.get("name", ""))
    if picked := fields.get("person"):
        if name or fields.get("dwz") or fields.get("born"):
            raise refusal(
                "Wähle eine Person oder tippe einen Namen, nicht beides.",
                "Pick a person or type a name, not both.",
                "person",
            )
        name = club.person(picked).name
    if not name:
        raise refusal("Der Name fehlt.", "The name is missing.", "name")
    if picked:
        id_ = free_id(known, known.players, name)
        return Substitute(Player(id_, name, team=team, dwz_unknown=True), picked)
    told = _typed(name, fields, club.ratings(today).events[event].end, today)
    name = told["name"]
    player = Player(free_id(known, known.players, name), team=team, **told)
    found = recognise(club, [player])
    if player.id in found.sure:
        return Substitute(player, found.sure[player.id])
    maybe, answer = tuple(found.doubtful.get(player.id, ())), fields.get(WHO)
    if answer and answer in maybe:
        return Substitute(player, answer)
    if maybe and answer != NOBODY:
        return _who(club, name, maybe)
    if player.dwz_unknown:
        raise refusal(
            "Nenne die DWZ, oder 0 für jemanden ohne.",
            "Give the DWZ, or 0 for somebody who has none.",
            "dwz",
        )
    return Substitute(player, declined=maybe)


def _typed(name: str, fields: Mapping[str, str], end: date, today: date) -> dict[str, Any]:
    """The figures may follow the name, as they do in the round's form."""
    from pydwz.ui.events.typed import read_born, read_entrants, read_start

    start, born = read_start(fields.get("dwz", ""), end), read_born(fields.get("born", ""), today)
    if not any(map(str.isdecimal, name)):
        return {"name": name, "born": born, **start}
    (told,) = read_entrants(name, end, "name")
    told["born"] = told["born"] or born
    if told["dwz_unknown"]:
        told |= start
    agrees = start["dwz_unknown"] or start.items() <= told.items()
    if not agrees or born not in (None, told["born"]):
        raise refusal(
            "Hinter dem Namen stehen andere Zahlen als in den Feldern.",
            "The figures after the name are not those in the fields.",
            "name",
        )
    return told


def _who(club: Club, name: str, maybe: Iterable[str]) -> Question:
    choices = {id_: described(as_player(club, club.people[id_])) for id_ in maybe}
    choices[NOBODY] = Text("Nein, jemand anderes", "No, somebody else")
    text = Text(f"Ist {name} schon bekannt?", f"Is {name} known already?")
    return Question(WHO, text, choices, "")


def with_substitutes(club: Club, event: str, substitutes: Iterable[Substitute]) -> Club:
    """Without those who are in the event by now, or whose person is gone."""
    for each in substitutes:
        known, player, person = club.event(event), each.player, each.person
        is_gone = person and person not in club.people
        if player.id in known.players or person in known.player_of or is_gone:
            continue
        tournament = replace(known.tournament, players=(*known.tournament.players, player))
        if each.declined:
            new = replace(person_from(player, club.taken_ids), declined=each.declined)
            club, person = club.having(new), new.id
        if person:
            people = {**known.people, player.id: person}
            joined = replace(known, tournament=tournament, people=people)
            club = club.having(club.people[person].completed(player), joined)
        else:
            club = with_tournament(club, known, tournament)
    return club


def without_replaced(
    club: Club, event: str, before: Tournament, substitutes: Iterable[Substitute]
) -> Club:
    """Without the substitutes who had a board `before`, and now have none."""
    replaced = _seated(before) - _seated(club.event(event).tournament)
    for each in substitutes:
        if each.player.id in replaced:
            club = remove_player(club, event, each.player.id)
    return club


def _seated(event: Tournament) -> set[str | None]:
    return {id_ for game in event.games for id_ in (game.white, game.black)}
