"""A backend that can be slow, full or blocked, and short ways to use a store."""

import asyncio
from functools import wraps

from pydwz.text import Text
from pydwz.ui.kit.store import Collection, MemoryBackend, Store, messages
from pydwz.ui.kit.store.backend import StorageError

COLLECTION = Collection("club")


class Browser(MemoryBackend):
    """With `chance`, a `random.Random`, other tabs get their turn before each access."""

    def __init__(self, old=None, chance=None):
        super().__init__(old)
        self.chance, self.full, self.blocked = chance, False, False
        self.denies_writes = False
        self.rows_read, self.rows_written = [], []

    async def dawdle(self):
        for _ in range(self.chance.randrange(4) if self.chance else 0):
            await asyncio.sleep(0)
        if self.blocked:
            raise StorageError(messages.BLOCKED)

    async def read(self, collection, since):
        await self.dawdle()
        reading = await super().read(collection, since)
        self.rows_read += reading.rows
        return reading

    async def read_aside(self, collection, key):
        await self.dawdle()
        return await super().read_aside(collection, key)

    async def write(self, collection, epoch, revision, rows, aside):
        await self.dawdle()
        if self.full:
            raise StorageError(messages.FULL)
        self.rows_written += rows
        written = await super().write(collection, epoch, revision, rows, aside)
        if self.denies_writes:
            raise StorageError(messages.BLOCKED)
        return written

    def damage(self, key, text):
        revision, _ = self.rows["club"][key]
        self.rows["club"][key] = revision, text

    def tab(self, collection=COLLECTION):
        return Store(collection, self).open()


def label(words):
    return Text(words, words)


def put(store, words="edit", **changes):
    return store.change(lambda documents: changes, label(words))


def in_loop(test):
    return wraps(test)(lambda **given: asyncio.run(test(**given)))
