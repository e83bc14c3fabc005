"""Turns what waits outside the store into documents, once: old records, and the page's notes."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydwz.text import Text
from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.collection import Collection, OldRecord
from pydwz.ui.kit.store.mirror import Mirror
from pydwz.ui.kit.store.plan import OWN, Plan, rows_of

# Under these endings release 0.1 kept what it could not read.
SET_ASIDE = ("-damaged", "-unreadable")
# What the keys of notes that tell how a draft came about begin with.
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
                with suppress(LookupError, TypeError, AttributeError, ValueError):
                    _take_step(mirror.collection, plan, document)
            else:
                changes[key] = document
            plan.mark_note_taken(key, fingerprint(text))
    plan.change(rows_of(changes), None)


def _take_step(collection: Collection, plan: Plan, step: Any) -> None:
    """A draft goes on from the document that its tab has `seen`. Another in its place is binned.

    That is the stored one, or one `found` in a note. Earlier builds noted what was there `before`.
    """
    key, seen = step["key"], step.get("seen")

    def bin_label(cause: Text, document: Any) -> Text | None:
        held = document and collection.describe({key: document})
        return messages.superseded(cause, held) if held else None

    stored = json.loads(plan.rows.get(key, plan.texts.get(key)) or "null")
    found = step.get("found") or step.get("before") or stored
    if found != seen and (name := bin_label(messages.OVERWRITTEN, found)):
        plan.put_in_bin(rows_of({key: found}), name)
    if "label" in step:
        after, label = rows_of({key: step["after"]}), step["label"] and Text(*step["label"])
        plan.change(rows_of({key: seen}), None)
        if label:
            plan.change(after, label, bin_label(label, seen))
        else:
            plan.put(after)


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
