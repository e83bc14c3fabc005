"""The folds below the charts: a player list, the user's own events, a sweep and the search."""

from __future__ import annotations

from typing import Any

import panel as pn

from pydwz.sim.analysis import report
from pydwz.sim.model.settings import written
from pydwz.sim.real_games import LEFT_OUT
from pydwz.sim.studies.search import LADDERS
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.panes import FLUSH, column
from pydwz.ui.kit.widgets import button, describe, widget
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.bars import SweepChart
from pydwz.ui.simulator.pieces import fold, save_button, start_button, words


def folds(actions: SimulatorActions) -> list[pn.Column]:
    say = actions.say
    parts = [
        ("list", say("Mit einer Spielerliste beginnen", "Start from a player list"), _list),
        ("gaps", say("Stimmen die Abstände?", "Are the gaps right?"), _gaps),
        ("sweep", say("Eine Einstellung durchprobieren", "Sweep a setting"), _sweep),
        ("search", say("Welche Konstanten halten die Skala?", "Which constants hold it?"), _search),
    ]
    return [fold(actions, *part) for part in parts if actions.page.in_site or part[0] != "gaps"]


def _list(actions: SimulatorActions) -> list[Any]:
    page, say = actions.page, actions.say
    lead = words(actions, "list", "notes", in_site=page.in_site)
    if page.in_site:
        label = say("Die gespeicherte Liste nehmen", "Use the list kept on this device")
        return [lead, button(label, actions.bind("take_kept_list"), "short")]

    def take(event: Any) -> None:
        page.spawn(actions.perform("take_files", files=[File("", event.new)]))

    return [lead, widget(pn.widgets.FileInput, say("Spielerliste", "Player list"), take)]


def _gaps(actions: SimulatorActions) -> list[Any]:
    label = actions.say("Meine Turniere messen", "Measure my events")
    start = button(label, actions.bind("measure_gaps"), "short main")
    return [start, words(actions, "gaps", "notes calibration", left_out=LEFT_OUT)]


def _search(actions: SimulatorActions) -> list[Any]:
    label = actions.say("Konstanten suchen", "Search the constants")
    result = words(actions, "search", "notes shares confirmation", ladders=LADDERS, written=written)
    return [start_button(actions, label, "search"), result]


def _sweep(actions: SimulatorActions) -> list[Any]:
    say, state = actions.say, actions.state
    key: Any = widget(
        pn.widgets.Select, say("Einstellung", "Setting"), actions.bind("choose_sweep")
    )
    values: Any = pn.widgets.TextInput(label=say("Werte", "Values"), **FLUSH)  # type: ignore[no-untyped-call]
    # `value` may lag behind a click.
    values.param.watch(actions.bind("type_sweep"), "value_input")
    values.param.watch(actions.bind("restart", name="sweep"), "enter_pressed")
    describe(values, say("Mit Semikolon getrennt", "Separated by semicolons"))

    def show() -> None:
        options = {say.text(state.form.settings[k].label): k for k in state.form.sweepable}
        key.param.update(options=options, value=state.sweep_key)
        values.value = values.value_input = state.sweep_values(say)

    actions.page.watch(state, show, "form", "sweep_choice")
    return [
        column(key, values, classes="sim-main on-screen"),
        start_button(actions, say("Durchrechnen", "Run the sweep"), "sweep"),
        words(actions, "sweep", "shares notes"),
        _swept(actions),
    ]


def _swept(actions: SimulatorActions) -> pn.Column:
    say, state, bars = actions.say, actions.state, SweepChart(actions.say)

    def draw(_: object = None) -> None:
        if state.swept and outcome.value:
            bars.draw_sweep(state.sweep, state.swept, outcome.value)

    def show() -> None:
        holder.visible = bool(state.swept)
        if state.swept:
            # A select keeps its value if that is still offered, and else takes the first.
            outcome.options = {say.text(report.LABELS[name]): name for name in state.sweep.outcomes}
            draw()

    outcome: Any = widget(pn.widgets.Select, say("Messwert", "Measure"), draw)
    save = save_button(actions, "sweep", say("Reihe als CSV", "Sweep as CSV"))
    holder = column(column(outcome, classes="on-screen"), bars.layout, save)
    actions.page.watch(state, show, "swept")
    return holder
