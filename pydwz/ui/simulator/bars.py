"""The charts with bars: the points balance, who is underrated, and a sweep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from bokeh.models import BasicTicker, CategoricalAxis, FactorRange, Range1d

from pydwz.sim import Estimate, Result
from pydwz.sim.analysis.groups import groups
from pydwz.sim.analysis.points_balance import ITEMS
from pydwz.sim.analysis.verdict import BALANCE_OR_CONTRIBUTION
from pydwz.text import Language, Text
from pydwz.ui.kit import colors
from pydwz.ui.simulator.figures import with_margin
from pydwz.ui.simulator.picture import Picture, fill, source

MARGIN = Text("Der Strich ist der 95-%-Bereich.", "The thin line is the 95 % interval.")


def _tone(points: float) -> str:
    return colors.ACCENT if points > 0 else colors.SECOND


class Bars(Picture):
    """Rows of bars. Their figures are a second axis, for which Bokeh makes room at any width."""

    def __init__(self, say: Language) -> None:
        self._rows, self._span = FactorRange(factors=[""]), Range1d(start=0, end=1)
        super().__init__(say, y_range=self._rows, x_range=self._span)
        self._bars = source("row", "left", "right", "color")
        self._margins = source("row", "low", "high")
        figure = self.figure
        look: dict[str, Any] = figure.yaxis[0].properties_with_values(include_defaults=False)
        look["major_label_text_color"] = colors.TEXT
        self._figures = figure.extra_y_ranges["figures"] = FactorRange(factors=[""])
        figure.add_layout(CategoricalAxis(y_range_name="figures", **look), "right")
        figure.ygrid.grid_line_color = None
        figure.xaxis.ticker = BasicTicker(desired_num_ticks=2, num_minor_ticks=0)
        figure.vspan([0], line_color=colors.MUTED)
        figure.hbar("row", 0.62, "right", "left", source=self._bars, color="color")
        figure.segment("low", "row", "high", "row", source=self._margins, color=colors.TEXT)

    def _show_estimates(self, rows: Mapping[str, Estimate]) -> None:
        bars, margins = [], []
        for row, found in rows.items():
            mean, margin = np.nan_to_num([found.mean, found.margin]).tolist()
            text = with_margin(found, self._say, "error")
            bars.append((row, *sorted((0, mean)), _tone(mean), text))
            margins.append((row, mean - margin, mean + margin))
        fill(self._margins, margins)
        self._show(bars, [end for _, *ends in margins for end in ends])

    def _show(self, bars: Sequence[Sequence[Any]], ends: Sequence[float]) -> None:
        """Each bar ends in its figure. The axis takes in zero and all `ends`."""
        low, high = min([0, *ends]), max([0, *ends])
        air = 0.03 * max(high - low, 1)
        self._rows.factors = [bar[0] for bar in reversed(bars)]
        # An axis wants its labels distinct, and spaces without width make them so.
        self._figures.factors = [bar[-1] + "\u200b" * n for n, bar in enumerate(reversed(bars))]
        self._span.update(start=low - air, end=high + air)
        fill(self._bars, bars)


class AgeChart(Bars):
    by, title = "age", Text("Wer ist unterbewertet? Nach Alter", "Who is underrated? By age")
    x_label = Text("Punkte gegen den Schnitt", "Points against average")

    def draw(self, results: Sequence[Result]) -> None:
        found = groups(results[0].groups["end"], self.by)
        self._show_estimates({group.label: group.against_average for group in found})
        caption = self._say(
            "Am Ende der Simulation. Links der Null ist die DWZ zu niedrig. ",
            "At the end of the simulation. Left of zero, ratings are too low. ",
        )
        self.describe(self._whose(results) + caption + self._say.text(MARGIN))


class RatingChart(AgeChart):
    by, title = "rating", Text("Wer ist unterbewertet? Nach DWZ", "Who is underrated? By rating")


class Waterfall(Bars):
    title = Text("Woher kommen die Punkte?", "Where do the points come from?")
    x_label = Text("Punkte je Platz", "Points per place")

    def draw(self, results: Sequence[Result]) -> None:
        say, result = self._say, results[0]
        items = {name: found.mean for name, found in result.balance_per_player().items()}
        turnover = items.pop("entries") + items.pop("departures")
        other = items.pop("remainder") + items.pop("rounding")
        steps = {say.text(ITEMS[name]): points for name, points in items.items()}
        steps |= {say("Zu- und Abgänge", "In and out"): turnover, say("Übriges", "Other"): other}
        steps = {label: points for label, points in steps.items() if points}
        ends = [0.0, *accumulate(steps.values())]
        tones = [*map(_tone, steps.values()), colors.MUTED]
        spans = [*pairwise(ends), (0.0, ends[-1])]
        bars = [
            (row, min(a, b), max(a, b), tone, say.signed(b - a))
            for row, (a, b), tone in zip([*steps, say("Summe", "Total")], spans, tones, strict=True)
        ]
        self._show(bars, ends)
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
        self.describe(self._whose(results) + caption)
