"""What an import would do to the record, shown before it does."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from pydwz.club.edits.events import add_event
from pydwz.club.edits.games import untried
from pydwz.club.edits.recognition import doubts
from pydwz.club.importing.destination import SKIP, destination, placed
from pydwz.club.importing.incoming import Incoming
from pydwz.club.importing.last_day import with_last_day, with_listed_ends
from pydwz.club.importing.membership import with_membership
from pydwz.club.importing.own_list import with_card, with_history
from pydwz.club.importing.player_list import (
    MOST_MEMBERS,
    DatedPlayerList,
    as_list,
    days_of,
    with_listing,
    with_members,
)
from pydwz.club.importing.report import report_of, reported_as, with_report
from pydwz.club.importing.same_person import settle
from pydwz.club.importing.saved_copy import with_copy
from pydwz.club.importing.scale import with_outgrown_scales, with_scales
from pydwz.club.importing.whole_event import replacing_lists, updated, with_printed
from pydwz.club.record import Club
from pydwz.formats import Reading
from pydwz.formats.player_list import PlayerList
from pydwz.formats.together import events_in, has_pairings
from pydwz.matching.events import Placement
from pydwz.matching.questions import NEW, OPEN, Choices, Difference, Question
from pydwz.notation.account import Answers, SetAside
from pydwz.text import Text

AS_LIST = "list"


@dataclass
class Item(Choices):
    """What one thing that was read would do. `kind` is event, card, list, history or copy.

    An event or card has what was `read`, its `destination`, and the id of the `event` it is then.
    A card or history has the name that it `named`, and the id of the `person` whose it is then.
    """

    kind: str = ""
    summary: Text | None = None
    nothing_new: bool = False
    read: Reading | None = None
    destination: Question | None = None
    event: str | None = None
    named: str = ""
    person: str | None = None

    @property
    def open(self) -> list[Question]:
        asked = (self.destination, *self.questions)
        return [question for question in asked if question and question.is_open]


class _Outcome(NamedTuple):
    club: Club
    items: tuple[Item, ...]
    listing: DatedPlayerList | None
    questions: tuple[Question, ...]


@dataclass(frozen=True, eq=False)
class Preview:
    """`result` raises the first of the `open_questions`, until `answered` has settled them all.

    `kept` is the player list on the device, which completes the people. A list that comes in
    is taken to be of `list_day`, its title's day or today. If `more_to_come`, the caller must have
    the whole run of imports `concluded`, which rates the record once and not after each of them.
    """

    club: Club
    incoming: Incoming
    today: date
    answers: Answers = field(default_factory=dict)
    kept: DatedPlayerList | None = None
    list_day: date | None = None
    more_to_come: bool = False

    @property
    def items(self) -> tuple[Item, ...]:
        return self._outcome.items

    @property
    def listing(self) -> DatedPlayerList | None:
        """The player lists that came in, to keep for later imports."""
        return self._outcome.listing

    @property
    def questions(self) -> tuple[Question, ...]:
        """Those about the import as a whole."""
        return self._outcome.questions

    @property
    def open_questions(self) -> list[Question]:
        asked = (question for item in self.items for question in item.open)
        return [*self.sorting.open, *asked, *(each for each in self.questions if each.is_open)]

    @property
    def sorting(self) -> Choices:
        """What was asked about the files among themselves, which comes before all else."""
        return self._sorted[0]

    @property
    def result(self) -> Club:
        for question in self.open_questions:
            raise question.refusal()
        return self.draft

    @cached_property
    def draft(self) -> Club:
        """The result as far as it is settled. It is for showing, and never for storing."""
        club = self._outcome.club
        for key, choice in self.answers.items():
            if key.startswith(("who:", "listed:")):
                club = settle(club, key, choice)
        return club

    @cached_property
    def doubts(self) -> list[Question]:
        """About who is who. Those left open stay in the record, to be settled there."""
        earlier = {doubt.key for doubt in doubts(self.club)}
        return [doubt for doubt in doubts(self.draft) if doubt.key not in earlier]

    @property
    def differences(self) -> list[Difference]:
        return [difference for item in self.items for difference in item.differences]

    @property
    def set_aside(self) -> list[SetAside]:
        found = (aside for event in self._sorted[1] for aside in event.set_aside)
        return list(dict.fromkeys((*self.incoming.set_aside, *found)))

    @property
    def notes(self) -> list[Text]:
        notes = (note for item in self.items for note in item.notes)
        return list(dict.fromkeys((*self.incoming.problems, *notes)))

    @property
    def nothing_new(self) -> bool:
        return self.draft == self.club and not self.open_questions

    def answered(self, key: str, choice: str) -> Preview:
        return replace(self, answers={**self.answers, key: choice})

    def apply(self, club: Club) -> Club:
        """The import with these answers, on the record as it is by now."""
        return self.result if club is self.club else replace(self, club=club).result

    @cached_property
    def _sorted(self) -> tuple[Choices, list[Reading]]:
        choices = Choices(ChainMap(self.answers, self.incoming.answers))  # type: ignore[arg-type]
        together = self.incoming.together or self.incoming.into in self.club.events
        return choices, events_in(self.incoming.readings, choices, together)

    @cached_property
    def _outcome(self) -> _Outcome:
        club, incoming, today, items = self.club, self.incoming, self.today, list[Item]()
        lists = list(incoming.lists)

        def begin(kind: str, summary: Text) -> Item:
            items.append(Item(self.answers, f"{len(items) + 1}:", kind=kind, summary=summary))
            return items[-1]

        def done(item: Item, after: Club) -> Club:
            item.nothing_new = after == club and not item.open
            for question in (each for each in item.questions if each.key == f"{item.prefix}person"):
                added = (id_ for id_ in after.people if id_ not in club.people)
                item.person = (
                    next(added, None) if question.chosen == NEW else question.chosen or None
                )
            return after

        for copy in incoming.copies:
            item = begin("copy", _counted(len(copy.people), len(copy.events), "Turniere", "events"))
            club = done(item, with_copy(club, copy, item, today))
        # A saved copy opens as it is. What it leaves open about a scale stands on the event's page.
        joined = club
        for found in self._sorted[1]:
            told = found.tournament
            summary = _counted(len(told.players), len(told.games), "Partien", "games", told.name)
            item = begin("card" if found.card else "event", summary)
            item.read, item.notes = found, list(found.problems)
            if found.card:
                item.named = told.players[0].name
                after, item.destination, item.event = with_card(club, found, incoming, item, today)
            else:
                after = self._with_event(club, joined, found, item, lists)
            club = done(item, after)
        for history in incoming.histories:
            summary = _counted(1, len(history.rows), "Auswertungen", "evaluations", history.name)
            (item := begin("history", summary)).named = history.name
            club = done(item, with_history(club, history, incoming.person, item, today))
        listing = None
        if size := sum(map(len, lists)):
            summary = Text(f"Spielerliste, Einträge: {size}", f"Player list, entries: {size}")
            item = begin("list", summary)
            days = days_of(lists, self.list_day, today)
            listing = DatedPlayerList.asking(lists, days, incoming.clubs, item)
            club = done(item, _with_list(club, listing, item))
        if self.kept:
            club = with_listing(club, self.kept, self._to_look_up(club, items))
        overall = Choices(self.answers)
        if not self.more_to_come:
            club = with_listed_ends(joined, club, overall, today)
            club = concluded(self.club, joined, club, overall, today)
        elif any(item.event in joined.events for item in items):
            club = with_outgrown_scales(joined, club)
        return _Outcome(club, tuple(items), listing, tuple(overall.questions))

    def _to_look_up(self, club: Club, items: list[Item]) -> list[str]:
        """Whoever is new, and those in a changed event of whom there is no figure yet."""
        events = (club.events.get(item.event or "") for item in items if not item.nothing_new)
        playing = {person for event in events if event for person in event.player_of}
        return [
            id_
            for id_, person in club.people.items()
            if id_ not in self.club.people or (id_ in playing and not person.figures)
        ]

    def _with_event(
        self, club: Club, earlier: Club, found: Reading, item: Item, lists: list[PlayerList]
    ) -> Club:
        """It is none of the events that came in with it, so it is sought in the `earlier` club."""
        told, is_alone = found.tournament, len(self._sorted[1]) == 1
        into = self.incoming.into if is_alone else ""
        report = report_of(told, self.incoming, is_alone)
        if (
            report
            and len(reported := reported_as(earlier, report)) == 1
            and into in ("", *reported)
        ):
            placement = Placement(reported[0], reported)
        else:
            placement = placed(earlier, told, self.today, began_in=into, file=found.source)
        where = destination(club, placement, item)
        if not (has_pairings(found) or found.printed):
            offered = {**where.choices, AS_LIST: Text("Als Spielerliste", "As a player list")}
            # Only a date and ratings tell a start list from a list of members or of those present.
            has_ratings = any(p.dwz or p.elo or p.rating for p in told.players)
            is_list = not ((told.end or told.start) and has_ratings)
            where = item.question(
                "to", where.text, offered, AS_LIST if is_list else placement.event
            )
        item.destination = where
        if where.chosen == AS_LIST:
            lists.append(as_list(found))
        if where.chosen in (OPEN, SKIP, AS_LIST):
            return club
        if where.chosen == NEW or club.events[where.chosen].partial:
            into = into if where.chosen == NEW else where.chosen
            rated = item.ask("rated", _RATED, _YES_NO, "no" if told.pace else "yes") == "yes"
            is_fide = all(p.dwz_unknown for p in told.players) and any(p.elo for p in told.players)
            flags = {"rated": rated, "elo_rated": rated and is_fide, "notes": found.problems}
            club, id_ = add_event(club, told, source=untried(told), **flags)
            ids: Mapping[str, str] = {player.id: player.id for player in told.players}
        else:
            merged, ids = updated(club, club.events[id_ := where.chosen], told, item)
            club = with_last_day(club, merged, id_, told, item, self.today)
        club = with_printed(club, id_, told, found.printed, ids, item, self.today)
        club, item.event = with_report(club, id_, report, item) if report else club, id_
        return replacing_lists(club, id_, item, began_in=into)


_RATED = Text("Zählt das Turnier für die DWZ?", "Does the event count for the DWZ?")
_MEMBERS = Text("Alle aus der Liste aufnehmen?", "Add everybody in the list?")
_YES_NO = {"yes": Text("Ja", "Yes"), "no": Text("Nein", "No")}


def concluded(before: Club, joined: Club, after: Club, choices: Choices, today: date) -> Club:
    """With scales and members settled. `joined` is the club with the saved copies alone."""
    return with_membership(before, with_scales(joined, after, choices, today), choices, today)


def _with_list(club: Club, listing: DatedPlayerList, choices: Choices) -> Club:
    if len(listing) <= MOST_MEMBERS and choices.ask("members", _MEMBERS, _YES_NO, "no") == "yes":
        club = with_members(club, listing)
    return with_listing(club, listing, choices=choices)


def _counted(players: int, count: int, de: str, en: str, name: str = "") -> Text:
    name = name and f"{name}. "
    return Text(
        f"{name}Spieler: {players}, {de}: {count}", f"{name}Players: {players}, {en}: {count}"
    )
