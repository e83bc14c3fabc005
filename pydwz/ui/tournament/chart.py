"""Each player's change, drawn over the old rating."""

from __future__ import annotations

from collections import defaultdict

from bokeh.models import ColumnDataSource

from pydwz.text import Language
from pydwz.ui.retired import Chart, colors
from pydwz.ui.tournament import rows
from pydwz.ui.tournament.desk import Desk

# With more players than this, those who would cover each other share a dot.
MOST_DOTS = 150
CELL = (40, 8)


class Changes:
    def __init__(self, say: Language) -> None:
        self.say = say
        self.source = ColumnDataSource({"old": [], "change": [], "color": [], "label": []})
        self.chart = Chart(say, say("Gewinne und Verluste", "Gains and losses"), height=240)
        figure = self.chart.figure
        figure.hspan(y=[0], line_color=colors.MUTED)
        figure.segment("old", 0, "old", "change", source=self.source, color="color", alpha=0.25)
        dots = figure.scatter(
            "old",
            "change",
            source=self.source,
            color="color",
            size=9,
            fill_alpha=0.75,
            line_color=None,
        )
        self.chart.hover(dots, "@label")
        self.layout = self.chart.layout
        self.layout.css_classes = [*self.layout.css_classes, "card", "on-screen"]
        self.layout.visible = False

    def draw(self, desk: Desk) -> None:
        say = self.say
        found = (rows.row(desk, seat) for seat in rows.seats(desk))
        points = sorted(
            (record.change, record.old, player.label)
            for _, player, record in found
            if record and record.old and record.change is not None
        )
        self.layout.visible = len(points) > 1 and any(change for change, _, _ in points)
        if not self.layout.visible:
            return
        width, height = CELL if len(points) > MOST_DOTS else (1, 1)
        cells = defaultdict(list)
        for change, old, name in points:
            cells[old // width, change // height].append((change, old, name))
        dots = [(*cell[0], len(cell) - 1) for cell in cells.values()]
        self.source.data = {
            "old": [old for _, old, _, _ in dots],
            "change": [change for change, *_ in dots],
            "color": [colors.LOSS if change < 0 else colors.GAIN for change, *_ in dots],
            "label": [
                f"{name} {say.signed(change)}"
                + say(f" und {more} weitere", f" and {more} more") * bool(more)
                for change, _, name, more in dots
            ],
        }
        scale = "Elo" if desk.shows_elo else "DWZ"
        self.chart.figure.xaxis.axis_label = say(f"{scale} alt", f"Old {scale}")
        worst, best = (
            f"{name} ({say.signed(change)})" for change, _, name in (points[0], points[-1])
        )
        self.chart.describe(say(f"Von {best} bis {worst}.", f"From {best} to {worst}."))
