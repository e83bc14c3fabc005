"""A view's handle on the page around it."""

from __future__ import annotations

import asyncio
import traceback
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import param

from pydwz.text import InputError, Language, refusal
from pydwz.ui import worker

T = TypeVar("T")


class Page:
    """`keys` are the view's keys in the link. `memory` outlives a change of language.

    What it asks of the browser collects in `orders`, until the site's page sends it.
    """

    # Only the site's page has a clipboard, a printer and a link.
    in_site = False

    def __init__(
        self, say: Language, keys: Mapping[str, str] | None = None, memory: Any = None
    ) -> None:
        self.say = say
        self.keys = dict(keys or {})
        self.memory: dict[Any, Any] = {} if memory is None else memory
        self.orders: list[tuple[Any, ...]] = []
        self.is_showing = False
        self._tasks: dict[object, asyncio.Future[Any]] = {}
        self._endings: list[Callable[[], object]] = []

    def tell(self, order: str, *arguments: object) -> None:
        self.orders.append((order, *arguments))

    def kept(self, kind: Callable[[], T]) -> T:
        """The one instance of a state class, made when it is first asked for."""
        if kind not in self.memory:
            self.memory[kind] = kind()
        state: T = self.memory[kind]
        return state

    def watch(self, state: param.Parameterized, show: Callable[[], object], *names: str) -> None:
        """Calls `show` now, and whenever a named parameter (or any, if none is named) changes."""
        watcher = state.param.watch(lambda *_: self.show(show), [*(names or state.param)])
        self.on_close(partial(state.param.unwatch, watcher))
        self.show(show)

    def show(self, show: Callable[[], object]) -> None:
        """While `show` runs, what it writes into widgets does not count as the user's doing."""
        before, self.is_showing = self.is_showing, True
        try:
            show()
        finally:
            self.is_showing = before

    def spawn(self, work: Awaitable[Any], name: str = "") -> asyncio.Future[Any]:
        """Runs long work beside the actions. It ends earlier work of the same `name`."""
        self.cancel(name)
        task = asyncio.ensure_future(work)
        self._tasks[name or task] = task
        task.add_done_callback(partial(self._finished, name or task))
        return task

    def cancel(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    async def require(self, *parts: str) -> None:
        """Downloads libraries by import name (`openpyxl`), or our packages (`pydwz.sim`)."""
        try:
            await worker.require(*parts)
        except Exception as error:
            words = "Ein Programmteil ließ sich nicht laden.", "A part could not be loaded."
            raise refusal(*words) from error

    def set_link(self, keys: Mapping[str, object]) -> None:
        """Replaces the view's keys in the address. `follow_link` does not hear of it."""
        self.keys = {key: str(value) for key, value in keys.items()}
        self.tell("setLink", self.keys)

    def go(self, fragment: str) -> None:
        """Opens a link within the site, such as `dwz=1600-20&games=1750g`."""
        self.tell("go", fragment)

    def download(self, name: str, content: str | bytes, media_type: str = "text/plain") -> None:
        data = content.encode() if isinstance(content, str) else content
        self.tell("download", name, b64encode(data).decode(), media_type)

    def share(self, offer: Mapping[str, str]) -> None:
        """Opens the device's share sheet. site/js/views/share.js says what an offer holds."""
        self.tell("share", dict(offer))

    def copy(self, text: str, html: str = "") -> None:
        """Fills the clipboard. The page tells the user whether that worked."""
        self.tell("copy", text, html)

    def copy_link(self) -> None:
        self.tell("copyLink")

    def add_styles(self, name: str) -> None:
        """Applies site/css/NAME.css, for a part that loads later than its view."""
        self.tell("style", name)

    def open_sheet(self, element_id: str) -> None:
        """Once the view is drawn, opens a `screen.sheet` in place of any other."""
        self.tell("openSheet", element_id)

    def close_sheet(self) -> None:
        self.tell("closeSheets")

    def print(self) -> None:
        self.tell("print")

    def announce(self, text: str) -> None:
        """Has screen readers say `text`."""
        self.tell("announce", text)

    def notify(self, text: str) -> None:
        """Shows `text` for a few seconds, and announces it."""
        self.tell("notify", text)

    def focus(self, element_id: str) -> None:
        """Once the view is drawn, scrolls to an element and gives it the keyboard."""
        self.tell("focus", element_id)

    def reveal(self, element_id: str) -> None:
        """Once the view is drawn, scrolls to an element and leaves the keyboard where it is."""
        self.tell("reveal", element_id)

    def on_close(self, ending: Callable[[], object]) -> None:
        self._endings.append(ending)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        while self._endings:
            self._endings.pop()()

    def _finished(self, key: object, task: asyncio.Future[Any]) -> None:
        if self._tasks.get(key) is task:
            del self._tasks[key]
        error = None if task.cancelled() else task.exception()
        if isinstance(error, InputError):
            self.notify(self.say.text(error.text))
        elif error:
            self.tell("fail", "".join(traceback.format_exception(error)))
