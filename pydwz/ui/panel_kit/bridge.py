"""Mounts Panel views, each in its own Bokeh document. views.js calls these functions.

Document changes flow one way, to the page. What the user does comes back as events.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from panel.io.document import _cleanup_doc
from panel.io.state import state

from pydwz.text import Language
from pydwz.ui import worker
from pydwz.ui.panel_kit import line
from pydwz.ui.panel_kit.page import Event, File, Page, Paste


@dataclass
class Mounted:
    view: int
    page: Page
    document: Document

    def send_change(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent):
            models = self.document.models
            serializer = Serializer(references=models.synced_references, deferred=False)
            events = serializer.encode([event])
            models.flush_synced(lambda model: not serializer.has_ref(model))
            line.tell(self.view, "patch", {"events": events})


_mounted: dict[int, Mounted] = {}
_memories: dict[int, dict[str, Any]] = defaultdict(dict)


async def mount(message: dict[str, Any]) -> None:
    """Builds a view. `view` numbers this mounting, `place` the element that it goes into."""
    view = message["view"]
    page = Page(view, Language(message["lang"]), message["params"], _memories[message["place"]])
    document = Document()
    document.config.notifications = None
    mounted = _mounted[view] = Mounted(view, page, document)
    layout = worker.resolve(message["target"])(page)
    if isinstance(layout, Awaitable):
        layout = await layout
    document.add_root(layout.get_root(document, preprocess=False))
    line.tell(view, "draw", document.to_json(deferred=False))
    document.on_change(mounted.send_change)


def unmount(message: dict[str, Any]) -> None:
    if mounted := _mounted.pop(message["view"], None):
        mounted.page.close()
        _cleanup_doc(mounted.document, destroy=False)  # type: ignore[no-untyped-call]
        mounted.document.clear()
        state._stylesheets.pop(mounted.document, None)


def update(message: dict[str, Any]) -> bool:
    """Hands a view new params, if it takes them in place."""
    mounted = _mounted.get(message["view"])
    if not (mounted and mounted.page.handles(":params")):
        return False
    mounted.page.params = message["params"]
    mounted.page.dispatch(":params", message["params"])
    return True


def act(message: dict[str, Any], *contents: bytes | None) -> None:
    """Something the user did. `contents` are the bytes of the message's files."""
    mounted = _mounted.get(message.pop("view"))
    if mounted is None:
        return
    files = tuple(map(File, message.pop("files", ()), contents))
    argument: object
    match message["action"]:
        case ":files":
            argument = files
        case ":paste":
            argument = Paste(message["html"], message["text"])
        case _:
            argument = Event(**message, files=files)
    mounted.page.dispatch(message["action"], argument)
