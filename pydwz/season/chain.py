"""A career as one person's course through a club of his own events."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from pydwz.calculator import Entry, OwnGame, calculate, calculate_elo
from pydwz.club.ratings.course import Course
from pydwz.club.ratings.steps import Step
from pydwz.club.storage.first_release import from_season
from pydwz.dwz import REFORM, PlayerResult
from pydwz.elo import EloPlayer, EloRecord
from pydwz.season.model import Career, Event, Figure, Season
from pydwz.text import Text

START_ON_NEW_SCALE = Text(
    "Dieses Turnier endete vor der Anhebung vom 8. Juni 2026, die Start-DWZ gilt aber als schon "
    "angehoben. Trag beim Start die DWZ von damals ein und setz den Haken für die alte Skala.",
    "This event ended before the uplift of 8 June 2026, but the starting DWZ is marked as already "
    "uplifted. Edit the start: enter the DWZ of that time and mark it as on the old scale.",
)
AFTER_A_GAP = Text(
    "Nicht berechnet, weil das Ergebnis davor fehlt.",
    "Not computed, as the result before it is missing.",
)


@dataclass(frozen=True)
class Link:
    """An event, by its `number` in the career, or the uplift, which has none.

    `entry` is what the calculator is asked, `ours` the player as we leave them, and `after` the
    same with the official figure put in. With an `error`, the DWZ in `ours` means nothing.
    `month` holds the games of a month at its last event, as FIDE rates by the month.
    """

    day: date
    number: int | None
    entry: Entry
    ours: Entry
    after: Entry
    official: Figure
    error: Text | None = None
    month: tuple[OwnGame, ...] | None = None

    @property
    def known(self) -> bool:
        """Whether the DWZ in `after` holds."""
        return self.error is None or self.official.dwz is not None

    @property
    def result(self) -> PlayerResult | None:
        is_rated = self.number is not None and not (self.error or self.entry.elo_only)
        return _calculate(self.entry) if is_rated else None

    @property
    def elo(self) -> EloRecord | None:
        if self.month is None or not (self.entry.elo and self.entry.elo.elo):
            return None
        return calculate_elo(replace(self.entry, games=self.month))


_calculate = lru_cache(maxsize=2000)(calculate)


@lru_cache(maxsize=200)
def course(career: Career, today: date | None = None) -> tuple[Link, ...]:
    """The links in order. Once `today` is past the uplift, it may also be the last link."""
    club = from_season(Season((career,)))
    last = max([today or date.min, *(event.end for event in career.events)])
    (person,) = club.ratings(last).courses()
    return tuple(_links(career, person, last))


def _links(career: Career, person: Course, last: date) -> Iterator[Link]:
    """A career shows no DWZ after an event that failed, until an official figure follows."""
    elos = person.chain.elo.track(person.person.id).steps
    numbers = {id_: number for number, id_ in enumerate(person.events)}
    months = list(_months(career.events))
    player, known = career.start, True
    for step in person.steps:
        error = None if known else AFTER_A_GAP
        elo = ours_elo = player.elo
        if step.event:
            number = numbers[step.event]
            event, failure = career.events[number], person.chain.events[step.event].error
            if months[number] is not None and step.event in elos:
                _, ours_elo, elo = elos[step.event]
            if career.start.dwz and not career.old_scale and step.day < REFORM:
                error = START_ON_NEW_SCALE
            error = error or (failure.text if failure else None)
            entry = replace(player, end=event.end, games=event.games)
            ours, after = person.as_entry(step.ours, ours_elo), person.as_entry(step.after, elo)
            link = Link(step.day, number, entry, ours, after, event.official, error, months[number])
        elif step.is_uplift and last >= REFORM:
            link = _uplift(career, person, step, player, error)
        else:
            continue
        yield link
        player, known = link.after, link.known


def _uplift(career: Career, person: Course, step: Step, player: Entry, error: Text | None) -> Link:
    figures = (s for s in person.steps if s.official and s.official.day == REFORM)
    official, elo = career.official_uplift, player.elo
    if official.elo:
        elo = replace(elo or EloPlayer(None, player.born), elo=official.elo)
    ours = person.as_entry(step.ours, player.elo)
    after = person.as_entry(next(figures, step).after, elo)
    return Link(REFORM, None, player, ours, after, official, error)


def _months(events: tuple[Event, ...]) -> Iterator[tuple[OwnGame, ...] | None]:
    """For each event, its month's games if it is the last of them or has an official Elo."""
    games: tuple[OwnGame, ...] = ()
    for event, following in zip(events, [*events[1:], None], strict=False):
        games += event.games
        same_month = following and following.end.replace(day=1) == event.end.replace(day=1)
        if same_month and not event.official.elo:
            yield None
        else:
            yield games
            games = ()
