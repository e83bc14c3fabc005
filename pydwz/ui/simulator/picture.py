"""What the simulator's charts share: the settings they name, and labels under a finger."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.events import Tap
from bokeh.models import ColumnDataSource

from pydwz.sim import Result
from pydwz.text import Language
from pydwz.ui.kit.chart import Chart
from pydwz.ui.kit.panes import Html
from pydwz.ui.kit.templates import macros
from pydwz.ui.simulator.figures import rules_name


def source(*columns: str) -> ColumnDataSource:
    return ColumnDataSource({name: [] for name in columns})


class Picture:
    chart: Chart

    def __init__(self, say: Language) -> None:
        self._say, self._note, self._settings = say, Html(), ""

    def draw(self, results: Sequence[Result]) -> None:
        """Shows the first result, and beside it the one compared, if any."""
        raise NotImplementedError

    def name(self, settings: str, label: str = "") -> None:
        """`settings` go into the saved picture, and `label` stands below the plot."""
        self._settings = settings
        self._note.put(macros("simulator/parts.html", self._say).chart_note(settings, label))
        if self._note not in self.chart.layout.objects:
            self.chart.layout.insert(2, self._note)

    def _label_on_touch(self, marks: Any, by_season: bool = False) -> None:
        """A finger cannot hover, so a tap writes the nearest mark's label below the plot."""

        def tapped(event: Any) -> None:
            data = marks.data_source.data
            if len(data["x"]):
                across = np.subtract(data["x"], event.x)
                up = 0 if by_season else np.subtract(data["y"], event.y)
                self.name(self._settings, data["label"][np.hypot(across, up).argmin()])

        self.chart.hover(marks, "@label", mode="vline" if by_season else "mouse")
        self.chart.figure.on_event(Tap, tapped)

    def _whose(self, results: Sequence[Result]) -> str:
        """For a chart that shows only the first of two rule sets."""
        return f"{rules_name(results[0].scenario, self._say)}: " if len(results) > 1 else ""
