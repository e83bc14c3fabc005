"""Short keys for players and events in links and buttons. They carry no name."""

from __future__ import annotations

from urllib.parse import urlencode
from zlib import crc32

from pydwz.calculator import Entry
from pydwz.notation.link import to_link
from pydwz.notation.shorthand import write_shorthand
from pydwz.season import Career, Event, Season
from pydwz.text import InputError, Language, Text

GONE = Text(
    "Dieser Eintrag wurde inzwischen geändert, wohl in einem anderen Tab.",
    "This entry has been changed in the meantime, probably in another tab.",
)


def career_key(career: Career) -> str:
    return f"{crc32(career.name.encode()):x}"


def _mark(event: Event) -> str:
    return f"{crc32(f'{event.end}{write_shorthand(event.games)}'.encode()):x}"


def event_key(career: Career, number: int) -> str:
    return f"{career_key(career)}-{number}-{_mark(career.events[number])}"


def find_career(season: Season, key: str) -> Career | None:
    """The player of a player's key or of an event's."""
    return next((c for c in season.careers if career_key(c) == key.partition("-")[0]), None)


def find_event(career: Career, key: str) -> int | None:
    """The event's number, even if others have been added or removed since the key was made."""
    owner, number, mark = [*key.split("-"), "", ""][:3]
    if owner != career_key(career):
        return None
    found = [n for n, event in enumerate(career.events) if _mark(event) == mark]
    return next((n for n in found if str(n) == number), found[0] if found else None)


def career_of(season: Season, key: str) -> Career:
    if (career := find_career(season, key)) is None:
        raise InputError(GONE)
    return career


def event_of(career: Career, key: str) -> int:
    if (number := find_event(career, key)) is None:
        raise InputError(GONE)
    return number


def calculator_link(entry: Entry, key: str) -> str:
    """The calculator hands `from` back when the event is added to the season."""
    return "#" + urlencode(to_link(entry) | {"from": key}, safe=",/:;")


def event_name(career: Career, number: int, say: Language) -> str:
    return career.events[number].name or f"{say('Turnier', 'Event')} {number + 1}"
