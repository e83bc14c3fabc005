"""One tab's copy of a collection, kept in step with the backend as far as that allows."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from pydwz.text import Text
from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.backend import Backend, Reading, Rows, StorageError
from pydwz.ui.kit.store.collection import Collection
from pydwz.ui.kit.store.plan import OWN, Plan
from pydwz.ui.kit.store.undo_log import UndoLog

UNDO_LOG = f"{OWN}ledger"
Snapshot = MappingProxyType[str, Any]
# The documents, and the keys of the rows that are none.
Parsed = tuple[Snapshot, set[str]]


class Mirror:
    """What the backend refuses is applied here all the same, and goes with the next write.

    `unreadable` has the rows that are damaged. One that is written over gets a key of its own.
    """

    def __init__(self, collection: Collection, backend: Backend) -> None:
        self.collection, self.backend = collection, backend
        self.reading: Reading | None = None
        self.revision = 0
        self.erased = self._vanished = False
        self.read_trouble: Text | None = None
        self.write_trouble: Text | None = None
        self._clear()

    def _clear(self) -> None:
        self.texts: dict[str, str] = {}
        self.documents: Snapshot = MappingProxyType({})
        self.unreadable: dict[str, str] = {}
        self.undo_log = UndoLog()
        self.overtaken = False
        self._unstored: Rows = {}
        self._unstored_aside: Rows = {}
        # For each unstored row, what the backend has.
        self._stored: Rows = {}
        # The rows of the last write that failed. It may have reached the disk all the same.
        self._in_doubt: Rows = {}

    @property
    def has_unstored(self) -> bool:
        return bool(self._unstored)

    def plan(self) -> Plan:
        return Plan(self.texts, self.undo_log)

    async def read(self) -> Mapping[str, str]:
        """Takes in what other tabs have written, and returns the notes that wait."""
        if self.erased:
            return {}
        try:
            reading = await self.backend.read(self.collection.name, self.revision)
            known = self.reading.epoch if self.reading else reading.epoch
            if reading.epoch > known:
                self.erased = True
                self._clear()
                return {}
            vanished = reading.epoch < known or reading.revision < self.revision
            if self._vanished or vanished:
                self._vanished = True
                raise StorageError(messages.VANISHED)
            self.reading = replace(reading, rows={}, notes={})
            if reading.revision > self.revision:
                self._take(reading.rows)
        except StorageError as error:
            self.read_trouble = error.text
            return await self.backend.read_notes(self.collection.name)
        self.revision, self.read_trouble = reading.revision, None
        return reading.notes

    async def read_aside(self, key: str) -> str | None:
        if key in self._unstored_aside:
            return self._unstored_aside[key]
        return await self.backend.read_aside(self.collection.name, key)

    async def write(self, plan: Plan) -> bool:
        """False if another tab came first. Then nothing has changed, and the plan is void."""
        rows, parsed = self._rows_of(plan)
        if self.reading and not self.read_trouble:
            try:
                if not await self.backend.write(
                    self.collection.name,
                    self.reading.epoch,
                    self.revision,
                    self._unstored | rows,
                    self._unstored_aside | plan.aside,
                ):
                    return False
            except StorageError as error:
                self.write_trouble, self._in_doubt = error.text, self._unstored | rows
            else:
                self.revision += 1
                self._unstored, self._unstored_aside, self._stored = {}, {}, {}
                self.write_trouble, self._in_doubt = None, {}
                self._apply(rows, plan.undo_log, parsed)
                return True
        self._keep_unstored(plan, rows, parsed)
        return True

    def with_rows(self, rows: Rows) -> Parsed:
        """The documents as they would be after writing `rows`."""
        changed, others = self._parse(rows)
        if not changed:
            return self.documents, others
        documents = self.documents.copy()
        for key, document in changed.items():
            if document is None:
                documents.pop(key, None)
            else:
                documents[key] = document
        return MappingProxyType(documents), others

    def _parse(self, rows: Rows) -> tuple[dict[str, Any], set[str]]:
        changed, others = {}, set()
        for key, text in rows.items():
            if key.startswith(OWN):
                others.add(key)
                continue
            try:
                changed[key] = None if text is None else json.loads(text)
            except (ValueError, TypeError):
                changed[key] = None
                others.add(key)
        return changed, others

    def _rows_of(self, plan: Plan) -> tuple[Rows, Parsed]:
        plan.finish()
        rescued: Rows = {
            f"{OWN}{self.revision} {key}": self.unreadable[key]
            for key in (*plan.rows, UNDO_LOG)
            if key in self.unreadable and plan.rows.get(key, "") is not None
        }
        rows = plan.rows | rescued
        documents, others = self.with_rows(rows)
        rows[UNDO_LOG] = plan.undo_log.to_text(
            self.collection.version, self.collection.describe(documents)
        )
        return rows, (documents, others)

    def _keep_unstored(self, plan: Plan, rows: Rows, parsed: Parsed) -> None:
        for key in rows:
            self._stored.setdefault(key, self.texts.get(key, self.unreadable.get(key)))
        self._unstored |= rows
        self._unstored_aside |= plan.aside
        self._apply(rows, plan.undo_log, parsed)

    def _apply(self, rows: Rows, undo_log: UndoLog, parsed: Parsed) -> None:
        self.undo_log, (self.documents, others) = undo_log, parsed
        for key, text in rows.items():
            self.texts.pop(key, None)
            self.unreadable.pop(key, None)
            if text is not None:
                (self.unreadable if key in others else self.texts)[key] = text

    def _take(self, theirs: Rows) -> None:
        text = theirs.get(UNDO_LOG) or ""
        undo_log = UndoLog.from_text(text, self.collection.version)
        ours = {key: text for key, text in self._unstored.items() if not key.startswith(OWN)}
        arrived = undo_log.ids() if undo_log else set()
        unstored = (entry for entry in self.undo_log.bin if self._unstored_aside.get(entry.id))
        binned = tuple(entry for entry in unstored if entry.id not in arrived)
        side = {key: text for key, text in self._unstored_aside.items() if not key.startswith(OWN)}
        side |= {entry.id: self._unstored_aside[entry.id] for entry in binned}
        taken = self.undo_log.taken
        rows = self._stored | theirs
        documents, others = self.with_rows(rows)
        if undo_log:
            others.remove(UNDO_LOG)
        self._unstored, self._unstored_aside, self._stored = {}, {}, {}
        in_doubt, self._in_doubt = self._in_doubt, {}
        self._apply(rows, undo_log or UndoLog(), (documents, others))
        if not ours and not side:
            return
        # What the other tab has stored was acknowledged, and ours was not. So theirs stands.
        plan = self.plan()
        plan.aside |= side
        plan.undo_log = replace(plan.undo_log, bin=binned + plan.undo_log.bin)
        foreign = (key for key in ours.keys() & theirs.keys() if theirs[key] != ours[key])
        if any((key, theirs[key]) not in in_doubt.items() for key in foreign):
            plan.put_in_bin(ours, messages.UNSTORED)
            self.overtaken = True
        else:
            plan.change(ours, messages.UNSTORED)
        for name in taken.keys() - plan.undo_log.taken.keys():
            plan.mark_taken(name, taken[name])
        self._keep_unstored(plan, *self._rows_of(plan))
