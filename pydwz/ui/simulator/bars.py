"""The charts with bars: the points balance, who is underrated, and a sweep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from bokeh.models import BasicTicker, FactorRange, Range1d

from pydwz.sim import Estimate, Result
from pydwz.sim.groups import groups
from pydwz.sim.ledger import ITEMS
from pydwz.sim.verdict import BALANCE_OR_CONTRIBUTION
from pydwz.text import Language, Text
from pydwz.ui.kit import colors
from pydwz.ui.kit.chart import FONT, Chart
from pydwz.ui.simulator.figures import with_margin
from pydwz.ui.simulator.picture import Picture, source


class Bars(Picture):
    """Rows of bars, each with its figure written at `end`."""

    def __init__(self, say: Language, title: str = "", unit: str = "") -> None:
        super().__init__(say)
        self._rows, self._span = FactorRange(factors=[""]), Range1d(start=0, end=1)
        self._bars = source("row", "left", "right", "end", "color", "text")
        self._margins = source("row", "low", "high")
        self.chart = Chart(say, title, unit, y_range=self._rows, x_range=self._span)
        figure = self.chart.figure
        figure.ygrid.grid_line_color = None
        figure.xaxis.ticker = BasicTicker(desired_num_ticks=3)
        figure.vspan([0], line_color=colors.MUTED)
        figure.hbar("row", 0.62, "right", "left", source=self._bars, color="color")
        figure.segment("low", "row", "high", "row", source=self._margins, color=colors.TEXT)
        font: dict[str, Any] = {"text_font": {"value": FONT}, "text_font_size": "12px"}
        place: dict[str, Any] = {"x_offset": 5, "text_baseline": "middle"}
        figure.text("end", "row", "text", source=self._bars, color=colors.TEXT, **font, **place)

    def show_estimates(self, rows: Mapping[str, Estimate], measure: str = "error") -> None:
        means = np.nan_to_num([each.mean for each in rows.values()])
        margins = np.nan_to_num([each.margin for each in rows.values()])
        low, high = means - margins, means + margins
        self._frame([*rows], low.min(initial=0), high.max(initial=0), 0.6)
        self._margins.data = {"row": [*rows], "low": low, "high": high}
        self._bars.data = {
            "row": [*rows],
            "left": np.minimum(means, 0),
            "right": np.maximum(means, 0),
            "end": np.maximum(high, 0),
            "color": [colors.ACCENT if mean > 0 else colors.SECOND for mean in means],
            "text": [with_margin(each, self._say, measure) for each in rows.values()],
        }

    def _frame(self, rows: list[str], low: float, high: float, room: float) -> None:
        reach = max(high - low, 1)
        self._rows.factors = rows[::-1]
        self._span.update(start=low - 0.03 * reach, end=low + (1 + room) * reach)
        self.chart.figure.height = max(260, 18 * len(rows))


class AgeChart(Bars):
    by, title = "age", Text("Wer ist unterbewertet? Nach Alter", "Who is underrated? By age")

    def __init__(self, say: Language) -> None:
        unit = say("DWZ minus Stärke, gegen den Schnitt", "Rating minus strength, against average")
        super().__init__(say, say.text(self.title), unit)

    def draw(self, results: Sequence[Result]) -> None:
        found = groups(results[0].groups["end"], self.by)
        self.show_estimates({group.label: group.against_average for group in found})
        caption = self._say(
            "Am Ende der Simulation. Links der Null ist die DWZ zu niedrig. Der Strich ist der "
            "95-%-Bereich.",
            "At the end of the simulation. Left of zero, ratings are too low. The thin line is "
            "the 95 % interval.",
        )
        self.chart.describe(self._whose(results) + caption)


class RatingChart(AgeChart):
    by, title = "rating", Text("Wer ist unterbewertet? Nach DWZ", "Who is underrated? By rating")


class Waterfall(Bars):
    def __init__(self, say: Language) -> None:
        title = say("Woher kommen die Punkte?", "Where do the points come from?")
        super().__init__(say, title, say("Punkte je Platz", "Points per place"))

    def draw(self, results: Sequence[Result]) -> None:
        say, result = self._say, results[0]
        items = {name: found.mean for name, found in result.balance_per_player().items()}
        turnover = items.pop("entries") + items.pop("departures")
        other = items.pop("remainder") + items.pop("rounding")
        steps = {say.text(ITEMS[name]): points for name, points in items.items()}
        steps |= {say("Zu- und Abgänge", "In and out"): turnover, say("Übriges", "Other"): other}
        steps = {label: points for label, points in steps.items() if points}
        ends = [0.0, *accumulate(steps.values())]
        bars = [*pairwise(ends), (0.0, ends[-1])]
        rows = [*steps, say("Summe", "Total")]
        tones = [colors.ACCENT if points > 0 else colors.SECOND for points in steps.values()]
        self._frame(rows, min(ends), max(ends), 0.35)
        self._bars.data = {
            "row": rows,
            "left": [min(bar) for bar in bars],
            "right": [max(bar) for bar in bars],
            "end": [max(bar) for bar in bars],
            "color": [*tones, colors.MUTED],
            "text": [say.signed(end - start) for start, end in bars],
        }
        caption = say(
            "So hat sich die Summe aller DWZ verändert, je Platz gerechnet.",
            "How the sum of all ratings changed, per place.",
        )
        caption += f" {say.text(BALANCE_OR_CONTRIBUTION)}"
        strength = Estimate.of(result.seasons["strength"][:, -1] - result.seasons["strength"][:, 0])
        if abs(strength.mean) >= 1:
            caption += say(
                f" Die Drift ist etwas anderes, denn auch die Stärke hat sich geändert: um "
                f"{say.signed(strength.mean)}.",
                f" The drift is another matter, since strength changed too: by "
                f"{say.signed(strength.mean)}.",
            )
        self.chart.describe(self._whose(results) + caption)
