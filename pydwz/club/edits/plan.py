"""What the user can state about an event's plan. Each returns a new club."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydwz.club.edits.events import edit_event
from pydwz.club.record import Club


def edit_plan(club: Club, event: str, **items: Any) -> Club:
    """State items of `Plan`. One that is set to its default is assumed again."""
    return edit_event(club, event, plan=replace(club.event(event).tournament.plan, **items))


def with_annulment(club: Club, event: str, entrant: str, is_annulled: bool) -> Club:
    """`entrant` is a player's id, or a team's name."""
    others = {*club.event(event).tournament.plan.annulled} - {entrant}
    return edit_plan(club, event, annulled={*others, entrant} if is_annulled else others)


def with_average(club: Club, event: str, team: str, average: int | None) -> Club:
    """A team's average DWZ, or with None no longer any."""
    averages = club.event(event).tournament.plan.averages
    return edit_plan(club, event, averages={**averages, team: average})


def with_penalty(club: Club, event: str, entrant: str, points: float, boards: float = 0) -> Club:
    """The points, or match points and board points, that are taken off him in all."""
    plan = club.event(event).tournament.plan
    return edit_plan(
        club,
        event,
        penalties={**plan.penalties, entrant: points},
        board_penalties={**plan.board_penalties, entrant: boards},
    )
