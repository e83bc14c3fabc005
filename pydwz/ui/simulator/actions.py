"""What the user can do in the simulator."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping

from pydwz.sim import Result, Scenario, difference, report, without_each_rule
from pydwz.sim.findings import PUBLISHED_RUNS, scenarios_of
from pydwz.sim.job import Job
from pydwz.sim.settings import spelled
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.simulator import lab
from pydwz.ui.simulator.figures import render_part, shown_findings
from pydwz.ui.simulator.form import Form
from pydwz.ui.simulator.presets import PRESETS
from pydwz.ui.simulator.state import State

# A slider that is still moving starts no simulation.
SLIDER_REST_SECONDS = 0.15


class SimulatorActions(Actions[State]):
    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        form, state = Form(keys or PRESETS["youth"].keys), self.state
        self.choose_question(state.question)
        if state.phase != "cancelled" or form.job != state.form.job:
            self._open(form)

    @action
    def choose_preset(self, preset: str) -> None:
        self._change(self.state.form.preset(PRESETS[preset].keys))

    @action
    def change_setting(self, key: str, value: str | bool) -> None:
        text = spelled(value) if isinstance(value, bool) else value
        self._change(self.state.form.changed(key, text))

    @action
    def slide(self, key: str, value: int, unit: str) -> None:
        self._change(self.state.form.changed(key, f"{value}{unit}"), SLIDER_REST_SECONDS)

    @action
    def fold_settings(self) -> None:
        self.state.shows_all_settings = not self.state.shows_all_settings

    @action
    def cancel_or_start(self) -> None:
        match self.state.phase:
            case "running":
                self.page.cancel("run")
                self.state.phase = "cancelled"
                self.page.announce(self.say("Abgebrochen", "Cancelled"))
            case "cancelled":
                self._open(self.state.form)
            case "refused":
                self.choose_preset("youth")

    @action
    def save_table(self) -> None:
        if self.state.phase == "finished":
            self.page.download("pydwz-simulation.csv", self.spreadsheet(), "text/csv")

    @action
    def copy_link(self) -> None:
        self.page.copy_link()

    @action
    def print(self) -> None:
        self.page.print()

    @action
    def weigh_rules_or_cancel(self) -> None:
        if self.state.gains_share is None and (job := self.state.form.job):
            self.page.spawn(self._weigh_rules(job), "gains")
        else:
            self._forget_gains()

    @action
    def choose_question(self, value: str) -> None:
        self.page.cancel("findings")
        self.state.param.update(question=value, found_share=None)

    @action
    def reproduce_or_cancel(self) -> None:
        if self.state.found_share is None:
            self.page.spawn(self._reproduce(self.state.question), "findings")
        else:
            self.choose_question(self.state.question)

    def spreadsheet(self) -> bytes:
        result, *others = self.state.results
        return report.spreadsheet(result, self.say, *others).encode("utf-8-sig")

    def _change(self, form: Form, delay: float = 0) -> None:
        self.page.set_link(form.link())
        self._open(form, delay)

    def _open(self, form: Form, delay: float = 0) -> None:
        self.page.cancel("run")
        self._forget_gains()
        phase = "running" if form.job else "refused"
        self.state.param.update(form=form, phase=phase, share=0, results=[])
        if form.job:
            self.page.spawn(self._run(form.job, delay), "run")
        elif form.error:
            self.page.announce(self.say.text(form.error.text))

    async def _run(self, job: Job, delay: float) -> None:
        def show(share: float, so_far: Callable[[], list[Result]]) -> None:
            self.state.param.update(share=share, results=so_far())

        await asyncio.sleep(delay)
        results = await self.state.lab.side_by_side(job.scenarios, job.runs, job.seed, show)
        self.state.param.update(phase="finished", results=results)
        self.page.announce(render_part("drift", self.say, result=results[0]).striptags())

    def _forget_gains(self) -> None:
        self.page.cancel("gains")
        self.state.param.update(gains=None, gains_share=None)

    async def _weigh_rules(self, job: Job) -> None:
        without = without_each_rule(job.scenario)
        scenarios = [job.scenario, *without.values()]
        lab.check(scenarios, job.runs)

        def show(share: float | None, results: Mapping[Scenario, Result]) -> None:
            gains = {
                key: difference(results[job.scenario], results[scenario])
                for key, scenario in without.items()
                if scenario in results
            }
            self.state.param.update(gains=gains, gains_share=share)

        show(None, await self.state.lab.in_turn(scenarios, job.runs, job.seed, show))
        self.page.announce(self.say("Die Beiträge sind berechnet.", "The contributions are ready."))

    async def _reproduce(self, question: str) -> None:
        wanted, state = shown_findings(question), self.state

        def show(share: float | None, results: Mapping[Scenario, Result]) -> None:
            new = {
                finding: finding.ours(results)
                for finding in wanted
                if finding not in state.found and all(s in results for s in finding.scenarios)
            }
            state.param.update(found=state.found | new, found_share=share)

        show(None, await state.lab.in_turn(scenarios_of(wanted), PUBLISHED_RUNS, Job.seed, show))
        self.page.announce(
            self.say("Die Befunde sind nachgerechnet.", "The findings are computed.")
        )
