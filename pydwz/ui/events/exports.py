"""The ways out for an event: CSV, HTML, paper, its saved file and the DSB's report."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydwz.club import Club, dumps, edit_event, set_setting
from pydwz.model import MAX_PLAYERS
from pydwz.notation.values import read_date
from pydwz.text import Text, refusal
from pydwz.ui.club.collection import DEVICE
from pydwz.ui.events.navigation import Navigation, differing
from pydwz.ui.kit.actions import action
from pydwz.ui.share.card import file_stem

if TYPE_CHECKING:
    from pydwz.formats.export import Report


class Exports(Navigation):
    @action
    def export_csv(self) -> None:
        self._download("csv", self._table().csv(), "text/csv")

    @action
    def export_html(self) -> None:
        from pydwz.ui.publish.table import public_table

        # A visual editor takes the HTML form, and a source editor the same markup as text.
        markup = public_table(self._table(), self.state.club, self.state.event).html()
        self.page.copy(markup, markup)

    @action
    def print_page(self) -> None:
        """An opened score sheet, or else the tab with all its rows."""
        if not self.state.shows_a_sheet:
            self.state.param.update(rows=MAX_PLAYERS, opened="")
        self.page.print()

    @action
    async def export_event(self) -> None:
        from pydwz.club.storage.excerpt import excerpt

        await self.store.mark_shared()
        record = excerpt(self.state.club, self.state.tables.event.id, self.state.today)
        self._download("json", dumps(record), "application/json")

    @action
    def export_trf(self) -> None:
        from pydwz.club.swiss.trf import trf

        self._download("trf", trf(self.state.tables.rated.with_details()), "text/plain")

    @action
    async def write_report(self, fields: Mapping[str, Any]) -> None:
        """Keeps what was changed in the form, and writes the report if nothing is missing then."""
        from pydwz.ui.events import report

        told, shown = self.state.tables.tournament, report.details_of(self.state.tables)
        typed = dict(fields)
        own = {"start": told.start, "end": told.end}
        days = differing({n: read_date(typed.pop(n), n) for n in own if n in typed}, own)
        if "hybrid" in typed:
            code = shown.kind.removesuffix(report.HYBRID)
            typed["kind"] = code + report.HYBRID * bool(typed.pop("hybrid"))
        changed = differing(typed, vars(shown))
        drawn = {} if shown.uuid else {"uuid": await self._report_uuid()}

        def edit(club: Club, event: str) -> Club:
            details = drawn | club.event(event).settings.get("report", {}) | changed
            return set_setting(edit_event(club, event, **days), event, "report", details)

        if changed or days or drawn:
            await self.change(Text("Angaben zum Bericht geändert", "Report details changed"), edit)
        if report.lacking(self.state.tables):
            return self.page.focus("report-missing")
        return self._download("xml", report.content(self.state.tables), "application/xml")

    async def _report_uuid(self) -> str:
        """It is also kept aside: an undo must not lose a UUID that the DSB may have seen."""
        from uuid import uuid4

        key = f"{DEVICE}report-uuid/{self.state.event}"
        uuid = str(await self.store.side_document(key) or uuid4())
        await self.store.change(lambda documents: {}, aside=lambda documents: {key: uuid})
        return uuid

    def _download(self, suffix: str, content: str | bytes, media_type: str) -> None:
        stem = file_stem(self.state.tables.tournament.name) or self.say("Turnier", "tournament")
        self.page.download(f"{stem}.{suffix}", content, media_type)

    def _table(self) -> Report:
        from pydwz.formats.export import report

        state, rated = self.state, self.state.tables.rated
        if state.tab != "ratings" or not rated.event.rated:
            return self._standings()
        if rated.evaluation is None:
            raise rated.error or refusal("Nicht gewertet.", "Not rated.")
        elos = rated.elos if "Elo" in state.tables.systems else None
        ids = [id_ for id_ in state.listed_players() if rated.event.owner in (None, id_)]
        return report(rated.evaluation, self.say, elos, ids)

    def _standings(self) -> Report:
        from pydwz.formats.export import Column, Report

        say, tables = self.say, self.state.tables
        columns = [Column(say("Platz", "Place")), Column("Name", is_text=True)]
        rows: list[list[Any]]
        if tables.kind.teams:
            order = tables.teams.tie_breaks
            has_halves = any(row.match_points % 1 for row in tables.teams.rows)
            columns.append(
                Column(say("Mannschaftspunkte", "Match points"), decimals=int(has_halves))
            )
            rows = [[r.place, r.team, r.match_points, *r.figures] for r in tables.teams.rows]
        else:
            order = tables.standings.tie_breaks
            columns.append(Column(say("Punkte", "Points"), decimals=1))
            rows = [[r.place, r.player.label, r.points, *r.figures] for r in tables.standings.rows]
        columns += [Column(say.text(each.label), decimals=each.decimals) for each in order]
        tried = say("Mit ausprobierten Ergebnissen.", "With results that are tried out.")
        return Report(say.text(tables.event.label), columns, rows, tried * bool(tables.tried), say)
