"""Reads the season of release 0.1, from a file or the browser's storage.

    {"format": "pydwz-season", "version": 1,
     "players": [{"name": "Mia", "start": {"dwz": "1210-4", "born": "2015"}, "old_scale": true,
                  "official_uplift": {"dwz": 1542, "index": 6},
                  "events": [{"name": "U12", "end": "2026-03-15", "games": "1300g,1250v,og",
                              "official": {"dwz": 1222}}]}]}

`start` has the calculator's link keys, and `games` its shorthand. A player needs a `name` of his
own, and an event its `end`. One with a bad or unknown field is left out whole, and named.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydwz.club.edits.people import tidy_name
from pydwz.club.storage.season import MAX_EVENTS, MAX_PLAYERS, Career, Event, Figure, Season
from pydwz.model import NO_END
from pydwz.notation.games import read_games
from pydwz.notation.link import READERS, from_link
from pydwz.notation.values import read_date, shortened
from pydwz.text import InputError, Text, refusal

FORMAT, VERSION = "pydwz-season", 1
MAX_BYTES = 20_000_000


class Reading(NamedTuple):
    """The players who could be read, and for each other one the reason."""

    season: Season
    problems: tuple[Text, ...] = ()


def loads(content: str | bytes) -> Reading:
    """Read a season. Raises `InputError` if this is none, or one of a later version."""
    _check_size(content)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise refusal(
            f"Das ist keine Saison-Datei, oder sie ist beschädigt (Zeile {line}).",
            f"This is no season file, or it is damaged (line {line}).",
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refusal("Das ist keine Saison-Datei von pydwz.", "This is no pydwz season file.")
    if (version := shortened(str(document.get("version")))) != str(VERSION):
        raise refusal(
            f"Die Saison hat die Formatversion {version}; dieses pydwz liest Version {VERSION}.",
            f"The season has format version {version}; this pydwz reads version {VERSION}.",
        )
    _check_fields(document, ("format", "version", "players"))
    season, problems = Season(), []
    for number, player in enumerate(_list(document, "players", MAX_PLAYERS), 1):
        name = player.get("name") if isinstance(player, dict) else None
        label = shortened(tidy_name(name)) if isinstance(name, str) and name else number
        try:
            with _at(Text(f"Spieler {label}", f"Player {label}")):
                season = Season((*season.careers, _career(player)))
        except InputError as error:
            problems.append(error.text)
    return Reading(season, tuple(problems))


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        limit = MAX_BYTES // 1_000_000
        raise refusal(
            f"Eine Saison darf nicht größer als {limit} MB sein.",
            f"A season may not be larger than {limit} MB.",
        )


@contextmanager
def _at(place: Text) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise refusal(f"{place.de}: {error.text.de}", f"{place.en}: {error.text.en}") from None


def _check_fields(content: object, names: Collection[str]) -> dict[str, Any]:
    """An unknown field is refused, because the next save would drop it."""
    if not isinstance(content, dict):
        raise refusal("Hier muss ein Objekt stehen.", "This must be an object.")
    for name in content:
        if name not in names:
            shown = shortened(tidy_name(name))
            raise refusal(f"Das Feld „{shown}“ ist unbekannt.", f'The field "{shown}" is unknown.')
    return content


def _value(content: dict[str, Any], name: str, default: Any, *kinds: type) -> Any:
    value = content.get(name)
    if value is None:
        return default
    if type(value) not in (type(default), *kinds):
        raise refusal(
            f"Das Feld „{name}“ hat die falsche Art von Wert.",
            f'The field "{name}" has the wrong kind of value.',
        )
    return value


def _text(content: dict[str, Any], name: str) -> str:
    return str(_value(content, name, "", int)).encode(errors="replace").decode()


def _list(content: dict[str, Any], name: str, limit: int) -> list[Any]:
    items: list[Any] = _value(content, name, [])
    if len(items) > limit:
        raise refusal(
            f"„{name}“ hat mehr als {limit} Einträge.", f'"{name}" has more than {limit} entries.'
        )
    return items


def _figure(content: dict[str, Any], name: str) -> Figure:
    fields = _check_fields(_value(content, name, {}), ("dwz", "index", "elo"))
    dwz, index, elo = (READERS[key](_text(fields, key)) for key in ("dwz", "index", "elo"))
    return Figure(dwz[0], dwz[1] or index, elo)


def _event(content: object) -> Event:
    fields = _check_fields(content, ("name", "end", "games", "official"))
    if (end := read_date(_text(fields, "end"), "end")) is None:
        raise InputError(NO_END)
    games = read_games(_text(fields, "games"))
    return Event(end, games, tidy_name(_text(fields, "name")), _figure(fields, "official"))


def _career(content: object) -> Career:
    fields = _check_fields(content, ("name", "start", "old_scale", "official_uplift", "events"))
    keys = _check_fields(_value(fields, "start", {}), {*READERS, "first"} - {"end"})
    start = from_link({key: _text(keys, key) for key in keys})
    events = []
    for number, event in enumerate(_list(fields, "events", MAX_EVENTS), 1):
        with _at(Text(f"Turnier {number}", f"event {number}")):
            events.append(_event(event))
    old_scale, official = _value(fields, "old_scale", False), _figure(fields, "official_uplift")
    return Career(tidy_name(_text(fields, "name")), start, old_scale, tuple(events), official)
