"""Lists that tell of players but not of games: the DSB's, a club's, or an event's evaluation.

A list is searched for the event's players and never becomes part of the event.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from pydwz.dwz import LOWEST_DWZ, REFORM
from pydwz.formats.reading import Reading, naming
from pydwz.formats.tables.players import Row, membership_in, name_in, player_in
from pydwz.matching import directory
from pydwz.matching.membership import listed_membership
from pydwz.matching.people import NOBODY, NONE_OF_THEM, Among, described, match_people
from pydwz.matching.questions import Choices
from pydwz.model import Player
from pydwz.notation import cells, names
from pydwz.notation.account import OPEN, Answers, Question, key_for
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
_EXACT = ("dsb_id", "fide_id", "member", "name")
_WEEK = re.compile(r"(\d{4})\D{0,2}(\d\d?)|(\d\d?)\D(\d{4})", re.ASCII)


def joined(
    found: Reading, lists: Iterable[PlayerList], clubs: Mapping[str, str], answers: Answers
) -> Reading:
    """With DWZ, index and year of birth for the players who are found beyond doubt, or picked.

    Which DWZ holds depends on the event's end. When that changes, join the event as it was read.
    """
    event = found.tournament
    players, label = dict(event.by_id), event.rating_label
    missing = {player.id for player in event.players if not player.computer}
    has_dwz = any(player.dwz for player in event.players)
    remarks: dict[Text, dict[str, Player]] = defaultdict(dict)
    doubts: dict[str, Question] = {}
    for player_list in lists:
        label = label or player_list.rating_label
        listed, weeks = player_list.search(list(players.values()), clubs)
        matches = match_people(players.values(), listed, player_list.among)
        missing -= matches.sure.keys() | matches.doubtful.keys()
        for id_, rows in matches.doubtful.items():
            offered = {row: described(listed.people[row]) for row in rows}
            doubt = _doubt(players[id_], offered, answers)
            matches.sure |= {id_: doubt.chosen} if doubt.chosen in offered else {}
            doubts |= {id_: doubt} if doubt.is_open else {}
        for id_, row in matches.sure.items():
            before = players[id_]
            players[id_], remark = player_list.filled(
                before, listed.people[row], weeks[row], event.end, has_dwz
            )
            if remark:
                remarks[remark][id_] = players[id_]
            if before.dwz_unknown and not players[id_].dwz_unknown:
                doubts.pop(id_, None)
    strangers = {id_: player for id_, player in event.by_id.items() if id_ in missing}
    named = {_MISSING: strangers, **remarks}.items()
    problems = (naming(text, list(people.values())) for text, people in named if people)
    return replace(
        found,
        tournament=replace(event, players=tuple(players.values()), rating_label=label),
        problems=(*found.problems, *problems),
        doubts=tuple(doubts.values()),
        elos_from_list=frozenset(p.id for p in event.players if p.elo != players[p.id].elo),
    )


def _doubt(player: Player, offered: Mapping[str, Text], answers: Answers) -> Question:
    text = Text(f"Wer in der Liste ist {player.label}?", f"Who in the list is {player.label}?")
    key = key_for("listed", player.id, player.name, *offered)
    return Choices(answers).question(key, text, {**offered, NOBODY: NONE_OF_THEM}, OPEN)


class PlayerList:
    """`columns` gives the position of each role in `rows`, which are all equally wide.

    `day` is the one that its title states.
    """

    def __init__(
        self,
        columns: dict[str, int],
        rows: list[Row],
        rating_label: str = "",
        day: date | None = None,
    ) -> None:
        self.columns, self.rows, self.rating_label = dict(columns), rows, rating_label
        self.day = day
        self.is_of_members = not self.columns.keys().isdisjoint(("evaluated", "member_no"))
        self.among = Among.STRANGERS if self.is_of_members else Among.ACQUAINTANCES
        self.is_evaluation = {"old_dwz", "new_dwz"} <= self.columns.keys()
        # In an evaluation, an index that does not stand beside the old DWZ is the new one's.
        if "old_dwz" in columns and columns.get("index") != columns["old_dwz"] + 1:
            self.columns.pop("index", None)

    def __len__(self) -> int:
        return len(self.rows)

    def search(
        self, players: Sequence[Player], clubs: Mapping[str, str]
    ) -> tuple[directory.Directory, dict[str, int | None]]:
        """Those who may be one of these players, and the week (YYYYWW) of each one's evaluation.

        One pass, which makes players only of the rows that are asked for.
        """
        seekers: dict[directory.Key, list[Player]] = defaultdict(list)
        for player in players:
            for key in directory.sought_under(player):
                seekers[key].append(player)
        wanted = set(seekers)
        kinds = {key[0] for key in wanted}
        ids = [role for role in ("dsb_id", "fide_id") if role in kinds and role in self.columns]
        by_membership = "member" in kinds and "club_code" in self.columns
        people: dict[object, list[Player]] = defaultdict(list)
        sought_by: dict[object, list[Player]] = defaultdict(list)
        weeks = {}
        sifted = [
            (number, row, keys)
            for number, row in enumerate(self.rows, 1)
            if (keys := wanted.intersection(self._keys(row, ids, by_membership)))
        ]
        # Like names are many, and of use only for somebody whose own name is not there.
        needed = directory.still_sought(players, set().union(*(keys for *_, keys in sifted)))
        for number, row, keys in sifted:
            if needed.isdisjoint(keys):
                continue
            listed = self.player(row, str(number), clubs)
            # The list has a row for each membership, so people repeat.
            figures = listed.name, listed.born, listed.dwz, listed.index, listed.elo
            person = listed.dsb_id or figures
            people[person].append(listed)
            sought_by[person] += (p for key in keys if key[0] in _EXACT for p in seekers[key])
            weeks[listed.id] = self.week(row)
        around = _clubs_of(players)
        chosen = (_membership(rows, sought_by[person], around) for person, rows in people.items())
        return directory.Directory(chosen), weeks

    def player(self, row: Row, id_: str, clubs: Mapping[str, str]) -> Player:
        listed = player_in(row, self.columns, id_)
        return replace(listed, club=listed.club or clubs.get(listed.club_code, ""))

    def filled(
        self, player: Player, listed: Player, week: int | None, end: date | None, has_dwz: bool
    ) -> tuple[Player, Text | None]:
        """The player with the list's data, and a remark. `has_dwz`: anyone in the event has one."""
        details = ("born", "elo", "rating", "dsb_id", "fide_id")
        gaps = {name: getattr(listed, name) for name in details if not getattr(player, name)}
        gaps |= listed_membership(player, listed)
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
        born = row[self.columns["born"]] if "born" in self.columns else ""
        keys = directory.filed_under(name_in(row, self.columns), born)
        for role in ids:
            keys.append((role, cells.identifier(row[self.columns[role]])))
        if by_membership:
            keys.append(("member", *membership_in(row, self.columns)))
        return keys

    def week(self, row: Row) -> int | None:
        """From 202640, 2026-40, 40/2026 or a date."""
        cell = row[self.columns["evaluated"]] if "evaluated" in self.columns else ""
        if found := _WEEK.fullmatch(cell.removesuffix(".0")):
            return 100 * int(found[1] or found[4]) + int(found[2] or found[3]) or None
        return _week_of(day) if cell and (day := cells.day(cell)) else None

    @cached_property
    def is_on_new_scale(self) -> bool:
        return self._has_week_from(_week_of(REFORM))

    def current_on(self, today: date) -> date:
        """Its title's day, unless its rows were evaluated since: titles are left unchanged."""
        if not self.day or self._has_week_from(_week_of(self.day) + 1):
            return today
        return min(self.day, today)

    def _has_week_from(self, first: int) -> bool:
        rows = self.rows if "evaluated" in self.columns else ()
        return any((self.week(row) or 0) >= first for row in rows)


def _clubs_of(players: Iterable[Player]) -> set[str]:
    return {club for player in players for club in (player.club_code, player.club) if club}


def _membership(rows: list[Player], seekers: list[Player], around: set[str]) -> Player:
    """Of one person's rows: that of the club which he plays for, or else which others do."""
    if len(rows) == 1:
        return rows[0]
    own = _clubs_of(seekers)
    row = max(rows, key=lambda r: [bool(clubs & _clubs_of([r])) for clubs in (own, around)])
    is_open = own and own.isdisjoint(_clubs_of([row])) and len({r.club_code for r in rows}) > 1
    return replace(row, member_no="") if is_open else row


def _week_of(day: date) -> int:
    year, week, _ = day.isocalendar()
    return 100 * year + week
