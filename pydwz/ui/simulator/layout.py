"""The simulator as a Panel app: a question, its answer as it is computed, and what lies deeper."""

from __future__ import annotations

from io import BytesIO
from itertools import groupby
from typing import Any

import panel as pn

from pydwz.sim.findings import MEASURES, QUESTIONS
from pydwz.sim.ledger import ITEMS
from pydwz.sim.settings import SETTINGS
from pydwz.ui.kit.panes import Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, widget
from pydwz.ui.simulator import controls
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_part, shown_findings
from pydwz.ui.simulator.form import description
from pydwz.ui.simulator.gallery import Gallery


def create(actions: SimulatorActions) -> pn.Column:
    verdict, gallery = _verdict(actions), Gallery(actions.page, actions.state)
    return column(
        controls.presets(actions),
        verdict,
        gallery.lead,
        controls.settings(actions),
        gallery.rest,
        _gains(actions),
        _measures(actions),
        _findings(actions),
        Html(render_part("guide", actions.say), "card sim-guide"),
        classes="simulator",
    )


def _verdict(actions: SimulatorActions) -> pn.Column:
    say, state, words = actions.say, actions.state, Html()
    next_step = button("", actions.bind("cancel_or_start"), "short")
    labels = {
        "running": say("Abbrechen", "Cancel"),
        "cancelled": say("Neu starten", "Start again"),
        "refused": say("Zurücksetzen", "Reset"),
    }

    def show() -> None:
        words.put(render_part("verdict", say, state=state))
        next_step.visible = state.phase in labels
        next_step.label = labels.get(state.phase, next_step.label)

    actions.page.watch(state, show, "form", "phase", "share", "results")
    return column(words, next_step, classes="card sim-verdict")


def _gains(actions: SimulatorActions) -> pn.Column:
    say, state, bars = actions.say, actions.state, Html()
    start = button("", actions.bind("weigh_rules_or_cancel"), "short main")
    card = column(bars, start, classes="card sim-contributions")

    def show() -> None:
        is_running = state.gains_share is not None
        bars.put(render_part("gains", say, state=state, settings=SETTINGS))
        offer = say("Beiträge berechnen", "Work out the contributions")
        start.label = say("Abbrechen", "Cancel") if is_running else offer
        start.visible = is_running or state.gains is None
        card.visible = state.form.job is not None

    actions.page.watch(state, show, "form", "gains", "gains_share")
    return card


def _measures(actions: SimulatorActions) -> pn.Column:
    say, state, tables = actions.say, actions.state, Html()
    save = say("Als CSV speichern", "Save as CSV")
    outputs: list[Any]
    if actions.page.in_site:
        outputs = [
            button(say("Link kopieren", "Copy link"), actions.bind("copy_link"), "short"),
            button(save, actions.bind("save_table"), "short"),
            button(say("Drucken", "Print"), actions.bind("print"), "short"),
        ]
    else:
        file = {"filename": "pydwz-simulation.csv", "label": save}
        outputs = [pn.widgets.FileDownload(callback=lambda: BytesIO(actions.spreadsheet()), **file)]  # type: ignore[no-untyped-call]
    card = column(tables, column(*outputs, classes="in-a-row"), classes="card sim-details")

    def show() -> None:
        card.visible = state.phase == "finished"
        if card.visible:
            values = {"items": ITEMS, "settings": description(state.form.job, say)}
            tables.put(render_part("measures", say, result=state.results[0], **values))

    actions.page.watch(state, show, "phase")
    return card


def _findings(actions: SimulatorActions) -> pn.Column:
    say, state, answer, tables = actions.say, actions.state, Html(), Html()
    options = {say.text(words): name for name, words in QUESTIONS.items()}
    question = widget(
        pn.widgets.RadioBoxGroup, "", actions.bind("choose_question"), options=options
    )
    start = button("", actions.bind("reproduce_or_cancel"), "short main")

    def show() -> None:
        wanted, found, share = shown_findings(state.question), state.found, state.found_share
        is_done = share is None and all(finding in found for finding in wanted)
        agreement = is_done and (sum(each.agrees(found[each]) for each in wanted), len(wanted))
        answer.put(
            render_part("answer", say, question=state.question, agreement=agreement, share=share)
        )
        groups = groupby(wanted, lambda finding: finding.group)
        tables.put(render_part("findings", say, groups=groups, found=found, measures=MEASURES))
        offer = say("Hier nachrechnen", "Compute it here")
        start.label = offer if share is None else say("Abbrechen", "Cancel")
        start.visible = not is_done
        question.value = state.question

    actions.page.watch(state, show, "question", "found", "found_share")
    lead = Html(macros("simulator/parts.html", say).findings_lead())
    return column(lead, question, answer, start, tables, classes="card sim-published")
