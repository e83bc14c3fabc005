"""The points balance: where every rating point of a run came from, and where it went."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from pydwz.dwz.arrays import Bools, Field, Floats, Ints
from pydwz.dwz.coefficient import coefficients
from pydwz.dwz.engine import Outcome
from pydwz.dwz.rules import Rules
from pydwz.text import Text

ITEMS = {
    "entries": Text("Erst-DWZ der Neuen", "First ratings"),
    "departures": Text("Abgänge", "Departures"),
    "bonus": Text("Erfolgsaufschlag", "Success bonus"),
    "brake": Text("Bremsfaktor", "Brake"),
    "special": Text("Sonderwertung", "Sonderwertung"),
    "remainder": Text("Ungleiches K, Rest", "Unequal K, other"),
    "rounding": Text("Rundung", "Rounding"),
    "floor": Text("Untergrenze", "Floor"),
    "uplift": Text("Anhebung", "Uplift"),
    "anchor": Text("Anker", "Anchor"),
}
MADE_BY_RULES = ("bonus", "brake", "special", "floor")
FRACTIONAL = ("bonus", "brake", "special", "rounding")
TALLIES = ("follow_ups", "entrants", "entry_error", "leavers", "leave_error", "special_cases")
# Totals are multiples of this, so that they add up exactly in any order.
GRAIN = 2.0**-16


class PointsBalance:
    """Accounts for every run: the balance's items, and the tallies behind the other measures."""

    def __init__(self, runs: int) -> None:
        self._runs, self._bounds = runs, np.arange(runs + 1)
        self._accounts = {name: np.zeros(runs) for name in (*ITEMS, *TALLIES)}

    def book(self, run: Ints, counted_as: str = "", **amounts: Floats | Ints) -> None:
        """Each amount has one element for each element of `run`."""
        if counted_as:
            self._accounts[counted_as] += np.bincount(run, minlength=self._runs)
        for name, amount in amounts.items():
            self._accounts[name] += np.bincount(run, amount, self._runs)

    def _book_sorted(self, run: Ints, **amounts: Floats | Ints | Bools) -> None:
        """As `book`, but quicker for many elements. `run` is in ascending order."""
        ends = run.searchsorted(self._bounds)
        booked = (ends[1:] > ends[:-1]).nonzero()[0]
        starts = ends[booked]
        for name, amount in amounts.items():
            account, totals = self._accounts[name], np.add.reduceat(amount, starts)
            if len(booked) == len(account):
                account += totals
            else:
                account[booked] += totals

    def book_follow_ups(self, run: Ints, field: Field, outcome: Outcome, rules: Rules) -> None:
        """Books the established. Whoever had no game that counts has no surplus and no change."""
        parts, surplus = outcome.coefficients, outcome.surplus
        if rules.formula == "K":
            bonus, brake = parts.addend, parts.base * (parts.factor - 1)
        else:  # E has no separate terms: each correction is worth what it changes in K
            without = replace(rules, bonus_a=False, brake_b=False)
            on_target = outcome.on_target
            plain = coefficients(
                field.rating, field.index, field.age, outcome.games, on_target, without
            )
            change = parts.k - plain.k
            bonus, brake = change * on_target, change * ~on_target
        self._book_sorted(
            run,
            follow_ups=outcome.rounded - field.rating,
            bonus=bonus * surplus,
            brake=brake * surplus,
            special=parts.k * (outcome.plain_expected - outcome.expected),
            rounding=outcome.rounded - outcome.unrounded,
            floor=(outcome.rating - outcome.rounded) * field.rated,
            special_cases=outcome.special,
        )

    def totals(self) -> dict[str, Floats]:
        totals = {name: account.copy() for name, account in self._accounts.items()}
        for name in FRACTIONAL:
            totals[name] = np.rint(totals[name] / GRAIN) * GRAIN
        totals["remainder"] = totals["follow_ups"] - sum(totals[name] for name in FRACTIONAL)
        return totals
