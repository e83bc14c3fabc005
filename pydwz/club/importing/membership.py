"""Which of an import's people are members. That changes no rating, so no import waits for it."""

from __future__ import annotations

from datetime import date

from pydwz.club.edits.membership import ALL, NONE, OURS, brought, offered, settled, with_ours
from pydwz.club.record import Club
from pydwz.matching.questions import Choices


def with_membership(before: Club, after: Club, choices: Choices, today: date) -> Club:
    """The answer to `ours` is a list of keys, with commas. It may name those of other files too."""
    # A saved copy may bring answers, and a list clubs, that tell of other events too.
    club, events = settled(after), brought(before, after)
    if (answer := choices.answers.get(OURS)) and (asked := offered(club, events)):
        meant = {ALL, NONE, *(circle.key for circle in asked)}.intersection(answer.split(","))
        return with_ours(club, meant, events) if meant else club
    return club
