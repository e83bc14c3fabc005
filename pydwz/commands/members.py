"""The question of `pydwz club` about who belongs to it, which may stay open."""

from __future__ import annotations

from collections.abc import Mapping

from pydwz.club import Club
from pydwz.club.edits.membership import (
    ALL,
    NONE,
    OURS,
    WHO,
    is_personal,
    offered,
    settled,
    with_ours,
)

MOST_CHOICES = 40


def answered(club: Club, answers: Mapping[str, str]) -> Club:
    return with_ours(club, answers[OURS].split(",")) if OURS in answers else settled(club)


def remarks(club: Club) -> list[str]:
    if not (circles := offered(club)):
        return []
    if not any(person.is_member for person in club.people.values()):
        meanwhile = "Until then --page and --csv list all who are not known to be guests."
    elif is_personal(club):
        meanwhile = "Until then --page and --csv list only those whom you follow."
    else:
        meanwhile = "Until then --page and --csv list only the known members."
    clubs = [circle for circle in circles if not circle.is_event]
    shown = [*clubs[:MOST_CHOICES], *(circle for circle in circles if circle.is_event)]
    keys = [f"{circle.key} ({circle.label}: {len(circle.people)})" for circle in shown]
    keys += ["or another club's name"] * (len(clubs) > MOST_CHOICES)
    return [
        f"{WHO} {meanwhile} Say --answer {OURS}={ALL} or --answer {OURS}={NONE}, or name your "
        f"club and your own events, as in --answer {OURS}=KEY,KEY: {'; '.join(keys)}."
    ]
