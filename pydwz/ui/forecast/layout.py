"""The forecast as a Panel part of the Events view."""

from __future__ import annotations

from typing import TYPE_CHECKING

import panel as pn
from markupsafe import Markup

from pydwz.ui.forecast import controls, rendering
from pydwz.ui.forecast.actions import ForecastActions
from pydwz.ui.kit.panes import Html, column

if TYPE_CHECKING:
    from pydwz.ui.events.actions import EventsActions


def create(events: EventsActions) -> pn.Column:
    actions = ForecastActions(events)
    page, say, state = actions.page, actions.say, actions.state
    page.add_styles("forecast")
    chances, notes = Html(), Html()

    def show() -> None:
        chances.put(rendering.chances(state, say))
        notes.put(rendering.players_and_notes(state, say))

    page.watch(state, show)
    title = Html(Markup("<h3>{}</h3>").format(say("Regeln der Tabelle", "Rules of the table")))
    return column(controls.focus(actions), chances, title, controls.settings(actions), notes)
