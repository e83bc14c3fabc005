"""The approximation printed on many club pages. Shown for comparison, never as a result."""

from __future__ import annotations

from collections.abc import Iterable

from pydwz.dwz.records import whole


def logistic_expectation(rating: int, opponents: Iterable[float]) -> float:
    return sum(1 / (1 + 10 ** ((opponent - rating) / 400)) for opponent in opponents)


def club_rating(rating: int, age: int, games: int, points: float, expected: float) -> int:
    """Like the rules before 2026, but with a simpler fB and SBr and an unlimited E."""
    j = 5 if age <= 20 else 10 if age <= 25 else 15
    hastened = age < 20 and rating >= 1000 and points >= expected
    acceleration = min(rating / 2000, 1) if hastened else 1
    brake = max((1300 - rating) / 150 - 1, 0) if points < expected else 0
    e = ((rating / 1000) ** 4 + j) * acceleration + brake
    return whole(rating + 800 * (points - expected) / (e + games))
