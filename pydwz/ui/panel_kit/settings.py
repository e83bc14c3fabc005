"""Sets Panel up for a page that styles it and allows no other host."""

from __future__ import annotations

from typing import Any

from panel.config import config
from panel.reactive import Reactive


def _without_stylesheets(_: Reactive, properties: dict[str, Any], doc: object) -> None:
    """Panel's own would come from its CDN. panes.js applies the site's instead."""
    properties.pop("stylesheets", None)


Reactive._resolve_stylesheets = _without_stylesheets  # type: ignore[method-assign, assignment]
config.sizing_mode = "stretch_width"
