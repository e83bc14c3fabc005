"""Start ranks (Startrangliste). An event's are the order of its players; a table's are guessed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from pydwz.club.standings import starting_rating
from pydwz.model import Player, Tournament

Rating = Callable[[Player], int | None]
_RATINGS: tuple[Rating, ...] = (
    starting_rating,
    lambda player: player.elo or player.dwz,
    lambda player: player.elo,
    lambda player: max(player.elo or 0, player.dwz or 0),
)


def by_rating(players: Iterable[Player], rating: Rating = starting_rating) -> list[str]:
    """The best first and the unrated last; equals by name (C.04.2, 2.2)."""
    return [p.id for p in sorted(players, key=lambda p: (-(rating(p) or 0), p.label.casefold()))]


def ranked(tournament: Tournament, ids: Iterable[str]) -> Tournament:
    return replace(tournament, players=tuple(tournament.by_id[id_] for id_ in ids))


def likely_ranks(tournament: Tournament) -> list[str]:
    """For a source that may list its players by place, by name or by board.

    Of its own numbers and the orders by rating, the one that explains most of round 1. Where
    that does not decide, its numbers hold if they follow the ratings, or if it states a plan and
    so comes from a pairing program.
    """
    numbered = [player.id for player in tournament.players]
    if all(id_.isdecimal() for id_ in numbered):
        numbered.sort(key=int)
    opening = [(g.white, g.black) for g in tournament.games if g.round == 1 and g.white and g.black]
    orders = [by_rating(tournament.players, rating) for rating in _RATINGS]
    ratings = [starting_rating(tournament.by_id[id_]) or 0 for id_ in numbered]
    is_ranked = tournament.plan.system or tournament.plan.rounds or ratings == sorted(ratings)[::-1]
    orders.insert(0 if is_ranked else len(orders), numbered)
    return max(orders, key=lambda order: _fit(order, opening))


def _fit(order: Sequence[str], opening: Sequence[tuple[str, str]]) -> int:
    """Round 1 sets the upper half against the lower, both in order. Counts boards that do so.

    Each is compared with the board before it, so that one misplaced player spoils few.
    """
    paired = {side for pair in opening for side in pair}
    rank = {id_: n for n, id_ in enumerate(id_ for id_ in order if id_ in paired)}
    boards = {tuple(sorted((rank[white], rank[black]))) for white, black in opening}
    return sum(
        (lower == upper + len(opening)) + ((upper - 1, lower - 1) in boards)
        for upper, lower in boards
    )
