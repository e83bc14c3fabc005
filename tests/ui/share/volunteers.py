"""Devices that pass an event to each other, with only what every view of the club has."""

import asyncio
from urllib.parse import parse_qsl

from pydwz.text import GERMAN
from pydwz.ui.club.actions import ClubActions
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.club.state import ClubState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store
from pydwz.ui.kit.templates import macros
from tests.club.random_edits import TODAY
from tests.ui.publish.published import shared


class Volunteer:
    def __init__(self, club=None, say=GERMAN):
        self.run, self.page = asyncio.Runner().run, Page(say)
        self.state = ClubState(today=TODAY)
        self.actions = ClubActions(
            self.page, self.state, self.run(Store(COLLECTION, MemoryBackend()).open())
        )
        if club:
            self.edit(lambda _: club)

    @property
    def club(self):
        return self.state.club

    def edit(self, change, label=None):
        self.run(self.actions.edit(change, label))

    def do(self, action, **given):
        self.run(self.actions.perform(action, **given))

    def share(self, action, **given):
        self.do(action, **given)
        return shared(self)

    @property
    def sheets(self):
        return str(macros("share/sheets.html", self.page.say).sheets(self.state))

    def link(self, event):
        return self.share("send_event_link", event=event)["link"]

    def look_at(self, link):
        self.page.keys = dict(parse_qsl(link.partition("#")[2], keep_blank_values=True))
        assert self.run(self.actions.follow_hand_over(self.page.keys))
        return self.state.importing

    def take(self, link, choice=None):
        """With a `choice`, that is the answer to every conflict."""
        preview = self.look_at(link).preview
        for question in preview.open_questions if choice else ():
            self.do(
                "import_choose", pending=self.state.importing.id, field=question.key, value=choice
            )
        self.do("import_apply", pending=self.state.importing.id, fields={})

    def new_ratings(self, event):
        evaluation = self.club.ratings(TODAY).events[event].evaluation
        return {row["name"]: (row["old"], row["new"]) for row in evaluation.records()}
