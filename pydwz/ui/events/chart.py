"""Each player's change, drawn over the old rating."""

from __future__ import annotations

from collections import defaultdict

from bokeh.models import ColumnDataSource

from pydwz.ui.events.actions import EventsActions
from pydwz.ui.events.rating_list import rating_rows
from pydwz.ui.kit import colors
from pydwz.ui.kit.chart import Chart

# With more players than this, those who would cover each other share a dot.
MOST_DOTS = 150
CELL = (40, 8)


def create(actions: EventsActions) -> object:
    say, state = actions.say, actions.state
    source = ColumnDataSource({"old": [], "change": [], "color": [], "label": []})
    chart = Chart(say, say("Gewinne und Verluste", "Gains and losses"), height=240)
    figure = chart.figure
    figure.hspan(y=[0], line_color=colors.MUTED)
    figure.segment("old", 0, "old", "change", source=source, color="color", alpha=0.25)
    marks = figure.scatter(
        "old", "change", source=source, color="color", size=9, fill_alpha=0.75, line_color=None
    )
    chart.hover(marks, "@label")

    def draw() -> None:
        if not state.shown or "chart" not in state.unfolded:
            return
        scale = state.shown_rating
        points = sorted(
            (result.change, old, player.label)
            for player, old, result in rating_rows(state.tables, scale, state.listed_players())
            if old and result and result.change is not None
        )
        width, height = CELL if len(points) > MOST_DOTS else (1, 1)
        cells = defaultdict(list)
        for change, old, name in points:
            cells[old // width, change // height].append((change, old, name))
        dots = [(*cell[0], len(cell) - 1) for cell in cells.values()]
        source.data = {
            "old": [old for _, old, _, _ in dots],
            "change": [change for change, *_ in dots],
            "color": [colors.LOSS if change < 0 else colors.GAIN for change, *_ in dots],
            "label": [
                f"{name} {say.signed(change)}"
                + say(f" und {more} weitere", f" and {more} more") * bool(more)
                for change, _, name, more in dots
            ],
        }
        figure.xaxis.axis_label = say(f"{scale} alt", f"Old {scale}")
        ends = [f"{name} ({say.signed(change)})" for change, _, name in points[-1:] + points[:1]]
        chart.describe(say("Von {} bis {}.", "From {} to {}.").format(*ends) if ends else "")

    actions.page.watch(state, draw, "club", "event", "query", "rating", "unfolded")
    return chart.layout
