"""The Events view without a browser. Two directors on one backend are two tabs."""

import asyncio
import re
from base64 import b64decode
from datetime import date

from pydwz.text import GERMAN
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.events.navigation import UNSENT
from pydwz.ui.events.state import TABS, EventsState
from pydwz.ui.events.view import create
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store

TODAY = date(2026, 12, 1)
NAMES = (
    "Adler, Mia 1600-20 1980\nBrandt, Ben 1750-30 1970\nCelik, Can 1500-15 1990\nDorn, Dana 1400"
)


class Director:
    def __init__(self, backend=None, say=GERMAN):
        self.backend, self.page = backend or MemoryBackend(), Page(say)
        self.state = self.page.kept(EventsState)
        self.state.today = TODAY
        self.view = asyncio.run(self._open())

    async def _open(self):
        stores = [
            await Store(collection, self.backend).open() for collection in (COLLECTION, UNSENT)
        ]
        return await create(self.page, *stores)

    def __call__(self, action, /, **given):
        asyncio.run(self.view.actions.perform(action, **given))
        return self.view.html()

    def create(self, system="round-robin", names=NAMES, **fields):
        return self(
            "create_event", fields={"system": system, "names": names, "name": "VM", **fields}
        )

    def follow(self, other):
        self("follow_link", keys={"event": other.state.event})

    def undo(self):
        self("undo", step=self.state.store.last_step.id)

    @property
    def tables(self):
        return self.state.tables

    def id(self, name):
        return next(id_ for id_, label in self.tables.names.items() if label.startswith(name))

    def game(self, *names):
        """The key of the last game of these two, and whether the first has White."""
        ids = [self.id(name) for name in names]
        game = [g for g in self.tables.tournament.games if {g.white, g.black} == set(ids)][-1]
        return self.tables.key(game), game.white == ids[0]

    def score(self, first, second, result="1:0", action="set_result"):
        key, has_white = self.game(first, second)
        return self(action, game=key, result=result if has_white else result[::-1])

    def new(self, name):
        return self.tables.rated.evaluation.player(self.id(name)).new

    def downloaded(self):
        return b64decode([order for order in self.page.orders if order[0] == "download"][-1][2])

    def every_page(self):
        """The HTML of each tab and round, with all folds open and one row of each kind."""
        pages = []
        for tab in TABS:
            html = self("show_tab", tab=tab)
            for pattern, action, key in (
                (r'<tr [^>]*data-row="([^"]+)"', "open_row", "row"),
                (r'data-row="(\d[^"]+)"', "open_row", "row"),
                (r'data-row="(\[[^"]+)"', "open_row", "row"),
                ('data-every="(1)"', "show_columns", "every"),
                ('data-grid="(1)"', "show_grid", "grid"),
                ('data-rating="(Elo)"', "show_rating", "rating"),
                ('data-sheet="(export)"', "open_sheet", "sheet"),
                ('data-sheet="(import)"', "open_sheet", "sheet"),
                ("(^)", "show_more", "nothing"),
            ):
                if found := re.search(pattern, html):
                    html = self(action, **{key: type(html)(found[1]).unescape()})
                    self.state.unfolded |= set(re.findall('data-fold="([^"]+)"', html))
                    pages.append(self.view.html())
        return pages
