"""The simulator as a Panel app, for `panel serve` and notebooks, where only widgets can act.

The settings stand above all that changes its height, so that nothing moves under a finger.
"""

from __future__ import annotations

from typing import Any

import panel as pn

from pydwz.ui.kit.panes import column
from pydwz.ui.simulator import controls, gallery
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import TITLES
from pydwz.ui.simulator.laboratory import hosted
from pydwz.ui.simulator.pieces import (
    Build,
    choice,
    fold,
    on_demand,
    save_button,
    shown_while,
    start_button,
    words,
)
from pydwz.ui.simulator.presets import PRESETS, chosen
from pydwz.ui.simulator.state import TABLES


def create(actions: SimulatorActions) -> pn.Column:
    say, state = actions.say, actions.state
    pages = {"federation": "Reform", "club": say("Verein", "Club"), "lab": say("Labor", "Lab")}

    def page() -> str:
        return "lab" if state.shows_laboratory else str(state.form.model)

    def laboratory(_: object) -> list[Any]:
        return [hosted.create(actions.laboratory)]

    return column(
        choice(actions, "choose_page", pages, page),
        on_demand(actions, _model, lambda: not state.shows_laboratory, "shows_laboratory"),
        on_demand(actions, laboratory, lambda: state.shows_laboratory, "shows_laboratory"),
        margin=16,
    )


def _model(actions: SimulatorActions) -> list[Any]:
    say, state = actions.say, actions.state

    def folded(name: str, build: Build) -> pn.Column:
        return fold(actions, name, say.text(TITLES[name]), build)

    titles = {name: say.text(preset.title) for name, preset in PRESETS.items()}
    presets = choice(actions, "choose_preset", titles, lambda: chosen(state.form.job))
    reality = folded("reality", lambda _: [words(actions, "reality", "form phase")])
    return [
        words(actions, "question", "form"),
        shown_while(actions, presets, lambda: state.form.model == "club", "form"),
        folded("settings", lambda _: [controls.settings(actions)]),
        words(actions, "answer", "form phase share results"),
        controls.next_step(actions),
        shown_while(actions, reality, lambda: state.form.model == "federation", "form"),
        folded("charts", lambda _: [gallery.create(actions)]),
        folded("gains", _contributions),
        folded("measures", _measures),
        folded("guide", lambda _: [words(actions, "guide", "form")]),
        words(actions, "source", "form phase"),
    ]


def _contributions(actions: SimulatorActions) -> list[Any]:
    start = start_button(actions, actions.say.text(TITLES["weigh"]), "gains")
    return [words(actions, "gains", "form gains shares notes"), start]


def _measures(actions: SimulatorActions) -> list[Any]:
    say, state = actions.say, actions.state
    saves = {name: save_button(actions, name, say.text(label)) for name, label in TABLES.items()}

    def show() -> None:
        for name, save in saves.items():
            save.visible = name in state.tables

    actions.page.watch(state, show, "form", "phase")
    return [words(actions, "measures", "form phase"), column(*saves.values(), classes="in-a-row")]
