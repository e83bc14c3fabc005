"""An import that the user has not yet accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from typing import TYPE_CHECKING

import pydwz.club
from pydwz import formats
from pydwz.club import Change, Club, Difference, Question, Step, edit_event, remember
from pydwz.club.edits.membership import OURS, brought, with_ours
from pydwz.matching.people import described
from pydwz.model import Player
from pydwz.notation.account import Answers, QuestionError
from pydwz.notation.values import read_date
from pydwz.text import InputError, Text

if TYPE_CHECKING:
    from pydwz.club.importing.preview import Item, Preview
    from pydwz.formats.tables.shown import TableReading
    from pydwz.ui.club.hand_over import HandOver

_numbers = count(1)
_MOST_EVENTS = 200


@dataclass(frozen=True, eq=False)
class Pending:
    """It has a `preview`, or a reader's `question`, or an `error`, which may go with a question.

    `id` lets no button act on a later import than the one that it was drawn for.
    `text` is what was pasted, on the page of a `person` or `into` an event.
    `answers` are to the readers' questions. `choosing` is the key of the table whose columns
    the user is assigning.
    """

    sources: tuple[formats.Source, ...] = ()
    text: str = ""
    person: str = ""
    into: str = ""
    answers: Answers = field(default_factory=dict)
    hand_over: HandOver | None = None
    preview: Preview | None = None
    question: QuestionError | None = None
    error: Text | None = None
    keeps_list: bool = False
    choosing: str = ""
    id: str = field(default_factory=lambda: str(next(_numbers)))

    @classmethod
    def offering(cls, offer: HandOver, club: Club, today: date, answers: Answers) -> Pending:
        return cls(hand_over=offer).showing(offer.preview(club, today, answers))

    def showing(self, preview: Preview) -> Pending:
        """Raises `InputError` now, and not while it is drawn, if the club cannot take it."""
        preview.draft  # noqa: B018
        return replace(self, preview=preview, question=None, error=None)

    def on(self, club: Club) -> Pending:
        """With the same answers, for the club as it is by now."""
        if self.preview is None or self.preview.club is club:
            return self
        return self.showing(replace(self.preview, club=club))

    @property
    def opened_table(self) -> TableReading | None:
        tables = self.preview.incoming.tables if self.preview and self.choosing else ()
        return next((table for table in tables if table.key == self.choosing), None)

    @property
    def layouts(self) -> dict[str, str]:
        """The answers that tell what a table's columns hold."""
        return {key: answer for key, answer in self.answers.items() if key.startswith("columns")}

    def applied(self, fields: Mapping[str, str]) -> Club:
        """With what the preview's form adds: new events' names and ends, and who is who."""
        assert self.preview
        club = self.preview.result
        for number, item in enumerate(self.preview.items, 1):
            if item.event and item.event in club.events and self.is_new(item):
                club = _completed(club, item.event, fields, number)
        club = settled(club, {d.key: fields.get(d.key, "") for d in self.preview.doubts})
        if ours := fields.get(OURS):
            club = with_ours(club, ours, brought(self.preview.club, club))
        return remember(club, **{k: roles for k, roles in self.layouts.items() if roles != "skip"})

    @property
    def subject(self) -> tuple[str | None, str | None]:
        """The one event and the one person that this is about, where there is just one."""
        from pydwz.club.storage.excerpt import is_excerpt

        assert self.preview
        items = [item for item in self.preview.items if item.kind != "list"]
        for copy in self.preview.incoming.copies:
            if len(items) == len(copy.people) == 1:
                return None, next(iter(copy.people))
            if len(items) == len(copy.events) == 1 and is_excerpt(copy, *copy.events):
                return next(iter(copy.events)), None
        return _only({item.event for item in items}), _only({item.person for item in items})

    @staticmethod
    def is_new(item: Item) -> bool:
        return bool(item.destination and item.destination.chosen == "new")

    @staticmethod
    def knows_differences(item: Item) -> bool:
        """They depend on who is who and on where it goes, but not on which of two copies holds."""
        return all(item.kind == "copy" and "theirs" in each.choices for each in item.open)

    @staticmethod
    def changes(item: Item) -> dict[Change, list[Difference]]:
        """Its differences by kind, but for the conflicts with own edits."""
        plain = [each for each in item.differences if not each.conflict]
        return {c: found for c in Change if (found := [d for d in plain if d.change is c])}

    def briefly(self, text: Text) -> Text:
        """Without the event's name in front, if that is the one heading of the preview."""
        from pydwz.club.importing.destination import dated

        assert self.preview
        events = [event for copy in self.preview.incoming.copies for event in copy.events.values()]
        if not len(events) == len(self.preview.items) == 1:
            return text
        name = dated(self.preview.club.events.get(events[0].id, events[0]))
        return Text(text.de.removeprefix(f"{name.de} · "), text.en.removeprefix(f"{name.en} · "))

    def notes(self, item: Item) -> list[Text]:
        """Less those that stand above all items, and the one that the end's field tells."""
        from pydwz.club.importing.own_list import ENDS_TODAY
        from pydwz.formats.together import has_pairings

        assert self.preview
        said = {*self.preview.incoming.problems, ENDS_TODAY}
        notes = [note for note in dict.fromkeys(item.notes) if note not in said]
        is_bare = item.kind == "event" and item.read and not has_pairings(item.read)
        return [formats.NO_OPPONENTS, *notes] if is_bare and self.is_new(item) else notes

    def choices(self, item: Item, question: Question) -> dict[str, Text]:
        """An event of the club says that it is updated. After the likely ones come all others."""
        from pydwz.club.importing.destination import dated

        assert self.preview
        club, choices = self.preview.club, dict(question.choices)
        if question is item.destination and not question.needs_answer:
            whole = (event for event in club.events.values() if not event.partial)
            events = club.events_of(item.person or "") if item.kind == "card" else list(whole)
            choices |= {event.id: dated(event) for event in events[: -_MOST_EVENTS - 1 : -1]}
        elif question.key.endswith(":person") and not question.needs_answer:
            for person in sorted(club.people.values(), key=lambda person: person.name):
                player = Player(person.id, person.name, born=person.born, club=person.club)
                choices[person.id] = described(player)
        for key in choices.keys() & club.events.keys():
            choices[key] = Text(f"Ergänzt: {choices[key].de}", f"Updates: {choices[key].en}")
        return choices

    def outcome(self, item: Item) -> tuple[Step | None, Text | None]:
        """What one person's list of games would do to his rating, and a remark on that."""
        assert self.preview
        club = self.preview.draft
        if not (item.event and item.person and item.event in club.events):
            return None, None
        ratings = club.ratings(self.preview.today)
        course, rated = ratings.course(item.person), ratings.events[item.event]
        remark = rated.error.text if rated.error else rated.remark(course.player(item.event))
        return course.events[item.event], remark


def settled(club: Club, choices: Mapping[str, str]) -> Club:
    """With these answers to who is who. An empty one leaves its question open."""
    for key, choice in choices.items():
        club = pydwz.club.settle(club, key, choice) if choice else club
    return club


def _only(ids: set[str | None]) -> str | None:
    return ids.pop() if len(ids) == 1 else None


def _completed(club: Club, event: str, fields: Mapping[str, str], number: int) -> Club:
    if name := fields.get(f"{number}:title", "").strip():
        club = edit_event(club, event, name=name)
    try:
        end = read_date(fields.get(f"{number}:end", ""), "end")
        return edit_event(club, event, end=end) if end else club
    except InputError as error:
        raise InputError(error.text, f"{number}:end") from None
