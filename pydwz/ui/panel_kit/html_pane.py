"""The pane that holds a view's text and its native controls."""

from __future__ import annotations

from typing import Any

from panel.pane.markup import HTML


class Html(HTML):
    """Markup, which is NOT escaped for you. Assign to `object` to change it.

    The page patches the change into place, which keeps focus, typing and open `<details>`.
    Elements are matched by `id`, or else by tag and order. An empty pane takes no room.
    """

    priority = False

    def __init__(self, markup: str = "", **params: Any) -> None:
        super().__init__(markup, **{"margin": 0, "tags": ["patched"], **params})  # type: ignore[no-untyped-call]

    def _transform_object(self, obj: Any) -> dict[str, Any]:
        # Panel would escape the markup for the journey, which costs more than drawing it.
        return {"object": obj or ""}
