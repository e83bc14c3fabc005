"""Who is in the list of people, in which order, and who stands out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from pydwz.club.person import Person
from pydwz.club.ratings.course import Course
from pydwz.club.ratings.overview import Ratings
from pydwz.club.ratings.progress import MONTHS, Progress
from pydwz.notation.names import name_key

OF_COURSE: dict[str, Callable[[Course], int | None]] = {
    "age": lambda course: course.ages[1] if course.ages else None,
    "official": lambda course: course.official.dwz if course.official else None,
    "dwz": lambda course: course.now.dwz,
}
OF_PROGRESS: dict[str, Callable[[Progress], int | None]] = {
    "events": lambda progress: progress.events,
    "games": lambda progress: progress.games,
    "lead": lambda progress: progress.performance.lead if progress.performance else None,
    "change": lambda progress: progress.change,
}
RISING = ("name", "age")
NEARLY_RATED = 2


@cache
def _spelling(name: str) -> str:
    return f"{name.casefold()} {name_key(name)}"


@cache
def _alphabetical(name: str) -> str:
    return " ".join(map(name_key, name.split()))


def matching(people: Iterable[Person], query: str) -> list[Person]:
    """Those whose names hold every word, in any order and with umlauts spelt either way."""
    words = name_key(query).split() or query.casefold().split()
    return [person for person in people if all(word in _spelling(person.name) for word in words)]


def ordered(
    ratings: Ratings, people: list[Person], column: str, descending: bool, months: int = MONTHS
) -> list[Person]:
    """Whom the user follows comes first, and those without the figure last."""
    people = sorted(
        people, key=lambda p: _alphabetical(p.name), reverse=descending and column == "name"
    )
    courses = (ratings.course(person.id) for person in people)
    figures: Iterable[int | None] = [0] * len(people)
    if column in OF_COURSE:
        figures = map(OF_COURSE[column], courses)
    elif column in OF_PROGRESS:
        figures = map(OF_PROGRESS[column], ratings.progress(list(courses), months))
    places = {
        person.id: (not person.mine, figure is None, (figure or 0) * (-1 if descending else 1))
        for person, figure in zip(people, figures, strict=True)
    }
    return sorted(people, key=lambda person: places[person.id])


def outstanding(rows: Iterable[Progress]) -> Progress | None:
    """Who plays furthest above his DWZ, of those whose games leave little doubt."""
    clear = (row for row in rows if row.performance and row.performance.stands_out)
    return max(clear, key=lambda row: OF_PROGRESS["lead"](row) or 0, default=None)


def nearly_rated(courses: Iterable[Course]) -> Course | None:
    """Who lacks the fewest games for a first DWZ, if they are few and he lacks nothing else."""
    lacking = {c: c.missing.games for c in courses if c.missing and not c.missing.half_point}
    near = (course for course, games in lacking.items() if 0 < games <= NEARLY_RATED)
    return min(near, key=lacking.__getitem__, default=None)
