"""The forecast as a Panel part of the Events view."""

from __future__ import annotations

from typing import TYPE_CHECKING

import panel as pn

from pydwz.ui.forecast import controls, rendering
from pydwz.ui.forecast.actions import ForecastActions
from pydwz.ui.kit.panes import Html, column

if TYPE_CHECKING:
    from pydwz.ui.events.actions import EventsActions


def create(events: EventsActions) -> pn.Column:
    actions = ForecastActions(events)
    page, state = actions.page, actions.state
    page.add_styles("forecast")
    page.add_styles("forecast-tab")
    panes = lead, main, aside = Html(), Html(), Html()
    assumed, rules = controls.settings(actions)
    second = column(aside, rules, classes="forecast-part")

    def show() -> None:
        for pane, markup in zip(panes, rendering.parts(state, actions.say), strict=True):
            pane.put(markup)
        assumed.visible = rules.visible = state.shown_page == "chances"
        second.visible = state.shown_page != "line-up"

    page.watch(state, show)
    first = column(controls.focus(actions), main, classes="forecast-part")
    return column(lead, assumed, column(first, second, classes="forecast-columns"))
