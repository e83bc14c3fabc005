"""A `Roster` from whatever `pydwz.formats` reads: a club's list, the DSB's, an event's players."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pydwz.model import Player
from pydwz.sim.model.roster import Roster
from pydwz.text import Text, refusal

if TYPE_CHECKING:
    from pydwz.formats import Parts

NAMED_ROWS = 3


def _listed(parts: Parts) -> Iterator[Player]:
    # Imported here, so that the site fetches no readers with the simulator.
    from pydwz.formats.tables.players import player_in

    for listed in parts.lists:
        yield from (player_in(row, listed.columns, "listed") for row in listed.rows)
    for reading in parts.readings:
        yield from reading.tournament.players


def _passed_over(parts: Parts) -> Iterator[Text]:
    """A row with only a name cannot be told from a heading such as "Jugend"."""
    from pydwz.notation.account import Reason

    if places := [each.place for each in parts.set_aside if each.reason is Reason.TITLE]:
        named, more = places[:NAMED_ROWS], " …" * (len(places) > NAMED_ROWS)
        yield Text(
            f"Zeilen, die als Titel oder Text gelten und nicht zählen: {len(places)} "
            f"({'; '.join(place.de for place in named)}{more}). "
            "Ein Spieler braucht neben dem Namen eine weitere Angabe, etwa sein Geburtsjahr.",
            f"Rows that are taken as a title or text and do not count: {len(places)} "
            f"({'; '.join(place.en for place in named)}{more}). "
            "A player needs one more detail beside the name, such as the year of birth.",
        )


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
    notes = [*parts.problems, *_passed_over(parts), *roster.notes]
    if repeats := len(players) - len(people):
        notes.append(
            Text(
                f"Zeilen, die einen Spieler wiederholen und nicht zählen: {repeats}.",
                f"Rows that repeat a player and do not count: {repeats}.",
            )
        )
    return replace(roster, notes=tuple(notes))
