"""Tournaments from the files and tables that people have. The content tells the format."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from os import PathLike

from pydwz.formats.combine import combine
from pydwz.formats.files import Source
from pydwz.formats.parts import Parts
from pydwz.formats.reading import Doubt, Import, Kind, Reading
from pydwz.formats.sources import libraries, parse
from pydwz.model import Tournament
from pydwz.notation.account import Answers
from pydwz.text import InputError, Text, refusal

__all__ = [
    "NO_OPPONENTS",
    "Doubt",
    "Import",
    "Parts",
    "Source",
    "assemble",
    "libraries",
    "parse",
    "read",
    "read_events",
    "read_files",
]

NO_OPPONENTS = Text(
    "Diese Liste nennt Spieler, aber keine Gegner. Kopiere die Fortschrittstabelle oder die "
    "Kreuztabelle, oder füge die Paarungslisten hinzu.",
    "This list names players but no opponents. Copy the progress table (Fortschrittstabelle) or "
    "the cross table (Kreuztabelle), or add the pairing lists.",
)


def read(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> Import:
    """One event from any number of files' bytes and pasted texts. `end` overrides their date.

    Raises `InputError`, with the cause in both languages, if they give no event.

    >>> table = "Nr;Name;DWZ;1;2\\n1;Adler;1850;*;½\\n2;Brandt;1700;½;*"
    >>> read(table).tournament.games[0].result
    '½:½'
    """
    parts = parse((s if isinstance(s, Source) else Source("", s) for s in sources), answers)
    if all(reading.kind is Kind.PARTICIPANTS for reading in parts.readings):
        raise InputError(NO_OPPONENTS)
    return assemble(parts, end=end)


def read_events(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> list[Import]:
    """Every event of the input. One that is rapid or blitz says so in its `pace`."""
    return [read(*sources, end=end, answers=answers)]


def read_files(
    *paths: str | PathLike[str], end: date | None = None, answers: Answers | None = None
) -> Import:
    return read(*(s for path in paths for s in Source.of_path(path)), end=end, answers=answers)


def assemble(parts: Parts, onto: Tournament | None = None, end: date | None = None) -> Import:
    """Combine the parts, with an event that is open already if `onto` is given."""
    readings = [Reading(onto, kind=Kind.SAVED), *parts.readings] if onto else parts.readings
    if not readings:
        raise InputError(NO_OPPONENTS)
    event = combine(readings)
    if not event.tournament.players:
        raise refusal("Die Tabelle enthält keine Spieler.", "The table holds no players.")
    if end:
        event = replace(event, tournament=replace(event.tournament, end=end))
    problems = [*parts.problems, *event.problems]
    doubts: dict[str, Doubt] = {}
    for players in parts.lists:
        before = event.tournament
        filled = players.fill(before, parts.clubs)
        for old, new in zip(before.players, filled.tournament.players, strict=True):
            if old.dwz_unknown and not new.dwz_unknown:
                doubts.pop(old.id, None)
        doubts.update((doubt.player.id, doubt) for doubt in filled.doubts)
        problems += filled.problems
        event = replace(event, tournament=filled.tournament)
    return replace(
        event,
        problems=tuple(dict.fromkeys(problems)),
        doubts=tuple(doubts.values()),
        set_aside=(*parts.set_aside, *(item for r in readings for item in r.set_aside)),
        printed=readings[0].printed if len(readings) == 1 else {},
    )
