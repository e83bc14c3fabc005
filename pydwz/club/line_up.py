"""The line-ups (Aufstellungen) of a team match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from pydwz.club.matches import matches
from pydwz.club.schedule import unknown_player
from pydwz.model import Fixture, Game, Tournament
from pydwz.text import refusal


def check_fielded(tournament: Tournament, ids: Sequence[str | None]) -> None:
    names = {player.id: player.label for player in tournament.players}
    seen = set()
    for id_ in filter(None, ids):
        if id_ not in names:
            raise unknown_player(id_)
        if id_ in seen:
            raise refusal(
                f"{names[id_]} ist zweimal aufgestellt.",
                f"{names[id_]} is fielded twice.",
                "boards",
            )
        seen.add(id_)


def line_up(
    tournament: Tournament,
    fixture: Fixture,
    home: Sequence[str | None],
    away: Sequence[str | None],
    home_starts_white: bool = False,
    *,
    forfeits: bool = True,
) -> Tournament:
    """The event with the boards of one match. None leaves a board empty, and loses it.

    A team that names nobody at all has yet to do so, and the boards stay open.
    Without `forfeits`, so does every empty board that is not forfeited already.
    Colours alternate. As in German leagues, the guests have White on board 1 unless
    `home_starts_white`. Two who have played keep their result, and may not be parted.
    """
    check_fielded(tournament, [*home, *away])
    names = {player.id: player.label for player in tournament.players}
    if fixture not in tournament.fixtures:
        tournament = replace(tournament, fixtures=(*tournament.fixtures, fixture))
    before = [b.game for m in matches(tournament) if m.fixture == fixture for b in m.boards]
    old: dict[frozenset[str | None], Game] = {
        frozenset((g.white, g.black)): g for g in before if g.white and g.black
    }
    forfeited = {(g.board, g.white, g.black) for g in before if g.result}
    games = []
    for board, (host, guest) in enumerate(zip_longest(home, away), 1):
        if not host and not guest:
            continue
        sides = [(host or None, fixture.home), (guest or None, fixture.away)]
        (white, white_team), (black, black_team) = sides[
            :: 1 if board % 2 == home_starts_white else -1
        ]
        was_lost = not forfeited.isdisjoint({(board, white, black), (board, black, white)})
        is_lost = any(home) and any(away) if forfeits else was_lost
        is_forfeit = is_lost and not (white and black)
        result = ("+:-" if white else "-:+") if is_forfeit else None
        game = Game(white, black, result, fixture.round, board=board, date=fixture.date)
        if (same := old.pop(frozenset((white, black)), None)) and same.result:
            result = ":".join(same.result.split(":")[:: 1 if same.white == white else -1])
            marks = {mark: vars(same)[mark] for mark in ("unplayed", "tried", "under_one_move")}
            game = replace(game, result=result, **marks)
        games.append(replace(game, white_team=white_team, black_team=black_team))
    for game in old.values():
        if game.result and not game.tried:
            pair = f"{names[game.white or '']} – {names[game.black or '']}"
            raise refusal(
                f"{pair} hat schon ein Ergebnis. Lösche es, bevor du das Brett anders besetzt.",
                f"{pair} has a result already. Clear it before you change that board.",
                "boards",
            )
    replaced = set(map(id, before))
    others = [game for game in tournament.games if id(game) not in replaced]
    return replace(tournament, games=(*others, *games))
