"""The matches of a team event, each with its boards as a match report shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pydwz.model import Fixture, Game, Score, System, Tournament


@dataclass(frozen=True)
class Board:
    """A game, the home player first. A player is None if his team has named nobody."""

    number: int
    game: Game
    home: str | None
    away: str | None
    home_score: Score | None
    away_score: Score | None
    home_has_white: bool | None


@dataclass(frozen=True)
class Match:
    """`size` is the number of boards that it is played on. A bye has no `fixture.away`.

    A cup's bye or decider `only_advances` a team: its score is none, and earns no points.
    """

    fixture: Fixture
    boards: tuple[Board, ...]
    size: int
    only_advances: bool = False

    @cached_property
    def by_score(self) -> bool:
        """Whether the fixture's score counts, since not every board has its result."""
        return bool(self.fixture.score) and not 0 < self._decided >= self.size

    @property
    def _decided(self) -> int:
        return sum(board.home_score is not None for board in self.boards)

    @cached_property
    def points(self) -> tuple[float, float]:
        """The board points so far, the home team's first."""
        if self.by_score and (score := self.fixture.score):
            return score[0] / 2, score[1] / 2
        return self._sum([1] * len(self.boards))

    @cached_property
    def berlin(self) -> tuple[float, float] | None:
        """Berliner Wertung: a point on the last board counts 1, on the next 2, and so on."""
        if self.by_score:
            return None
        last = max([self.size, *(board.number for board in self.boards)])
        return self._sum([last + 1 - board.number for board in self.boards])

    def _sum(self, weights: list[int]) -> tuple[float, float]:
        home = away = 0
        for board, weight in zip(self.boards, weights, strict=True):
            if board.home_score and board.away_score:
                home += weight * board.home_score.halves
                away += weight * board.away_score.halves
        return home / 2, away / 2

    @cached_property
    def open_boards(self) -> int:
        return 0 if self.by_score else self.size - self._decided

    @property
    def begun(self) -> bool:
        return self.by_score or self.open_boards < self.size

    @property
    def finished(self) -> bool:
        return self.begun and not self.open_boards

    @property
    def awaits_names(self) -> bool:
        """Whether a board has one player, and is not forfeited."""
        return any(not (board.game.result or (board.home and board.away)) for board in self.boards)

    @property
    def tried(self) -> bool:
        return not self.by_score and any(board.game.tried for board in self.boards)

    def records(self) -> list[dict[str, Any]]:
        return [
            {
                "round": self.fixture.round,
                "home_team": self.fixture.home,
                "away_team": self.fixture.away,
                "board": board.number,
                "home": board.home,
                "away": board.away,
                "home_score": board.home_score and board.home_score.value,
                "away_score": board.away_score and board.away_score.value,
                "home_has_white": board.home_has_white,
            }
            for board in self.boards
        ]


def matches(tournament: Tournament, boards: int | None = None) -> list[Match]:
    """An event's matches in the order of their rounds; none for an event of individuals.

    Games that belong to no fixture form matches by their round and their players' teams.
    With `boards`, or the plan's, a match that lists fewer is unfinished. Without, it has those
    that it lists, unless only the latest round has such matches.
    """
    boards = boards or tournament.plan.boards
    teams = {player.id: player.team for player in tournament.players if player.team}
    declared = bool(tournament.fixtures) or any(
        game.white_team and game.black_team for game in tournament.games
    )
    if not declared and not teams:
        return []

    def sides(game: Game) -> tuple[str, str]:
        return (
            game.white_team or teams.get(game.white or "", ""),
            game.black_team or teams.get(game.black or "", ""),
        )

    games = tournament.boards()
    placed = {id(game) for listed in games.values() for game in listed}
    loose = [(game, *sides(game)) for game in tournament.games if id(game) not in placed]
    fixtures = {(f.round, frozenset((f.home, f.away)), 1): f for f in reversed(games)}
    for game, white, black in loose:
        if white and black and white != black:
            key = game.round, frozenset((white, black)), game.leg or 1
            fixture = fixtures.setdefault(key, Fixture(white, black, game.round, game.date))
            games.setdefault(fixture, []).append(game)
        elif game.white and game.black and not declared:
            return []
    if not declared and all(len(listed) < 2 for listed in games.values()):
        return []

    # A point without an opponent is an empty board of that round's match, or the team's bye.
    engaged = {(f.round, team): f for f in games for team in (f.home, f.away)}
    for game, white, black in loose:
        scored = any(score and score.halves for score in game.scores)
        if scored and not (game.white and game.black) and bool(white) != bool(black):
            bye = Fixture(white or black, "", game.round)
            games.setdefault(engaged.get((game.round, bye.home), bye), []).append(game)

    sizes = {f: max(len(listed), (sum(f.score or ()) + 1) // 2) for f, listed in games.items()}
    usual = boards or usual_size(list(sizes.values()))
    reported = [(f.round or 0, size) for f, size in sizes.items() if size and f.away]
    if not boards and _is_being_reported(reported, usual):
        boards = usual
    found = []
    for fixture, listed in games.items():
        seated = [_board(n, game, fixture, sides(game)) for n, game in enumerate(listed, 1)]
        seated.sort(key=lambda board: board.number)
        size = max(sizes[fixture], boards or 0) or usual
        found.append(Match(fixture, tuple(seated), size if fixture.away else sizes[fixture]))
    found.sort(key=lambda match: match.fixture.round or 0)
    return list(_in_a_cup(found)) if tournament.plan.system is System.CUP else found


def _in_a_cup(found: list[Match]) -> Iterator[Match]:
    """A decider is kept as a further match of 1:0 without boards."""
    met = set()
    for match in found:
        fixture = match.fixture
        pair = frozenset((fixture.home, fixture.away))
        is_token = fixture.score in ((2, 0), (0, 2)) and match.size > 1 and not match.boards
        yield replace(match, only_advances=not fixture.away or (is_token and pair in met))
        met.add(pair)


def _is_being_reported(reported: list[tuple[int, int]], usual: int) -> bool:
    """A board that an earlier round lacks is rather one that both teams left empty."""
    odd = [round_ for round_, size in reported if size != usual]
    return 0 < 2 * len(odd) < len(reported) and min(odd) == max(reported)[0]


def usual_size(sizes: list[int]) -> int:
    counts = Counter(size for size in sizes if size)
    return max(counts, key=lambda size: (counts[size], size), default=0)


def _board(position: int, game: Game, fixture: Fixture, teams: tuple[str, str]) -> Board:
    white = teams[0] == fixture.home if teams[0] else teams[1] != fixture.home
    step = 1 if white else -1
    home, away = (game.white, game.black)[::step]
    home_score, away_score = game.scores[::step]
    colour = None if game.colours_unknown else white
    return Board(game.board or position, game, home, away, home_score, away_score, colour)
