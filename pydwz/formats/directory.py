"""The matcher's index: people filed under their ids and names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice

from pydwz.model import Player
from pydwz.notation import names

MAX_CANDIDATES = 12
# Further apart than this, two ratings of one name are likely two people's. The uplift gave 400.
RATING_GAP = 450
_SCANNED = 24
_TELLING = ("born", "club_code", "team", "club", "dwz", "rating", "elo")

Key = tuple[str, ...]


class Evidence(IntEnum):
    """What speaks for the first of the candidates."""

    LIKENESS = 0
    TIED = 1
    CUT_NAME = 2
    NAME = 3
    ID = 4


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
        if len(self.people) <= _SCANNED:
            return list(self.people.values())
        drawer = self
        for detail in _TELLING:
            if len(drawer.people) > _SCANNED and (own := getattr(player, detail)):
                narrower = drawer._divided(detail).get(own)
                drawer = narrower if narrower and narrower.people else drawer
        return list(islice(drawer.people.values(), _SCANNED + 1))

    def _divided(self, detail: str) -> dict[object, _Drawer]:
        if detail not in self._by:
            self._by[detail] = defaultdict(_Drawer)
            for player in self.people.values():
                self._by[detail][getattr(player, detail)].add(player)
        return self._by[detail]


class Directory:
    """People with distinct `id`s.

    `strangers` says that most have nothing to do with the event, as in the DSB's list.
    `one_event` says that they are the event's own players, whose ratings may have been corrected.
    """

    def __init__(
        self, people: Iterable[Player] = (), *, strangers: bool = False, one_event: bool = False
    ) -> None:
        self.people: dict[str, Player] = {}
        self._strangers, self._one_event = strangers, one_event
        self._drawers: dict[Key, _Drawer] = defaultdict(_Drawer)
        for player in people:
            self.add(player)

    def add(self, player: Player) -> None:
        """Takes the place of one with the same `id`."""
        if (earlier := self.people.get(player.id)) == player:
            return
        if earlier:
            for key in (*identifiers(earlier), *filed_under(earlier.name)):
                self._drawers[key].remove(earlier)
        self.people[player.id] = player
        for key in (*identifiers(player), *filed_under(player.name)):
            self._drawers[key].add(player)

    def find(self, player: Player) -> tuple[tuple[str, ...], Evidence]:
        """The ids of those who may be this player, the likeliest first."""
        numbered = {key: self._nearest([key], player) for key in identifiers(player)}
        confirmed = _confirmed(player, numbered) if numbered else []
        if len(confirmed) == 1:
            return (confirmed[0].id,), Evidence.ID
        words = names.name_words(player.name)
        crowd = self._nearest([_name_key(words)] if words else [], player)
        namesakes = [known for known in crowd if not ids_differ(player, known)]
        fitting = confirmed or [k for k in namesakes if not self._contradicts(player, k)]
        for detail in _TELLING if len(fitting) > 1 else ():
            if len(fitting) > 1 and (own := getattr(player, detail)):
                fitting = [known for known in fitting if getattr(known, detail) == own] or fitting
        if len(fitting) == 1 and len(crowd) <= _SCANNED:
            return (fitting[0].id,), Evidence.NAME
        similar = [
            known
            for known in (() if crowd else self._nearest(_similar(player.name), player))
            if resembles(player, known) and not ids_differ(player, known)
        ]
        cut = [k for k in similar if self._is_cut(player, k) and not self._contradicts(player, k)]
        if len(cut) == 1 and not confirmed and not self._strangers:
            return (cut[0].id,), Evidence.CUT_NAME
        if not (namesakes or similar or numbered):
            return (), Evidence.LIKENESS
        others = (known for people in numbered.values() for known in people)
        everyone = _distinct((*fitting, *cut, *namesakes, *similar, *others))[:MAX_CANDIDATES]
        evidence = Evidence.TIED if fitting or len(cut) > 1 else Evidence.LIKENESS
        return tuple(known.id for known in everyone), evidence

    def _nearest(self, keys: Iterable[Key], player: Player) -> list[Player]:
        found = [self._drawers[key].nearest(player) for key in keys if key in self._drawers]
        if len(found) < 2:
            return found[0] if found else []
        return _distinct(known for people in found for known in people)

    def _is_cut(self, one: Player, other: Player) -> bool:
        """Swiss-Chess's pairing lists cut names to 16 signs."""
        is_cut = names.is_cut_from(one.name, other.name) or names.is_cut_from(other.name, one.name)
        shorter = min(len(player.name.replace(", ", ",")) for player in (one, other))
        return is_cut and (shorter in (15, 16) or (self._one_event and one.id == other.id))

    def _contradicts(self, player: Player, known: Player) -> bool:
        if player.born and known.born and player.born != known.born:
            return True
        if "," in player.name and "," in known.name:
            own, theirs = (set(names.name_words(p.name.partition(",")[0])) for p in (player, known))
            if own.isdisjoint(theirs):
                return True
        if self._one_event:
            pairs = rating_pairs(player, known)
            # A club's teams share their reserves.
            clubs = [p.team.rstrip("0123456789IVX. ") for p in (player, known)]
            if all(clubs) and clubs[0] != clubs[1] and all(a != b for a, b in pairs):
                return True
            # One name in one team is one person, whose rating may move between rounds.
            if player.team and player.team == known.team:
                return False
            return min((abs(a - b) for a, b in pairs), default=0) > RATING_GAP
        rating = player.dwz or player.rating or player.elo
        gaps = [abs(rating - r) for r in (known.dwz, known.elo, known.rating) if rating and r]
        return min(gaps, default=0) > RATING_GAP


def rating_pairs(one: Player, other: Player) -> list[tuple[int, int]]:
    """The ratings of one kind that both have, the DWZ first."""
    pairs = (one.dwz, other.dwz), (one.elo, other.elo), (one.rating, other.rating)
    return [(own, theirs) for own, theirs in pairs if own and theirs]


def identifiers(player: Player) -> Iterator[Key]:
    if player.dsb_id:
        yield "dsb_id", player.dsb_id
    if player.fide_id:
        yield "fide_id", player.fide_id
    if player.club_code and player.member_no:
        yield "member", player.club_code, player.member_no


def filed_under(name: str) -> list[Key]:
    """The keys of a known name. A long list is sifted by these before players are made of it."""
    if not (words := names.name_words(name)):
        return []
    surname = words[0] if "," in name else words[-1]
    keys = [_name_key(words), ("stem", names.name_stem(name)), ("surname", surname)]
    if len(words) > 1:
        keys.append(("near", surname, (words[1] if "," in name else words[0])[0]))
    return keys


def sought_under(player: Player) -> list[Key]:
    """Every key under which `Directory.find` may look for this player."""
    words = names.name_words(player.name)
    return [*identifiers(player), *((_name_key(words), *_similar(player.name)) if words else ())]


def ids_differ(one: Player, other: Player) -> bool:
    if one.fide_id and other.fide_id and one.fide_id != other.fide_id:
        return True
    # An old PKZ and a new NU id say nothing about each other.
    ids = one.dsb_id, other.dsb_id
    return all(ids) and ids[0] != ids[1] and ids[0].isdigit() == ids[1].isdigit()


def resembles(one: Player, other: Player) -> bool:
    """Whether each word of the shorter name begins like another of the other: `Adler, M.`."""
    fewer, more = sorted((names.name_words(player.name) for player in (one, other)), key=len)
    for word in sorted(fewer, key=len, reverse=True):
        like = [w for w in more if w.startswith(word[:4]) or word.startswith(w[:4])]
        if not like:
            return False
        more.remove(word if word in like else like[0])
    return True


def _confirmed(player: Player, numbered: dict[Key, list[Player]]) -> list[Player]:
    return _distinct(
        known
        for key, people in numbered.items()
        for known in people
        if _confirms(key, player, known)
    )


def _confirms(key: Key, player: Player, known: Player) -> bool:
    """An id may be mistyped, and member numbers are given out again: so the name has a say."""
    if resembles(player, known):
        return key[0] != "member" or not ids_differ(player, known)
    shared = set(names.name_words(player.name)) & set(names.name_words(known.name))
    return key[0] != "member" and bool(shared)


def _name_key(words: list[str]) -> Key:
    return "name", *sorted(words)


def _similar(name: str) -> Iterator[Key]:
    words = names.name_words(name)[:5]
    if words:
        yield "stem", names.name_stem(name)
    for surname in words:
        yield ("surname", surname) if len(words) == 1 else ("name", surname)
        yield from (("near", surname, other[0]) for other in words if other != surname)


def _distinct(people: Iterable[Player]) -> list[Player]:
    return list({player.id: player for player in people}.values())
