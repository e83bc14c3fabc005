"""The record's values as JSON data and back, by their annotations. Defaults are left out."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from enum import Enum
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from pydwz.model import Game
from pydwz.notation.values import shortened
from pydwz.text import InputError, refusal

Reader = Callable[[Any], Any]
_PLAIN = (str, int, bool, float, NoneType)
_GAME_HEAD = ("white", "black", "result", "round")
_game_head = attrgetter(*_GAME_HEAD)
_game_details = attrgetter(*(field.name for field in fields(Game) if field.name not in _GAME_HEAD))
_USUAL_DETAILS = _game_details(Game("white", "black"))


def written(value: Any) -> Any:
    """A game, of which there are most, is a list: White, Black, result, round and the rest."""
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if kind is Game and _game_details(value) == _USUAL_DETAILS:
        return list(_game_head(value))
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return [written(item) for item in value]
    if isinstance(value, Mapping):
        return {key: written(item) for key, item in value.items()}
    data = stated(value)
    if kind is not Game:
        return data
    head = [data.pop(name, None) for name in _GAME_HEAD]
    return [*head, data] if data else head


def stated(value: Any, but: Container[str] = ()) -> dict[str, Any]:
    """The fields that are not at their default."""
    told, kind = vars(value), value.__class__
    return {
        name: written(told[name])
        for name, usual in _defaults(kind)
        if name not in but and told[name] != usual
    }


@cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    return [
        (field.name, field.default if field.default_factory is MISSING else field.default_factory())
        for field in fields(kind)
    ]


@cache
def reader(kind: Any) -> Reader:
    """Raises `InputError` for a wrong kind of value, and for a field that saving would drop."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if origin is UnionType or NoneType in inner:
        read = reader(inner[0])
        return lambda data: None if data is None else read(data)
    if origin is tuple:
        read = reader(inner[0])
        return lambda data: tuple(map(read, checked(data, list)))
    if origin is Mapping:
        read = reader(inner[1])
        return lambda data: {key: read(item) for key, item in checked(data, dict).items()}
    if is_dataclass(kind):
        return _game_reader() if kind is Game else _fields_reader(kind)
    if kind is date or issubclass(kind, Enum):
        return lambda data: _converted(date.fromisoformat if kind is date else kind, data)
    if kind is str:
        # JSON can spell half a character, which could be neither printed nor saved.
        return lambda data: checked(data, str).encode(errors="replace").decode()
    return lambda data: checked(data, kind, int if kind is float else kind)


def checked(data: Any, *kinds: type) -> Any:
    if type(data) not in kinds:
        raise _misfit(data)
    return data


def _misfit(data: object) -> InputError:
    shown = shortened(data)
    return refusal(f"„{shown}“ passt hier nicht.", f'"{shown}" does not fit here.')


def _converted(convert: Reader, data: object) -> Any:
    try:
        return convert(data)
    except (TypeError, ValueError):
        raise _misfit(data) from None


def _fields_reader(kind: Any) -> Reader:
    readers = {name: reader(hint) for name, hint in get_type_hints(kind).items()}
    needed = [name for name, usual in _defaults(kind) if usual is MISSING]

    def read(data: Any) -> Any:
        given = {}
        for name, value in checked(data, dict).items():
            if name not in readers:
                name = shortened(name)
                raise refusal(
                    f"Das Feld „{name}“ ist unbekannt.", f'The field "{name}" is unknown.'
                )
            try:
                given[name] = readers[name](value)
            except InputError as error:
                raise refusal(f"{name}: {error.text.de}", f"{name}: {error.text.en}") from None
        for name in needed:
            if name not in given:
                raise refusal(f"Das Feld „{name}“ fehlt.", f'The field "{name}" is missing.')
        return kind(**given)

    return read


def _game_reader() -> Reader:
    read_all = _fields_reader(Game)

    def read(data: Any) -> Any:
        match data:
            case [str() | None, str() | None, str() | None, _]:
                return Game(*data)
            case [*head, dict(rest)] if len(head) == len(_GAME_HEAD):
                return read_all(rest | dict(zip(_GAME_HEAD, head, strict=True)))
        raise _misfit(data)

    return read
