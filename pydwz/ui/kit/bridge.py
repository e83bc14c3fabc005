"""Mounts views in the site's page. site/js/views/views.js is the other end."""

from __future__ import annotations

import asyncio
import json
from collections import defaultdict
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

from pydwz.text import InputError, Language
from pydwz.ui import worker
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.view import View

if TYPE_CHECKING:
    from pydwz.ui.kit.slot import Slot


class SitePage(Page):
    """Sends the view's HTML once per turn of the event loop, and only then its other orders."""

    in_site = True

    def __init__(self, number: int, say: Language, keys: dict[str, str], memory: Any) -> None:
        super().__init__(say, keys, memory)
        self.number = number
        self.view: View | None = None
        self.slots: dict[str, Slot] = {}
        # A hidden view is drawn once, when it is shown again.
        self.is_hidden = False
        self._html = ""
        self._is_stale = self._is_due = False

    def tell(self, order: str, *arguments: object) -> None:
        super().tell(order, *arguments)
        self._send_soon()

    def redraw(self) -> None:
        self._is_stale = True
        self._send_soon()

    def send(self) -> None:
        self._is_due = False
        if not self.view:
            return
        if self._is_stale and not self.is_hidden:
            self._is_stale = False
            if (html := self.view.html()) != self._html:
                self._html = html
                self.orders.insert(0, ("draw", html))
        if orders := self.orders:
            self.orders = []
            message = {"view": self.number, "orders": orders}
            worker.host().post(json.dumps(message, ensure_ascii=False))

    def _send_soon(self) -> None:
        async def send() -> None:
            self.send()

        if not self._is_due:
            self._is_due = True
            self.spawn(send())


_pages: dict[int, SitePage] = {}
_memories: dict[int, dict[Any, Any]] = defaultdict(dict)


async def mount(message: dict[str, Any]) -> None:
    """Builds a view. `view` numbers this mounting, `place` the element that it goes into."""
    number, memory = message["view"], _memories[message["place"]]
    page = _pages[number] = SitePage(number, Language(message["lang"]), message["keys"], memory)
    made = worker.resolve(message["target"])(page)
    view: View = await made if isinstance(made, Awaitable) else made
    page.tell(
        "accept", [name for name in ("take_files", "take_paste") if view.actions.offers(name)]
    )
    await _follow_link(page, view)
    page.view = view
    page.watch(view.actions.state, page.redraw)
    page.send()


def unmount(message: dict[str, Any]) -> None:
    if page := _pages.pop(message["view"], None):
        page.view = None
        page.slots.clear()
        page.close()


def set_hidden(message: dict[str, Any]) -> None:
    if page := _pages.get(message["view"]):
        page.is_hidden = message["hidden"]
        page.send()


async def follow_link(message: dict[str, Any]) -> None:
    page = _pages[message["view"]]
    page.keys = message["keys"]
    if page.view:
        await _follow_link(page, page.view)
        page.send()


async def _follow_link(page: Page, view: View) -> None:
    try:
        if view.actions.offers("follow_link"):
            await view.actions.perform("follow_link", keys=page.keys)
    except InputError as error:
        page.notify(page.say.text(error.text))


async def act(message: dict[str, Any], *contents: bytes | None) -> dict[str, str | None] | None:
    """Performs an action, and returns its refusal if any. `contents` are its files' bytes."""
    page = _pages.get(message["view"])
    if not (page and page.view):
        return None
    given = message["given"]
    if "files" in given:
        given["files"] = tuple(map(File, given["files"], contents))
    try:
        # An action that has begun is finished, even if the view closes meanwhile.
        await page.view.actions.perform(message["action"], **given)
    except InputError as error:
        return {"text": page.say.text(error.text), "field": error.field}
    finally:
        page.redraw()
        page.send()
    return None


async def fill(message: dict[str, Any]) -> None:
    """Builds a slot's Panel part. This is the first that Python hears of Panel."""
    from pydwz.ui.kit.slot import Slot

    # Lets an action in that has waited for the import.
    await asyncio.sleep(0)
    page, name = _pages.get(message["view"]), message["slot"]
    if page and page.view:
        page.slots[name] = Slot(
            page, name, worker.resolve(page.view.slots[name])(page.view.actions)
        )
        page.send()


def patch(message: dict[str, Any]) -> None:
    """What the user changed in a Panel widget."""
    if page := _pages.get(message["view"]):
        page.slots[message["slot"]].receive(message["patch"])
