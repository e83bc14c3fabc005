"""The people and events of another copy that share no history with ours, but may be ours."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club.edits.recognition import as_player, recognise
from pydwz.club.event import Event
from pydwz.club.importing.destination import dated, placed
from pydwz.club.importing.whole_event import entrant_ids
from pydwz.club.record import Club
from pydwz.club.storage.mergers import relinked, unseen, with_player_ids
from pydwz.matching.people import described
from pydwz.matching.questions import NEW, OPEN, Choices
from pydwz.model import Tournament
from pydwz.notation.names import name_key
from pydwz.text import Text

COPY, OTHER_END, SAME = "copy", "redated", "same"


def under_our_ids(club: Club, copy: Club, choices: Choices, today: date) -> Club:
    """The copy with our id for each of them that is ours. The other device learns of that too."""
    copy = _with_our_people(club, copy, choices)
    strangers = [e for e in copy.events.values() if _is_strange(e, copy, club)]
    if not strangers:
        return copy
    free = {e.id: e for e in club.events.values() if _is_strange(e, club, copy)}
    for event in strangers if free else ():
        among = [id_ for id_, ours in free.items() if ours.partial == event.partial]
        owner = event.people.get(event.owner or "", "")
        certain, likely = placed(club, _owner_first(event), today, owner, among)
        if not likely:
            continue
        label, ids = dated(event), {SAME: likely[0]} | {id_: id_ for id_ in likely[1:]}
        whose = f"{copy.people[owner].name}: " if owner else ""
        text = Text(f"{whose}Ist {label.de} schon hier?", f"{whose}Is {label.en} here already?")
        offered = {key: dated(free[id_]) for key, id_ in ids.items()}
        offered[NEW] = Text("Nein, ein anderes Turnier", "No, another event")
        # Next month's blitz may have the same title and players, and so the same pairings.
        ends = {each.tournament.stated_end for each in (event, free[likely[0]])}
        topic = OTHER_END if certain and len(ends - {None}) > 1 else COPY
        default = SAME if certain and topic == COPY else OPEN
        if id_ := ids.get(choices.ask(f"{topic}:{event.id}", text, offered, default)):
            copy = _as_ours(copy, event, free.pop(id_), choices.within(event.id))
    return copy


def _owner_first(event: Event) -> Tournament:
    players = sorted(event.tournament.players, key=lambda player: player.id != event.owner)
    return replace(event.tournament, players=tuple(players))


def _is_strange(event: Event, club: Club, other: Club) -> bool:
    """Whether the other club lacks it, and has not removed it as it is."""
    if event.id in other.events:
        return False
    return not other.knows(event) or bool(unseen(event, club, other))


def _as_ours(copy: Club, event: Event, ours: Event, choices: Choices) -> Club:
    """`merged` is an edit, so that two devices which do this at once do not remove both events."""
    same = with_player_ids(event, entrant_ids(ours, _owner_first(event), choices))
    places = {player.id: place for place, player in enumerate(ours.tournament.players)}
    players = sorted(same.tournament.players, key=lambda p: places.get(p.id, len(places)))
    same = replace(
        same,
        id=ours.id,
        tournament=replace(same.tournament, players=tuple(players)),
        settings={**same.settings, "merged": [*same.settings.get("merged", ()), event.id]},
    )
    return copy.without(event).having(same)


def _with_our_people(club: Club, copy: Club, choices: Choices) -> Club:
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
    # One event's copy may hold only one half of a person who was split.
    links = {id_: our for id_, our in found.sure.items() if our not in copy.people[id_].declined}
    for id_, doubtful in found.doubtful.items():
        # The user's own people have lists of games, which cannot be placed until this is settled.
        mine = [d for d in doubtful if club.people[d].mine and d not in links.values()]
        if len(mine) == 1 and copy.people[id_].mine:
            one, other = (
                described(as_player(copy, copy.people[id_])),
                described(as_player(club, club.people[mine[0]])),
            )
            text = Text(f"Ist {one} dieselbe Person wie {other}?", f"Is {one} the same as {other}?")
            offered = {SAME: Text("Ja", "Yes"), NEW: Text("Nein", "No")}
            links |= {id_: mine[0]} if choices.ask(f"{COPY}:{id_}", text, offered) == SAME else {}
        else:
            copy = copy.having(replace(copy.people[id_], maybe=tuple(doubtful)))
    for id_, our in links.items():
        person, name = copy.people[id_], club.people[our].name
        name = name if name_key(name) == name_key(person.name) else person.name
        same_person = replace(person, id=our, name=name, merged=(*person.merged, id_))
        copy = relinked(copy.having(same_person).without(person), id_, our)
    return copy
