"""The players that the table shows, with the figures of the chosen rating system."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pydwz.dwz import PlayerResult
from pydwz.elo import EloRecord
from pydwz.model import MAX_PLAYERS, Player
from pydwz.notation.names import name_words
from pydwz.ui.tournament.desk import Desk


class Row(NamedTuple):
    """`record` is None while the event cannot be rated."""

    seat: int
    player: Player
    record: PlayerResult | EloRecord | None


@lru_cache(maxsize=2 * MAX_PLAYERS)
def _searchable(text: str) -> str:
    """Müller is found by muller too, and by mueller."""
    words = " ".join(name_words(text))
    return f"{words} {words.replace('ae', 'a').replace('oe', 'o').replace('ue', 'u')}"


def seats(desk: Desk) -> list[int]:
    """The places among the players of those who pass the search and the team filter."""
    sight = desk.sight
    words = name_words(sight.query) or sight.query.split()
    return [
        seat
        for seat, p in enumerate(desk.event.players)
        if sight.team in ("", p.team)
        and all(
            word in _searchable(f"{p.label} {p.club} {p.team}") or word in p.label for word in words
        )
    ]


def row(desk: Desk, seat: int) -> Row:
    results, player = desk.results, desk.event.players[seat]
    if desk.shows_elo:
        return Row(seat, player, results.elos[player.id])
    return Row(seat, player, results.dwz.player(player.id) if results.dwz else None)


def ordered(desk: Desk) -> list[int]:
    """`seats` in the chosen order. Players without the figure come last either way."""
    found, sight = seats(desk), desk.sight
    if sight.sort == "name":
        players = desk.event.players
        found.sort(key=lambda seat: _searchable(players[seat].label), reverse=sight.descending)
    elif sight.sort:
        figures = {seat: getattr(row(desk, seat).record, sight.sort, None) for seat in found}
        sign = -1 if sight.descending else 1
        found.sort(key=lambda seat: (figures[seat] is None, sign * (figures[seat] or 0)))
    return found
