"""One event's file, which is a club, for the commands that take a tournament."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from pydwz.formats.files import Source, saved_kind
from pydwz.formats.reading import within
from pydwz.text import InputError


@dataclass(frozen=True)
class EventFile(Source):
    """A saved tournament, with the names of those who are never to be published."""

    unpublished: tuple[str, ...] = ()


def as_tournament(source: Source) -> Source:
    """Any other source stays as it is."""
    if saved_kind(source.content) != "club":
        return source
    from pydwz.club import loads
    from pydwz.formats import saved

    try:
        club = loads(source.content)
    except InputError as error:
        raise within(source.name, error) from None
    if len(club.events) != 1:
        return source
    (rated,) = club.ratings(date.today()).events.values()
    names = (club.people[id_].name for id_ in rated.event.player_of if club.people[id_].unpublished)
    return EventFile(source.name, saved.dumps(rated.with_details()), unpublished=tuple(names))
