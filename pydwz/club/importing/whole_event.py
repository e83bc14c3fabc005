"""One event that was read, taken into the record: as a new one, or as an update."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from pydwz.club.edits.events import free_id, unseated, with_tournament
from pydwz.club.edits.games import untried
from pydwz.club.edits.masks import unmasked
from pydwz.club.edits.people import without_strays
from pydwz.club.edits.recognition import with_doubts
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.importing.destination import dated, superseded
from pydwz.club.person import DETAILS
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.formats.reading import PortalFigures
from pydwz.matching import facts
from pydwz.matching.merge import NOTHING, Merge
from pydwz.matching.questions import CORRECTION, NEW, OPEN, SUBSTITUTE, Change, Choices, changed
from pydwz.model import Tournament
from pydwz.text import InputError, Text


def updated(
    club: Club,
    event: Event,
    new: Tournament,
    choices: Choices,
    base: Tournament | None = None,
    is_edit: bool = False,
) -> tuple[Club, Mapping[str, str]]:
    """With the event updated, and our ids for the source's players.

    `base` stands in for its source. `is_edit` is that of `Merge`.
    """
    event = unmasked(event, new)
    merge = replace(_merge(event, choices, base), is_edit=is_edit)
    merged = merge.of(new)
    source, ids, said = untried(merge.source_after(merged)), merged.source.ids, merged.source.said
    if merged.event == event.tournament and event.source in (None, source):
        return club, ids
    corrected = {p.id for p in merged.event.players if p.dwz != event.players.get(p.id, p).dwz}
    pinned = tuple(id_ for id_ in event.pinned if id_ not in corrected)
    replaced = [id_ for id_, how in said.items() if how == SUBSTITUTE]
    kept = unseated(replace(event, source=source, pinned=pinned), replaced)
    club = with_tournament(club, kept, merged.event)
    club = without_strays(club, [event.people[id_] for id_ in replaced if id_ in event.people])
    return _with_corrections(club, kept, club.events[event.id], said), ids


def entrant_ids(event: Event, new: Tournament, choices: Choices) -> Mapping[str, str]:
    """Our ids for the players of another version of the event. A further player gets a free one."""
    return _merge(event, choices).aligned(new).ids


def _merge(event: Event, choices: Choices, base: Tournament | None = None) -> Merge:
    return Merge(
        event.tournament,
        base or event.source or NOTHING,
        choices,
        lambda player, taken: free_id(event, taken, player.name, player.dwz or player.elo),
        owner=event.owner,
    )


def _with_corrections(club: Club, old: Event, new: Event, said: Mapping[str, str]) -> Club:
    """A person follows what the source corrects, unless he was told otherwise elsewhere."""
    for player, id_ in old.people.items():
        if player in new.people and (was := old.players[player]) != (now := new.players[player]):
            person = club.people[id_]
            details = {
                detail: getattr(now, detail)
                for detail in DETAILS
                if getattr(was, detail) != getattr(now, detail)
                if getattr(person, detail) == getattr(was, detail)
                or (detail == "name" and said.get(player) == CORRECTION)
            }
            club = club.having(replace(person, **details).completed(now))
            if details.keys() & {"name", "born"}:
                club = with_doubts(club, id_)
    return club


def with_official(
    club: Club, id_: str, figures: Mapping[str, Figure], choices: Choices, default: bool = True
) -> Club:
    """With what was published for the event's players. `default` is for replacing a figure."""
    event = club.events[id_]
    official = dict(event.official)
    for player, figure in figures.items():
        old = official.get(player, Figure())
        index = figure.index or (old.index if figure.dwz in (None, old.dwz) else None)
        new = Figure(figure.dwz or old.dwz, index, figure.elo or old.elo)
        if player in event.players and new != old:
            person = club.people.get(event.people.get(player, ""))
            text = changed(
                person.name if person else event.players[player].label, *map(shown, (old, new))
            )
            if choices.takes(
                f"official:{player}", Change.OFFICIAL, text, default=default or not old
            ):
                official[player] = new
    return club.having(replace(event, official=official))


def shown(figure: Figure) -> str:
    dwz = "-".join(str(number) for number in (figure.dwz, figure.index) if number)
    return ", ".join(filter(None, (dwz, f"Elo {figure.elo}" if figure.elo else "")))


def with_printed(
    club: Club,
    id_: str,
    source: Tournament,
    printed: Mapping[str, PortalFigures],
    ids: Mapping[str, str],
    choices: Choices,
    today: date,
) -> Club:
    """With the portal's figures for the source's players, who are `ids` in the event."""
    event = club.events[id_]
    sheets, figures = dict(event.sheets), {}
    for theirs, told in printed.items():
        if (player := ids.get(theirs, "")) in event.people:
            sheet = Official.printed(told)
            if source.games:
                with suppress(InputError):
                    sheet = Official.in_event(
                        source, theirs, printed, event.tournament.end or today
                    )
            sheets[player] = completed(sheet, sheets.get(player))
            figures[player] = Figure(told.new, told.new_index)
    return with_official(club.having(replace(event, sheets=sheets)), id_, figures, choices)


def completed(sheet: Official, earlier: Official | None) -> Official:
    """The evaluation and the score sheet each print figures that the other lacks."""
    told = {name: value for name, value in vars(sheet).items() if value not in (None, ())}
    try:
        return replace(earlier or sheet, **told)
    except InputError:
        return sheet


def replacing_lists(
    club: Club, id_: str, choices: Choices, people: Collection[str] = (), began_in: str = ""
) -> Club:
    """Without its people's own lists of this event. Their official figures move into it."""
    event, removed = club.events[id_], []
    for player, (list_id, likely) in superseded(club, event, people or event.player_of, began_in):
        name, has = club.people[event.people[player]].name, len(own_games(event.tournament, player))
        if list_id == OPEN:
            text = Text(
                f"Ist {event.label.de} ein Turnier, das {name} schon als eigene Liste hat?",
                f"Is {event.label.en} an event of which {name} has a list of games already?",
            )
            offered = {each: _counted(club.events[each], has) for each in likely}
            offered[NEW] = Text("Nein, ein anderes Turnier", "No, another event")
            list_id = choices.ask(f"list:{player}", text, offered)
        if own := club.events.get(list_id):
            counted = _counted(own, has)
            text = Text(f"{name}: {counted.de}", f"{name}: {counted.en}")
            if choices.takes(f"replaced:{own.id}", Change.REPLACED, text):
                removed.append(own)
                event = absorbed(event, player, own)
    return club.without(*removed).having(event) if removed else club


def _counted(own: Event, has: int) -> Text:
    label, had = dated(own), len(own.tournament.games)
    return Text(
        f"{label.de}, {had} Partien; im ganzen Turnier sind es {has}",
        f"{label.en}, {had} games; the whole event has {has}",
    )


def absorbed(event: Event, player: str, own: Event) -> Event:
    """With all that only his own list tells: official figures, his start and the end.

    The end of a list that stops early may be that of its last entry, and is not the event's.
    """
    owner, tournament = own.owner or "", event.tournament
    told, filed = own.players[owner], event.players[player]
    if filed.dwz_unknown or (filed.dwz == told.dwz and not told.dwz_unknown):
        known = facts.completed(filed, replace(told, name=""))
        players = tuple(known if other is filed else other for other in tournament.players)
        tournament = replace(tournament, players=players)
    is_short = len(own_games(own.tournament, owner)) < len(own_games(tournament, player))
    end = None if is_short and not own.official else own.tournament.end
    official = {player: own.official[owner]} if owner in own.official else {}
    sheets = {player: own.sheets[owner]} if owner in own.sheets else {}
    return replace(
        event,
        tournament=replace(tournament, end=tournament.end or end),
        elo_rated=event.elo_rated or own.elo_rated,
        official=official | dict(event.official),
        sheets=sheets | dict(event.sheets),
    )
