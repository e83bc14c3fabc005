"""All that the simulator shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.text import Text
from pydwz.ui.simulator.experiments import ExperimentState
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lab import Lab

NEXT_STEPS = {
    "running": Text("Abbrechen", "Cancel"),
    "cancelled": Text("Neu starten", "Start again"),
    "refused": Text("Falsche Eingabe zurücknehmen", "Undo the wrong entry"),
}
TABLES = {
    "simulation": Text("Als CSV speichern", "Save as CSV"),
    "groups": Text("Gruppen als CSV", "Groups as CSV"),
}


class State(ExperimentState):
    """A `share` is how much of a computation is done."""

    shows_laboratory = param.Boolean()
    # The laboratory has a state of its own, and a change of that must be drawn too.
    laboratory_changed: Any = param.Event()  # type: ignore[no-untyped-call]
    # The open ones of the folds that are Panel widgets.
    unfolded: Any = param.ClassSelector(class_=frozenset, default=frozenset())
    # The settings on show, and those that each model had last.
    form: Any = param.ClassSelector(class_=Form, default=Form({}))
    forms: Any = param.Dict(default={})
    phase: Any = param.Selector(objects=["idle", "running", "finished", "cancelled", "refused"])
    share: Any = param.Number(allow_None=True)
    # The job's result and the one compared: as far as they have come, while it is running.
    results: Any = param.List()

    # For each correction, the drift that it accounts for.
    gains: Any = param.Dict(default=None)

    lab: Any = param.ClassSelector(class_=Lab, default=Lab())

    @property
    def progress(self) -> Text:
        """Runs advance together, season by season. If they are too large, one after another."""
        job, results = self.form.job, self.results
        if not results:
            return Text("Die ersten Partien laufen …", "The first games are being played …")
        season, last = min(result.played for result in results), job.scenario.seasons
        if (runs := min(result.runs for result in results)) == job.runs:
            return Text(f"Saison {season} von {last}", f"Season {season} of {last}")
        done = runs if season == last else 0
        return Text(f"{done} von {job.runs} Läufen fertig", f"{done} of {job.runs} runs done")

    @property
    def next_step(self) -> Text | None:
        if self.form.lacks_list:
            return Text("Ohne Liste weiter", "Go on without a list")
        return NEXT_STEPS.get(self.phase)

    @property
    def tables(self) -> dict[str, Text]:
        """Those that can be saved now."""
        names = TABLES if self.form.model == "federation" else ["simulation"]
        return {name: TABLES[name] for name in names if self.phase == "finished"}
