"""Stating an event's plan: system, length, scoring, tie-breaks, penalties and end."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from pydwz.club import Club, edit_event
from pydwz.club.edits.plan import edit_plan, with_annulment, with_penalty
from pydwz.model.plan import COUNTS
from pydwz.notation import results
from pydwz.notation.values import read_number, shortened
from pydwz.text import InputError, Text, refusal
from pydwz.ui.events.navigation import differing
from pydwz.ui.events.player_edits import PlayerEdits
from pydwz.ui.kit.actions import action

_CHANGED = Text("Tabellenregeln geändert", "Table rules changed")


class PlanEdits(PlayerEdits):
    @action
    async def save_regulations(self, fields: Mapping[str, Any]) -> None:
        """An empty field leaves its item to be assumed."""
        tables = self.state.tables
        order = [value for name, value in fields.items() if name.startswith("tie_break") and value]
        typed: dict[str, Any] = {"tie_breaks": tuple(order)} if "tie_break1" in fields else {}
        for name, text in fields.items():
            if name in COUNTS:
                typed[name] = read_number(str(text), *COUNTS[name], name)
            elif name in ("game_points", "match_points"):
                parts = re.findall(r"[^-–:/;\s]+", text if "-" in text else text.replace(", ", " "))
                typed[name] = tuple(_points(part, name) for part in parts) or None
            elif name == "bye_points":
                typed[name] = _points(text, name) if text.strip() else None
            elif name in ("system", "unplayed"):
                typed[name] = text or None
            elif name == "majority":
                typed[name] = text
        changed = differing(typed, vars(tables.regulations) | {"tie_breaks": tables.tie_breaks})
        await self.change(_CHANGED, partial(edit_plan, **changed))

    @action
    async def state_plan(self, system: str, legs: int = 0) -> None:
        items: dict[str, Any] = {"system": system} | ({"legs": legs} if legs else {})
        await self.change(_CHANGED, partial(edit_plan, **items))

    @action
    async def annul(self, entrant: str, value: bool) -> None:
        await self.change(_CHANGED, partial(with_annulment, entrant=entrant, is_annulled=value))

    @action
    async def penalise(self, fields: Mapping[str, str]) -> None:
        tables, typed = self.state.tables, fields["entrant"]
        teams = {row.team for row in tables.teams.rows} if tables.kind.teams else None
        entrant = self.player_named(typed, "entrant") if teams is None else typed * (typed in teams)
        if not entrant:
            raise refusal("Wähle, wen es trifft.", "Choose whom it concerns.", "entrant")
        points, boards = (_signed(fields.get(name, ""), name) for name in ("points", "boards"))
        edit = partial(with_penalty, entrant=entrant, points=points, boards=boards)
        try:
            await self.change(Text("Punktabzug geändert", "Penalty changed"), edit)
        except InputError as error:
            raise InputError(error.text, "points") from None

    @action
    async def end_event(self) -> None:
        """It ended with its last game, or today if the dates do not tell when that was."""
        from pydwz.club.owed import owed

        def end(club: Club, event: str) -> Club:
            told, today = club.event(event).tournament, self.state.today
            return edit_event(club, event, end=min(told.end or owed(told).last_day or today, today))

        await self.change(Text("Turnier beendet", "Event ended"), end)


def _points(text: str, field: str) -> float:
    if (points := results.points(text)) is None:
        shown = shortened(text)
        raise refusal(f"„{shown}“ ist keine Punktzahl.", f'"{shown}" is no score.', field)
    return points


def _signed(text: str, field: str) -> float:
    bare = text.strip().removeprefix("-").removeprefix("−")
    return _points(bare or "0", field) * (1 if bare == text.strip() else -1)
