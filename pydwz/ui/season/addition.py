"""Taking an event from the calculator into a career, whose figures may not be the calculator's."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import takewhile

from pydwz.calculator import Entry
from pydwz.dwz import REFORM
from pydwz.notation.link import from_link, to_link
from pydwz.season.chain import START_ON_NEW_SCALE, Link, course, standing
from pydwz.season.model import Career, Event, Figure
from pydwz.text import Text


def figure_of(entry: Entry) -> Figure:
    return Figure(entry.dwz, entry.index, entry.elo.elo if entry.elo else None)


def new_career(name: str, entry: Entry, end: date, event_name: str = "") -> Career:
    return Career(name, entry, end < REFORM, (Event(end, entry.games, event_name),))


def earlier_version(career: Career, entry: Entry, end: date) -> int | None:
    """The number of the event that the entry continues: it begins with the same opponents."""
    opponents = [(game.dwz, game.elo) for game in entry.games]
    for number, event in reversed(list(enumerate(career.events))):
        theirs = [(game.dwz, game.elo) for game in event.games]
        telling = sum(map(any, theirs)) > 1 or event.end == end
        if telling and theirs == opponents[: len(theirs)]:
            return number
    return None


def likely_career(careers: tuple[Career, ...], entry: Entry) -> Career | None:
    """Whose the entry seems to be: the year of birth must not differ, and a rating is a hint."""

    def fit(career: Career) -> tuple[bool, bool]:
        stages = [career.start, *(link.after for link in course(career, entry.end or date.max))]
        had_that_dwz = any(stage.dwz == entry.dwz for stage in stages)
        return entry.born is not None and career.start.born == entry.born, had_that_dwz

    possible = [c for c in careers if len({c.start.born, entry.born} - {None}) < 2]
    return max(possible, key=fit, default=None)


@dataclass(frozen=True)
class Addition:
    """The entry as a further event of the career, or `instead_of` the one with that number."""

    career: Career
    entry: Entry
    end: date
    name: str = ""
    instead_of: int | None = None

    @cached_property
    def appended(self) -> Career:
        """With the event, which starts from the career's own figures.

        A year of birth or a K that the career lacks is taken from the entry.
        """
        facts = {key: value for key, value in to_link(self.entry).items() if key in ("born", "k")}
        career = replace(self.career, start=from_link(facts | to_link(self.career.start)))
        return career.with_event(self._event, self.instead_of)

    @property
    def not_taken(self) -> tuple[Text, ...]:
        """What else in the entry is not the career's, so that the two results may differ."""
        ours, entry = self._links[len(self._before)].entry, self.entry
        remarks = []
        if entry.born and entry.born != ours.born:
            remarks.append(
                Text(
                    f"Der Rechner hatte Jahrgang {entry.born}; die Saison bleibt bei {ours.born}.",
                    f"The calculator had {entry.born} as the year of birth; the season keeps "
                    f"{ours.born}.",
                )
            )
        if Counter(entry.carried) - Counter(ours.carried):
            remarks.append(
                Text(
                    "Die Saison kennt nicht alle Restpartien aus dem Rechner. Trag sie unter "
                    "„Spieler und Start“ ein.",
                    "The season lacks some of the calculator's carried games. Enter them under "
                    '"Player and start".',
                )
            )
        return tuple(remarks)

    @cached_property
    def ours(self) -> Figure | None:
        """What the career has before the event, or None if that is not known."""
        links = self._links
        player = standing(self.career, self._before)
        wrong_scale = links[len(self._before)].error is START_ON_NEW_SCALE
        return None if player is None or wrong_scale else figure_of(player)

    @property
    def differs(self) -> bool:
        """Whether the entry tells a figure that the career does not have at that place."""
        return any(theirs and theirs != ours for theirs, ours in self._pairs)

    @property
    def contradicts(self) -> bool:
        return any(theirs and ours and theirs != ours for theirs, ours in self._pairs)

    def adopted(self) -> Career:
        """With the event, and the entry's figures as the official ones before it."""
        career, entry = self.appended, self.entry
        if not self._before:
            start = replace(career.start, elo=entry.elo or career.start.elo)
            if entry.dwz is None:
                return replace(career, start=start)
            start = replace(start, dwz=entry.dwz, index=entry.index, carried=(), elo_only=False)
            return replace(career, start=start, old_scale=self.end < REFORM)
        last, told = self._before[-1], figure_of(entry)
        figure = replace(last.official, **{key: to for key, to in vars(told).items() if to})
        if last.number is None:
            return replace(career, official_uplift=figure)
        return career.with_event(replace(career.events[last.number], official=figure), last.number)

    @cached_property
    def _event(self) -> Event:
        official = Figure()
        if self.instead_of is not None:
            official = self.career.events[self.instead_of].official
        return Event(self.end, self.entry.games, self.name, official)

    @cached_property
    def _links(self) -> tuple[Link, ...]:
        return course(self.appended)

    @cached_property
    def _before(self) -> tuple[Link, ...]:
        number = next(n for n, event in enumerate(self.appended.events) if event is self._event)
        return tuple(takewhile(lambda link: link.number != number, self._links))

    @property
    def _pairs(self) -> list[tuple[int | None, int | None]]:
        theirs, ours = vars(figure_of(self.entry)), vars(self.ours or Figure())
        return [(theirs[key], ours[key]) for key in theirs]
