"""Where the charts hang. Each is made only once it has data, so that none delays the answer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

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
        self._hung: dict[type[Picture], Picture] = {}
        self._cards: dict[type[Picture], Any] = {}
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
            self._draw(charts.DriftChart, results)
        elif isinstance(drift := self._hung.get(charts.DriftChart), charts.DriftChart):
            drift.wipe()

    async def _draw_all(self, results: Sequence[Result]) -> None:
        kinds = FURTHER[results[0].scenario.model]
        self._page.show(partial(self._keep_only, kinds))
        every: list[type[Picture]] = [charts.DriftChart, *kinds]
        for kind in every:
            await asyncio.sleep(0)
            self._page.show(partial(self._draw, kind, results))

    def _keep_only(self, kinds: Sequence[type[Picture]]) -> None:
        for kind, card in self._cards.items():
            card.visible = kind in kinds

    def _draw(self, kind: type[Picture], results: Sequence[Result]) -> None:
        if results is not self._state.results:
            return
        picture = self._hung.get(kind) or kind(self._page.say)
        picture.draw(results)
        picture.name(self._state.form.job.description(self._page.say))
        if kind not in self._hung:
            self._hung[kind] = picture
            if kind is charts.DriftChart:
                self.lead.append(picture.chart.layout)
            else:
                self._cards[kind] = column(picture.chart.layout, classes="card sim-chart")
                self.rest.append(self._cards[kind])
