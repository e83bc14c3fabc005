"""The names that the templates of one event's page draw from."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal

from pydwz.club import Event
from pydwz.club.regulations import choices
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.model import System
from pydwz.text import Language
from pydwz.ui.calculator.steps import explain
from pydwz.ui.events import rating_list, rounds
from pydwz.ui.events.player_edits import player_form
from pydwz.ui.events.state import EventsState
from pydwz.ui.events.tables import EventTables


def values(state: EventsState, say: Language) -> dict[str, Any]:
    tables = state.tables
    item = open_item(tables)
    alongside = event_alongside(tables) if item and state.tab == "ratings" else None
    shared = {"tables": tables, "event": tables.event, "open_item": item, "alongside": alongside}
    if state.tab == "ratings":
        system, ids = state.shown_rating, state.listed_players()
        return shared | {
            "system": system,
            "listed": len(ids),
            "rows": rating_list.rating_rows(tables, system, ids[: state.rows]),
            "all_rows": partial(rating_list.rating_rows, tables, system, ids),
            "assumed": rating_list.assumptions(tables, system),
            "left_out": rating_list.left_out,
            "said_once": tuple(ASSUMPTIONS.values()),
            "explain": partial(explain, say=say),
            "player_form": partial(player_form, say=say),
        }
    if state.tab == "more" and "report" in state.unfolded:
        from pydwz.ui.events import report

        return shared | {"details": report.details_of(tables), "findings": report.findings(tables)}
    return shared | {
        "found": set(rating_list.found(tables, state.query)),
        "tie_breaks": lambda: (
            {"": "–"} | {each: each.label for each in (*choices(tables.kind), *tables.tie_breaks)}
        ),
        "fixture_key": rounds.fixture_key,
    }


def open_item(tables: EventTables) -> Literal["system", "legs", "rounds", "end"] | None:
    """The assumed item of the plan to ask about. The system decides what else there is to ask."""
    due, plan, kind = tables.owed, tables.regulations, tables.kind
    if tables.event.partial or not due.listed:
        return None
    is_extract = due.is_one_sided and not (plan.legs or plan.rounds)
    is_league = kind.teams and kind.system is System.ROUND_ROBIN
    if not (plan.system or kind.certain or is_league or is_extract or len(due.entrants) < 3):
        return "system"
    if not tables.may_go_on:
        return None
    if is_extract or due.is_complete:
        is_dated = tables.stated_end if is_extract else tables.event.tournament.end
        return None if is_dated else "end"
    if plan.legs or plan.rounds or len(due.entrants) < 3 or kind.system is System.CUP:
        return None
    if kind.system is System.SWISS:
        return "rounds" if due.last_round else None
    return "legs"


def event_alongside(tables: EventTables) -> Event | None:
    """One with a player in common, which comes before or after this one by when this one ends."""
    event = tables.event
    if tables.stated_end or not event.rated:
        return None
    since = event.tournament.end or event.tournament.start
    for other in tables.club.events.values():
        is_shared = other.id != event.id and not other.player_of.keys().isdisjoint(event.player_of)
        is_earlier = since and other.tournament.end and other.tournament.end < since
        if is_shared and other.rated and (not is_earlier or other.running(tables.today)):
            return other
    return None
