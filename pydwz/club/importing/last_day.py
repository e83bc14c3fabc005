"""Where an import puts an event's end in doubt, on which its place among the others depends."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, timedelta

from pydwz.club.edits.events import edit_event
from pydwz.club.event import Event
from pydwz.club.owed import owed
from pydwz.club.record import Club
from pydwz.dwz import REFORM, uplift
from pydwz.matching.questions import Choices
from pydwz.model import Tournament
from pydwz.text import ENGLISH, GERMAN, Text

_WHEN = Text(
    "Wann war die letzte Partie? Das bestimmt, in welcher Reihenfolge Turniere zählen.",
    "When was the last game? That decides the order in which events are rated.",
)


def later_end(end: date, told: Tournament, choices: Choices, today: date) -> date | None:
    """The day to which the user says that it went on."""
    last = max((game.date for game in told.games if game.played and game.date), default=end)
    offered = {
        "last": Text(f"Am {GERMAN.date(last)}", f"On {ENGLISH.date(last)}"),
        "today": Text("Später: heute als Ende eintragen", "Later: make today the end"),
        "same": Text(f"Am {GERMAN.date(end)}, wie bisher", f"On {ENGLISH.date(end)}, as before"),
    }
    if not end < last < today:
        del offered["last"]
    return {"last": last, "today": today}.get(choices.ask("end", _WHEN, offered))


def with_last_day(
    before: Club, after: Club, id_: str, told: Tournament, choices: Choices, today: date
) -> Club:
    """With the end asked for, if a source that does not state it has taken the event past it."""
    event = before.events[id_]
    old, new = event.tournament, after.events[id_].tournament
    end = old.end
    if told.stated_end or not (end and end < today and new.end == end):
        return after
    # A whole event's end allows for the games that it lists as pending.
    is_longer = event.partial or len(new.games) > len(old.games)
    if not (is_longer and _maybe_after(end, new) > _maybe_after(end, old)):
        return after
    later = later_end(end, new, choices, today)
    return edit_event(after, id_, end=later) if later else after


def with_listed_ends(before: Club, after: Club, choices: Choices, today: date) -> Club:
    """An event without an end counts as ending today, and so on top of a list that has it."""
    for id_, event in after.events.items():
        if event.tournament.end or not event.rated:
            continue
        since = min(_listed_since(before, after, event, today), default=None)
        if not since or owed(event.tournament).goes_on:
            continue
        end = since - timedelta(1)
        text = Text(
            f"{event.label.de} hat kein Ende. Ist es in den DWZ der Liste schon enthalten?",
            f"{event.label.en} has no end. Do the list's DWZ include it already?",
        )
        offered = {
            "yes": Text(
                f"Ja: {GERMAN.date(end)} als Ende eintragen",
                f"Yes: make {ENGLISH.date(end)} the end",
            ),
            "no": Text("Nein, es zählt danach", "No, it is rated after them"),
        }
        if choices.ask(f"included:{id_}", text, offered) == "yes":
            after = edit_event(after, id_, end=end)
    return after


def _listed_since(before: Club, after: Club, event: Event, today: date) -> Iterator[date]:
    """The days from which lists show its people with another DWZ than they began it with.

    Either the event or the figure is new, so that nothing is asked twice.
    """
    told, stored = event.tournament, before.events.get(event.id)
    # An event without any day is not taken under the old rules.
    earliest = max(filter(None, (told.start, told.last_day)), default=REFORM)
    for person, player in (stored or event).player_of.items():
        if person not in after.people or not any(g.played for g in told.games_of.get(player, ())):
            continue
        known = before.people[person].figures if stored else ()
        listed = (each for each in after.people[person].figures if each.listed and each.dwz)
        if not (fresh := [each for each in listed if each.since > earliest and each not in known]):
            continue
        if stored:
            start = before.ratings(today).course(person).events[event.id].before
            dwz, is_known = start.dwz, start.known
        else:
            dwz, is_known = event.players[player].dwz, not event.players[player].dwz_unknown
        if not is_known:
            continue
        for figure in reversed(fresh):
            if _are_alike(figure.dwz, dwz, earliest):
                break
            yield figure.since


def _are_alike(one: int | None, other: int | None, since: date) -> bool:
    """Before the reform, either may be the other's uplift."""
    if one and other and since < REFORM:
        return one == other or uplift(one)[0] == other or uplift(other)[0] == one
    return one == other


def _maybe_after(end: date, tournament: Tournament) -> int:
    return sum(game.played and (game.date or date.max) > end for game in tournament.games)
