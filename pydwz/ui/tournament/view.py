"""The tournament view: joins the desk to the page, its storage, clipboard and downloads."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Sequence
from functools import partial

import panel as pn

from pydwz import formats
from pydwz.formats import Source, export, saved, settle
from pydwz.formats.sources import UnknownFormatError
from pydwz.text import InputError
from pydwz.ui.kit.bridge import SitePage
from pydwz.ui.kit.view import View as KitView
from pydwz.ui.retired import Event, File, Html, Page, Paste, StorageError
from pydwz.ui.retired.storage import DAMAGED
from pydwz.ui.tournament import rows
from pydwz.ui.tournament.actions import ACTIONS, ANSWERS, Action
from pydwz.ui.tournament.chart import Changes
from pydwz.ui.tournament.cross import cross
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.head import head
from pydwz.ui.tournament.links import card_link, player_link
from pydwz.ui.tournament.lists import lists
from pydwz.ui.tournament.markup import count
from pydwz.ui.tournament.questions import questions
from pydwz.ui.tournament.table import table
from pydwz.ui.tournament.tools import tools
from pydwz.ui.tournament.work import VERSION, Work

KEY = "tournament"
# The table answers first; storing and the chart wait this many seconds.
STORE_AFTER, CHART_AFTER = 0.05, 0.25
# Phone keyboards insert the clipboard as if it were typed, in one go.
PASTED_FROM = 40


async def create(site: SitePage) -> KitView:
    page = Page(site)
    if "desk" not in page.memory:
        page.memory["desk"] = await _restored(page)
    return page.view(View(page, page.memory["desk"]).layout)


async def _restored(page: Page) -> Desk:
    desk = Desk()
    try:
        stored = await page.storage.load(KEY, VERSION)
    except StorageError as error:
        desk.storage_trouble, desk.unreadable = error.text, error.raw
        return desk
    if stored:
        try:
            desk.work = Work.from_data(stored.data)
            desk.sight.scale = "elo" if stored.data["scale"] == "elo" else "dwz"
            desk.sight.unfolded = {"cross"} if stored.data["cross"] else set()
        except (ValueError, LookupError, TypeError, AttributeError):
            desk.storage_trouble, desk.unreadable = DAMAGED, json.dumps(stored.data)
    page.memory["stored"] = _stored_state(desk)
    return desk


def _stored_state(desk: Desk) -> tuple[Work | None, str, bool]:
    return desk.work, desk.sight.scale, "cross" in desk.sight.unfolded


class View:
    def __init__(self, page: Page, desk: Desk) -> None:
        self.page, self.desk, self.say = page, desk, page.say
        self.panes = {part: Html() for part in (head, questions, cross, table, lists, tools)}
        self.changes = Changes(self.say)
        panes = list(self.panes.values())
        self.layout = pn.Column(*panes[:5], self.changes.layout, panes[5])
        self.afterwards: asyncio.Future[None] | None = None
        for name, handler in ACTIONS.items():
            page.on(name, partial(self.act, handler))
        for name in (
            "draft",
            "read_draft",
            "card",
            "calculate",
            "save",
            "csv",
            "html",
            "print",
            "rescue",
            "erase",
        ):
            page.on(name.replace("_", "-"), getattr(self, f"on_{name}"))
        page.on_files(self.on_files)
        page.on_paste(self.on_paste)
        self.draw()

    def draw(self) -> None:
        for part, pane in self.panes.items():
            pane.object = part(self.desk, self.say)
        if self.afterwards:
            self.afterwards.cancel()
        self.afterwards = self.page.spawn(self.store_and_chart())

    async def store_and_chart(self) -> None:
        await asyncio.sleep(STORE_AFTER)
        await self.store()
        await asyncio.sleep(CHART_AFTER)
        self.changes.draw(self.desk)

    async def store(self) -> None:
        desk, state = self.desk, _stored_state(self.desk)
        if state == self.page.memory.get("stored", (None, "dwz", False)):
            return
        work, scale, shows_cross = state
        trouble = desk.storage_trouble if desk.unreadable else None
        try:
            if desk.unreadable:
                await self.page.storage.save(f"{KEY}-unreadable", desk.unreadable)
            if work:
                data = work.to_data() | {"scale": scale, "cross": shows_cross}
                await self.page.storage.save(KEY, data, VERSION)
            else:
                await self.page.storage.erase(KEY)
            self.page.memory["stored"] = state
        except StorageError as error:
            trouble = error.text
        if trouble != desk.storage_trouble:
            desk.storage_trouble = trouble
            self.panes[questions].object = questions(desk, self.say)

    def act(self, handler: Action, event: Event) -> None:
        desk, before = self.desk, self.desk.work
        try:
            focus = handler(desk, event)
        except InputError as error:
            desk.error, focus = error.text, "questions"
        except IndexError:
            # A second tap on something that the first has removed.
            return
        self.draw()
        if focus:
            self.page.focus(focus)
        if desk.rejected and desk.rejected.field == event.name:
            self.page.notify(self.say.text(desk.rejected.reason))
        elif desk.work is not before or event.action in ("player", "search", "team"):
            self.announce(event.data.get("seat", desk.sight.seat))

    def announce(self, seat: int | str | None = None) -> None:
        desk, say = self.desk, self.say
        if seat is None or int(seat) >= len(desk.event.players):
            self.page.announce(count(len(rows.seats(desk)), say, "Spieler", "player|players"))
            return
        _, player, record = rows.row(desk, int(seat))
        new = record.new if record and record.new else say("keine", "none")
        self.page.announce(f"{player.label}: {say('neu', 'new')} {new}")

    async def on_files(self, files: tuple[File, ...]) -> None:
        await self.bring([Source(file.name, file.data) for file in files])

    async def on_paste(self, paste: Paste) -> None:
        # Copied source code or preformatted text comes with HTML that holds no table.
        has_table = re.search(r"<t(?:able|r|d)\b", paste.html, re.IGNORECASE)
        forms = [paste.html, paste.text] if has_table else [paste.text or paste.html]
        await self.bring(*([Source("", form)] for form in forms if form))

    async def on_draft(self, event: Event) -> None:
        grown, self.desk.draft = len(event.value) - len(self.desk.draft), event.value
        if grown >= PASTED_FROM:
            await self.on_read_draft(event)
        else:
            self.draw()

    async def on_read_draft(self, event: Event) -> None:
        await self.bring([Source("", self.desk.draft)])

    async def bring(self, sources: Sequence[Source], fallback: Sequence[Source] = ()) -> None:
        """Reads the sources onto the desk. If that fails, the desk only gains the message."""
        desk, before = self.desk, self.desk.work
        try:
            await self.page.require(*formats.libraries(sources))
            try:
                parts = formats.parse(sources)
            except UnknownFormatError:
                if not fallback:
                    raise
                parts = formats.parse(fallback)
            desk.take(parts)
            desk.draft = ""
        except InputError as error:
            desk.error = error.text
        if desk.card and not settle.open_column(desk.card):
            self.page.go(card_link(desk.card))
            desk.card = None
        self.draw()
        if desk.work is not before:
            self.page.focus("event-title")
            self.announce()
        elif desk.card or desk.work:
            self.page.focus("questions")

    def on_card(self, event: Event) -> None:
        if card := self.desk.card:
            self.desk.card, scale = None, event.data["scale"]
            self.draw()
            self.page.go(card_link(ANSWERS[scale](card), as_elo=scale == "elo"))

    def on_calculate(self, event: Event) -> None:
        _, player, _ = rows.row(self.desk, int(event.data["seat"]))
        if evaluation := self.desk.results.dwz:
            self.page.go(player_link(evaluation.player(player.id), self.desk.event))

    def file_name(self, suffix: str) -> str:
        stem = "-".join(re.findall(r"\w+", self.desk.event.name))[:60]
        return f"{stem or self.say('Turnier', 'tournament')}.{suffix}"

    def report(self) -> export.Report:
        desk, results = self.desk, self.desk.results
        if results.dwz is None:
            raise results.failure or AssertionError
        ids = [desk.event.players[seat].id for seat in rows.ordered(desk)]
        return export.report(results.dwz, self.say, results.elos if results.has_elos else None, ids)

    def on_save(self, event: Event) -> None:
        self.page.download(self.file_name("json"), saved.dumps(self.desk.event), "application/json")

    def on_csv(self, event: Event) -> None:
        self.page.download(self.file_name("csv"), self.report().csv(), "text/csv")

    def on_html(self, event: Event) -> None:
        # A visual editor takes the HTML form, and a source editor the same markup as text.
        markup = self.report().html()
        self.page.copy(markup, markup)

    async def on_print(self, event: Event) -> None:
        """The paper gets every row; the next change brings back the shorter table."""
        sight = self.desk.sight
        shown, sight.rows = sight.rows, len(self.desk.event.players)
        self.panes[table].object = table(self.desk, self.say)
        sight.rows = shown
        await asyncio.sleep(0)
        self.page.print()

    def on_rescue(self, event: Event) -> None:
        self.page.download("pydwz-storage.txt", self.desk.unreadable)

    async def on_erase(self, event: Event) -> None:
        self.desk = self.page.memory["desk"] = Desk()
        self.page.memory.pop("stored", None)
        self.draw()
        await self.page.storage.erase_all()
        self.page.focus("event-title")
        self.page.notify(self.say("Alle Daten sind gelöscht.", "All data is erased."))
