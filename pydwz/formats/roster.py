"""The players of a source that describes both anew with each game: a list of games, or PGN."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import count

from pydwz.formats import namesakes
from pydwz.formats.directory import MAX_CANDIDATES, Directory, Evidence, rating_pairs
from pydwz.formats.identity import are_alike
from pydwz.formats.namesakes import DRIFT, KEPT_APART, Remarks, Row, ratings_differ
from pydwz.formats.reading import check_players, naming
from pydwz.model import Player
from pydwz.notation.account import Answers, ask, key_for
from pydwz.notation.names import name_key
from pydwz.text import Text

# The id of a description that has no start number.
UNNUMBERED = "?"


class Roster:
    """One name is one player, unless a start number, the matcher or the round says otherwise."""

    def __init__(self, answers: Answers, id_prefix: str = "") -> None:
        self._answers = answers
        self._players: dict[str, Player] = {}
        self._by_number: dict[str, Directory] = defaultdict(lambda: Directory(one_event=True))
        self._first_rows: dict[str, Row] = {}
        self._ids: dict[Player, list[str]] = {}
        self._opponents: dict[str, dict[Hashable, str]] = defaultdict(dict)
        self._resembling: dict[str, tuple[str, ...]] = {}
        self._problems: dict[tuple[str, str], Text] = {}
        self._spare_ids = (f"{id_prefix}{number}" for number in count(1))

    def players(self) -> tuple[Player, ...]:
        return tuple(self._players.values())

    def problems(self) -> tuple[Text, ...]:
        apart = list(self._kept_apart())
        return (*self._problems.values(), *[naming(KEPT_APART, apart)] * bool(apart))

    def seat(
        self, white: Player | None, black: Player | None, sitting: Hashable | None, row: Row
    ) -> list[str | None]:
        """The ids of a game's players. `sitting` is its round, in which nobody plays twice."""
        ids: list[str | None] = []
        for told, opponent in ((white, black), (black, white)):
            against = name_key(opponent.name) if opponent and sitting else ""
            ids.append(self._enrol(told, sitting, against, ids, row) if told else None)
        return ids

    def _enrol(
        self,
        told: Player,
        sitting: Hashable | None,
        against: str,
        seated: list[str | None],
        row: Row,
    ) -> str:
        def is_busy(id_: str) -> bool:
            return bool(against) and self._opponents[id_].get(sitting, against) != against

        if not told.name:
            return self._add(told, row)
        same = self._ids.setdefault(told, [])
        if not same:
            same.append(self._identify(told, lambda id_: is_busy(id_) or id_ in seated, row))
        id_ = next((id_ for id_ in same if not is_busy(id_)), same[0])
        if is_busy(id_) and told.id == UNNUMBERED and self._is_second(id_, told, row):
            same.append(id_ := self._add(told, row))
            del same[:-MAX_CANDIDATES]
        if against:
            self._opponents[id_].setdefault(sitting, against)
        return id_

    def _identify(self, told: Player, is_taken: Callable[[str], bool], row: Row) -> str:
        """For a description that is new."""
        ids, evidence = self._by_number[told.id].find(told)
        # One source cuts all its names alike, so a shorter one is another.
        named = [id_ for id_ in ids if name_key(self._players[id_].name) == name_key(told.name)]
        fitting = ids if evidence is Evidence.ID else named if evidence >= Evidence.TIED else ()
        for known in map(self._players.__getitem__, fitting):
            if evidence < Evidence.ID and is_taken(known.id) and ratings_differ(known, told):
                continue
            first = self._first_rows[known.id].place
            choice = namesakes.whose_rating(known, told, self._answers, row, first)
            if choice == "two":
                return self._add(told, row)
            self._merge(known, told, choice, row)
            if evidence is Evidence.TIED:
                de = f"{told.name} passt zu mehreren dieses Namens; es gilt der erste."
                en = f"{told.name} fits several of this name; the first is taken."
                self._remark(known.id, "several", row, Text(de, en))
            return known.id
        id_ = self._add(told, row)
        if named:
            self._remark(id_, "apart", row, naming(KEPT_APART, [told]))
        else:
            self._resembling[id_] = ids
        return id_

    def _merge(self, known: Player, told: Player, choice: str, row: Row) -> None:
        own, other = namesakes.furthest_ratings(known, told)
        # In a league a rating is expected to move.
        is_expected = told.team and known.team and abs(own - other) <= 3 * DRIFT
        if own != other and choice == "first" and not is_expected:
            de = f"{told.name} hat hier {other}; es gilt {own}."
            en = f"{told.name} has {other} here; {own} is used."
            self._remark(known.id, "rating", row, Text(de, en))
        pair = (known, told) if choice == "first" else (replace(told, id=known.id), known)
        self._file(namesakes.merged(*pair, Remarks()), told.id)

    def _is_second(self, id_: str, told: Player, row: Row) -> bool:
        """Whether another game in one round is a namesake's. The same rating speaks against it."""
        known = self._players[id_]
        cause = Text(
            f"{told.name} hat zwei Gegner in einer Runde.",
            f"{told.name} has two opponents in one round.",
        )
        if rating_pairs(known, told) or namesakes.share_an_id(known, told):
            de, en = "Bitte prüfe, ob es Namensvettern sind.", "Please check for namesakes."
            self._remark(id_, "twice", row, Text(f"{cause.de} {de}", f"{cause.en} {en}"))
            return False
        choices = {"one": Text("Ein Spieler mit zwei Partien", "One player with two games")}
        key = key_for("player", told.name, *choices)
        return (
            ask(self._answers, key, row.error(cause).text, choices | namesakes.TWO_PLAYERS) == "two"
        )

    def _add(self, told: Player, row: Row) -> str:
        is_free = told.id != UNNUMBERED and told.id not in self._players
        player = replace(told, id=told.id if is_free else next(self._spare_ids))
        self._file(player, told.id)
        self._first_rows[player.id] = row
        check_players(len(self._players))
        return player.id

    def _file(self, player: Player, number: str) -> None:
        self._players[player.id] = player
        self._by_number[number].add(player)

    def _remark(self, id_: str, about: str, row: Row, cause: Text) -> None:
        self._problems.setdefault((id_, about), row.error(cause).text)

    def _kept_apart(self) -> Iterator[Player]:
        """Those who may be an earlier player mistyped: a like name, and no round in common."""
        rated: dict[int | None, list[str]] = defaultdict(list)
        for id_, resembling in self._resembling.items():
            player, rounds = self._players[id_], self._opponents[id_].keys()
            rating = player.dwz or player.rating or player.elo
            for other in (*resembling, *rated[rating][-MAX_CANDIDATES:]):
                if (
                    rounds.isdisjoint(self._opponents[other])
                    and not ratings_differ(player, known := self._players[other])
                    and are_alike(player, known)
                    and _digits(player) == _digits(known)
                ):
                    yield player
                    break
            rated[rating].append(id_)


def _digits(player: Player) -> list[str]:
    return list(filter(str.isdigit, player.name))
