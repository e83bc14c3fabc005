"""The names that the templates of one event's page draw from."""

from __future__ import annotations

from functools import partial
from typing import Any

from pydwz.club.regulations import choices
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.model import Game
from pydwz.text import Language
from pydwz.ui.calculator.steps import explain
from pydwz.ui.tournament import lists, rating_list, rounds
from pydwz.ui.tournament.player_edits import player_form
from pydwz.ui.tournament.state import EventsState
from pydwz.ui.tournament.tables import EventTables


def values(state: EventsState, say: Language) -> dict[str, Any]:
    tables = state.tables
    shared = {
        "tables": tables,
        "event": tables.event,
        "games_found": partial(_games_found, tables),
        "places": partial(_places, tables),
        "pick": lambda rows, places: [rows[place] for place in places],
        "tie_breaks": lambda kind: {"": "–"} | {each: each.label for each in choices(kind)},
        "fixture_key": rounds.fixture_key,
    }
    if state.tab == "ratings":
        system, ids = state.shown_rating, state.listed_players()
        return shared | {
            "system": system,
            "listed": len(ids),
            "rows": rating_list.rating_rows(tables, system, ids[: state.rows]),
            "assumed": rating_list.assumptions(tables, system),
            "left_out": partial(lists.left_out, tables, system, ids),
            "carried": partial(lists.carried, tables, ids),
            "said_once": tuple(ASSUMPTIONS.values()),
            "explain": partial(explain, say=say),
            "player_form": partial(player_form, say=say),
        }
    if state.tab == "more" and "report" in state.unfolded:
        from pydwz.ui.tournament import report

        return shared | {"details": report.details_of(tables), "findings": report.findings(tables)}
    return shared


def _places(tables: EventTables, query: str) -> list[int]:
    """Where those who are found stand in the standings, from 0."""
    found = set(rating_list.found(tables, query))
    return [place for place, row in enumerate(tables.standings.rows) if row.player.id in found]


def _games_found(tables: EventTables, games: list[Game], query: str) -> list[Game]:
    found = set(rating_list.found(tables, query))
    return [game for game in games if game.white in found or game.black in found]
