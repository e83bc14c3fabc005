"""Reading and changing what an event keeps beside its games."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydwz.club import Club, Event, set_setting

if TYPE_CHECKING:
    from pydwz.club.regulations import Regulations


def regulations_of(event: Event) -> Regulations:
    from pydwz.club.regulations import Regulations

    return Regulations.from_record(event.settings.get("regulations", {}))


def with_regulations(club: Club, event: str, **fields: Any) -> Club:
    changed = replace(regulations_of(club.event(event)), **fields)
    return set_setting(club, event, "regulations", changed.record())


def with_annulment(club: Club, event: str, entrant: str, is_annulled: bool) -> Club:
    """`entrant` is a player's id, or a team's name."""
    annulled = regulations_of(club.event(event)).annulled
    if (entrant in annulled) == is_annulled:
        return club
    return with_regulations(club, event, annulled=sorted({*annulled} ^ {entrant}))
