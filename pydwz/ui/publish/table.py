"""An event's table as it is copied for a club's site."""

from __future__ import annotations

from dataclasses import replace

from pydwz.club.record import Club
from pydwz.formats.export import Cell, Report
from pydwz.ui.publish.privacy import NOBODY, left_out, mentions_of, yearless


def public_table(table: Report, club: Club, event: str) -> Report:
    """Whoever is never published keeps his row, so that the places add up, but not his name."""
    hidden = left_out(club)
    mentions = mentions_of(club, hidden)
    people = [club.people[id_] for id_ in club.event(event).player_of]
    names = {person.name: yearless(person.name) for person in people}
    names |= {person.name: NOBODY for person in people if person.id in hidden}

    def public(cell: Cell) -> Cell:
        return names.get(cell) or mentions.replaced(cell, NOBODY) if isinstance(cell, str) else cell

    rows = [list(map(public, row)) for row in table.rows]
    return replace(table, title=mentions.replaced(table.title, NOBODY), rows=rows)
