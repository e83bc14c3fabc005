"""What the user can change about events and their players. Each returns a new club."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from typing import Any

from pydwz.club.edits.masks import masking
from pydwz.club.edits.people import edit_person, typed_details, typed_name, without_strays
from pydwz.club.edits.recognition import with_doubts, with_people
from pydwz.club.event import Event, gone
from pydwz.club.person import DETAILS, new_id
from pydwz.club.record import Club
from pydwz.model import Player, Tournament
from pydwz.notation.names import name_key
from pydwz.text import refusal


def add_event(
    club: Club, tournament: Tournament, *, mark: object = None, **fields: Any
) -> tuple[Club, str]:
    """With a new event, and its id. Named players become people; `fields` are those of `Event`.

    An equal id proves that two copies hold the same event. A random `mark` prevents that for
    a typed one: next month's blitz on another phone may begin with the very same names.
    """
    names = [player.name for player in tournament.players]
    traits = tournament.name, tournament.end, names, fields.get("people")
    id_ = new_id(club.taken_ids, *([mark] if mark else traits))
    event = Event(id_, tournament, **fields)
    for person in event.player_of:
        club.person(person)
    return with_people(club, event, event.players), id_


def add_own_event(
    club: Club, person: str, tournament: Tournament, **fields: Any
) -> tuple[Club, str]:
    """One person's own list of games, as `Entry.tournament` gives it: he is its first player."""
    owner = tournament.players[0]
    if owner.dwz is None and not owner.carried:
        # He need not type what the record knows, and without a record he is taken to have none.
        known = club.person(person).figures or club.events_of(person)
        owner = replace(owner, dwz_unknown=owner.dwz_unknown or bool(known))
    tournament = replace(tournament, players=(owner, *tournament.players[1:]))
    return add_event(club, tournament, owner=owner.id, people={owner.id: person}, **fields)


def delete_event(club: Club, event: str) -> Club:
    """With it go its official figures, and the people whom the record knew from it alone."""
    known = club.event(event)
    return without_strays(club.without(known), known.people.values())


def change_event(club: Club, event: str, change: Callable[[Tournament], Tournament]) -> Club:
    """Any change to the tournament, such as a schedule's or one of `formats.settle`."""
    known = club.event(event)
    return with_tournament(club, known, change(known.tournament))


def with_tournament(club: Club, event: Event, tournament: Tournament) -> Club:
    """Players who are new or newly named become people, and nothing points to those who left."""
    event = masking(event, tournament.by_id)
    if tournament.players == event.tournament.players:
        return club.having(replace(event, tournament=tournament))
    if left := dict.fromkeys(event.players.keys() - tournament.by_id.keys()):
        tournament = replace(tournament, plan=tournament.plan.renamed(left))
    changed = replace(_about(event, tournament.by_id), tournament=tournament)
    named = {id_ for id_, player in event.players.items() if player.name}
    club = with_people(club, changed, [id_ for id_ in changed.players if id_ not in named])
    return without_strays(club, event.player_of.keys() - changed.player_of.keys())


def edit_event(club: Club, event: str, **fields: Any) -> Club:
    """Change `rated`, `elo_rated`, `order` or `notes`, or a field of the tournament: `end`."""
    own = {
        key: fields.pop(key) for key in ("rated", "elo_rated", "order", "notes") if key in fields
    }
    if "name" in fields:
        fields["name"] = typed_name(fields["name"])
    known = replace(club.event(event), **own)
    tournament = replace(known.tournament, **fields)
    if "end" in fields:
        tournament = replace(
            tournament, plan=replace(tournament.plan, end_stated=bool(fields["end"]))
        )
    start, end = tournament.start, tournament.end
    if start and end and start > end and fields.keys() & {"start", "end"}:
        field = "end" if "end" in fields else "start"
        raise refusal("Das Ende liegt vor dem Beginn.", "The end is before the start.", field)
    return with_tournament(club, known, tournament)


def add_player(
    club: Club, event: str, /, person: str | None = None, **fields: Any
) -> tuple[Club, str]:
    """With one more player, and his id: that person, or whoever the `Player` fields tell."""
    known = club.event(event)
    if person is not None:
        fields = {"name": club.person(person).name} | fields
    fields = typed_details({"name": ""} | fields)
    id_ = free_id(known, known.players, fields["name"], fields.get("dwz"))
    fields.setdefault("dwz_unknown", "dwz" not in fields)
    player = Player(id_, **fields)
    tournament = replace(known.tournament, players=(*known.tournament.players, player))
    if person is None:
        return with_tournament(club, known, tournament), id_
    people = {**known.people, id_: person}
    return club.having(replace(known, tournament=tournament, people=people)), id_


def free_id(event: Event, taken: Collection[str], name: str = "", rating: int | None = None) -> str:
    """Made from his name or rating, so that two devices which each add somebody give them two ids.

    It is not that of a player whom the user has removed: the source still knows him by it.
    """
    used = {*taken, *(event.source.by_id if event.source else ())}
    if name:
        return new_id(used, name_key(name))
    ids = (f"{rating}{'’' * n}" if rating else str(len(taken) + 1 + n) for n in count())
    return next(id_ for id_ in ids if id_ not in used)


def edit_player(club: Club, event: str, player: str, /, **fields: Any) -> Club:
    """Change fields of `Player`. A name, a year of birth or an id corrects the person too.

    A DWZ that corrects a file's is pinned. `dwz=None` says that he has none.
    """
    known = club.event(event)
    if player not in known.players:
        raise gone()
    old = known.players[player]
    fields = typed_details(fields)
    if "dwz" in fields:
        fields = {"dwz_unknown": False, "index": fields["dwz"] and old.index} | fields
    if fields.get("dwz", old.dwz) != old.dwz:
        fields = {"old_scale": False, "uplifted": False} | fields
    new = replace(old, **fields)
    if new.index and not new.dwz:
        raise refusal("Ein Index braucht eine DWZ.", "An index needs a DWZ.", "index")
    players = tuple(new if each is old else each for each in known.tournament.players)
    club = with_tournament(club, known, replace(known.tournament, players=players))
    if known.source and old.dwz and (new.dwz, new.index) != (old.dwz, old.index):
        club = pin(club, event, player)
    details = {detail: fields[detail] for detail in DETAILS if detail in fields}
    if details and (person := known.people.get(player)):
        club = with_doubts(edit_person(club, person, **details), person)
    return club


def substitute_player(club: Club, event: str, player: str, /, **fields: Any) -> Club:
    """Somebody else has his games, in this event alone. `fields` are as for `add_player`."""
    known = club.event(event)
    if player not in known.players or player == known.owner:
        raise gone()
    fields = {"team": known.players[player].team, "dwz_unknown": "dwz" not in fields} | fields
    new = Player(player, **typed_details(fields))
    players = tuple(new if each.id == player else each for each in known.tournament.players)
    club = with_tournament(
        club, unseated(known, [player]), replace(known.tournament, players=players)
    )
    return without_strays(club, [known.people[player]] if player in known.people else [])


def unseated(event: Event, players: Collection[str]) -> Event:
    """With these players nameless and nobody's, so that others can take their places."""
    if not players:
        return event
    seats = (Player(p.id) if p.id in players else p for p in event.tournament.players)
    event = _about(event, event.players.keys() - set(players))
    return replace(event, tournament=replace(event.tournament, players=tuple(seats)))


def _about(event: Event, ids: Collection[str]) -> Event:
    """With what it knows of these players alone."""
    return replace(
        event,
        people={id_: person for id_, person in event.people.items() if id_ in ids},
        pinned=tuple(id_ for id_ in event.pinned if id_ in ids),
        official={id_: figure for id_, figure in event.official.items() if id_ in ids},
        sheets={id_: sheet for id_, sheet in event.sheets.items() if id_ in ids},
    )


def pin(club: Club, event: str, player: str, pinned: bool = True) -> Club:
    """Let him start from the event's own DWZ and index, or again from what the chain has."""
    known = club.event(event)
    ids = {*known.pinned, player} if pinned else {*known.pinned} - {player}
    return club.having(replace(known, pinned=tuple(sorted(ids))))


def remove_player(club: Club, event: str, player: str) -> Club:
    """With his games. Removing him again does nothing."""
    known = club.event(event)
    if player == known.owner:
        raise refusal(
            "Das ist seine eigene Partienliste. Lösche stattdessen das Turnier.",
            "This is his own list of games. Delete the event instead.",
        )
    players = tuple(other for other in known.tournament.players if other.id != player)
    games = tuple(game for game in known.tournament.games if player not in (game.white, game.black))
    return with_tournament(club, known, replace(known.tournament, players=players, games=games))


def merge_players(club: Club, event: str, kept: str, other: str) -> Club:
    """Say that two players of one event are the same, as a misspelt name in a PGN makes them."""
    known = club.event(event)
    if not {kept, other} <= known.players.keys() or other in (kept, known.owner):
        raise gone()
    games = tuple(
        replace(
            game,
            white=kept if game.white == other else game.white,
            black=kept if game.black == other else game.black,
        )
        for game in known.tournament.games
    )
    players = tuple(player for player in known.tournament.players if player.id != other)
    plan = known.tournament.plan.renamed({other: kept})
    return edit_event(club, event, players=players, games=games, plan=plan)


def move_player(club: Club, event: str, player: str, place: int) -> Club:
    """Give him another start number, counted from 0."""
    known = club.event(event)
    if player not in known.players:
        raise gone()
    players = [other for other in known.tournament.players if other.id != player]
    players.insert(place, known.players[player])
    return edit_event(club, event, players=tuple(players))


def remember(club: Club, **answers: str) -> Club:
    """Keep answers that hold for later imports too, such as the columns under a header."""
    return club.answering(answers)
