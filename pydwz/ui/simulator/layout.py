"""The simulator as a Panel app: a question, its answer as it is computed, and what lies deeper.

The settings stand above all that changes its height, so that nothing moves under a finger.
"""

from __future__ import annotations

from typing import Any

import panel as pn

from pydwz.sim.analysis.facts import against_facts
from pydwz.sim.analysis.points_balance import ITEMS
from pydwz.sim.model.settings import SETTINGS
from pydwz.sim.studies import assumptions
from pydwz.ui.kit.panes import Html, column
from pydwz.ui.simulator import controls
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.gallery import Gallery
from pydwz.ui.simulator.laboratory import hosted
from pydwz.ui.simulator.pieces import (
    choice,
    on_demand,
    save_button,
    shown_while,
    site_buttons,
    start_button,
    words,
)


def create(actions: SimulatorActions) -> pn.Column:
    say, state = actions.say, actions.state
    state.has_controls = True
    pages = {
        "federation": (say("Verband", "Federation"), ""),
        "club": (say("Verein", "Club"), ""),
        "lab": (say("Labor", "Lab"), ""),
    }

    def page() -> str:
        return "lab" if state.shows_laboratory else str(state.form.model)

    # The site draws the laboratory without Panel.
    laboratory = on_demand(
        actions,
        lambda _: [hosted.create(actions.laboratory)],
        lambda: state.shows_laboratory and not actions.page.in_site,
        "shows_laboratory",
    )
    return column(
        choice(actions, "choose_page", pages, page, "sim-pages"),
        on_demand(actions, _simulation, lambda: not state.shows_laboratory, "shows_laboratory"),
        laboratory,
    )


def _simulation(actions: SimulatorActions) -> list[Any]:
    say, gallery = actions.say, Gallery(actions.page, actions.state)
    verdict = words(actions, "verdict", "form phase share results")
    real: dict[str, Any] = {"against_facts": against_facts, "assumptions": assumptions}
    cards = column(
        controls.question(actions),
        column(verdict, controls.next_step(actions), classes="card sim-verdict"),
        gallery.lead,
        words(actions, "reality", "phase", "card sim-reality", **real),
        gallery.rest,
        _measures(actions),
        _contributions(actions),
        Html(render_part("guide", say), "card sim-guide"),
        classes="simulator",
    )
    return [cards]


def _contributions(actions: SimulatorActions) -> pn.Column:
    bars = words(actions, "gains", "gains shares notes", settings=SETTINGS)
    offer = actions.say("Beiträge berechnen", "Work out the contributions")
    card = column(bars, start_button(actions, offer, "gains"), classes="card sim-contributions")
    return shown_while(actions, card, lambda: bool(actions.state.form.job), "form")


def _measures(actions: SimulatorActions) -> pn.Column:
    say, state = actions.say, actions.state
    tables = words(actions, "measures", "phase", items=ITEMS)
    groups = save_button(actions, "groups", say("Gruppen als CSV", "Groups as CSV"))
    seasons = save_button(actions, "simulation", say("Als CSV speichern", "Save as CSV"))
    outputs = seasons, groups, *site_buttons(actions, "copy_link", "print")
    card = column(tables, column(*outputs, classes="in-a-row"), classes="card sim-details")
    shown_while(actions, groups, lambda: state.form.model == "federation", "form")
    return shown_while(actions, card, lambda: state.phase == "finished", "phase")
