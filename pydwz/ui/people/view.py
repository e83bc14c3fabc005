"""The view of people: `#view=season`."""

from __future__ import annotations

from datetime import date, timedelta
from functools import lru_cache, partial
from typing import Any
from urllib.parse import urlencode

from pydwz.club.edits.membership import is_personal, open_events
from pydwz.club.edits.people import groups_of
from pydwz.club.person import Person
from pydwz.club.ratings.course import Course
from pydwz.dwz import REFORM
from pydwz.notation.link import to_link
from pydwz.notation.names import name_key
from pydwz.text import Language
from pydwz.ui.calculator.origin import next_keys
from pydwz.ui.club.future_link import future_keys_of
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Store, open_store
from pydwz.ui.kit.view import View
from pydwz.ui.people import rows
from pydwz.ui.people.actions import UNSENT, PeopleActions
from pydwz.ui.people.chart import chart
from pydwz.ui.people.course import Line, lines, report
from pydwz.ui.people.paper import paper
from pydwz.ui.people.state import GUESTS, PeopleState

MOST_NAMESAKES = 8
RUNNING = timedelta(weeks=2)

# Each keystroke in a form draws the page again.
_report = lru_cache(maxsize=16)(report)
_difference = lru_cache(maxsize=16)(Course.difference)


def calculator_link(course: Course, event: str = "") -> str:
    """His event, or else a further one. The calculator hands `from` back with the result."""
    entry = course.entry(event) if event else course.next_entry()
    keys = to_link(entry)
    if not event:
        keys |= next_keys(entry, _arose(course, entry.dwz))
    if not (course.events[event].before if event else course.now).known:
        keys.pop("first", None)
    origin = f"{course.person.id}:{event}" if event else course.person.id
    return "#" + urlencode(keys | {"from": origin}, safe=",/:;")


def _arose(course: Course, dwz: int | None) -> date | None:
    """The day of the last event, or of the uplift, that brought him to this DWZ."""
    steps = (step for step in reversed(course.steps) if step.games or step.is_uplift)
    return next((step.day for step in steps if step.after.dwz == dwz != step.before.dwz), None)


def _namesakes(state: PeopleState, person: Person) -> list[Person]:
    """Those whom the search finds or, without one, those with most of his name."""
    others = (other for other in state.club.people.values() if other is not person)
    words = set(name_key(person.name).split())
    found = rows.matching(others, state.namesake)
    found.sort(key=lambda other: -len(words.intersection(name_key(other.name).split())))
    return found[:MOST_NAMESAKES]


def _running(state: PeopleState, steps: list[Line]) -> Line | None:
    """His last list of games, while it is likely to get further rounds."""
    last = next((line for line in reversed(steps) if line.kind == "event"), None)
    if not last or last.is_official or not state.club.events[last.key].partial:
        return None
    return last if state.today - (last.day or state.today) <= RUNNING else None


def _link(**keys: object) -> str:
    return "#" + urlencode({"view": "season", **keys})


def _are_members_open(state: PeopleState) -> bool:
    club = state.club
    is_open = any(open_events(club, [event]) for event in club.events.values())
    return is_open and not is_personal(club)


def _list(state: PeopleState) -> dict[str, Any]:
    ratings, selections = state.ratings, state.selections
    group = state.group if state.group in selections or state.gathering else next(iter(selections))
    found = len(state.found)
    courses = [ratings.course(person.id) for person in state.shown]
    # Of a part of the list, the note would mislead.
    whole = courses if len(courses) == found and not (state.query or state.gathering) else []
    return {
        "selections": selections,
        "group": group,
        "guests": GUESTS,
        "has_groups": bool(selections.keys() - {"", GUESTS}),
        "is_group": group not in ("", GUESTS),
        "courses": courses,
        "found": found,
        "outstanding": rows.outstanding(ratings.progress(whole, state.months)),
        "nearly_rated": rows.nearly_rated(whole),
        "are_members_open": _are_members_open(state),
    }


def _person(say: Language, state: PeopleState, person: Person) -> dict[str, Any]:
    course = state.ratings.course(person.id)
    steps = lines(course)
    return {
        "course": course,
        "courses": [course],
        "groups": groups_of(state.club),
        "lines": steps,
        "running": _running(state, steps),
        "chart": chart(steps),
        "report": lambda event: _report(course, event, say),
        "difference": partial(_difference, course),
        "calculator_link": partial(calculator_link, course),
        "future_link": _link(view="simulator", model="player", **future_keys_of(course)),
        "namesakes": partial(_namesakes, state, person),
        "reform": REFORM,
    }


def _values(say: Language, state: PeopleState) -> dict[str, Any]:
    person = state.person
    values = {"person": person, "link": _link, "paper_of": paper}
    if state.importing or not state.club.people:
        return values
    return values | (_person(say, state, person) if person else _list(state))


async def create(page: Page, store: Store | None = None, unsent: Store | None = None) -> View:
    """Tests pass stores on a `MemoryBackend`."""
    actions = await PeopleActions.open(page, page.kept(PeopleState), store)
    actions.unsent = unsent or await open_store(UNSENT)
    return View("people/view.html", actions, partial(_values, page.say))
