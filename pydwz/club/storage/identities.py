"""What stays the same about a game, a fixture or a team while it is edited.

A game is known by its two players and where it first stood, a fixture likewise, and a team by its
first name. So two devices that enter the same game give it one identity, and only what has
been moved or renamed since needs anything stored.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydwz.club.event import Event
from pydwz.model import Fixture, Game, Tournament
from pydwz.model.renaming import team_names, with_team_names

GAME, FIXTURE = "game", "fixture"
# The kind, both sides in order, and the place.
Identity = tuple[str, ...]


@dataclass(frozen=True)
class Loan:
    """The event's `own` value, and the one that the sender's record has put in its place."""

    own: Any = None
    lent: Any = None


@dataclass(frozen=True)
class Aliases:
    """`moved` has the first place of what stands elsewhere now, and `teams` the first names.

    `lent` is for an event that came as a file of its own: its loans by player and field.
    """

    moved: Mapping[str, str] = field(default_factory=dict)
    teams: Mapping[str, str] = field(default_factory=dict)
    lent: Mapping[str, Mapping[str, Loan]] | None = None

    @classmethod
    def keeping(
        cls, tournament: Tournament, identities: Sequence[Identity], names: Mapping[str, str]
    ) -> Aliases:
        """Those by which the games and fixtures have these identities, and teams these names."""
        moved = _moved(_places(tournament), identities)
        return cls(moved, {name: first for first, name in names.items()})

    def after(self, old: Event, new: Event) -> Aliases:
        """As they must be once `old` has become `new`."""
        teams = self._teams_after(old.tournament, new.tournament)
        known, unmoved = identified(old, self), identified(new, Aliases({}, teams))
        if self.moved or not known.keys() <= unmoved.keys() or _has_repeats(unmoved):
            return Aliases(_moved(unmoved, _followed(known, unmoved)), teams, self.lent)
        return Aliases({}, teams, self.lent)

    def _teams_after(self, old: Tournament, new: Tournament) -> dict[str, str]:
        before, after = team_names(old), team_names(new)
        first = {name: self.teams.get(name, name) for name in before}
        left, came = before - after, after - before
        if len(left) == len(came) == 1:
            first[came.pop()] = first[left.pop()]
        first = {name: first[name] for name in after - came}
        for name in sorted(came):
            unused = name
            while unused in first.values():
                unused += "'"
            first[name] = unused
        return {name: first[name] for name in first if first[name] != name}


def identified(event: Event, aliases: Aliases) -> dict[Identity, Game | Fixture]:
    """The games and fixtures, with teams under their first names."""
    moved, teams = aliases.moved, aliases.teams
    if event.memo.get("identified", (None,))[0] != (moved, teams):
        tournament = with_team_names(event.tournament, teams)
        places = _places(tournament)
        first = [(*p[:-1], moved.get("|".join(p), p[-1])) for p in places] if moved else places
        # Aliases that a program's edit has outdated must not hide a game.
        first = first if len(set(first)) == len(places) else places
        items = (*tournament.games, *tournament.fixtures)
        event.memo["identified"] = (moved, teams), dict(zip(first, items, strict=True))
    found: dict[Identity, Game | Fixture] = event.memo["identified"][1]
    return found


def _places(tournament: Tournament) -> list[Identity]:
    places = [*map(place_of, tournament.games), *map(place_of, tournament.fixtures)]
    if len(set(places)) < len(places):
        seen = Counter[Identity]()
        for at, place in enumerate(places):
            places[at] = (*place[:-1], f"{place[-1]}#{seen[place]}") if seen[place] else place
            seen[place] += 1
    return places


def place_of(item: Game | Fixture) -> Identity:
    """Where it stands now. Without a round, day and colours tell a pair's meetings apart."""
    if isinstance(item, Game):
        kind, one, other, leg = GAME, item.white or "", item.black or "", item.leg
        has_colours = not item.colours_unknown
    else:
        kind, one, other, leg, has_colours = FIXTURE, item.home, item.away, None, True
    is_turned = one > other
    where = str(item.round or f"{item.date or ''}{'~' * (is_turned and has_colours)}")
    where = f"{where}/{leg}" if leg else where
    return (kind, other, one, where) if is_turned else (kind, one, other, where)


def _has_repeats(places: Iterable[Identity]) -> bool:
    return any("#" in place[-1] for place in places)


def _moved(places: Iterable[Identity], identities: Iterable[Identity]) -> dict[str, str]:
    pairs = zip(places, identities, strict=True)
    return {"|".join(place): identity[-1] for place, identity in pairs if place != identity}


def _followed(
    known: Mapping[Identity, Game | Fixture], items: Mapping[Identity, Game | Fixture]
) -> list[Identity]:
    """Each item is the known one of its two sides that is equal, else in its round, else any."""
    waiting: dict[Identity, list[Identity]] = defaultdict(list)
    for identity in known:
        waiting[identity[:-1]].append(identity)
    tests: tuple[Callable[[Any, Any], bool], ...] = (
        lambda old, new: old is new or old == new,
        lambda old, new: (old.round, old.date) == (new.round, new.date),
        lambda old, new: bool(old.round) and old.round == new.round,
        lambda old, new: True,
    )
    found: dict[Identity, Identity] = {}
    for test in tests:
        for place, item in items.items():
            free = () if place in found else waiting[place[:-1]]
            if same := next((each for each in free if test(known[each], item)), None):
                waiting[place[:-1]].remove(same)
                found[place] = same
    taken = set(found.values())
    for place in (place for place in items if place not in found):
        found[place] = place
        while found[place] in taken:
            found[place] = *place[:-1], f"{found[place][-1]}'"
        taken.add(found[place])
    return [found[place] for place in items]
