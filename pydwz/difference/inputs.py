"""All that one player's rating depends on, and the engine's answer to many variants at once."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from pydwz.difference.findings import Cause
from pydwz.dwz import Basis, PlayerResult, Rules
from pydwz.dwz.arrays import Games, ListedField
from pydwz.dwz.coefficient import coefficients, k_from_e, meets_expectation
from pydwz.dwz.engine import follow_up, rate, rounded_and_floored
from pydwz.dwz.event import ASSUMED_AGE, ASSUMED_INDEX, entry_rating
from pydwz.dwz.records import whole
from pydwz.dwz.solver import RATINGS_ONLY
from pydwz.text import Text


class OneGame(NamedTuple):
    """`rating` and `halves` are None where not known; a game that is `counted` has both.

    `listed` is the old DWZ of an opponent who counts under the Sonderwertung, or the rating
    that was noted for a carried game.
    """

    rating: int | None
    halves: int | None
    counted: bool
    name: str = ""
    listed: int | None = None


class Inputs(NamedTuple):
    """`k_index` is the index that K is computed with, and `shift` moves all opponents.

    The `fine` fields hold what only the whole event knows: in We the decimals of a Sonderwertung,
    in a first DWZ the joint iteration. The last four override what follows from the games, where
    only totals are published.
    """

    rules: Rules
    old: int | None
    k_index: int
    age: int
    games: tuple[OneGame, ...]
    carried: tuple[OneGame, ...] = ()
    shift: int = 0
    fine_expected: float = 0
    fine_first: int = 0
    n: int | None = None
    halves: int | None = None
    expected: float | None = None
    factor: float | None = None

    @classmethod
    def of(cls, result: PlayerResult, end: date) -> Inputs:
        games: list[OneGame] = []
        carried: list[OneGame] = []
        for line in result.lines:
            rating = None if line.rating is None else whole(line.rating)
            if rating is None and line.opponent:
                rating = entry_rating(line.opponent, result.rules)
            name = line.opponent.name if line.opponent else ""
            listed = line.opponent.dwz if line.opponent and line.basis is Basis.SPECIAL else None
            halves = line.score and line.score.halves
            game = OneGame(rating, halves, not line.left_out, name, listed)
            (games if line.game else carried).append(game)
        player = result.player
        noted = zip(carried, player.carried, strict=False)
        carried = [game._replace(listed=kept.rating) for game, kept in noted]
        from_elo = result.old is not None and player.dwz is None
        index = result.rules.elo_k_index if from_elo else player.index or ASSUMED_INDEX
        age = ASSUMED_AGE if player.born is None else end.year - player.born
        inputs = cls(result.rules, result.old, index, age, tuple(games), tuple(carried))
        if not any(line.basis in (Basis.SPECIAL, Basis.ITERATED) for line in result.lines):
            return inputs
        (alone,) = try_out([inputs])
        if result.expected is not None:
            return inputs._replace(fine_expected=result.expected - alone.expected)
        return inputs._replace(fine_first=result.new - alone.new if result.new and alone.new else 0)

    @property
    def counted(self) -> list[OneGame]:
        games = self.games if self.old else self.games + self.carried
        return [game for game in games if game.counted]

    def with_game(self, place: int, game: OneGame) -> Inputs:
        """One past the last place adds the game."""
        return self._replace(games=(*self.games[:place], game, *self.games[place + 1 :]))

    def label(self, place: int) -> Text:
        name = self.games[place].name and f" ({self.games[place].name})"
        return Text(f"Partie {place + 1}{name}", f"Game {place + 1}{name}")


class Trial(NamedTuple):
    """What inputs lead to. `expected` and `factor`, which is K or E, need an old rating."""

    new: int | None
    n: int
    halves: int
    expected: float
    factor: float


def try_out(variants: Sequence[Inputs]) -> list[Trial]:
    """With one call of the engine per rule set."""
    batches: dict[int, list[int]] = {}
    for number, variant in enumerate(variants):
        batches.setdefault(id(variant.rules), []).append(number)
    trials: dict[int, Trial] = {}
    for numbers in batches.values():
        trials.update(zip(numbers, _rate([variants[n] for n in numbers]), strict=True))
    return [trials[number] for number in range(len(variants))]


def _field(variants: Sequence[Inputs]) -> ListedField:
    """The variants come first, and then one opponent for each rating that any of them meets."""
    size, seats = len(variants), dict[int, int]()
    slots: list[int] = []
    for owner, variant in enumerate(variants):
        for rating, halves, _, _, _ in variant.counted:
            seat = seats.setdefault((rating or 0) + variant.shift, size + len(seats))
            slots += owner, seat, halves or 0
    owners, opponents, scored = np.array(slots, np.intp).reshape(-1, 3).T
    others = len(seats)
    return ListedField(
        rated=np.array([variant.old is not None for variant in variants] + [True] * others),
        rating=np.array([*(variant.old or 0 for variant in variants), *seats], np.intp),
        index=np.array([variant.k_index for variant in variants] + [1] * others, np.intp),
        age=np.array([variant.age for variant in variants] + [0] * others, np.intp),
        event=np.arange(size + others),
        opponent=opponents,
        halves=scored,
        carried=Games.none(),
        owner=owners,
    )


def _rate(variants: Sequence[Inputs]) -> list[Trial]:
    size, rules, field = len(variants), variants[0].rules, _field(variants)
    outcome = rate(field, rules, RATINGS_ONLY)
    rated, old = field.rated[:size], field.rating[:size]
    totals = [(v.n, v.halves, v.expected, v.factor) for v in variants]
    published = np.array(totals, np.float64).T
    ours = np.array([outcome.games, outcome.halves, outcome.expected])[:, :size]
    ours[2] += [variant.fine_expected for variant in variants]
    count, halves, expected = np.where(np.isnan(published[:3]), ours, published[:3])
    surplus, games = halves / 2 - expected, count.astype(np.intp)
    on_target = meets_expectation(surplus)
    parts = coefficients(old, field.index[:size], field.age[:size], games, on_target, rules)
    factor = np.where(np.isnan(published[3]), parts.value, published[3])
    k = k_from_e(factor, games) if rules.formula == "E" else factor
    follow_ups = rounded_and_floored(follow_up(old, k, surplus), old, rules, RATINGS_ONLY)[1]
    new = np.where(rated & (games > 0), follow_ups, outcome.rating[:size])
    new += np.where(rated, 0, [variant.fine_first for variant in variants])
    first = outcome.first
    games[first.players], halves[first.players] = first.games, first.halves
    ratings = (r if has else None for r, has in zip(new.tolist(), outcome.rated, strict=False))
    columns = games, halves.astype(np.intp), expected, factor
    return list(map(Trial, ratings, *(column.tolist() for column in columns)))


class Change(NamedTuple):
    """Inputs after a change, with what there is to say of it. `weight` ranks it as a guess."""

    inputs: Inputs
    cause: Cause
    text: Text
    game: int | None = None
    value: int | None = None
    weight: float = 0
