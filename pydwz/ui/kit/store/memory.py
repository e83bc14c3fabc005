"""A backend without a browser: for tests, `panel serve` and notebooks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from pydwz.ui.kit.store.backend import Reading, Rows


class MemoryBackend:
    """Stores that share one are like the tabs of one browser."""

    def __init__(self, old: Mapping[str, str] | None = None) -> None:
        self.epoch = 0
        self.old = dict(old or {})
        self.revisions: dict[str, int] = defaultdict(int)
        self.rows: dict[str, dict[str, tuple[int, str | None]]] = defaultdict(dict)
        self.aside: dict[str, Rows] = defaultdict(dict)
        self.notes: dict[str, dict[str, str]] = defaultdict(dict)
        self.persistent = False

    async def read(self, collection: str, since: int) -> Reading:
        rows = {
            key: text for key, (written, text) in self.rows[collection].items() if written > since
        }
        notes = dict(self.notes[collection])
        return Reading(self.epoch, self.revisions[collection], rows, notes, self.persistent)

    async def write(
        self, collection: str, epoch: int, revision: int, rows: Rows, aside: Rows
    ) -> bool:
        if (epoch, revision) != (self.epoch, self.revisions[collection]):
            return False
        self.revisions[collection] += 1
        self.rows[collection] |= {key: (revision + 1, text) for key, text in rows.items()}
        merged = self.aside[collection] | aside
        self.aside[collection] = {key: text for key, text in merged.items() if text is not None}
        return True

    async def read_aside(self, collection: str, key: str) -> str | None:
        return self.aside[collection].get(key)

    async def read_notes(self, collection: str) -> dict[str, str]:
        return dict(self.notes[collection])

    async def old_records(self, names: list[str]) -> dict[str, str]:
        return {name: text for name, text in self.old.items() if name.startswith(tuple(names))}

    async def drop_notes(self, collection: str, notes: Mapping[str, str]) -> None:
        self.notes[collection] = dict(self.notes[collection].items() - notes.items())

    async def ask_to_persist(self) -> None:
        pass

    def erase_all(self) -> None:
        self.epoch += 1
        for kept in (self.old, self.revisions, self.rows, self.aside, self.notes):
            kept.clear()
