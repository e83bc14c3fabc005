"""Rates one player, or everyone in a tournament.

FIDE rates by the month. An event is taken as the only one of the month in which it ends: its
sum is rounded once, and its games alone count towards the limit on K.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from functools import partial

from pydwz.elo.factor import EloPlayer, factor
from pydwz.elo.record import EloGame, EloRecord, Initial, Reason, Status
from pydwz.elo.rules import EloRules, rules_on
from pydwz.elo.tables import difference_for, expected_score, rounded
from pydwz.model import ELO, NO_END, RATINGS, Game, Player, Score, Tournament, check_range
from pydwz.text import InputError

PERFORMANCE_GAMES = 5

# The opponent's Elo, the own score, and a reason against counting that neither of them shows.
Pairing = tuple[int | None, Score | None, Reason | None]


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
    pairings: list[Pairing] = [(opponent, score, None) for opponent, score in games]
    for opponent, _, _ in pairings:
        check_range(opponent, RATINGS, ELO, "games")
    return _rate(player, pairings, _last_day(end, today), end is None)


def evaluate(tournament: Tournament, *, today: date | None = None) -> dict[str, EloRecord]:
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
                pairings[own].append((None, score, Reason.BYE))
            else:
                barred = _barred(game, players[own], players[other], tournament.match)
                pairings[own].append((players[other].elo, score, barred))
    assumed = tournament.end is None
    return {
        id_: _rate(EloPlayer(player.elo, player.born, player.elo_k), pairings[id_], end, assumed)
        for id_, player in players.items()
    }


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
    opponent, score, barred = pairing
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


def _rate(player: EloPlayer, pairings: list[Pairing], end: date, end_assumed: bool) -> EloRecord:
    rules, old = rules_on(end), player.elo
    if rules is None or (old is not None and old < rules.floor):
        games = tuple(EloGame(elo, score, Reason.NOT_EVALUATED) for elo, score, _ in pairings)
        status = Status.NOT_AN_ELO if rules else Status.BEFORE_RULES
        return EloRecord(player, end, end_assumed, rules, games, status)

    games = tuple(_game(old, pairing, rules) for pairing in pairings)
    count = halves = opponents = expected = 0
    for game in games:
        if game.counted and game.score and game.opponent:
            count += 1
            halves += game.score.halves
            opponents += game.opponent
            expected += game.expected or 0
    record = partial(
        EloRecord,
        *(player, end, end_assumed, rules, games),
        counted=count,
        halves=halves,
        performance=_performance(opponents, halves, count),
    )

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
