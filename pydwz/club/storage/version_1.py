"""What club format 1 stored in another place than today's format does."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from pydwz.club.edits.events import pin
from pydwz.club.edits.own_start import rival_of_start
from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.dwz import REFORM
from pydwz.model import Plan, Player, Tournament
from pydwz.notation.names import name_and_year
from pydwz.text import InputError

# Each setting's items of the plan, with what format 1 wrote where nothing had been stated.
_UNSTATED: dict[str, dict[str, object]] = {
    "regulations": vars(Plan()) | {"match_points": [2, 1, 0], "annulled": []},
    "forecast": {"up": None, "down": None, "legs": 0},
}
_Named = TypeVar("_Named", Person, Player)
_DIGIT = re.compile(r"\d")


def upgraded_name(named: _Named) -> _Named:
    """With the year of "Adler, Mia (2014)" as his year of birth, unless another is stated."""
    name, year = name_and_year(named.name) if _DIGIT.search(named.name) else ("", None)
    return replace(named, name=name, born=year) if year and named.born in (None, year) else named


def upgraded_event(event: Event) -> Event:
    told, source = _with_names(event.tournament), event.source and _with_names(event.source)
    is_same = told is event.tournament and source is event.source
    return _with_plan(event if is_same else replace(event, tournament=told, source=source))


def with_typed_starts_pinned(club: Club) -> Club:
    """Format 1 took the DWZ in an own list over an official figure more than four weeks older."""
    lists = [event for event in club.events.values() if event.owner in event.people]
    last = max((event.tournament.end or REFORM for event in lists), default=REFORM)
    for event in sorted(lists, key=lambda event: event.tournament.end or last):
        owner = event.owner or ""
        rival = event.players[owner].dwz and rival_of_start(club, event.id, last)
        if rival and (event.tournament.end or last) - rival.day > timedelta(weeks=4):
            club = pin(club, event.id, owner)
    return club


def _with_names(tournament: Tournament) -> Tournament:
    players = tuple(map(upgraded_name, tournament.players))
    return tournament if players == tournament.players else replace(tournament, players=players)


def _with_plan(event: Event) -> Event:
    """With its table's and its forecast's settings in the plan. What is damaged stays a setting."""
    if _UNSTATED.keys().isdisjoint(event.settings):
        return event
    plan, settings = event.tournament.plan, dict(event.settings)
    for name, unstated in _UNSTATED.items():
        if not isinstance(stored := settings.get(name), dict):
            continue
        settings[name] = left = dict(stored)
        for item in stored.keys() & unstated.keys():
            with suppress(InputError):
                if stored[item] != unstated[item]:
                    plan = replace(plan, **{item: stored[item]})
                del left[item]
        if not left:
            del settings[name]
    if settings == event.settings:
        return event
    if event.tournament.end and event.source is None:
        # No reader has filled it in, so it was typed.
        plan = replace(plan, end_stated=True)
    return replace(event, tournament=replace(event.tournament, plan=plan), settings=settings)
