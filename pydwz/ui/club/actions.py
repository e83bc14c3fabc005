"""The actions that the views of events and of people derive theirs from."""

from __future__ import annotations

from collections.abc import Mapping

from pydwz.ui.club.record import RecordActions, State


class ClubActions(RecordActions[State]):
    """Its own actions are `take_files`, `take_paste` and those that begin with `import_`."""

    def imported(self, event: str | None, person: str | None) -> None:
        """For a view to open the one event or person that an import was about, if any."""

    async def follow_hand_over(self, keys: Mapping[str, str]) -> bool:
        """For `follow_link`: previews the calculator's entry, if the link has one."""
        return False
