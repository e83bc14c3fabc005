"""What club format 1 stored in another place than today's format does."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from pydwz.club.event import Event
from pydwz.model import Plan
from pydwz.text import InputError

# Each setting's items of the plan, with what format 1 wrote where nothing had been stated.
_UNSTATED: dict[str, dict[str, object]] = {
    "regulations": vars(Plan()) | {"match_points": [2, 1, 0], "annulled": []},
    "forecast": {"up": None, "down": None, "legs": 0},
}


def upgraded_event(event: Event) -> Event:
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
    return replace(event, tournament=replace(event.tournament, plan=plan), settings=settings)
