"""The further charts, as Bokeh figures that can be tapped and saved."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial

import panel as pn

from pydwz.sim import Result
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.panes import column
from pydwz.ui.simulator import bars, charts
from pydwz.ui.simulator.actions import SimulatorActions
from pydwz.ui.simulator.picture import Picture
from pydwz.ui.simulator.state import State

CHARTS: dict[str, tuple[type[Picture], ...]] = {
    "club": (charts.LevelChart, bars.Waterfall, charts.SlopeChart, charts.FieldChart),
    "federation": (bars.AgeChart, bars.RatingChart, charts.CalibrationChart, bars.Waterfall),
}


def create(actions: SimulatorActions) -> pn.Column:
    return Gallery(actions.page, actions.state).layout


class Gallery:
    """During a run the last charts stay, faded and not to be saved, so the page does not jump."""

    def __init__(self, page: Page, state: State) -> None:
        self._page, self._state = page, state
        self._pictures: dict[type[Picture], Picture] = {}
        self.layout = column(classes="sim-charts")
        page.watch(state, self._show, "phase", "form")

    def _show(self) -> None:
        phase = self._state.phase
        self._page.cancel("charts")
        self.layout.visible = phase in ("running", "finished")
        self.layout.css_classes = ["sim-charts", "sim-stale"]
        if phase == "finished":
            self._page.spawn(self._draw_all(self._state.results), "charts")

    async def _draw_all(self, results: Sequence[Result]) -> None:
        kinds: list[type[Picture]] = [charts.DriftChart, *CHARTS[results[0].scenario.model]]
        for kind in kinds:
            await asyncio.sleep(0)
            self._page.show(partial(self._draw, kind, results))
        self._page.show(partial(self._hang, kinds))

    def _draw(self, kind: type[Picture], results: Sequence[Result]) -> None:
        if kind not in self._pictures:
            self._pictures[kind] = kind(self._page.say)
        if results is self._state.results:
            self._pictures[kind].draw(results)
            self._pictures[kind].name(self._state.form.job.description(self._page.say))

    def _hang(self, kinds: Sequence[type[Picture]]) -> None:
        hung = self.layout.objects
        self.layout.extend(p.layout for p in self._pictures.values() if p.layout not in hung)
        for kind, picture in self._pictures.items():
            picture.layout.visible = kind in kinds
        self.layout.css_classes = ["sim-charts"]
