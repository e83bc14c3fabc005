"""All that the simulator shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.sim.findings import QUESTIONS
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lab import Lab


class State(param.Parameterized):
    """A `share` is how much of a computation is done, and None while it is not running."""

    form: Any = param.ClassSelector(class_=Form, default=Form({}))
    shows_all_settings = param.Boolean()
    phase: Any = param.Selector(objects=["running", "finished", "cancelled", "refused"])
    share: Any = param.Number(allow_None=True)
    # The job's result and the one compared: as far as they have come, while it is running.
    results: Any = param.List()

    # For each correction, the drift that it accounts for.
    gains: Any = param.Dict(default=None)
    gains_share: Any = param.Number(default=None)

    question: Any = param.Selector(objects=list(QUESTIONS))
    # For each published finding, our own figure.
    found: Any = param.Dict(default={})
    found_share: Any = param.Number(default=None)

    lab: Any = param.ClassSelector(class_=Lab, default=Lab())
