"""All that the laboratory shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.sim.studies.findings import QUESTIONS, Finding, findings
from pydwz.ui.simulator.experiments import ExperimentState

SCREENS = ("list", "gaps", "sweep", "search", "findings")
# The screens that work on a model's settings, and the keys of a link that say which one is open.
ON_SETTINGS = ("sweep", "search")
PLACE = ("page", "ask", "question")


class LabState(ExperimentState):
    # The open screen, or "" for the list of them.
    screen: Any = param.Selector(objects=["", *SCREENS])
    # Whose settings a sweep and the search work on.
    model: Any = param.Selector(objects=["federation", "club"])

    roster: Any = param.Parameter()
    # A list or an event that waits for an answer before it can be read.
    pending: Any = param.Parameter()
    # The calibration of dropped events, which stands in the place of the stored ones'.
    dropped: Any = param.Parameter()
    stored: Any = param.Parameter()

    # The setting chosen for a sweep, the values typed for each, and the sweep that was started.
    sweep_choice: Any = param.String("t")
    sweep_typed: Any = param.Dict(default={})
    sweep: Any = param.Parameter()
    swept: Any = param.Dict(default={})
    measure: Any = param.String()

    # The form that the search started from.
    searched: Any = param.Parameter()
    sets_tried: Any = param.Integer()
    confirmation: Any = param.Parameter()

    question: Any = param.Selector(objects=list(QUESTIONS))
    # For each published finding, our own figure, and the results behind them all.
    found: Any = param.Dict(default={})
    behind_findings: Any = param.Dict(default={})

    @property
    def findings(self) -> list[Finding]:
        """Those that answer the question."""
        return [finding for finding in findings(self.question) if finding.headline]
