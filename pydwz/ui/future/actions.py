"""What the user can do with his future. Nothing here writes to a store."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from pydwz.notation.values import read_rating
from pydwz.sim.analysis import future_words
from pydwz.sim.analysis.future import Future, steady
from pydwz.sim.model.player import PlayerScenario
from pydwz.sim.model.player_runs import play
from pydwz.text import InputError, refusal
from pydwz.ui.future.offers import Stores, offers
from pydwz.ui.future.state import State
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.pace import PAUSE_SECONDS, Pace
from pydwz.ui.kit.page import Page

QUICK_RUNS = 300
# A finger that is still moving brings its next value within this time.
REST_SECONDS = 0.08
STEP_SECONDS = 0.015
# A link names these only where they are unusual. So it stays short, and starts on its reader's day.
UNSPOKEN = ("start", "runs", "seed")
# What describes one rating, and does not fit another.
OF_THE_RATING = ("strength", "target", "before", "recent", "carried")
IN_THE_FORM = ("dwz", "index", "born")


def _quick(scenario: PlayerScenario) -> Future:
    return Future.of(scenario, list(play(scenario, range(min(QUICK_RUNS, scenario.runs)))))


async def _refined(quick: Future) -> Future:
    rows, pace = [], Pace(pause_every=STEP_SECONDS)
    if not (rest := range(quick.runs, quick.scenario.runs)):
        return quick
    for row in play(quick.scenario, rest):
        rows.append(row)
        await pace.step()
    return quick + Future.of(quick.scenario, rows)


class FutureActions(Actions[State]):
    def __init__(self, page: Page, state: State, stores: Stores | None = None) -> None:
        super().__init__(page, state)
        self._stores, self._usual = stores, PlayerScenario()
        self._is_answer_due = False
        # For tests and benchmarks: what is under way.
        self.work: asyncio.Future[None] | None = None

    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        """A link with no player leads back to the last one, or else offers some."""
        if keys.keys() - {"model"}:
            try:
                self._open(keys)
            except InputError as error:
                self.start_over()
                self.page.set_link(keys)
                self._refuse(keys, error)
        elif self.state.scenario:
            self._show(self.state.scenario)
        else:
            self.start_over()

    @action
    def start_over(self) -> None:
        self._is_answer_due = False
        self.state.scenario = None
        self.state.param.update(opened=None, future=None, steady=None, refusal=None, refused={})
        self.page.set_link({"model": "player"})
        self.work = self.page.spawn(self._offer(), "work")

    @action
    def choose(self, number: int) -> None:
        if number < len(self.state.offers):
            self._open(self.state.offers[number].keys)
            self.page.focus("future-answer")

    @action
    def describe(self, dwz: str, index: str, born: str, first: bool) -> None:
        """Who he is. The sliders stay, as far as they fit."""
        if not (first or dwz.strip()):
            raise refusal(
                "Trag deine DWZ ein, oder wähle „Noch keine DWZ“.",
                "Enter your DWZ, or tick “No DWZ yet”.",
                "dwz",
            )
        known = self.state.scenario
        keys = known.link() if known else self.state.refused
        typed = {"dwz": "0" if first else dwz, "index": "" if first else index, "born": born}
        if known and known.dwz != (read_rating(typed["dwz"], "dwz")[0] or 0):
            keys = {key: text for key, text in keys.items() if key not in OF_THE_RATING}
        try:
            self._open(keys | typed)
        except InputError as error:
            if known or error.field in IN_THE_FORM:
                raise
            self._refuse(keys | typed, error)
        self.page.focus("future-answer")

    @action
    def tell_past(self, before: str, recent: str) -> None:
        if not (before.strip() or recent.strip() or self.page.keys.keys() & {"before", "recent"}):
            raise refusal(
                "Trag ein, wo deine DWZ vor dem Tief stand.",
                "Enter where your DWZ stood before the dip.",
                "before",
            )
        self._open(self.page.keys | {"before": before, "recent": recent})

    @action
    def take_suggestion(self) -> None:
        if scenario := self.state.scenario:
            self._show(replace(scenario, strength=0))

    @action
    def slide(self, key: str, value: int) -> None:
        if not self.state.scenario:
            return
        self.state.scenario = replace(self.state.scenario, **{key: value})  # type: ignore[arg-type]
        # An answer that has not begun takes the latest value, so no stream of values starves it.
        if not self._is_answer_due:
            self._is_answer_due = True
            self.work = self.page.spawn(self._answer(), "work")

    @action
    def copy_link(self) -> None:
        self.page.copy_link()

    @action
    def print_page(self) -> None:
        self.page.print()

    def _open(self, keys: Mapping[str, str]) -> None:
        self._show(PlayerScenario.from_dict(keys))

    def _refuse(self, keys: Mapping[str, str], error: InputError) -> None:
        """The form goes on with the link's keys, but for a bad one that it cannot mend."""
        kept = {key: keys[key] for key in keys if key in IN_THE_FORM or key != error.field}
        self.state.param.update(refusal=error.text, refused=kept)

    def _show(self, scenario: PlayerScenario) -> None:
        self._is_answer_due = False
        future, calm = _quick(scenario), _quick(steady(scenario))
        self.state.scenario = scenario
        self.state.param.update(opened=scenario, future=future, steady=calm)
        self._write_link(scenario)
        self.work = self.page.spawn(self._refine(future), "work")

    def _write_link(self, scenario: PlayerScenario) -> None:
        unspoken = {(key, str(getattr(self._usual, key))) for key in UNSPOKEN}
        self.page.set_link(dict(pair for pair in scenario.link().items() if pair not in unspoken))

    async def _answer(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        self._is_answer_due = False
        if scenario := self.state.scenario:
            self.state.future = quick = _quick(scenario)
            self._write_link(scenario)
            await asyncio.sleep(REST_SECONDS)
            await self._refine(quick)

    async def _refine(self, quick: Future) -> None:
        self.state.future = future = await _refined(quick)
        self.page.announce(" ".join(future_words.headline(future, self.say)))
        wanted, known = steady(quick.scenario), self.state.steady
        is_current = known and known.scenario == wanted
        self.state.steady = await _refined(known if known and is_current else _quick(wanted))

    async def _offer(self) -> None:
        self.state.offers = ()
        async for offer in offers(self.page, self._stores):
            self.state.offers += (offer,)
