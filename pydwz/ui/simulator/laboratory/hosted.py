"""The laboratory under `panel serve` and in notebooks, where only widgets can act."""

from __future__ import annotations

import panel as pn

from pydwz.ui.kit.panes import Html, column
from pydwz.ui.simulator.laboratory.actions import Laboratory


def create(lab: Laboratory) -> pn.Column:
    pane = Html()
    lab.page.watch(lab.state, lambda: pane.put(lab.part("findings")))
    return column(pane)
