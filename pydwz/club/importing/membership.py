"""Which of an import's people are members."""

from __future__ import annotations

from datetime import date

from pydwz.club.record import Club
from pydwz.matching.questions import Choices


def with_membership(before: Club, after: Club, choices: Choices, today: date) -> Club:
    return after
