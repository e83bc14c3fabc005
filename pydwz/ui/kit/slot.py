"""A Panel part of a view, in a Bokeh document of its own. Changes flow both ways."""

from __future__ import annotations

from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from panel.viewable import Viewable

from pydwz.ui import patches
from pydwz.ui.kit.page import Page

patches.leave_out_stylesheets()


class Slot:
    def __init__(self, page: Page, name: str, layout: Viewable) -> None:
        self._page, self._name = page, name
        document = self._document = Document()
        document.config.notifications = None
        document.add_root(layout.get_root(document, preprocess=False))
        page.tell("fill", name, document.to_json(deferred=False))
        document.on_change(self._send)
        page.on_close(self._close)

    def receive(self, patch: Any) -> None:
        self._document.apply_json_patch(patch, setter=self)  # type: ignore[arg-type]

    def _send(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter is not self:  # type: ignore[comparison-overlap]
            models = self._document.models
            serializer = Serializer(references=models.synced_references, deferred=False)
            events = serializer.encode([event])
            models.flush_synced(lambda model: not serializer.has_ref(model))
            self._page.tell("patch", self._name, {"events": events})

    def _close(self) -> None:
        self._document.remove_on_change(self._send)
        patches.forget(self._document)
