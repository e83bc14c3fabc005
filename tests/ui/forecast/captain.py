"""A forecast without a browser, on the Events view and its stored club."""

import asyncio
import re

from pydwz.club.edits.events import add_event
from pydwz.text import ENGLISH
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.events.view import create
from pydwz.ui.forecast import actions, rendering
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store


class Captain:
    def __init__(self, runner, tournament, **fields):
        self.backend = MemoryBackend()
        self.run, self.page = runner.run, Page(ENGLISH)
        self.run(self._open(tournament, fields))
        self.rest()

    async def _open(self, tournament, fields):
        self.view = view = await create(self.page, await Store(COLLECTION, self.backend).open())
        self.events = events = view.actions
        await events.edit(lambda club: add_event(club, tournament, **fields)[0], None)
        (self.id,) = events.state.club.events
        await events.perform("follow_link", keys={"event": self.id, "tab": "forecast"})
        self.actions = actions.ForecastActions(events)
        self.state = self.actions.state

    def rest(self):
        if self.actions.work and not self.actions.work.done():
            self.run(asyncio.wait([self.actions.work]))
        assert not [order for order in self.page.orders if order[0] == "fail"]

    def __call__(self, action, **given):
        self.run(self.events.perform(f"forecast.{action}", **given))
        self.rest()

    def edit(self, edit):
        self.run(self.events.edit(lambda club: edit(club, self.id), None))
        self.rest()

    @property
    def html(self):
        return re.sub(r"\s+", " ", "".join(rendering.parts(self.state, ENGLISH)))

    @property
    def points(self):
        return next(
            p for p in self.state.shown.placings if p.id == self.state.focus
        ).expected_points
