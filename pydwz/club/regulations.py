"""Which tie-breaks an event has."""

from __future__ import annotations

from dataclasses import replace

from pydwz.club.kind import EventKind
from pydwz.club.matches import matches
from pydwz.model import Plan, System, TieBreak, Tournament
from pydwz.text import refusal

_DEFAULTS = {
    "SR": ("SB", "DE", "WIN"),
    "SW": ("BH-C1", "BH", "SB", "DE"),
    "TR": ("GP", "DE", "BW"),
    "TW": ("GP", "BH", "SB", "DE"),
}


def choices(kind: EventKind) -> tuple[TieBreak, ...]:
    """The tie-breaks to offer. In a round robin, all who are tied have the same Buchholz."""
    barred = _barred(kind.teams)
    level = kind.system is System.ROUND_ROBIN
    return tuple(t for t in TieBreak if t not in barred and not (level and t.startswith("BH")))


def tie_break_order(kind: EventKind, plan: Plan) -> tuple[TieBreak, ...]:
    """The tie-breaks that apply, the most important first.

    Those that were stated while the event was of another kind are left out.
    """
    if plan.tie_breaks is None:
        return tuple(map(TieBreak, _DEFAULTS.get(kind.code, ())))
    return tuple(t for t in plan.tie_breaks if t not in _barred(kind.teams))


def regulated(tournament: Tournament, regulations: Plan | None) -> Tournament:
    """The event under these regulations, and under its own plan where they state nothing."""
    if regulations is None:
        return tournament
    tournament = replace(tournament, plan=tournament.plan | regulations)
    barred = _barred(bool(matches(tournament))) if regulations.tie_breaks else ()
    for tie_break in regulations.tie_breaks or ():
        if tie_break in barred:
            raise refusal(
                f"„{tie_break.label.de}“ gibt es in dieser Turnierart nicht.",
                f'"{tie_break.label.en}" does not exist in this kind of event.',
                "tie_breaks",
            )
    return tournament


def _barred(teams: bool) -> tuple[TieBreak, ...]:
    return tuple(t for t in TieBreak if not t.exists_for(teams))
