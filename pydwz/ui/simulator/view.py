"""The simulator in the site. Only the settings and the further charts wait for Panel."""

from __future__ import annotations

from functools import partial

from pydwz.text import Language
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.tabs import Tabs
from pydwz.ui.kit.view import View
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.figures import TITLES, render_part, render_result
from pydwz.ui.simulator.laboratory.state import PLACE
from pydwz.ui.simulator.presets import PRESETS, chosen
from pydwz.ui.simulator.state import State

SLOTS = {
    "settings": "pydwz.ui.simulator.controls:settings",
    "charts": "pydwz.ui.simulator.gallery:create",
}


class SettingsTabs(Tabs):
    """The laboratory and a model's tab share its settings, so no tab may lead to earlier ones."""

    def __init__(self, page: Page, state: State) -> None:
        super().__init__(page)
        self._state = state

    def links(self) -> dict[str, str]:
        keys = self._keys
        keys["laboratory"] = {key: text for key, text in keys["laboratory"].items() if key in PLACE}
        if self.shown == "laboratory":
            keys |= {model: form.address() for model, form in self._state.forms.items()}
        return super().links()


def create(page: Page) -> View:
    actions = SimulatorActions(page, page.kept(State))
    values = {
        "tabs": SettingsTabs(page, actions.state),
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
