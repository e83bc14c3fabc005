"""A player's course as a chart, with one step for each link."""

from __future__ import annotations

from itertools import pairwise

from bokeh.models import BasicTicker, ColumnDataSource, DataRange1d, FixedTicker

from pydwz.season import Career, Link
from pydwz.text import Language
from pydwz.ui.retired import Chart, colors
from pydwz.ui.season.cards import elo_of, title_of

DATE_LABELS = 4


class Course:
    def __init__(self, say: Language) -> None:
        self.say = say
        self.chart = Chart(
            say,
            say("Verlauf", "Course"),
            x_range=DataRange1d(range_padding=0.25),
            y_range=DataRange1d(range_padding=0.2, default_span=20),
        )
        figure = self.chart.figure
        self.ticks = figure.xaxis.ticker = FixedTicker(ticks=[])
        figure.yaxis.ticker = BasicTicker(min_interval=1)
        self.steps = ColumnDataSource({key: [] for key in ("x0", "y0", "x1", "y1", "color")})
        self.dots = ColumnDataSource({key: [] for key in ("x", "y", "color", "fill", "label")})
        figure.segment("x0", "y0", "x1", "y1", source=self.steps, color="color", line_width=2)
        dots = figure.scatter(
            "x", "y", source=self.dots, size=8, line_width=2, line_color="color", fill_color="fill"
        )
        self.chart.hover(dots, "@label", mode="vline")

    def draw(self, career: Career, links: tuple[Link, ...]) -> None:
        say, start = self.say, career.start
        titles = ["Start", *(title_of(career, link, say) for link in links)]
        # For each rating: place, value, whether it is official, and the colour of the way there.
        dwz = [(0, start.dwz, True, colors.ACCENT)]
        elo = [(0, elo_of(start), True, colors.SECOND)]
        for x, link in enumerate(links, 1):
            way = colors.THIRD if link.number is None else colors.ACCENT
            dwz.append((x, link.after.dwz if link.known else None, bool(link.official.dwz), way))
            if link.elo or link.official.elo:
                elo.append((x, elo_of(link.after), bool(link.official.elo), colors.SECOND))

        dots, steps = [], []
        for name, color, points in (("DWZ", colors.ACCENT, dwz), ("Elo", colors.SECOND, elo)):
            for (x0, y0, _, _), (x1, y1, _, way) in pairwise(points):
                steps += [(x0, y0, x1, y1, way)] * bool(y0 and y1)
            dots += [
                (x, y, color, color if official else colors.SURFACE, f"{titles[x]}: {name} {y}")
                for x, y, official, _ in points
                if y
            ]
        self.chart.layout.visible = bool(steps)
        if not steps:
            return
        for source, rows in ((self.dots, dots), (self.steps, steps)):
            source.data = dict(zip(source.data, map(list, zip(*rows, strict=True)), strict=True))
        self._label_dates(links)
        names = {
            colors.ACCENT: "DWZ",
            colors.SECOND: "Elo",
            colors.THIRD: say("Anhebung", "Uplift"),
        }
        used = {dot[2] for dot in dots} | {step[-1] for step in steps}
        self.chart.describe(
            say(
                "Ein Schritt je Turnier. Ausgefüllte Kreise sind eingetragen, hohle berechnet.",
                "One step for each event. You entered the filled dots; hollow ones are computed.",
            ),
            [(name, color) for color, name in names.items() if color in used],
        )

    def _label_dates(self, links: tuple[Link, ...]) -> None:
        labels = ["Start", *(f"{link.day:%m/%y}" for link in links)]
        places = range(len(links), -1, -(len(links) // DATE_LABELS + 1))
        self.ticks.ticks = sorted(places)
        self.chart.figure.xaxis.major_label_overrides = {x: labels[x] for x in places}
