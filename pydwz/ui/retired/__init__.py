"""Runs the first tournament and season views on the kit. It goes when both are replaced."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import param

from pydwz.text import InputError
from pydwz.ui.kit import bridge, colors, panes
from pydwz.ui.kit.actions import Actions, File
from pydwz.ui.kit.chart import Chart
from pydwz.ui.kit.view import View
from pydwz.ui.retired import controls
from pydwz.ui.retired.storage import Storage, StorageError

__all__ = ["Chart", "Event", "File", "Html", "Page", "Paste", "StorageError", "colors", "controls"]


class Html(panes.Html):
    def __init__(self, markup: str = "", **more: Any) -> None:
        super().__init__()
        self.param.update(object=markup, **more)


@dataclass(frozen=True)
class Paste:
    html: str
    text: str


@dataclass(frozen=True)
class Event:
    action: str
    name: str = ""
    value: str = ""
    checked: bool = False
    data: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)
    files: tuple[File, ...] = ()


class Page(Actions[param.Parameterized]):
    def __init__(self, page: bridge.SitePage) -> None:
        super().__init__(page, param.Parameterized())  # type: ignore[no-untyped-call]
        self.storage = Storage()
        self.layout: Any = None
        self._handlers: dict[str, Callable[..., object]] = {}
        self._keys: Any = page.keys

    def __getattr__(self, name: str) -> Any:
        return getattr(self.page, name)

    def on(self, action: str, handler: Callable[[Event], object]) -> None:
        def handle(field: str = "", value: Any = "", files: Any = (), **more: Any) -> object:
            fields = {
                k: "on" if v is True else v
                for k, v in more.pop("fields", {}).items()
                if v is not False
            }
            text = value if isinstance(value, str) else ""
            return handler(Event(action, field, text, value is True, more, fields, files))

        self._handlers[action] = handle

    def on_files(self, handler: Callable[[tuple[File, ...]], object]) -> None:
        self._handlers["take_files"] = lambda files, **_: handler(files)

    def on_paste(self, handler: Callable[[Paste], object]) -> None:
        self._handlers["take_paste"] = lambda html, text: handler(Paste(html, text))

    def on_params(self, handler: Callable[[Any], object]) -> None:
        self._handlers["follow_link"] = lambda keys: keys is self._keys or handler(keys)

    def offers(self, name: str) -> bool:
        return name in self._handlers

    async def perform(self, name: str, /, **given: Any) -> None:
        try:
            if isinstance(result := self._handlers[name](**given), Awaitable):
                await result
        except InputError as error:
            self.page.notify(self.say.text(error.text))

    def view(self, layout: Any) -> View:
        self.layout = layout
        return View("retired/view.html", self, slots={"all": "pydwz.ui.retired:layout_of"})


def layout_of(page: Page) -> Any:
    return page.layout
