"""What the record's sources say of each person's DWZ, whenever they were entered."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from functools import cached_property

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.dwz import Scale, scale_on, uplift
from pydwz.dwz.scale import stated_scale
from pydwz.formats.settle import dated_scale
from pydwz.model import Player

_Told = tuple[str, int | None, int | None, Scale | None]


def scale_by_date(event: Event) -> Scale | None:
    if "dated scale" not in event.memo:
        event.memo["dated scale"] = dated_scale(event.tournament)
    scale: Scale | None = event.memo["dated scale"]
    return scale


class Sources:
    """Nothing is gathered until it is asked for. The `events` are in the chain's order."""

    def __init__(self, people: Mapping[str, Person], events: Collection[Event]) -> None:
        self._people, self._events = people, events

    def indexes(self, person: str, dwz: int, scale: Scale) -> list[int]:
        """Those that any source gives with this DWZ of his, ascending."""
        found = self._indexes.get((person, dwz, scale))
        if found is None and scale is Scale.OLD:
            lifted = self._indexes.get((person, uplift(dwz)[0], Scale.NEW), ())
            found = {index - 1 for index in lifted if index > 1}
        return sorted(found or ())

    def figures(self, person: str, scale: Scale) -> set[int]:
        """His DWZ in the sources that are known to be on this scale. A blitz file is none."""
        told = [
            player.dwz
            for event, player in self.entries(person)
            if (stated_scale(player) or scale_by_date(event)) is scale
        ]
        for figure in self._people[person].figures:
            if (figure.day or figure.old_scale) and scale_on(figure.since) is scale:
                told.append(figure.dwz)
        return set(filter(None, told))

    def entries(self, person: str) -> list[tuple[Event, Player]]:
        """The rated events that tell his DWZ, and what they tell."""
        return self._entries.get(person, [])

    @cached_property
    def _entries(self) -> dict[str, list[tuple[Event, Player]]]:
        entries = defaultdict(list)
        for event in filter(lambda event: event.rated, self._events):
            for player, person in event.linked_players:
                if not player.dwz_unknown:
                    entries[person].append((event, player))
        return entries

    @cached_property
    def _indexes(self) -> dict[tuple[str, int, Scale], set[int]]:
        found = defaultdict(set)
        for person, dwz, index, scale in self._with_indexes():
            if dwz and index:
                for each in (scale,) if scale else Scale:
                    found[person, dwz, each].add(index)
                if scale is Scale.OLD:
                    found[person, uplift(dwz)[0], Scale.NEW].add(index + 1)
        return found

    def _with_indexes(self) -> Iterator[_Told]:
        for event in self._events:
            dated = scale_by_date(event)
            for player, person in event.linked_players:
                if player.index:
                    yield person, player.dwz, player.index, stated_scale(player) or dated
            for id_, sheet in event.sheets.items():
                scale = scale_on(event.tournament.end or date.max)
                yield event.people.get(id_, ""), sheet.old, sheet.old_index, scale
        for id_, known in self._people.items():
            for figure in known.figures:
                is_certain = figure.day or figure.old_scale
                yield id_, figure.dwz, figure.index, scale_on(figure.since) if is_certain else None
            for row in known.history:
                yield id_, row.figures.new, row.figures.new_index, None
