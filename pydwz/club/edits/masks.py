"""An event's source knows a removed player by a digest of his name, and holds nothing else of him.

That is enough to keep the next file from bringing him back.
"""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from pydwz.club.event import Event
from pydwz.club.person import new_id
from pydwz.model import Player, Tournament
from pydwz.notation.names import name_key

_SIGN = "#"


def _mask(name: str) -> str:
    return _SIGN + new_id((), _SIGN, name_key(name))


def masking(event: Event, staying: Container[str]) -> Event:
    def masked(player: Player) -> Player:
        is_shown = player.id in staying or not player.name or player.name.startswith(_SIGN)
        return player if is_shown else Player(player.id, _mask(player.name), dwz_unknown=True)

    return _with_source_players(event, *map(masked, event.source.players if event.source else ()))


def has_masks(event: Event) -> bool:
    return bool(event.source and any(p.name.startswith(_SIGN) for p in event.source.players))


def unmasked(event: Event, told: Tournament) -> Event:
    """With those of the masked whom this file names, as it tells of them."""
    if not (event.source and has_masks(event)):
        return event
    players = event.source.players
    named = {_mask(player.name): player for player in told.players}
    return _with_source_players(event, *(replace(named.get(p.name, p), id=p.id) for p in players))


def _with_source_players(event: Event, *players: Player) -> Event:
    if not event.source or players == event.source.players:
        return event
    return replace(event, source=replace(event.source, players=players))
