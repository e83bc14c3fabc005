"""The outlook's three charts. Each is built once and takes new data with every keystroke."""

from __future__ import annotations

from collections.abc import Callable
from math import nan

from bokeh.models import BasicTicker, ColumnDataSource, DataRange1d
from panel.viewable import Viewable

from pydwz.outlook import Outlook
from pydwz.text import Language
from pydwz.ui.kit import colors
from pydwz.ui.kit.chart import Chart
from pydwz.ui.outlook import words
from pydwz.ui.outlook.actions import OutlookActions

HEIGHT = 210


def _whole_ticks(chart: Chart) -> None:
    for axis in chart.figure.axis:
        axis.ticker = BasicTicker(min_interval=1)


class Prospects:
    """How likely each score is, coloured by whether it reaches the target."""

    def __init__(self, say: Language) -> None:
        self.say = say
        self.source = ColumnDataSource({"x": [], "y": [], "color": [], "label": []})
        self.chart = Chart(
            say,
            say("So wahrscheinlich ist jede Punktzahl", "How likely each score is"),
            say("Punkte aus den offenen Partien", "Points from the pending games"),
            say("Chance in %", "Chance in %"),
            height=HEIGHT,
            y_range=DataRange1d(start=0),
        )
        bars = self.chart.figure.vbar("x", 0.4, "y", source=self.source, color="color")
        self.chart.hover(bars, "@label", mode="vline")
        _whole_ticks(self.chart)

    def draw(self, outlook: Outlook, target: int) -> None:
        say, prospects = self.say, outlook.prospects
        self.source.data = {
            "x": [each.halves / 2 for each in prospects],
            "y": [100 * each.chance for each in prospects],
            "color": [
                colors.ACCENT if (p.new or 0) >= target else colors.SECOND for p in prospects
            ],
            "label": [words.prospect(outlook, each, say) for each in prospects],
        }
        legend = [
            (say("Ziel verfehlt", "target missed"), colors.SECOND),
            (say("Ziel erreicht", "target reached"), colors.ACCENT),
        ]
        self.chart.describe(words.likeliest(outlook, say), legend)


class Rounds:
    """The rating round by round."""

    def __init__(self, say: Language) -> None:
        self.say = say
        self.source = ColumnDataSource({"x": [], "y": [], "label": []})
        self.chart = Chart(
            say,
            say.text(words.ROUNDS),
            say("Partie", "Game"),
            height=HEIGHT,
            y_range=DataRange1d(range_padding=0.2, default_span=20),
        )
        figure = self.chart.figure
        figure.line("x", "y", source=self.source, color=colors.ACCENT, line_width=2)
        dots = figure.scatter("x", "y", source=self.source, color=colors.ACCENT, size=8)
        self.chart.hover(dots, "@label", mode="vline")
        _whole_ticks(self.chart)

    def draw(self, outlook: Outlook) -> None:
        points = [(x, y) for x, y in [(0, outlook.old), *outlook.rounds] if y]
        self.source.data = {
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "label": [words.rating(outlook, y, self.say) for _, y in points],
        }
        self.chart.describe(words.rounds_caption(outlook, self.say))


class NextGames:
    """Gain and loss against the next opponent's strength; for a newcomer, the first rating."""

    SERIES = (("win", colors.GAIN), ("draw", colors.MUTED), ("loss", colors.LOSS))

    def __init__(self, say: Language) -> None:
        self.say = say
        self.source = ColumnDataSource({key: [] for key in ("x", "win", "draw", "loss", "label")})
        self.chart = Chart(
            say, say.text(words.NEXT_GAMES), say("Gegner", "Opponent"), height=HEIGHT
        )
        lines = [
            self.chart.figure.line("x", column, source=self.source, color=color, line_width=2)
            for column, color in self.SERIES
        ]
        self.chart.hover(lines[0], "@label", mode="vline")
        _whole_ticks(self.chart)

    def draw(self, outlook: Outlook) -> None:
        say, games, before = self.say, outlook.next_games, outlook.now or outlook.old
        written = say.signed if before else say.number

        def value(new: int | None) -> float:
            return nan if new is None else new - (before or 0)

        self.source.data = {
            "x": [game.opponent for game in games],
            **{key: [value(getattr(game, key)) for game in games] for key, _ in self.SERIES},
            "label": [
                f"{game.opponent}: "
                + " / ".join(written(value(new)) if new else "–" for new in game[1:])
                for game in games
            ],
        }
        legend = list(zip(words.outcomes(say), (color for _, color in self.SERIES), strict=True))
        self.chart.describe(words.next_caption(outlook, say), legend)


def _following(actions: OutlookActions, draw: Callable[[Outlook], object], *more: str) -> None:
    state = actions.state
    actions.page.watch(
        state, lambda: state.outlook and draw(state.outlook), "outlooks", "scale", *more
    )


def prospects(actions: OutlookActions) -> Viewable:
    bars = Prospects(actions.say)

    def draw(outlook: Outlook) -> None:
        if outlook.pending:
            bars.draw(outlook, actions.state.target(outlook)[0])

    _following(actions, draw, "targets")
    return bars.chart.layout


def rounds(actions: OutlookActions) -> Viewable:
    line = Rounds(actions.say)
    _following(actions, line.draw)
    return line.chart.layout


def next_games(actions: OutlookActions) -> Viewable:
    lines = NextGames(actions.say)
    _following(actions, lines.draw)
    return lines.chart.layout
