"""Keeps the forecast up with the open event and with the what-ifs, and refines it."""

from __future__ import annotations

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from pydwz.forecast.forecaster import Forecaster
from pydwz.forecast.open_matches import Fielded, Fixed
from pydwz.text import InputError, Text
from pydwz.ui.events.event_page import open_item
from pydwz.ui.forecast import figures, plans
from pydwz.ui.forecast.state import SETTING, ForecastState, Question
from pydwz.ui.forecast.substitutes import with_substitutes
from pydwz.ui.kit.actions import Actions
from pydwz.ui.kit.pace import Pace

if TYPE_CHECKING:
    from pydwz.ui.events.actions import EventsActions

# In seconds: how long a forecast is refined at most, and how often that is shown.
PATIENCE, SHOWN_EVERY = 6, 1.5
LAPSED = Text(
    "Annahmen zu beendeten oder geänderten Paarungen sind aufgehoben.",
    "What-ifs for pairings that have ended or changed are cleared.",
)


class Following(Actions[ForecastState]):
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
        if state.question and state.question.event != around.event:
            state.param.update(substitutes=(), page="chances")
        try:
            draft = question = Question.of(club, around.event, around.today)
            if state.substitutes:
                drafted = with_substitutes(club, around.event, state.substitutes)
                draft = Question.of(drafted, around.event, around.today)
        except InputError as error:
            self._refuse(error, None)
            return
        own = stored.settings.get(SETTING)
        people = {id_: club.people[person] for id_, person in stored.people.items()}
        state.param.update(
            club=club,
            chosen=str(own.get("focus", "")) if isinstance(own, dict) else "",
            mine=tuple(id_ for id_, person in people.items() if person.mine),
            members=frozenset(id_ for id_, person in people.items() if person.is_member),
            is_rated=stored.rated,
            is_asked_for_rounds=open_item(around.tables) == "rounds",
        )
        if (question, draft) != (state.question, state.draft) or not self._plain:
            self._start(question, draft)
        if state.plan and state.focus != state.plan.team:
            state.plan = None
        self._offer_plan()

    def _offer_plan(self) -> None:
        """The page for the line-up opens on the next match."""
        state = self.state
        if state.page == "line-up" and state.draft and not state.plan:
            contest = next(iter(state.plannable.values()), None)
            plan = contest and plans.first_plan(state.draft, contest, state.focus, state.fielded)
            state.param.update(plan=plan, seat=None)

    def _start(self, question: Question, draft: Question) -> None:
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
        lapsed = [f for f in (*state.fixed, *state.fielded) if is_same and f not in still_open]
        state.param.update(
            question=question,
            draft=draft,
            kind=plain.kind,
            refusal=None,
            plain=result,
            shown=result,
            favourite=figures.favourite(result),
            fixed={},
            fielded={},
            added=tuple(fixture for fixture in state.added if fixture in still_open),
            plan=plans.carried_over(draft, result.contests, state.plan) if is_same else None,
            new=None,
            refining=True,
        )
        if lapsed:
            self.page.notify(self.say.text(LAPSED))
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

    def _suppose(self, fixed: Fixed, fielded: Fielded, draft: Question | None = None) -> None:
        """Answers from the first batch of runs, and has the rest follow."""
        state, plain = self.state, self._plain
        if not (plain and state.question and state.plain):
            return
        supposed = plain
        if fixed or fielded:
            question = (fielded and (draft or state.draft)) or state.question
            supposed = question.forecaster(fixed=fixed, fielded=fielded)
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
