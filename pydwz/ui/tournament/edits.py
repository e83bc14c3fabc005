"""What the user can change in an event. Bad input raises `InputError` and changes nothing."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from pydwz.dwz import RULES_2026
from pydwz.model import Game, Player, Tournament
from pydwz.notation.link import READERS
from pydwz.text import InputError, Text

MAX_CROSS_PLAYERS = 24
LEGS = (1, 2)
EXAMPLE = """Beispiel-Open
Nr.;Teilnehmer;DWZ;Jahrgang;1;2;3;4;5;6
1;König, Karla;2105-64;1979;8w1;7s1;6w0;5s1;4w½;3s
2;Turm, Timo;1968-41;1991;7w1;6s½;5w1;4s½;3w1;8s1
3;Dame, Dora;1874-23;2004;6w0;5s1;4w1;8s1;2s0;1w
4;Läufer, Lars;1790-88;1958;5w1;8w1;3s0;2w½;1s½;7w1
5;Springer, Sina;1655;;4s0;3w0;2s0;1w0;8s+;6w0
6;Bauer, Ben;1420-4;2014;3s1;2w½;1s1;7w1;7s½;5s1
7;Rochade, Rita;;2012;2s0;1w0;8w1;6s0;6w½;4s0
8;Patt, Paul;1310-12;1966;1s0;4s0;7s0;3w0;5w-;2w0
"""


def edited(player: Player, field: str, typed: str, is_after_reform: bool) -> Player:
    """The player with one of the fields name, dwz, index, born, elo, k and carried retyped."""
    if field == "name":
        return replace(player, name=" ".join(typed.split())[:100])
    value = READERS[field](typed)
    if field == "dwz":
        dwz, index = value
        index = dwz and (index or player.index)
        # Whoever corrects a DWZ of the old scale by hand has done its uplift.
        is_lifted = bool(player.dwz and dwz and player.dwz < RULES_2026.lowest <= dwz)
        uplifted = player.uplifted or (is_lifted and is_after_reform)
        return replace(player, dwz=dwz, index=index, dwz_unknown=False, uplifted=uplifted)
    if field == "index" and value and player.dwz is None:
        raise InputError(Text("Ein Index braucht eine DWZ.", "An index needs a DWZ."))
    return replace(player, **{"elo_k" if field == "k" else field: value})


def tried(event: Tournament, number: int, result: str) -> tuple[Game, ...]:
    """The games with a result tried for a pending one. The same result again takes it back."""
    game = event.games[number]
    if game.result is not None and not game.tried:
        return event.games
    new = None if game.result == result else result
    changed = replace(game, result=new, tried=new is not None)
    return (*event.games[:number], changed, *event.games[number + 1 :])


def untried(event: Tournament) -> tuple[Game, ...]:
    return tuple(replace(g, result=None, tried=False) if g.tried else g for g in event.games)


def blank_event(size: int = 4) -> Tournament:
    return Tournament(tuple(Player(str(number)) for number in range(1, size + 1)))


def with_newcomer(event: Tournament) -> Tournament:
    ids = {player.id for player in event.players}
    free = next(str(number) for number in count(len(ids) + 1) if str(number) not in ids)
    return replace(event, players=(*event.players, Player(free)))


def without(event: Tournament, player: Player) -> Tournament:
    players = tuple(other for other in event.players if other.id != player.id)
    games = tuple(game for game in event.games if player.id not in (game.white, game.black))
    return replace(event, players=players, games=games)


def cross_cells(event: Tournament) -> dict[tuple[str, str, int], str] | None:
    """Results by player, opponent and leg, or None if no cross table could hold the event."""
    if len(event.players) > MAX_CROSS_PLAYERS:
        return None
    cells: dict[tuple[str, str, int], str] = {}
    for game in event.games:
        leg = game.round or 1
        if not (game.white and game.black):
            continue
        if leg not in LEGS or (game.white, game.black, leg) in cells:
            return None
        cells[game.white, game.black, leg] = game.result or ""
        cells[game.black, game.white, leg] = (game.result or "")[::-1]
    return cells


def with_cell(event: Tournament, own: str, other: str, leg: int, result: str) -> tuple[Game, ...]:
    """The games with one cell of the cross table set or, by an empty result, cleared."""
    kept = (g for g in event.games if ({g.white, g.black}, g.round or 1) != ({own, other}, leg))
    new = [Game(own, other, result, leg if leg > 1 else None)] if result else []
    return (*kept, *new)
