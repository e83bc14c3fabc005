"""The Panel sliders. Until they have loaded, native ones stand in their slots."""

from __future__ import annotations

from functools import partial

import panel as pn
from panel.viewable import Viewable

from pydwz.ui.future.actions import FutureActions
from pydwz.ui.future.dials import KEYS, Dial, dial
from pydwz.ui.kit.widgets import describe, widget


def _slider(key: str, actions: FutureActions) -> Viewable:
    state = actions.state
    slider = widget(
        pn.widgets.IntSlider,
        "",
        actions.bind("slide", key=key),
        tooltips=False,
        show_value=False,
        css_classes=["future-slider"],
    )

    def now() -> Dial | None:
        opened, scenario = state.opened, state.scenario
        return dial(key, opened, scenario, actions.say) if opened and scenario else None

    def place() -> None:
        if found := now():
            slider.param.update(
                label=found.label,
                start=found.low,
                end=found.high,
                step=found.step,
                value=found.value,
            )

    def speak() -> None:
        if found := now():
            describe(slider, aria_valuetext=found.words)

    # The scenario lags behind the finger, and must not pull the handle back.
    actions.page.watch(state, place, "opened")
    actions.page.watch(state, speak, "future")
    return slider


strength, learning, games, target = (partial(_slider, key) for key in KEYS)
