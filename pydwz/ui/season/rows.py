"""The list of people, as plain data for people.html."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pydwz.club.chain import Ratings
from pydwz.club.course import Course
from pydwz.club.person import Person
from pydwz.dwz import REFORM
from pydwz.notation.names import name_key
from pydwz.text import Text

NOT_KNOWN = Text("DWZ nicht bekannt", "DWZ not known")
FIGURES: dict[str, Callable[[Course], int | None]] = {
    "official": lambda course: course.official.dwz if course.official else None,
    "dwz": lambda course: course.now.dwz,
    "change": lambda course: course.change,
    "games": lambda course: course.games,
}


class Row(NamedTuple):
    """`note` says why there is no DWZ, and `brief` says it for the list.

    `old_scale` is about the official one.
    """

    id: str
    name: str
    mine: bool
    official: int | None
    dwz: int | None
    change: int | None
    games: int | None
    note: Text | None
    brief: Text | None
    old_scale: bool


def row(course: Course) -> Row:
    person = course.person
    official, dwz, change, games = (figure(course) for figure in FIGURES.values())
    told = official, dwz, change, games, lack(course), _in_brief(course), is_before_uplift(course)
    return Row(person.id, person.name, person.mine, *told)


def is_before_uplift(course: Course) -> bool:
    """Whether his last official DWZ is on another scale than the provisional one."""
    official = course.official
    return bool(official and official.since < REFORM <= course.ratings.today and course.now.dwz)


def lack(course: Course) -> Text | None:
    if course.missing:
        return course.missing.text
    return None if course.now.known else NOT_KNOWN


def _in_brief(course: Course) -> Text | None:
    if not ((missing := course.missing) and (games := missing.games)):
        return lack(course)
    de, en = ("Partie", "game") if games == 1 else ("Partien", "games")
    if missing.half_point:
        de, en = f"{de}, ½ Punkt", f"{en}, ½ point"
    return Text(f"Bis zur DWZ: {games} {de}", f"Needs {games} {en} for a DWZ")


def _spelling(person: Person) -> str:
    if "spelling" not in person.memo:
        person.memo["spelling"] = f"{person.name.casefold()} {name_key(person.name)}"
    spelling: str = person.memo["spelling"]
    return spelling


def _alphabetical(person: Person) -> str:
    if "alphabetical" not in person.memo:
        person.memo["alphabetical"] = [*map(name_key, person.name.split())]
    return " ".join(person.memo["alphabetical"])


def matching(people: Iterable[Person], query: str) -> list[Person]:
    """Those whose names hold every word, in any order and with umlauts spelt either way."""
    words = name_key(query).split() or query.casefold().split()
    return [person for person in people if all(word in _spelling(person) for word in words)]


def ordered(ratings: Ratings, people: list[Person], column: str, descending: bool) -> list[Person]:
    """ "Mine" come first, and those without the figure last."""
    figure = FIGURES.get(column)
    people = sorted(people, key=_alphabetical, reverse=descending and not figure)

    def place(person: Person) -> tuple[bool, bool, int]:
        value = figure(ratings.course(person.id)) if figure else 0
        return not person.mine, value is None, (value or 0) * (-1 if descending else 1)

    return sorted(people, key=place)
