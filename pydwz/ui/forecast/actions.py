"""What the user can do in a forecast. Settings go into the record; what-ifs never do."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from pydwz.club.edits.plan import edit_plan
from pydwz.club.edits.settings import set_setting
from pydwz.club.record import Club
from pydwz.club.regulations import tie_break_order
from pydwz.forecast.forecaster import Forecaster
from pydwz.forecast.open_matches import OUTCOMES, Fielded, Fixed
from pydwz.text import InputError, Text
from pydwz.ui.forecast import plans
from pydwz.ui.forecast.state import SETTING, ForecastState, Question
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.pace import Pace

if TYPE_CHECKING:
    from pydwz.ui.events.actions import EventsActions

# In seconds: how long a forecast is refined at most, and how often that is shown.
PATIENCE, SHOWN_EVERY = 6, 1.5
CHANGED = Text("Regeln der Tabelle geändert", "Rules of the table changed")


class ForecastActions(Actions[ForecastState]):
    """A part of the Events view, which follows the open event while its tab is shown."""

    def __init__(self, events: EventsActions) -> None:
        super().__init__(events.page, events.page.kept(ForecastState))
        self._events, events.parts[SETTING] = events, self
        self._plain: Forecaster | None = None
        # Refining waits for it, or each step of a write would queue behind a batch of runs.
        self._writing = asyncio.Lock()
        self.work: asyncio.Future[None] | None = None
        self.page.watch(events.state, self._follow, "club", "event", "tab")

    def _follow(self) -> None:
        state, around = self.state, self._events.state
        if not (around.tab == "forecast" and around.shown):
            return
        club, stored = around.club, around.club.event(around.event)
        try:
            question = Question.of(club, around.event, around.today)
        except InputError as error:
            self._refuse(error, None)
            return
        own = stored.settings.get(SETTING)
        state.param.update(
            chosen=str(own.get("focus", "")) if isinstance(own, dict) else "",
            mine=tuple(id_ for id_, person in stored.people.items() if club.people[person].mine),
            is_rated=stored.rated,
        )
        if question != state.question or not self._plain:
            self._start(question)
        if state.plan and state.focus != state.plan.team:
            state.plan = None

    def _start(self, question: Question) -> None:
        state = self.state
        try:
            self._plain = plain = question.forecaster()
        except InputError as error:
            self._refuse(error, question)
            return
        result = plain.result()
        is_same = state.question and state.question.event == question.event
        still_open = {contest.fixture for contest in result.contests} if is_same else set()
        fixed = {f: wish for f, wish in state.fixed.items() if f in still_open}
        fielded = {f: sides for f, sides in state.fielded.items() if f in still_open}
        likeliest = max(result.placings, key=lambda placing: placing.places[0], default=None)
        first = result.contests[0].fixture.home if result.contests else ""
        state.param.update(
            question=question,
            kind=plain.kind,
            refusal=None,
            plain=result,
            shown=result,
            favourite=likeliest.id if likeliest else first,
            fixed={},
            fielded={},
            added=tuple(fixture for fixture in state.added if fixture in still_open),
            plan=plans.carried_over(question, result.contests, state.plan) if is_same else None,
            new=None,
            refining=True,
        )
        try:
            self._suppose(fixed, fielded)
        except InputError as error:
            self._suppose({}, {})
            dropped = self.say("Deine Annahmen sind aufgehoben. ", "Your what-ifs are cleared. ")
            self.page.notify(dropped + self.say.text(error.text))

    def _refuse(self, error: InputError, question: Question | None) -> None:
        self.page.cancel(SETTING)
        self._plain = None
        self.state.param.update(
            question=question, refusal=error.text, plain=None, shown=None, plan=None, refining=False
        )

    def _suppose(self, fixed: Fixed, fielded: Fielded) -> None:
        """Answers from the first batch of runs, and has the rest follow."""
        state, plain = self.state, self._plain
        if not (plain and state.question and state.plain):
            return
        supposed = plain
        if fixed or fielded:
            supposed = state.question.forecaster(fixed=fixed, fielded=fielded)
        shown = state.plain if supposed is plain else supposed.result()
        state.param.update(fixed=fixed, fielded=fielded, shown=shown, new=None, refining=True)
        self.work = self.page.spawn(self._refine(plain, supposed), SETTING)

    async def _refine(self, plain: Forecaster, supposed: Forecaster) -> None:
        def show() -> None:
            before = plain.result()
            after = before if supposed is plain else supposed.result()
            self.state.param.update(plain=before, shown=after)

        began, pace = monotonic(), Pace(SHOWN_EVERY, pause_every=0)
        while not (plain.done and supposed.done) and monotonic() - began < PATIENCE:
            async with self._writing:
                await pace.step(show)
            plain.advance()
            supposed.advance()
        show()
        while self.state.is_rated and not supposed.new_ratings.done:
            async with self._writing:
                await pace.step()
            supposed.new_ratings.advance()
        new = supposed.new_ratings.ranges() if self.state.is_rated else None
        self.state.param.update(new=new, refining=False)

    @action
    def fix(self, contest: int, value: str) -> None:
        """`value` is an outcome or the points of the side named first, or empty for neither."""
        if plain := self.state.plain:
            fixture = plain.contests[contest].fixture
            fixed = {f: wish for f, wish in self.state.fixed.items() if f != fixture}
            if value:
                fixed[fixture] = value if value in OUTCOMES else float(value)
            self._suppose(fixed, self.state.fielded)

    @action
    def add(self, value: str) -> None:
        if value and (plain := self.state.plain):
            self.state.added = (*self.state.added, plain.contests[int(value)].fixture)
            self.page.focus(f"forecast-fix-{int(value)}")

    @action
    def clear(self) -> None:
        self._suppose({}, {})

    @action
    def show_all(self) -> None:
        self.state.all_rows = True

    @action
    def plan_match(self, value: str) -> None:
        state = self.state
        if value and state.question and (contest := state.own_contests.get(int(value))):
            state.plan = plans.first_plan(state.question, contest, state.focus, state.fielded)
        else:
            state.plan = None

    @action
    def field_player(self, side: str, board: int, value: str) -> None:
        """`side` is "theirs", or the number of an own line-up."""
        state = self.state
        if not (state.plan and state.question):
            return
        plan, used = state.plan, state.used_line_up
        if side == "theirs":
            plan = replace(plan, theirs=plans.seated(plan.theirs, board, value))
        else:
            ours = list(plan.ours)
            ours[int(side)] = plans.seated(ours[int(side)], board, value)
            plan = replace(plan, ours=tuple(ours))
        plan = plans.with_odds(state.question, plan)
        if used is not None:
            self._suppose(state.fixed, {**state.fielded, plan.contest.fixture: plan.sides(used)})
        state.plan = plan

    @action
    def compare(self) -> None:
        """Adds a second line-up, as a copy of the first."""
        if plan := self.state.plan:
            self.state.plan = replace(plan, ours=plan.ours[:1] * 2, odds=plan.odds[:1] * 2)

    @action
    def use_line_up(self, side: int) -> None:
        """Lets the table's chances assume this line-up, or no longer."""
        state = self.state
        if plan := state.plan:
            fielded = {f: sides for f, sides in state.fielded.items() if f != plan.contest.fixture}
            if state.used_line_up != side:
                fielded[plan.contest.fixture] = plan.sides(side)
            self._suppose(state.fixed, fielded)

    @action
    async def speak_of(self, value: str) -> None:
        await self._store(lambda club, event: set_setting(club, event, SETTING, {"focus": value}))

    @action
    async def regulate(self, name: str, value: object) -> None:
        await self._store(lambda club, event: edit_plan(club, event, **{name: value}), CHANGED)

    @action
    async def break_ties(self, rank: int, value: str) -> None:
        state = self.state
        if state.question and state.kind:
            order = tie_break_order(state.kind, state.question.tournament.plan)
            later = [t for t in order[rank + (value not in order) :] if t != value] if value else []
            earlier = [t for t in order[:rank] if t != value]
            await self.regulate("tie_breaks", [*earlier, *filter(None, [value]), *later])

    async def _store(self, edit: Callable[[Club, str], Club], label: Text | None = None) -> None:
        if question := self.state.question:
            async with self._writing:
                await self._events.edit(lambda club: edit(club, question.event), label)
