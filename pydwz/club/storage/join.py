"""Two states of one person or event, joined fact by fact: the later version of each stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import merge
from typing import Any, NamedTuple

from pydwz.club.event import Event
from pydwz.club.storage.facts import (
    PLAYER,
    SOURCE,
    Key,
    Part,
    as_text,
    event_facts,
    event_of,
)
from pydwz.club.storage.history import (
    ORDERED,
    History,
    Path,
    Versions,
    order_path,
    shared_orders,
)
from pydwz.club.storage.identities import GAME, Aliases

OURS, THEIRS = 0, 1
# Nobody types these, so they are worth no question, and are no reason to keep what was removed.
_INCIDENTAL = {"source", "tried", "named_first", "notes", "answers", "plays_for_us", "maybe"}
_SWITCHES = ("rated", "elo_rated", "match")


class Divergence(NamedTuple):
    """A fact's two values, of which None is none. In a conflict, neither is `later`."""

    subject: str
    path: Path
    values: tuple[Any, Any]
    later: int | None


# Gives the side whose value is to stand.
Decide = Callable[[Divergence], int]


class Join:
    """Joins two `states`, of which None is none. `versions` are then those of the result.

    What a copy that `predates_history` says against ours is a conflict, whatever ours replaced.
    """

    def __init__(
        self,
        subject: str,
        states: tuple[Any, Any],
        histories: Sequence[History],
        decide: Decide,
        predates_history: bool = False,
    ) -> None:
        self.states, self.decide, self.predates_history = states, decide, predates_history
        self.sides = ours, theirs = [Versions(subject, history) for history in histories]
        self.versions = joined = Versions(subject)
        joined.replaced = ours.replaced | theirs.replaced
        for side in self.sides:
            for slot, marks in side.marks.items():
                joined.marks[slot] = marks | joined.marks.get(slot, set())
            for slot, versions in side.current.items():
                if live := versions - joined.replaced:
                    joined.current[slot] = live | joined.current.get(slot, set())
        self._uneven = {
            slot
            for one, other in ((ours.marks, theirs.marks), (ours.current, theirs.current))
            for slot in one.keys() | other.keys()
            if one.get(slot) != other.get(slot)
        }
        self._kept: set[Path] = set()

    def result(self, side: int | None = None) -> Any:
        """`side` says without a question whose state stands, if only one has any."""
        return self._fact((), self.states, side)

    def _fact(self, path: Path, values: tuple[Any, Any], side: int | None = None) -> Any:
        ours, theirs = values
        if type(ours) is type(theirs) is Part or ours == theirs:
            if self._uneven and self.versions.slot(path) in self._uneven:
                versions, live = self._versions(path, values)
                marks = self.sides[OURS].marks_of(path) | self.sides[THEIRS].marks_of(path)
                self.versions.keep(path, ours, _all(live) or _all(versions), marks)
            return self._part(path, ours, theirs) if type(ours) is Part else ours
        versions, later = self._versions(path, values)[0], self._later(path, values)
        if side is None:
            side = self._side(Divergence(self.versions.subject, path, values, later), versions)
            if side != later and not versions[side]:
                # Declining what only the other copy has is no removal: it is offered again.
                self._forget(path, values[1 - side])
                return None
        return self._take(path, values, side, is_new_version=side != later)

    def _take(self, path: Path, values: tuple[Any, Any], side: int, is_new_version: bool) -> Any:
        value, other, own = values[side], values[1 - side], self.sides[side]
        versions, live = self._versions(path, values)
        if value is not None or versions[side]:
            self.versions.keep(path, value, live[side] or versions[side], own.marks_of(path))
        else:
            self.versions.forget(path)
        if is_new_version:
            if path == (SOURCE,) and value and other:
                value = _both_sources(value, other)
            self.versions.write(path, value, _all(versions))
            self._kept.add(path)
        if type(value) is Part:
            for inner, told, held in list(own.within(path, value)):
                self.versions.keep(inner, told, held, own.marks_of(inner))
        elif type(other) is Part:
            self.versions.bury(self.sides[1 - side].within(path, other))
        return value

    def _versions(self, path: Path, values: Sequence[Any]) -> tuple[list[set[str]], list[set[str]]]:
        """Each side's, and those of them that the other has not replaced."""
        versions = [side.of(path, value) for side, value in zip(self.sides, values, strict=True)]
        others = zip(versions, self.sides[::-1], strict=True)
        return versions, [own - other.replaced for own, other in others]

    def _later(self, path: Path, values: Sequence[Any]) -> int | None:
        versions, live = self._versions(path, values)
        if bool(live[OURS]) != bool(live[THEIRS]):
            later = OURS if live[OURS] else THEIRS
        elif all(versions):
            return None
        else:
            later = THEIRS if versions[OURS] else OURS
        earlier = values[1 - later]
        if type(earlier) is Part and self._is_edited(1 - later, path, earlier):
            return None
        is_contradicted = later == OURS and earlier is not None
        is_switch = bool(path) and path[-1][-1] in _SWITCHES
        return None if self.predates_history and (is_contradicted or is_switch) else later

    def _is_edited(self, side: int, path: Path, part: Part) -> bool:
        """Whether the part, or an entrant's game, holds what the side that removed it never saw."""
        parts = {path: part}
        if path and path[0][0] == PLAYER:
            event, player = self.states[side], path[0][1]
            parts |= {(key,): event[key] for key in event if key[0] == GAME and player in key[1:3]}
        seen = self.sides[1 - side].replaced
        facts = (fact for at in parts for fact in self.sides[side].within(at, parts[at]))
        return not all(versions <= seen or _is_incidental(at) for at, _, versions in facts)

    def _side(self, divergence: Divergence, versions: list[set[str]]) -> int:
        _, path, values, later = divergence
        if later == OURS and not versions[THEIRS]:
            return OURS
        if not _is_incidental(path):
            return self.decide(divergence)
        return max((OURS, THEIRS), key=lambda s: as_text(values[s])) if later is None else later

    def _forget(self, path: Path, value: Any) -> None:
        inner = self.versions.within(path, value) if type(value) is Part else ()
        for each in (path, *[each for each, *_ in inner]):
            self.versions.forget(each)

    def _part(self, path: Path, ours: Part, theirs: Part) -> Part:
        """Entrants come first, since their games stay or go with them."""
        joined = Part()
        keys = list(ours) if list(ours) == list(theirs) else self._order(ours, theirs)
        for key in sorted(keys, key=lambda key: key[0] != PLAYER):
            values = ours.get(key), theirs.get(key)
            if key[0] == GAME and None in values:
                joined[key] = self._game_of_one_side(key, values, joined)
            else:
                joined[key] = self._fact((*path, key), values)
        return Part((key, joined[key]) for key in keys if joined[key] is not None)

    def _game_of_one_side(self, key: Key, values: tuple[Any, Any], joined: Part) -> Any:
        lacking = values.index(None)
        entrants = [((PLAYER, id_),) for id_ in key[1:3] if id_]
        absent = [entrant for entrant in entrants if joined[entrant[0]] is None]
        if any(not self.versions.of(entrant, None) for entrant in absent):
            # He was declined, not removed, and so is his game.
            self._forget((key,), values[1 - lacking])
            return None
        if absent:
            return self._fact((key,), values, lacking)
        return self._fact((key,), values, 1 - lacking if self._kept & set(entrants) else None)

    def _order(self, ours: Part, theirs: Part) -> list[Key]:
        by_kind: dict[str, tuple[list[Key], list[Key]]] = defaultdict(lambda: ([], []))
        for side, part in enumerate((ours, theirs)):
            for key in part:
                by_kind[key[0] if type(part[key]) is Part else ""][side].append(key)

        def rank(key: Key) -> tuple[int, Key]:
            item = ours.get(key) or theirs.get(key)
            return item.get(("round",), 0) if type(item) is Part else 0, key

        keys = []
        for kind, lists in by_kind.items():
            shared = shared_orders(*lists)
            first = self._first_order(kind, shared) if kind in ORDERED else min(shared)
            keys += interleaved(first, lists, rank)
        return keys

    def _first_order(self, kind: str, shared: tuple[list[Key], list[Key]]) -> list[Key]:
        """Of the orders, only the entrants' says something: it gives their numbers."""
        if shared[OURS] == shared[THEIRS]:
            return shared[OURS]
        path = order_path(kind)
        versions = self._versions(path, (True, True))[0]
        later = self._later(path, (True, True))
        is_stated = any(side.slot(path) in side.current for side in self.sides)
        side = shared.index(min(shared)) if later is None else later
        # Entrants whom both devices read from files of their own have no order that anybody gave.
        if kind == PLAYER and (is_stated or self.predates_history):
            side = self.decide(Divergence(self.versions.subject, path, shared, later))
        if side != later:
            self.versions.write(path, True, _all(versions))
        return shared[side]


def _all(versions: Iterable[set[str]]) -> set[str]:
    return set().union(*versions)


def _is_incidental(path: Path) -> bool:
    return bool(path) and (path[-1][0] in _INCIDENTAL or path[-1][:2] == ("settings", "shown"))


def interleaved(
    shared: list[Key], lists: Iterable[list[Key]], rank: Callable[[Key], Any]
) -> list[Key]:
    """The shared keys in this order, each followed by those that follow it in one list alone."""
    runs: dict[Key, list[list[Key]]] = {key: [] for key in ((), *shared)}
    for keys in lists:
        run: list[Key] = []
        runs[()].append(run)
        for key in keys:
            if key in runs:
                runs[key].append(run := [])
            else:
                run.append(key)
    return [key for head, after in runs.items() for key in (head, *merge(*after, key=rank)) if key]


def _both_sources(ours: Any, theirs: Any) -> Any:
    """What the files on either device said. Neither's is then taken for the user's own edit."""
    sources = (event_facts(Event("", source), Aliases()) for source in (ours, theirs))
    first, second = sorted(sources, key=lambda facts: (len(facts), repr(facts)))
    both = Part(first | second)
    for key in first.keys() & second.keys():
        if type(both[key]) is Part:
            both[key] = Part(first[key] | second[key])
    return event_of("", both)[0].tournament
