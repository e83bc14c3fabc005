"""A team event's matches where its file names only each player's team."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydwz.model import BOARDS, Fixture, Game, Tournament


def with_matches(event: Tournament, line_up: Sequence[str] = ()) -> Tournament:
    """Give the games their teams, and the event its fixtures.

    `line_up` has the ids in the order in which teams field them. It numbers the boards of each
    match that has them all. The team with White on the first board is named first.
    """
    teams: dict[str | None, str] = {player.id: player.team for player in event.players}
    if not any(teams.values()):
        return event
    rivals: dict[tuple[str, int | None], set[str]] = defaultdict(set)
    for game in event.games:
        white, black = teams.get(game.white), teams.get(game.black)
        if white and black and white != black:
            rivals[white, game.round].add(black)
            rivals[black, game.round].add(white)

    def team(side: str | None, other: str | None, round_: int | None) -> str:
        """An empty board belongs to the team that the other side meets in this round."""
        met = rivals.get((teams.get(other, ""), round_), ())
        return teams[side] if side else min(met) if len(met) == 1 else ""

    games = list(event.games)
    matches: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for at, game in enumerate(games):
        white = team(game.white, game.black, game.round)
        black = team(game.black, game.white, game.round)
        if white and black and white != black:
            games[at] = replace(game, white_team=white, black_team=black)
            matches[game.round, game.date, *sorted((white, black))].append(at)
    seats: dict[str | None, int] = {id_: seat for seat, id_ in enumerate(line_up)}
    size = max(map(len, matches.values()), default=0)
    fixtures = []
    for boards in matches.values():
        if seats:
            home = games[boards[0]].white_team
            is_whole = all(_fielded(games[at], home) in seats for at in boards)
            if not is_whole:
                home = games[boards[0]].black_team
                is_whole = all(_fielded(games[at], home) in seats for at in boards)
            boards.sort(key=lambda at: seats.get(_fielded(games[at], home), len(seats)))
            if is_whole and len(boards) == size and size in BOARDS:
                for board, at in enumerate(boards, 1):
                    games[at] = replace(games[at], board=board)
        first = games[boards[0]]
        fixtures.append(Fixture(first.white_team, first.black_team, first.round, first.date))
    return replace(event, games=tuple(games), fixtures=tuple(fixtures))


def _fielded(game: Game, team: str) -> str | None:
    return game.white if game.white_team == team else game.black
