"""What the user can do in the simulator: choose a page and settings, run them, and save."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence

from pydwz.sim import Result
from pydwz.sim.analysis import report
from pydwz.sim.analysis.verdict import story
from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import STORY
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.settings import spelled
from pydwz.sim.studies import findings
from pydwz.text import Text
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.pace import Pace
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator import lab, own_data
from pydwz.ui.simulator.experiments import CANCELLED, ExperimentActions
from pydwz.ui.simulator.form import FROM_LIST, Form
from pydwz.ui.simulator.presets import PRESETS
from pydwz.ui.simulator.state import State

# A slider that is still moving starts no simulation.
SLIDER_REST_SECONDS = 0.15
OPENINGS = {"federation": STORY, "club": PRESETS["youth"].keys}
FINDINGS_LINK = {"page": "findings"}
# A short list gets more runs, up to about so many seats in all.
SEATS_FOR_A_LIST = 6000
READING = Text("Die Liste wird gelesen …", "Reading the list …")


def _runs_for(roster: Roster) -> str:
    return str(min(max(SEATS_FOR_A_LIST // len(roster), 3), 60, lab.MAX_SEATS // len(roster)))


class SimulatorActions(ExperimentActions):
    def __init__(self, page: Page, state: State) -> None:
        super().__init__(page, state)
        # What ran before a change of language has ended with its page.
        for name in state.shares:
            self._tell(name, note=CANCELLED)
        if state.phase == "running":
            state.phase = "idle"

    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        state = self.state
        state.shows_findings = FINDINGS_LINK.items() <= keys.items()
        if state.shows_findings:
            return
        form = Form(keys or STORY, state.roster)
        if state.phase == "idle" or not form.job or form.job != state.form.job:
            self._open(form)

    @action
    def choose_page(self, name: str) -> None:
        """The model in use keeps its settings, and the other one opens afresh."""
        state = self.state
        in_use = state.form.keys and name == state.form.model
        if name == "findings":
            keys = FINDINGS_LINK
        else:
            keys = (state.form if in_use else Form(OPENINGS[name])).link()
        self.page.set_link(keys)
        self.follow_link(keys)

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
    def cancel_or_start(self) -> None:
        match self.state.phase:
            case "running":
                self.page.cancel("run")
                self.state.phase = "cancelled"
                self.page.announce(self.say.text(CANCELLED))
            case "cancelled":
                self._open(self.state.form)
            case "refused":
                self._change(Form(OPENINGS[self.state.form.model]))

    @action
    async def take_files(self, files: Sequence[File]) -> None:
        await self._take_list(own_data.dropped_roster(self.page, files))

    @action
    async def take_paste(self, text: str, html: str = "") -> None:
        await self._take_list(own_data.pasted_roster(self.page, text, html))

    @action
    async def take_kept_list(self) -> None:
        await self._take_list(own_data.kept_roster(self.page))

    @action
    async def measure_gaps(self) -> None:
        self.state.calibration = None
        with self._noting("gaps"):
            self.state.calibration = await own_data.own_calibration(self.page)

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
        if table == "findings":
            text = findings.spreadsheet(state.found, state.behind_findings, say)
        elif table == "sweep":
            text = state.sweep.spreadsheet(state.swept, say)
        elif table == "groups":
            text = report.groups_spreadsheet(state.results[0], say)
        else:
            text = report.spreadsheet(state.results[0], say, *state.results[1:])
        return text.encode("utf-8-sig")

    async def _take_list(self, roster: Awaitable[Roster]) -> None:
        if self.state.shows_findings:
            self._start_from(await roster)
            return
        self._tell("list", note=READING)
        await Pace().step()
        with self._noting("list"):
            self._start_from(await roster)
        if "list" in self.state.notes:
            self.state.unfolded |= {"list"}
            self.page.reveal("sim-list")

    def _start_from(self, roster: Roster) -> None:
        """A list that follows another, or that a link asks for, keeps the settings."""
        form = self.state.form
        keys = form.keys if form.needs_list else FROM_LIST
        if not form.needs_list or (form.roster and form.values["runs"] == _runs_for(form.roster)):
            keys = keys | {"runs": _runs_for(roster)}
        self.state.param.update(roster=roster, shows_findings=False)
        self._change(Form(keys, roster))
        self.page.reveal("sim-verdict")

    def _change(self, form: Form, delay: float = 0) -> None:
        self.page.set_link(form.link())
        self._open(form, delay)

    def _open(self, form: Form, delay: float = 0) -> None:
        self.page.cancel("run")
        if form.job != self.state.form.job:
            self._forget_experiments()
        phase = "running" if form.job else "refused"
        self.state.param.update(form=form, phase=phase, share=0, results=[])
        if form.needs_list and not form.roster:
            self.state.unfolded |= {"list"}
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
        self.page.announce(" ".join(self.say.text(each.sentence) for each in story(results[0])))
