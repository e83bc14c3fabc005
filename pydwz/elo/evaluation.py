"""Rates one player, or everyone in a tournament.

FIDE rates by the month. An event is taken as the only one of the month in which it ends: its
sum is rounded once, and its games alone count towards the limit on K.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from pydwz.elo.factor import EloPlayer, factor
from pydwz.elo.record import EloGame, EloLine, EloRecord, Initial, Reason, Status
from pydwz.elo.rules import EloRules, rules_on
from pydwz.elo.tables import difference_for, expected_score, rounded
from pydwz.model import (
    ELO,
    NO_END,
    RATINGS,
    EventResult,
    Game,
    Player,
    Score,
    Tournament,
    check_range,
)
from pydwz.text import InputError

PERFORMANCE_GAMES = 5


class Pairing(NamedTuple):
    """`barred` is a reason against counting that neither the Elo nor the own score shows."""

    elo: int | None
    score: Score | None
    barred: Reason | None = None
    game: Game | None = None
    opponent: Player | None = None


class EloEvaluation(EventResult, Mapping[str, EloRecord]):
    """An evaluated tournament, which is also the mapping of its `players`."""

    system = "Elo"

    def __init__(self, tournament: Tournament, end: date, players: dict[str, EloRecord]) -> None:
        self.tournament, self.end, self._players = tournament, end, players

    @property
    def players(self) -> dict[str, EloRecord]:
        return self._players

    def player(self, id_: str) -> EloRecord:
        return self._players[id_]

    def __getitem__(self, id_: str) -> EloRecord:
        return self._players[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._players)

    def __len__(self) -> int:
        return len(self._players)


def rate(
    player: EloPlayer,
    games: Iterable[tuple[int | None, Score | None]],
    *,
    end: date | None = None,
    today: date | None = None,
) -> EloRecord:
    """Rate games given as (opponent's Elo or None, own score or None while pending).

    `today` stands in for a missing `end`, and the record says so.
    """
    pairings = [Pairing(opponent, score) for opponent, score in games]
    for pairing in pairings:
        check_range(pairing.elo, RATINGS, ELO, "games")
    return _rate(player, pairings, _last_day(end, today), end is None)


def evaluate(tournament: Tournament, *, today: date | None = None) -> EloEvaluation:
    """Everyone's record by id. A record's games are the player's, in the tournament's order."""
    end = _last_day(tournament.end, today)
    players = {player.id: player for player in tournament.players}
    pairings: dict[str, list[Pairing]] = {id_: [] for id_ in players}
    for game in tournament.games:
        sides = (game.white, game.black)
        for own, other, score in zip(sides, sides[::-1], game.scores, strict=True):
            if own is None:
                continue
            if other is None:
                pairings[own].append(Pairing(None, score, Reason.BYE, game))
            else:
                opponent = players[other]
                barred = _barred(game, players[own], opponent, tournament.match)
                pairings[own].append(Pairing(opponent.elo, score, barred, game, opponent))
    assumed = tournament.end is None
    records = {
        id_: _rate(EloPlayer(p.elo, p.born, p.elo_k), pairings[id_], end, assumed, id_, p.name)
        for id_, p in players.items()
    }
    return EloEvaluation(tournament, end, records)


def _last_day(end: date | None, today: date | None) -> date:
    if day := end or today:
        return day
    raise InputError(NO_END, "end")


def _barred(game: Game, player: Player, opponent: Player, match: bool) -> Reason | None:
    if game.unplayed:
        return Reason.UNPLAYED
    if player.computer or opponent.computer:
        return Reason.COMPUTER
    if match and player.elo is None:
        return Reason.UNRATED_IN_MATCH
    return None


def _game(own: int | None, pairing: Pairing, rules: EloRules) -> EloGame:
    opponent, score, barred, _, _ = pairing
    if barred:
        return EloGame(opponent, score, barred)
    if score is not None and not score.played:
        return EloGame(opponent, score, Reason.UNPLAYED)
    if opponent is None:
        return EloGame(opponent, score, Reason.UNRATED_OPPONENT)
    if opponent < rules.floor:
        return EloGame(opponent, score, Reason.OPPONENT_BELOW_FLOOR)
    reason = Reason.PENDING if score is None else Reason.COUNTED
    if own is None:
        return EloGame(opponent, score, reason)
    difference = rules.difference(own, opponent)
    return EloGame(opponent, score, reason, difference, expected_score(difference))


def _lines(pairings: Sequence[Pairing], games: Sequence[EloGame]) -> list[EloLine]:
    return [
        EloLine(
            *(pairing.game, pairing.opponent, game.score, game.opponent),
            expected=game.expected / 100 if game.counted and game.expected is not None else None,
            left_out=not game.counted,
            reason=game.reason.value,
        )
        for pairing, game in zip(pairings, games, strict=True)
    ]


def _rate(
    player: EloPlayer,
    pairings: list[Pairing],
    end: date,
    end_assumed: bool,
    id_: str = "",
    name: str = "",
) -> EloRecord:
    rules, old = rules_on(end), player.elo
    in_force = None if rules and old is not None and old < rules.floor else rules
    games = tuple(
        _game(old, p, in_force) if in_force else EloGame(p.elo, p.score, Reason.NOT_EVALUATED)
        for p in pairings
    )
    record = partial(EloRecord, player, end, end_assumed, rules, games, id=id_, name=name, old=old)
    record = partial(record, make_lines=partial(_lines, pairings, games))
    if rules is None or in_force is None:
        return record(Status.NOT_AN_ELO if rules else Status.BEFORE_RULES)

    count = halves = opponents = expected = 0
    for game in games:
        if game.counted and game.score and game.opponent:
            count += 1
            halves += game.score.halves
            opponents += game.opponent
            expected += game.expected or 0
    performance = _performance(opponents, halves, count)
    record = partial(record, counted=count, halves=halves, performance=performance)

    if old is None:
        if count and not halves:
            return record(Status.ZERO_SCORE)
        if count < rules.initial_games:
            return record(Status.TOO_FEW_GAMES)
        initial = _initial(opponents, halves, count, rules)
        rating = min(initial.rating, rules.initial_limit)
        if rating < rules.floor:
            return record(Status.INITIAL_TOO_LOW, computed=rating, initial=initial)
        return record(Status.INITIAL, new=rating, computed=rating, initial=initial)

    k = factor(player, old, end.year, count, rules)
    change = k.used * (50 * halves - expected)  # 8.3.2
    rating = old + rounded(change, 100)
    dropped = rating < rules.floor
    return record(
        Status.DROPPED if dropped else Status.RATED if count else Status.UNCHANGED,
        new=None if dropped else rating,
        computed=rating,
        factor=k,
        k=k.used,
        assumed=("k",) if k.assumed else (),
        expected=expected / 100,
        expected_hundredths=expected,
        change_hundredths=change,
    )


def _initial(opponents: int, halves: int, count: int, rules: EloRules) -> Initial:
    """The initial rating (8.2), from the sum of the opponents' ratings."""
    total = opponents + rules.initial_draws * rules.initial_opponent
    games = count + rules.initial_draws
    share = rounded(50 * (halves + rules.initial_draws), games)
    difference = difference_for(share)
    return Initial(total / games, share, difference, rounded(total, games) + difference)


def _performance(opponents: int, halves: int, count: int) -> int | None:
    """The opponents' average plus dp. As with the DWZ, none from few games or without a point."""
    if count < PERFORMANCE_GAMES or not halves:
        return None
    return rounded(opponents, count) + difference_for(rounded(50 * halves, count))
