"""The site's simulator for `panel serve` and notebooks. It needs `pip install pydwz[panel]`."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import panel as pn

from pydwz.bundle.shell import SHELL
from pydwz.sim.model.settings import spelled
from pydwz.text import Language
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator import layout
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.lasting import end_work_with
from pydwz.ui.simulator.state import State

# Within a shadow root the site's variables belong on the host. That leaves the light theme.
STYLES = (
    "".join(
        (SHELL / f"css/{name}.css").read_text("utf-8")
        for name in ("base", "components", "panel", "simulator", "laboratory")
    ).replace(":root {", ":host {")
    + ".chart-foot button { display: none; }"
)


class HostedPage(Page):
    """A server wants charts changed under its document's lock; a notebook wants them pushed."""

    loop: asyncio.AbstractEventLoop

    def __init__(self, say: Language) -> None:
        super().__init__(say)
        end_work_with(self)
        self.root: Any = pn.Column(sizing_mode="stretch_width")
        document = pn.state.curdoc
        self._session = document if document and document.session_context else None
        if self._session:
            self._session.on_session_destroyed(lambda _: self.close())

    def show(self, show: Callable[[], object]) -> None:
        if self._session:
            self._session.add_next_tick_callback(partial(self._show_on_loop, show))
        else:
            self._show_now(show)
            pn.io.push_notebook(self.root)

    def spawn(self, work: Awaitable[Any], name: str = "") -> Any:
        """A server may call a widget's callback in a thread that has no event loop."""
        return self.loop.call_soon_threadsafe(super().spawn, work, name)

    async def _show_on_loop(self, show: Callable[[], object]) -> None:
        self._show_now(show)

    def _show_now(self, show: Callable[[], object]) -> None:
        super().show(show)
        for each in self.root.select(lambda each: not getattr(each, "stylesheets", True)):
            each.stylesheets = [STYLES]

    def tell(self, order: str, *arguments: object) -> None:
        if order == "notify" and pn.state.notifications:
            pn.state.notifications.warning(str(arguments[0]))  # type: ignore[no-untyped-call]
        elif order in ("notify", "fail"):
            print(*arguments, file=sys.stderr)


def simulator(lang: str = "de", **settings: object) -> Any:
    """The app, opening on the story or on `settings`, as in `simulator(gap=350)`."""
    page = HostedPage(Language(lang))
    actions = SimulatorActions(page, page.kept(State))

    async def start() -> None:
        page.loop = asyncio.get_running_loop()
        actions.follow_link({key: spelled(value) for key, value in settings.items()})

    page.root.append(layout.create(actions))
    pn.state.execute(start)
    return page.root
