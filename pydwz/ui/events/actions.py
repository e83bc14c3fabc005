"""All that the user can do in the Events view."""

from __future__ import annotations

from pydwz.ui.events.event_edits import EventEdits
from pydwz.ui.events.exports import Exports
from pydwz.ui.events.game_edits import GameEdits
from pydwz.ui.events.match_edits import MatchEdits
from pydwz.ui.events.new_event import NewEvent
from pydwz.ui.events.plan_edits import PlanEdits


class EventsActions(NewEvent, EventEdits, GameEdits, MatchEdits, PlanEdits, Exports):
    pass
