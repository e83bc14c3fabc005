"""A view's handle on the page around it."""

from __future__ import annotations

import asyncio
import traceback
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydwz.text import InputError, Language, Text
from pydwz.ui import worker
from pydwz.ui.panel_kit import line
from pydwz.ui.panel_kit.storage import Storage

# events.js does not even read larger files.
MAX_FILE_BYTES = 100_000_000

T = TypeVar("T")
Handler = Callable[[T], object]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes | None

    @property
    def data(self) -> bytes:
        """The bytes, or an `InputError` if the file was too large or could not be read."""
        if self.content is None:
            limit = MAX_FILE_BYTES // 1_000_000
            raise InputError(
                Text(
                    f"„{self.name}“ ist keine lesbare Datei oder größer als {limit} MB.",
                    f"“{self.name}” is not a readable file, or is larger than {limit} MB.",
                )
            )
        return self.content


@dataclass(frozen=True)
class Paste:
    """The clipboard in both forms; either may be empty."""

    html: str
    text: str


@dataclass(frozen=True)
class Event:
    """What an element with `data-action` reports.

    `data` has its other `data-` attributes, `fields` the named fields of the form around it.
    `checked` also tells whether a `<details>` is open.
    """

    action: str
    name: str = ""
    value: str = ""
    checked: bool = False
    data: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)
    files: tuple[File, ...] = ()


class Page:
    """Handlers may be plain or async. An `InputError` that escapes one is shown as a notice.

    `params` are the link's keys, or what the calculator passed. `memory` is the one thing that
    outlives a change of language or link, for which the view is built anew.
    """

    def __init__(self, view: int, say: Language, params: Any, memory: dict[str, Any]) -> None:
        self.say = say
        self.params = params
        self.memory = memory
        self.storage = Storage(view)
        self._view = view
        self._handlers: dict[str, Handler[Any]] = {}
        self._tasks: set[asyncio.Future[Any]] = set()

    def on(self, action: str, handler: Handler[Event]) -> None:
        """Handles the events of elements with `data-action="<action>"`."""
        self._handlers[action] = handler

    def on_files(self, handler: Handler[tuple[File, ...]]) -> None:
        """Handles files that are dropped, pasted, or picked in an input with no action."""
        self._handlers[":files"] = handler
        line.tell(self._view, "accept", "files")

    def on_paste(self, handler: Handler[Paste]) -> None:
        """Handles a paste outside the view's fields, or into one with `data-paste`."""
        self._handlers[":paste"] = handler
        line.tell(self._view, "accept", "paste")

    def on_params(self, handler: Handler[Any]) -> None:
        """Takes new `params` in place, where otherwise the view would be built anew."""
        self._handlers[":params"] = handler

    def spawn(self, work: Awaitable[Any]) -> asyncio.Future[Any]:
        """Runs `work` beside the handlers, until it ends, is cancelled or the view closes."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def require(self, *parts: str) -> None:
        """Downloads libraries by import name (`openpyxl`), or our packages (`pydwz.sim`)."""
        try:
            await worker.require(*parts)
        except Exception as error:
            words = Text("Ein Programmteil ließ sich nicht laden.", "A part could not be loaded.")
            raise InputError(words) from error

    def set_link(self, keys: Mapping[str, object]) -> None:
        """Replaces the view's keys in the address, without reloading the view."""
        self.params = {key: str(value) for key, value in keys.items()}
        line.tell(self._view, "setLink", self.params)

    def go(self, fragment: str) -> None:
        """Opens a link within the site, such as `dwz=1600-20&games=1750g`."""
        line.tell(self._view, "go", fragment)

    def download(self, name: str, content: str | bytes, media_type: str = "text/plain") -> None:
        data = content.encode() if isinstance(content, str) else content
        line.tell(self._view, "download", name, b64encode(data).decode(), media_type)

    def copy(self, text: str, html: str = "") -> None:
        """Fills the clipboard. The page tells the user whether that worked."""
        line.tell(self._view, "copy", text, html)

    def copy_link(self) -> None:
        line.tell(self._view, "copyLink")

    def print(self) -> None:
        line.tell(self._view, "print")

    def announce(self, text: str) -> None:
        """Has screen readers say `text`."""
        line.tell(self._view, "announce", text)

    def notify(self, text: str) -> None:
        """Shows `text` for a few seconds, and announces it."""
        line.tell(self._view, "notify", text)

    def focus(self, element_id: str) -> None:
        """Moves the focus to an element of the view, which may be one just drawn."""
        line.tell(self._view, "focus", element_id)

    def handles(self, action: str) -> bool:
        return action in self._handlers

    def dispatch(self, action: str, argument: object) -> None:
        try:
            result = self._handlers[action](argument)
        except InputError as error:
            self.notify(self.say.text(error.text))
        else:
            if isinstance(result, Awaitable):
                self.spawn(result)

    def close(self) -> None:
        self._handlers.clear()
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: asyncio.Future[Any]) -> None:
        if task not in self._tasks:
            return
        self._tasks.remove(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, InputError):
            self.notify(self.say.text(error.text))
        elif error:
            line.tell(self._view, "fail", "".join(traceback.format_exception(error)))
