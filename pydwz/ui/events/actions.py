"""All that the user can do in the Events view."""

from __future__ import annotations

from typing import Any

from pydwz.ui.events.event_edits import EventEdits
from pydwz.ui.events.exports import Exports
from pydwz.ui.events.game_edits import GameEdits
from pydwz.ui.events.match_edits import MatchEdits
from pydwz.ui.events.new_event import NewEvent
from pydwz.ui.events.plan_edits import PlanEdits


class EventsActions(NewEvent, EventEdits, GameEdits, MatchEdits, PlanEdits, Exports):
    def swiss_values(self) -> dict[str, Any]:
        """For the open event's templates. Only a Swiss loads its part."""
        if not self.state.tables.is_swiss:
            return {"swiss": None}
        from pydwz.ui.swiss.actions import SwissActions

        if not isinstance(part := self.parts.get("swiss"), SwissActions):
            part = self.parts["swiss"] = SwissActions(self)
        return part.values()
