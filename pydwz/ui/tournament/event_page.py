"""The names that the templates of one event's page draw from."""

from __future__ import annotations

from functools import partial
from typing import Any

from pydwz.club.regulations import choices
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.text import Language
from pydwz.ui.calculator.steps import explain
from pydwz.ui.tournament import rating_list, rounds
from pydwz.ui.tournament.player_edits import player_form
from pydwz.ui.tournament.state import EventsState


def values(state: EventsState, say: Language) -> dict[str, Any]:
    tables = state.tables
    shared = {"tables": tables, "event": tables.event}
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
        from pydwz.ui.tournament import report

        return shared | {"details": report.details_of(tables), "findings": report.findings(tables)}
    return shared | {
        "found": set(rating_list.found(tables, state.query)),
        "tie_breaks": lambda: (
            {"": "–"} | {each: each.label for each in (*choices(tables.kind), *tables.tie_breaks)}
        ),
        "fixture_key": rounds.fixture_key,
    }
