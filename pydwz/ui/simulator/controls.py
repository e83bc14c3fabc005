"""The simulator's settings as Panel widgets."""

from __future__ import annotations

from functools import partial
from typing import Any

import panel as pn

from pydwz.sim.model.job import COMPARE
from pydwz.sim.model.relevance import KINDS, kind
from pydwz.sim.model.settings import RULE_SET, SETTINGS, Choice, Number, Setting, written
from pydwz.text import Language
from pydwz.ui.kit.panes import Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, describe, widget
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.form import GROUPS
from pydwz.ui.simulator.pieces import fold, on_demand, words

# For each slider: its usual end, its step, and its unit with that unit's size.
SLIDERS = {"gap": (1000, 10, "", 1), "turnover": (50, 1, "%", 0.01)}


def settings(actions: SimulatorActions) -> pn.Column:
    """The run's status stays in view beside them."""
    say, status = actions.say, words(actions, "status", "form phase share")
    every = fold(actions, "all", say("Alle Einstellungen", "All settings"), _each_model)
    reset = button(say("Alles auf Vorgabe", "Back to the defaults"), actions.bind("reset"), "short")
    buttons = column(reset, classes="in-a-row")
    if actions.page.in_site:
        buttons.append(
            button(say("Link kopieren", "Copy link"), actions.bind("copy_link"), "short")
        )
    foot = column(status, next_step(actions), classes="sim-status")
    return column(_main_settings(actions), every, buttons, foot, classes="sim-controls")


def next_step(actions: SimulatorActions) -> pn.widgets.Button:
    state, made = actions.state, button("", actions.bind("take_next_step"), "short")

    def show() -> None:
        step = state.next_step
        made.param.update(visible=bool(step), label=actions.say.text(step) if step else made.label)

    actions.page.watch(state, show, "phase", "form")
    return made


def _each_model(actions: SimulatorActions) -> list[Any]:
    def is_shown(model: str) -> bool:
        return bool(actions.state.form.model == model)

    return [
        on_demand(actions, _all_settings, partial(is_shown, model), "form")
        for model in ("club", "federation")
    ]


def _options(setting: Choice, say: Language) -> dict[str, str]:
    return {say.text(label): name for name, label in setting.options.items()}


def _main_settings(actions: SimulatorActions) -> pn.Column:
    say, names = actions.say, _options(RULE_SET, actions.say)
    rules, compare = _control(actions, "rules", RULE_SET), _control(actions, "compare", COMPARE)
    sliders = {
        key: widget(
            pn.widgets.IntSlider,
            say.text(SETTINGS[key].label) + (unit and f" in {unit}"),
            actions.bind("slide", key=key, unit=unit),
            step=step,
            tooltips=False,
        )
        for key, (_, step, unit, _) in SLIDERS.items()
    }

    def show() -> None:
        form = actions.state.form
        own = {} if form.rule_set else {say("Eigene Regeln", "Your own rules"): ""}
        rules.param.update(options=own | names, value=form.rule_set)
        other = form.shown(say)["compare"]
        compare.param.update(
            options={say("Kein Vergleich", "Nothing"): ""} | names,
            value=other if other in COMPARE.options else "",
        )
        for key, (end, _, _, size) in SLIDERS.items():
            sliders[key].visible = key in form.settings
            if key in form.settings:
                value, idle = round(form.number(key) / size), key in form.idle
                sliders[key].param.update(end=max(end, value), value=value, disabled=idle)

    actions.page.watch(actions.state, show, "form")
    return column(rules, compare, *sliders.values(), classes="sim-main")


def _control(actions: SimulatorActions, key: str, setting: Setting) -> Any:
    say, change = actions.say, actions.bind("change_setting", key=key)
    label = say.text(setting.label)
    if isinstance(setting, Choice):
        return widget(pn.widgets.Select, label, change, options=_options(setting, say))
    if isinstance(setting, Number):
        placeholder = say("aus", "off") if setting.optional else ""
        return widget(pn.widgets.TextInput, label, change, placeholder=placeholder)
    return widget(pn.widgets.Checkbox, label, change)


def _all_settings(actions: SimulatorActions) -> list[Any]:
    """Those of the model that is open now."""
    say, model, settings = actions.say, actions.state.form.model, actions.state.form.settings
    made: dict[str, Any] = {}
    parts: list[Any] = []
    for title, keys in GROUPS.items():
        group = {k: _control(actions, k, settings[k]) for k in keys.split() if k in settings}
        parts.append(Html(macros("simulator/parts.html", say).heading(title)))
        parts.append(column(*group.values(), classes="sim-grid"))
        made |= group

    def show() -> None:
        form = actions.state.form
        if form.model != model:
            return
        values = form.shown(say)
        for key, control in made.items():
            setting, value, is_wrong = settings[key], values[key], form.blamed == key
            note, attributes = say.text(KINDS[kind(key)]), {}
            if isinstance(setting, Number):
                control.value = value
                note += f" · {written(setting.low, say)} {say('bis', 'to')} "
                note += written(setting.high, say)
                # A phone's number pad has no minus sign.
                pad = "text" if setting.low < 0 else "numeric" if setting.whole else "decimal"
                attributes = {"inputmode": pad}
            elif not isinstance(setting, Choice):
                control.value = value == "on"
            elif value in setting.options:
                control.value = value
            control.disabled = key in form.idle and not is_wrong
            if reason := form.error.text if is_wrong else form.idle.get(key):
                note = say.text(reason)
            describe(control, note, aria_invalid=is_wrong, **attributes)

    actions.page.watch(actions.state, show, "form")
    return parts
