"""Small Panel parts that the simulator's layouts share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any, TypeVar

import panel as pn

from pydwz.ui.kit.panes import Html, column
from pydwz.ui.kit.widgets import button, describe
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_result

Build = Callable[[SimulatorActions], list[Any]]
Part = TypeVar("Part")


def words(
    actions: SimulatorActions, template: str, on: str, classes: str = "", **values: object
) -> Html:
    """A template of the state, drawn afresh when one of the parameters named in `on` changes."""
    pane = Html(classes=classes)

    def show() -> None:
        markup = render_result(template, actions.say, state=actions.state, **values).strip()
        # Hidden, it keeps what it had, and with that what the user has unfolded.
        if markup:
            pane.put(markup)
        pane.visible = bool(markup)

    actions.page.watch(actions.state, show, *on.split())
    return pane


def shown_while(actions: SimulatorActions, part: Part, wanted: Callable[[], bool], on: str) -> Part:
    actions.page.watch(actions.state, lambda: setattr(part, "visible", wanted()), on)
    return part


def on_demand(
    actions: SimulatorActions, build: Build, wanted: Callable[[], bool], on: str
) -> pn.Column:
    """Shown while it is `wanted`, and built only then, so that it does not delay the start."""
    holder = column()

    def show() -> None:
        holder.visible = wanted()
        if holder.visible and not holder.objects:
            holder.objects = build(actions)

    actions.page.watch(actions.state, show, on)
    return holder


def fold(
    actions: SimulatorActions, name: str, title: str, build: Build, classes: str = ""
) -> pn.Column:
    state, handle = actions.state, button(title, actions.bind("fold", name=name), "unfolds")
    actions.page.watch(
        state, lambda: describe(handle, aria_expanded=name in state.unfolded), "unfolded"
    )
    body = on_demand(actions, build, lambda: name in state.unfolded, "unfolded")
    return column(handle, body, classes=classes)


def choice(
    actions: SimulatorActions,
    action: str,
    titles: Mapping[str, str],
    chosen: Callable[[], str | None],
) -> pn.Column:
    """A button for each name. That of the `chosen` one stands out."""
    buttons = {
        name: button(title, actions.bind(action, name=name), "short")
        for name, title in titles.items()
    }

    def show() -> None:
        current = chosen()
        for name, made in buttons.items():
            made.css_classes = ["short", "main"] if name == current else ["short"]

    actions.page.watch(actions.state, show, "form", "shows_laboratory")
    return column(*buttons.values(), classes="in-a-row")


def start_button(actions: SimulatorActions, offer: str, name: str) -> pn.widgets.Button:
    """It cancels while the experiment of that `name` runs."""
    state = actions.state

    def press(event: Any) -> None:
        actions.bind("cancel" if name in state.shares else "restart", name=name)(event)

    made = button(offer, press, "short main")

    def show() -> None:
        is_running = name in state.shares
        made.label = actions.say("Abbrechen", "Cancel") if is_running else offer

    actions.page.watch(state, show, "shares")
    return made


def save_button(actions: SimulatorActions, table: str, label: str) -> Any:
    return pn.widgets.FileDownload(  # type: ignore[no-untyped-call]
        callback=lambda: BytesIO(actions.spreadsheet(table)),
        filename=f"pydwz-{table}.csv",
        label=label,
    )
