"""Two states of one person or event, joined fact by fact: the later version of each stands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import merge
from typing import Any, NamedTuple

from pydwz.club.event import Event
from pydwz.club.storage.facts import (
    FIGURE,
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
    digest,
    order_path,
    shared_orders,
)
from pydwz.club.storage.identities import GAME, Aliases

OURS, THEIRS = 0, 1
# Nobody types these, so they are worth no question, and are no reason to keep what was removed.
_INCIDENTAL = {"source", "tried", "named_first", "notes", "answers", "plays_for_us", "maybe"}
_LOOKED_UP = {"declined", "dsb_id", "fide_id", "club", "club_code", "member_no"}


class Divergence(NamedTuple):
    """A fact's two values, of which None is none. In a conflict, neither is `later`."""

    subject: str
    path: Path
    values: tuple[Any, Any]
    later: int | None


# Gives the side whose value is to stand.
Decide = Callable[[Divergence], int]


class Join:
    """`versions` are those of the result. `kept` has the parts that stay against a removal.

    What a copy that `predates_history` says against ours is a conflict, whatever ours replaced.
    """

    def __init__(
        self,
        subject: str,
        histories: Sequence[History],
        decide: Decide,
        predates_history: bool = False,
    ) -> None:
        self.sides = [Versions(subject, history) for history in histories]
        self.decide, self.predates_history = decide, predates_history
        self.versions = Versions(subject)
        self.versions.replaced = self.sides[OURS].replaced | self.sides[THEIRS].replaced
        for side in self.sides:
            for fact, versions in side.current.items():
                if live := versions - self.versions.replaced:
                    self.versions.current.setdefault(fact, set()).update(live)
        self._changed = self.sides[OURS].current.keys() | self.sides[THEIRS].current.keys()
        self.kept: set[Path] = set()

    def fact(
        self, path: Path, values: tuple[Any, Any], side: int | None = None, edited: bool = False
    ) -> Any:
        """`side` decides without a question. A part counts as `edited` if what depends on it is."""
        ours, theirs = values
        if type(ours) is type(theirs) is Part or ours == theirs:
            if self._changed and digest(self.versions.subject, path) in self._changed:
                versions, live = self._versions(path, values)
                self.versions.keep(path, ours, set().union(*(live if any(live) else versions)))
            return self._part(path, ours, theirs) if type(ours) is Part else ours
        versions, live = self._versions(path, values)
        later = self._later(path, values, versions, live, edited)
        if side is None:
            side = self._side(Divergence(self.versions.subject, path, values, later), versions)
            if not versions[side] and side != later:
                # Declining what only the other copy has is no removal: it is offered again.
                self._forget(path, values[1 - side])
                return None
        value, other = values[side], values[1 - side]
        if side == later:
            if versions[side]:
                self.versions.keep(path, value, live[side])
            else:
                self._forget(path, other)
        elif path == (SOURCE,) and ours and theirs:
            self.versions.write(path, value := _both_sources(ours, theirs), set().union(*versions))
        else:
            self.versions.write(path, value, set().union(*versions))
        if type(value) is Part:
            self.kept |= {path} if side != later else set()
            for inner, told, own in list(self.sides[side].within(path, value)):
                self.versions.keep(inner, told, own)
        elif type(other) is Part:
            self.versions.bury(self.sides[1 - side].within(path, other))
        return value

    def _versions(self, path: Path, values: Sequence[Any]) -> tuple[list[set[str]], list[set[str]]]:
        """Each side's, and those of them that the other has not replaced."""
        versions = [side.of(path, value) for side, value in zip(self.sides, values, strict=True)]
        others = zip(versions, self.sides[::-1], strict=True)
        return versions, [own - other.replaced for own, other in others]

    def _is_edited(self, side: int, path: Path, part: Part) -> bool:
        """Whether the part holds something that the side which removed it never saw."""
        seen = self.sides[1 - side].replaced
        facts = self.sides[side].within(path, part)
        return not all(
            own <= seen or _is_incidental(at) or _is_looked_up(at) for at, _, own in facts
        )

    def _later(
        self,
        path: Path,
        values: tuple[Any, Any],
        versions: list[set[str]],
        live: list[set[str]],
        edited: bool,
    ) -> int | None:
        if bool(live[OURS]) != bool(live[THEIRS]):
            later = OURS if live[OURS] else THEIRS
        elif all(versions):
            return None
        else:
            later = THEIRS if versions[OURS] else OURS
        other = values[1 - later]
        if type(other) is Part and (edited or self._is_edited(1 - later, path, other)):
            return None
        is_contradicted = later == OURS and other is not None
        is_switch = bool in map(type, values) and path[-1][-1] in ("rated", "elo_rated", "match")
        return None if self.predates_history and (is_contradicted or is_switch) else later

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
            values, side, edited = (ours.get(key), theirs.get(key)), None, False
            having = OURS if key in ours else THEIRS
            if None in values and key[0] == PLAYER:
                edited = self._has_new_games(having, (ours, theirs)[having], key[1])
            elif key[0] == GAME:
                entrants = [(PLAYER, id_) for id_ in key[1:3] if id_]
                absent = [(entrant,) for entrant in entrants if joined[entrant] is None]
                if any(not self.versions.of(entrant, None) for entrant in absent):
                    joined[key] = None
                    self._forget((key,), values[having])
                    continue
                if absent:
                    side = values.index(None)
                elif None in values and any((entrant,) in self.kept for entrant in entrants):
                    side = having
            joined[key] = self.fact((*path, key), values, side, edited)
        return Part((key, joined[key]) for key in keys if joined[key] is not None)

    def _has_new_games(self, side: int, event: Part, player: str) -> bool:
        if not self.sides[1 - side].of(((PLAYER, player),), None):
            return False
        games = (key for key in event if key[0] == GAME and player in key[1:3])
        return any(self._is_edited(side, (key,), event[key]) for key in games)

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
        versions, live = self._versions(path, (True, True))
        later = self._later(path, shared, versions, live, False)
        if kind == PLAYER:
            side = self.decide(Divergence(self.versions.subject, path, shared, later))
        else:
            side = shared.index(min(shared)) if later is None else later
        if side != later:
            self.versions.write(path, shared[side], set().union(*versions))
        return shared[side]


def _is_incidental(path: Path) -> bool:
    return bool(path) and (path[-1][0] in _INCIDENTAL or path[-1][:2] == ("settings", "shown"))


def _is_looked_up(path: Path) -> bool:
    key = path[-1]
    return key[0] in _LOOKED_UP or (key[0] == FIGURE and key[2] == "listed")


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
