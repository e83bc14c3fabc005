"""Who is in the list of people, and in which order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from pydwz.club.person import Person
from pydwz.club.ratings.course import Course
from pydwz.club.ratings.overview import Ratings
from pydwz.notation.names import name_key

FIGURES: dict[str, Callable[[Course], int | None]] = {
    "official": lambda course: course.official.dwz if course.official else None,
    "dwz": lambda course: course.now.dwz,
    "change": lambda course: course.change,
    "games": lambda course: course.games,
}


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


def ordered(ratings: Ratings, people: list[Person], column: str, descending: bool) -> list[Person]:
    """ "Mine" come first, and those without the figure last."""
    figure = FIGURES.get(column)
    people = sorted(people, key=lambda p: _alphabetical(p.name), reverse=descending and not figure)

    def place(person: Person) -> tuple[bool, bool, int]:
        value = figure(ratings.course(person.id)) if figure else 0
        return not person.mine, value is None, (value or 0) * (-1 if descending else 1)

    return sorted(people, key=place)
