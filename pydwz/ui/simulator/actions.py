"""What the user can do in the simulator: choose a page and settings, run them, and save."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence

from pydwz.sim import Result, difference, without_each_rule
from pydwz.sim.analysis import report
from pydwz.sim.analysis.retelling import retold
from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import STORY
from pydwz.sim.model.settings import spelled
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator.experiments import CANCELLED, ExperimentActions, Results, job_of
from pydwz.ui.simulator.form import FROM_LIST, Form
from pydwz.ui.simulator.laboratory.actions import Laboratory
from pydwz.ui.simulator.opening import stored
from pydwz.ui.simulator.presets import PRESETS
from pydwz.ui.simulator.state import State

# A slider that is still moving starts no simulation.
SLIDER_REST_SECONDS = 0.15
OPENINGS = {"federation": STORY, "club": PRESETS["youth"].keys}


class SimulatorActions(ExperimentActions[State]):
    def __init__(self, page: Page, state: State) -> None:
        super().__init__(page, state)
        self.laboratory = self.parts["lab"] = Laboratory(self)
        page.watch(self.laboratory.state, lambda: state.param.trigger("laboratory_changed"))

    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        state = self.state
        state.shows_laboratory = self.laboratory.follows(keys)
        if state.shows_laboratory:
            return
        form = self.adopt(keys or STORY)
        if state.phase == "idle" or form is not state.form:
            self._open(form)

    def adopt(self, keys: Mapping[str, str]) -> Form:
        form = Form(keys, self.laboratory.state.roster)
        kept = self.form_of(form.model)
        # A tab's link leads back to the same settings, with what a typo among them replaced.
        form = kept if (kept.link(), kept.roster) == (form.link(), form.roster) else form
        self.state.forms = self.state.forms | {form.model: form}
        return form

    def open_link(self, keys: Mapping[str, str]) -> None:
        self.page.set_link(keys)
        self.follow_link(keys)

    def form_of(self, model: str) -> Form:
        form: Form = self.state.forms.get(model) or Form(OPENINGS[model])
        return form

    @action
    def choose_page(self, name: str) -> None:
        self.open_link({"page": "lab"} if name == "lab" else self.form_of(name).link())

    @action
    def choose_preset(self, name: str) -> None:
        self._change(self.state.form.preset(PRESETS[name].keys))

    @action
    def change_setting(self, key: str, value: str | bool) -> None:
        text = spelled(value) if isinstance(value, bool) else value
        self._change(self.state.form.changed(key, text))

    @action
    def slide(self, key: str, value: int, unit: str) -> None:
        self._change(self.state.form.changed(key, f"{value}{unit}"), SLIDER_REST_SECONDS)

    @action
    def fold(self, name: str) -> None:
        self.state.unfolded ^= {name}

    @action
    def take_next_step(self, seen: str = "") -> None:
        """`seen` is the phase that the button showed. A tap on an outdated one does nothing."""
        if seen not in ("", self.state.phase):
            return
        match self.state.phase:
            case "running":
                self.lasting.cancel("run")
                self.state.param.update(phase="cancelled", results=[])
                self.page.announce(self.say.text(CANCELLED))
            case "cancelled":
                self._open(self.state.form)
            case "refused":
                self._change(self.state.form.repaired())

    @action
    def reset(self) -> None:
        """A list stays, and so do the runs, which suit its length."""
        form = self.state.form
        listed = FROM_LIST | {"runs": form.values["runs"]}
        self._change(Form(listed if form.roster else OPENINGS[form.model], form.roster))

    @action
    async def take_files(self, files: Sequence[File]) -> None:
        await self.laboratory.take_files(files)

    @action
    async def take_paste(self, text: str, html: str = "") -> None:
        await self.laboratory.take_paste(text, html)

    @action
    def save_table(self, table: str) -> None:
        self.page.download(f"pydwz-{table}.csv", self.spreadsheet(table), "text/csv")

    @action
    def copy_link(self) -> None:
        self.page.copy_link()

    @action
    def print(self) -> None:
        self.page.print()

    def spreadsheet(self, table: str) -> bytes:
        state, say = self.state, self.say
        if table == "groups":
            text = report.groups_spreadsheet(state.results[0], say)
        else:
            text = report.spreadsheet(state.results[0], say, *state.results[1:])
        return text.encode("utf-8-sig")

    def _work(self, name: str) -> Callable[[], Awaitable[None]]:
        return self._weigh_rules

    async def _weigh_rules(self) -> None:
        job = job_of(self.state.form)
        without = without_each_rule(job.scenario)

        def take(results: Results) -> None:
            self.state.gains = {
                key: difference(results[job.scenario], results[scenario])
                for key, scenario in without.items()
                if results.keys() >= {job.scenario, scenario}
            }

        await self._play("gains", [job.scenario, *without.values()], job, take)

    def _change(self, form: Form, delay: float = 0) -> None:
        self.page.set_link(form.address())
        self._open(form, delay)

    def _open(self, form: Form, delay: float = 0) -> None:
        self.lasting.cancel("run")
        if form.job != self.state.form.job:
            self.lasting.cancel("gains")
            self._tell("gains", note=CANCELLED if "gains" in self.state.shares else None)
            self.state.gains = None
        job, lab = form.job, self.state.lab
        known = (lab.recall(job.scenarios, job.runs, job.seed) or stored(job)) if job else []
        phase = "finished" if known else "running" if job else "refused"
        forms = self.state.forms | {form.model: form}
        self.state.param.update(form=form, forms=forms, phase=phase, share=0, results=known)
        if form.error:
            self.page.announce(self.say.text(form.error.text))
        elif known:
            self._announce(known[0])
        elif job:
            self.lasting.spawn(self._run(job, delay), "run")

    async def _run(self, job: Job, delay: float) -> None:
        def show(share: float, so_far: Callable[[], list[Result]]) -> None:
            self.state.param.update(share=share, results=so_far())

        await asyncio.sleep(delay)
        results = await self.state.lab.side_by_side(job.scenarios, job.runs, job.seed, show)
        self.state.param.update(phase="finished", results=results)
        self._announce(results[0])

    def _announce(self, result: Result) -> None:
        sentences = (self.lasting.say.text(each.sentence) for each in retold(result).steps)
        self.lasting.announce(" ".join(sentences))
