"""Everybody's course along the chain."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydwz.club.event import gone
from pydwz.club.ratings.chain import Chain
from pydwz.club.ratings.course import Course
from pydwz.club.ratings.progress import MONTHS, Progress, progress_of
from pydwz.model import Tabular


class Ratings(Chain, Tabular):
    """All that follows from a club."""

    def course(self, person: str) -> Course:
        if person not in self.people:
            raise gone()
        if person not in self._courses:
            self._courses[person] = Course(self, self.people[person], self.steps(person))
        return self._courses[person]

    @cached_property
    def _courses(self) -> dict[str, Course]:
        return {}

    def courses(self) -> list[Course]:
        """Everybody's, by name."""
        people = sorted(self.people.values(), key=lambda p: (p.name.casefold(), p.id))
        return [self.course(person.id) for person in people]

    def progress(self, courses: Sequence[Course], months: int = MONTHS) -> list[Progress]:
        """Theirs over the last months, or with 0 over all. Many at once cost least."""
        known = self._progress.setdefault(months, {})
        if new := [course for course in courses if course not in known]:
            known.update(zip(new, progress_of(self, new, months), strict=True))
        return [known[course] for course in courses]

    @cached_property
    def _progress(self) -> dict[int, dict[Course, Progress]]:
        return {}

    def records(self) -> list[dict[str, Any]]:
        rows = (course.record() for course in self.courses())
        return [row | {"problems": " ".join(row["problems"])} for row in rows]

    def shown_records(self) -> list[dict[str, Any]]:
        shown = ("name", "old", "new", "index", "change", "games")
        rows = (course.figures() for course in self.courses())
        return [{key: row[key] for key in shown} for row in rows]

    @property
    def caption(self) -> str:
        return f"DWZ of {len(self.people)} people after {len(self.events)} events"
