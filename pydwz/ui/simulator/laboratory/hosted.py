"""The laboratory under `panel serve` and in notebooks, where only widgets can act.

Its words and results are the site's templates.
"""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from typing import Any

import panel as pn

from pydwz.sim.model.settings import MODEL
from pydwz.sim.studies.findings import QUESTIONS
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.panes import FLUSH, Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, widget
from pydwz.ui.simulator.laboratory.actions import Laboratory


def create(lab: Laboratory) -> pn.Column:
    say, state = lab.say, lab.state
    titles = macros("simulator/laboratory/titles.html", say).screens
    screens = {"list": _list, "sweep": _sweep, "search": _search, "findings": _findings}
    options = {titles[name][0]: name for name in screens if name in titles}
    options[say("Befunde", "Findings")] = "findings"

    def choose(event: Any) -> None:
        lab.bind("open", screen=event.new)(event)

    choice: Any = widget(pn.widgets.Select, say("Frage", "Question"), choose, options=options)
    parts = {name: column(*build(lab)) for name, build in screens.items()}

    def show() -> None:
        choice.value = state.screen if state.screen in screens else "list"
        for name, part in parts.items():
            part.visible = name == choice.value

    lab.page.watch(state, show, "screen")
    return column(choice, *parts.values())


def _following(lab: Laboratory, part: Any, **values: Callable[[], object]) -> Any:
    """Keeps each named parameter of a Panel object at what its function gives."""

    def show() -> None:
        if lab.form.job:
            part.param.update({name: value() for name, value in values.items()})

    lab.page.watch(lab.state, show)
    return part


def _words(lab: Laboratory, template: str) -> Html:
    pane = Html()
    lab.page.watch(lab.state, lambda: pane.put(lab.part(template)))
    return pane


def _select(lab: Laboratory, label: str, action: str, options: Any, value: Any) -> Any:
    """`options` gives each value's `Text`."""
    return _following(
        lab,
        widget(pn.widgets.Select, label, lab.bind(action)),
        options=lambda: {lab.say.text(words): name for name, words in options().items()},
        value=value,
    )


def _model(lab: Laboratory) -> Any:
    label = lab.say.text(MODEL.label)
    return _select(lab, label, "choose_model", lambda: MODEL.options, lambda: lab.state.model)


def _start(lab: Laboratory, offer: str, name: Callable[[], str], action: str = "restart") -> Any:
    def runs() -> bool:
        return name() in lab.state.shares

    def press(event: Any) -> None:
        lab.bind("cancel" if runs() else action, name=name())(event)

    cancel = lab.say("Abbrechen", "Cancel")
    return _following(lab, button(offer, press), label=lambda: cancel if runs() else offer)


def _save(lab: Laboratory, table: str, has_rows: Callable[[], object]) -> Any:
    made = pn.widgets.FileDownload(  # type: ignore[no-untyped-call]
        callback=lambda: BytesIO(lab.spreadsheet(table)),
        filename=f"pydwz-{table}.csv",
        label=lab.say("Als CSV speichern", "Save as CSV"),
    )
    return _following(lab, made, visible=lambda: bool(has_rows()))


def _list(lab: Laboratory) -> list[Any]:
    def take(event: Any) -> None:
        lab.page.spawn(lab.perform("take_files", files=[File("", event.new)]))

    def show() -> None:
        question = lab.state.pending and lab.state.pending.question
        answers.objects = [
            button(lab.say.text(words), lab.bind("answer", key=question.key, choice=choice))
            for choice, words in (question.choices if question else {}).items()
        ]

    answers, label = column(), lab.say("Spielerliste", "Player list")
    lab.page.watch(lab.state, show, "pending")
    return [_words(lab, "list"), answers, widget(pn.widgets.FileInput, label, take)]


def _sweep(lab: Laboratory) -> list[Any]:
    say, state = lab.say, lab.state

    def settings() -> dict[str, Any]:
        return {key: setting.label for key, setting in lab.sweepable.items()}

    def measures() -> Any:
        return state.sweep.outcomes if state.sweep else {}

    values: Any = pn.widgets.TextInput(label=say("Werte", "Values"), **FLUSH)  # type: ignore[no-untyped-call]
    # `value` may lag behind a click.
    values.param.watch(lab.bind("type_sweep"), "value_input")
    values.param.watch(lab.bind("start_sweep"), "enter_pressed")
    measure = _select(
        lab, say("Messwert", "Measure"), "choose_measure", measures, lambda: state.measure or None
    )
    return [
        _model(lab),
        _select(
            lab, say("Einstellung", "Setting"), "choose_sweep", settings, lambda: lab.sweep_key
        ),
        _following(lab, values, value=lambda: lab.sweep_values),
        _start(lab, say("Durchrechnen", "Run the sweep"), lambda: "sweep", "start_sweep"),
        _words(lab, "swept"),
        _following(lab, measure, visible=lambda: bool(state.swept)),
        _save(lab, "sweep", lambda: state.swept),
    ]


def _search(lab: Laboratory) -> list[Any]:
    say, state = lab.say, lab.state
    take = button(say("Konstanten übernehmen", "Use these constants"), lab.bind("take_constants"))
    return [
        _model(lab),
        _start(lab, say("Konstanten suchen", "Search the constants"), lambda: "search"),
        _words(lab, "search"),
        _following(
            lab, take, visible=lambda: bool(state.confirmation and state.confirmation.changes)
        ),
    ]


def _findings(lab: Laboratory) -> list[Any]:
    say, state = lab.say, lab.state
    label = say("Befund", "Finding")
    return [
        _select(lab, label, "choose_question", lambda: QUESTIONS, lambda: state.question),
        _start(lab, say("Hier nachrechnen", "Compute it here"), lambda: str(state.question)),
        _words(lab, "findings"),
        _save(lab, "findings", lambda: state.found),
    ]
