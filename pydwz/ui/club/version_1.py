"""What a store of version 1 kept on the device, and the record now holds."""

from __future__ import annotations

from dataclasses import replace

from pydwz.club.person import Person, new_id
from pydwz.club.storage.documents import from_documents, to_documents
from pydwz.club.storage.history import PERSON
from pydwz.ui.kit.store import Changes, Documents, differences

_PUBLISHING = "device/publishing"


def upgraded(documents: Documents) -> Changes:
    """Moves the ticks of "leave out" to the people. They held by id, through mergers, and by name.

    One whose person is gone waited for his return. He becomes a guest without events.
    """
    choices = dict(documents.get(_PUBLISHING, {}))
    if (ticks := choices.pop("without", None)) is None:
        return {}
    club = from_documents({k: d for k, d in documents.items() if not k.startswith("device/")})
    names = set(ticks.values())
    ticked = [
        replace(person, unpublished=True)
        for person in club.people.values()
        if PERSON + person.id not in club.unread
        if person.name in names or not ticks.keys().isdisjoint((person.id, *person.merged))
    ]
    found = {id_ for person in ticked for id_ in (person.id, *person.merged)}
    gone = {name for id_, name in ticks.items() if id_ not in found} - {p.name for p in ticked}
    # Under an id of his own, or the bin would put the former person in his place.
    taken = {*club.people, *ticks}
    ticked += [Person(new_id(taken, n), n, member=False, unpublished=True) for n in sorted(gone)]
    moved = differences(to_documents(club), to_documents(club.having(*ticked)))
    return {**moved, _PUBLISHING: choices}
