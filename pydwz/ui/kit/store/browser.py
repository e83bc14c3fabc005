"""The backend in a browser. site/js/storage/storage.js is the other end."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Mapping
from functools import partial
from typing import Any

from pydwz.ui import storage_line
from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.backend import Reading, Rows, StorageError
from pydwz.ui.kit.store.collection import Collection
from pydwz.ui.kit.store.memory import MemoryBackend
from pydwz.ui.kit.store.store import Store

TROUBLES = {"QuotaExceededError": messages.FULL, "VersionError": messages.NEWER}

_opened: dict[str, asyncio.Future[Store]] = {}


class BrowserBackend:
    async def read(self, collection: str, since: int) -> Reading:
        return Reading(**await _ask("read", collection, since))

    async def write(
        self, collection: str, epoch: int, revision: int, rows: Rows, aside: Rows
    ) -> bool:
        return bool(await _ask("write", collection, epoch, revision, rows, aside))

    async def read_aside(self, collection: str, key: str) -> str | None:
        text: str | None = await _ask("readAside", collection, key)
        return text

    async def read_notes(self, collection: str) -> dict[str, str]:
        return dict(await _ask("readNotes", collection))

    async def old_records(self, names: list[str]) -> dict[str, str]:
        return dict(await _ask("oldRecords", names))

    async def drop_notes(self, collection: str, notes: Mapping[str, str]) -> None:
        await _ask("dropNotes", collection, notes)

    async def ask_to_persist(self) -> None:
        await _ask("askToPersist")


async def open_store(collection: Collection) -> Store:
    """This tab's one store for a collection. Outside a browser, each call makes one in memory."""
    if "pydwz_host" not in sys.modules:
        return await Store(collection, MemoryBackend()).open()
    if collection.name not in _opened:
        store = Store(collection, BrowserBackend())
        _opened[collection.name] = asyncio.ensure_future(store.open())
        storage_line.followers[collection.name] = partial(_follow, store)
    return await asyncio.shield(_opened[collection.name])


async def _follow(store: Store, returned: bool) -> None:
    await (store.open() if returned else store.refresh())


async def _ask(order: str, *given: object) -> Any:
    answer = await storage_line.ask(order, *given)
    if "error" in answer:
        raise StorageError(TROUBLES.get(answer["error"], messages.BLOCKED))
    return answer.get("result")
