"""What an import would do to the record, shown before it does."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from pydwz.club.edits.events import add_event
from pydwz.club.edits.games import untried
from pydwz.club.edits.recognition import doubts
from pydwz.club.importing.destination import whole_events
from pydwz.club.importing.incoming import Incoming
from pydwz.club.importing.membership import with_membership
from pydwz.club.importing.own_list import with_card, with_history
from pydwz.club.importing.player_list import (
    MOST_MEMBERS,
    DatedPlayerList,
    as_list,
    with_listing,
    with_members,
)
from pydwz.club.importing.report import with_report
from pydwz.club.importing.same_person import settle
from pydwz.club.importing.saved_copy import with_copy
from pydwz.club.importing.scale import with_scales
from pydwz.club.importing.whole_event import (
    NEW,
    SKIP,
    destination,
    replacing_lists,
    updated,
    with_printed,
)
from pydwz.club.record import Club
from pydwz.formats import Import
from pydwz.formats.player_list import PlayerList
from pydwz.matching.questions import Choices, Difference, Question
from pydwz.notation.account import Answers, SetAside
from pydwz.text import Text

AS_LIST = "list"


class Item(NamedTuple):
    """One thing that was read. `kind` is event, card, list, history or copy.

    An event or card has what was `read`, its `destination`, and the id of the `event` it is then.
    A card or history has the name that it `named`, and the id of the `person` whose it is then.
    """

    kind: str
    summary: Text
    questions: tuple[Question, ...]
    differences: tuple[Difference, ...]
    notes: tuple[Text, ...]
    nothing_new: bool
    read: Import | None = None
    destination: Question | None = None
    event: str | None = None
    named: str = ""
    person: str | None = None


class _Outcome(NamedTuple):
    club: Club
    items: tuple[Item, ...]
    listing: DatedPlayerList | None
    questions: tuple[Question, ...]


@dataclass(frozen=True, eq=False)
class Preview:
    """`result` raises the first of the `open_questions`, until `answered` has settled them all.

    `kept` is the player list on the device, which completes the people. A list that comes in
    is taken to be of `list_day`, or else of today.
    """

    club: Club
    incoming: Incoming
    today: date
    answers: Answers = field(default_factory=dict)
    kept: DatedPlayerList | None = None
    list_day: date | None = None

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
        asked = (q for item in self.items for q in (item.destination, *item.questions) if q)
        return [question for question in (*asked, *self.questions) if question.is_open]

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
        found = (aside for event in self.incoming.events for aside in event.set_aside)
        return list(dict.fromkeys((*self.incoming.parts.set_aside, *found)))

    @property
    def notes(self) -> list[Text]:
        notes = (note for item in self.items for note in item.notes)
        return list(dict.fromkeys((*self.incoming.parts.problems, *notes)))

    @property
    def nothing_new(self) -> bool:
        return self.draft == self.club and not self.open_questions

    def answered(self, key: str, choice: str) -> Preview:
        return replace(self, answers={**self.answers, key: choice})

    def apply(self, club: Club) -> Club:
        """The import with these answers, on the record as it is by now."""
        return self.result if club is self.club else replace(self, club=club).result

    @cached_property
    def _outcome(self) -> _Outcome:
        club, parts, items = self.club, self.incoming.parts, list[Item]()
        lists = list(parts.lists)

        def fresh() -> Choices:
            return Choices(self.answers, f"{len(items) + 1}:")

        def note(kind: str, summary: Text, after: Club, choices: Choices) -> Club:
            found = tuple(choices.questions), tuple(choices.differences), tuple(choices.notes)
            items.append(
                Item(
                    kind,
                    summary,
                    *found,
                    after == club and not any(q.is_open for q in choices.questions),
                )
            )
            return after

        for copy in self.incoming.copies:
            summary = _counted(len(copy.people), len(copy.events), "Turniere", "events")
            club = note("copy", summary, with_copy(club, copy, (c := fresh()), self.today), c)
        # A saved copy opens as it is. What it leaves open about a scale stands on the event's page.
        joined = club
        for found in self.incoming.events:
            before = club
            (choices := fresh()).notes.extend(found.problems)
            if found.card:
                after, where, id_ = with_card(club, found, self.incoming.elo, choices, self.today)
            else:
                after, where, id_ = self._with_event(club, found, choices, lists)
                after = with_report(after, id_, found, self.incoming, choices)
            told = found.tournament
            summary = _counted(len(told.players), len(told.games), "Partien", "games", told.name)
            club = note("card" if found.card else "event", summary, after, choices)
            items[-1] = items[-1]._replace(read=found, destination=where, event=id_)
            if found.card:
                owner = next(player for player in told.players if player.id == found.card)
                items[-1] = _owned(items[-1], owner.name, before, club)
        for history in parts.histories:
            summary = _counted(1, len(history.rows), "Auswertungen", "evaluations", history.name)
            before, choices = club, fresh()
            club = note(
                "history", summary, with_history(club, history, choices, self.today), choices
            )
            items[-1] = _owned(items[-1], history.name, before, club)
        listing = (
            DatedPlayerList(tuple(lists), self.list_day or self.today, parts.clubs)
            if lists
            else None
        )
        if listing:
            size = len(listing)
            summary = Text(f"Spielerliste, Einträge: {size}", f"Player list, entries: {size}")
            club = note("list", summary, _with_list(club, listing, (c := fresh())), c)
        if self.kept:
            club = with_listing(club, self.kept, self._to_look_up(club, items))
        overall = Choices(self.answers)
        club = with_scales(joined, club, overall, self.today)
        club = with_membership(self.club, club, overall, self.today)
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
        self, club: Club, found: Import, choices: Choices, lists: list[PlayerList]
    ) -> tuple[Club, Question, str | None]:
        told = found.tournament
        where = destination(club, whole_events(club, told, self.today), choices, self.today)
        if not (told.games or told.fixtures or found.printed):
            offered = {**where.choices, AS_LIST: Text("Als Spielerliste", "As a player list")}
            # Only a date and ratings tell a start list from a list of members or of those present.
            has_ratings = any(p.dwz or p.elo or p.rating for p in told.players)
            is_list = not ((told.end or told.start) and has_ratings)
            where = choices.question(
                "to", where.text, offered, AS_LIST if is_list else where.chosen
            )
        if where.chosen == AS_LIST:
            lists.append(as_list(told))
        if where.chosen in (SKIP, AS_LIST):
            return club, where, None
        if where.chosen == NEW:
            rated = choices.ask("rated", _RATED, _YES_NO, "no" if told.pace else "yes") == "yes"
            is_fide = all(p.dwz_unknown for p in told.players) and any(p.elo for p in told.players)
            flags = {"rated": rated, "elo_rated": rated and is_fide, "notes": found.problems}
            club, id_ = add_event(club, told, source=untried(told), **flags)
            ids = {player.id: player.id for player in told.players}
        else:
            club, ids = updated(club, club.events[id_ := where.chosen], told, choices)
        club = with_printed(club, id_, told, found.printed, ids, choices, self.today)
        return replacing_lists(club, id_, choices), where, id_


_RATED = Text("Zählt das Turnier für die DWZ?", "Does the event count for the DWZ?")
_MEMBERS = Text("Alle aus der Liste aufnehmen?", "Add everybody in the list?")
_YES_NO = {"yes": Text("Ja", "Yes"), "no": Text("Nein", "No")}


def _owned(item: Item, name: str, before: Club, after: Club) -> Item:
    chosen = next(each.chosen for each in item.questions if each.key.endswith(":person"))
    added = (id_ for id_ in after.people if id_ not in before.people)
    return item._replace(named=name, person=next(added, None) if chosen == NEW else chosen)


def _with_list(club: Club, listing: DatedPlayerList, choices: Choices) -> Club:
    if len(listing) <= MOST_MEMBERS and choices.ask("members", _MEMBERS, _YES_NO, "no") == "yes":
        club = with_members(club, listing)
    return with_listing(club, listing, choices=choices)


def _counted(players: int, count: int, de: str, en: str, name: str = "") -> Text:
    name = name and f"{name}. "
    return Text(
        f"{name}Spieler: {players}, {de}: {count}", f"{name}Players: {players}, {en}: {count}"
    )
