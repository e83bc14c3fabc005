"""All that the simulator shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.ui.simulator.experiments import ExperimentState
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lab import Lab


class State(ExperimentState):
    """A `share` is how much of a computation is done."""

    shows_laboratory = param.Boolean()
    # The laboratory has a state of its own, and a change of that must be drawn too.
    laboratory_changed: Any = param.Event()  # type: ignore[no-untyped-call]
    # Panel has been imported, which on a slow phone takes longer than most runs.
    has_controls = param.Boolean()
    unfolded: Any = param.ClassSelector(class_=frozenset, default=frozenset())
    form: Any = param.ClassSelector(class_=Form, default=Form({}))
    phase: Any = param.Selector(objects=["idle", "running", "finished", "cancelled", "refused"])
    share: Any = param.Number(allow_None=True)
    # The job's result and the one compared: as far as they have come, while it is running.
    results: Any = param.List()

    # For each correction, the drift that it accounts for.
    gains: Any = param.Dict(default=None)

    lab: Any = param.ClassSelector(class_=Lab, default=Lab())
