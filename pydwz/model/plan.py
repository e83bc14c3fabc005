"""What an event is meant to be, as far as the user or a file has stated it."""

from __future__ import annotations

from dataclasses import dataclass

from pydwz.model.limits import ROUND, ROUNDS, check_range


@dataclass(frozen=True)
class Plan:
    """An item at its default is not stated."""

    rounds: int | None = None

    def __post_init__(self) -> None:
        check_range(self.rounds, ROUNDS, ROUND, "rounds")


NO_PLAN = Plan()
