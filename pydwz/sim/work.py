"""Simulations as work: cut into tasks, sent as JSON, done in short steps, and put together.

The figures are the same however the work is cut, and whoever does which part.
"""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

from pydwz.dwz.arrays import Floats
from pydwz.sim.analysis.result import TABLES, FinalField, Result
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.scenario import Scenario
from pydwz.sim.simulation import Simulation, batches

STEP_SECONDS = 0.03
# A seat that is being played or kept costs about 150 bytes, and a batch 1 MB.
SEATS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Task:
    """Some runs of one scenario."""

    scenario: Scenario
    runs: range
    seed: int

    @property
    def games(self) -> int:
        return len(self.runs) * self.scenario.games

    @property
    def seats(self) -> int:
        return len(self.runs) * self.scenario.players

    def to_json(self) -> str:
        roster = self.scenario.start
        record = {"keys": self.scenario.changes(), "roster": roster.record() if roster else None}
        return json.dumps(record | {"runs": [self.runs.start, self.runs.stop], "seed": self.seed})

    @classmethod
    def from_json(cls, text: str) -> Task:
        record = json.loads(text)
        roster = Roster.from_record(record["roster"]) if record["roster"] else None
        return cls(
            Scenario.from_dict(record["keys"], roster), range(*record["runs"]), record["seed"]
        )


def plan(scenarios: Iterable[Scenario], runs: int, seed: int, workers: int = 1) -> list[Task]:
    """Tasks for all runs of each distinct scenario, enough to keep so many workers busy.

    Tasks with the same runs stand together, since they may share the seasons before a reform.
    """
    distinct = list(dict.fromkeys(scenarios))
    each = 1 if len(distinct) >= 2 * workers else workers
    tasks = [Task(s, numbers, seed) for s in distinct for numbers in batches(s, runs, each)]
    return sorted(tasks, key=lambda task: task.runs.start)


def gather(parts: Iterable[Result]) -> dict[Scenario, Result]:
    """The results of a plan's tasks, in any order, joined by scenario."""
    found = defaultdict(list)
    for part in parts:
        found[part.scenario].append(part)
    return {scenario: Result.join(each) for scenario, each in found.items()}


def _packed(values: Floats) -> list[Any]:
    return [values.shape, b64encode(values.astype("<f8").tobytes()).decode()]


def _unpacked(packed: list[Any]) -> Floats:
    return np.frombuffer(b64decode(packed[1]), "<f8").reshape(packed[0])


def result_to_json(result: Result) -> str:
    """Exact to the last bit, and without the scenario, which the task's sender has."""
    tables = {table: getattr(result, table) for table in TABLES}
    tables["final_field"] = vars(result.final_field)
    return json.dumps(
        {table: {name: _packed(each[name]) for name in each} for table, each in tables.items()}
    )


def result_from_json(task: Task, text: str) -> Result:
    tables: dict[str, Any] = {
        table: {name: _unpacked(packed) for name, packed in each.items()}
        for table, each in json.loads(text).items()
    }
    strength, rating = tables["final_field"].values()
    tables["final_field"] = FinalField(strength, rating.astype(np.intp))
    return Result(task.scenario, task.seed, first_run=task.runs.start, **tables)


class Histories:
    """Simulations at the eve of their reform. Whatever the rules after it, the past is the same."""

    def __init__(self) -> None:
        self._kept: dict[Task, Simulation] = {}

    def begin(self, task: Task) -> Simulation:
        if past := self._kept.get(self._key(task)):
            return past.branch(task.scenario)
        return Simulation(task.scenario, task.runs, task.seed)

    def keep(self, task: Task, simulation: Simulation) -> None:
        if task.seats <= SEATS_AT_ONCE and (key := self._key(task)) not in self._kept:
            self._kept[key] = simulation.branch(task.scenario)
            while len(self._kept) > 8 or sum(kept.seats for kept in self._kept) > SEATS_AT_ONCE:
                del self._kept[next(iter(self._kept))]

    @staticmethod
    def _key(task: Task) -> Task:
        return Task(task.scenario.under("all"), task.runs, task.seed)


class Work:
    """Call `step` until it returns True. To cancel, stop calling it.

    Tasks are done one after the other. With `live` they advance together, season by season, so
    that `so_far` has all runs; if that would take too much memory, it has the runs finished.
    A worker that gets task after task passes the same `histories` each time.
    """

    def __init__(
        self, tasks: Sequence[Task], live: bool = False, histories: Histories | None = None
    ) -> None:
        self.tasks, self.games_played = tasks, 0.0
        self.finished: list[Result] = []
        self._histories = histories or Histories()
        self._running: dict[Task, Simulation] = {}
        together = live and sum(task.seats for task in tasks) <= SEATS_AT_ONCE
        self._steps = self._play([tasks] if together else [[task] for task in tasks])

    def step(self, seconds: float = STEP_SECONDS) -> bool:
        """Plays events for about that long, and at least one. Tells whether all is done."""
        deadline = perf_counter() + seconds
        return all(perf_counter() < deadline for _ in self._steps)

    @property
    def share(self) -> float:
        return min(self.games_played / max(sum(task.games for task in self.tasks), 1), 1)

    def so_far(self) -> dict[Scenario, Result]:
        """For drawing: each scenario past its warm-up, as far as all its runs have come."""
        parts = list(self.finished)
        begun = {part.scenario for part in parts}
        parts += [run.result() for task, run in self._running.items() if task.scenario not in begun]
        early = {part.scenario for part in parts if part.played < 0}
        return gather(part for part in parts if part.scenario not in early)

    def results(self) -> dict[Scenario, Result]:
        """Does what remains."""
        self.step(float("inf"))
        return gather(self.finished)

    def _play(self, waves: Sequence[Sequence[Task]]) -> Iterator[None]:
        for wave in waves:
            for task in wave:
                self._running[task] = simulation = self._histories.begin(task)
                self._count(task, simulation.season + task.scenario.warmup)
                yield
            while behind := [t for t in wave if self._running[t].season < t.scenario.seasons]:
                task = min(behind, key=lambda each: self._running[each].season)
                if (simulation := self._running[task]).season == task.scenario.reform_after:
                    self._histories.keep(task, simulation)
                yield from simulation.next_season()
                self._count(task, 1)
            self.finished += [self._running.pop(task).result() for task in wave]

    def _count(self, task: Task, seasons: int) -> None:
        self.games_played += seasons * task.games / (task.scenario.warmup + task.scenario.seasons)
