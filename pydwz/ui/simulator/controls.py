"""The simulator's presets and settings as Panel widgets."""

from __future__ import annotations

from typing import Any

import panel as pn

from pydwz.sim.job import COMPARE
from pydwz.sim.settings import RULE_SET, SETTINGS, Choice, Number, Setting, written
from pydwz.text import Language
from pydwz.ui.kit.panes import Html, column
from pydwz.ui.kit.templates import macros
from pydwz.ui.kit.widgets import button, describe, widget
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.form import ALL_SETTINGS, GROUPS
from pydwz.ui.simulator.presets import PRESETS, chosen

# For each slider: its usual end, its step, and its unit with that unit's size.
SLIDERS = {"gap": (600, 10, "", 1), "turnover": (50, 1, "%", 0.01)}


def presets(actions: SimulatorActions) -> pn.Column:
    say, sentence = actions.say, Html()
    buttons = {
        name: button(say.text(each.title), actions.bind("choose_preset", preset=name), "sim-preset")
        for name, each in PRESETS.items()
    }

    def show() -> None:
        current = chosen(actions.state.form.job)
        for name, each in buttons.items():
            describe(each, say.text(PRESETS[name].sentence), aria_pressed=name == current)
        own = say("Deine eigenen Einstellungen.", "Your own settings.")
        words = PRESETS[current].sentence if current else own
        sentence.put(macros("simulator/parts.html", say).sentence(words))

    actions.page.watch(actions.state, show, "form")
    choices = column(*buttons.values(), classes="sim-presets")
    return column(Html(render_part("question", say)), choices, sentence, classes="card sim-ask")


def settings(actions: SimulatorActions) -> pn.Column:
    say, state = actions.say, actions.state
    fold = button(say("Alle Einstellungen", "All settings"), actions.bind("fold_settings"), "fold")
    folded = column()

    def show() -> None:
        describe(fold, aria_expanded=state.shows_all_settings)
        if state.shows_all_settings and not folded.objects:
            folded.objects = _all_settings(actions)
        folded.visible = state.shows_all_settings

    actions.page.watch(state, show, "shows_all_settings")
    title = _heading(say("Selbst drehen", "Try it yourself"), say)
    return column(title, _main_settings(actions), fold, folded, classes="card sim-controls")


def _heading(words: str, say: Language) -> Html:
    return Html(macros("simulator/parts.html", say).heading(words))


def _options(choice: Choice, say: Language) -> dict[str, str]:
    return {say.text(words): name for name, words in choice.options.items()}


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
            value = round(form.number(key) / size)
            sliders[key].param.update(end=max(end, value), value=value)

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
    say, keys = actions.say, " ".join(GROUPS.values()).split()
    controls = {key: _control(actions, key, ALL_SETTINGS[key]) for key in keys}

    def show() -> None:
        form = actions.state.form
        values = form.shown(say)
        for key, control in controls.items():
            setting, value = ALL_SETTINGS[key], values[key]
            if isinstance(setting, Number):
                control.value = value
                is_wrong = form.error is not None and form.error.field == key
                low, high = written(setting.low, say), written(setting.high, say)
                note = say.text(form.error.text) if is_wrong else f"{low} {say('bis', 'to')} {high}"
                # A phone's number pad has no minus sign.
                pad = "text" if setting.low < 0 else "numeric" if setting.whole else "decimal"
                describe(control, note, aria_invalid=is_wrong, inputmode=pad)
            elif not isinstance(setting, Choice):
                control.value = value == "on"
            elif value in setting.options:
                control.value = value

    actions.page.watch(actions.state, show, "form")
    return [
        part
        for title, members in GROUPS.items()
        for part in (
            _heading(say.text(title), say),
            column(*map(controls.get, members.split()), classes="sim-grid"),
        )
    ]
