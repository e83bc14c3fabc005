"""What files, a paste or the calculator bring, before it meets the record."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from datetime import date

from pydwz import formats
from pydwz.calculator import Entry
from pydwz.club.importing.own_list import of_entry
from pydwz.club.record import Club
from pydwz.club.storage import documents, first_release
from pydwz.elo import EloPlayer
from pydwz.formats import Import, Parts, Source
from pydwz.formats.dsb.earlier_report import EarlierReport, earlier_report
from pydwz.formats.reading import within
from pydwz.notation.account import Answers
from pydwz.text import InputError, Text

_SAVED = re.compile(r'"format"\s*:\s*"pydwz-(club|season)"')


@dataclass(frozen=True)
class Incoming:
    """`parts` has the lists, histories and remarks; its readings have become the `events`.

    `copies` are saved clubs and seasons, and `elo` is the calculator's own. `reports` are
    the heads of those sources that are reports to the DSB.
    """

    events: tuple[Import, ...] = ()
    parts: Parts = field(default_factory=Parts)
    copies: tuple[Club, ...] = ()
    elo: EloPlayer | None = None
    reports: tuple[EarlierReport, ...] = ()

    @classmethod
    def read(
        cls, *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
    ) -> Incoming:
        """Raises `InputError`, or a `QuestionError` that a further call's `answers` settle."""
        copies, problems, others = [], list[Text](), []
        for source in (s if isinstance(s, Source) else Source("", s) for s in sources):
            if kind := saved_kind(source.content):
                try:
                    copy, left_out = _saved(kind, source.content)
                except InputError as error:
                    raise within(source.name, error) from None
                copies.append(copy)
                problems += left_out
            else:
                others.append(source)
        parts = formats.parse(others, answers) if others or not copies else Parts()
        # A list is not joined to the events: it gives dated figures, so that any order will do.
        events = formats.events_of(Parts(parts.readings), end, answers)
        parts = replace(parts, readings=[], problems=[*problems, *parts.problems])
        reports = tuple(filter(None, (earlier_report(source.content) for source in others)))
        return cls(tuple(map(_with_legs, events)), parts, tuple(copies), reports=reports)

    @classmethod
    def of_entry(cls, entry: Entry, event_name: str = "") -> Incoming:
        """An entry without an end keeps that of the event which it continues."""
        return cls((of_entry(entry, event_name),), elo=entry.elo)


def saved_kind(content: str | bytes) -> str | None:
    """ "club" or "season", if it is such a file."""
    # Dropping the zeros is enough to see these ASCII words in UTF-16 too.
    text = content if isinstance(content, str) else content.replace(b"\0", b"").decode("latin-1")
    found = _SAVED.search(text)
    return found[1] if found else None


def _saved(kind: str, content: str | bytes) -> tuple[Club, tuple[Text, ...]]:
    if kind == "club":
        return documents.loads(content), ()
    from pydwz.season.file import loads

    season, problems = loads(content.lstrip("\ufeff") if isinstance(content, str) else content)
    return first_release.from_season(season), problems


def _with_legs(found: Import) -> Import:
    return replace(found, tournament=first_release.with_legs(found.tournament))
