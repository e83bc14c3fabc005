"""People filed under their ids and names, so that a search costs the same among any number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from pydwz.matching.spelling import outline, surname
from pydwz.model import Player
from pydwz.notation import names

SCANNED = 24
# What tells namesakes apart, the surest first.
TELLING = ("born", "club_code", "team", "club", "dwz", "rating", "elo")

Key = tuple[str, ...]


class _Drawer:
    """Those under one key. A crowd is divided by a detail when that is first asked for."""

    def __init__(self) -> None:
        self.people: dict[str, Player] = {}
        self._by: dict[str, dict[object, _Drawer]] = {}

    def add(self, player: Player) -> None:
        self.people[player.id] = player
        for detail, drawers in self._by.items():
            drawers[getattr(player, detail)].add(player)

    def remove(self, player: Player) -> None:
        self.people.pop(player.id, None)
        for detail, drawers in self._by.items():
            drawers[getattr(player, detail)].remove(player)

    def nearest(self, player: Player) -> list[Player]:
        """All of a few; of a crowd, a bounded number of those who share the most with him."""
        if len(self.people) <= SCANNED:
            return list(self.people.values())
        drawer = self
        for detail in TELLING:
            if len(drawer.people) > SCANNED and (own := getattr(player, detail)):
                narrower = drawer._divided(detail).get(own)
                drawer = narrower if narrower and narrower.people else drawer
        return list(islice(drawer.people.values(), SCANNED + 1))

    def _divided(self, detail: str) -> dict[object, _Drawer]:
        if detail not in self._by:
            self._by[detail] = defaultdict(_Drawer)
            for player in self.people.values():
                self._by[detail][getattr(player, detail)].add(player)
        return self._by[detail]


class Directory:
    """People with distinct `id`s."""

    def __init__(self, people: Iterable[Player] = ()) -> None:
        self.people: dict[str, Player] = {}
        self._drawers: dict[Key, _Drawer] = defaultdict(_Drawer)
        for player in people:
            self.add(player)

    def add(self, player: Player) -> None:
        """Takes the place of one with the same `id`."""
        if (earlier := self.people.get(player.id)) == player:
            return
        for key in keys_of(earlier) if earlier else ():
            self._drawers[key].remove(self.people[player.id])
        self.people[player.id] = player
        for key in keys_of(player):
            self._drawers[key].add(player)

    def under(self, keys: Iterable[Key], like: Player) -> list[Player]:
        drawers = (self._drawers[key] for key in keys if key in self._drawers)
        return list({p.id: p for drawer in drawers for p in drawer.nearest(like)}.values())

    def named(self, player: Player) -> list[Player]:
        return self.under([("name", names.name_key(player.name))], player)

    def similar(self, player: Player) -> list[Player]:
        return self.under(_similar(player), player)


def identifiers(player: Player) -> Iterator[Key]:
    if player.dsb_id:
        yield "dsb_id", player.dsb_id
    if player.fide_id:
        yield "fide_id", player.fide_id
    if player.club_code and player.member_no:
        yield "member", player.club_code, player.member_no


# Each of an event's many files is sought among all its players.
@lru_cache(maxsize=4096)
def keys_of(player: Player) -> tuple[Key, ...]:
    """A forename alone is worth a question among those whom we know, but not in a long list."""
    words = (("word", word) for word in names.name_words(player.name)[:5])
    return (*identifiers(player), *filed_under(player.name, str(player.born or "")), *words)


def filed_under(name: str, born: str) -> list[Key]:
    """The keys of a known name. A long list is sifted by these before players are made of it."""
    if not (words := names.name_words(name)):
        return []
    family = outline(surname(name))
    keys: list[Key] = [
        ("name", " ".join(sorted(words))),
        ("stem", names.name_stem(name)),
        ("surname", family),
    ]
    if len(words) == 1:
        keys.append(("alone", family))
    else:
        forename = words[1] if "," in name else words[0]
        keys += [("near", family, forename[0]), ("born", born, forename)][: 1 + bool(born)]
    return keys


def sought_under(player: Player) -> list[Key]:
    """Every key under which this player may be looked for."""
    return [*identifiers(player), ("name", names.name_key(player.name)), *_similar(player)]


def still_sought(players: Iterable[Player], found: Container[Key]) -> set[Key]:
    """Their keys, without those of like names for everybody whose own name was found."""
    keys: set[Key] = set()
    for player in players:
        name = "name", names.name_key(player.name)
        keys.update((*identifiers(player), name) if name in found else sought_under(player))
    return keys


def _similar(player: Player) -> Iterator[Key]:
    words = names.name_words(player.name)[:5]
    if words:
        yield "stem", names.name_stem(player.name)
    if len(words) == 1:
        yield "word", words[0]
    for word in words:
        yield "surname" if len(words) == 1 else "alone", outline(word)
        yield from (("near", outline(word), other[0]) for other in words if other != word)
        if player.born:
            yield "born", str(player.born), word
