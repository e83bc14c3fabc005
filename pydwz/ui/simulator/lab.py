"""Runs simulations in short steps, so that the page stays alive, and remembers their results."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pydwz.sim import Result, Scenario
from pydwz.sim.simulation import check_size
from pydwz.sim.work import STEP_SECONDS, Work, plan
from pydwz.text import refusal
from pydwz.ui.kit.pace import Pace

MAX_GAMES = 300_000_000
MAX_SEATS = 200_000
RESULTS_REMEMBERED, SEASONS_REMEMBERED = 12, 500_000


def check(scenarios: Sequence[Scenario], runs: int) -> None:
    """Refuses what is too long a job for a browser, or too large for a phone's memory."""
    if (seats := runs * max(scenario.players for scenario in scenarios)) > MAX_SEATS:
        raise refusal(
            f"Läufe mal Spieler ergibt {seats}. Im Browser liegt die Grenze bei {MAX_SEATS}; "
            "mehr schafft „pydwz simulate“ auf der Kommandozeile.",
            f"Runs times players makes {seats}. In the browser the limit is {MAX_SEATS}; "
            "“pydwz simulate” on the command line takes more.",
        )
    check_size(runs * sum(scenario.games for scenario in scenarios), MAX_GAMES)


class Lab:
    def __init__(self) -> None:
        self._known: dict[tuple[Scenario, int, int], Result] = {}

    def recall(self, scenarios: Sequence[Scenario], runs: int, seed: int) -> list[Result]:
        """Their results, or nothing unless all are remembered."""
        keys = [(scenario, runs, seed) for scenario in scenarios]
        return [self._known[key] for key in keys] if self._known.keys() >= set(keys) else []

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

    def _remember(self, result: Result) -> None:
        known = self._known
        known[result.scenario, result.runs, result.seed] = result
        while (
            len(known) > RESULTS_REMEMBERED
            or sum(runs * s.seasons for s, runs, _ in known) > SEASONS_REMEMBERED
        ):
            del known[next(iter(known))]
