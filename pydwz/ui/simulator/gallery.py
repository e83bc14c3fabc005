"""Where the charts hang. Each is made only once it has data, so that none delays the answer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

import panel as pn

from pydwz.sim import Result
from pydwz.text import Language
from pydwz.ui.simulator import charts

BELOW = (charts.LevelChart, charts.Waterfall, charts.SlopeChart, charts.FieldChart)


class Gallery:
    """`lead` has the drift, which grows season by season, and `rest` the other charts."""

    def __init__(self, say: Language) -> None:
        self._say = say
        self._hung: dict[type[charts.Picture], charts.Picture] = {}
        self._drift_drawn = False
        self.lead = pn.Column(css_classes=["card", "sim-drift"])
        self.rest = pn.Column(css_classes=["sim-charts"])

    def draw_drift(self, results: Sequence[Result]) -> None:
        self._draw(charts.DriftChart, results, self.lead)
        self._drift_drawn = True

    async def draw_all(self, results: Sequence[Result]) -> None:
        self.draw_drift(results)
        for kind in BELOW:
            await asyncio.sleep(0)
            self._draw(kind, results, self.rest)

    def begin(self, visible: bool) -> None:
        """Wipes the drift. The other charts stay, which keeps the page from jumping.

        CSS fades them: a changed class would make Bokeh lay out and paint every chart again.
        """
        self._drift_drawn = False
        self.lead.visible = self.rest.visible = visible
        if isinstance(drift := self._hung.get(charts.DriftChart), charts.DriftChart):
            drift.wipe()

    def break_off(self) -> None:
        self.lead.visible, self.rest.visible = self._drift_drawn, False

    def _draw(self, kind: type[charts.Picture], results: Sequence[Result], wall: pn.Column) -> None:
        picture = self._hung.get(kind) or kind(self._say)
        picture.draw(results)
        if kind not in self._hung:
            self._hung[kind] = picture
            layout = picture.chart.layout
            wall.append(
                layout
                if wall is self.lead
                else pn.Column(layout, css_classes=["card", "sim-chart"])
            )
