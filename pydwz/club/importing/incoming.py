"""What files, a paste or the calculator bring, before it meets the record."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date

from pydwz import formats
from pydwz.calculator import Entry
from pydwz.club.edits.people import typed_name
from pydwz.club.record import Club
from pydwz.club.storage import documents, first_release, season_file
from pydwz.elo import EloPlayer
from pydwz.formats import Parts, Reading, Source
from pydwz.formats.assembly import as_source
from pydwz.formats.dsb.earlier_report import EarlierReport, earlier_report
from pydwz.formats.files import saved_kind
from pydwz.formats.reading import Kind, within
from pydwz.matching.facts import with_end
from pydwz.notation.account import Answers
from pydwz.text import InputError, Text


@dataclass
class Incoming(Parts):
    """What sources hold, and what the user did to bring them: that is the best evidence.

    `copies` are saved clubs and seasons, and `elo` is the calculator's own. `reports` are the
    heads of reports to the DSB, and `answers` those that the readers had.
    It began in the event `into`, on the page of `person`, or as his next event. The files were
    given `together` as those of one event.
    """

    copies: list[Club] = field(default_factory=list)
    elo: EloPlayer | None = None
    reports: tuple[EarlierReport, ...] = ()
    answers: Answers = field(default_factory=dict)
    into: str = ""
    person: str = ""
    is_next: bool = False
    together: bool = False

    @classmethod
    def read(
        cls,
        *sources: Source | str | bytes,
        end: date | None = None,
        answers: Answers | None = None,
        into: str = "",
        person: str = "",
        together: bool = False,
    ) -> Incoming:
        """Raises `InputError`, or a `QuestionError` that a further call's `answers` settle."""
        incoming, others = (
            cls(answers=answers or {}, into=into, person=person, together=together),
            [],
        )
        for source in map(as_source, sources):
            if kind := saved_kind(source.content):
                try:
                    copy, left_out = _saved(kind, source.content)
                except InputError as error:
                    raise within(source.name, error) from None
                incoming.copies.append(copy)
                incoming.problems += left_out
            else:
                others.append(source)
        if others or not incoming.copies:
            incoming.add(formats.parse(others, answers))
        incoming.readings = [
            replace(
                reading,
                tournament=with_end(first_release.with_legs(reading.tournament), end),
                source=reading.source or others[0].name,
            )
            for reading in incoming.readings
        ]
        incoming.reports = tuple(filter(None, (earlier_report(each.content) for each in others)))
        return incoming

    @classmethod
    def of_entry(
        cls, entry: Entry, event_name: str = "", person: str = "", into: str = ""
    ) -> Incoming:
        """It was opened from the event `into`, or else, with a `person`, begun as his next one.

        An entry without an end keeps that of the event which it continues.
        """
        event = entry.to_keep()
        players = (replace(event.players[0], dwz_unknown=entry.elo_only), *event.players[1:])
        card = Reading(replace(event, players=players, name=typed_name(event_name)), kind=Kind.CARD)
        is_next = bool(person and not into)
        return cls([card], elo=entry.elo, into=into, person=person, is_next=is_next)


def _saved(kind: str, content: str | bytes) -> tuple[Club, tuple[Text, ...]]:
    if kind == "club":
        return documents.loads(content), ()
    season, problems = season_file.loads(
        content.lstrip("\ufeff") if isinstance(content, str) else content
    )
    return first_release.from_season(season), problems
