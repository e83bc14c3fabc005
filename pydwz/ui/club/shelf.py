"""The club in the store."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date

from pydwz.club.record import Club
from pydwz.club.stored import EVENT, PERSON, from_documents, to_documents
from pydwz.text import Text
from pydwz.ui.kit.store import Changes, Documents, OldRecord, Shelf, differences

ClubEdit = Callable[[Club], Club]


def changes(before: Club, edit: ClubEdit) -> Changes:
    return differences(to_documents(before), to_documents(edit(before)))


def _from_old_record(documents: Documents, record: OldRecord) -> Changes:
    from pydwz.club.migration import with_old_record

    def edit(club: Club) -> Club:
        return with_old_record(club, record.name, record.data, date.today())

    return changes(from_documents(documents), edit)


def _describe(documents: Documents) -> Text | None:
    people, events = (sum(key.startswith(kind) for key in documents) for kind in (PERSON, EVENT))
    if not (people or events):
        return None
    return Text(f"Personen: {people}, Turniere: {events}", f"People: {people}, events: {events}")


SHELF = Shelf(
    "club",
    converters={"season": _from_old_record, "tournament": _from_old_record},
    describe=_describe,
    check=from_documents,
)
