"""Turns what waits outside the store into documents, once: old records, and the page's notes."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from typing import Any

from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.collection import Collection, OldRecord
from pydwz.ui.kit.store.mirror import Mirror
from pydwz.ui.kit.store.plan import OWN, Plan, rows_of

# Under these endings release 0.1 kept what it could not read.
SET_ASIDE = ("-damaged", "-unreadable")
# What the keys of notes from `saveStep` and `spareUnseen` begin with.
STEP = f"{OWN}step "


def fingerprint(text: str) -> str:
    return f"{len(text)}-{zlib.crc32(text.encode(errors='replace')):x}"


def take_notes(mirror: Mirror, plan: Plan, notes: Mapping[str, str]) -> None:
    """A note is `[time, epoch, document]`, and its epoch null if the page did not know it yet.

    Steps come first, in the order of their names. The latest of all is in the document's own note.
    """
    epoch = mirror.reading.epoch if mirror.reading else None
    changes = {}
    for key, text in sorted(notes.items()):
        if plan.undo_log.taken.get(OWN + key) == fingerprint(text):
            continue
        try:
            _, saved_in, document = json.loads(text)
        except (ValueError, TypeError):
            continue
        if epoch is None or saved_in in (None, epoch):
            if key.startswith(STEP):
                _take_step(mirror.collection, plan, document)
            else:
                changes[key] = document
            plan.mark_note_taken(key, fingerprint(text))
    plan.change(rows_of(changes), None)


def _take_step(collection: Collection, plan: Plan, step: Any) -> None:
    try:
        if "seen" in step:
            _spare_unseen(collection, plan, step["key"], step["kind"], step["seen"])
            return
        before, after = (rows_of({step["key"]: step[when]}) for when in ("before", "after"))
        label, bin_label = collection.labels(step["kind"], step["before"])
    except (LookupError, TypeError, AttributeError):
        return
    if bin_label and not label:
        plan.put_in_bin(before, bin_label)
        return
    plan.change(before, None)
    if label:
        plan.change(after, label, bin_label)
    else:
        plan.put(after)


def _spare_unseen(collection: Collection, plan: Plan, key: str, kind: str, seen: object) -> None:
    """The page is about to write over a document that it knows as `seen`."""
    text = plan.rows.get(key, plan.texts.get(key))
    if (
        text
        and (stored := json.loads(text)) != seen
        and (label := collection.labels(kind, stored)[1])
    ):
        plan.put_in_bin({key: text}, label)


def take_old_record(mirror: Mirror, plan: Plan, name: str, text: str) -> bool:
    """False if the record cannot be read. It is never changed, so a later release may do better."""
    earlier = plan.undo_log.taken.get(name, "")
    if fingerprint(text) in earlier.split():
        return True
    convert = mirror.collection.converters.get(name.partition("#")[0])
    if convert is None:
        return not name.endswith(SET_ASIDE)
    try:
        rows = rows_of(convert(mirror.documents, OldRecord(name, text, bool(earlier))))
    except Exception:
        return False
    label = messages.FROM_OLD_VERSION if earlier else None
    plan.change(rows, label, messages.BEFORE_OLD_VERSION)
    settle_old_record(plan, name, text)
    return True


def settle_old_record(plan: Plan, name: str, text: str) -> None:
    # Every text is remembered, since two tabs may each have their own under one name.
    plan.mark_taken(name, f"{plan.undo_log.taken.get(name, '')} {fingerprint(text)}")
