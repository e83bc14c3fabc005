"""The simulator: a question, its answer as it is computed, and the ways to dig deeper."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import panel as pn

from pydwz.sim import Estimate, Result, Scenario, difference, report, without_each_rule
from pydwz.sim.findings import PUBLISHED_RUNS, Finding, scenarios_of
from pydwz.sim.job import Job
from pydwz.ui.kit.bridge import SitePage
from pydwz.ui.kit.view import View as KitView
from pydwz.ui.retired import Event, Html, Page, controls
from pydwz.ui.simulator import experiments, lab, presets, verdict
from pydwz.ui.simulator.form import Form, description
from pydwz.ui.simulator.gallery import Gallery
from pydwz.ui.simulator.guide import guide

# A slider that is still moving starts no simulation.
SLIDER_REST_SECONDS = 0.15


def _card(name: str, markup: str = "") -> Html:
    return Html(markup, css_classes=["card", f"sim-{name}"])


class View:
    def __init__(self, page: Page) -> None:
        self._page, self._say = page, page.say
        self._lab: lab.Lab = page.memory.setdefault("lab", lab.Lab())
        self._found: dict[Finding, Estimate] = page.memory.setdefault("found", {})
        self._opened: set[str] = set()
        self._tasks: dict[str, asyncio.Future[Any]] = {}
        self._results: list[Result] = []

        self._question, self._verdict, self._controls = map(_card, ("ask", "verdict", "controls"))
        self._contributions, self._details = _card("contributions"), _card("details")
        self._findings, self._gallery = _card("published"), Gallery(page.say)
        self.layout = pn.Column(
            self._question,
            self._verdict,
            self._gallery.lead,
            self._controls,
            self._gallery.rest,
            self._contributions,
            self._details,
            self._findings,
            _card("guide", guide(self._say)),
            css_classes=["simulator"],
        )
        handlers: dict[str, Callable[[Event], object]] = {
            "preset": lambda e: self._change(self._form.preset(presets.PRESETS[e.value].keys)),
            "set": lambda e: self._change(self._form.changed(e.name, e.value)),
            "switch": lambda e: self._change(
                self._form.changed(e.name, "on" if e.checked else "off")
            ),
            "slide": lambda e: self._change(
                self._form.changed(e.name, e.value + e.data["unit"]), SLIDER_REST_SECONDS
            ),
            "restart": lambda _: self._open(self._form),
            "cancel": self._cancel,
            "contributions": lambda _: self._start("contributions", self._weigh_rules()),
            "cancel-contributions": lambda _: self._reset_contributions(),
            "question": self._toggle_question,
            "findings": lambda e: self._start("findings", self._reproduce(e.value)),
            "cancel-findings": self._cancel_findings,
            "csv": self._download,
            "copy": lambda _: page.copy_link(),
            "print": lambda _: page.print(),
        }
        for action, handler in handlers.items():
            page.on(action, handler)
        page.on_params(self._follow_link)
        self._draw_findings()
        self._follow_link(page.keys)

    def _start(self, name: str, work: Awaitable[None]) -> None:
        self._stop(name)
        self._tasks[name] = self._page.spawn(work)

    def _stop(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    def _follow_link(self, keys: Mapping[str, str]) -> None:
        self._open(Form(keys or presets.PRESETS["youth"].keys))

    def _change(self, form: Form, delay: float = 0) -> None:
        self._page.set_link(form.link())
        self._open(form, delay)

    def _open(self, form: Form, delay: float = 0) -> None:
        say, self._form, self._results = self._say, form, []
        self._stop("run")
        self._question.object = presets.question(say, form.job)
        self._controls.object = form.markup(say)
        self._reset_contributions()
        self._gallery.begin(visible=form.job is not None)
        self._contributions.visible = form.job is not None
        self._details.object = ""
        if form.error:
            self._verdict.object = verdict.refused(form.error, say)
            self._page.announce(say.text(form.error.text))
        if form.job:
            self._verdict.object = verdict.running(form.job.scenarios, 0, [], say)
            self._start("run", self._run(form.job, delay))

    async def _run(self, job: Job, delay: float) -> None:
        say = self._say

        def show(share: float, so_far: Callable[[], list[Result]]) -> None:
            results = so_far()
            self._verdict.object = verdict.running(job.scenarios, share, results, say)
            if results:
                self._gallery.draw_drift(results)

        await asyncio.sleep(delay)
        results = self._results = await self._lab.side_by_side(
            job.scenarios, job.runs, job.seed, show
        )
        self._verdict.object = verdict.finished(results, say)
        self._page.announce(verdict.announcement(results[0], say))
        await asyncio.sleep(0)
        actions = {
            "copy": say("Link kopieren", "Copy link"),
            "csv": say("Als CSV speichern", "Save as CSV"),
            "print": say("Drucken", "Print"),
        }
        buttons = "".join(controls.button(label, action) for action, label in actions.items())
        self._details.object = (
            f'{verdict.details(results[0], say)}<p class="hint">{description(job, say)}</p>'
            f'<div class="actions">{buttons}</div>'
        )
        await self._gallery.draw_all(results)

    def _cancel(self, _: Event) -> None:
        if self._results:
            return
        self._stop("run")
        self._gallery.break_off()
        self._verdict.object = verdict.cancelled(self._say)
        self._page.announce(self._say("Abgebrochen", "Cancelled"))

    def _download(self, _: Event) -> None:
        if self._results:
            result, *others = self._results
            text = report.spreadsheet(result, self._say, *others)
            self._page.download("pydwz-simulation.csv", text.encode("utf-8-sig"), "text/csv")

    def _reset_contributions(self) -> None:
        self._stop("contributions")
        self._contributions.object = experiments.contributions(None, None, self._say)
        self._contributions.css_classes = ["card", "sim-contributions", "sim-offer"]

    async def _weigh_rules(self) -> None:
        if not (job := self._form.job):
            return
        without = without_each_rule(job.scenario)
        scenarios = [job.scenario, *without.values()]
        lab.check(scenarios, job.runs)
        self._contributions.css_classes = ["card", "sim-contributions"]

        def show(share: float | None, results: Mapping[Scenario, Result]) -> None:
            gains = {
                key: difference(results[job.scenario], results[scenario])
                for key, scenario in without.items()
                if scenario in results
            }
            self._contributions.object = experiments.contributions(gains, share, self._say)

        show(None, await self._lab.in_turn(scenarios, job.runs, job.seed, show))
        self._page.announce(
            self._say("Die Beiträge sind berechnet.", "The contributions are ready.")
        )

    def _draw_findings(self, shares: Mapping[str, float] | None = None) -> None:
        self._findings.object = experiments.published(
            self._opened, self._found, shares or {}, self._say
        )

    def _toggle_question(self, event: Event) -> None:
        if event.checked and event.data["question"] not in self._opened:
            self._opened.add(event.data["question"])
            self._draw_findings()

    def _cancel_findings(self, _: Event) -> None:
        self._stop("findings")
        self._draw_findings()

    async def _reproduce(self, question: str) -> None:
        wanted = experiments.shown_findings(question)

        def show(share: float | None, results: Mapping[Scenario, Result]) -> None:
            for finding in wanted:
                if finding not in self._found and all(s in results for s in finding.scenarios):
                    self._found[finding] = finding.ours(results)
            self._draw_findings(None if share is None else {question: share})

        show(None, await self._lab.in_turn(scenarios_of(wanted), PUBLISHED_RUNS, Job.seed, show))
        self._page.announce(
            self._say("Die Befunde sind nachgerechnet.", "The findings are computed.")
        )


def create(site: SitePage) -> KitView:
    page = Page(site)
    return page.view(View(page).layout)
