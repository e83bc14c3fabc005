"""The five charts. Each is drawn once, and then only gets new data."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import isfinite
from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, FactorRange, Range1d

from pydwz.dwz.arrays import Floats
from pydwz.sim import Estimate, Result, report
from pydwz.sim.ledger import ITEMS
from pydwz.text import Language
from pydwz.ui.panel_kit import Chart, colors
from pydwz.ui.simulator.verdict import rules_name

MOST_DOTS = 600
Line = tuple[str, str, Floats]  # label, colour, and a row of values per run


class SeasonChart:
    """Means by season, each in a band of one standard deviation between the clubs."""

    def __init__(self, say: Language, title: str, y_label: str, reference: float | None) -> None:
        self._say, self._described = say, ("", [("", "")])
        self._seasons = Range1d(start=0, end=1)
        self.chart = Chart(say, title, say("Saison", "Season"), y_label, x_range=self._seasons)
        figure = self.chart.figure
        figure.xaxis.ticker.min_interval = 1
        if reference is not None:
            figure.hspan([reference], line_color=colors.MUTED, line_dash="dashed")
        self._source = ColumnDataSource({"x": [], "y": [], "band_x": [], "band_y": [], "color": []})
        figure.patches(
            "band_x",
            "band_y",
            source=self._source,
            fill_color="color",
            fill_alpha=0.16,
            line_color=None,
        )
        figure.multi_line("x", "y", source=self._source, line_color="color", line_width=2.5)
        self._tips = ColumnDataSource({"x": [], "y": [], "label": []})
        self.chart.hover(
            figure.line("x", "y", source=self._tips, line_alpha=0), "@label", mode="vline"
        )

    def show(self, lines: Sequence[Line], seasons: int, caption: str, final: bool) -> None:
        say = self._say
        self._seasons.end = seasons
        data: dict[str, Any] = {name: [] for name in self._source.data}
        tips: dict[int, list[tuple[float, str]]] = {}
        for label, color, values in lines:
            known = {x: each for x, each in enumerate(Estimate.of_columns(values)) if each.runs}
            x, y = [*known], [round(each.mean, 2) for each in known.values()]
            sd = [each.sd if isfinite(each.sd) else 0 for each in known.values()]
            edge = np.concatenate((np.add(y, sd), np.subtract(y, sd)[::-1]))
            for name, column in zip(
                data, (x, y, x + x[::-1], edge.round(2).tolist(), color), strict=True
            ):
                data[name].append(column)
            for season, mean in zip(x, y, strict=True):
                tips.setdefault(season, []).append((mean, f"{label} {say.number(mean)}"))
        # Arrays travel to the page as one block, and lists number by number.
        self._source.data = {
            name: column if name == "color" else [np.array(row, np.float32) for row in column]
            for name, column in data.items()
        }
        if final:
            self._tips.data = {
                "x": [*tips],
                "y": [each[0][0] for each in tips.values()],
                "label": [
                    f"{say('Saison', 'Season')} {season}: {', '.join(text for _, text in each)}"
                    for season, each in tips.items()
                ],
            }
        elif len(self._tips.data["x"]):
            self._tips.data = {"x": [], "y": [], "label": []}
        described = (caption, [(label, color) for label, color, _ in lines])
        if described != self._described:
            self._described = described
            self.chart.describe(*described)


class Waterfall:
    def __init__(self, say: Language) -> None:
        self._say = say
        self._rows, self._span = FactorRange(factors=[""]), Range1d(start=0, end=1)
        title = say("Woher kommen die Punkte?", "Where do the points come from?")
        unit = say("Punkte je Platz", "Points per place")
        self.chart = Chart(say, title, unit, y_range=self._rows, x_range=self._span)
        self._source = ColumnDataSource(
            {name: [] for name in ("row", "left", "right", "color", "text")}
        )
        figure = self.chart.figure
        figure.ygrid.grid_line_color = None
        figure.xaxis.ticker.desired_num_ticks = 3
        figure.vspan([0], line_color=colors.MUTED)
        figure.hbar("row", 0.62, "right", "left", source=self._source, color="color")
        figure.text(
            "right", "row", "text", source=self._source, x_offset=5, text_baseline="middle",
            text_color=colors.TEXT, text_font="system-ui, sans-serif", text_font_size="12px",
        )  # fmt: skip

    def show(self, result: Result) -> None:
        say = self._say
        items = {name: found.mean for name, found in result.balance_per_player().items()}
        turnover = items.pop("entries") + items.pop("departures")
        other = items.pop("remainder") + items.pop("rounding")
        steps = {say.text(ITEMS[name]): points for name, points in items.items()}
        steps |= {say("Zu- und Abgänge", "In and out"): turnover, say("Übriges", "Other"): other}
        steps = {label: points for label, points in steps.items() if points}
        ends = [0.0, *accumulate(steps.values())]
        bars = [*zip(ends, ends[1:], strict=False), (0.0, ends[-1])]
        rows = [*steps, say("Summe", "Total")]
        reach = max(max(ends) - min(ends), 1)
        self._rows.factors = rows[::-1]
        self._span.update(start=min(ends) - 0.03 * reach, end=min(ends) + 1.3 * reach)
        self._source.data = {
            "row": rows,
            "left": [min(bar) for bar in bars],
            "right": [max(bar) for bar in bars],
            "color": [colors.ACCENT if p > 0 else colors.SECOND for p in steps.values()]
            + [colors.MUTED],
            "text": [say.signed(end - start) for start, end in bars],
        }
        self.chart.describe(
            say(
                "So hat sich die Summe aller DWZ verändert, geteilt durch die Plätze im Verein. "
                "Anders als die Drift enthält sie auch geänderte Stärke und Plätze ohne DWZ.",
                "How the sum of all ratings changed, divided by the club's places. Unlike the "
                "drift, it also holds changes of strength and places without a rating.",
            )
        )


class FieldChart:
    def __init__(self, say: Language) -> None:
        self._say = say
        title = say("Ein Verein am Ende", "One club at the end")
        self.chart = Chart(say, title, say("Wahre Stärke", "True strength"), "DWZ")
        self._dots = ColumnDataSource({"x": [], "y": [], "color": [], "label": []})
        self._diagonal = ColumnDataSource({"x": []})
        figure = self.chart.figure
        figure.xaxis.ticker.desired_num_ticks = 4
        figure.line("x", "x", source=self._diagonal, line_color=colors.MUTED, line_dash="dashed")
        dots = figure.scatter(
            "x",
            "y",
            source=self._dots,
            size=7,
            fill_color="color",
            fill_alpha=0.75,
            line_color=None,
        )
        self.chart.hover(dots, "@label")

    def show(self, result: Result) -> None:
        say, field = self._say, result.final_field
        x, y = field.strength[:MOST_DOTS].round().tolist(), field.rating[:MOST_DOTS].tolist()
        self._dots.data = {
            "x": x,
            "y": y,
            "color": [colors.ACCENT] * len(x),
            "label": [
                f"{say('Stärke', 'Strength')} {say.number(s)}, DWZ {r}"
                for s, r in zip(x, y, strict=True)
            ],
        }
        self._diagonal.data = {"x": [min(x), max(x)] if x else []}
        above, rated = int((field.rating > field.strength).sum()), len(field.rating)
        caption = say(
            f"Jeder Punkt ist ein Spieler des ersten Laufs. {above} von {rated} liegen über der "
            "Linie: Ihre DWZ ist höher als ihre Stärke.",
            f"Each dot is a player of the first run. {above} of {rated} lie above the line: their "
            "rating is higher than their strength.",
        )
        if rated > MOST_DOTS:
            caption += say(f" Gezeigt sind {MOST_DOTS}.", f" {MOST_DOTS} are shown.")
        self.chart.describe(caption)


def _each_rule_set(
    results: Sequence[Result], values: Sequence[Floats], say: Language
) -> list[Line]:
    return [
        (rules_name(result.scenario, say), color, series)
        for result, color, series in zip(
            results, (colors.ACCENT, colors.SECOND), values, strict=False
        )
    ]


def _so_far(results: Sequence[Result]) -> list[Result]:
    """A compared result may be known in full already."""
    played = min(result.played for result in results)
    return [result.up_to(played) for result in results]


class DriftChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        title = say("Drift: DWZ minus Stärke", "Drift: rating minus strength")
        super().__init__(say, title, say("Punkte seit Beginn", "Points since the start"), 0)

    def draw(self, results: Sequence[Result], final: bool) -> None:
        say, results = self._say, _so_far(results)
        caption = say(
            "Die Linie ist das Mittel aller Vereine. Im Band liegen etwa zwei von drei.",
            "The line is the mean of all clubs. About two in three lie within the band.",
        )
        lines = _each_rule_set(results, [result.drifts for result in results], say)
        self.show(lines, results[0].scenario.seasons, caption, final)


class LevelChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        super().__init__(
            say,
            say("DWZ und wahre Stärke", "Rating and true strength"),
            say("Mittel im Verein", "Club mean"),
            None,
        )

    def draw(self, results: Sequence[Result], final: bool) -> None:
        say, results = self._say, _so_far(results)
        result = results[0]
        lines = _each_rule_set(results, [each.seasons["rating"] for each in results], say)
        if len(lines) == 1:
            lines = [("DWZ", *lines[0][1:])]
        lines.append(
            (say("Wahre Stärke", "True strength"), colors.MUTED, result.seasons["strength"])
        )
        caption = say(
            "Bei einer treuen Skala laufen die Linien gleich. Ein Abstand in Saison 0 ist schon im "
            "Vorlauf entstanden.",
            "On a faithful scale the lines run together. A gap in season 0 arose in the warm-up.",
        )
        if result.scenario.anchor_after is not None:
            lines.append((say("Anker", "Anchor"), colors.THIRD, result.seasons["anchor"]))
            caption += say(
                " Der Anker ist immer 1500 stark.", " The anchor's strength is always 1500."
            )
        self.show(lines, result.scenario.seasons, caption, final)


class SlopeChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        title = say("Steigung: Stimmen die Abstände?", "Slope: are the gaps right?")
        super().__init__(
            say, title, say("DWZ je 100 Punkte Stärke", "Rating per 100 of strength"), 100
        )

    def draw(self, results: Sequence[Result]) -> None:
        say, result = self._say, results[0]
        caption = say(
            "Bei 100 stimmen die Abstände. Darunter ist die Skala gestaucht, darüber gedehnt.",
            "At 100 the gaps are right. Below it the scale is squeezed, and above it stretched.",
        )
        if result.after_uplift:
            slope = report.figure(
                100 * Estimate.of(result.after_uplift["slope"]).mean, "run_spread", say
            )
            caption += say(
                f" Direkt nach der Anhebung: {slope}.", f" Right after the uplift: {slope}."
            )
        lines = _each_rule_set(results, [100 * each.seasons["slope"] for each in results], say)
        self.show(lines, result.scenario.seasons, caption, final=True)
