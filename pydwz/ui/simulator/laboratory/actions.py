"""What the user can do in the laboratory. Its markup names these actions as "lab.action"."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Protocol

from markupsafe import Markup

from pydwz.sim.analysis import report
from pydwz.sim.model.job import Job
from pydwz.sim.model.player_lists import roster_of
from pydwz.sim.model.presets import STORY
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.settings import Setting, written
from pydwz.sim.real_games import LEFT_OUT
from pydwz.sim.studies import findings
from pydwz.sim.studies.search import LADDERS, Search
from pydwz.sim.studies.sweep import Sweep, suggestion, sweepable
from pydwz.text import Text
from pydwz.ui.kit.actions import File, action
from pydwz.ui.kit.pace import Pace
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.tabs import tab_of
from pydwz.ui.kit.templates import render
from pydwz.ui.simulator import lab
from pydwz.ui.simulator.experiments import ExperimentActions, Results, job_of
from pydwz.ui.simulator.form import FROM_LIST, Form
from pydwz.ui.simulator.laboratory import own_data
from pydwz.ui.simulator.laboratory.dots import Dots
from pydwz.ui.simulator.laboratory.own_data import Handed, Pending, StoredEvents
from pydwz.ui.simulator.laboratory.state import ON_SETTINGS, PLACE, SCREENS, LabState
from pydwz.ui.simulator.worker_pool import WorkerPool

# A short list gets more runs, up to about so many seats in all.
SEATS_FOR_A_LIST = 6000
READING = Text("Wird gelesen …", "Reading …")


def _runs_for(roster: Roster) -> str:
    return str(min(max(SEATS_FOR_A_LIST // len(roster), 3), 60, lab.MAX_SEATS // len(roster)))


class Host(Protocol):
    """All that the laboratory needs of the simulator around it."""

    page: Page

    def form_of(self, model: str) -> Form:
        """The settings that the tab of "federation" or "club" has."""

    def adopt(self, keys: Mapping[str, str]) -> Form:
        """Gives these settings to their model's tab, without running them."""

    def open_link(self, keys: Mapping[str, str]) -> None:
        """Puts the keys into the address and follows them, to a model's tab or back here."""


class Laboratory(ExperimentActions[LabState]):
    """The simulator asks `follows` of each link, draws `html`, and hands on files and pastes."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.page, host.page.kept(LabState))
        self._host = host
        self._is_shown = self._has_styles = self._follows_store = False

    def follows(self, keys: Mapping[str, str]) -> bool:
        """Whether the link is the laboratory's."""
        state, page, was_shown = self.state, keys.get("page"), self._is_shown
        self._is_shown = page in ("lab", "findings")
        if not self._is_shown:
            # It works on the model that was last looked at.
            state.model = "club" if tab_of(keys) == "club" else "federation"
            return False
        if not self._has_styles:
            self._has_styles = True
            self.page.add_styles("laboratory")
        asked = page if page == "findings" else keys.get("ask")
        before = state.screen, state.question
        state.screen = asked if asked in SCREENS else ""
        if keys.get("question") in findings.QUESTIONS:
            state.question = keys["question"]
        if state.screen in ON_SETTINGS:
            self._take_question(keys)
        if was_shown and before != (state.screen, state.question):
            self.page.focus("lab-title")
        if state.screen == "gaps" and self.page.in_site:
            self.page.spawn(self.perform("follow_store"))
        return True

    def _take_question(self, keys: Mapping[str, str]) -> None:
        """What the link leaves out stays as it is, and is written into it."""
        state, own = self.state, (*PLACE, "sweep", "values")
        if settings := {key: text for key, text in keys.items() if key not in own}:
            state.model = self._host.adopt(settings).model
        state.sweep_choice = keys.get("sweep", state.sweep_choice)
        if "values" in keys:
            state.sweep_typed = state.sweep_typed | {state.sweep_choice: keys["values"]}
        self._write_link()

    def _write_link(self) -> None:
        """The whole question, so that whoever is sent it can ask the same."""
        state, form = self.state, self.form
        if not (self._is_shown and state.screen in ON_SETTINGS):
            return
        keys = {"page": "lab", "ask": state.screen} | form.link()
        if state.screen == "sweep":
            keys["sweep"] = key = self.sweep_key if form.job else state.sweep_choice
            if values := state.sweep_typed.get(key):
                keys["values"] = values
        self.page.set_link(keys)

    def html(self) -> Markup:
        """What goes into the screen's `.content`."""
        return self.part("view")

    def part(self, name: str) -> Markup:
        return render(
            f"simulator/laboratory/{name}.html",
            self.say,
            state=self.state,
            lab=self,
            in_site=self.page.in_site,
            left_out=LEFT_OUT,
            ladders=LADDERS,
            written=written,
            report=report,
            day=date.fromisoformat,
            measures=findings.MEASURES,
            questions=findings.QUESTIONS,
        )

    @property
    def form(self) -> Form:
        return self._host.form_of(self.state.model)

    @property
    def list_in_use(self) -> Roster | None:
        return self._host.form_of("federation").roster

    @property
    def sweepable(self) -> dict[str, Setting]:
        return sweepable(job_of(self.form).scenario)

    @property
    def sweep_key(self) -> str:
        """The chosen setting, for as long as it has an effect."""
        offered = self.sweepable
        return next(key for key in (self.state.sweep_choice, "t", "spread") if key in offered)

    @property
    def sweep_values(self) -> str:
        key, scenario = self.sweep_key, job_of(self.form).scenario
        return str(self.state.sweep_typed.get(key, suggestion(scenario, key, self.say)))

    @property
    def dots(self) -> Dots:
        return Dots(self.state.sweep, self.state.swept, self.state.measure, self.say)

    @action
    def open(self, screen: str = "") -> None:
        """One question's screen, such as "list", or else the list of them."""
        self._host.open_link({"page": "lab"} | ({"ask": screen} if screen else {}))

    @action
    def choose_question(self, value: str) -> None:
        self._host.open_link({"page": "findings", "question": value})

    @action
    def choose_model(self, value: str) -> None:
        self.state.model = value
        self._write_link()

    @action
    def show_model(self, model: str) -> None:
        self._host.open_link(self._host.form_of(model).link())

    @action
    def choose_sweep(self, value: str) -> None:
        self.state.sweep_choice = value
        self._write_link()

    @action
    def type_sweep(self, value: str) -> None:
        self.state.sweep_typed = self.state.sweep_typed | {self.sweep_key: value}
        self._write_link()

    @action
    def start_sweep(self, values: str | None = None) -> None:
        """A refusal leaves the last sweep as it is."""
        if values is not None and values != self.sweep_values:
            self.type_sweep(values)
        asked = f"{self.sweep_key}={self.sweep_values}"
        sweep = Sweep.read(job_of(self.form), asked, commas_separate=self.say.code == "en")
        lab.check([*sweep.scenarios.values()], sweep.job.runs)
        # Each sweep opens on its own main measure: the last one's may mean something else here.
        self.state.param.update(sweep=sweep, swept={}, measure=sweep.main)
        self.restart("sweep")
        self.page.reveal("lab-swept")

    @action
    def choose_measure(self, value: str) -> None:
        if value in self.state.sweep.outcomes:
            self.state.measure = value

    @action
    def take_constants(self) -> None:
        """Into the settings that were searched, whose tab then shows what they do."""
        form = self.state.searched
        for key, value in self.state.confirmation.changes.items():
            form = form.changed(key, value)
        self.state.roster = form.roster or self.state.roster
        self._host.open_link(form.link())

    @action
    async def take_files(self, files: Sequence[File]) -> None:
        await self._take(own_data.dropped(self.page, files))

    @action
    async def take_paste(self, text: str, html: str = "") -> None:
        await self._take(own_data.pasted(self.page, text, html))

    @action
    async def take_kept_list(self) -> None:
        await self._take(own_data.kept_list(self.page))

    @action
    def answer(self, key: str, choice: str) -> None:
        if (pending := self.state.pending) and pending.question.key == key:
            with self._noting(self.state.screen):
                self._read(pending.handed.answered(key, choice), pending.screen)

    @action
    def drop_pending(self) -> None:
        self.state.pending = None

    @action
    def use_list(self) -> None:
        self._start_from(self.state.roster)

    @action
    def leave_list(self) -> None:
        self._host.open_link(STORY)

    @action
    def use_stored_events(self) -> None:
        self.state.dropped = None
        self._tell("gaps")

    @action
    async def follow_store(self) -> None:
        if self._follows_store:
            return
        store = await own_data.club_store(self.page)
        self._follows_store = True

        def follow() -> None:
            """What the user has just imported is newer to him than a file dropped here before."""
            self.state.param.update(stored=StoredEvents(store.documents), dropped=None)

        self.page.on_close(store.watch(follow))
        self.state.stored = StoredEvents(store.documents)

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

    async def _take(self, handed: Awaitable[Handed]) -> None:
        """Away from the screens that take files, the content tells which of them it is for."""
        screen = self.state.screen
        if not (self._is_shown and screen in ("list", "gaps")):
            screen = ""
            self.open("list")
        self.state.pending = None
        self._tell(screen or "list", note=READING)
        await Pace().step()
        with self._noting(screen or "list"):
            self._read(await handed, screen)

    def _read(self, handed: Handed, screen: str) -> None:
        from pydwz.notation.account import QuestionError

        self.state.pending, answers = None, handed.answers
        try:
            parts = handed.read(answers)
            screen = screen or ("gaps" if own_data.has_games(parts) else "list")
            if screen == "gaps":
                self.state.dropped = own_data.calibration_of(parts, answers)
                self._tell("gaps")
                self.open("gaps")
            else:
                self._start_from(roster_of(parts, date.today().year, answers))
        except QuestionError as question:
            self.state.pending = Pending(handed, screen, question)
            self.open(screen or "list")
            self.page.focus("lab-question")

    def _start_from(self, roster: Roster) -> None:
        """A list that follows another, or that a link asks for, keeps the settings."""
        form = self._host.form_of("federation")
        keys = form.keys if form.needs_list else FROM_LIST
        if not form.needs_list or (form.roster and form.values["runs"] == _runs_for(form.roster)):
            keys = keys | {"runs": _runs_for(roster)}
        self.state.roster = roster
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
        sweep, state = self.state.sweep, self.state

        def take(results: Results) -> None:
            state.swept = results

        await self._play("sweep", [*sweep.scenarios.values()], sweep.job, take)

    async def _search(self) -> None:
        search, state = Search(job_of(self.form)), self.state
        state.param.update(searched=self.form, confirmation=None, sets_tried=0)

        def show(share: float, _: object) -> None:
            done = len(search.trials) + share * len(search.wanted)
            self._tell("search", done / search.most_scenarios)

        with WorkerPool() as pool:
            while search.wanted:
                search.tell(await pool.play(search.wanted, search.runs, search.seed, show))
                state.sets_tried = len(search.trials)
        state.confirmation = search.confirmation
