"""One write in the making: documents, undo log and side documents change together or not at all."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from dataclasses import replace

from pydwz.text import Text
from pydwz.ui.kit.store.backend import Rows, encode
from pydwz.ui.kit.store.collection import Changes
from pydwz.ui.kit.store.undo_log import LISTED_KEYS, Entry, UndoLog

OWN = "!"
# Among the rows of an entry in the bin: the same rows as the change left them.
AFTER = f"{OWN}after"
REMEMBERED_NOTES = 100


def rows_of(changes: Changes) -> Rows:
    if reserved := [key for key in changes if key.startswith(OWN)]:
        raise ValueError(f"The key {reserved[0]} is the store's own")
    return {key: None if data is None else encode(data) for key, data in changes.items()}


class Plan:
    def __init__(self, texts: Mapping[str, str], undo_log: UndoLog) -> None:
        self.texts = texts
        self.undo_log = self.old_undo_log = undo_log
        self.rows: Rows = {}
        self.aside: Rows = {}

    def is_empty(self) -> bool:
        return not self.rows and not self.aside and self.undo_log == self.old_undo_log

    def put(self, rows: Rows) -> Rows:
        """Writes those that differ, and returns them as they were."""
        now = {key: self.rows.get(key, self.texts.get(key)) for key in rows}
        before = {key: old for key, old in now.items() if old != rows[key]}
        self.rows |= {key: rows[key] for key in before}
        if before:
            self.undo_log = replace(self.undo_log, edits=self.undo_log.edits + 1)
        return before

    def change(
        self,
        rows: Rows,
        label: Text | None,
        bin_replaced_as: Text | None = None,
        restored: Text | None = None,
        is_foreign: bool = False,
    ) -> None:
        """Like `put`, with a step for undo and what is removed in the bin, if there is a label."""
        before = self.put(rows)
        if not before:
            return
        lost: Rows = {
            key: text
            for key, text in before.items()
            if text is not None and (bin_replaced_as or rows[key] is None)
        }
        bin_label = bin_replaced_as or label
        binned = self.put_in_bin(lost, bin_label) if lost and bin_label else None
        if label:
            keys = tuple(before) if len(before) <= LISTED_KEYS else None
            step = replace(self._entry(before, label), keys=keys, binned=binned, restored=restored)
            steps = (replace(step, shared=None) if is_foreign else step, *self.undo_log.steps)
        else:
            steps = self.undo_log.steps_after_any_touching(set(before))
        self.undo_log = replace(self.undo_log, steps=steps)

    def put_in_bin(self, rows: Rows, label: Text) -> str:
        after = {key: self.rows.get(key, self.texts.get(key)) for key in rows}
        entry = self._entry(rows | {AFTER: encode(after)}, label)
        self.undo_log = replace(self.undo_log, bin=(entry, *self.undo_log.bin))
        return entry.id

    def take_from_bin(self, entry_id: str | None) -> None:
        rest = tuple(entry for entry in self.undo_log.bin if entry.id != entry_id)
        self.undo_log = replace(self.undo_log, bin=rest)

    def mark_taken(self, name: str, fingerprint: str) -> None:
        self.undo_log = replace(self.undo_log, taken=self.undo_log.taken | {name: fingerprint})

    def mark_note_taken(self, key: str, fingerprint: str) -> None:
        """A note is dropped moments later, so only the latest need be remembered."""
        taken = {name: seen for name, seen in self.undo_log.taken.items() if name != OWN + key}
        for name in [name for name in taken if name.startswith(OWN)][:-REMEMBERED_NOTES]:
            del taken[name]
        self.undo_log = replace(self.undo_log, taken=taken | {OWN + key: fingerprint})

    def finish(self) -> None:
        """Keeps to the bounds, and removes the documents of entries that are gone."""
        known = self.old_undo_log.ids() | self.undo_log.ids()
        self.undo_log = self.undo_log.bounded()
        self.aside |= dict.fromkeys(known - self.undo_log.ids())

    def _entry(self, rows: Rows, label: Text) -> Entry:
        name, text = OWN + os.urandom(6).hex(), encode(rows)
        self.aside[name] = text
        return Entry(name, label, round(time.time()), len(text))
