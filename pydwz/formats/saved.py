"""Our own file: a tournament as JSON, format version 1. Fields at their default are left out."""

from __future__ import annotations

import json
from collections.abc import Callable, Container
from dataclasses import MISSING, fields
from datetime import date
from functools import cache
from typing import Any

from pydwz.formats.reading import Kind, Reading, check_games, check_players, within
from pydwz.model import CarriedGame, Fixture, Game, Plan, Player, Tournament
from pydwz.model.limits import BOARDS, LEGS
from pydwz.notation import cells, results
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

VERSION = 1
_ALWAYS_WRITTEN = {"result", "games"}
_PARTS: dict[str, type] = {
    "players": Player,
    "games": Game,
    "carried": CarriedGame,
    "fixtures": Fixture,
}
_RATINGS = {"dwz", "elo", "rating"}
# The first release ignored fields of these names, so a file may hold anything in them.
_ONCE_UNKNOWN = {
    "start",
    "date",
    "board",
    "leg",
    "time_control",
    "pace",
    "white_team",
    "black_team",
}


def dumps(tournament: Tournament) -> str:
    """The text of a file that `read` turns back into an equal tournament."""
    document = {"format": "pydwz", "version": VERSION, **_written(tournament)}
    return json.dumps(document, ensure_ascii=False, default=_written) + "\n"


def loads(text: str) -> Tournament:
    return read(json.loads(text)).tournament


def _written(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Plan):
        return value.record()
    defaults = _defaults(type(value))  # type: ignore[arg-type]
    return {
        name: field
        for name, field in vars(value).items()
        if name in _ALWAYS_WRITTEN or (name in defaults and field != defaults[name])
    }


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}


def read(document: dict[str, Any]) -> Reading:
    version = document.get("version")
    if version not in (VERSION, str(VERSION)):
        raise refusal(
            f"Die Datei hat die Formatversion {shortened(version)}; "
            f"dieses pydwz liest Version {VERSION}.",
            f"The file has format version {shortened(version)}; "
            f"this pydwz reads version {VERSION}.",
        )
    ignored: set[str] = set()
    content = {key: value for key, value in document.items() if key not in ("format", "version")}
    tournament = _made(Tournament, content, ignored)
    names = shortened(", ".join(sorted(ignored)))
    remark = Text(f"Unbekannte Felder übergangen: {names}.", f"Unknown fields ignored: {names}.")
    return Reading(tournament, (remark,) if ignored else (), Kind.SAVED)


def _made(kind: type, content: object, ignored: set[str]) -> Any:
    if not isinstance(content, dict):
        raise refusal("Hier muss ein Objekt stehen.", "This must be an object.")
    defaults, converters = _defaults(kind), _converters(kind)
    ignored.update(content.keys() - defaults.keys())
    given: dict[str, Any] = {"white": None, "black": None} if kind is Game else {}
    for name, value in content.items():
        if value is None or name not in defaults:
            continue
        if name in _PARTS:
            given[name] = _parts(name, value, ignored)
            continue
        if name == "plan":
            given[name] = _plan(value, ignored)
            continue
        try:
            given[name] = converters[name](value)
        except TypeError:
            if name in _ONCE_UNKNOWN:
                ignored.add(name)
                continue
            shown = shortened(json.dumps(value, ensure_ascii=False))
            raise refusal(
                f"{shown} passt nicht zum Feld „{name}“.", f'{shown} does not fit "{name}".'
            ) from None
    for name, default in defaults.items():
        if default is MISSING and given.get(name, MISSING) is MISSING:
            raise refusal(f"Das Feld „{name}“ fehlt.", f'The field "{name}" is missing.')
    return kind(**given)


def _plan(content: object, ignored: set[str]) -> Plan:
    if not isinstance(content, dict):
        raise refusal("„plan“ muss ein Objekt sein.", '"plan" must be an object.')
    known = _defaults(Plan)
    ignored.update(content.keys() - known.keys())
    try:
        return Plan(**{n: item for n, item in content.items() if n in known and item is not None})
    except InputError as error:
        raise within("plan", error) from None


def _parts(name: str, items: object, ignored: set[str]) -> tuple[Any, ...]:
    if not isinstance(items, list):
        raise refusal(f"„{name}“ muss eine Liste sein.", f'"{name}" must be a list.')
    (check_players if name == "players" else check_games)(len(items))
    made: list[Any] = []
    try:
        for item in items:
            made.append(_made(_PARTS[name], item, ignored))
    except InputError as error:
        raise within(f"{name}[{len(made)}]", error) from None
    return tuple(made)


@cache
def _converters(kind: type) -> dict[str, Callable[[object], object]]:
    by_type = {"str": _text, "int": _whole, "bool": _flag, "date": _date, "float": _score}
    by_name: dict[str, Callable[[object], object]] = {
        "result": lambda value: results.result(_text(value)),
        "board": lambda value: _among(_whole(value), BOARDS),
        "leg": lambda value: _among(_whole(value), LEGS),
        "pace": lambda value: _among(_text(value), ("", "rapid", "blitz")),
        **dict.fromkeys(_RATINGS, _rating),
        **({"score": _halves} if kind is Fixture else {}),
    }
    return {
        field.name: by_name.get(field.name)
        or by_type[str(field.type).removesuffix(" | None").removeprefix("datetime.")]
        for field in fields(kind)
        if field.name not in (*_PARTS, "plan")
    }


def _among(value: object, allowed: Container[object]) -> object:
    if value is None or value not in allowed:
        raise TypeError
    return value


def _text(value: object) -> str:
    if type(value) not in (str, int):
        raise TypeError
    # JSON can spell half a character, which could be neither printed nor saved.
    return str(value).encode(errors="replace").decode()


def _whole(value: object) -> int | None:
    if value == "":
        return None
    if type(value) is int:
        return value
    if (number := cells.whole(str(value))) is None:
        raise TypeError
    return number


def _flag(value: object) -> bool:
    if value not in (True, False):
        raise TypeError
    return bool(value)


def _date(value: object) -> date | None:
    if (day := cells.day(_text(value))) is None and value != "":
        raise TypeError
    return day


def _rating(value: object) -> int | None:
    return (value or None) if type(value) is int else cells.rating(str(value))


def _halves(value: object) -> tuple[object, ...]:
    if not isinstance(value, list):
        raise TypeError
    return tuple(value)


def _score(value: object) -> float:
    side = results.score(str(value))
    if side is None or not side.played:
        raise TypeError
    return side.halves / 2
