"""What the user can do in the laboratory. Its markup names these actions as "lab.action"."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Protocol

from markupsafe import Markup

from pydwz.sim.model.job import Job
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.settings import written
from pydwz.sim.real_games import LEFT_OUT
from pydwz.sim.studies import findings
from pydwz.sim.studies.search import LADDERS, Search
from pydwz.sim.studies.sweep import Sweep
from pydwz.text import Text
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.pace import Pace
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator import lab
from pydwz.ui.simulator.experiments import ExperimentActions, Results, job_of
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.form import FROM_LIST, Form
from pydwz.ui.simulator.laboratory import own_data
from pydwz.ui.simulator.laboratory.state import LabState
from pydwz.ui.simulator.worker_pool import WorkerPool

# A short list gets more runs, up to about so many seats in all.
SEATS_FOR_A_LIST = 6000
READING = Text("Die Liste wird gelesen …", "Reading the list …")


def _runs_for(roster: Roster) -> str:
    return str(min(max(SEATS_FOR_A_LIST // len(roster), 3), 60, lab.MAX_SEATS // len(roster)))


class Host(Protocol):
    """All that the laboratory needs of the simulator around it."""

    page: Page

    def form_of(self, model: str) -> Form:
        """The settings that the tab of "federation" or "club" has."""

    def open_link(self, keys: Mapping[str, str]) -> None:
        """Puts the keys into the address and follows them, to a model's tab or back here."""


class Laboratory(ExperimentActions[LabState]):
    """The simulator asks `follows` of each link, draws `html`, and hands on files and pastes."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.page, host.page.kept(LabState))
        self._host = host

    def follows(self, keys: Mapping[str, str]) -> bool:
        """Whether the link is the laboratory's."""
        if (page := keys.get("page")) not in ("lab", "findings"):
            return False
        self.state.screen = page if page == "findings" else keys.get("ask", "")
        return True

    def html(self) -> Markup:
        """What goes into the screen's `.content`."""
        return self.part("view")

    def part(self, name: str) -> Markup:
        return render_part(
            f"laboratory/{name}",
            self.say,
            state=self.state,
            lab=self,
            in_site=self.page.in_site,
            left_out=LEFT_OUT,
            ladders=LADDERS,
            written=written,
            measures=findings.MEASURES,
            questions=findings.QUESTIONS,
        )

    @property
    def form(self) -> Form:
        return self._host.form_of(self.state.model)

    @property
    def _job(self) -> Job:
        return job_of(self.form)

    @property
    def sweep_key(self) -> str:
        """The chosen setting, for as long as it has an effect."""
        offered, chosen = self.form.sweepable, self.state.sweep_choice
        return next(key for key in (chosen, "t", "spread", *offered) if key in offered)

    @property
    def sweep_values(self) -> str:
        key = self.sweep_key
        return str(self.state.sweep_typed.get(key, self.form.suggestion(key, self.say)))

    @action
    def open(self, screen: str = "") -> None:
        """One question's screen, such as "list", or else the list of them."""
        self._host.open_link({"page": "lab"} | ({"ask": screen} if screen else {}))

    @action
    def choose_model(self, value: str) -> None:
        self.state.model = value

    @action
    def choose_question(self, value: str) -> None:
        self.state.question = value

    @action
    def choose_sweep(self, value: str) -> None:
        self.state.sweep_choice = value

    @action
    def type_sweep(self, value: str) -> None:
        self.state.sweep_typed = self.state.sweep_typed | {self.sweep_key: value}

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

    def spreadsheet(self, table: str) -> bytes:
        state, say = self.state, self.say
        if table == "findings":
            text = findings.spreadsheet(state.found, state.behind_findings, say)
        else:
            text = state.sweep.spreadsheet(state.swept, say)
        return text.encode("utf-8-sig")

    async def _take_list(self, roster: Awaitable[Roster]) -> None:
        self.open("list")
        self._tell("list", note=READING)
        await Pace().step()
        with self._noting("list"):
            self._start_from(await roster)

    def _start_from(self, roster: Roster) -> None:
        """A list that follows another, or that a link asks for, keeps the settings."""
        form = self._host.form_of("federation")
        keys = form.keys if form.needs_list else FROM_LIST
        if not form.needs_list or (form.roster and form.values["runs"] == _runs_for(form.roster)):
            keys = keys | {"runs": _runs_for(roster)}
        self.state.param.update(roster=roster, model="federation")
        self._host.open_link(Form(keys, roster).link())

    def _work(self, name: str) -> Callable[[], Awaitable[None]]:
        own = {"sweep": self._sweep, "search": self._search}
        return own.get(name) or partial(self._reproduce, name, self.state.findings)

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
        sweep = Sweep.read(job, f"{self.sweep_key}={self.sweep_values}")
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
