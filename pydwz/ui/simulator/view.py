"""The simulator in the site: its first answer, then one Panel part, which pydwz/app.py shares."""

from __future__ import annotations

from pydwz.ui.kit.page import Page
from pydwz.ui.kit.view import View
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.state import State


def create(page: Page) -> View:
    actions = SimulatorActions(page, page.kept(State))
    answer = ""

    def values(state: State) -> dict[str, object]:
        nonlocal answer
        if not state.has_controls:
            answer = render_part("verdict", page.say, state=state)
        return {"answer": answer, "laboratory": actions.laboratory}

    return View("simulator/view.html", actions, values, {"app": "pydwz.ui.simulator.layout:create"})
