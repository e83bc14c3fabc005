"""Lists that tell of players but not of games: the DSB's, a club's, or an event's evaluation.

A list is searched for the event's players and never becomes part of the event.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from pydwz.dwz.rules import REFORM, RULES_2026
from pydwz.formats.reading import Doubt, Import, naming
from pydwz.formats.tables.players import Row, membership_in, name_in, player_in
from pydwz.model import Player, Tournament
from pydwz.notation import cells, names
from pydwz.text import Text

# Further apart than this, two ratings of one name are likely two people's. The uplift gave 400.
_RATING_GAP = 450
_MAX_CANDIDATES = 12
_REMARKS = {
    "missing": Text("Nicht in der Liste gefunden", "Not found in the list"),
    "kept": Text(
        "Die Liste nennt eine andere DWZ; es bleibt bei der aus dem Turnier",
        "The list gives another DWZ; the event's is kept",
    ),
    "updated": Text(
        "Die DWZ aus dem Turnier wurde durch die der Liste ersetzt",
        "The event's DWZ was replaced by the list's",
    ),
    "later": Text(
        "Die Liste ist jünger als das Turnier, die DWZ kann damals eine andere gewesen sein",
        "The list is newer than the event, and the DWZ may have been another then",
    ),
}

Key = tuple[str, ...]


@dataclass(frozen=True)
class _Entry:
    """A membership, and the week (YYYYWW) of the player's last evaluation."""

    player: Player
    week: int | None

    @property
    def person(self) -> object:
        listed = self.player
        return listed.dsb_id or (listed.name, listed.born, listed.dwz, listed.index, listed.elo)


class PlayerList:
    """`columns` gives the position of each role in `rows`, which are all equally wide."""

    def __init__(self, columns: dict[str, int], rows: list[Row], rating_label: str = "") -> None:
        self.columns, self.rows, self.rating_label = columns, rows, rating_label
        self.is_of_members = not self.columns.keys().isdisjoint(("evaluated", "member_no"))

    def __len__(self) -> int:
        return len(self.rows)

    def fill(self, tournament: Tournament, clubs: Mapping[str, str]) -> Import:
        """Add DWZ, index and year of birth to the players who are found beyond doubt."""
        found = self._search(tournament.players, clubs)
        matches = [_match(player, found, self.is_of_members) for player in tournament.players]
        claims = Counter(entries[0].person for entries, sure in matches if sure)
        players, doubts = [], []
        remarks = defaultdict(list)
        for player, (entries, sure) in zip(tournament.players, matches, strict=True):
            filled = [self._filled(player, entry, tournament.end) for entry in entries]
            if sure and claims[entries[0].person] == 1:
                player, remark = filled[0]
                remarks[remark].append(player)
            elif entries:
                listed = tuple(entry.player for entry in entries)
                doubts.append(Doubt(player, listed, tuple(choice for choice, _ in filled)))
            elif not player.computer:
                remarks["missing"].append(player)
            players.append(player)
        problems = tuple(
            naming(text, remarks[key]) for key, text in _REMARKS.items() if remarks[key]
        )
        label = tournament.rating_label or self.rating_label
        event = replace(tournament, players=tuple(players), rating_label=label)
        return Import(event, problems, tuple(doubts))

    def _search(
        self, players: tuple[Player, ...], clubs: Mapping[str, str]
    ) -> dict[Key, list[_Entry]]:
        """One pass over the list, which makes players only of the rows that are asked for."""
        wanted = {key for player in players for key in _keys(player)}
        kinds = {key[0] for key in wanted}
        ids = [role for role in ("dsb_id", "fide_id") if role in kinds and role in self.columns]
        by_membership = "member" in kinds and "club_code" in self.columns
        found = defaultdict(list)
        for row in self.rows:
            if keys := wanted.intersection(self._row_keys(row, ids, by_membership)):
                entry = self._entry(row, clubs)
                for key in keys:
                    found[key].append(entry)
        return found

    def _row_keys(self, row: Row, ids: Sequence[str], by_membership: bool) -> list[Key]:
        columns = self.columns
        name = name_in(row, columns)
        words = names.name_words(name)
        keys = [("name", *sorted(words)), ("stem", names.name_stem(name))]
        if len(words) > 1:
            keys.append(("near", words[0], words[1][0]))
        for role in ids:
            keys.append((role, cells.identifier(row[columns[role]])))
        if by_membership:
            keys.append(("member", *membership_in(row, columns)))
        return keys

    def _entry(self, row: Row, clubs: Mapping[str, str]) -> _Entry:
        player = player_in(row, self.columns, "listed")
        player = replace(player, club=player.club or clubs.get(player.club_code, ""))
        return _Entry(player, self._week(row))

    def _week(self, row: Row) -> int | None:
        cell = row[self.columns["evaluated"]] if "evaluated" in self.columns else ""
        if len(parts := sorted(cell.split("/"), key=len)) == 2:
            cell = parts[1] + parts[0].zfill(2)
        return cells.whole(cell) or None

    @cached_property
    def _is_on_new_scale(self) -> bool:
        reform = _week_of(REFORM)
        if "evaluated" in self.columns:
            return any((self._week(row) or 0) >= reform for row in self.rows)
        return False

    def _filled(self, player: Player, entry: _Entry, end: date | None) -> tuple[Player, str]:
        """The player with the list's data, and the key of a remark on it."""
        listed = entry.player
        details = ("born", "elo", "rating", "club", "dsb_id", "fide_id")
        gaps = {name: getattr(listed, name) for name in details if not getattr(player, name)}
        if names.is_cut_from(player.name, listed.name):
            gaps["name"] = listed.name
        player = replace(player, **gaps)
        if listed.dwz_unknown:
            return player, ""
        is_later = end is not None and (
            (entry.week or 0) >= _week_of(end) or (end < REFORM and self._is_on_new_scale)
        )
        is_new_scale = self._is_on_new_scale and (listed.dwz or 0) >= RULES_2026.lowest
        taken = replace(
            player, dwz=listed.dwz, index=listed.index, dwz_unknown=False, uplifted=is_new_scale
        )
        if player.dwz_unknown:
            return taken, "later" if is_later else ""
        if player.dwz == listed.dwz:
            index, uplifted = player.index or listed.index, player.uplifted or is_new_scale
            return replace(taken, index=index, uplifted=uplifted), ""
        # The official evaluation starts from the last DWZ before the event, not from the file's.
        is_current = entry.week and not is_later and (is_new_scale or (end and end < REFORM))
        return (taken, "updated") if is_current else (player, "kept")


def _week_of(day: date) -> int:
    year, week, _ = day.isocalendar()
    return 100 * year + week


def _identifiers(player: Player) -> Iterator[Key]:
    if player.dsb_id:
        yield "dsb_id", player.dsb_id
    if player.fide_id:
        yield "fide_id", player.fide_id
    if player.club_code and player.member_no:
        yield "member", player.club_code, player.member_no


def _similar(player: Player) -> Iterator[Key]:
    words = names.name_words(player.name)[:5]
    yield "stem", names.name_stem(player.name)
    for surname in words:
        yield from (("near", surname, other[0]) for other in words if other != surname)


def _name(player: Player) -> Key:
    return "name", *sorted(names.name_words(player.name))


def _keys(player: Player) -> list[Key]:
    return [*_identifiers(player), *((_name(player), *_similar(player)) if player.name else ())]


def _match(
    player: Player, found: Mapping[Key, list[_Entry]], among_strangers: bool
) -> tuple[list[_Entry], bool]:
    """The people in the list who may be this player, and whether it is surely the first."""
    numbered = _people([e for key in _identifiers(player) for e in found.get(key, ())])
    # Member numbers are given out again, so a number needs a name that resembles.
    confirmed = [e for e in numbered if not player.name or _resembles(player, e.player)]
    if len(confirmed) == 1:
        return confirmed, True
    namesakes = found.get(_name(player), [])
    fitting = [e for e in namesakes if not _contradicts(player, e.player)]
    for detail in ("club_code", "club", "dwz"):
        if len(_people(fitting)) > 1 and (own := getattr(player, detail)):
            fitting = [e for e in fitting if getattr(e.player, detail) == own] or fitting
    if len(_people(fitting)) == 1 and not confirmed:
        return fitting[:1], True
    similar = [e for key in _similar(player) for e in found.get(key, ())] if not namesakes else []
    similar = _people([e for e in similar if _resembles(player, e.player)])
    if len(similar) == 1 and not among_strangers:
        return similar, names.is_cut_from(player.name, similar[0].player.name)
    return _people([*confirmed, *fitting, *namesakes, *similar, *numbered])[:_MAX_CANDIDATES], False


def _people(entries: list[_Entry]) -> list[_Entry]:
    """The list has a row for each membership, so people repeat."""
    people: dict[object, _Entry] = {}
    for entry in entries:
        people.setdefault(entry.person, entry)
    return list(people.values())


def _resembles(player: Player, listed: Player) -> bool:
    """Whether all words of the shorter name begin like those of the other: `Adler, M.`."""
    fewer, more = sorted((names.name_words(p.name) for p in (player, listed)), key=len)
    return all(
        any(other.startswith(word[:4]) or word.startswith(other[:4]) for other in more)
        for word in fewer
    )


def _contradicts(player: Player, listed: Player) -> bool:
    for detail in ("born", "fide_id"):
        own, theirs = getattr(player, detail), getattr(listed, detail)
        if own and theirs and own != theirs:
            return True
    # An old PKZ and a new NU id say nothing about each other.
    ids = player.dsb_id, listed.dsb_id
    if all(ids) and ids[0] != ids[1] and ids[0].isdigit() == ids[1].isdigit():
        return True
    own = player.dwz or player.rating or player.elo
    gaps = [abs(own - other) for other in (listed.dwz, listed.elo, listed.rating) if own and other]
    return min(gaps, default=0) > _RATING_GAP
