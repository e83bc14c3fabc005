"""What the store notes about a collection: the undo steps, the bin, and when it was last saved."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydwz.text import Text
from pydwz.ui.kit.store.backend import StorageError, encode
from pydwz.ui.kit.store.messages import NEWER

LAYOUT = 1
UNDO_STEPS = 30
BIN_ENTRIES = 100
# For the steps and for the bin, each. The newest entry stays whatever its size.
CHARACTERS = 20_000_000
# A step with more documents than this does not list them, and counts as touching all.
LISTED_KEYS = 20


@dataclass(frozen=True)
class Entry:
    """A step that can be undone, or something in the bin. Its documents lie aside, under `id`.

    `time` is in seconds since 1970. A step names the entry that it put in the bin as `binned`,
    and the label of one that it took out as `restored`. A step is `shared` once a file with it has
    left the device; that is None for one which only brought in what others had done.
    """

    id: str
    label: Text
    time: float
    size: int
    keys: tuple[str, ...] | None = None
    binned: str | None = None
    restored: Text | None = None
    shared: bool | None = False

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.time)

    def to_data(self) -> list[Any]:
        label, restored = _pair(self.label), _pair(self.restored)
        return [self.id, label, self.time, self.size, self.keys, self.binned, restored, self.shared]

    @staticmethod
    def from_data(data: list[Any]) -> Entry:
        name, label, time, size, keys, binned, restored, *shared = data
        keys = None if keys is None else tuple(keys)
        restored = Text(*restored) if restored else None
        return Entry(
            str(name), Text(*label), float(time), int(size), keys, binned, restored, *shared[:1]
        )


@dataclass(frozen=True)
class UndoLog:
    """Entries are in order, the newest first.

    `edits` counts changes to documents, and `saved_edits` is that count in the last saved file.
    `taken` has the fingerprints of the old records and notes that have become documents.
    `version` is that of the collection which wrote it.
    """

    steps: tuple[Entry, ...] = ()
    bin: tuple[Entry, ...] = ()
    edits: int = 0
    saved_edits: int = 0
    saved_at: float | None = None
    taken: dict[str, str] = field(default_factory=dict)
    version: int | None = None

    @property
    def saved_moment(self) -> datetime | None:
        return None if self.saved_at is None else datetime.fromtimestamp(self.saved_at)

    def to_text(self, version: int, summary: Text | None) -> str:
        """site/js/storage/erase.js shows `summary`."""
        entries = {
            "steps": [entry.to_data() for entry in self.steps],
            "bin": [entry.to_data() for entry in self.bin],
        }
        head = {"layout": LAYOUT, "version": version, "summary": _pair(summary)}
        return encode(vars(self) | head | entries)

    @staticmethod
    def from_text(text: str, version: int) -> UndoLog | None:
        """None if the text is damaged. `version` is the newest that the collection can read."""
        try:
            data = json.loads(text)
            if data["layout"] > LAYOUT or data["version"] > version:
                raise StorageError(NEWER)
            return UndoLog(
                tuple(map(Entry.from_data, data["steps"])),
                tuple(map(Entry.from_data, data["bin"])),
                int(data["edits"]),
                int(data["saved_edits"]),
                None if data["saved_at"] is None else float(data["saved_at"]),
                dict(data["taken"]),
                data["version"],
            )
        except (ValueError, LookupError, TypeError):
            return None

    def ids(self) -> set[str]:
        return {entry.id for entry in self.steps + self.bin}

    def sharing(self) -> UndoLog:
        steps = (step if step.shared is None else replace(step, shared=True) for step in self.steps)
        return replace(self, steps=tuple(steps))

    def bounded(self) -> UndoLog:
        return replace(
            self, steps=_newest(self.steps, UNDO_STEPS), bin=_newest(self.bin, BIN_ENTRIES)
        )

    def steps_after_any_touching(self, keys: set[str]) -> tuple[Entry, ...]:
        """The steps that can still be undone once `keys` have changed without a step."""
        for place, step in enumerate(self.steps):
            if step.keys is None or not keys.isdisjoint(step.keys):
                return self.steps[:place]
        return self.steps


def _newest(entries: tuple[Entry, ...], most: int) -> tuple[Entry, ...]:
    size = 0
    for place, entry in enumerate(entries[:most]):
        size += entry.size
        if place and size > CHARACTERS:
            return entries[:place]
    return entries[:most]


def _pair(text: Text | None) -> list[str] | None:
    return [text.de, text.en] if text else None
