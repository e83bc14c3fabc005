"""All that the user can do in the Events view."""

from __future__ import annotations

from pydwz.ui.tournament.event_edits import EventEdits
from pydwz.ui.tournament.exports import Exports
from pydwz.ui.tournament.game_edits import GameEdits
from pydwz.ui.tournament.match_edits import MatchEdits
from pydwz.ui.tournament.new_event import NewEvent
from pydwz.ui.tournament.plan_edits import PlanEdits


class EventsActions(NewEvent, EventEdits, GameEdits, MatchEdits, PlanEdits, Exports):
    pass
