"""The simulator as a Panel app: a question, its answer as it is computed, and what lies deeper.

The settings stand above all that changes its height, so that nothing moves under a finger.
"""

from __future__ import annotations

from itertools import groupby
from typing import Any

import panel as pn

from pydwz.sim import assumptions
from pydwz.sim.facts import against_facts
from pydwz.sim.findings import MEASURES, QUESTIONS
from pydwz.sim.ledger import ITEMS
from pydwz.sim.settings import SETTINGS
from pydwz.ui.kit.panes import Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, describe, widget
from pydwz.ui.simulator import controls, tools
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_part, shown_findings
from pydwz.ui.simulator.gallery import Gallery
from pydwz.ui.simulator.pieces import on_demand, save_button, site_buttons, start_button


def create(actions: SimulatorActions) -> pn.Column:
    state = actions.state
    return column(
        _pages(actions),
        on_demand(actions, _simulation, lambda: not state.shows_findings, "shows_findings"),
        on_demand(actions, _findings, lambda: state.shows_findings, "shows_findings"),
    )


def _pages(actions: SimulatorActions) -> pn.Column:
    say, state = actions.say, actions.state
    titles = {
        "federation": say("Verband", "Federation"),
        "club": say("Verein", "Club"),
        "findings": say("Befunde", "Findings"),
    }
    buttons = {
        name: button(title, actions.bind("choose_page", name=name), "sim-preset")
        for name, title in titles.items()
    }

    def show() -> None:
        current = "findings" if state.shows_findings else state.form.model
        for name, each in buttons.items():
            describe(each, aria_pressed=name == current)

    actions.page.watch(state, show, "form", "shows_findings")
    return column(*buttons.values(), classes="sim-pages")


def _simulation(actions: SimulatorActions) -> list[Any]:
    gallery = Gallery(actions.page, actions.state)
    cards = column(
        controls.question(actions),
        _verdict(actions),
        gallery.lead,
        _reality(actions),
        gallery.rest,
        _measures(actions),
        _gains(actions),
        *tools.folds(actions),
        Html(render_part("guide", actions.say), "card sim-guide"),
        classes="simulator",
    )
    return [cards]


def _verdict(actions: SimulatorActions) -> pn.Column:
    words, state = Html(), actions.state

    def show() -> None:
        words.put(render_part("verdict", actions.say, state=state))

    actions.page.watch(state, show, "form", "phase", "share", "results")
    return column(words, controls.next_step(actions), classes="card sim-verdict")


def _reality(actions: SimulatorActions) -> Html:
    state, words = actions.state, Html(classes="card sim-reality")

    def show() -> None:
        facts = state.phase == "finished" and against_facts(state.results[0])
        words.visible = bool(facts)
        if facts:
            rows = assumptions.stored()
            values = {"conclusions": assumptions.CONCLUSIONS, "variations": len(rows)}
            fails = assumptions.exceptions(rows)
            words.put(render_part("reality", actions.say, facts=facts, exceptions=fails, **values))

    actions.page.watch(state, show, "phase")
    return words


def _gains(actions: SimulatorActions) -> pn.Column:
    say, state, bars = actions.say, actions.state, Html()
    offer = say("Beiträge berechnen", "Work out the contributions")
    start = start_button(actions, lambda: "gains", offer, actions.bind("weigh_rules_or_cancel"))

    def show() -> None:
        bars.put(render_part("gains", say, state=state, settings=SETTINGS))

    actions.page.watch(state, show, "gains", "shares", "notes")
    return column(bars, start, classes="card sim-contributions")


def _measures(actions: SimulatorActions) -> pn.Column:
    say, state, tables = actions.say, actions.state, Html()
    groups = save_button(actions, "groups", say("Gruppen als CSV", "Groups as CSV"))
    seasons = save_button(actions, "simulation", say("Als CSV speichern", "Save as CSV"))
    outputs = seasons, groups, *site_buttons(actions, "copy_link", "print")
    card = column(tables, column(*outputs, classes="in-a-row"), classes="card sim-details")

    def show() -> None:
        card.visible = state.phase == "finished"
        if card.visible:
            groups.visible = state.form.model == "federation"
            tables.put(render_part("measures", say, result=state.results[0], items=ITEMS))

    actions.page.watch(state, show, "phase")
    return card


def _findings(actions: SimulatorActions) -> list[Any]:
    say, state, answer, tables = actions.say, actions.state, Html(), Html()
    options = {say.text(words): name for name, words in QUESTIONS.items()}
    question = widget(
        pn.widgets.RadioBoxGroup, "", actions.bind("choose_question"), options=options
    )
    offer = say("Hier nachrechnen", "Compute it here")
    start = start_button(
        actions, lambda: state.question, offer, actions.bind("reproduce_or_cancel")
    )
    save = save_button(actions, "findings", say("Befunde als CSV", "Findings as CSV"))

    def show() -> None:
        wanted, found = shown_findings(state.question), state.found
        is_done = all(finding in found for finding in wanted)
        agreement = is_done and (sum(each.agrees(found[each]) for each in wanted), len(wanted))
        answer.put(
            render_part("answer", say, state=state, question=state.question, agreement=agreement)
        )
        groups = groupby(wanted, lambda finding: finding.group)
        tables.put(render_part("findings", say, groups=groups, found=found, measures=MEASURES))
        start.visible, save.visible = not is_done, bool(found)
        question.value = state.question

    actions.page.watch(state, show, "question", "found", "shares")
    lead = Html(macros("simulator/parts.html", say).findings_lead())
    outputs = column(save, *site_buttons(actions, "print"), classes="in-a-row")
    return [column(lead, question, answer, start, tables, outputs, classes="card sim-published")]
