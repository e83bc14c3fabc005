"""Where an import puts an event's end in doubt, on which its place among the others depends."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from pydwz.club.edits.events import edit_event
from pydwz.club.event import Event
from pydwz.club.owed import owed
from pydwz.club.record import Club
from pydwz.matching.questions import Choices
from pydwz.model import Tournament
from pydwz.text import ENGLISH, GERMAN, Text

_WHEN = Text(
    "Wann war die letzte Partie? Das bestimmt, in welcher Reihenfolge Turniere zählen.",
    "When was the last game? That decides the order in which events are rated.",
)


def has_gone_on(end: date, choices: Choices) -> bool:
    de, en = GERMAN.date(end), ENGLISH.date(end)
    offered = {
        "today": Text("Später: heute als Ende eintragen", "Later: make today the end"),
        "same": Text(f"Am {de}, wie bisher", f"On {en}, as before"),
    }
    return choices.ask("end", _WHEN, offered) == "today"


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
    if is_longer and _maybe_after(end, new) > _maybe_after(end, old) and has_gone_on(end, choices):
        return edit_event(after, id_, end=today)
    return after


def with_listed_ends(
    before: Club, after: Club, events: Collection[str], choices: Choices, today: date
) -> Club:
    """An event without an end counts as ending today, and so on top of a list that has it."""
    for id_, event in before.events.items():
        told = event.tournament
        if told.end or id_ not in events or not event.rated or owed(told).goes_on:
            continue
        if not (days := list(_listed_since(before, after, event, today))):
            continue
        end = min(days) - timedelta(1)
        if end < max(told.start or date.min, told.last_day or date.min):
            continue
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
    """The days of the new figures that differ from what their people began the event with."""
    for person, player in event.player_of.items():
        known = before.people[person].figures
        fresh = [each for each in after.people[person].figures if each.dwz and each not in known]
        if fresh and any(game.played for game in event.tournament.games_of.get(player, ())):
            start = before.ratings(today).course(person).events[event.id].before
            yield from (each.since for each in fresh if start.known and each.dwz != start.dwz)


def _maybe_after(end: date, tournament: Tournament) -> int:
    return sum(game.played and (game.date or date.max) > end for game in tournament.games)
