"""The season in the browser's storage. Nothing there is overwritten unless a copy of it is safe."""

from __future__ import annotations

import json
from asyncio import Lock
from collections.abc import Callable

from pydwz.season import Season, dumps, loads
from pydwz.season.file import VERSION
from pydwz.text import InputError, Text
from pydwz.ui.retired.storage import DAMAGED, Storage, StorageError

KEY, DAMAGED_KEY = "season", "season-damaged"


class Store:
    """The season as shown, and how it stands with the storage.

    `trouble` says why the storage cannot be used. `damaged` holds each stored text that did not
    open whole; it is kept under a key of its own until the user discards it.
    """

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.season = Season()
        self.trouble: Text | None = None
        self.damaged: list[str] = []
        self.problems: tuple[Text, ...] = ()
        self._stored: str | None = None
        self._unsaved = False
        self._turn = Lock()

    async def latest(self) -> Season:
        """The season with what another tab has stored since."""
        async with self._turn:
            await self._read()
            return self.season

    async def open(self) -> bool:
        """Like `latest`, and an erased storage takes effect. In the midst of work it does not.

        Returns whether it was erased.
        """
        had_one = self._stored is not None
        await self.latest()
        if erased := had_one and self._stored is None and not self._unsaved:
            self.season, self.damaged, self.problems = Season(), [], ()
        return erased

    async def change(self, edit: Callable[[Season], Season]) -> Season:
        """Edits the season as it is stored now, saves it, and returns it as it was before."""
        async with self._turn:
            readable = await self._read()
            before, after = self.season, edit(self.season)
            text = dumps(after)
            self.season, self._unsaved = after, True
            if readable:
                await self._write(text)
            return before

    async def discard_damaged(self) -> None:
        async with self._turn:
            if await self._read():
                self.damaged, self.problems = [], ()
                await self._write(dumps(self.season))
                await self.storage.erase(DAMAGED_KEY)

    async def _text(self, key: str) -> str | None:
        try:
            stored = await self.storage.load(key, VERSION)
        except StorageError as error:
            if error.text is DAMAGED:
                return error.raw
            raise
        if stored is None:
            return None
        return stored.data if isinstance(stored.data, str) else json.dumps(stored.data)

    async def _read(self) -> bool:
        try:
            text, aside = await self._text(KEY), await self._text(DAMAGED_KEY)
        except StorageError as error:
            self.trouble = error.text
            return False
        if not self._unsaved:
            self.trouble = None
        if aside and aside not in "\n".join(self.damaged):
            self.damaged = [aside, *(kept for kept in self.damaged if kept not in aside)]
        if text is not None and text != self._stored:
            self._take(text)
        self._stored = text
        return True

    def _take(self, text: str) -> None:
        try:
            found, problems = loads(text)
        except InputError as error:
            found, problems = Season(), (error.text,)
        if problems:
            self.problems = problems
            if not any(text in kept for kept in self.damaged):
                self.damaged.append(text)
        self.season = self.season.merged(found) if self._unsaved or problems else found

    async def _write(self, text: str) -> None:
        try:
            if self.damaged:
                await self.storage.save(DAMAGED_KEY, "\n".join(self.damaged), VERSION)
            await self.storage.save(KEY, text, VERSION)
        except StorageError as error:
            self.trouble = error.text
        else:
            self._stored, self._unsaved, self.trouble = text, False, None
