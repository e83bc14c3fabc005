"""The versions of one person's or event's facts. No clock and no device has a part in them.

A fact's first version is a digest of its key and value, so a fact that was only ever stated
needs nothing stored. Each later version is a digest of its value and of the versions that it
replaced; a removal is a version without a value. Equal edits thus give equal versions anywhere.
"""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.storage.facts import PLAYER, Key, Part, as_text, event_facts, facts_of
from pydwz.club.storage.identities import FIXTURE, GAME, Aliases, identified

Path = tuple[Key, ...]
PERSON, EVENT, HEAD = "person/", "event/", "club"
ORDERED = (PLAYER, GAME, FIXTURE)
_DIGITS = 6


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
    """Versions stand in a row: all that were `replaced`, and the `current` ones by a fact's digest.

    A fact has several current versions if two devices came to its value in different ways.
    """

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
    """A history while it is read or added to."""

    def __init__(self, subject: str, history: History = NO_HISTORY) -> None:
        self.subject = subject
        self.replaced = _each(history.replaced)
        self.current = {fact: _each(row) for fact, row in history.current.items()}

    def history(self, aliases: Aliases) -> History:
        current = {fact: "".join(sorted(self.current[fact])) for fact in sorted(self.current)}
        return History("".join(sorted(self.replaced)), current, aliases)

    def of(self, path: Path, value: Any) -> set[str]:
        """The fact's current versions, of which one that was never stated has none."""
        return self.current.get(digest(self.subject, path)) or self._first(path, value)

    def within(self, path: Path, part: Part) -> Iterator[tuple[Path, Any, set[str]]]:
        for key, value in part.items():
            yield (*path, key), value, self.of((*path, key), value)
            if type(value) is Part:
                yield from self.within((*path, key), value)

    def keep(self, path: Path, value: Any, versions: set[str]) -> None:
        self.replaced -= versions
        if versions == self._first(path, value):
            self.forget(path)
        else:
            self.current[digest(self.subject, path)] = versions

    def forget(self, path: Path) -> None:
        self.current.pop(digest(self.subject, path), None)

    def write(self, path: Path, value: Any, earlier: set[str]) -> None:
        """Gives the fact a version that replaces the earlier ones."""
        first = self._first(path, value)
        if not earlier and first.isdisjoint(self.replaced):
            return
        self.replaced |= earlier
        version = digest(path, *first, sorted(earlier))
        while version in self.replaced:
            version = digest(version)
        self.current[digest(self.subject, path)] = {version}

    def bury(self, facts: Iterable[tuple[Path, Any, set[str]]]) -> None:
        """Notes what went with a removed part, to tell a copy that is behind from an edited one."""
        for path, _, versions in list(facts):
            self.replaced |= versions
            self.forget(path)

    def record(self, path: Path, old: Any, new: Any) -> None:
        if type(old) is type(new) is Part:
            for key in old | new:
                if old.get(key) != new.get(key):
                    self.record((*path, key), old.get(key), new.get(key))
            return
        self.write(path, new, self.of(path, old))
        if type(old) is Part:
            self.bury(self.within(path, old))
        if type(new) is Part and self.replaced:
            self._revive(path, new)

    def _revive(self, path: Path, part: Part) -> None:
        """What comes back with a part is no edit, and conflicts with none."""
        for inner, value, versions in list(self.within(path, part)):
            if digest(self.subject, inner) in self.current:
                self.write(inner, value, versions)
            else:
                self.replaced -= versions

    def _first(self, path: Path, value: Any) -> set[str]:
        if value is None:
            return set()
        return {digest(self.subject, path, type(value) is Part or value)}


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


def _each(row: str) -> set[str]:
    return {row[at : at + _DIGITS] for at in range(0, len(row), _DIGITS)}
