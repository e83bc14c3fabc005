"""The folds below the charts: a player list, the user's own events, a sweep and the search."""

from __future__ import annotations

from typing import Any

import panel as pn

from pydwz.sim import report
from pydwz.sim.real_games import LEFT_OUT
from pydwz.sim.search import LADDERS
from pydwz.sim.settings import shown, written
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.panes import FLUSH, Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, describe, widget
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.bars import Bars
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.pieces import fold, save_button, start_button


def folds(actions: SimulatorActions) -> list[pn.Column]:
    say = actions.say
    parts = [
        ("list", say("Mit einer Spielerliste beginnen", "Start from a player list"), _list),
        ("gaps", say("Stimmen die Abstände?", "Are the gaps right?"), _gaps),
        ("sweep", say("Eine Einstellung durchprobieren", "Sweep a setting"), _sweep),
        ("search", say("Welche Konstanten halten die Skala?", "Which constants hold it?"), _search),
    ]
    return [fold(actions, *part) for part in parts if actions.page.in_site or part[0] != "gaps"]


def _words(actions: SimulatorActions, template: str, *names: str, **values: object) -> Html:
    words, state = Html(), actions.state

    def show() -> None:
        words.put(render_part(template, actions.say, state=state, **values))

    actions.page.watch(state, show, "notes", *names)
    return words


def _list(actions: SimulatorActions) -> list[Any]:
    page, say = actions.page, actions.say
    words = _words(actions, "list", in_site=page.in_site)
    if page.in_site:
        label = say("Die gespeicherte Liste nehmen", "Use the list kept on this device")
        return [words, button(label, actions.bind("take_kept_list"), "short")]

    def take(event: Any) -> None:
        page.spawn(actions.perform("take_files", files=[File("", event.new)]))

    return [words, widget(pn.widgets.FileInput, say("Spielerliste", "Player list"), take)]


def _gaps(actions: SimulatorActions) -> list[Any]:
    label = actions.say("Meine Turniere messen", "Measure my events")
    start = button(label, actions.bind("measure_gaps"), "short main")
    return [start, _words(actions, "gaps", "calibration", left_out=LEFT_OUT)]


def _search(actions: SimulatorActions) -> list[Any]:
    label = actions.say("Konstanten suchen", "Search the constants")
    start = start_button(actions, lambda: "search", label, actions.bind("search_or_cancel"))
    watched = "shares", "confirmation"
    return [start, _words(actions, "search", *watched, constants=LADDERS, written=written)]


def _sweep(actions: SimulatorActions) -> list[Any]:
    say, state, page = actions.say, actions.state, actions.page
    values: Any = pn.widgets.TextInput(label=say("Werte", "Values"), **FLUSH)  # type: ignore[no-untyped-call]
    describe(values, say("Mit Semikolon getrennt", "Separated by semicolons"))

    def suggest(_: object = None) -> None:
        values.value = values.value_input = state.form.suggestion(key.value, say)

    key: Any = widget(pn.widgets.Select, say("Einstellung", "Setting"), suggest)

    def offer() -> None:
        if job := state.form.job:
            settings = job.scenario.settings.items()
            keys = {say.text(each.label): k for k, each in settings if k not in state.form.idle}
            chosen = next(k for k in (key.value, "t", "spread") if k in keys.values())
            key.param.update(options=keys, value=chosen)

    def start(_: object) -> None:
        # `value` may lag behind a click.
        page.spawn(actions.perform("sweep_or_cancel", key=key.value, values=values.value_input))

    course, parts = Html(), macros("simulator/parts.html", say)
    page.watch(state, offer, "form")
    page.watch(state, lambda: course.put(parts.course(state, "sweep")), "shares", "notes")
    go = start_button(actions, lambda: "sweep", say("Durchrechnen", "Run the sweep"), start)
    return [column(key, values, classes="sim-main"), go, course, _swept(actions)]


def _swept(actions: SimulatorActions) -> pn.Column:
    say, state, bars = actions.say, actions.state, Bars(actions.say)

    def draw(_: object = None) -> None:
        if not (state.swept and outcome.value):
            return
        sweep, name = state.sweep, outcome.value
        setting = sweep.job.scenario.settings[sweep.key]
        points = sweep.points(state.swept)
        bars.show_estimates({shown(setting, p.value, say): p.measures[name] for p in points}, name)
        caption = say("Der Strich ist der 95-%-Bereich.", "The thin line is the 95 % interval.")
        bars.chart.describe(caption, title=f"{say.text(setting.label)}: {outcome_name(name)}")
        varied = say("Davon abweichend", "Varied from that")
        bars.name(f"{sweep.job.description(say)} · {varied}: {say.text(setting.label)}")

    def outcome_name(name: str) -> str:
        return say.text(report.LABELS[name])

    def show() -> None:
        holder.visible = bool(state.swept)
        if state.swept:
            names = state.sweep.outcomes
            chosen = outcome.value if outcome.value in names else names[0]
            outcome.param.update(options={outcome_name(n): n for n in names}, value=chosen)
            draw()

    outcome: Any = widget(pn.widgets.Select, say("Messwert", "Measure"), draw)
    save = save_button(actions, "sweep", say("Reihe als CSV", "Sweep as CSV"))
    holder = column(outcome, bars.chart.layout, save)
    actions.page.watch(state, show, "swept")
    return holder
