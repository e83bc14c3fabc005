"""Which event of the record a source tells of, if any."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from datetime import date
from functools import partial

from pydwz.club.edits.masks import unmasked
from pydwz.club.event import Event
from pydwz.club.record import Club
from pydwz.club.storage.index import sketches
from pydwz.matching.events import Placement, Verdict, place
from pydwz.matching.marks import end_mark, sought_marks
from pydwz.matching.own_lists import OwnGames, same_list, sides_of
from pydwz.matching.questions import NEW, Choices, Question
from pydwz.matching.sketch import Sketch, title_words
from pydwz.model import Player, Tournament
from pydwz.text import ENGLISH, GERMAN, Text

SKIP = "skip"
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
        sketch = Sketch(told)
        ids = (*club.events_under(sought_marks(sketch)), began_in) if among is None else among
        whole = (
            club.events[id_] for id_ in ids if id_ in club.events and not club.events[id_].partial
        )
        known = {event.id: sketches(unmasked(event, told)) for event in whole}
        return place(sketch, known, began_in, file=file)
    if began_in in club.events and person in club.events[began_in].player_of:
        return Placement(began_in, [began_in])
    me, his = told.players[0], club.events_of(person)
    games = OwnGames(sides_of(told, me.id), title_words(told.name), told.end, is_list=True)
    if among is not None:
        his = [event for event in his if event.id in among]
    elif told.end:
        titled = sought_marks(Sketch(Tournament((), name=told.name)))
        ids = club.events_under([end_mark(None), end_mark(told.end), *titled])
        his = [club.events[id_] for id_ in ids if person in club.events[id_].player_of]

    def same_start(event: Event) -> bool:
        filed = event.players[event.player_of[person]]
        if me.dwz_unknown or (me.dwz and me.dwz == filed.dwz):
            return True
        before = club.ratings(today).course(person).events[event.id].before
        return me.dwz == before.dwz and len(me.carried) <= len(before.carried)

    return Placement.of(
        {
            event.id: same_list(
                games, _own_games(event, person), partial(same_start, event), is_next
            )
            for event in reversed(his)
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


def _own_games(event: Event, person: str) -> OwnGames:
    told, player = event.tournament, event.player_of[person]
    return OwnGames(sides_of(told, player), title_words(told.name), event.told_end, event.partial)


def _may_start_alike(one: Player, other: Player) -> bool:
    return one.dwz_unknown or other.dwz_unknown or one.dwz == other.dwz
