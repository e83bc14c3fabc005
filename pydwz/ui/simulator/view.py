"""The simulator in the site. Only the settings and the further charts wait for Panel."""

from __future__ import annotations

from functools import partial

from pydwz.text import Language
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.tabs import Tabs
from pydwz.ui.kit.view import View
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import TITLES, render_part, render_result
from pydwz.ui.simulator.presets import PRESETS, chosen
from pydwz.ui.simulator.state import State

SLOTS = {
    "settings": "pydwz.ui.simulator.controls:settings",
    "charts": "pydwz.ui.simulator.gallery:create",
}


def create(page: Page) -> View:
    actions = SimulatorActions(page, page.kept(State))
    values = {
        "tabs": Tabs(page),
        "laboratory": actions.laboratory,
        "part": partial(render_result, say=page.say, state=actions.state),
        "guide": render_part("guide", page.say),
        "titles": TITLES,
        "presets": PRESETS,
        "chosen": chosen,
    }
    return View("simulator/view.html", actions, lambda _: values, SLOTS)


def first_drawing(say: Language) -> str:
    """For the build, once `opening.FILE` is written: what a link without settings shows."""
    view = create(Page(say))
    assert isinstance(view.actions, SimulatorActions)
    view.actions.follow_link({})
    return view.html()
