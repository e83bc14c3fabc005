"""What the user can do in a forecast. Settings go into the record; what-ifs never do."""

from __future__ import annotations

from collections.abc import Callable

from pydwz.club.edits.plan import edit_plan, with_average
from pydwz.club.edits.settings import set_setting
from pydwz.club.record import Club
from pydwz.club.regulations import tie_break_order
from pydwz.forecast.open_matches import OUTCOMES
from pydwz.model.limits import AVERAGES
from pydwz.model.plan import AVERAGE
from pydwz.notation.values import average_in, read_number
from pydwz.text import Text
from pydwz.ui.forecast.plan_actions import PlanActions
from pydwz.ui.forecast.state import SETTING
from pydwz.ui.kit.actions import action

CHANGED = Text("Regeln der Tabelle geändert", "Rules of the table changed")


class ForecastActions(PlanActions):
    @action
    def show_page(self, page: str) -> None:
        self.state.page = page
        self._offer_plan()

    @action
    def unfold_rules(self) -> None:
        self.state.shows_rules = not self.state.shows_rules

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
    async def speak_of(self, value: str) -> None:
        await self._store(lambda club, event: set_setting(club, event, SETTING, {"focus": value}))

    @action
    async def regulate(self, name: str, value: object) -> None:
        await self._store(lambda club, event: edit_plan(club, event, **{name: value}), CHANGED)

    @action
    async def state_boards(self, value: str) -> None:
        if value:
            await self.regulate("boards", int(value))

    @action
    async def state_average(self, team: str, value: str) -> None:
        average = average_in(value.strip()) or read_number(value, AVERAGES, AVERAGE, "")
        label = Text(f"{team}: DWZ-Schnitt geändert", f"{team}: average DWZ changed")
        await self._store(lambda club, event: with_average(club, event, team, average), label)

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
