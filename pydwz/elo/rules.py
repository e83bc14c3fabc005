"""The editions of the FIDE Rating Regulations that we hold, each with its first day."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date


@dataclass(frozen=True)
class EloRules:
    start: date
    floor: int = 1400  # 7.2.1
    initial_games: int = 5  # 7.1.4
    initial_draws: int = 2  # 8.2.2
    initial_opponent: int = 1800  # 8.2.2
    initial_limit: int = 2200  # 8.2.3
    gap_limit: int = 400  # 8.3.1
    no_gap_limit_from: int | None = None  # 8.3.1
    k_top: int = 10  # 8.3.3, as are all that follow
    k_fast: int = 40
    k_standard: int = 20
    top_rating: int = 2400
    junior_rating: int = 2300
    junior_age: int = 18
    newcomer_games: int = 30
    k_times_games_limit: int = 700

    def difference(self, own: int, opponent: int) -> int:
        """The lead over the opponent, as it counts (8.3.1)."""
        if self.no_gap_limit_from is not None and own >= self.no_gap_limit_from:
            return own - opponent
        return max(-self.gap_limit, min(self.gap_limit, own - opponent))


MARCH_2024 = EloRules(start=date(2024, 3, 1))
OCTOBER_2025 = replace(MARCH_2024, start=date(2025, 10, 1), no_gap_limit_from=2650)
RULE_SETS = (MARCH_2024, OCTOBER_2025)


def rules_on(end: date) -> EloRules | None:
    """The rules for an event that ends on that day, or None if it is older than any we hold."""
    return next((rules for rules in reversed(RULE_SETS) if rules.start <= end), None)


def in_force_from(end: date) -> date:
    """The day of the first list that holds an event which ends on `end` (7.1).

    An event is rated from the list in force at its start, so only those that start on or after
    this day start from its result. Its change is added to the latest list all the same.

    >>> in_force_from(date(2026, 10, 18))
    datetime.date(2026, 11, 1)
    """
    return date(end.year + end.month // 12, end.month % 12 + 1, 1)
