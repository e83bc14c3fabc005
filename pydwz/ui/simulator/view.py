"""The simulator in the site: one Panel part. pydwz/app.py shows the same part elsewhere."""

from __future__ import annotations

from pydwz.ui.kit.page import Page
from pydwz.ui.kit.view import View
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.state import State


def create(page: Page) -> View:
    actions = SimulatorActions(page, page.kept(State))
    return View("simulator/view.html", actions, slots={"app": "pydwz.ui.simulator.layout:create"})
