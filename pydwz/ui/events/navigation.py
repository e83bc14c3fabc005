"""Finding one's way: which event, tab, round and row is shown. None of it writes."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from pydwz.club import Club, Event, change_event, set_setting
from pydwz.club.edits.membership import with_newcomers
from pydwz.model import Tournament
from pydwz.text import Text
from pydwz.ui.club.actions import ClubActions
from pydwz.ui.club.state import ClubState
from pydwz.ui.events.state import BAND_TABS, FIRST_ROWS, MORE_ROWS, TABS, EventsState
from pydwz.ui.kit.actions import action
from pydwz.ui.kit.store import Collection, Store, open_store
from pydwz.ui.share import EVENT_LINK

UNSENT, NEW_EVENT = Collection("events-unsent"), "new-event"


def differing(typed: Mapping[str, Any], shown: Mapping[str, Any]) -> dict[str, Any]:
    """What the user changed in a form. The rest may be newer in another tab, and is left alone."""
    return {name: value for name, value in typed.items() if value != shown[name]}


def figures_tab(event: Event) -> str:
    return "ratings" if event.partial or (event.rated and event.players) else "table"


class Navigation(ClubActions[EventsState]):
    # The form that was neither sent nor cancelled. It outlives Back and a reload.
    unsent: Store | None = None
    # The first link must not scroll: the view may be embedded far down a page.
    _has_followed = False

    @action
    async def follow_link(self, keys: Mapping[str, str]) -> None:
        if await self.follow_hand_over(keys):
            return
        if "new" not in keys:
            self._turn_to(keys.get("event", ""), keys.get("tab", ""))
            if self.state.event and keys.get("tab") != self.state.tab:
                self._write_link()
            if self._has_followed and self.state.shown:
                self._show_top()
                self.page.focus("events-title")
        elif self.state.form is None:
            await self.open_form()
        self._has_followed = True

    @action
    async def take_paste(self, text: str, html: str = "", person: str = "", into: str = "") -> None:
        """A tapped link opens in the browser, whose storage an embed or installed app may lack."""
        if link := re.search(rf"#view=tournament&({EVENT_LINK}=[\w.-]*\w)", text):
            self.page.go(f"view=tournament&{link[1]}")
        else:
            await super().take_paste(text, html, person, into)

    async def unsent_store(self) -> Store:
        self.unsent = self.unsent or await open_store(UNSENT)
        return self.unsent

    async def open_form(self) -> None:
        fields = (await self.unsent_store()).documents.get(NEW_EVENT, {})
        self._turn_to("", "")
        self.state.form = fields

    def imported(self, event: str | None, person: str | None) -> None:
        """An organiser's file is read for its figures, and may have brought a new round."""
        if known := self.state.club.events.get(event or ""):
            self.state.param.update(round=None, tab="")
            self.open_event(known.id, figures_tab(known) if known.source else "")

    def open_event(self, event: str, tab: str = "") -> None:
        """Coming from the list is a step that the browser's Back button takes back."""
        is_step = event and not self.state.event and self.state.form is None
        self._turn_to(event, tab)
        if is_step:
            self.page.go(f"view=tournament&event={quote(event)}&tab={self.state.tab}")
        self._write_link()
        if event:
            self._show_top()
        self.page.focus("events-title")

    def follow_store(self) -> None:
        was_shown = self.state.shown
        super().follow_store()
        if was_shown and not self.state.shown:
            self._turn_to("", "")
            self._write_link()

    async def change(
        self, label: Text | None, edit: Callable[[Club, str], Club], to_bin: bool = False
    ) -> None:
        """Applies an edit to the open event, as it is stored now."""
        event = self.state.event
        if label and (shown := self.state.shown):
            label = Text(f"{label.de} · {shown.label.de}", f"{label.en} · {shown.label.en}")
        await self.edit(lambda club: with_newcomers(club, edit(club, event)), label, to_bin=to_bin)

    async def change_tournament(
        self, label: Text, edit: Callable[[Tournament], Tournament]
    ) -> None:
        await self.change(label, partial(change_event, change=edit))

    async def change_setting(
        self, label: Text | None, name: str, new: Callable[[Any], Any]
    ) -> None:
        """`new` gets the setting as it is stored now, or None."""
        await self.change(
            label, lambda c, e: set_setting(c, e, name, new(c.event(e).settings.get(name)))
        )

    @action
    def show_tab(self, tab: str) -> None:
        """A tap on the round's tab while it shows leads back to tonight."""
        if tab == self.state.tab == "rounds":
            self.state.round = None
        self._turn_to_tab(tab)
        self._show_top()

    @action
    def show_round(self, value: int) -> None:
        self.state.param.update(round=value, opened="", scored=frozenset(), rows=FIRST_ROWS)

    def show_current_round(self) -> None:
        """After a change to the schedule."""
        self.show_round(self.state.tables.owed.current_round)
        self._turn_to_tab("rounds")

    @action
    def show_grid(self, grid: int) -> None:
        self.state.grid = bool(grid)

    @action
    def show_columns(self, every: int) -> None:
        self.state.param.update(all_columns=bool(every), grid=False)

    @action
    def show_rating(self, rating: str) -> None:
        self.state.rating = rating

    @action
    def show_more(self) -> None:
        self.state.rows += MORE_ROWS

    @action
    def show_more_entries(self) -> None:
        self.state.entries += MORE_ROWS

    @action
    def unfold(self, fold: str, value: bool) -> None:
        folds = self.state.unfolded
        self.state.unfolded = folds | {fold} if value else folds - {fold}

    @action
    def search(self, value: str) -> None:
        self.state.param.update(query=value, rows=FIRST_ROWS)

    @action
    def show_search(self, shown: int) -> None:
        self.state.param.update(searching=bool(shown), scored=frozenset())
        self.search("")
        self.page.focus("search" if shown else "show-search")

    @action
    def sort_by(self, column: str) -> None:
        state = self.state
        descending = not state.descending if state.sort == column else column != "name"
        state.param.update(sort=column, descending=descending)

    @action
    def open_row(self, row: str) -> None:
        self.state.opened = "" if self.state.opened == row else row
        if self.state.opened:
            self.page.reveal("opened")

    @action
    def open_sheet(self, sheet: str) -> None:
        self.state.sheet = sheet
        self.page.open_sheet(f"event-{sheet}")

    @action
    def leave_sheet(self, sheet: str) -> None:
        if self.state.sheet == sheet:
            self.state.sheet = ""

    @action
    def go_to_details(self, control: str = "event-end") -> None:
        self._turn_to_tab("more")
        self.page.focus(control)

    @action
    def go_to_plan(self) -> None:
        self._turn_to_tab("more")
        self.unfold("regulations", True)
        self.page.focus("rules-system")

    @action
    def go_to_player(self, player: str, control: str = "player-born") -> None:
        """From another tab, to his opened row."""
        state = self.state
        self._turn_to_tab("ratings")
        if player not in state.listed_players()[: state.rows]:
            state.param.update(searching=True, query=state.tables.names.get(player, ""))
        state.param.update(opened=player, unfolded=state.unfolded | {"edit-player"})
        self.page.focus(control)

    def _turn_to(self, event: str, tab: str) -> None:
        state = self.state
        if event != state.event or not event:
            own = set(state.param) - set(ClubState.param)
            state.param.update({name: state.param[name].default for name in own}, event=event)
        if event and (tab := tab if tab in TABS else self._usual_tab()) != state.tab:
            self._set_tab(tab)

    def _usual_tab(self) -> str:
        """The round while there are results to enter. Afterwards, what the event was kept for."""
        state, event = self.state, self.state.shown
        if not event or event.partial or event.settings.get("example"):
            return "ratings"
        is_kept_here = not event.source
        if event.running(state.today) and (is_kept_here or state.tables.owed.open):
            return "rounds"
        if not is_kept_here:
            return figures_tab(event)
        return "rounds" if state.tables.bracket else "table"

    def _turn_to_tab(self, tab: str) -> None:
        self._set_tab(tab)
        self._write_link()

    def _set_tab(self, tab: str) -> None:
        state = self.state
        state.param.update(
            tab=tab,
            band_tab=tab if tab in BAND_TABS else state.band_tab,
            opened="",
            searching=False,
            query="",
            scored=frozenset(),
            rows=FIRST_ROWS,
        )
        if tab == "rounds" and state.shown and state.round not in state.tables.rounds:
            state.round = state.tables.tonight

    def _show_top(self) -> None:
        self.page.reveal("event-top")

    def _write_link(self) -> None:
        state = self.state
        self.page.set_link({"event": state.event, "tab": state.tab} if state.event else {})
