"""A tab with just the shared macros, driven as the page would."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import wraps
from html import unescape

from pydwz.text import ENGLISH
from pydwz.ui.club.actions import ClubActions
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.club.state import ClubState
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store
from pydwz.ui.kit.templates import macros

TODAY = date(2026, 12, 20)


def in_a_loop(test):
    """In a thread of its own, since Playwright may hold this one's event loop."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, test(**fixtures)).result()

    return run


class Tab(ClubActions):
    opened = None

    @classmethod
    async def on(cls, backend=None, say=ENGLISH):
        store = await Store(COLLECTION, backend or MemoryBackend()).open()
        return await cls.open(Page(say), ClubState(today=TODAY), store)

    def imported(self, event, person):
        self.opened = event, person

    @property
    def club(self):
        return self.state.club

    @property
    def event(self):
        (event,) = self.club.events.values()
        return event

    @property
    def item(self):
        return self.state.importing.preview.items[0]

    def person(self, name):
        (person,) = (each for each in self.club.people.values() if each.name == name)
        return person

    def now(self, name):
        return self.state.ratings.course(self.person(name).id).now[:2]

    def html(self, macro="preview", *arguments):
        return unescape(
            getattr(macros("club/importing.html", self.say), macro)(self.state, *arguments)
        )

    async def do(self, name, **given):
        shown = self.state.importing
        await self.perform(name, **{"pending": shown.id if shown else ""} | given)
        self.html()

    async def paste(self, text, **given):
        await self.do("take_paste", text=text, html="", **given)

    async def pick(self, **files):
        contents = {n: c.encode() if isinstance(c, str) else c for n, c in files.items()}
        await self.do("take_files", files=[File(*file) for file in contents.items()])

    async def choose(self, field, value):
        await self.do("import_choose", field=field, value=value)

    async def accept(self, fields=None):
        name = "import_entry" if self.state.importing.hand_over else "import_apply"
        await self.do(name, fields=fields or {})

    async def take(self, text, fields=None):
        await self.paste(text)
        await self.accept(fields)

    async def offer(self, **keys):
        self.page.keys = {"add": "1", **keys}
        assert await self.follow_hand_over(self.page.keys)
        self.html()
