"""All that the simulator shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.sim.studies.findings import QUESTIONS, Finding, findings
from pydwz.text import Language
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lab import Lab


class State(param.Parameterized):
    """A `share` is how much of a computation is done."""

    shows_findings = param.Boolean()
    # Panel has been imported, which on a slow phone takes longer than most runs.
    has_controls = param.Boolean()
    unfolded: Any = param.ClassSelector(class_=frozenset, default=frozenset())
    form: Any = param.ClassSelector(class_=Form, default=Form({}))
    phase: Any = param.Selector(objects=["idle", "running", "finished", "cancelled", "refused"])
    share: Any = param.Number(allow_None=True)
    # The job's result and the one compared: as far as they have come, while it is running.
    results: Any = param.List()

    # By the name of each further experiment: its share while it runs, and why it gave no result.
    shares: Any = param.Dict(default={})
    notes: Any = param.Dict(default={})
    # For each correction, the drift that it accounts for.
    gains: Any = param.Dict(default=None)
    # The setting chosen for a sweep, the values typed for each, and the sweep that was started.
    sweep_choice: Any = param.String("t")
    sweep_typed: Any = param.Dict(default={})
    sweep: Any = param.Parameter()
    swept: Any = param.Dict(default={})
    sets_tried: Any = param.Integer()
    confirmation: Any = param.Parameter()

    question: Any = param.Selector(objects=list(QUESTIONS))
    # For each published finding, our own figure, and the results behind them all.
    found: Any = param.Dict(default={})
    behind_findings: Any = param.Dict(default={})

    roster: Any = param.Parameter()
    calibration: Any = param.Parameter()

    lab: Any = param.ClassSelector(class_=Lab, default=Lab())

    @property
    def findings(self) -> list[Finding]:
        """Those that answer the question."""
        return [finding for finding in findings(self.question) if finding.headline]

    @property
    def sweep_key(self) -> str:
        """The chosen setting, for as long as it has an effect."""
        offered = self.form.sweepable
        return next(key for key in (self.sweep_choice, "t", "spread", *offered) if key in offered)

    def sweep_values(self, say: Language) -> str:
        key = self.sweep_key
        return str(self.sweep_typed.get(key, self.form.suggestion(key, say)))
