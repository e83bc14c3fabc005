"""The policy: reread before each change, undo, a bin, and no acknowledgement before storing."""

from __future__ import annotations

import json
from asyncio import Lock, shield
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import time
from typing import Any

from pydwz.text import InputError, Text
from pydwz.ui.kit.store import intake, messages
from pydwz.ui.kit.store.backend import Backend, Rows, StorageError
from pydwz.ui.kit.store.collection import Changes, Collection, Documents, Edit
from pydwz.ui.kit.store.mirror import Mirror
from pydwz.ui.kit.store.plan import AFTER, Plan, rows_of
from pydwz.ui.kit.store.undo_log import Entry, UndoLog

Planner = Callable[[Plan], Awaitable[None] | None]


class Store:
    """One collection as one tab sees it.

    Methods that write return True once all is stored. With False the change holds in memory
    only, and `trouble` says why. Once all data has been erased they raise `InputError`.
    """

    def __init__(self, collection: Collection, backend: Backend) -> None:
        self.collection, self._backend = collection, backend
        self._mirror = Mirror(collection, backend)
        self._turn = Lock()
        self._listeners: list[Callable[[], object]] = []
        self._unconverted: dict[str, str] = {}
        self._asked_to_persist = False
        # The id of the latest step that this tab has made.
        self.own_step = ""
        self._announced = self._state()

    @property
    def documents(self) -> Documents:
        """Never change these in place. What has not changed stays the same object."""
        return self._mirror.documents

    @property
    def undo_log(self) -> UndoLog:
        return self._mirror.undo_log

    @property
    def last_step(self) -> Entry | None:
        return next(iter(self.undo_log.steps), None)

    @property
    def unreadable(self) -> dict[str, str]:
        """Damaged documents and old records that did not convert, as they were found."""
        return self._mirror.unreadable | self._unconverted

    @property
    def trouble(self) -> Text | None:
        mirror = self._mirror
        if mirror.erased:
            return messages.ERASED
        return mirror.read_trouble or mirror.write_trouble

    @property
    def overtaken(self) -> bool:
        """Whether changes that could not be stored have had to go into the bin."""
        bin_labels = (entry.label for entry in self.undo_log.bin)
        return self._mirror.overtaken and messages.UNSTORED in bin_labels

    @property
    def framed(self) -> bool:
        """Whether the page is in a frame of another site, where storage may be temporary."""
        return bool(self._mirror.reading and self._mirror.reading.framed)

    @property
    def persistent(self) -> bool:
        """Whether the browser has promised not to clear its storage unasked."""
        return bool(self._mirror.reading and self._mirror.reading.persistent) and not self.framed

    def watch(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Calls `listener` after each change, from any tab. Returns the way to stop that."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    async def open(self) -> Store:
        """Reads the collection, and converts the old records that are new since the last time."""
        async with self._turn:
            await self._mirror.read()
            reading, self._unconverted = self._mirror.reading, {}
            # After an erasure, only a tab of the old release can have put them back.
            if self.collection.converters and reading and not reading.epoch and not self.trouble:
                with suppress(StorageError, InputError):
                    found = await self._backend.old_records(list(self.collection.converters))
                    for name, text in sorted(found.items()):
                        await self._commit(partial(self._convert, name, text))
        await self.refresh()
        return self

    async def refresh(self) -> None:
        """Takes in what other tabs have stored and the page has drafted."""
        with suppress(InputError):
            await self._write(lambda plan: None)

    async def change(
        self,
        edit: Edit,
        label: Text | None = None,
        *,
        to_bin: bool = False,
        is_foreign: bool = False,
        aside: Edit = lambda documents: {},
    ) -> bool:
        """Applies `edit` to the documents as they are stored now. It may be called again.

        With a `label` the change can be undone, and the documents that it removes go into the
        bin; with `to_bin`, so do those that it replaces. Without one, as for typing, the steps
        that touch the same documents can no longer be undone. A change `is_foreign` if it brings in
        what was done on another device. `aside` gives side documents to write with it.
        """

        def make(plan: Plan) -> None:
            rows, replaced = rows_of(edit(self.documents)), label if to_bin else None
            plan.aside |= rows_of(aside(self.documents))
            plan.change(rows, label, replaced, is_foreign=is_foreign)

        return await self._write(make)

    async def undo(self, step_id: str) -> bool:
        """Refuses unless that step is the latest, so a second tap or tab undoes nothing unseen."""

        async def revert(plan: Plan) -> None:
            step = self.last_step
            if step is None or step.id != step_id:
                raise InputError(messages.NOT_THE_LATEST)
            rows = await self._contents(step, messages.NOT_THE_LATEST)
            if step.shared:
                # Another device may have the step by now, and must learn that it was undone.
                rows = self._taken_back(rows, {key: plan.texts.get(key) for key in rows})
            undone = plan.put(rows)
            plan.undo_log = replace(plan.undo_log, steps=plan.undo_log.steps[1:])
            plan.take_from_bin(step.binned)
            if step.restored:
                plan.put_in_bin(undone, step.restored)

        return await self._write(revert)

    async def restore(self, entry_id: str) -> bool:
        """Takes an entry out of the bin. Without `take_back`, what is in its way goes there."""

        async def put_back(plan: Plan) -> None:
            entry = next((each for each in self.undo_log.bin if each.id == entry_id), None)
            if entry is None:
                raise InputError(messages.NOT_IN_THE_BIN)
            rows = await self._contents(entry, messages.NOT_IN_THE_BIN)
            after = rows.pop(AFTER, None)
            rows = self._taken_back(rows, json.loads(after) if after else None)
            plan.take_from_bin(entry.id)
            label = messages.restored(entry.label)
            in_the_way = None if self.collection.take_back else messages.BEFORE_RESTORING
            plan.change(rows, label, in_the_way, restored=entry.label)

        return await self._write(put_back)

    async def move_to_bin(self, key: str, documents: Changes, label: Text) -> bool:
        """Removes a document that the page has put aside. Restoring it gives `documents`."""

        def move(plan: Plan) -> None:
            if plan.put({key: None}) and documents:
                plan.put_in_bin(rows_of(documents), label)

        return await self._write(move)

    async def empty_bin(self, newest_id: str) -> bool:
        """Removes that entry and all older ones for good, with the undo that could return them."""

        def empty(plan: Plan) -> None:
            ids = [entry.id for entry in plan.undo_log.bin]
            if newest_id not in ids:
                raise InputError(messages.NOT_IN_THE_BIN)
            unseen = plan.undo_log.bin[: ids.index(newest_id)]
            plan.undo_log = replace(plan.undo_log, bin=unseen, steps=())

        return await self._write(empty)

    async def discard_unreadable(self) -> bool:
        seen = self.unreadable

        def discard(plan: Plan) -> None:
            plan.rows |= {key: None for key, _ in self._mirror.unreadable.items() & seen.items()}
            for name in self._unconverted.keys() & seen.keys():
                intake.settle_old_record(plan, name, self._unconverted[name])

        stored = await self._write(discard)
        await self.open()
        return stored

    async def mark_saved(self, edits: int) -> bool:
        """Notes that a file was saved, of the documents as they were at `undo_log.edits`."""

        def mark(plan: Plan) -> None:
            plan.undo_log = replace(
                plan.undo_log.sharing(), saved_edits=edits, saved_at=round(time())
            )

        return await self._write(mark)

    async def mark_shared(self) -> bool:
        """Notes that some of the documents have left the device."""

        def mark(plan: Plan) -> None:
            plan.undo_log = plan.undo_log.sharing()

        return await self._write(mark)

    async def side_document(self, key: str) -> Any:
        """A document that is read only on demand and has no undo, or None."""
        try:
            text = None if self._mirror.erased else await self._mirror.read_aside(key)
            return None if text is None else json.loads(text)
        except StorageError:
            return None
        except (ValueError, TypeError) as error:
            raise InputError(messages.DAMAGED) from error

    def _taken_back(self, before: Rows, after: Rows | None) -> Rows:
        def parsed(rows: Rows) -> Changes:
            return {key: text and json.loads(text) for key, text in rows.items()}

        if not (take_back := self.collection.take_back):
            return before
        return rows_of(take_back(self.documents, parsed(before), after and parsed(after)))

    def _convert(self, name: str, text: str, plan: Plan) -> None:
        self._unconverted.pop(name, None)
        if not intake.take_old_record(self._mirror, plan, name, text):
            self._unconverted[name] = text

    async def _contents(self, entry: Entry, if_gone: Text) -> Rows:
        try:
            text = await self._mirror.read_aside(entry.id)
            if text is not None:
                return dict(json.loads(text))
        except StorageError as error:
            raise InputError(error.text) from error
        except (ValueError, TypeError) as error:
            raise InputError(messages.DAMAGED) from error
        raise InputError(if_gone)

    async def _write(self, planner: Planner) -> bool:
        # A view that closes cancels its handlers, but what the user did must still be stored.
        return await shield(self._write_in_turn(planner))

    async def _write_in_turn(self, planner: Planner) -> bool:
        try:
            async with self._turn:
                await self._commit(planner, with_notes=True)
                return not self._mirror.has_unstored
        finally:
            self._announce()

    async def _commit(self, planner: Planner, with_notes: bool = False) -> None:
        mirror = self._mirror
        while True:
            notes = await mirror.read()
            if mirror.erased:
                self._unconverted = {}
                raise InputError(messages.ERASED)
            if (self.undo_log.version or self.collection.version) < self.collection.version:
                plan = mirror.plan()
                plan.change(rows_of(self.collection.upgrade(self.documents)), None)
                plan.undo_log = replace(plan.undo_log, version=self.collection.version)
                if not await self._carry_out(plan):
                    continue
            if notes and with_notes:
                plan = mirror.plan()
                intake.take_notes(mirror, plan, notes)
                if not await self._carry_out(plan):
                    continue
                if not mirror.has_unstored:
                    await self._backend.drop_notes(self.collection.name, notes)
            plan = mirror.plan()
            known = plan.undo_log.ids()
            if waiting := planner(plan):
                await waiting
            if await self._carry_out(plan):
                made = (step.id for step in plan.undo_log.steps if step.id not in known)
                self.own_step = next(made, self.own_step)
                return

    async def _carry_out(self, plan: Plan) -> bool:
        if plan.is_empty() and not (self._mirror.has_unstored and not self._mirror.read_trouble):
            return True
        written = await self._mirror.write(plan)
        if written and not self._asked_to_persist:
            self._asked_to_persist = True
            await self._backend.ask_to_persist()
        return written

    def _state(self) -> tuple[object, ...]:
        mirror = self._mirror
        return mirror.revision, self.undo_log, self.trouble, self.persistent, len(self.unreadable)

    def _announce(self) -> None:
        if (state := self._state()) != self._announced:
            self._announced = state
            for listener in list(self._listeners):
                listener()
