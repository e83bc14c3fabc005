"""All that the simulator shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.sim.findings import QUESTIONS
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lab import Lab


class State(param.Parameterized):
    """A `share` is how much of a computation is done."""

    shows_findings = param.Boolean()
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
