"""Small Panel parts that the simulator's cards share."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from typing import Any

import panel as pn

from pydwz.ui.kit.panes import column
from pydwz.ui.kit.widgets import button, describe
from pydwz.ui.simulator.actions import SimulatorActions

Build = Callable[[SimulatorActions], list[Any]]


def on_demand(
    actions: SimulatorActions, build: Build, wanted: Callable[[], bool], *names: str
) -> pn.Column:
    """Shown while it is `wanted`, and built only then, so that it does not delay the start."""
    holder = column()

    def show() -> None:
        holder.visible = wanted()
        if holder.visible and not holder.objects:
            holder.objects = build(actions)

    actions.page.watch(actions.state, show, *names)
    return holder


def fold(
    actions: SimulatorActions, name: str, title: str, build: Build, classes: str = "card sim-fold"
) -> pn.Column:
    state, handle = actions.state, button(title, actions.bind("fold", name=name), "fold")
    actions.page.watch(
        state, lambda: describe(handle, aria_expanded=name in state.unfolded), "unfolded"
    )
    body = on_demand(actions, build, lambda: name in state.unfolded, "unfolded")
    body.css_classes = ["sim-unfolded"]
    return column(handle, body, classes=classes)


def start_button(
    actions: SimulatorActions, name: Callable[[], str], offer: str, start: Callable[[Any], None]
) -> pn.widgets.Button:
    """It cancels while the experiment of that `name` runs."""
    made = button(offer, start, "short main")

    def show() -> None:
        made.label = actions.say("Abbrechen", "Cancel") if name() in actions.state.shares else offer

    actions.page.watch(actions.state, show, "shares", "question")
    return made


def save_button(actions: SimulatorActions, table: str, label: str) -> Any:
    if actions.page.in_site:
        return button(label, actions.bind("save_table", table=table), "short")
    return pn.widgets.FileDownload(  # type: ignore[no-untyped-call]
        callback=lambda: BytesIO(actions.spreadsheet(table)),
        filename=f"pydwz-{table}.csv",
        label=label,
    )


def site_buttons(actions: SimulatorActions, *names: str) -> list[Any]:
    """Only the site has a link and a printer."""
    say = actions.say
    labels = {"copy_link": say("Link kopieren", "Copy link"), "print": say("Drucken", "Print")}
    return [button(labels[n], actions.bind(n), "short") for n in names if actions.page.in_site]
