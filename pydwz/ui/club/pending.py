"""An import that the user has not yet accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from pydwz.club.choices import Change, Difference, Question
from pydwz.club.edit_events import edit_event, remember
from pydwz.club.import_event import NEW
from pydwz.club.import_own import ENDS_TODAY
from pydwz.club.preview import Item, Preview
from pydwz.club.recognition import described, settle
from pydwz.club.record import Club
from pydwz.formats import NO_OPPONENTS, Source
from pydwz.model import Player
from pydwz.notation.account import Answers, QuestionError, Reason, SetAside
from pydwz.notation.values import read_date
from pydwz.text import InputError, Text

if TYPE_CHECKING:
    from pydwz.club.track import Step
    from pydwz.ui.club.hand_over import HandOver

COLUMNS = "columns"
_IN_VIEW = (Reason.UNREAD, Reason.REPEAT)
_numbers = count(1)


class Owner(NamedTuple):
    """What one person's list of games would do to his rating."""

    name: str
    step: Step
    remark: Text | None


@dataclass(frozen=True, eq=False)
class Pending:
    """It has a `preview`, or a reader's `question`, or an `error`, which may go with a question.

    `id` lets no button act on a later import than the one that it was drawn for.
    `text` is what was pasted, and `person` on whose page. `answers` are to the readers' questions.
    """

    sources: tuple[Source, ...] = ()
    text: str = ""
    person: str = ""
    answers: Answers = field(default_factory=dict)
    hand_over: HandOver | None = None
    preview: Preview | None = None
    question: QuestionError | None = None
    error: Text | None = None
    keeps_list: bool = False
    id: str = field(default_factory=lambda: str(next(_numbers)))

    def showing(self, preview: Preview) -> Pending:
        """Raises `InputError` now, and not while it is drawn, if the club cannot take it."""
        preview.result  # noqa: B018
        return replace(self, preview=preview, question=None, error=None)

    def on(self, club: Club) -> Pending:
        """With the same answers, for the club as it is by now."""
        if self.preview is None or self.preview.club == club:
            return self
        return self.showing(replace(self.preview, club=club))

    def applied(self, fields: Mapping[str, str]) -> Club:
        """With what the preview's form adds: new events' names and ends, and who is who."""
        assert self.preview
        club = self.preview.result
        for number, item in enumerate(self.preview.items, 1):
            if item.event and item.event in club.events and self.is_new(item):
                club = _completed(club, item.event, fields, number)
        for doubt in self.preview.doubts:
            if choice := fields.get(doubt.key):
                club = settle(club, doubt.key, choice)
        layouts = {k: v for k, v in self.answers.items() if k.startswith(COLUMNS) and v != "skip"}
        return remember(club, **layouts)

    @property
    def subject(self) -> tuple[str | None, str | None]:
        """The one event and the one person that this is about, where there is just one."""
        assert self.preview
        items = [item for item in self.preview.items if item.kind != "list"]
        for copy in self.preview.incoming.copies:
            if len(items) == len(copy.people) == 1:
                return None, next(iter(copy.people))
        return _only({item.event for item in items}), _only({item.person for item in items})

    @cached_property
    def set_aside(self) -> tuple[list[SetAside], list[SetAside]]:
        """What the user should see, and the rest."""
        found = self.preview.set_aside if self.preview else []
        return (
            [aside for aside in found if aside.reason in _IN_VIEW],
            [aside for aside in found if aside.reason not in _IN_VIEW],
        )

    @staticmethod
    def is_new(item: Item) -> bool:
        return bool(item.destination and item.destination.chosen == NEW)

    @staticmethod
    def changes(item: Item) -> dict[Change, list[Difference]]:
        """Its differences by kind, but for the conflicts with own edits."""
        groups: dict[Change, list[Difference]] = {change: [] for change in Change}
        for difference in item.differences:
            if not difference.conflict:
                groups[difference.change].append(difference)
        return {change: found for change, found in groups.items() if found}

    def notes(self, item: Item) -> list[Text]:
        """Less those that stand above all items, and the one that the end's field tells."""
        assert self.preview
        said = {*self.preview.incoming.parts.problems, ENDS_TODAY}
        notes = [note for note in dict.fromkeys(item.notes) if note not in said]
        is_bare = item.kind == "event" and item.read and not item.read.tournament.games
        return [NO_OPPONENTS, *notes] if is_bare and self.is_new(item) else notes

    def destinations(self, question: Question) -> dict[str, Text]:
        assert self.preview
        return {
            key: Text(f"Ergänzt: {text.de}", f"Updates: {text.en}")
            if key in self.preview.club.events
            else text
            for key, text in question.choices.items()
        }

    @property
    def has_columns(self) -> bool:
        return any(key.startswith(COLUMNS) for key in self.answers)

    def people(self, question: Question) -> dict[str, Text]:
        """The likely people first, and then everybody else."""
        assert self.preview
        people = sorted(self.preview.club.people.values(), key=lambda person: person.name)
        named = {p.id: described(Player(p.id, p.name, born=p.born, club=p.club)) for p in people}
        return {**question.choices, **named}

    def end(self, item: Item) -> date | None:
        assert self.preview
        event = self.preview.result.events.get(item.event or "")
        return event.tournament.end if event else None

    def owner(self, item: Item) -> Owner | None:
        assert self.preview
        club = self.preview.result
        if not (item.event and item.person and item.event in club.events):
            return None
        ratings = club.ratings(self.preview.today)
        course, rated = ratings.course(item.person), ratings.events[item.event]
        remark = rated.error.text if rated.error else rated.remark(course.player(item.event))
        return Owner(course.person.name, course.events[item.event], remark)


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
