"""How people have done over the last months, as a coach reads it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from pydwz.club.ratings.chain import Chain
from pydwz.club.ratings.course import Course, moves
from pydwz.club.ratings.performance import Performance, Sample, performances_of
from pydwz.club.ratings.steps import Step

MONTHS = 12


class Progress(NamedTuple):
    """Over the events that ended in a period. `events` counts those in which a game counted.

    `trend` is the change after each of them, from 0 on. `is_new` tells of a first DWZ among them.
    """

    course: Course
    events: int
    games: int
    trend: tuple[int, ...]
    is_new: bool
    performance: Performance | None

    @property
    def change(self) -> int | None:
        return self.trend[-1] if len(self.trend) > 1 else None


def progress_of(chain: Chain, courses: Sequence[Course], months: int) -> list[Progress]:
    eve = _months_before(chain.today, months) if months else date.min
    recent = [(course, [step for step in course.steps if step.day > eve]) for course in courses]
    samples = {course.person.id: _sample(course, steps) for course, steps in recent}
    performances = performances_of(chain, samples)
    return [
        Progress(
            course,
            sum(bool(step.games) for step in steps),
            sum(step.games for step in steps),
            tuple(accumulate(moves(s for s in course.rated if s.day > eve), initial=0)),
            any(map(_brings_first_dwz, steps)),
            performances.get(course.person.id),
        )
        for course, steps in recent
    ]


def _sample(course: Course, steps: list[Step]) -> Sample:
    """A first DWZ is the performance plus a bonus, so its own games say nothing against it."""
    played = [step for step in steps if step.games]
    is_fresh = played and _brings_first_dwz(played[-1])
    return Sample(None if is_fresh else course.now.dwz, [s.event for s in played if s.event])


def _brings_first_dwz(step: Step) -> bool:
    had_none = step.before.known and not step.before.dwz
    return bool(had_none and step.after.dwz and (step.games or step.official))


def _months_before(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - months, 12)
    last = date(year, month + 1, 1) - timedelta(days=1)
    return last.replace(day=min(day.day, last.day))
