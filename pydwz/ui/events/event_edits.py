"""Changing an event as a whole: its details, its teams' names and its prizes."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from pydwz.club import edit_event, rename_team
from pydwz.club.edits.own_start import delete_keeping_start
from pydwz.model import RATING, RATINGS
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text
from pydwz.ui.events.navigation import Navigation, differing
from pydwz.ui.kit.actions import action


class EventEdits(Navigation):
    @action
    async def save_details(self, fields: Mapping[str, Any]) -> None:
        event = self.state.tables.event
        days = {name: read_date(fields[name], name) for name in ("start", "end") if name in fields}
        shown = vars(event) | vars(event.tournament) | {"end": self.state.tables.stated_end}
        changed = differing({**fields, **days}, shown)
        label = Text("Turnierdaten geändert", "Event details changed")
        await self.change(label, partial(edit_event, **changed))

    @action
    async def delete_event(self, event: str) -> None:
        if known := self.state.club.events.get(event):
            label = Text(f"„{known.label.de}“ gelöscht", f'"{known.label.en}" deleted')
            await self.edit(lambda club: delete_keeping_start(club, event), label, to_bin=True)
            self.open_event("")

    @action
    async def rename_team(self, team: str, name: str) -> None:
        label = Text(f"{team} umbenannt", f"{team} renamed")
        await self.change(label, partial(rename_team, old=team, new=name))

    @action
    async def add_prize(self, fields: Mapping[str, Any]) -> None:
        from pydwz.club.prizes import AGE, PrizeGroup

        def number(name: str, allowed: range, what: Text) -> int | None:
            return read_number(fields.get(name, ""), allowed, what, name)

        group = PrizeGroup(
            min_rating=number("min_rating", RATINGS, RATING),
            max_rating=number("max_rating", RATINGS, RATING),
            min_age=number("min_age", range(1, 121), AGE),
            max_age=number("max_age", range(1, 121), AGE),
            unrated=fields.get("unrated", False),
            basis=fields.get("basis", "dwz"),
            prizes=number("prizes", range(1, 1001), Text("Die Zahl", "The number")) or 1,
        ).record()
        await self.change_setting(
            Text("Preisgruppe angelegt", "Prize group added"),
            "prizes",
            lambda groups: [*(other for other in groups or () if other != group), group],
        )

    @action
    async def remove_prize(self, group: str) -> None:
        from pydwz.club.prizes import PrizeGroup

        def others(groups: list[Any] | None) -> list[Any] | None:
            return [g for g in groups or () if repr(PrizeGroup.from_record(g)) != group] or None

        label = Text("Preisgruppe entfernt", "Prize group removed")
        await self.change_setting(label, "prizes", others)

    @action
    async def one_prize_each(self, value: bool) -> None:
        label = Text("Preisvergabe geändert", "Prize rule changed")
        await self.change_setting(label, "one_prize_each", lambda _: value or None)
