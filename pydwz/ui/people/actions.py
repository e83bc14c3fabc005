"""What the user can do with the list and on a person's page."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from zlib import crc32

from pydwz.club.edits.figures import remove_figure
from pydwz.club.edits.own_start import delete_keeping_start, keeping_starts
from pydwz.club.edits.people import delete_person, edit_person
from pydwz.club.record import Club
from pydwz.text import InputError, Text, refusal
from pydwz.ui.club.collection import ClubEdit
from pydwz.ui.club.pending import Pending
from pydwz.ui.kit.actions import action
from pydwz.ui.kit.store import Collection, Store
from pydwz.ui.people.belonging import BelongingActions, about
from pydwz.ui.people.event_forms import KINDS
from pydwz.ui.people.forms import Fields, Form, find_figure
from pydwz.ui.people.rows import RISING
from pydwz.ui.people.state import LINES, ROWS

LONGEST_TEAM_LIST = 100
UNSENT = Collection("people-unsent")

_MARK_STAYS = Text(
    "gelöscht. Nur der Name bleibt, für „Nie veröffentlichen“",
    'deleted. Only the name stays, for "Never publish"',
)


class PeopleActions(BelongingActions):
    # The forms that were neither saved nor cancelled. They outlive a reload.
    unsent: Store
    _typed: Form | None = None
    _has_opened = False

    @action
    async def follow_link(self, keys: Mapping[str, str]) -> None:
        state, person, left = self.state, keys.get("person", ""), self.state.person
        if "player" in keys:
            # Links of release 0.1 have a checksum of the name.
            people = sorted(state.club.people.values(), key=lambda each: not each.mine)
            named = (p.id for p in people if f"{crc32(p.name.encode()):x}" == keys["player"])
            person = next(named, "")
        if not person:
            group = keys.get("group", "")
            # Only the way back from somebody whom it found keeps the search.
            if not left or group != state.group:
                state.param.update(query="", searching=False)
            state.group = group
        state.param.update(wants_paper="print" in keys, gathering=False, sheet="")
        self._turn_to(person, wants_list="list" in keys or "group" in keys)
        if event := keys.get("event"):
            self._unfold(event)
        if not await self.follow_hand_over(keys) and self._has_opened and not event:
            self._begin_at_top()
            if left and not (state.person or state.wants_paper) and left in state.shown:
                self.page.reveal(f"row-{left.id}")
        self._has_opened = True

    async def edit(self, edit: ClubEdit, label: Text | None, **how: bool) -> bool:
        return await super().edit(lambda club: keeping_starts(club, edit(club)), label, **how)

    def imported(self, event: str | None, person: str | None) -> None:
        self._show(person or self.state.chosen)
        if event and person:
            self.state.unfolded |= {event}
        self._begin_at_top()

    @action
    def import_close(self, pending: str) -> None:
        """Back to the page that the calculator was opened from, and not to a sibling's."""
        shown = self._pending(pending)
        link = shown and shown.hand_over and shown.hand_over.link
        super().import_close(pending)
        if link and (person := link.get("from", "").partition(":")[0]) in self.state.club.people:
            self._show(person)

    def follow_store(self) -> None:
        super().follow_store()
        if self._typed and not self._fits(self._typed):
            self._keep_typing()

    def _keep_typing(self) -> None:
        """Before the open form's fields leave the page, so that they return filled."""
        if self._typed and self._opened(self._typed.name):
            self.state.form = self._typed

    def _show_import(self, pending: Pending) -> None:
        """A coach who begins here with a short list wants its people."""
        preview = pending.preview
        is_short = preview and preview.listing and len(preview.listing) <= LONGEST_TEAM_LIST
        if preview and is_short and len(preview.items) == 1 and not self.state.club.people:
            pending = pending.showing(preview.answered("1:members", "yes"))
        self._keep_typing()
        super()._show_import(pending)

    @action
    def open_sheet(self, sheet: str) -> None:
        self.state.sheet = sheet
        self.page.open_sheet(sheet)

    @action
    def leave_sheet(self, sheet: str) -> None:
        if self.state.sheet == sheet:
            self.state.sheet = ""

    @action
    def toggle_search(self) -> None:
        self.state.param.update(searching=not self.state.searching, query="", most_rows=ROWS)
        self.page.focus("people-search" if self.state.searching else "search-tool")
        self.page.reveal("people-view")

    @action
    def set_period(self, months: int) -> None:
        self.state.months = months

    @action
    def print_sheets(self) -> None:
        self._keep_typing()
        self.state.wants_paper = True
        self.page.set_link({**self.page.keys, "print": 1})
        self.page.print()

    @action
    def search(self, value: str) -> None:
        self.state.param.update(query=value, most_rows=ROWS)

    @action
    def sort(self, column: str) -> None:
        state = self.state
        descending = not state.descending if column == state.column else column not in RISING
        state.param.update(column=column, descending=descending)

    @action
    def more_rows(self) -> None:
        self.state.most_rows += 4 * ROWS

    @action
    def more_lines(self) -> None:
        self.state.most_lines += 5 * LINES

    @action
    def export_csv(self) -> None:
        # The writers would add to the opening of every list.
        from pydwz.club.ratings.export import people_report

        state = self.state
        table = people_report(state.club, state.today, self.say, state.listed).csv()
        self.page.download(f"pydwz-{self.state.today}.csv", table, "text/csv")

    @action
    def unfold(self, key: str, value: bool) -> None:
        unfolded = self.state.unfolded
        self.state.unfolded = unfolded | {key} if value else unfolded - {key}

    @action
    async def follow(self, person: str, value: bool) -> None:
        what = Text("gemerkt", "followed") if value else Text("nicht mehr gemerkt", "unfollowed")
        label = about(self.state.club.person(person).name, what)
        self._show(person)
        await self.edit(lambda club: edit_person(club, person, mine=value), label)

    @action
    def open_form(self, kind: str, person: str = "", key: str = "") -> None:
        stored = KINDS[kind].fields(self.state.club, person, key)
        form = Form(kind, person, key, stored, stored)
        self.state.param.update(form=self._unsent(form.name) or form, namesake="")
        self.page.close_sheet()
        self.page.reveal("person-form")
        self.page.focus("first-field")

    @action
    async def note_typing(self, form: str, fields: Fields) -> None:
        if (opened := self._opened(form)) and opened.kind in ("merge", "split"):
            self.state.namesake = fields.get("search", "")
        elif opened:
            typed = self._typed = replace(opened, typed=fields)
            await self.unsent.change(lambda _: {form: asdict(typed)})

    @action
    async def cancel(self, form: str) -> None:
        opened = self._opened(form)
        await self._close(form)
        if opened and opened.key:
            self.page.focus(f"line-{opened.key}")
        else:
            self._begin_at_top()

    @action
    async def save(self, form: str, fields: Fields) -> None:
        if not (opened := self._opened(form)):
            return
        await self.store.refresh()
        state, kind = self.state, KINDS[opened.kind]
        filled, shown = self._up_to_date(replace(opened, typed=fields)), opened.person
        name = state.club.person(shown).name if shown else " ".join(filled["name"].split())
        known, label = state.club.events, about(name, kind.done)

        def edit(club: Club) -> Club:
            nonlocal shown
            club, shown = kind.saved(club, filled, state.today)
            return club

        await self.edit(edit, label, to_bin=opened.kind == "merge")
        await self._close(form)
        self._show(shown)
        event = next(iter(state.club.events.keys() - known.keys()), opened.key)
        if event in state.club.events:
            self.page.focus(f"line-{event}")
        else:
            self._begin_at_top()
        now = state.ratings.course(shown).now.dwz
        self.page.announce(self.say.text(label) + (f", DWZ {now}" if now else ""))

    @action
    async def delete(self, form: str) -> None:
        """Only what the open form is about, so a second tap finds nothing."""
        if not (opened := self._opened(form)):
            return
        person, key = opened.person, opened.key
        name, deleted = self.state.club.person(person).name, Text("gelöscht", "deleted")
        if opened.kind == "person":
            delete = partial(delete_person, person=person, today=self.state.today)
            is_kept = person in delete(self.state.club).people
            await self.edit(delete, about(name, _MARK_STAYS if is_kept else deleted), to_bin=True)
        elif opened.kind == "event":
            label = about(f"{name}, {self.say.text(self.state.club.event(key).label)}", deleted)
            await self.edit(lambda club: delete_keeping_start(club, key), label)
        else:
            figure = find_figure(self.state.club.person(person), key)
            label = about(f"{name}, {figure.dwz or figure.elo}", deleted)
            await self.edit(lambda club: remove_figure(club, person, figure), label, to_bin=True)
        await self._close(form)
        self._show(person if person in self.state.club.people else "")
        self._begin_at_top()

    def _up_to_date(self, form: Form) -> Form:
        """With what another tab has stored meanwhile. Typing over that is refused once."""
        stored = KINDS[form.kind].fields(self.state.club, form.person, form.key)
        for name in form.edited:
            if (now := stored.get(name)) not in (form.stored.get(name), form[name]):
                self.state.form = replace(form, stored={**form.stored, name: now})
                raise refusal(
                    f"Inzwischen steht hier „{now}“. Speichere noch einmal, um das zu ersetzen.",
                    f"By now this holds “{now}”. Save again to replace that.",
                    name,
                )
        typed = {**form.typed, **stored, **{name: form[name] for name in form.edited}}
        return replace(form, stored=stored, typed=typed)

    def _opened(self, name: str) -> Form | None:
        form = self.state.form
        return form if form and form.name == name else None

    def _unsent(self, name: str) -> Form | None:
        with suppress(KeyError, TypeError):
            form = Form(**self.unsent.documents[name])
            return form if form.edited and self._fits(form) else None
        return None

    def _fits(self, form: Form) -> bool:
        """Whether its person, and its event or figure, are still in the record."""
        with suppress(InputError):
            KINDS[form.kind].fields(self.state.club, form.person, form.key)
            return not form.person or form.person in self.state.club.people
        return False

    async def _close(self, name: str) -> None:
        # In this order, so that no other page is drawn between the form and what follows it.
        await self.unsent.change(lambda _: {name: None})
        if self._opened(name):
            self.state.form = self._typed = None

    def _show(self, person: str) -> None:
        self._turn_to(person, wants_list=self.state.wants_list and not person)
        self.state.param.update(wants_paper=False, gathering=False)
        listed = self.state.list_keys if self.state.wants_list else {}
        self.page.set_link({"person": person} if person else listed)

    def _turn_to(self, id_: str, wants_list: bool) -> None:
        """A form stays with its person, and is there again when the user comes back to him."""
        state, before = self.state, self.state.person
        state.param.update(chosen=id_, wants_list=wants_list)
        if before is state.person and self._has_opened:
            return
        shown = state.person.id if state.person else ""
        owners = {shown} if self._has_opened or id_ else {shown, ""}
        unsent = filter(None, map(self._unsent, self.unsent.documents))
        form = next((form for form in unsent if form.person in owners), None)
        if before is not state.person:
            state.param.update(unfolded=frozenset(), most_lines=LINES, form=None)
        state.form = (self._unsent(state.form.name) or state.form) if state.form else form
        if state.form and state.form.key:
            self._unfold(state.form.key)

    def _unfold(self, key: str) -> None:
        self.state.unfolded |= {key}
        self.page.reveal(f"line-{key}")
