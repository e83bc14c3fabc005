"""The versions of one person's or event's facts. No clock and no device has a part in them.

The edit that first states a fact leaves a short random mark, which holds for all within a new
part too. The first version is a digest of place, value and mark, and is not stored. Each later
version is random, and its predecessors are noted as replaced; a removal is a version without a
value. So what one device entered and took back is never mistaken for another's equal entry.
"""

from __future__ import annotations

import os
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.storage.facts import PLAYER, Key, Part, as_text, event_facts, facts_of
from pydwz.club.storage.identities import FIXTURE, GAME, Aliases, identified

Path = tuple[Key, ...]
PERSON, EVENT, HEAD = "person/", "event/", "club"
ORDERED = (PLAYER, GAME, FIXTURE)
_DIGITS, _MARK = 6, 3
_NO_MARK = "." * _MARK


def digest(*values: object, digits: int = _DIGITS) -> str:
    hashed = blake2b(as_text(values).encode(), digest_size=9).digest()
    return urlsafe_b64encode(hashed).decode()[:digits]


def subject_of(value: Person | Event) -> str:
    return (PERSON if isinstance(value, Person) else EVENT) + value.id


def filed_as(subject: str) -> str:
    """Digests of a year or a result are soon guessed if the id is known, so a trace hides it."""
    return digest(subject, digits=10)


@dataclass(frozen=True)
class History:
    """Versions stand in rows: all that were `replaced`, and the `current` ones by a fact's digest.

    `marks` is a row of such digests, each with a mark. A fact has several marks or current versions
    if two devices came to its value by themselves.
    """

    marks: str = ""
    replaced: str = ""
    current: Mapping[str, str] = field(default_factory=dict)
    aliases: Aliases = field(default_factory=Aliases)

    @cached_property
    def memo(self) -> dict[str, Any]:
        return {}


NO_HISTORY = History()


def file(histories: dict[str, History], key: str, history: History) -> None:
    if history == NO_HISTORY:
        histories.pop(key, None)
    elif history != histories.get(key):
        histories[key] = history


class Versions:
    """A history while it is read or added to. Its mappings are by a fact's `slot`."""

    def __init__(self, subject: str, history: History = NO_HISTORY) -> None:
        self.subject = subject
        self.replaced = _each(history.replaced, _DIGITS)
        self.current = {slot: _each(row, _DIGITS) for slot, row in history.current.items()}
        self.marks: dict[str, set[str]] = {}
        for entry in _each(history.marks, _DIGITS + _MARK):
            self.marks.setdefault(entry[:_DIGITS], set()).add(entry[_DIGITS:])

    def history(self, aliases: Aliases) -> History:
        marks = sorted(slot + mark for slot, marks in self.marks.items() for mark in marks)
        current = {slot: "".join(sorted(self.current[slot])) for slot in sorted(self.current)}
        return History("".join(marks), "".join(sorted(self.replaced)), current, aliases)

    def slot(self, path: Path) -> str:
        return _slot(self.subject, path)

    def of(self, path: Path, value: Any) -> set[str]:
        """The fact's current versions, of which one that was never stated has none."""
        if self.slot(path) in self.current:
            return self.current[self.slot(path)]
        first = self._first(path, value)
        return first - self.replaced or first

    def marks_of(self, path: Path) -> set[str]:
        """What format 1 stored has no mark."""
        return self.marks.get(self.slot(path)) or (self.marks_of(path[:-1]) if path else {_NO_MARK})

    def within(self, path: Path, part: Part) -> Iterator[tuple[Path, Any, set[str]]]:
        for key, value in part.items():
            yield (*path, key), value, self.of((*path, key), value)
            if type(value) is Part:
                yield from self.within((*path, key), value)

    def keep(self, path: Path, value: Any, versions: set[str], marks: set[str]) -> None:
        """Gives the fact the versions that it has in another history, and stores the least."""
        self.forget(path)
        self.replaced -= versions
        if value is not None and marks != self.marks_of(path):
            self.marks[self.slot(path)] = marks
        if not versions <= self._first(path, value):
            self.current[self.slot(path)] = versions

    def forget(self, path: Path) -> None:
        self.current.pop(self.slot(path), None)
        self.marks.pop(self.slot(path), None)

    def write(self, path: Path, value: Any, earlier: set[str]) -> None:
        """Gives the fact a new version, which replaces the earlier ones."""
        if earlier:
            self.replaced |= earlier
            self.current[self.slot(path)] = {_random(_DIGITS)}
        elif value is not None:
            self.marks[self.slot(path)] = {_random(_MARK)}

    def bury(self, facts: Iterable[tuple[Path, Any, set[str]]]) -> None:
        """Notes what went with a removed part, to tell a copy that is behind from an edited one."""
        for path, _, versions in list(facts):
            self.replaced |= versions
            self.current.pop(self.slot(path), None)

    def record(self, path: Path, old: Any, new: Any) -> None:
        if type(old) is type(new) is Part:
            for key in old | new:
                if old.get(key) != new.get(key):
                    self.record((*path, key), old.get(key), new.get(key))
            return
        earlier = self.of(path, old)
        self.write(path, new, earlier)
        if type(old) is Part:
            self.bury(self.within(path, old))
        if type(new) is Part and self.replaced:
            self._revive(path, new)

    def _revive(self, path: Path, part: Part) -> None:
        """What comes back with a part is no edit, and conflicts with none."""
        for inner, value, versions in list(self.within(path, part)):
            if self.slot(inner) in self.current:
                self.write(inner, value, versions)
            else:
                self.replaced -= versions

    def _first(self, path: Path, value: Any) -> set[str]:
        if value is None:
            return set()
        told = type(value) is Part or value
        return {digest(self.subject, path, told, mark) for mark in self.marks_of(path)}


@lru_cache(maxsize=4096)
def _slot(subject: str, path: Path) -> str:
    return digest(subject, path)


def _random(digits: int) -> str:
    return urlsafe_b64encode(os.urandom(6)).decode()[:digits]


def order_path(kind: str) -> Path:
    """Its value is the order of those items that two states share; its first version is of True."""
    return (("order of", kind),)


def shared_orders(one: Iterable[Key], other: Iterable[Key]) -> tuple[list[Key], list[Key]]:
    one, other = list(one), list(other)
    shared = set(one).intersection(other)
    return [key for key in one if key in shared], [key for key in other if key in shared]


def recorded(history: History, old: Person | Event | None, new: Person | Event | None) -> History:
    """The history once `old` has become `new`. None stands for before and after it existed."""
    either = old or new
    assert either
    versions, before = Versions(subject_of(either), history), history.aliases
    if old is None and history == NO_HISTORY:
        # Nobody asks about a guest's removal, so most people need no history at all.
        if isinstance(new, Event) or (new and new.is_cared_for):
            versions.write((), Part(), set())
        return versions.history(before)
    if not (isinstance(old, Event) and isinstance(new, Event)):
        versions.record((), facts_of(old, before), facts_of(new, Aliases()))
        return versions.history(Aliases())
    after = before.after(old, new)
    is_plain = after == before and not before.teams
    facts = event_facts(old, before, new if is_plain else None)
    versions.record((), facts, event_facts(new, after, old if is_plain else None))
    for kind in ORDERED:
        was, now = shared_orders(_keys(old, before, kind), _keys(new, after, kind))
        if was != now:
            versions.write(order_path(kind), now, versions.of(order_path(kind), True))
    return versions.history(after)


def _keys(event: Event, aliases: Aliases, kind: str) -> list[Key]:
    if kind == PLAYER:
        return [(PLAYER, id_) for id_ in event.players]
    return [key for key in identified(event, aliases) if key[0] == kind]


def _each(row: str, digits: int) -> set[str]:
    return {row[at : at + digits] for at in range(0, len(row), digits)}
