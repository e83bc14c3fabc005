"""Pairing a round robin or a cup again after its start numbers have changed."""

from __future__ import annotations

from dataclasses import replace

from pydwz.club.cup import next_round
from pydwz.club.kind import EventKind
from pydwz.club.schedule import round_robin
from pydwz.model import System, Tournament


def drawn_anew(tournament: Tournament, kind: EventKind) -> Tournament:
    """The rounds keep their dates. Once a game has its result, the pairings stay as they are."""
    games = tournament.games
    has_begun = any(game.white and game.black and game.result and not game.tried for game in games)
    if has_begun or not games or kind.system is System.SWISS:
        return tournament
    blank = replace(tournament, games=())
    drawn = next_round(blank) if kind.system is System.CUP else round_robin(blank, kind.legs)
    days = {game.round: game.date for game in reversed(games) if game.date}
    return replace(drawn, games=tuple(replace(g, date=days.get(g.round)) for g in drawn.games))
