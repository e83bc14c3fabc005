"""The sentence and the chart at once, and Panel's sliders when it has loaded."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from pydwz.notation.shorthand import write_shorthand
from pydwz.sim.analysis import future_words as words
from pydwz.sim.analysis.future import Future
from pydwz.sim.model.player import PlayerScenario
from pydwz.text import Language
from pydwz.ui.future.actions import FutureActions
from pydwz.ui.future.dials import KEYS, dial
from pydwz.ui.future.fan import fan
from pydwz.ui.future.offers import Stores
from pydwz.ui.future.state import State
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.tabs import Tabs
from pydwz.ui.kit.templates import render
from pydwz.ui.kit.view import View


# The two futures arrive one after the other, and each draws the view again.
@lru_cache(maxsize=1)
def _answer(future: Future, say: Language) -> Markup:
    return render("future/answer.html", say, future=future, fan=fan(future), words=words)


@lru_cache(maxsize=1)
def _wander(opened: PlayerScenario, steady: Future, say: Language) -> Markup:
    past = {"score": words.recent_score(opened), "recent": write_shorthand(opened.recent)}
    return render("future/wander.html", say, scenario=opened, steady=steady, words=words, **past)


def _values(tabs: Tabs, say: Language, state: State) -> dict[str, Any]:
    if not (state.opened and state.scenario and state.future and state.steady):
        return {"tabs": tabs}
    return {
        "tabs": tabs,
        "words": words,
        "answer": _answer(state.future, say),
        "wander": _wander(state.opened, state.steady, say),
        "dials": {key: dial(key, state.opened, state.scenario, say) for key in KEYS},
    }


def create(page: Page, stores: Stores | None = None) -> View:
    return View(
        "future/view.html",
        FutureActions(page, page.kept(State), stores),
        partial(_values, Tabs(page), page.say),
        {key: f"pydwz.ui.future.sliders:{key}" for key in KEYS},
    )
