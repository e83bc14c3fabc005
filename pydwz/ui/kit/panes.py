"""Panel's layouts and panes as the site wants them: full width, no margins, no other host.

Each is a shadow root: the site's CSS applies inside, but no selector reaches from one into another.
Set classes once, since a change repaints every chart. Markdown panes, `CustomJS`, named icons and
Bokeh's legends do not work in the site.
"""

from __future__ import annotations

from typing import Any

import panel as pn
from markupsafe import Markup

FLUSH: dict[str, Any] = {"margin": 0, "sizing_mode": "stretch_width"}


def column(*children: Any, classes: str = "", **more: Any) -> pn.Column:
    return pn.Column(*children, css_classes=classes.split(), **FLUSH | more)


class Html(pn.pane.HTML):
    """Shows what a template made. The site patches a change into place, as in a view."""

    priority = False

    def __init__(self, markup: Markup | None = None, classes: str = "", **more: Any) -> None:
        # For "$$" in a name, Panel would fetch MathJax.
        super().__init__(css_classes=classes.split(), disable_math=True, **FLUSH | more)  # type: ignore[no-untyped-call]
        self.put(markup)

    def put(self, markup: Markup | None) -> None:
        self.object = str(Markup.escape(markup or ""))
