"""Which event of the record a source tells of, if any."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from datetime import date
from functools import partial

from pydwz.club.edits.masks import has_masks, unmasked
from pydwz.club.event import Event
from pydwz.club.record import Club
from pydwz.matching.events import Placement, Verdict, place
from pydwz.matching.own_lists import OwnGames, are_unrelated, same_list
from pydwz.matching.questions import NEW, Choices, Question
from pydwz.matching.sketch import Sketch
from pydwz.model import Player, Tournament
from pydwz.text import ENGLISH, GERMAN, Text

SKIP = "skip"
# The setting that holds the day which stood in for an own list's end.
ASSUMED_END = "assumed_end"
_MOST_OFFERED = 12


def placed(
    club: Club,
    told: Tournament,
    today: date,
    person: str = "",
    among: Collection[str] | None = None,
    began_in: str = "",
    is_next: bool = False,
    file: str = "",
) -> Placement:
    """`person` says that these are his own games, and he is the first player."""
    if not person:
        events = club.events.values() if among is None else [club.events[id_] for id_ in among]
        known = (
            (e.id, e.memo.get("sketches") or _sketches(e, told)) for e in events if not e.owner
        )
        return place(Sketch(told), known, began_in, file=file)
    his = {e.id: e for e in club.events_of(person) if among is None or e.id in among}
    if began_in in his:
        return Placement(began_in, [began_in])
    me, games = told.players[0], OwnGames.of(told, told.players[0].id, is_list=True)

    def same_start(event: Event) -> bool:
        filed = event.players[event.player_of[person]]
        if me.dwz_unknown or (me.dwz and me.dwz == filed.dwz):
            return True
        before = club.ratings(today).course(person).events[event.id].before
        return me.dwz == before.dwz and len(me.carried) <= len(before.carried)

    return Placement.of(
        {
            id_: same_list(games, _own_games(event, person), partial(same_start, event), is_next)
            for id_, event in reversed(his.items())
            if not are_unrelated(games, event.memo.get(person) or _own_games(event, person))
        }
    )


def superseded(
    club: Club, event: Event, people: Collection[str], began_in: str
) -> Iterator[tuple[str, Placement]]:
    """These people's own lists of what is now here as a whole event, by their player's id."""
    verdicts: dict[str, dict[str, Verdict]] = {}
    for person in people:
        for own in club.lists_of(person):
            player = event.player_of[person]
            start = partial(
                _may_start_alike, own.players[own.player_of[person]], event.players[player]
            )
            verdict = same_list(_own_games(own, person), _own_games(event, person), start)
            verdict = verdict if own.rated == event.rated else Verdict.OTHER
            verdict = max(verdict, Verdict.ASK) if own.id == began_in else verdict
            verdicts.setdefault(player, {})[own.id] = verdict
    return ((player, Placement.of(found)) for player, found in verdicts.items())


def destination(club: Club, placement: Placement, choices: Choices) -> Question:
    """The likely events are offered, but any may be named."""
    named = (choices.answers.get(key, "") for key in (f"{choices.prefix}to", "to"))
    ids = (*placement.likely[:_MOST_OFFERED], *(id_ for id_ in named if id_ in club.events))
    offered = {id_: dated(club.events[id_]) for id_ in ids}
    offered[NEW] = Text("Als neues Turnier", "As a new event")
    offered[SKIP] = Text("Nicht übernehmen", "Leave it out")
    return choices.question(
        "to", Text("Wohin damit?", "Where does it go?"), offered, placement.event
    )


def dated(event: Event) -> Text:
    label, end = event.label, event.tournament.end
    if not (end and event.tournament.name):
        return label
    return Text(f"{label.de} ({GERMAN.date(end)})", f"{label.en} ({ENGLISH.date(end)})")


def _sketches(event: Event, told: Tournament) -> list[Sketch]:
    own, source = event.tournament, unmasked(event, told).source
    versions = (own, source) if source and source != own else (own,)
    sketches = [Sketch(version, own.name) for version in versions]
    if not has_masks(event):
        event.memo["sketches"] = sketches
    return sketches


def _own_games(event: Event, person: str) -> OwnGames:
    """Kept under the person's id."""
    if person not in event.memo:
        has_end = event.settings.get(ASSUMED_END) != str(event.tournament.end)
        event.memo[person] = OwnGames.of(
            event.tournament, event.player_of[person], event.partial, has_end
        )
    games: OwnGames = event.memo[person]
    return games


def _may_start_alike(one: Player, other: Player) -> bool:
    return one.dwz_unknown or other.dwz_unknown or one.dwz == other.dwz
