"""The Events view."""

from __future__ import annotations

import asyncio
from datetime import date
from importlib import import_module
from typing import Any

from pydwz.ui.events.actions import EventsActions
from pydwz.ui.events.rounds import next_up
from pydwz.ui.events.state import EventsState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Store
from pydwz.ui.kit.view import View

SLOTS = {"chart": "pydwz.ui.events.chart:create", "forecast": "pydwz.ui.forecast.layout:create"}
# What the first file or the first opened event would wait for, in steps that delay no tap by much.
_AHEAD = (
    "pydwz.ui.events.event_page",
    "pydwz.ui.events.tables",
    "pydwz.ui.club.reading",
    "pydwz.formats.sources",
    "pydwz.formats.tables.rows.spaced",
    "pydwz.formats.tables.reader",
    "pydwz.formats.tables.rows.pages",
    "pydwz.formats.assembly",
)


async def create(page: Page, store: Store | None = None, unsent: Store | None = None) -> View:
    actions = await EventsActions.open(page, page.kept(EventsState), store)
    actions.unsent = unsent
    if actions.state.form is not None:
        await actions.open_form()

    def values(state: EventsState) -> dict[str, Any]:
        if state.shown:
            from pydwz.ui.events.event_page import values

            return values(state, page.say) | actions.swiss_values()
        return _list_of_events(state)

    page.spawn(_load_ahead())
    return View("events/view.html", actions, values, SLOTS)


async def _load_ahead() -> None:
    await asyncio.sleep(0.3)
    for module in _AHEAD:
        import_module(module)
        await asyncio.sleep(0.003)


def _list_of_events(state: EventsState) -> dict[str, Any]:
    """The latest first. It shows no rating, and so needs no evaluation."""
    words = state.query.casefold().split()
    events = state.club.events.values()
    found = [e for e in events if all(word in e.tournament.name.casefold() for word in words)]
    found.sort(key=lambda e: (e.tournament.end or date.max, e.tournament.name), reverse=True)
    running = {event.id: event for event in found if event.running(state.today)}
    finished = [event for event in found if event.id not in running]
    return {"running": list(running.values()), "finished": finished, "next_up": next_up}
