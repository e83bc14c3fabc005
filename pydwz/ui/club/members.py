"""Saying who belongs to the club, in one step."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydwz.club.edits.membership import OURS, with_only, with_ours
from pydwz.text import Text, refusal
from pydwz.ui.club.record import RecordActions, State
from pydwz.ui.kit.actions import action

_STATED = Text("Mitglieder festgelegt", "Members stated")


class MemberActions(RecordActions[State]):
    @action
    async def state_members(self, fields: Mapping[str, Any]) -> None:
        if not (keys := fields.get(OURS)):
            raise refusal(
                "Hake an, wer dazugehört, oder „Nichts davon“.",
                'Tick who belongs, or "None of these".',
            )
        await self.edit(lambda club: with_ours(club, keys), _STATED)

    @action
    async def restate_members(self, fields: Mapping[str, Any]) -> None:
        await self.edit(lambda club: with_only(club, fields.get(OURS, ())), _STATED)
        self.page.close_sheet()
