"""The view of people without a browser. Two `Tab`s on one backend are two tabs."""

import asyncio
import re
from datetime import date
from html import unescape

from pydwz.text import GERMAN
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store
from pydwz.ui.people.actions import UNSENT
from pydwz.ui.people.state import PeopleState
from pydwz.ui.people.view import create

TODAY = date(2027, 1, 2)


def plain(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Tab:
    def __init__(self, other=None, say=GERMAN, old=None, **keys):
        self.run = other.run if other else asyncio.Runner().run
        self.backend = other.backend if other else MemoryBackend(old=old or {})
        self.page = Page(say, keys)
        self.state = self.page.kept(PeopleState)
        self.state.today = TODAY
        stores = (
            self.run(Store(collection, self.backend).open()) for collection in (COLLECTION, UNSENT)
        )
        self.view = self.run(create(self.page, *stores))
        self.visit(**keys)

    def do(self, action, **given):
        self.run(self.view.actions.perform(action, **given))
        return self.html

    def visit(self, **keys):
        return self.do("follow_link", keys=keys)

    def holding(self, club):
        self.run(self.view.actions.edit(lambda _: club, None))
        return self

    def send(self, action="save", **typed):
        form = self.state.form
        return self.do(action, form=form.name, fields={**form.typed, **typed})

    def fill(self, kind, person="", key="", **typed):
        self.do("open_form", kind=kind, person=person, key=key)
        return self.send(**typed)

    def add(self, name, dwz="1600-20", born="1980", **typed):
        self.fill("person", name=name, dwz=dwz, born=born, **typed)
        return self.state.person.id

    def enter(self, person, games="1750g", end="2026-12-01", **typed):
        known = set(self.state.club.events)
        self.fill("event", person, games=games, end=end, **typed)
        (event,) = self.state.club.events.keys() - known
        return event

    def now(self, person):
        return self.state.ratings.course(person).now[:2]

    @property
    def html(self):
        return str(self.view.html())

    @property
    def text(self):
        return plain(self.html)

    def cells(self, name):
        """What the list says of him, by column."""
        row = re.search(rf"<a [^>]*>{name}</a>(.*?)</tr>", self.html, re.DOTALL)[1]
        cells = re.findall(r'<td class="p-(\w+)"[^>]*>(.*?)</td>', row, re.DOTALL)
        return {column: plain(cell) for column, cell in cells}

    @property
    def names(self):
        return re.findall(r'<th scope="row">\s*<a [^>]*>([^<]*)', self.html)
