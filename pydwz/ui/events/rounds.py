"""An event's games by round, and the keys by which a page names games and matches."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from pydwz.club.edits.games import round_days
from pydwz.club.event import Event, gone
from pydwz.model import Fixture, Game, System, Tournament
from pydwz.text import Text

if TYPE_CHECKING:
    from pydwz.club.matches import Match


@dataclass
class Round:
    """`games` are those outside its `matches`. Round 0 holds whatever has no round.

    A team cup's replays and deciders take a `number` of their own, but belong to the `stage`
    before them: `is_further`.
    """

    number: int
    games: list[Game] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    day: date | None = None
    stage: int = 0
    is_further: bool = False

    @property
    def title(self) -> Text:
        if not self.number:
            return Text("Ohne Runde", "No round")
        de, en = (", Stechen", ", decider") if self.is_further else ("", "")
        return Text(f"Runde {self.stage}{de}", f"Round {self.stage}{en}")

    @property
    def all_games(self) -> list[Game]:
        return [*(board.game for match in self.matches for board in match.boards), *self.games]

    @property
    def open_games(self) -> list[Game]:
        return [game for game in self.all_games if game.is_open]

    @property
    def progress(self) -> tuple[int, int]:
        """How many pairings are decided, of how many. A single match counts its boards."""
        matches = [match for match in self.matches if match.fixture.away]
        if len(matches) == 1 and not self.games and (only := matches[0]).boards:
            tried = sum(board.game.tried for board in only.boards if not only.by_score)
            return only.size - only.open_boards - tried, only.size
        decided = [match.finished and not match.tried for match in matches]
        decided += [not game.is_open for game in self.games if game.white and game.black]
        return sum(decided), len(decided)

    def by_day(self) -> dict[date | None, Round]:
        """Its pairings by their dates, the round's own day first."""
        days = [*(match.fixture.date for match in self.matches), *(g.date for g in self.games)]
        ordered = sorted({*days}, key=lambda day: (day != self.day, day or date.min))
        return {day: self._on(day) for day in ordered}

    def _on(self, day: date | None) -> Round:
        return self.only(lambda game: game.date == day, lambda match: match.fixture.date == day)

    def only(self, game: Callable[[Game], bool], match: Callable[[Match], bool]) -> Round:
        return replace(
            self, games=[*filter(game, self.games)], matches=[*filter(match, self.matches)]
        )

    @property
    def is_open(self) -> bool:
        return bool(self.open_games) or any(not match.finished for match in self.matches)


def rounds_of(tournament: Tournament, matches: Sequence[Match] = ()) -> dict[int, Round]:
    seated = {id(board.game) for match in matches for board in match.boards}
    games = [game for game in tournament.games if id(game) not in seated]
    days = round_days((*games, *(match.fixture for match in matches)))
    rounds = {number: Round(number, day=day, stage=number) for number, day in days.items()}
    for match in matches:
        rounds[match.fixture.round or 0].matches.append(match)
    for game in sorted(games, key=lambda game: (not (game.white and game.black), game.board or 0)):
        rounds[game.round or 0].games.append(game)
    if tournament.plan.system is System.CUP:
        _number_stages(rounds)
    return rounds


def _number_stages(rounds: Mapping[int, Round]) -> None:
    met: set[frozenset[str]] = set()
    further = 0
    for number in sorted(filter(None, rounds)):
        round_ = rounds[number]
        pairs = {frozenset((match.fixture.home, match.fixture.away)) for match in round_.matches}
        round_.is_further = bool(pairs) and pairs <= met
        further += round_.is_further
        round_.stage -= further
        met |= pairs


def tonights_round(rounds: Mapping[int, Round], current: int, today: date) -> int:
    """The round that is dated today, even once it is complete. Without one, the `current` one."""
    todays = [number for number, round_ in rounds.items() if number and round_.day == today]
    if not todays or current in todays:
        return current
    return next((number for number in todays if rounds[number].is_open), todays[-1])


class NextUp(NamedTuple):
    """The round that the event opens on, its open pairings, and those of earlier rounds."""

    round: int
    day: date | None
    open: int
    postponed: int


def next_up(event: Event, today: date) -> NextUp | None:
    """For the list. None where no round or open pairing is listed, and for one's own games."""
    if (key := f"next up {today}") not in event.memo:
        event.memo[key] = None if event.partial else _next_up(event, today)
    known: NextUp | None = event.memo[key]
    return known


def _next_up(event: Event, today: date) -> NextUp | None:
    from pydwz.club.matches import matches
    from pydwz.club.owed import owed

    due = owed(event.tournament)
    rounds = rounds_of(event.tournament, matches(event.tournament))
    number = tonights_round(rounds, due.current_round, today)
    if not (due.listed and number in rounds and (number or due.open)):
        return None
    own = sum(pairing.round == number for pairing in due.open)
    postponed = sum(pairing.round != number for pairing in due.postponed)
    return NextUp(rounds[number].stage, rounds[number].day, own, postponed)


def game_keys(games: Iterable[Game]) -> dict[str, Game]:
    """A key outlives a new result, and passes to no other pair when games come or go."""
    met: defaultdict[str, int] = defaultdict(int)
    keyed = {}
    for game in games:
        pair = f"{game.round or 0}:{game.white or ''}:{game.black or ''}:{game.leg or ''}"
        met[pair] += 1
        keyed[f"{pair}:{met[pair]}"] = game
    return keyed


def round_of_key(key: str) -> int:
    return int(key.partition(":")[0])


def game_of(tournament: Tournament, key: str) -> Game:
    round_ = round_of_key(key)
    games = game_keys(game for game in tournament.games if (game.round or 0) == round_)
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
