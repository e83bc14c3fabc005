"""Which scale an event's DWZ are on: as stated, by its dates, by its values, or open."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from enum import Enum
from typing import NamedTuple

from pydwz.club.event import Event
from pydwz.club.ratings.cursor import RatingCursor
from pydwz.club.ratings.sources import scale_by_date
from pydwz.club.ratings.steps import RatingState
from pydwz.dwz import Scale, scale_on
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.dwz.scale import converted, proves_old_scale, stated_scale, stating
from pydwz.model import Player
from pydwz.text import Text

_Rows = list[tuple[Player, str]]


class Ground(Enum):
    DATE = Text("nach dem Datum", "by the date")
    VALUES = Text("an den Zahlen erkannt", "told by the figures")
    IMMATERIAL = Text("angenommen, ändert hier nichts", "assumed, which changes nothing here")
    OPEN = Text("angenommen", "assumed")


class Finding(NamedTuple):
    """The scale of those DWZ for which none is stated."""

    scale: Scale
    ground: Ground


def find_scale(event: Event, end: date, cursors: Mapping[str, RatingCursor]) -> Finding:
    """The cursors of its people stand at its end."""
    dated = scale_by_date(event)
    if dated is Scale.OLD or scale_on(end) is Scale.OLD:
        return Finding(Scale.OLD, Ground.DATE)
    if dated and not _repeats_old_figures(event, cursors):
        return Finding(dated, Ground.DATE)
    unstated = [row for row in event.linked_players if row[0].dwz and not stated_scale(row[0])]
    if not dated and len(shown := _shown_by(unstated, cursors)) == 1:
        return Finding(shown.pop(), Ground.VALUES)
    matters = event.rated and any(_matters(event, p, cursors.get(id_), end) for p, id_ in unstated)
    return Finding(Scale.NEW, Ground.OPEN if matters else Ground.IMMATERIAL)


def entered(event: Event, unstated: Scale, scale: Scale) -> tuple[_Rows, frozenset[str]]:
    """Its `linked_players` with every DWZ on `scale`, and the ids of those who were uplifted."""
    key = f"entered {unstated.value} {scale.value}"
    if key not in event.memo:
        rows, lifted = [], set()
        for player, person in event.linked_players:
            if player.dwz and (own := stated_scale(player) or unstated) is not scale:
                lifted |= {player.id} if own is Scale.OLD else set()
                rows.append((converted(stating(player, own), scale), person))
            else:
                rows.append((player, person))
        event.memo[key] = rows, frozenset(lifted)
    found: tuple[_Rows, frozenset[str]] = event.memo[key]
    return found


def _repeats_old_figures(event: Event, cursors: Mapping[str, RatingCursor]) -> bool:
    """Whether, against its dates, it gives an old figure to everybody who is known to have one."""
    repeats = False
    for player, person in event.linked_players:
        if player.dwz and (cursor := cursors.get(person)) and cursor.had_old:
            is_old = player.dwz in cursor.had_old
            if not is_old or stated_scale(player):
                return False
            repeats = repeats or player.dwz not in cursor.had
    return repeats


def _shown_by(rows: _Rows, cursors: Mapping[str, RatingCursor]) -> set[Scale]:
    shown = set()
    for player, person in rows:
        if proves_old_scale(player.dwz):
            shown.add(Scale.OLD)
        elif player.dwz and (cursor := cursors.get(person)):
            scales = cursor.scales_with(player.dwz)
            shown |= scales if len(scales) == 1 else set()
    return shown


def _matters(event: Event, player: Player, cursor: RatingCursor | None, end: date) -> bool:
    def start(told: Player) -> tuple[int | None, int]:
        state = RatingState.of(told)
        if cursor:
            state = cursor.start(told, end, told.id in event.pinned, told is not player)[0]
        return state.dwz, min(state.index or HIGHEST_INDEX, HIGHEST_INDEX)

    return start(player) != start(converted(stating(player, Scale.OLD), Scale.NEW))
