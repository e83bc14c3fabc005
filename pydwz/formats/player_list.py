"""Lists that tell of players but not of games: the DSB's, a club's, or an event's evaluation.

A list is searched for the event's players and never becomes part of the event.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from pydwz.dwz import LOWEST_DWZ, REFORM
from pydwz.formats import directory
from pydwz.formats.identity import match_people
from pydwz.formats.namesakes import Remarks
from pydwz.formats.reading import Doubt, Import, naming
from pydwz.formats.tables.players import Row, membership_in, name_in, player_in
from pydwz.model import Player, Tournament
from pydwz.notation import cells, names
from pydwz.text import Text

_MISSING = Text("Nicht in der Liste gefunden", "Not found in the list")
_KEPT = Text(
    "Die Liste nennt eine andere DWZ; es bleibt bei der aus dem Turnier",
    "The list gives another DWZ; the event's is kept",
)
_UPDATED = Text(
    "Die DWZ aus dem Turnier wurde durch die der Liste ersetzt",
    "The event's DWZ was replaced by the list's",
)
_ADDED = Text(
    "Im Turnier ohne DWZ; es gilt die der Liste", "Without a DWZ in the event; the list's is used"
)
_LATER = Text(
    "Die Liste ist jünger als das Turnier, die DWZ kann damals eine andere gewesen sein",
    "The list is newer than the event, and the DWZ may have been another then",
)
_WEEK = re.compile(r"(\d{4})\D{0,2}(\d\d?)|(\d\d?)\D(\d{4})", re.ASCII)


def join(tournament: Tournament, lists: Iterable[PlayerList], clubs: Mapping[str, str]) -> Import:
    """Add DWZ, index and year of birth to the players who are found beyond doubt.

    Which DWZ holds depends on the event's end. When that changes, join the event as it was read.
    """
    players = {player.id: player for player in tournament.players}
    missing = {player.id for player in tournament.players if not player.computer}
    has_dwz = any(player.dwz for player in tournament.players)
    label, remarks = tournament.rating_label, Remarks()
    doubts: dict[str, Doubt] = {}
    for player_list in lists:
        label = label or player_list.rating_label
        listed, weeks = player_list.search(list(players.values()), clubs)
        matches = match_people(players.values(), listed)
        missing -= matches.sure.keys() | matches.doubtful.keys()
        for id_, entry in matches.sure.items():
            before = players[id_]
            players[id_], remark = player_list.filled(
                before, listed.people[entry], weeks[entry], tournament.end, has_dwz
            )
            if remark:
                remarks.add(remark, players[id_])
            if before.dwz_unknown and not players[id_].dwz_unknown:
                doubts.pop(id_, None)
        for id_, entries in matches.doubtful.items():
            people = tuple(replace(listed.people[entry], id="listed") for entry in entries)
            choices = (
                player_list.filled(players[id_], person, weeks[entry], tournament.end, has_dwz)[0]
                for person, entry in zip(people, entries, strict=True)
            )
            doubts[id_] = Doubt(players[id_], people, tuple(choices))
    strangers = [player for player in tournament.players if player.id in missing]
    problems = (*([naming(_MISSING, strangers)] if strangers else ()), *remarks())
    event = replace(tournament, players=tuple(players.values()), rating_label=label)
    return Import(event, problems, tuple(doubts.values()))


class PlayerList:
    """`columns` gives the position of each role in `rows`, which are all equally wide."""

    def __init__(self, columns: dict[str, int], rows: list[Row], rating_label: str = "") -> None:
        self.columns, self.rows, self.rating_label = dict(columns), rows, rating_label
        self.is_of_members = not self.columns.keys().isdisjoint(("evaluated", "member_no"))
        self.is_evaluation = {"old_dwz", "new_dwz"} <= self.columns.keys()
        # In an evaluation, an index that does not stand beside the old DWZ is the new one's.
        if "old_dwz" in columns and columns.get("index") != columns["old_dwz"] + 1:
            self.columns.pop("index", None)

    def __len__(self) -> int:
        return len(self.rows)

    def fill(self, tournament: Tournament, clubs: Mapping[str, str]) -> Import:
        return join(tournament, [self], clubs)

    def search(
        self, players: Sequence[Player], clubs: Mapping[str, str]
    ) -> tuple[directory.Directory, dict[str, int | None]]:
        """Those who may be one of these players, and the week (YYYYWW) of each one's evaluation.

        One pass, which makes players only of the rows that are asked for.
        """
        wanted = {key for player in players for key in directory.sought_under(player)}
        kinds = {key[0] for key in wanted}
        ids = [role for role in ("dsb_id", "fide_id") if role in kinds and role in self.columns]
        by_membership = "member" in kinds and "club_code" in self.columns
        own_clubs = {club for p in players for club in (p.club_code, p.club) if club}
        people: dict[object, Player] = {}
        weeks = {}
        for number, row in enumerate(self.rows, 1):
            if wanted.isdisjoint(self._keys(row, ids, by_membership)):
                continue
            listed = player_in(row, self.columns, str(number))
            if not listed.club and listed.club_code in clubs:
                listed = replace(listed, club=clubs[listed.club_code])
            # The list has a row for each membership, so people repeat.
            person = listed.dsb_id or (
                listed.name,
                listed.born,
                listed.dwz,
                listed.index,
                listed.elo,
            )
            known = people.get(person)
            if not known or (
                own_clubs.isdisjoint((known.club_code, known.club))
                and not own_clubs.isdisjoint((listed.club_code, listed.club))
            ):
                people[person], weeks[listed.id] = listed, self._week(row)
        return directory.Directory(people.values(), strangers=self.is_of_members), weeks

    def filled(
        self, player: Player, listed: Player, week: int | None, end: date | None, has_dwz: bool
    ) -> tuple[Player, Text | None]:
        """The player with the list's data, and a remark. `has_dwz`: anyone in the event has one."""
        details = ("born", "elo", "rating", "club", "dsb_id", "fide_id")
        gaps = {name: getattr(listed, name) for name in details if not getattr(player, name)}
        if names.is_cut_from(player.name, listed.name):
            gaps["name"] = listed.name
        player = replace(player, **gaps)
        if listed.dwz_unknown:
            return player, None
        is_later = end is not None and (
            (week or 0) >= _week_of(end) or (end < REFORM and self.is_on_new_scale)
        )
        is_new_scale = self.is_on_new_scale and (listed.dwz or 0) >= LOWEST_DWZ
        taken = replace(
            player,
            dwz=listed.dwz,
            index=listed.index,
            dwz_unknown=False,
            uplifted=is_new_scale,
            old_scale=False,
        )
        if player.dwz_unknown or (player.dwz is None and not has_dwz):
            return taken, _LATER if is_later else None
        if player.dwz == listed.dwz:
            index, uplifted = player.index or listed.index, player.uplifted or is_new_scale
            return replace(taken, index=index, uplifted=uplifted), None
        # A later list may hold the first DWZ that this very event gave.
        if player.dwz is None:
            return (player, _KEPT) if is_later else (taken, _ADDED)
        # The official evaluation starts from the last DWZ before the event, not from the file's.
        is_current = week and not is_later and (is_new_scale or (end and end < REFORM))
        return (taken, _UPDATED) if is_current else (player, _KEPT)

    def _keys(self, row: Row, ids: Sequence[str], by_membership: bool) -> list[directory.Key]:
        keys = directory.filed_under(name_in(row, self.columns))
        for role in ids:
            keys.append((role, cells.identifier(row[self.columns[role]])))
        if by_membership:
            keys.append(("member", *membership_in(row, self.columns)))
        return keys

    def _week(self, row: Row) -> int | None:
        """From 202640, 2026-40, 40/2026 or a date."""
        cell = row[self.columns["evaluated"]] if "evaluated" in self.columns else ""
        if found := _WEEK.fullmatch(cell.removesuffix(".0")):
            return 100 * int(found[1] or found[4]) + int(found[2] or found[3]) or None
        return _week_of(day) if cell and (day := cells.day(cell)) else None

    @cached_property
    def is_on_new_scale(self) -> bool:
        reform = _week_of(REFORM)
        if "evaluated" in self.columns:
            return any((self._week(row) or 0) >= reform for row in self.rows)
        return False


def _week_of(day: date) -> int:
    year, week, _ = day.isocalendar()
    return 100 * year + week
