"""The players of a source that has no start numbers, and describes both anew with each game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import fields, replace

from pydwz.formats.directory import Directory, Evidence
from pydwz.formats.reading import check_players, naming
from pydwz.model import Player
from pydwz.notation import names
from pydwz.text import Text

_DETAILS = [field.name for field in fields(Player) if field.name not in ("id", "dwz_unknown")]
_OTHER_DWZ = Text(
    "Es werden verschiedene DWZ genannt; es gilt die erste",
    "Different DWZ are given; the first is used",
)
_OTHER_RATING = Text(
    "Es werden verschiedene Elo oder TWZ genannt; es gilt die erste",
    "Different Elos or other ratings are given; the first is used",
)
KEPT_APART = Text(
    "Trotz gleichen oder ähnlichen Namens als eigene Person gezählt",
    "Counted as a person of their own despite a like name",
)
_ONE_OF_SEVERAL = Text(
    "Eine Partie passt zu mehreren dieses Namens und zählt für den ersten",
    "A game fits several of this name and counts for the first",
)
_TWICE = Text(
    "Mit zwei Gegnern in einer Runde; bitte prüfe, ob es Namensvettern sind",
    "With two opponents in one round; please check whether they are namesakes",
)


class Remarks:
    """Each remark once, with the players whom it concerns."""

    def __init__(self) -> None:
        self._named: dict[Text, dict[str, Player]] = defaultdict(dict)

    def add(self, text: Text, player: Player) -> None:
        self._named[text][player.id] = player

    def __call__(self) -> tuple[Text, ...]:
        return tuple(naming(text, list(named.values())) for text, named in self._named.items())


def merged(known: Player, player: Player, remarks: Remarks) -> Player:
    """The known player with his gaps filled. An index belongs to its own DWZ alone."""
    gaps = {name: getattr(player, name) for name in _DETAILS if not getattr(known, name)}
    if names.is_cut_from(known.name, player.name):
        gaps["name"] = player.name
    if known.dwz and player.dwz != known.dwz:
        gaps.pop("index", None)
        gaps.pop("uplifted", None)
        if player.dwz and not known.uplifted:
            remarks.add(_OTHER_DWZ, known)
    if any(own and theirs and own != theirs for own, theirs in _ratings(known, player)[1:]):
        remarks.add(_OTHER_RATING, known)
    gaps["dwz_unknown"] = known.dwz_unknown and player.dwz_unknown
    changes = {name: value for name, value in gaps.items() if value != getattr(known, name)}
    return replace(known, **changes) if changes else known


def ratings_differ(one: Player, other: Player) -> bool:
    return any(own and theirs and own != theirs for own, theirs in _ratings(one, other))


def _ratings(one: Player, other: Player) -> list[tuple[int | None, int | None]]:
    return [(one.dwz, other.dwz), (one.elo, other.elo), (one.rating, other.rating)]


class Roster:
    def __init__(self) -> None:
        self.remarks = Remarks()
        self._known = Directory(one_event=True)
        self._ids: dict[Player, str] = {}
        self._opponents: dict[tuple[str, Hashable], str] = {}

    def players(self) -> tuple[Player, ...]:
        return tuple(self._known.people.values())

    def seat(
        self, white: Player | None, black: Player | None, sitting: Hashable | None
    ) -> tuple[str | None, str | None]:
        """The ids of a game's players. `sitting` is its round, in which nobody plays twice."""
        first = self._enrol(white, black, sitting, None) if white else None
        return first, self._enrol(black, white, sitting, first) if black else None

    def _enrol(
        self, player: Player, opponent: Player | None, sitting: Hashable | None, facing: str | None
    ) -> str:
        against = opponent.name if opponent else ""
        if (id_ := self._ids.get(player)) is None:
            ids, evidence = self._known.find(player)
            known = self._known.people[ids[0]] if evidence >= Evidence.TIED else None
            if known and evidence < Evidence.ID and ratings_differ(known, player):
                is_busy = self._opponents.get((known.id, sitting), against) != against
                known = None if is_busy or known.id == facing else known
            if known:
                id_ = known.id
                self._known.add(merged(known, player, self.remarks))
                if evidence is Evidence.TIED:
                    self.remarks.add(_ONE_OF_SEVERAL, known)
            else:
                id_ = str(len(self._known.people) + 1)
                check_players(int(id_))
                self._known.add(replace(player, id=id_))
                if ids:
                    self.remarks.add(KEPT_APART, self._known.people[id_])
            self._ids[player] = id_
        if sitting and against and self._opponents.setdefault((id_, sitting), against) != against:
            self.remarks.add(_TWICE, self._known.people[id_])
        return id_
