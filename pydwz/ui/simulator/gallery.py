"""Where the charts hang. Each is made only once it has data, so that none delays the answer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

import panel as pn

from pydwz.sim import Result
from pydwz.text import Language
from pydwz.ui.simulator import charts

BELOW = (charts.LevelChart, charts.Waterfall, charts.SlopeChart, charts.FieldChart)
OUTDATED = "sim-outdated"


class Gallery:
    """`lead` has the drift, which grows season by season, and `rest` the other charts."""

    def __init__(self, say: Language) -> None:
        self._say = say
        self._hung: dict[type[charts.Picture], charts.Picture] = {}
        self.lead = pn.Column(css_classes=["card", "sim-drift"])
        self.rest = pn.Column(css_classes=["sim-charts"])

    def draw_drift(self, results: Sequence[Result]) -> None:
        self._draw(charts.DriftChart, results, self.lead)
        _mark(self.lead, outdated=False)

    async def draw_all(self, results: Sequence[Result]) -> None:
        self.draw_drift(results)
        for kind in BELOW:
            await asyncio.sleep(0)
            self._draw(kind, results, self.rest)
        _mark(self.rest, outdated=False)

    def outdate(self, visible: bool) -> None:
        """Fades what an earlier run left, which keeps the page from jumping."""
        for wall in (self.lead, self.rest):
            _mark(wall, outdated=True)
            wall.visible = visible

    def hide_outdated(self) -> None:
        for wall in (self.lead, self.rest):
            wall.visible = OUTDATED not in wall.css_classes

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


def _mark(wall: pn.Column, outdated: bool) -> None:
    wall.css_classes = [name for name in wall.css_classes if name != OUTDATED] + [
        OUTDATED
    ] * outdated
