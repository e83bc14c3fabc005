"""Runs simulations in short steps, so that the page stays alive, and remembers their results."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from time import perf_counter

from pydwz.sim import Result, Scenario
from pydwz.sim.simulation import check_size
from pydwz.sim.work import Work, plan
from pydwz.text import InputError, Text

MAX_GAMES = 300_000_000
MAX_SEATS = 200_000
SEASONS_REMEMBERED = 500_000
STEP_SECONDS, FRAME_SECONDS = 0.03, 0.15
# However slow the device, drawing takes no more than this share of the time.
DRAWING_SHARE = 0.1
# Chromium runs some 200 of Pyodide's `sleep(0)` in a row before it delivers a message from the
# page. This is the shortest pause for which Pyodide sets a real timer.
PAUSE_SECONDS, PAUSE_EVERY_SECONDS = 0.003, 0.08


def check(scenarios: Sequence[Scenario], runs: int) -> None:
    """Refuses what is too long a job for a browser, or too large for a phone's memory."""
    if (seats := runs * max(scenario.players for scenario in scenarios)) > MAX_SEATS:
        raise InputError(
            Text(
                f"Läufe mal Spieler ergibt {seats}. Im Browser liegt die Grenze bei {MAX_SEATS}; "
                "mehr schafft „pydwz simulate“ auf der Kommandozeile.",
                f"Runs times players makes {seats}. In the browser the limit is {MAX_SEATS}; "
                "“pydwz simulate” on the command line takes more.",
            )
        )
    check_size(runs * sum(scenario.games for scenario in scenarios), MAX_GAMES)


class Pace:
    """Lets events in between steps, and has `draw` called at a steady rate."""

    def __init__(self) -> None:
        self._next_frame = perf_counter() + FRAME_SECONDS
        self._next_pause = 0.0

    async def step(self, draw: Callable[[], None]) -> None:
        if (now := perf_counter()) >= self._next_frame:
            draw()
            self._next_frame = now + max(FRAME_SECONDS, (perf_counter() - now) / DRAWING_SHARE)
        if pauses := now >= self._next_pause:
            self._next_pause = perf_counter() + PAUSE_EVERY_SECONDS
        await asyncio.sleep(PAUSE_SECONDS if pauses else 0)


class Lab:
    def __init__(self) -> None:
        self._known: dict[tuple[Scenario, int, int], Result] = {}

    async def side_by_side(
        self,
        scenarios: Sequence[Scenario],
        runs: int,
        seed: int,
        show: Callable[[float, Callable[[], list[Result]]], None],
    ) -> list[Result]:
        """Advances all runs of the scenarios together, season by season.

        `show` gets the share done, and a function for the results so far: none in the warm-up.
        """
        known = {s: self._known[s, runs, seed] for s in scenarios if (s, runs, seed) in self._known}
        work = Work(plan((s for s in scenarios if s not in known), runs, seed), live=True)

        def so_far() -> list[Result]:
            now = known | work.so_far()
            return [now[s] for s in scenarios] if now.keys() >= set(scenarios) else []

        pace = Pace()
        while not work.step(STEP_SECONDS):
            await pace.step(lambda: show(work.share, so_far))
        finished = so_far()
        for result in finished:
            self._remember(result)
        return finished

    async def in_turn(
        self,
        scenarios: Sequence[Scenario],
        runs: int,
        seed: int,
        show: Callable[[float, dict[Scenario, Result]], None],
    ) -> dict[Scenario, Result]:
        """One scenario after the other. `show` gets the share done and the finished results."""
        results: dict[Scenario, Result] = {}

        def show_share(share: float, _: object = None) -> None:
            show((len(results) + share) / len(scenarios), results)

        for scenario in scenarios:
            show_share(0)
            await asyncio.sleep(0)
            [results[scenario]] = await self.side_by_side([scenario], runs, seed, show_share)
        return results

    def _remember(self, result: Result) -> None:
        self._known[result.scenario, result.runs, result.seed] = result
        while sum(runs * s.seasons for s, runs, _ in self._known) > SEASONS_REMEMBERED:
            del self._known[next(iter(self._known))]
