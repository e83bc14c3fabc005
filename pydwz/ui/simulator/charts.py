"""Lines by season, and a field of dots. Each chart is built once, and then only gets new data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from bokeh.models import BasicTicker, Range1d

from pydwz.dwz.arrays import Floats
from pydwz.sim import Estimate, Result
from pydwz.sim.model.job import rules_name
from pydwz.text import Language, Text
from pydwz.ui.kit import colors
from pydwz.ui.simulator.picture import Picture, fill, source

MOST_DOTS = 600
Line = tuple[str, str, Floats]  # label, colour, and a row of values per run


class SeasonChart(Picture):
    """Means by season, each in a band of one standard deviation between the runs."""

    x_label = Text("Saison", "Season")
    caption: Text
    # Its name among a result's `seasons`, and where it would run on a faithful scale.
    measure: str
    factor = 1
    reference: float | None = None

    def __init__(self, say: Language) -> None:
        self._seasons = Range1d(start=0, end=1)
        super().__init__(say, x_range=self._seasons)
        self._lines = source("x", "y", "band_x", "band_y", "color")
        self._tips, self._reform = source("x", "y", "label"), source("x")
        figure = self.figure
        figure.xaxis.ticker = BasicTicker(min_interval=1)
        if self.reference is not None:
            figure.hspan([self.reference], line_color=colors.MUTED, line_dash="dashed")
        band: dict[str, Any] = {"fill_color": "color", "fill_alpha": 0.16, "line_color": None}
        figure.patches("band_x", "band_y", source=self._lines, **band)
        figure.multi_line("x", "y", source=self._lines, line_color="color", line_width=2.5)
        unseen = figure.line("x", "y", source=self._tips, line_alpha=0)
        self._label_on_touch(unseen, by_season=True)
        figure.vspan("x", source=self._reform, line_color=colors.MUTED, line_dash="dotted")

    def series(self, result: Result) -> Floats:
        return self.factor * result.seasons[self.measure]

    def remarks(self, result: Result) -> Iterator[str]:
        """What follows the caption."""
        yield from ()

    def lines(self, results: Sequence[Result]) -> list[Line]:
        """One for each rule set."""
        say = self._say
        after = say("Ab der Reform: ", "From the reform: ") * results[0].scenario.reforms
        return [
            (after + say.text(rules_name(each.scenario)), color, self.series(each))
            for each, color in zip(results, (colors.ACCENT, colors.SECOND), strict=False)
        ]

    def draw(self, results: Sequence[Result]) -> None:
        say, scenario, lines = self._say, results[0].scenario, self.lines(results)
        curves, tips = [], dict[int, tuple[float, str]]()
        for label, color, values in lines:
            known = [(x, e.mean, e.sd) for x, e in enumerate(Estimate.of_columns(values)) if e.runs]
            x, y, sd = np.array(known, np.float32).reshape(-1, 3).T.copy()
            sd[np.isnan(sd)] = 0
            band = np.concatenate((x, x[::-1])), np.concatenate((y + sd, (y - sd)[::-1]))
            curves.append((x, y, *band, color))
            for season, mean, _ in known:
                height, text = tips.get(season, (mean, f"{say.text(self.x_label)} {season}"))
                named = f"{label}: " if lines[1:] else ""
                tips[season] = height, f"{text} · {named}{say.number(mean)}"
        self._seasons.end = scenario.seasons
        caption = [say.text(self.caption), *self.remarks(results[0])]
        reform = [scenario.reform_after] if scenario.reforms else []
        if reform != self._reform.data["x"]:
            self._reform.data = {"x": reform}
        if reform:
            caption += [say("Senkrecht gepunktet: die Reform.", "The dotted line is the reform.")]
        fill(self._lines, curves)
        fill(self._tips, ((season, *tip) for season, tip in tips.items()))
        self.describe(" ".join(caption), [(label, color) for label, color, _ in lines])


class DriftChart(SeasonChart):
    title = Text("Drift: DWZ minus Stärke", "Drift: rating minus strength")
    y_label, reference = Text("Punkte seit Beginn", "Points since the start"), 0
    caption = Text(
        "Die Linie ist das Mittel aller Läufe. Im Band liegen etwa zwei von drei.",
        "The line is the mean of all runs. About two in three lie within the band.",
    )

    def series(self, result: Result) -> Floats:
        return result.drifts


class LevelChart(SeasonChart):
    title = Text("DWZ und wahre Stärke", "Rating and true strength")
    y_label, measure = Text("Mittel im Verein", "Club mean"), "rating"
    caption = Text(
        "Bei einer treuen Skala laufen die Linien gleich.",
        "On a faithful scale the lines run together.",
    )

    def lines(self, results: Sequence[Result]) -> list[Line]:
        say, seasons = self._say, results[0].seasons
        alone = [("DWZ", colors.ACCENT, seasons["rating"])]
        lines = super().lines(results) if results[1:] else alone
        lines.append((say("Wahre Stärke", "True strength"), colors.MUTED, seasons["strength"]))
        if results[0].scenario.anchor_after is not None:
            lines.append((say("Anker", "Anchor"), colors.THIRD, seasons["anchor"]))
        return lines

    def remarks(self, result: Result) -> Iterator[str]:
        if result.scenario.gap and result.scenario.departures:
            yield self._say(
                "Kinder ersetzen die Gründer, das drückt die mittlere Stärke.",
                "Children replace the founders, which lowers the mean strength.",
            )
        if result.scenario.anchor_after is not None:
            yield self._say("Der Anker ist immer 1500 stark.", "The anchor's strength is 1500.")


class SlopeChart(SeasonChart):
    title = Text("Steigung: Stimmen die Abstände?", "Slope: are the gaps right?")
    y_label = Text("DWZ je 100 Punkte Stärke", "Rating per 100 of strength")
    measure, factor, reference = "slope", 100, 100
    caption = Text(
        "Bei 100 stimmen die Abstände. Darunter ist die Skala gestaucht, darüber gedehnt.",
        "At 100 the gaps are right. Below it the scale is squeezed, and above it stretched.",
    )

    def remarks(self, result: Result) -> Iterator[str]:
        if (lifted := result.summary().get("slope_right_after")) and lifted.runs:
            slope = self._say.number(100 * lifted.mean)
            yield self._say(
                f"Direkt nach der Anhebung: {slope}.", f"Right after the uplift: {slope}."
            )


class CalibrationChart(SeasonChart):
    title = Text("Was sind 100 Punkte Vorsprung wert?", "What is a lead of 100 worth?")
    y_label = Text("Punkte am Brett", "Points at the board")
    measure, factor, reference = "calibration", 100, 100
    caption = Text(
        "Bei 100 sagen die Zahlen die Ergebnisse richtig voraus. Darunter sind die Abstände "
        "zu groß.",
        "At 100 the ratings predict results rightly. Below it the gaps are too wide.",
    )


class FieldChart(Picture):
    title = Text("Ein Verein am Ende", "One club at the end")
    x_label, y_label = Text("Wahre Stärke", "True strength"), Text("DWZ", "DWZ")

    def __init__(self, say: Language) -> None:
        super().__init__(say)
        self._dots, self._diagonal = source("x", "y", "label"), source("x")
        figure = self.figure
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
        self.describe(self._whose(results) + caption)
