"""A view: its state drawn through a template, and its Panel parts.

The template is rendered after each action and each change of a parameter, and morphed into the
page. Focus, typing and open `details` stay. Ids must be unique within the view, and each row that
moves needs one. A hidden view is out of the document, and is drawn once when it is shown again.

Panel and Bokeh load with the first `ui.slot` that is displayed, or with the view if its section
has `data-panel`. So keep their imports in the slot's module.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from pydwz.ui.kit.actions import Actions
from pydwz.ui.kit.templates import render


@dataclass(frozen=True)
class View:
    """The template gets `state`, and whatever `values` makes of it for each drawing.

    `slots` names, for each `ui.slot(name)`, a function "module:function" that takes the actions
    and returns a Panel object. Its module is imported when the slot is first seen.
    """

    template: str
    actions: Actions[Any]
    values: Callable[[Any], Mapping[str, object]] = lambda state: {}
    slots: Mapping[str, str] = field(default_factory=dict)

    def html(self) -> Markup:
        state = self.actions.state
        return render(self.template, self.actions.say, state=state, **self.values(state))
