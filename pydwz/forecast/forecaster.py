"""Plays the rest of an event many times, in batches, so that a page can show it on the way."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np

from pydwz.club.matches import matches
from pydwz.club.prizes import PrizeGroup
from pydwz.club.regulations import regulated
from pydwz.dwz.event import Event
from pydwz.forecast.form import FORM, FormModel
from pydwz.forecast.individual import Individuals
from pydwz.forecast.league import League
from pydwz.forecast.new_ratings import NewRatings
from pydwz.forecast.open_matches import Fielded, Fixed
from pydwz.forecast.result import Forecast, Placing, PrizeChances
from pydwz.forecast.tally import Tally
from pydwz.model import Plan, Tournament, check_range
from pydwz.text import Text, refusal

RUNS = 100_000
RUN_COUNTS = range(1, 10_000_001)
SEEDS = range(1 << 31)


class Forecaster:
    """Call `advance` until it is `done`; `result` tells of the runs so far.

    `regulations` and `legs` go before the event's own plan.
    `fixed` sets open matches or games: "win", "draw" or "loss" for the side named first, or its
    (board) points. `fielded` gives open matches their home and away line-up, as ids by board.
    `averages` are the average DWZ of teams, by their names. They too go before the plan's.
    `today` stands in for a missing end date. With `one_each`, a player wins a prize only in
    the first of the `groups` that gives him one.
    """

    def __init__(
        self,
        event: Tournament,
        today: date | None = None,
        regulations: Plan | None = None,
        *,
        runs: int = RUNS,
        seed: int = 1,
        legs: int | None = None,
        fixed: Fixed | None = None,
        fielded: Fielded | None = None,
        averages: Mapping[str, int] | None = None,
        groups: Sequence[PrizeGroup] = (),
        one_each: bool = False,
        model: FormModel = FORM,
    ) -> None:
        check_range(runs, RUN_COUNTS, Text("Die Zahl der Läufe", "The number of runs"), "runs")
        check_range(seed, SEEDS, Text("Der Startwert", "The seed"), "seed")
        event = regulated(event, (regulations or Plan()) | Plan(legs=legs))
        self._event = Event.of(event, today)
        self._is_league = bool(matches(event))
        if not self._is_league and (len(event.players) < 2 or fielded or averages):
            raise refusal(
                "Eine Prognose braucht zwei Spieler, Aufstellung oder Schnitt zwei Mannschaften.",
                "A forecast needs two players, and a line-up or an average two teams.",
            )
        facts = event, self._event.end
        source = (
            League(*facts, fielded or {}, averages or {})
            if self._is_league
            else Individuals(*facts)
        )
        self.kind = source.table.kind
        self._prospect = source.prospect(model, fixed or {})
        self._groups = [] if self._is_league else list(groups)
        players = {player.id: player for player in event.players}
        year, entrants = self._event.end.year, self._prospect.entrants
        members = [
            (
                np.array([group.admits(players[e.id], year) is True for e in entrants], bool),
                group.prizes,
            )
            for group in self._groups
        ]
        self._tally = Tally(self._prospect, runs, seed, members, one_each)
        self.new_ratings = NewRatings(self._event, self._prospect.games, runs, seed)

    @property
    def done(self) -> bool:
        return self._tally.done

    def advance(self) -> None:
        self._tally.advance()

    def result(self) -> Forecast:
        tally, prospect = self._tally, self._prospect
        if not tally.runs:
            tally.advance()
        reach = [places.tolist() for places in tally.reach()]
        rows = tally.points().tolist(), map(tuple, tally.places().tolist()), *reach
        ranges = map(tuple, tally.point_ranges().tolist())
        placings = [
            Placing(e.id, e.name, e.place, e.points, points, places, best, worst, tally.runs, final)
            for e, points, places, best, worst, final in zip(
                prospect.entrants, *rows, ranges, strict=True
            )
        ]
        prizes = (
            PrizeChances(group, {placings[n].id: chance for n, chance in tally.prizes(number)})
            for number, group in enumerate(self._groups)
        )
        return Forecast(
            self._event.tournament,
            self._is_league,
            tally.runs,
            tuple(sorted(placings, key=lambda placing: placing.expected_place)),
            tuple(prizes),
            prospect.contests,
            prospect.race.tie_breaks if prospect.race else (),
            prospect.problems,
            self.new_ratings.ranges,
            prospect.further_rounds,
        )


def forecast(
    event: Tournament,
    today: date | None = None,
    regulations: Plan | None = None,
    **options: Any,
) -> Forecast:
    """The chances of each place, and the new ratings. The `options` are those of `Forecaster`."""
    forecaster = Forecaster(event, today, regulations, **options)
    while not forecaster.done:
        forecaster.advance()
    return forecaster.result()
