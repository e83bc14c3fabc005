"""What the simulator's charts share: the settings they name, and labels under a finger."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from bokeh.events import Tap
from bokeh.models import ColumnDataSource

from pydwz.sim import Result
from pydwz.sim.model.job import rules_name
from pydwz.text import Language, Text
from pydwz.ui.kit.chart import Chart
from pydwz.ui.kit.panes import Html
from pydwz.ui.kit.templates import macros


def source(*columns: str) -> ColumnDataSource:
    return ColumnDataSource({name: [] for name in columns})


def fill(source: ColumnDataSource, rows: Iterable[Sequence[Any]]) -> None:
    """Each row has a value for each column, in their order."""
    rows = list(rows)
    source.data = {name: [row[n] for row in rows] for n, name in enumerate(source.data)}


class Picture(Chart):
    title = x_label = y_label = Text("", "")

    def __init__(self, say: Language, **options: Any) -> None:
        self._say, self._note, self._settings = say, Html(), ""
        title, x_label, y_label = map(say.text, (self.title, self.x_label, self.y_label))
        super().__init__(say, title, x_label, y_label, **options)
        self.layout.insert(2, self._note)

    def draw(self, results: Sequence[Result]) -> None:
        """Shows the first result, and beside it the one compared, if any."""
        raise NotImplementedError

    def name(self, settings: str, label: str = "") -> None:
        """`settings` go into the saved picture, and `label` stands below the plot."""
        self._settings = settings
        self._note.put(macros("simulator/parts.html", self._say).chart_note(settings, label))

    def _label_on_touch(self, marks: Any, by_season: bool = False) -> None:
        """A finger cannot hover, so a tap writes the nearest mark's label below the plot."""

        def tapped(event: Any) -> None:
            data = marks.data_source.data
            if len(data["x"]):
                across = np.subtract(data["x"], event.x)
                up = 0 if by_season else np.subtract(data["y"], event.y)
                self.name(self._settings, data["label"][np.hypot(across, up).argmin()])

        self.hover(marks, "@label", mode="vline" if by_season else "mouse")
        self.figure.on_event(Tap, tapped)

    def _whose(self, results: Sequence[Result]) -> str:
        """For a chart that shows only the first of two rule sets."""
        return f"{self._say.text(rules_name(results[0].scenario))}: " if results[1:] else ""
