"""What a view keeps on this device. Every record carries the version of its format."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from pydwz.text import InputError, Text
from pydwz.ui.retired import line

BLOCKED = Text(
    "Dieser Browser speichert hier nichts. Sichere deine Eingaben als Datei, bevor du die Seite "
    "schließt.",
    "This browser stores nothing here. Save your entries as a file before you close the page.",
)
FULL = Text(
    "Der Speicher des Browsers ist voll. Sichere deine Eingaben als Datei.",
    "The browser's storage is full. Save your entries as a file.",
)
DAMAGED = Text("Die gespeicherten Daten sind beschädigt.", "The stored data is damaged.")
NEWER = Text(
    "Die gespeicherten Daten stammen aus einer neueren Version. Lade die Seite neu.",
    "The stored data comes from a newer version. Reload the page.",
)


class StorageError(InputError):
    """`text` is BLOCKED, FULL, DAMAGED or NEWER. With the last two, `raw` is what was found."""

    def __init__(self, text: Text, raw: str = "") -> None:
        super().__init__(text)
        self.raw = raw


@dataclass(frozen=True)
class Stored:
    version: int
    data: Any


class Storage:
    """JSON data by key, in IndexedDB, which has room for the largest tournament."""

    async def load(self, key: str, version: int = 1) -> Stored | None:
        """The record, if there is one. `version` is the newest that the caller can read."""
        raw = await self._ask("load", key)
        if raw is None:
            return None
        try:
            record = json.loads(raw)
            stored = Stored(int(record["version"]), record["data"])
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError(DAMAGED, str(raw)) from error
        if stored.version > version:
            raise StorageError(NEWER, raw)
        return stored

    async def save(self, key: str, data: object, version: int = 1) -> None:
        """If this fails, the earlier record is still there."""
        await self._ask("save", key, json.dumps({"version": version, "data": data}))

    async def erase(self, key: str) -> None:
        await self._ask("erase", key)

    async def erase_all(self) -> None:
        """Everything that any view or the calculator has stored."""
        await self._ask("eraseAll")

    async def _ask(self, order: str, *arguments: str) -> Any:
        try:
            return await line.ask(order, *arguments)
        except line.BrowserError as error:
            raise StorageError(FULL if "Quota" in str(error) else BLOCKED) from error
