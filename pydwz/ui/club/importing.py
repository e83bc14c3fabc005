"""Importing: nothing changes until the preview is accepted.

The readers and the preview are imported with the first file, not with the view.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydwz import formats
from pydwz.club.record import Club
from pydwz.notation.values import read_date
from pydwz.text import InputError, Text, refusal
from pydwz.ui.club.list_search import SearchActions
from pydwz.ui.club.pending import Pending
from pydwz.ui.club.record import State
from pydwz.ui.kit.actions import File, action, sources_of


class ImportActions(SearchActions[State]):
    _is_applying = False

    def imported(self, event: str | None, person: str | None) -> None:
        """For a view to open the one event or person that an import was about, if any."""

    def follow_store(self) -> None:
        super().follow_store()
        if (pending := self.state.importing) and not self._is_applying:
            try:
                self.state.importing = pending.on(self.state.club)
            except InputError as error:
                self.state.importing = replace(pending, preview=None, error=error.text)

    @action
    async def take_files(self, files: Sequence[File], person: str = "", into: str = "") -> None:
        self._show_import(await self._read(Pending(sources_of(files), person=person, into=into)))

    @action
    async def take_paste(self, text: str, html: str = "", person: str = "", into: str = "") -> None:
        if not (text.strip() or html):
            raise refusal("Füge zuerst eine Tabelle ein.", "Paste a table first.", "text")
        source = formats.Source.of_paste(text, html)
        self._show_import(await self._read(Pending((source,), text, person, into)))

    @action
    async def import_more(self, pending: str, files: Sequence[File]) -> None:
        """A phone picks one file at a time. One that is refused leaves the preview as it is."""
        if shown := self._pending(pending):
            more = await self._read(replace(shown, sources=shown.sources + sources_of(files)))
            if more.error:
                raise InputError(more.error)
            self._show_import(more)

    @action
    async def import_reply(self, pending: str, key: str, choice: str) -> None:
        """Answers a reader's question, and reads again."""
        if shown := self._pending(pending):
            answers = {**shown.answers, key: choice}
            self._show_import(await self._read(replace(shown, answers=answers)))

    @action
    def import_open_columns(self, pending: str, key: str) -> None:
        if shown := self._pending(pending):
            self.state.importing = replace(shown, choosing=key)
            self.page.open_sheet("import-columns")

    @action
    async def import_columns(self, pending: str, key: str, fields: Mapping[str, str]) -> None:
        roles = (fields[f"column-{number}"] for number in range(len(fields)))
        await self.import_reply(pending, key, ",".join(roles))

    @action
    async def import_ask_again(self, pending: str) -> None:
        if shown := self._pending(pending):
            self._show_import(await self._read(replace(shown, answers={}), recall=False))

    @action
    def import_choose(self, pending: str, field: str, value: str | bool) -> None:
        """Answers one of the preview's questions, or takes or declines a difference."""
        if not ((shown := self._pending(pending)) and (preview := shown.preview)):
            return
        choice = value if isinstance(value, str) else "take" if value else "keep"
        number, _, what = field.partition(":")
        # Another person has other events, and another event other differences.
        lasting = {"person": ("person", "name"), "to": ("person", "name", "rated")}.get(what)
        is_sorting = any(question.key == field for question in preview.sorting.questions)

        def lasts(key: str) -> bool:
            own, _, rest = key.partition(":")
            if is_sorting:
                return not own.isdigit()
            return not lasting or own != number or rest in lasting

        answers = {key: answer for key, answer in preview.answers.items() if lasts(key)}
        self.state.importing = shown.showing(replace(preview, answers={**answers, field: choice}))

    @action
    def import_keep_list(self, pending: str, value: bool) -> None:
        if shown := self._pending(pending):
            self.state.importing = replace(shown, keeps_list=value)

    @action
    def import_list_day(self, pending: str, value: str) -> None:
        if (shown := self._pending(pending)) and shown.preview:
            if (day := read_date(value, "list-day")) and day > self.state.today:
                raise refusal("Der Tag liegt in der Zukunft.", "That day is yet to come.")
            self.state.importing = shown.showing(replace(shown.preview, list_day=day))

    @action
    def import_close(self, pending: str) -> None:
        if self._pending(pending):
            self.state.importing = None
            # Every screen begins with them, and the preview may have been scrolled far.
            self.page.reveal("store-troubles")
            if "add" in self.page.keys:
                self.page.set_link({})

    @action
    async def import_apply(self, pending: str, fields: Mapping[str, str]) -> None:
        if (shown := self._pending(pending)) and (preview := shown.preview):
            for key in (key for key in fields if key.endswith(":name")):
                preview = preview.answered(key, fields[key])
            await self._apply_import(shown.showing(preview), fields)

    async def _apply_import(self, shown: Pending, fields: Mapping[str, str]) -> None:
        def applied(club: Club) -> Club:
            nonlocal shown
            shown = shown.on(club)
            return shown.applied(fields)

        assert shown.preview
        if unanswered := shown.preview.open_questions:
            self.state.importing = shown
            raise refusal("Beantworte zuerst das.", "Answer this first.", unanswered[0].key)
        listing, label = shown.preview.listing, Text("Übernommen", "Imported")
        named = shown.preview.draft.events.get(shown.subject[0] or "")
        if name := named and named.tournament.name:
            label = Text(f"„{name}“ übernommen", f'"{name}" imported')
        self._is_applying = True
        try:
            await self.edit(applied, label, is_foreign=bool(shown.preview.incoming.copies))
            if listing and shown.keeps_list:
                await self.keep_listing(listing, "Spielerliste gespeichert", "Player list kept")
        finally:
            self._is_applying = False
        self.import_close(shown.id)
        (event, person), club = shown.subject, self.state.club
        self.imported(
            event if event in club.events else None, person if person in club.people else None
        )

    async def _read(self, pending: Pending, recall: bool = True) -> Pending:
        from pydwz.ui.club.reading import read

        await self.page.require(*formats.libraries(pending.sources))
        return read(pending, self.state.club, self.state.today, await self.kept_listing(), recall)

    def _pending(self, id_: str) -> Pending | None:
        pending = self.state.importing
        return pending if pending and pending.id == id_ else None

    def _show_import(self, pending: Pending) -> None:
        self.page.close_sheet()
        self.state.importing = pending
        self.page.focus("import-preview")
