"""Lines by season, and a field of dots. Each chart is built once, and then only gets new data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from bokeh.models import BasicTicker, Range1d

from pydwz.dwz.arrays import Floats
from pydwz.sim import Estimate, Result, Scenario
from pydwz.text import Language
from pydwz.ui.kit import colors
from pydwz.ui.kit.chart import Chart
from pydwz.ui.simulator.figures import rules_name
from pydwz.ui.simulator.picture import Picture, source

MOST_DOTS = 600
Line = tuple[str, str, Floats]  # label, colour, and a row of values per run


class SeasonChart(Picture):
    """Means by season, each in a band of one standard deviation between the runs."""

    def _build(self, title: str, y_label: str, reference: float | None = None) -> None:
        self._described: object = None
        self._seasons = Range1d(start=0, end=1)
        self._lines = source("x", "y", "band_x", "band_y", "color")
        self._tips = source("x", "y", "label")
        x_label = self._say("Saison", "Season")
        self.chart = Chart(self._say, title, x_label, y_label, x_range=self._seasons)
        figure = self.chart.figure
        figure.xaxis.ticker = BasicTicker(min_interval=1)
        if reference is not None:
            figure.hspan([reference], line_color=colors.MUTED, line_dash="dashed")
        band: dict[str, Any] = {"fill_color": "color", "fill_alpha": 0.16, "line_color": None}
        figure.patches("band_x", "band_y", source=self._lines, **band)
        figure.multi_line("x", "y", source=self._lines, line_color="color", line_width=2.5)
        unseen = figure.line("x", "y", source=self._tips, line_alpha=0)
        self._label_on_touch(unseen, by_season=True)
        self._reform = source("x")
        figure.vspan("x", source=self._reform, line_color=colors.MUTED, line_dash="dotted")

    def wipe(self) -> None:
        for each in (self._lines, self._tips):
            each.data = {name: [] for name in each.data}

    def _each_rule_set(
        self, results: Sequence[Result], series: Callable[[Result], Floats]
    ) -> list[Line]:
        played = min(result.played for result in results)  # one may be known in full already
        after = self._say("Ab der Reform: ", "From the reform: ") * results[0].scenario.reforms
        return [
            (after + rules_name(result.scenario, self._say), color, series(result.up_to(played)))
            for result, color in zip(results, (colors.ACCENT, colors.SECOND), strict=False)
        ]

    def _show(self, lines: Sequence[Line], scenario: Scenario, caption: str) -> None:
        say = self._say
        data: dict[str, Any] = {name: [] for name in self._lines.data}
        tips: dict[int, tuple[float, str]] = {}
        for label, color, values in lines:
            known = [(x, e.mean, e.sd) for x, e in enumerate(Estimate.of_columns(values)) if e.runs]
            x, y, sd = np.array(known, np.float32).reshape(-1, 3).T.copy()
            sd[np.isnan(sd)] = 0
            band = np.concatenate((x, x[::-1])), np.concatenate((y + sd, (y - sd)[::-1]))
            for name, column in zip(data, (x, y, *band, color), strict=True):
                data[name].append(column)
            for season, mean, _ in known:
                height, text = tips.get(season, (mean, f"{say('Saison', 'Season')} {season}"))
                named = f"{label}: " if lines[1:] else ""
                tips[season] = height, f"{text} · {named}{say.number(mean)}"
        self._seasons.end = scenario.seasons
        reform = [scenario.reform_after] if scenario.reforms else []
        if reform != self._reform.data["x"]:
            self._reform.data = {"x": reform}
        if reform:
            caption += say(" Senkrecht gepunktet: die Reform.", " The dotted line is the reform.")
        self._lines.data = data
        self._tips.data = {
            "x": np.array([*tips], np.float32),
            "y": np.array([height for height, _ in tips.values()], np.float32),
            "label": [text for _, text in tips.values()],
        }
        described = (caption, [(label, color) for label, color, _ in lines])
        if described != self._described:
            self._described = described
            self.chart.describe(*described)


class DriftChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        super().__init__(say)
        title = say("Drift: DWZ minus Stärke", "Drift: rating minus strength")
        self._build(title, say("Punkte seit Beginn", "Points since the start"), reference=0)

    def draw(self, results: Sequence[Result]) -> None:
        caption = self._say(
            "Die Linie ist das Mittel aller Läufe. Im Band liegen etwa zwei von drei.",
            "The line is the mean of all runs. About two in three lie within the band.",
        )
        lines = self._each_rule_set(results, lambda result: result.drifts)
        self._show(lines, results[0].scenario, caption)


class LevelChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        super().__init__(say)
        title = say("DWZ und wahre Stärke", "Rating and true strength")
        self._build(title, say("Mittel im Verein", "Club mean"))

    def draw(self, results: Sequence[Result]) -> None:
        say, scenario, seasons = self._say, results[0].scenario, results[0].seasons
        lines = self._each_rule_set(results, lambda result: result.seasons["rating"])
        if len(lines) == 1:
            lines = [("DWZ", colors.ACCENT, seasons["rating"])]
        lines.append((say("Wahre Stärke", "True strength"), colors.MUTED, seasons["strength"]))
        caption = say(
            "Bei einer treuen Skala laufen die Linien gleich.",
            "On a faithful scale the lines run together.",
        )
        if scenario.gap and scenario.departures:
            caption += say(
                " Kinder ersetzen die Gründer, das drückt die mittlere Stärke.",
                " Children replace the founders, which lowers the mean strength.",
            )
        if scenario.anchor_after is not None:
            lines.append((say("Anker", "Anchor"), colors.THIRD, seasons["anchor"]))
            caption += say(" Der Anker ist immer 1500 stark.", " The anchor's strength is 1500.")
        self._show(lines, scenario, caption)


class SlopeChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        super().__init__(say)
        title = say("Steigung: Stimmen die Abstände?", "Slope: are the gaps right?")
        self._build(title, say("DWZ je 100 Punkte Stärke", "Rating per 100 of strength"), 100)

    def draw(self, results: Sequence[Result]) -> None:
        say, result = self._say, results[0]
        caption = say(
            "Bei 100 stimmen die Abstände. Darunter ist die Skala gestaucht, darüber gedehnt.",
            "At 100 the gaps are right. Below it the scale is squeezed, and above it stretched.",
        )
        if (lifted := result.summary().get("slope_right_after")) and lifted.runs:
            slope = say.number(100 * lifted.mean)
            caption += say(
                f" Direkt nach der Anhebung: {slope}.", f" Right after the uplift: {slope}."
            )
        lines = self._each_rule_set(results, lambda each: 100 * each.seasons["slope"])
        self._show(lines, result.scenario, caption)


class CalibrationChart(SeasonChart):
    def __init__(self, say: Language) -> None:
        super().__init__(say)
        title = say("Was sind 100 Punkte Vorsprung wert?", "What is a lead of 100 worth?")
        self._build(title, say("Punkte am Brett", "Points at the board"), 100)

    def draw(self, results: Sequence[Result]) -> None:
        caption = self._say(
            "Bei 100 sagen die Zahlen die Ergebnisse richtig voraus. Darunter sind die Abstände "
            "zu groß.",
            "At 100 the ratings predict results rightly. Below it the gaps are too wide.",
        )
        lines = self._each_rule_set(results, lambda each: 100 * each.seasons["calibration"])
        self._show(lines, results[0].scenario, caption)


class FieldChart(Picture):
    def __init__(self, say: Language) -> None:
        super().__init__(say)
        self._dots, self._diagonal = source("x", "y", "label"), source("x")
        title = say("Ein Verein am Ende", "One club at the end")
        self.chart = Chart(say, title, say("Wahre Stärke", "True strength"), "DWZ")
        figure = self.chart.figure
        figure.xaxis.ticker = BasicTicker(desired_num_ticks=4)
        figure.line("x", "x", source=self._diagonal, line_color=colors.MUTED, line_dash="dashed")
        dots = figure.scatter("x", "y", source=self._dots, size=6, color=colors.ACCENT, alpha=0.75)
        self._label_on_touch(dots)

    def draw(self, results: Sequence[Result]) -> None:
        say, field = self._say, results[0].final_field
        x, y = field.strength[:MOST_DOTS].round().tolist(), field.rating[:MOST_DOTS].tolist()
        word = say("Stärke", "Strength")
        labels = [f"{word} {say.number(s)} · DWZ {rating}" for s, rating in zip(x, y, strict=True)]
        self._dots.data = {"x": x, "y": y, "label": labels}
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
        self.chart.describe(self._whose(results) + caption)
