"""The club in the store, and beside it what belongs to this device alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from pydwz.club.record import Club
from pydwz.club.storage.documents import HISTORY, from_documents, to_documents, values_in
from pydwz.club.storage.history import EVENT, HEAD, PERSON, filed_as
from pydwz.club.storage.version_1 import with_typed_starts_pinned
from pydwz.text import Text
from pydwz.ui.kit.store import Changes, Collection, Documents, OldRecord, differences

ClubEdit = Callable[[Club], Club]

DEVICE = "device/"
# The day and size of the player list and of the one before it, and where their rows lie aside.
PLAYER_LIST, FORMER_LIST = f"{DEVICE}list", f"{DEVICE}former-list"
# The choices for the page to publish.
PUBLISHING = f"{DEVICE}publishing"
# From release 0.1: a season that opened only in part, and each form that was never sent.
DAMAGED_SEASON, UNSENT = f"{DEVICE}damaged-season", f"{DEVICE}unsent/"


def rows_key(note: Mapping[str, Any]) -> str:
    """The key of a player list's side document."""
    return str(note.get("rows", PLAYER_LIST))


def club_in(documents: Documents, like: Club | None = None) -> Club:
    own = {key: document for key, document in documents.items() if not key.startswith(DEVICE)}
    return from_documents(own, like)


def changes(before: Club, after: Club) -> Changes:
    return differences(to_documents(before), to_documents(after))


def _taken_back(documents: Documents, before: Changes, after: Changes | None) -> Changes:
    from pydwz.club.storage.restoring import restored

    club = club_in(documents)
    # An event that came as a file of its own took its history along, and returns just as it was.
    lent = {
        each: before[each]
        for key in before
        if before.get(history := HISTORY + filed_as(key)) and history not in documents
        for each in (key, history)
    }
    whole = club_in({**documents, **lent}, club) if lent else club
    back = restored(whole, values_in(before), after and values_in(after))
    if HEAD in before:
        head = from_documents({HEAD: before[HEAD] or {}})
        back = back.with_head(head.name, head.answers)
    return {**changes(club, back), **{k: before[k] for k in before if k.startswith(DEVICE)}}


def _upgraded(documents: Documents) -> Changes:
    from pydwz.ui.club.version_1 import upgraded

    moved = upgraded(documents)
    club = club_in({**documents, **moved})
    return {**moved, **changes(club, with_typed_starts_pinned(club))}


def _from_old_record(documents: Documents, record: OldRecord) -> Changes:
    from pydwz.club.storage.first_release import with_old_record

    club = club_in(documents)
    return changes(club, with_old_record(club, record.name, record.data, date.today()))


def _from_old_season(documents: Documents, record: OldRecord) -> Changes:
    from pydwz.club.storage.season_file import loads

    converted = dict(_from_old_record(documents, record))
    if problems := [[problem.de, problem.en] for problem in loads(record.data).problems]:
        converted[DAMAGED_SEASON] = {"problems": problems, "text": record.data}
    return converted


def _from_unsent(documents: Documents, record: OldRecord) -> Changes:
    forms = {
        name: {field: str(text) for field, text in fields.items() if text}
        for name, fields in record.data.items()
    }
    return {UNSENT + name: fields for name, fields in forms.items() if fields}


def _describe(documents: Documents) -> Text | None:
    people, events = (sum(key.startswith(kind) for key in documents) for kind in (PERSON, EVENT))
    if not documents:
        return None
    de, en = (
        (", Spielerliste", ", the player list")
        if PLAYER_LIST in documents or FORMER_LIST in documents
        else ("", "")
    )
    return Text(
        f"Personen: {people}, Turniere: {events}{de}", f"People: {people}, events: {events}{en}"
    )


COLLECTION = Collection(
    "club",
    version=2,
    converters={
        "season": _from_old_season,
        "season-unsent": _from_unsent,
        "tournament": _from_old_record,
    },
    describe=_describe,
    upgrade=_upgraded,
    take_back=_taken_back,
)
