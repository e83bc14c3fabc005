"""A player list and the record: it gives people their details and dated official figures."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from pydwz.club.edits.recognition import as_listed, as_player, fingerprint, recognise
from pydwz.club.figure import Figure
from pydwz.club.importing.whole_event import shown
from pydwz.club.person import Candidate, Person, person_from
from pydwz.club.record import Club
from pydwz.dwz import LOWEST_DWZ, REFORM, uplift
from pydwz.formats.player_list import PlayerList
from pydwz.formats.reading import Reading, naming
from pydwz.formats.tables.players import name_in, player_in
from pydwz.matching.directory import Directory
from pydwz.matching.people import match_people
from pydwz.matching.questions import Change, Choices
from pydwz.model import Player
from pydwz.notation.account import key_for
from pydwz.notation.names import name_words
from pydwz.text import ENGLISH, GERMAN, Text

MOST_MEMBERS = 2000
_Found = tuple[Directory, dict[str, int | None]]
_ONLY_OLD = Text(
    "Aus einer Auswertung gilt nur die alte DWZ, und nur für Personen, die hier noch keine haben.",
    "Of an evaluation only the old DWZ is taken, and only for people who have none here yet.",
)
_WHICH_ARE_OLD = {
    "old": Text("Alle in dieser Liste", "All in this list"),
    "low": Text(f"Nur die unter {LOWEST_DWZ}", f"Only those below {LOWEST_DWZ}"),
}
_WHICH_DAY = {
    "old": Text("Von vor der Anhebung, wie bisher", "From before the uplift, as so far"),
    "new": Text("Vom Stand dieser Liste", "From this list's day"),
}
_ROLES = ("name", "dwz", "index", "born", "elo", "dsb_id", "fide_id", "club")


@dataclass(frozen=True)
class DatedPlayerList:
    """Player lists as they stood on their `days`. Keep it on the device, apart from the club.

    `old` has the places of those that the user says are from before the uplift all the same.
    """

    lists: tuple[PlayerList, ...]
    days: tuple[date, ...]
    clubs: Mapping[str, str] = field(default_factory=dict)
    old: tuple[int, ...] = ()

    @classmethod
    def asking(
        cls,
        lists: Sequence[PlayerList],
        days: Sequence[date],
        clubs: Mapping[str, str],
        choices: Choices,
    ) -> DatedPlayerList:
        old = (at for at, each in enumerate(lists) if days[at] >= REFORM and _is_old(each, choices))
        return cls(tuple(lists), tuple(days), clubs, tuple(old))

    @property
    def day(self) -> date:
        return max(self.days)

    def __len__(self) -> int:
        return sum(map(len, self.lists))

    def search(self, place: int, players: list[Player]) -> _Found:
        """In one list. The last search is kept, since each choice in a preview repeats it."""
        if place not in self._searched or self._searched[place][0] != players:
            self._searched[place] = players, self.lists[place].search(players, self.clubs)
        return self._searched[place][1]

    def rows_with(self, words: str, most: int) -> list[Candidate]:
        """Those whose name, club or id has each of these words, or a word that it begins."""
        wanted = name_words(words)
        found: dict[str, Candidate] = {}
        for place, each in enumerate(self.lists):
            roles = ("dsb_id", "fide_id", "club", "club_code")
            columns = [each.columns[role] for role in roles if role in each.columns]
            is_old = place in self.old
            for row in each.rows if wanted else ():
                cells = (f"{row[at]} {self.clubs.get(row[at], '')}" for at in columns)
                told = f" {' '.join(name_words(' '.join((name_in(row, each.columns), *cells))))}"
                if all(f" {word}" in told for word in wanted) and name_in(row, each.columns):
                    player = each.player(row, "listed", self.clubs)
                    listed = _candidate(player, each.week(row), each, self.days[place], is_old)
                    found.setdefault(fingerprint(listed), listed)
                    if len(found) == most:
                        return list(found.values())
        return list(found.values())

    @cached_property
    def _searched(self) -> dict[int, tuple[list[Player], _Found]]:
        return {}

    def to_document(self) -> dict[str, Any]:
        lists = [[each.columns, each.rows, each.rating_label] for each in self.lists]
        days = [day.isoformat() for day in self.days]
        return {"lists": lists, "days": days, "clubs": dict(self.clubs), "old": [*self.old]}

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> DatedPlayerList:
        lists = tuple(PlayerList(*each) for each in document["lists"])
        # Earlier releases had one day for all, did not ask, and took every doubtful list as old.
        written = document.get("days") or [document["day"]] * len(lists)
        days, clubs = tuple(map(date.fromisoformat, written)), document["clubs"]
        if "old" in document:
            return cls(lists, days, clubs, tuple(document["old"]))
        return cls.asking(lists, days, clubs, Choices({"scale": "old"}))


def days_of(lists: Sequence[PlayerList], given: date | None, today: date) -> list[date]:
    """A day that the user gives holds for all of them."""
    return [given or each.current_on(today) for each in lists]


def as_list(table: Reading) -> PlayerList:
    """A table of names and ratings without games may be a start list, or the club's list."""
    tournament = table.tournament
    is_told = not all(player.dwz_unknown for player in tournament.players)
    roles = [role for role in _ROLES if is_told or role != "dwz"]
    rows = [[str(getattr(player, role) or "") for role in roles] for player in tournament.players]
    # In one cell, as the portal has them: a column of numbers would make it the DSB's list.
    for row, player in zip(rows, tournament.players, strict=True):
        row.append(f"{player.club_code}-{player.member_no}" if player.club_code else "")
    columns = {role: place for place, role in enumerate((*roles, "club_code"))}
    return PlayerList(columns, rows, day=table.day)


def with_listing(
    club: Club,
    listing: DatedPlayerList,
    people: Collection[str] | None = None,
    choices: Choices | None = None,
) -> Club:
    """With what the lists tell of everybody, or of these people. Doubts wait in `doubts`."""
    choices = choices or Choices()
    sought = {id_: club.person(id_) for id_ in (club.people if people is None else people)}
    missing = set(sought)
    for place, each in enumerate(listing.lists if sought else ()):
        players = [as_player(club, person) for person in sought.values()]
        listed, weeks = listing.search(place, players)
        matches = match_people(players, listed, each.among)
        day, is_old = listing.days[place], place in listing.old
        rows = {
            id_: _candidate(replace(row, id="listed"), weeks[id_], each, day, is_old)
            for id_, row in listed.people.items()
        }
        rated = {player.id for player in players if player.dwz and each.is_evaluation}
        choices.notes += [_ONLY_OLD] * each.is_evaluation
        for id_, row in matches.sure.items():
            if id_ not in rated and fingerprint(rows[row]) not in sought[id_].declined:
                sought[id_] = _taken(sought[id_], rows[row], choices)
        for id_, doubtful in matches.doubtful.items():
            if id_ in rated:
                continue
            person, found = sought[id_], [rows[row] for row in doubtful]
            if chosen := [row for row in found if f"={fingerprint(row)}" in person.declined]:
                sought[id_] = _taken(person, chosen[0], choices)
            else:
                unasked = tuple(row for row in found if fingerprint(row) not in person.declined)
                is_asked = [*map(fingerprint, unasked)] == [*map(fingerprint, person.candidates)]
                sought[id_] = person if is_asked else replace(person, candidates=unasked)
        missing -= matches.sure.keys() | matches.doubtful.keys()
    if missing and listing.lists:
        absent = [Player(id_, person.name) for id_, person in sought.items() if id_ in missing]
        choices.notes.append(naming(Text("Nicht in der Liste", "Not in the list"), absent))
    return club.having(*sought.values())


def with_members(club: Club, listing: DatedPlayerList) -> Club:
    """The club's own list: its people are members, and new if surely nobody in the record."""
    for each in listing.lists:
        rows = [player_in(row, each.columns, str(number)) for number, row in enumerate(each.rows)]
        found, taken, people = recognise(club, rows), set(club.people), {}
        for row in rows:
            if row.name and row.id not in found.sure and row.id not in found.doubtful:
                person = people[fingerprint(Candidate(row))] = person_from(row, taken)
                taken.add(person.id)
        listed = (*people.values(), *map(club.person, found.sure.values()))
        club = club.having(*(replace(p, member=True) for p in listed if p.member is None))
    return club


def _taken(person: Person, row: Candidate, choices: Choices) -> Person:
    listed = replace(as_listed(_redated(person, row, choices), row), candidates=())
    if listed == person:
        return person
    figures = [figure for figure in listed.figures if figure not in person.figures]
    told = ", ".join(
        filter(None, (*map(shown, figures), "" if person.born else str(listed.born or "")))
    )
    text = Text(*2 * [f"{person.name}: {told}" if told else person.name])
    change = Change.OFFICIAL if figures else Change.DETAIL
    return listed if choices.takes(f"listed:{person.id}", change, text) else person


def _redated(person: Person, row: Candidate, choices: Choices) -> Person:
    """The same DWZ before and after the uplift is from a stale list, or corrects a wrong day."""
    told = {(each.dwz, each.index) for each in row.figures if each.since >= REFORM}
    for had in person.figures:
        is_old = had.listed and had.since < REFORM and had.dwz and uplift(had.dwz)[0] != had.dwz
        if not (is_old and (had.dwz, had.index) in told):
            continue
        de, en = GERMAN.date(had.since), ENGLISH.date(had.since)
        text = Text(
            f"{person.name} hat die DWZ {had.dwz} schon aus einer Liste vom {de}, vor der "
            "Anhebung. Von wann sind solche Zahlen?",
            f"{person.name} has the DWZ {had.dwz} from a list of {en} already, before the uplift. "
            "When are such figures from?",
        )
        if choices.ask("day", text, _WHICH_DAY) == "new":
            person = person.with_figure(replace(had, dwz=None, index=None))
    return person


def _candidate(
    row: Player, week: int | None, source: PlayerList, day: date, is_old: bool
) -> Candidate:
    """A DWZ holds from after the week of its evaluation, and else from the list's day."""
    since = min(next(_monday_after(week), day), day)
    if source.is_on_new_scale:
        since = max(since, REFORM)
    if (is_old and not week) or (row.dwz and row.dwz < LOWEST_DWZ):
        since = min(since, REFORM - timedelta(1))
    elo = Figure(elo=row.elo, day=day, listed=True)
    if row.dwz_unknown:
        return Candidate(row, (elo,) if elo else ())
    if row.dwz is None or since == day:
        return Candidate(row, (replace(elo, dwz=row.dwz, index=row.index, unrated=not row.dwz),))
    dwz = Figure(row.dwz, row.index, day=since, listed=True)
    return Candidate(row, tuple(filter(None, (dwz, elo))))


def _monday_after(week: int | None) -> Iterator[date]:
    year, number = divmod(week or 0, 100)
    if 1900 < year < 2200 and 1 <= number <= 53:
        yield date.fromisocalendar(year, 1, 1) + timedelta(weeks=number)


def _is_old(source: PlayerList, choices: Choices) -> bool:
    """In a list without dates, a DWZ below 1100 may be stale alone or together with all others."""
    column = source.columns.get("old_dwz", source.columns.get("dwz"))
    if column is None or "evaluated" in source.columns:
        return False
    cells = (row[column].partition("-")[0].strip() for row in source.rows)
    rated = [(int(dwz), place) for place, dwz in enumerate(cells) if dwz.isdecimal() and int(dwz)]
    if not rated or not min(rated)[0] < LOWEST_DWZ <= max(rated)[0]:
        return False
    lowest, place = min(rated)
    named = f"{name_in(source.rows[place], source.columns)} ({lowest})"
    text = Text(
        f"Seit Juni 2026 liegt keine DWZ unter {LOWEST_DWZ}, in der Liste aber steht {named}. "
        "Welche DWZ sind von vor der Anhebung?",
        f"Since June 2026 no DWZ is below {LOWEST_DWZ}, but the list has {named}. "
        "Which DWZ are from before the uplift?",
    )
    return choices.ask(key_for("scale", named), text, _WHICH_ARE_OLD) == "old"
