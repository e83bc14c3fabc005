"""Planning a match's line-up. Only `store_line_up` writes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from pydwz.club.edits.events import change_event
from pydwz.club.record import Club
from pydwz.text import InputError, Text
from pydwz.ui.forecast import plans, substitutes
from pydwz.ui.forecast.following import Following
from pydwz.ui.forecast.state import THEIRS, Question, Seat
from pydwz.ui.forecast.substitutes import Substitute, with_substitutes
from pydwz.ui.kit.actions import action


class PlanActions(Following):
    @action
    def plan_match(self, value: str) -> None:
        state = self.state
        contest = state.plannable.get(int(value))
        if state.draft and contest:
            plan = plans.first_plan(state.draft, contest, state.focus, state.fielded)
            state.param.update(plan=plan, seat=None)

    @action
    def field_player(self, side: str, board: int, value: str) -> None:
        """`side` is "theirs", or the number of an own line-up.

        `value` is "#" and a player's id, "new" for a substitute, or empty for nobody.
        """
        if value == "new":
            self.state.seat = Seat(side, board)
            self.page.reveal("substitute")
        elif self.state.plan and self.state.draft:
            self._seat(Seat(side, board), value.removeprefix("#"), self.state.draft)

    @action
    def field_substitute(self, fields: Mapping[str, str]) -> None:
        state, today = self.state, self._events.state.today
        if not (state.plan and state.seat and state.question):
            return
        seat, event = state.seat, state.question.event
        club = with_substitutes(state.club, event, state.substitutes)
        found = substitutes.named(club, event, state.plan.team_of(seat.side), fields, today)
        if not isinstance(found, Substitute):
            state.seat = seat._replace(question=found)
            self.page.reveal("substitute-who")
            return
        club = with_substitutes(club, event, [found])
        player = club.event(event).player_of.get(found.person, found.player.id)
        self._seat(seat, player, Question.of(club, event, today))
        if player == found.player.id:
            state.substitutes = (*state.substitutes, found)
        self.page.focus(f"forecast-{seat.side}-{seat.board}")

    @action
    def cancel_substitute(self) -> None:
        self.state.seat = None

    def _seat(self, seat: Seat, player: str, draft: Question) -> None:
        state = self.state
        assert state.plan
        plan, used = state.plan, state.used_line_up
        if seat.side == THEIRS:
            plan = replace(plan, theirs=plans.seated(plan.theirs, seat.board, player))
        else:
            ours = list(plan.ours)
            ours[int(seat.side)] = plans.seated(ours[int(seat.side)], seat.board, player)
            plan = replace(plan, ours=tuple(ours))
        plan = plans.with_odds(draft, plan)
        if used is not None:
            fielded = {**state.fielded, plan.contest.fixture: plan.sides(used)}
            if not plan.has_odds:
                del fielded[plan.contest.fixture]
            self._suppose(state.fixed, fielded, draft)
        state.param.update(plan=plan, draft=draft, seat=None)

    @action
    def compare(self) -> None:
        """Adds a second line-up, as a copy of the first."""
        if (plan := self.state.plan) and len(plan.ours) == 1:
            self.state.plan = replace(plan, ours=plan.ours * 2, odds=plan.odds * 2)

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
    async def store_line_up(self, side: int) -> None:
        """Makes it the match's line-up, and the substitutes in it players of the event."""
        if not (plan := self.state.plan):
            return
        seated = {*chain(*plan.sides(side))}
        needed = [each for each in self.state.substitutes if each.player.id in seated]

        def edit(club: Club, event: str) -> Club:
            club = with_substitutes(club, event, needed)
            before = club.event(event).tournament
            club = change_event(club, event, lambda told: plans.with_line_up(told, plan, side))
            return substitutes.without_replaced(club, event, before, self.state.substitutes)

        teams = f"{plan.contest.fixture.home} – {plan.contest.fixture.away}"
        label = Text(f"{teams}: aufgestellt", f"{teams}: lined up")
        try:
            async with self._writing:
                await self._events.change(label, edit)
        except InputError:
            # The match and its number of boards stand far above the button.
            self.page.reveal("forecast-match")
            raise

    @action
    def go_to_round(self) -> None:
        if plan := self.state.plan:
            self._events.show_tab("rounds")
            self._events.show_round(plan.contest.fixture.round or 0)
