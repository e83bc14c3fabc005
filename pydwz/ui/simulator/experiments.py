"""What is computed on request: contributions, findings, sweeps and the search."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pydwz.sim import Result, Scenario, difference, without_each_rule
from pydwz.sim.model.job import Job
from pydwz.sim.studies import findings
from pydwz.sim.studies.search import Search
from pydwz.sim.studies.sweep import Sweep
from pydwz.text import InputError, Text, refusal
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.simulator.state import State
from pydwz.ui.simulator.worker_pool import WorkerPool

CANCELLED = Text("Abgebrochen", "Cancelled")
Results = dict[Scenario, Result]


class ExperimentActions(Actions[State]):
    """Each experiment has a name, and runs beside the others. Its button starts or cancels it."""

    @action
    def experiment(self, name: str) -> None:
        """Starts or cancels it. Without a name it is that of the chosen question's findings."""
        name = name or self.state.question
        if name in self.state.shares:
            self.page.cancel(name)
            self._tell(name, note=CANCELLED)
        else:
            self.restart(name)

    @action
    def restart(self, name: str) -> None:
        own = {"gains": self._weigh_rules, "sweep": self._sweep, "search": self._search}
        work = own.get(name) or partial(self._reproduce, name, self.state.findings)

        async def run() -> None:
            with self._noting(name):
                await work()
                self.page.announce(self.say("Fertig gerechnet.", "The figures are ready."))

        self._tell(name, 0)
        self.page.spawn(run(), name)

    @action
    def choose_question(self, value: str) -> None:
        self.state.question = value

    @action
    def choose_sweep(self, value: str) -> None:
        self.state.sweep_choice = value

    @action
    def type_sweep(self, value: str) -> None:
        self.state.sweep_typed = self.state.sweep_typed | {self.state.sweep_key: value}

    def _forget_experiments(self) -> None:
        """Those of the settings that are being left."""
        for name in ("gains", "sweep", "search"):
            self.page.cancel(name)
            self._tell(name, note=CANCELLED if name in self.state.shares else None)
        self.state.param.update(gains=None, sweep=None, swept={}, confirmation=None)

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

    @property
    def _job(self) -> Job:
        job: Job | None = self.state.form.job
        if not job:
            raise refusal("Korrigiere zuerst die Einstellungen.", "Correct the settings first.")
        return job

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

    async def _weigh_rules(self) -> None:
        job = self._job
        without = without_each_rule(job.scenario)

        def take(results: Results) -> None:
            self.state.gains = {
                key: difference(results[job.scenario], results[scenario])
                for key, scenario in without.items()
                if results.keys() >= {job.scenario, scenario}
            }

        await self._play("gains", [job.scenario, *without.values()], job, take)

    async def _reproduce(self, question: str, wanted: list[findings.Finding]) -> None:
        state, known = self.state, self.state.behind_findings

        def take(results: Results) -> None:
            known.update(results)
            state.found = state.found | {
                finding: finding.ours(known)
                for finding in wanted
                if finding not in state.found and known.keys() >= set(finding.scenarios)
            }

        take({})
        if missing := [each for each in findings.scenarios_of(wanted) if each not in known]:
            await self._play(question, missing, Job(missing[0], findings.PUBLISHED_RUNS), take)

    async def _sweep(self) -> None:
        job, state = self._job, self.state
        sweep = Sweep.read(job, f"{state.sweep_key}={state.sweep_values(self.say)}")
        state.param.update(sweep=sweep, swept={})

        def take(results: Results) -> None:
            state.swept = results

        await self._play("sweep", [*sweep.scenarios.values()], job, take)

    async def _search(self) -> None:
        search, state = Search(self._job), self.state
        state.param.update(confirmation=None, sets_tried=0)

        def show(share: float, _: object) -> None:
            done = len(search.trials) + share * len(search.wanted)
            self._tell("search", done / search.most_scenarios)

        with WorkerPool() as pool:
            while search.wanted:
                search.tell(await pool.play(search.wanted, search.runs, search.seed, show))
                state.sets_tried = len(search.trials)
        state.confirmation = search.confirmation
