"""What the list of events says of a running one. It evaluates no rating."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from pydwz.club.event import Event
from pydwz.ui.events.rounds import rounds_of, tonights_round


class NextUp(NamedTuple):
    """The round that the event opens on, its open pairings, and those of earlier rounds."""

    round: int
    day: date | None
    open: int
    postponed: int


def next_up(event: Event, today: date) -> NextUp | None:
    """None where no round or open pairing is listed, and for one player's own games."""
    if (key := f"next up {today}") not in event.memo:
        event.memo[key] = None if event.partial else _found(event, today)
    known: NextUp | None = event.memo[key]
    return known


def _found(event: Event, today: date) -> NextUp | None:
    from pydwz.club.matches import matches
    from pydwz.club.owed import owed

    due = owed(event.tournament)
    rounds = rounds_of(event.tournament, matches(event.tournament))
    number = tonights_round(rounds, due.current_round, today)
    if not (due.listed and number in rounds and (number or due.open)):
        return None
    own = sum(pairing.round == number for pairing in due.open)
    postponed = sum(pairing.round != number for pairing in due.postponed)
    return NextUp(number, rounds[number].day, own, postponed)
