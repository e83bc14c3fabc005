"""Where the charts hang. Each is made only once it has data, so that none delays the answer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import cached_property, partial

from pydwz.sim import Result
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.panes import column
from pydwz.ui.simulator import bars, charts
from pydwz.ui.simulator.picture import Picture
from pydwz.ui.simulator.state import State

FURTHER: dict[str, tuple[type[Picture], ...]] = {
    "club": (charts.LevelChart, bars.Waterfall, charts.SlopeChart, charts.FieldChart),
    "federation": (bars.AgeChart, bars.RatingChart, charts.CalibrationChart, bars.Waterfall),
}


class Gallery:
    """`lead` has the drift, which grows season by season, and `rest` the other charts.

    During a run the rest stay, which keeps the page from jumping, and CSS fades them and
    hides the buttons that save them.
    """

    def __init__(self, page: Page, state: State) -> None:
        self._page, self._state = page, state
        self._further: dict[tuple[str, type[Picture]], Picture] = {}
        self.lead, self.rest = column(classes="card sim-drift"), column(classes="sim-charts")
        page.watch(state, self._show, "phase", "results")

    def _show(self) -> None:
        phase, results = self._state.phase, self._state.results
        self._page.cancel("charts")
        self.rest.visible = phase in ("running", "finished")
        self.lead.visible = self.rest.visible or bool(results)
        if phase == "finished":
            self._page.spawn(self._draw_all(results), "charts")
        elif results:
            self._draw(self._drift, results)
        elif self.lead.objects:
            self._drift.wipe()

    @cached_property
    def _drift(self) -> charts.DriftChart:
        picture = charts.DriftChart(self._page.say)
        self.lead.append(picture.layout)
        return picture

    async def _draw_all(self, results: Sequence[Result]) -> None:
        model = results[0].scenario.model
        await asyncio.sleep(0)
        self._page.show(lambda: self._draw(self._drift, results))
        self._page.show(partial(self._keep_only, model))
        for kind in FURTHER[model]:
            await asyncio.sleep(0)
            self._page.show(partial(self._draw_further, (model, kind), results))

    def _keep_only(self, model: str) -> None:
        for (whose, _), card in zip(self._further, self.rest.objects, strict=True):
            card.visible = whose == model

    def _draw_further(self, key: tuple[str, type[Picture]], results: Sequence[Result]) -> None:
        picture = self._further.get(key) or key[1](self._page.say)
        self._draw(picture, results)
        if key not in self._further:
            self._further[key] = picture
            self.rest.append(column(picture.layout, classes="card sim-chart"))

    def _draw(self, picture: Picture, results: Sequence[Result]) -> None:
        if results is self._state.results:
            picture.draw(results)
            picture.name(self._state.form.job.description(self._page.say))
