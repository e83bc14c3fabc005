"""What is computed on request, on all cores: how far it has come, and why it gave no result."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import param

from pydwz.sim import Result, Scenario
from pydwz.sim.model.job import Job
from pydwz.text import InputError, Text, refusal
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.lasting import lasting
from pydwz.ui.simulator.worker_pool import WorkerPool

CANCELLED = Text("Abgebrochen", "Cancelled")
READY = Text("Fertig gerechnet.", "The figures are ready.")
Results = dict[Scenario, Result]


class ExperimentState(param.Parameterized):
    """By the name of each experiment: the share done while it runs, and why it gave no result."""

    shares: Any = param.Dict(default={})
    notes: Any = param.Dict(default={})


State = TypeVar("State", bound=ExperimentState)


def job_of(form: Form) -> Job:
    if not form.job:
        raise refusal("Korrigiere zuerst die Einstellungen.", "Correct the settings first.")
    return form.job


class ExperimentActions(Actions[State]):
    """Each experiment has a name, and runs beside the others. Its button starts or cancels it."""

    def __init__(self, page: Page, state: State) -> None:
        super().__init__(page, state)
        # Spawn and cancel long work here: it then outlives a change of language.
        self.lasting = lasting(page)

    def _work(self, name: str) -> Callable[[], Awaitable[None]]:
        raise NotImplementedError

    @action
    def cancel(self, name: str) -> None:
        """Apart from starting: the page drops a tap that repeats an action still under way."""
        if name in self.state.shares:
            self.lasting.cancel(name)
            self._tell(name, note=CANCELLED)

    @action
    def restart(self, name: str) -> None:
        work = self._work(name)

        async def run() -> None:
            with self._noting(name):
                await work()
                self.lasting.announce(self.lasting.say.text(READY))

        self._tell(name, 0)
        self.lasting.spawn(run(), name)

    def _tell(self, name: str, share: float | None = None, note: Text | None = None) -> None:
        shares, notes = self.state.shares | {name: share}, self.state.notes | {name: note}
        self.state.param.update(
            shares={key: each for key, each in shares.items() if each is not None},
            notes={key: each for key, each in notes.items() if each},
        )

    @contextmanager
    def _noting(self, name: str) -> Iterator[None]:
        """A refusal is written beside the experiment, until it succeeds."""
        try:
            yield
            self._tell(name)
        except InputError as error:
            self._tell(name, note=error.text)

    async def _play(
        self, name: str, scenarios: Sequence[Scenario], job: Job, take: Callable[[Results], None]
    ) -> None:
        """With the job's runs and seed. `take` gets the results so far, each time they are more."""
        taken = 0

        def show(share: float, so_far: Callable[[], Results]) -> None:
            nonlocal taken
            if len(results := so_far()) > taken:
                taken = len(results)
                take(results)
            self._tell(name, share)

        with WorkerPool() as pool:
            take(await pool.play(scenarios, job.runs, job.seed, show))
