"""The outlook's three charts. Each is built once and takes new data with every keystroke."""

from __future__ import annotations

from collections.abc import Callable
from math import nan

from bokeh.models import BasicTicker, ColumnDataSource, DataRange1d
from panel.viewable import Viewable

from pydwz.outlook import Outlook
from pydwz.ui.calculator.goal import rating
from pydwz.ui.kit import colors
from pydwz.ui.kit.chart import Chart
from pydwz.ui.outlook import words
from pydwz.ui.outlook.actions import OutlookActions

HEIGHT = 210
OUTCOMES = {"win": colors.GAIN, "draw": colors.MUTED, "loss": colors.LOSS}


def _following(
    actions: OutlookActions,
    chart: Chart,
    marks: object,
    draw: Callable[[Outlook], object],
    *more: str,
) -> Viewable:
    """Gives `marks` their tooltips, and calls `draw` now and whenever the outlook changes."""
    chart.hover(marks, "@label", mode="vline")
    for axis in chart.figure.axis:
        axis.ticker = BasicTicker(min_interval=1)
    state = actions.state
    actions.page.watch(
        state, lambda: state.outlook and draw(state.outlook), "outlooks", "scale", *more
    )
    return chart.layout


def prospects(actions: OutlookActions) -> Viewable:
    """How likely each score is, coloured by whether it reaches the target."""
    say, source = actions.say, ColumnDataSource({"x": [], "y": [], "color": [], "label": []})
    chart = Chart(
        say,
        say("So wahrscheinlich ist jede Punktzahl", "How likely each score is"),
        say("Punkte aus den offenen Partien", "Points from the pending games"),
        say("Chance in %", "Chance in %"),
        height=HEIGHT,
        y_range=DataRange1d(start=0),
    )
    bars = chart.figure.vbar("x", 0.4, "y", source=source, color="color")
    legend = [
        (say("Ziel verfehlt", "target missed"), colors.SECOND),
        (say("Ziel erreicht", "target reached"), colors.ACCENT),
    ]

    def draw(outlook: Outlook) -> None:
        if not outlook.pending:
            return
        scores, target = outlook.prospects, actions.state.target(outlook)
        source.data = {
            "x": [each.halves / 2 for each in scores],
            "y": [100 * each.chance for each in scores],
            "color": [colors.ACCENT if p.reaches(target) else colors.SECOND for p in scores],
            "label": [words.prospect(outlook, each, say) for each in scores],
        }
        chart.describe(words.likeliest(outlook, say), legend)

    return _following(actions, chart, bars, draw, "targets")


def rounds(actions: OutlookActions) -> Viewable:
    """The rating round by round."""
    say, source = actions.say, ColumnDataSource({"x": [], "y": [], "label": []})
    roomy = DataRange1d(range_padding=0.2, default_span=20)
    chart = Chart(say, say.text(words.ROUNDS), say("Partie", "Game"), height=HEIGHT, y_range=roomy)
    chart.figure.line("x", "y", source=source, color=colors.ACCENT, line_width=2)
    dots = chart.figure.scatter("x", "y", source=source, color=colors.ACCENT, size=8)

    def draw(outlook: Outlook) -> None:
        points = [(x, y) for x, y in [(0, outlook.old), *outlook.rounds] if y]
        source.data = {
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "label": [rating(outlook, y, say) for _, y in points],
        }
        chart.describe(words.rounds_caption(outlook, say))

    return _following(actions, chart, dots, draw)


def next_games(actions: OutlookActions) -> Viewable:
    """Gain and loss against the next opponent's strength; for a newcomer, the first rating."""
    say, source = actions.say, ColumnDataSource({key: [] for key in ("x", *OUTCOMES, "label")})
    chart = Chart(say, say.text(words.NEXT_GAMES), say("Gegner", "Opponent"), height=HEIGHT)
    lines = [
        chart.figure.line("x", outcome, source=source, color=color, line_width=2)
        for outcome, color in OUTCOMES.items()
    ]
    legend = list(zip(words.outcomes(say), OUTCOMES.values(), strict=True))

    def draw(outlook: Outlook) -> None:
        games, before = outlook.next_games, outlook.now or outlook.old
        written = say.signed if before else say.number

        def value(new: int | None) -> float:
            return nan if new is None else new - (before or 0)

        source.data = {
            "x": [game.opponent for game in games],
            **{key: [value(getattr(game, key)) for game in games] for key in OUTCOMES},
            "label": [
                f"{game.opponent}: "
                + " / ".join(written(value(new)) if new else "–" for new in game[1:])
                for game in games
            ],
        }
        chart.describe(words.next_caption(outlook, say), legend)

    return _following(actions, chart, lines[0], draw)
