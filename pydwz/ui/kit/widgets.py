"""Panel's widgets, with what they lack to be accessible in the site."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import panel as pn

from pydwz.ui.kit.panes import FLUSH

Widget = TypeVar("Widget")


def widget(kind: type[Widget], label: str, on_change: Callable[[Any], None], **more: Any) -> Widget:
    """`on_change` comes from `Actions.bind`."""
    made: Any = kind(**{"label": label} | FLUSH | more)
    made.param.watch(on_change, "value")
    return made  # type: ignore[no-any-return]


def button(label: str, on_click: Callable[[Any], None], classes: str = "") -> pn.widgets.Button:
    return pn.widgets.Button(label=label, on_click=on_click, css_classes=classes.split(), **FLUSH)  # type: ignore[no-untyped-call]


def describe(target: Any, note: str = "", **attributes: str | bool) -> None:
    """Puts a note below a widget, and attributes such as `aria_invalid=True` on its control."""
    spelled = {k: str(v).lower() if isinstance(v, bool) else v for k, v in attributes.items()}
    target.tags = [f"note={note}", *(f"{k.replace('_', '-')}={v}" for k, v in spelled.items())]
