"""An event's games by round, and the keys by which a page names games and matches."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from pydwz.club.event import gone
from pydwz.model import Fixture, Game, Tournament

if TYPE_CHECKING:
    from pydwz.club.matches import Match


@dataclass
class Round:
    """`games` are those outside its `matches`. Round 0 holds whatever has no round."""

    number: int
    games: list[Game] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)

    @property
    def all_games(self) -> list[Game]:
        return [*(board.game for match in self.matches for board in match.boards), *self.games]

    @property
    def open_games(self) -> list[Game]:
        return [game for game in self.all_games if game.is_open]

    def games_of(self, players: Container[str]) -> list[Game]:
        return [game for game in self.games if game.white in players or game.black in players]

    @property
    def is_open(self) -> bool:
        return bool(self.open_games) or any(not match.finished for match in self.matches)

    @property
    def day(self) -> date | None:
        """The date that most of its pairings have."""
        days = Counter(game.date for game in self.games)
        days.update(match.fixture.date for match in self.matches)
        return max(days, key=days.__getitem__, default=None)


def rounds_of(tournament: Tournament, matches: Sequence[Match] = ()) -> dict[int, Round]:
    seated = {id(board.game) for match in matches for board in match.boards}
    games = [game for game in tournament.games if id(game) not in seated]
    numbers = {game.round or 0 for game in games} | {m.fixture.round or 0 for m in matches}
    rounds = {number: Round(number) for number in sorted(numbers)}
    for match in matches:
        rounds[match.fixture.round or 0].matches.append(match)
    for game in sorted(games, key=lambda game: (not (game.white and game.black), game.board or 0)):
        rounds[game.round or 0].games.append(game)
    return rounds


def game_keys(games: Iterable[Game]) -> dict[str, Game]:
    """A key outlives a new result, and passes to no other pair when games come or go."""
    met: defaultdict[str, int] = defaultdict(int)
    keyed = {}
    for game in games:
        pair = f"{game.round or 0}:{game.white or ''}:{game.black or ''}:{game.leg or ''}"
        met[pair] += 1
        keyed[f"{pair}:{met[pair]}"] = game
    return keyed


def game_of(tournament: Tournament, key: str) -> Game:
    round_ = key.partition(":")[0]
    games = game_keys(game for game in tournament.games if str(game.round or 0) == round_)
    if key not in games:
        raise gone()
    return games[key]


def fixture_key(fixture: Fixture) -> str:
    return json.dumps([fixture.home, fixture.away, fixture.round, fixture.date], default=str)


def fixture_of(matches: Iterable[Match], key: str) -> Fixture:
    for match in matches:
        if fixture_key(match.fixture) == key:
            return match.fixture
    raise gone()
