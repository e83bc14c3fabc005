"""The scale of a start that is not marked as old, once there is an event before the uplift.

Such a start holds from the uplift. If it is an old one, it would throw away all that came before.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import reduce

from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.dwz import REFORM, uplift
from pydwz.text import Text

_EVE = REFORM - timedelta(1)


def unmarked_start(club: Club, person: str) -> Figure | None:
    start = club.people[person].start if person in club.people else None
    return start if start and start.dwz and not start.old_scale else None


def with_old_starts(club: Club, people: Iterable[str], today: date) -> Club:
    """One whose index is that after his last old event, or higher, was his last old figure."""
    marked = []
    for person in people:
        if start := unmarked_start(club, person):
            steps = club.ratings(today).steps(person)
            index = next((step.before.index for step in steps if step.is_uplift), None)
            if index and start.index and start.index >= index:
                figures = [Figure(elo=start.elo), Figure(start.dwz, start.index, day=_EVE)]
            else:
                figures = [replace(start, old_scale=True)]
            marked.append(reduce(Person.with_figure, figures, club.people[person]))
    return club.having(*marked)


def is_shown_old(club: Club, person: str) -> bool:
    """Whether the chain passes over it at the uplift, since it equals an old figure of his."""
    if not (start := _beside_old_events(club, person)):
        return False
    return all(step.official != start for step in club.ratings(REFORM).steps(person))


def has_old_start(
    before: Club, after: Club, person: str, today: date, ask: Callable[[Text], bool]
) -> bool:
    """As his first event shows it, or as answered when this change has made it doubtful."""
    if not (start := _beside_old_events(after, person)):
        return False
    rated = after.ratings(today).course(person).rated
    first = next((step for step in rated if step.before.known), None)
    if first and first.before.dwz == start.dwz and is_shown_old(after, person):
        return True
    if not _is_doubtful(after, person, today) or _is_doubtful(before, person, today):
        return False
    name, lifted = after.people[person].name, uplift(start.dwz or 0)[0]
    question = Text(
        f"{name} hat als DWZ zu Beginn {start.dwz}. Ist das eine Zahl von vor der Anhebung vom "
        f"8. Juni 2026? Heute entspräche ihr {lifted}.",
        f"{name} has a starting DWZ of {start.dwz}. Is that a figure from before the uplift of "
        f"8 June 2026? Today it would be {lifted}.",
    )
    return ask(question)


def _beside_old_events(club: Club, person: str) -> Figure | None:
    if not (start := unmarked_start(club, person)):
        return None
    ends = (event.tournament.end for event in club.events_of(person) if event.rated)
    return start if any(end and end < REFORM for end in ends) else None


def _is_doubtful(club: Club, person: str, today: date) -> bool:
    """Whether the chain takes it as new, though it is no old DWZ of his uplifted."""
    if not (start := _beside_old_events(club, person)) or not start.dwz:
        return False
    steps = club.ratings(today).steps(person)
    if not any(step.official == start for step in steps):
        return False
    earlier = (step for step in steps if step.day < REFORM)
    old = {start.dwz, *(state.dwz for step in earlier for state in (step.before, step.after))}
    return start.dwz not in {uplift(dwz)[0] for dwz in old if dwz}
