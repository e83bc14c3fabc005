"""A `Roster` from whatever `pydwz.formats` reads: a club's list, the DSB's, an event's players."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pydwz.model import Player
from pydwz.sim.roster import Roster
from pydwz.text import Text, refusal

if TYPE_CHECKING:
    from pydwz.formats import Parts


def _listed(parts: Parts) -> Iterator[Player]:
    # Imported here, so that the site fetches no readers with the simulator.
    from pydwz.formats.tables.players import player_in

    for listed in parts.lists:
        yield from (player_in(row, listed.columns, "listed") for row in listed.rows)
    for reading in parts.readings:
        yield from reading.tournament.players


def roster_of(parts: Parts, year: int) -> Roster:
    """From what `formats.parse` found. The DSB lists each membership, so people may repeat."""
    players = [player for player in _listed(parts) if not player.computer]
    if players and all(player.dwz_unknown for player in players):
        raise refusal(
            "Die Liste hat keine Spalte „DWZ“.", "The list has no column that is headed DWZ."
        )
    people = {
        p.dsb_id or ((p.name, p.born, p.dwz, p.index) if p.name else line): p
        for line, p in enumerate(players)
    }
    roster = Roster.of(people.values(), year)
    notes = [*parts.problems, *roster.notes]
    if repeats := len(players) - len(people):
        notes.append(
            Text(
                f"Zeilen, die einen Spieler wiederholen und nicht zählen: {repeats}.",
                f"Rows that repeat a player and do not count: {repeats}.",
            )
        )
    return replace(roster, notes=tuple(notes))
