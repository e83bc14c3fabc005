"""The names that the templates of one event's page draw from."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydwz.club import Event
from pydwz.club.matches import Match
from pydwz.club.regulations import choices
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.model import Game, System
from pydwz.notation.names import name_words
from pydwz.text import Language
from pydwz.ui.calculator.steps import explain
from pydwz.ui.events import rating_list, rounds
from pydwz.ui.events.player_edits import player_form
from pydwz.ui.events.rounds import Round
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
            "carrying": partial(rating_list.carrying, tables, ids),
            "assumed": rating_list.assumptions(tables, system),
            "left_out": rating_list.left_out,
            "said_once": tuple(ASSUMPTIONS.values()),
            "explain": partial(explain, say=say),
            "player_form": partial(player_form, say=say),
        }
    if state.tab == "rounds":
        return shared | _round_values(state)
    if state.tab == "report":
        from pydwz.ui.events import report

        return shared | report.values(tables)
    return shared | {
        "found": set(rating_list.found(tables, state.query)),
        "tie_breaks": lambda: (
            {"": "–"} | {each: each.label for each in (*choices(tables.kind), *tables.tie_breaks)}
        ),
    }


def _round_values(state: EventsState) -> dict[str, Any]:
    tables = state.tables
    # An undo, or another tab, may have taken the shown round away.
    number = state.round if state.round in tables.rounds else tables.tonight
    shown = tables.rounds.get(number or 0, next(reversed(tables.rounds.values()), None))
    takes_taps = bool(state.scored) or tables.event.running(tables.today)
    listed, elsewhere = [shown] if shown else [], []
    if shown and state.query:
        listed = found_rounds(tables, shown, state.query)
    elif shown and takes_taps:
        elsewhere = due_elsewhere(tables, shown, state.scored)
    drawn = _at_most(listed, state.rows), _at_most(elsewhere, state.rows)
    return {
        "round": shown,
        "takes_taps": takes_taps,
        "listed": drawn[0],
        "elsewhere": drawn[1],
        "has_more": drawn != (listed, elsewhere),
        "elsewhere_first": shown and shown.day != tables.today and _has_today(elsewhere, tables),
        "fixture_key": rounds.fixture_key,
    }


def due_elsewhere(tables: EventTables, shown: Round, scored: Collection[str]) -> list[Round]:
    """The other rounds' pairings that are overdue, moved to today, or have just been scored."""
    before, annulled = min(shown.number, tables.tonight), set(tables.regulations.annulled)

    def due_in(round_: Round) -> Round:
        is_past = 0 < round_.number < before
        moved_to = () if round_.day == tables.today else (tables.today,)

        def is_due(game: Game) -> bool:
            is_owed = is_past and game.is_open and annulled.isdisjoint((game.white, game.black))
            return is_owed or game.date in moved_to or was_scored(game)

        def is_due_match(match: Match) -> bool:
            teams = match.fixture.home, match.fixture.away
            is_open = all(teams) and (match.tried or not match.finished)
            return (
                (is_past and is_open and annulled.isdisjoint(teams))
                or match.fixture.date in moved_to
                or any(was_scored(board.game) for board in match.boards)
            )

        def was_scored(game: Game) -> bool:
            return round_.number in scored_rounds and tables.key(game) in scored

        return round_.only(is_due, is_due_match)

    scored_rounds = set(map(rounds.round_of_key, scored))
    parts = (due_in(each) for each in tables.rounds.values() if each is not shown)
    return [part for part in parts if part.games or part.matches]


def _has_today(parts: Iterable[Round], tables: EventTables) -> bool:
    days = ([g.date for g in p.games] + [m.fixture.date for m in p.matches] for p in parts)
    return any(tables.today in each for each in days)


def found_rounds(tables: EventTables, shown: Round, query: str) -> list[Round]:
    """The pairings of the players and teams that a search finds, the shown round's first."""
    players = set(rating_list.found(tables, query))

    def plays(game: Game) -> bool:
        return game.white in players or game.black in players

    def takes_part(match: Match) -> bool:
        teams = match.fixture.home, match.fixture.away or ""
        is_named = any(rating_list.has_words(team, name_words(query)) for team in teams)
        return is_named or any(plays(board.game) for board in match.boards)

    ordered = sorted(tables.rounds.values(), key=lambda each: each is not shown)
    parts = (each.only(plays, takes_part) for each in ordered)
    return [part for part in parts if part.games or part.matches]


def _at_most(parts: Iterable[Round], rows: int) -> list[Round]:
    """The first rows of these rounds. A match is never cut."""
    kept = []
    for part in parts:
        if rows <= 0:
            break
        matches = []
        for match in part.matches:
            if rows > 0:
                matches.append(match)
                rows -= 1 + len(match.boards)
        kept.append(replace(part, games=part.games[: max(rows, 0)], matches=matches))
        rows -= len(part.games)
    return kept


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
