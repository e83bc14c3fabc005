"""All that the store asks of the place where its texts lie."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from pydwz.text import Text

# Texts by key. None stands for a text that is not there, or is to be removed.
Rows = dict[str, str | None]

encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode


class StorageError(Exception):
    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


@dataclass(frozen=True)
class Reading:
    """`epoch` counts the erasures of everything, `revision` the writes to one collection.

    `notes` are keystrokes that the page has drafted, by the key of their document.
    """

    epoch: int
    revision: int
    rows: Rows
    notes: Mapping[str, str]
    persistent: bool = False
    framed: bool = False


class Backend(Protocol):
    """`read`, `write`, `read_aside` and `old_records` may raise `StorageError`."""

    async def read(self, collection: str, since: int) -> Reading:
        """The rows written after revision `since`, as of one moment."""

    async def write(
        self, collection: str, epoch: int, revision: int, rows: Rows, aside: Rows
    ) -> bool:
        """Writes all as the next revision and tells other tabs, or nothing if the two are stale."""

    async def read_aside(self, collection: str, key: str) -> str | None:
        """A text that `read` leaves out."""

    async def read_notes(self, collection: str) -> dict[str, str]:
        """The notes alone, for when `read` fails."""

    async def old_records(self, names: list[str]) -> dict[str, str]:
        """What release 0.1 keeps under names that begin with one of these."""

    async def drop_notes(self, collection: str, notes: Mapping[str, str]) -> None:
        """Removes those notes that still have this text."""

    async def ask_to_persist(self) -> None:
        """Does not wait for the answer, which may be the user's."""
