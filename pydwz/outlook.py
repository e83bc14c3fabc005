"""Looking ahead: what the pending games can bring, and how likely that is.

Every rating here is the calculator's answer to a what-if. Only the chances are a model.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain, repeat
from typing import Literal, NamedTuple

import numpy as np

from pydwz.calculator import (
    ME,
    OUTCOMES,
    Entry,
    OwnGame,
    after_next_game,
    calculate_elo,
    calculate_many,
    likely_opponent,
    paired,
)
from pydwz.dwz import curve, rules_for
from pydwz.dwz.event import starts_from_elo
from pydwz.dwz.records import whole
from pydwz.dwz.rules import has_expired
from pydwz.elo import RULE_SETS, EloPlayer, Status
from pydwz.game_model import GAMES, UNKNOWN_COLOUR, on_todays_scale, total_chances
from pydwz.model import MAX_GAMES_PER_PLAYER, RATINGS, Player
from pydwz.text import Text

MAX_SCORES_SHOWN = 81
MAX_ROUNDS_SHOWN = 30
# For so few scores, one batch is quicker than a search.
FEW_SCORES = 15
OPPONENT_OFFSETS = range(-400, 401, 100)
UNKNOWN_OPPONENT = 1500


class Prospect(NamedTuple):
    """A score from the pending games, the rating it gives (None: none), and its probability."""

    halves: int
    new: int | None
    chance: float

    def reaches(self, target: int) -> bool:
        return self.new is not None and self.new >= target


class Goal(NamedTuple):
    """The least score that reaches a target (None: out of reach), and the chance to reach it."""

    needed: Prospect | None
    chance: float


class Pairing(NamedTuple):
    """A pending game: its number among all, the opponent's rating, and the own colour."""

    number: int
    opponent: int
    colour: int


class Round(NamedTuple):
    """The rating if the event had ended after the game with this number."""

    number: int
    new: int | None


class NextGame(NamedTuple):
    """The rating after one more game against this opponent."""

    opponent: int
    win: int | None
    draw: int | None
    loss: int | None


@dataclass(frozen=True)
class Outlook:
    """One rating's outlook. Each part is computed when first asked for, in one batch.

    `colours` are the player's own in each of the entry's games, as `game_model` numbers them.

    >>> outlook = Outlook(Entry(1600, 20, 1980, date(2026, 12, 1), (OwnGame(1750),)))
    >>> [prospect.new for prospect in outlook.prospects], outlook.goal(1605).needed.halves
    ([1592, 1606, 1620], 1)
    """

    entry: Entry
    today: date | None = None
    scale: Literal["dwz", "elo"] = "dwz"
    colours: Sequence[int] = ()

    @property
    def old(self) -> int | None:
        """The rating that the event starts from."""
        return self._own_elo if self._starts_from_elo else self.entry.dwz

    @property
    def obstacle(self) -> Text | None:
        """Why no result of any game gives a rating, as for an Elo from before our rules."""
        record = calculate_elo(self.entry, self.today) if self.scale == "elo" else None
        hopeless = record and record.status in (Status.BEFORE_RULES, Status.NOT_AN_ELO)
        return record.no_rating if record and hopeless else None

    @cached_property
    def now(self) -> int | None:
        """The rating from the games that have a result."""
        return self._ratings([self.entry])[0]

    @cached_property
    def pairings(self) -> tuple[Pairing, ...]:
        """The pending games that will count."""
        games = zip(self.entry.games, chain(self.colours, repeat(UNKNOWN_COLOUR)), strict=False)
        return tuple(
            Pairing(number, self._opponent(game), colour)
            for number, (game, colour) in enumerate(games, 1)
            if game.score is None and self._opponent(game)
        )

    @cached_property
    def pending(self) -> tuple[OwnGame, ...]:
        return tuple(self.entry.games[pairing.number - 1] for pairing in self.pairings)

    @cached_property
    def strength(self) -> int:
        """The playing strength behind the chances: the rating before the event, if there is one.

        Otherwise it is guessed as the opponents' average plus D(share), with a draw added so that
        few games do not decide too much. Before the first game, the opponents are taken as equals.
        """
        if self.old:
            return self.old
        games = [(self._opponent(game), game.score.halves) for game in self._played if game.score]
        if self.scale == "dwz":
            valid = (g for g in self.entry.carried if not (g.end and has_expired(g.end, self._end)))
            games += [(game.rating, int(2 * game.score)) for game in valid]
        opponents = [rating for rating, _ in games] or list(map(self._opponent, self.pending))
        if not opponents:
            return UNKNOWN_OPPONENT
        share = (sum(halves for _, halves in games) + 1) / (2 * len(games) + 2)
        return whole(sum(opponents) / len(opponents) + float(curve.difference(np.array(share))))

    @cached_property
    def prospects(self) -> tuple[Prospect, ...]:
        """Every score from the pending games, from none to all; of very many, the likeliest."""
        chances, shown = np.array(self._chances), min(len(self._chances), MAX_SCORES_SHOWN)
        first = int(np.convolve(chances, np.ones(shown), "valid").argmax())
        return self._prospects(range(first, first + shown))

    @property
    def best(self) -> Prospect:
        """All pending games won."""
        return self._prospects([2 * len(self.pending)])[0]

    def or_more(self, halves: int) -> float:
        """The chance of at least this score."""
        return min(sum(self._chances[halves:]), 1.0)

    def _prospects(self, scores: Sequence[int]) -> tuple[Prospect, ...]:
        """Only the total matters. Each costs a rating of all games, so none is worked out twice."""
        if new := [halves for halves in scores if halves not in self._known]:
            ratings = self._ratings(list(map(self._scoring, new)))
            self._known.update(zip(new, ratings, strict=True))
        return tuple(Prospect(each, self._known[each], self._chances[each]) for each in scores)

    def _scoring(self, halves: int) -> Entry:
        won, drawn, lost = self._decided
        wins, not_lost = halves // 2, (halves + 1) // 2
        games = (*self._played, *won[:wins], *drawn[wins:not_lost], *lost[not_lost:])
        return replace(self.entry, games=games)

    @cached_property
    def _decided(self) -> list[list[OwnGame]]:
        return [[OwnGame(game.dwz, game.elo, score) for game in self.pending] for score in OUTCOMES]

    @cached_property
    def _known(self) -> dict[int, int | None]:
        return {}

    @cached_property
    def _chances(self) -> list[float]:
        """Of 0, ½, 1, … points. The model knows today's scale, on which an Elo is already."""
        is_elo = self.scale == "elo"
        own = self.strength
        if not (is_elo or self._starts_from_elo):
            own = on_todays_scale(own, self._end)
        others = [
            pairing.opponent if is_elo or not game.dwz else on_todays_scale(game.dwz, self._end)
            for game, pairing in zip(self.pending, self.pairings, strict=True)
        ]
        games = GAMES.chances(own, others, [pairing.colour for pairing in self.pairings])
        return [float(chance) for chance in total_chances(games.T)]

    def goal(self, target: int) -> Goal:
        """What it takes to end at `target` or above."""
        if len(self._chances) <= FEW_SCORES:
            self._prospects(range(len(self._chances)))
        # More points never give less, except that a perfect score may give no first DWZ.
        best = self.best
        least = bisect_left(
            range(best.halves), True, key=lambda each: self._prospects([each])[0].reaches(target)
        )
        (needed,) = self._prospects([least])
        if not needed.reaches(target):
            return Goal(None, 0)
        return Goal(needed, min(sum(self._chances[least : best.halves + best.reaches(target)]), 1))

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """The rating after each game with a result; of very many, evenly spaced ones."""
        games = self.entry.games
        numbers = [number for number, game in enumerate(games, 1) if game.score is not None]
        stride = max(-(-len(numbers) // MAX_ROUNDS_SHOWN), 1)
        numbers = numbers[::-stride][::-1]
        entries = [replace(self.entry, games=games[:number]) for number in numbers]
        return tuple(map(Round, numbers, self._ratings(entries)))

    @cached_property
    def next_games(self) -> tuple[NextGame, ...]:
        """One more game against opponents of rising strength, the likely one among them."""
        middle = round(self.strength, -2)
        ratings = {middle + offset for offset in OPPONENT_OFFSETS} | {self.next_opponent}
        opponents = sorted(rating for rating in ratings if self._lowest <= rating <= RATINGS[-1])
        played = replace(self.entry, games=self._played)
        if played.size >= MAX_GAMES_PER_PLAYER:
            return ()
        games = (OwnGame(rating, rating) for rating in opponents)
        new = self._ratings([entry for game in games for entry in after_next_game(played, game)])
        return tuple(map(NextGame, opponents, new[0::3], new[1::3], new[2::3]))

    @property
    def next_opponent(self) -> int:
        likely = self.pending[0] if self.pending else likely_opponent(self.entry)
        return self._opponent(likely) or self.strength

    @cached_property
    def _played(self) -> tuple[OwnGame, ...]:
        return tuple(
            g for g in self.entry.games if g.score and g.score.played and self._opponent(g)
        )

    @property
    def _own_elo(self) -> int | None:
        return self.entry.elo.elo if self.entry.elo else None

    @cached_property
    def _starts_from_elo(self) -> bool:
        player = Player(ME, dwz=self.entry.dwz, elo=self._own_elo)
        return self.scale == "elo" or starts_from_elo(player, rules_for(self._end))

    @property
    def _end(self) -> date:
        return self.entry.end or self.today or date.max

    @cached_property
    def _lowest(self) -> int:
        """The lowest rating that an opponent can have."""
        if self.scale == "elo":
            return RULE_SETS[-1].floor
        rules = rules_for(self._end)
        return rules.lowest if rules.floor else RATINGS[0]

    def _opponent(self, game: OwnGame) -> int:
        """The opponent's rating, or 0 if the game cannot count."""
        if self.scale == "dwz":
            return game.dwz or game.elo or 0
        return game.elo if game.elo and game.elo >= self._lowest else 0

    def _ratings(self, entries: Sequence[Entry]) -> list[int | None]:
        if self.scale == "dwz":
            return [result.new for result in calculate_many(entries, self.today)]
        player = self.entry.elo or EloPlayer(None)
        records = (calculate_elo(replace(entry, elo=player), self.today) for entry in entries)
        return [record.new if record else None for record in records]


def outlooks(entry: Entry, today: date | None = None, colours: Sequence[int] = ()) -> list[Outlook]:
    """An outlook for each rating that the entry asks for, the DWZ first."""
    entry = paired(entry)
    wanted = [] if entry.elo_only else [Outlook(entry, today, "dwz", colours)]
    return [*wanted, Outlook(entry, today, "elo", colours)] if entry.elo else wanted
