"""One event that was read, taken into the record: as a new one, or as an update."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from pydwz.club.edits.events import free_id, with_tournament
from pydwz.club.edits.games import untried
from pydwz.club.edits.recognition import described, with_doubts
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.importing.destination import Fit, superseded
from pydwz.club.importing.match_games import paired_sides, renumbered
from pydwz.club.importing.update import Update
from pydwz.club.person import DETAILS
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.formats.identity import match_versions
from pydwz.formats.reading import PortalFigures
from pydwz.matching.questions import Change, Choices, Question, changed
from pydwz.model import Tournament
from pydwz.text import ENGLISH, GERMAN, InputError, Text

NEW, SKIP = "new", "skip"
_MOST_OFFERED = 200
_NOTHING = Tournament(())


def destination(club: Club, fits: list[Fit], choices: Choices, today: date) -> Question:
    """A new event, an update of any that the record has (the likeliest first), or nothing."""
    offered = {NEW: Text("Als neues Turnier", "As a new event")}
    running = (e.id for e in club.events.values() if not e.partial and e.running(today))
    for id_ in [*(fit.event for fit in fits), *running][:_MOST_OFFERED]:
        offered[id_] = dated(club.events[id_])
    offered[SKIP] = Text("Nicht übernehmen", "Leave it out")
    default = fits[0].event if fits and fits[0].likely else NEW
    return choices.question("to", Text("Wohin damit?", "Where does it go?"), offered, default)


def dated(event: Event) -> Text:
    label, end = event.label, event.tournament.end
    if not (end and event.tournament.name):
        return label
    return Text(f"{label.de} ({GERMAN.date(end)})", f"{label.en} ({ENGLISH.date(end)})")


def updated(
    club: Club, event: Event, new: Tournament, choices: Choices, base: Tournament | None = None
) -> tuple[Club, dict[str, str]]:
    """With the event updated, and our ids for the source's players.

    `base` stands in for the source of an event that was typed.
    """
    ids = entrant_ids(event, new, choices)
    new, own = renumbered(new, ids), event.tournament
    base = event.source or base or _NOTHING
    merged = Update(own, base, new, choices, event.partial).merged()
    source = (
        untried(Update(base, base, new, Choices(), event.partial).merged())
        if base.players
        else None
    )
    if merged == own and (event.source is None or source == event.source):
        return club, ids
    corrected = {p.id for p in merged.players if p.dwz != event.players.get(p.id, p).dwz}
    pinned = tuple(id_ for id_ in event.pinned if id_ not in corrected)
    kept = replace(event, source=source or untried(new), pinned=pinned)
    club = with_tournament(club, kept, merged)
    return _with_corrections(club, event, club.events[event.id]), ids


def entrant_ids(event: Event, new: Tournament, choices: Choices) -> dict[str, str]:
    return _own_ids(event, new) if event.partial else _ids(event, new, choices)


def _ids(event: Event, new: Tournament, choices: Choices) -> dict[str, str]:
    matches = match_versions(new, event.tournament)
    ids = dict(matches.sure)
    if len(ids) < len(new.players) and event.source and event.source != event.tournament:
        # The source still knows a player as he was before the user corrected or removed him.
        for theirs, ours in match_versions(new, event.source).sure.items():
            if theirs not in ids and ours not in ids.values():
                ids[theirs] = ours
    taken, is_whole = {*event.players, *ids.values()}, 2 * len(ids) > len(event.players)
    for player in (player for player in new.players if player.id not in ids):
        others = [id_ for id_ in matches.doubtful.get(player.id, ()) if id_ not in ids.values()]
        chosen = NEW
        if others:
            offered = {f"player {id_}": described(event.players[id_]) for id_ in others}
            who = described(player)
            text = Text(f"Wer im Turnier ist {who.de}?", f"Who in the event is {who.en}?")
            default = f"player {others[0]}" if is_whole and len(others) == 1 else NEW
            offered[NEW] = Text("Ein weiterer Spieler", "A further player")
            chosen = choices.ask(f"who:{player.id}", text, offered, default)
        new_id = free_id(event, taken, player.name)
        ids[player.id] = new_id if chosen == NEW else chosen.removeprefix("player ")
        taken.add(ids[player.id])
    return ids


def _own_ids(event: Event, new: Tournament) -> dict[str, str]:
    """In one player's list the games tell who is who. Those left over pair up by their places."""
    owner = new.players[0].id
    ids, taken = {owner: event.owner or ""}, set(event.players)
    told = own_games(new, owner)
    for earlier in filter(None, (event.tournament, event.source)):
        known = own_games(earlier, event.owner or "")
        found = paired_sides(told, known)[0]
        free = set(range(min(len(told), len(known)))) - found.keys() - set(found.values())
        for place, twin in [*found.items(), *zip(free, free, strict=True)]:
            if known[twin][1].id not in ids.values():
                ids.setdefault(told[place][1].id, known[twin][1].id)
    for player in new.players:
        if player.id not in ids:
            ids[player.id] = free_id(event, taken)
            taken.add(ids[player.id])
    return ids


def _with_corrections(club: Club, old: Event, new: Event) -> Club:
    """A person follows what the source corrects, unless he was told otherwise elsewhere."""
    for player, id_ in old.people.items():
        if player in new.people and (was := old.players[player]) != (now := new.players[player]):
            person = club.people[id_]
            details = {
                detail: getattr(now, detail)
                for detail in DETAILS
                if getattr(person, detail) == getattr(was, detail) != getattr(now, detail)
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


def replacing_lists(club: Club, id_: str, choices: Choices, people: Collection[str] = ()) -> Club:
    """Without its people's own lists of this event. Their official figures move into it."""
    event = club.events[id_]
    removed = {}
    for player, own, is_sure in superseded(club, event, people or event.player_of):
        name, owner = club.people[event.people[player]].name, own.owner or ""
        had, has = len(own_games(own.tournament, owner)), len(own_games(event.tournament, player))
        label = dated(own)
        text = Text(
            f"{name}: {label.de}, {had} Partien; im ganzen Turnier sind es {has}",
            f"{name}: {label.en}, {had} games; the whole event has {has}",
        )
        played = sum(game.played and not game.tried for game in own.tournament.games)
        if choices.takes(
            f"list:{own.id}", Change.REPLACED, text, default=is_sure and has >= played
        ):
            removed[own.id] = own
            event = absorbed(event, player, own)
    if not removed:
        return club
    return club.without(*removed.values()).having(event)


def absorbed(event: Event, player: str, own: Event) -> Event:
    """With all that only his own list tells: official figures, his start and the end."""
    owner, tournament = own.owner or "", event.tournament
    told, filed = own.players[owner], event.players[player]
    if filed.dwz_unknown or (filed.dwz == told.dwz and not told.dwz_unknown):
        known = replace(
            filed,
            dwz=told.dwz,
            index=filed.index or told.index,
            dwz_unknown=told.dwz_unknown,
            old_scale=filed.old_scale or told.old_scale,
            carried=filed.carried or told.carried,
            elo=filed.elo or told.elo,
        )
        players = tuple(known if other is filed else other for other in tournament.players)
        tournament = replace(tournament, players=players)
    official = {player: own.official[owner]} if owner in own.official else {}
    sheets = {player: own.sheets[owner]} if owner in own.sheets else {}
    return replace(
        event,
        tournament=replace(tournament, end=tournament.end or own.tournament.end),
        elo_rated=event.elo_rated or own.elo_rated,
        official=official | dict(event.official),
        sheets=sheets | dict(event.sheets),
    )
