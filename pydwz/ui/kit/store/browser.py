"""The backend in a browser. site/js/storage.js is the other end."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Mapping
from functools import partial
from typing import Any

from pydwz.ui import storage_line
from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.backend import Reading, Rows, StorageError
from pydwz.ui.kit.store.memory import MemoryBackend
from pydwz.ui.kit.store.shelf import Shelf
from pydwz.ui.kit.store.store import Store

TROUBLES = {"QuotaExceededError": messages.FULL, "VersionError": messages.NEWER}

_opened: dict[str, asyncio.Future[Store]] = {}


class BrowserBackend:
    async def read(self, shelf: str, since: int) -> Reading:
        return Reading(**await _ask("read", shelf, since))

    async def write(self, shelf: str, epoch: int, revision: int, rows: Rows, aside: Rows) -> bool:
        return bool(await _ask("write", shelf, epoch, revision, rows, aside))

    async def read_aside(self, shelf: str, key: str) -> str | None:
        text: str | None = await _ask("readAside", shelf, key)
        return text

    async def read_notes(self, shelf: str) -> dict[str, str]:
        return dict(await _ask("readNotes", shelf))

    async def old_records(self, names: list[str]) -> dict[str, str]:
        return dict(await _ask("oldRecords", names))

    async def drop_notes(self, shelf: str, notes: Mapping[str, str]) -> None:
        await _ask("dropNotes", shelf, notes)

    async def ask_to_persist(self) -> None:
        await _ask("askToPersist")


async def open_store(shelf: Shelf) -> Store:
    """This tab's one store for a shelf. Outside a browser, a new one in memory at each call."""
    if "pydwz_host" not in sys.modules:
        return await Store(shelf, MemoryBackend()).open()
    if shelf.name not in _opened:
        store = Store(shelf, BrowserBackend())
        _opened[shelf.name] = asyncio.ensure_future(store.open())
        storage_line.followers[shelf.name] = partial(_follow, store)
    return await asyncio.shield(_opened[shelf.name])


async def _follow(store: Store, returned: bool) -> None:
    await (store.open() if returned else store.refresh())


async def _ask(order: str, *given: object) -> Any:
    answer = await storage_line.ask(order, *given)
    if "error" in answer:
        raise StorageError(TROUBLES.get(answer["error"], messages.BLOCKED))
    return answer.get("result")
