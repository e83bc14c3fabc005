"""A Bokeh figure in the site's look, with a caption, a legend and a text alternative."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bokeh.models import HoverTool
from bokeh.plotting import figure
from panel.pane.plot import Bokeh

from pydwz.text import Language
from pydwz.ui.kit import colors
from pydwz.ui.kit.panes import FLUSH, Html, column
from pydwz.ui.kit.templates import macros

FONT = "system-ui, sans-serif"


class Chart:
    """Draw on `figure` in the colours of `colors`, and put `layout` into the view.

    `options` go to `bokeh.plotting.figure`. To change the chart, assign new `data` to its
    sources. It is SVG: keep it to a few thousand marks.
    """

    def __init__(
        self, say: Language, title: str, x_label: str = "", y_label: str = "", **options: Any
    ) -> None:
        self._markup = macros("kit/chart.html", say)
        self.figure = figure(**_FIGURE | options)
        self.figure.xaxis.axis_label = x_label or None
        self.figure.yaxis.axis_label = y_label or None
        for axis in self.figure.axis:
            axis.update(**_AXIS)
        self.figure.xgrid.grid_line_color = None
        self.figure.ygrid.grid_line_color = colors.LINE
        self._head = Html()
        self._foot = Html()
        plot = Bokeh(self.figure, **FLUSH)  # type: ignore[no-untyped-call]
        self.layout = column(self._head, plot, self._foot, classes="chart")
        self._title = title
        self.describe("")

    def describe(
        self, text: str, legend: Sequence[tuple[str, str]] = (), title: str | None = None
    ) -> None:
        """Says in plain words what the chart shows. `legend` has (label, colour) pairs."""
        self._title = title or self._title
        self.figure.html_attributes = {"role": "img", "aria-label": self._title}
        self._head.put(self._markup.head(self._title, legend))
        self._foot.put(self._markup.foot(self._title, text))

    def hover(self, renderer: Any, tooltip: str, **options: Any) -> None:
        """Shows `tooltip` under the pointer or finger: `"@label"` shows that column's text."""
        self.figure.add_tools(HoverTool(renderers=[renderer], tooltips=tooltip, **options))


_FIGURE: dict[str, Any] = {
    "output_backend": "svg",
    "sizing_mode": "stretch_width",
    "height": 260,
    "tools": "",
    "toolbar_location": None,
    "context_menu": None,
    "background_fill_color": None,
    "border_fill_color": None,
    "outline_line_color": None,
    "min_border_right": 12,
}
_AXIS: dict[str, Any] = {
    "axis_line_color": None,
    "major_tick_line_color": None,
    "minor_tick_line_color": None,
    "major_label_text_color": colors.MUTED,
    "major_label_text_font": FONT,
    "major_label_text_font_size": "12px",
    "axis_label_text_color": colors.MUTED,
    "axis_label_text_font": FONT,
    "axis_label_text_font_size": "12px",
    "axis_label_text_font_style": "normal",
}
