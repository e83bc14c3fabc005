"""The keys with which "Meine DWZ" starts from a person's record."""

from __future__ import annotations

from datetime import date, timedelta
from functools import lru_cache

from pydwz.club.ratings.course import Course
from pydwz.dwz import PlayerResult
from pydwz.dwz.rules import ELO_INDEX
from pydwz.ui.calculator.future_link import recent_keys, standing_keys

RECENT = timedelta(days=365)
# Older games tell less of today's strength than these do.
ENOUGH_GAMES = 20


def _recent(course: Course) -> list[tuple[PlayerResult, date]]:
    """Whole events, oldest first. The one that brought a first DWZ counts only as the latest."""
    found: list[tuple[PlayerResult, date]] = []
    for step in reversed(course.rated):
        games = sum(result.games for result, _ in found)
        if games >= ENOUGH_GAMES or course.chain.today - step.day > RECENT:
            break
        if step.games and step.before.known and (result := course.result(step.event or "")):
            if result.old or not found:
                found.insert(0, (result, step.day))
            if not result.old:
                break
    return found


# Each keystroke in a form draws his page again.
@lru_cache(maxsize=1)
def future_keys_of(course: Course) -> dict[str, str]:
    now = course.now
    dwz, index = (now.dwz, now.index) if now.dwz else (now.elo, ELO_INDEX)
    keys = standing_keys(dwz, index, course.person.born, now.carried)
    return keys | (recent_keys(_recent(course)) if now.dwz else {})
