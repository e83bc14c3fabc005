"""What is computed on request: contributions, findings, sweeps and the search."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping

from pydwz.sim import Result, Scenario, difference, findings, without_each_rule
from pydwz.sim.job import Job
from pydwz.sim.search import Search
from pydwz.sim.sweep import Sweep
from pydwz.text import InputError, Text, refusal
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.simulator import lab
from pydwz.ui.simulator.crew import Crew
from pydwz.ui.simulator.figures import shown_findings
from pydwz.ui.simulator.state import State

CANCELLED = Text("Abgebrochen", "Cancelled")


class ExperimentActions(Actions[State]):
    """Each experiment has a name, and runs beside the others. Its button starts or cancels it."""

    @action
    def weigh_rules_or_cancel(self) -> None:
        self._toggle("gains", self._weigh_rules)

    @action
    def choose_question(self, value: str) -> None:
        self.state.question = value

    @action
    def reproduce_or_cancel(self) -> None:
        question = self.state.question
        self._toggle(question, lambda: self._reproduce(question))

    @action
    def sweep_or_cancel(self, key: str, values: str) -> None:
        self._toggle("sweep", lambda: self._sweep(key, values))

    @action
    def search_or_cancel(self) -> None:
        self._toggle("search", self._search)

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

    def _toggle(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except InputError as error:
                self._tell(name, note=error.text)
            else:
                self._tell(name)
                self.page.announce(self.say("Fertig gerechnet.", "The figures are ready."))

        if name in self.state.shares:
            self.page.cancel(name)
            self._tell(name, note=CANCELLED)
        else:
            self._tell(name, 0)
            self.page.spawn(run(), name)

    @property
    def _job(self) -> Job:
        job: Job | None = self.state.form.job
        if not job:
            raise refusal("Korrigiere zuerst die Einstellungen.", "Correct the settings first.")
        return job

    async def _weigh_rules(self) -> None:
        job = self._job
        without = without_each_rule(job.scenario)
        scenarios = [job.scenario, *without.values()]
        lab.check(scenarios, job.runs)

        def show(share: float, results: Mapping[Scenario, Result]) -> None:
            self.state.gains = {
                key: difference(results[job.scenario], results[scenario])
                for key, scenario in without.items()
                if scenario in results
            }
            self._tell("gains", share)

        show(1, await self.state.lab.in_turn(scenarios, job.runs, job.seed, show))

    async def _reproduce(self, question: str) -> None:
        wanted, state = shown_findings(question), self.state

        def show(share: float, results: Mapping[Scenario, Result]) -> None:
            state.behind_findings.update(results)
            state.found = state.found | {
                finding: finding.ours(results)
                for finding in wanted
                if finding not in state.found and all(s in results for s in finding.scenarios)
            }
            self._tell(question, share)

        scenarios = findings.scenarios_of(wanted)
        show(1, await state.lab.in_turn(scenarios, findings.PUBLISHED_RUNS, Job.seed, show))

    async def _sweep(self, key: str, values: str) -> None:
        job, state = self._job, self.state
        sweep = Sweep.read(job, f"{key}={values}")
        state.param.update(sweep=sweep, swept={})

        def show(share: float, finished: Callable[[], dict[Scenario, Result]]) -> None:
            whole = {s: result for s, result in finished().items() if result.runs == job.runs}
            if len(whole) > len(state.swept):
                state.swept = whole
            self._tell("sweep", share)

        with Crew() as crew:
            state.swept = await crew.play([*sweep.scenarios.values()], job.runs, job.seed, show)

    async def _search(self) -> None:
        search, state = Search(self._job), self.state
        state.param.update(confirmation=None, sets_tried=0)

        def show(share: float, _: object) -> None:
            done = len(search.trials) + share * len(search.wanted)
            self._tell("search", done / search.most_scenarios)

        with Crew() as crew:
            while search.wanted:
                search.tell(await crew.play(search.wanted, search.runs, search.seed, show))
                state.sets_tried = len(search.trials)
        state.confirmation = search.confirmation
