"""Shares many simulations between this Python and further workers (site/js/runtime/worker-pool.js).

All take their tasks from one queue. Once that is empty, this Python also takes up those that are
still out, so a worker that is slow, fails or falls silent only costs time. Outside the site nobody
comes to help.
"""

from __future__ import annotations

import asyncio
import json
import sys
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, Self

from pydwz.sim import Result, Scenario
from pydwz.sim.work import Histories, Task, Work, gather, plan, result_from_json
from pydwz.ui import worker
from pydwz.ui.kit.pace import Pace
from pydwz.ui.simulator.lab import check

_numbers = count(1)
_pools: dict[int, WorkerPool] = {}


class WorkerPool:
    """Its workers live as long as the `with` block."""

    def __init__(self) -> None:
        self.number = next(_numbers)
        self.tasks_done_elsewhere = 0
        self._waiting: deque[Task] = deque()
        self._lent: dict[int, Task] = {}
        self._undone: set[Task] = set()
        self._parts: list[Result] = []
        self._histories = Histories()
        self._news = asyncio.Event()

    def __enter__(self) -> Self:
        _pools[self.number] = self
        self._post(hire=True)
        return self

    def __exit__(self, *_: object) -> None:
        del _pools[self.number]
        self._wake()
        self._post(hire=False)

    async def play(
        self,
        scenarios: Sequence[Scenario],
        runs: int,
        seed: int,
        show: Callable[[float, Callable[[], dict[Scenario, Result]]], None],
    ) -> dict[Scenario, Result]:
        """`show` gets the share done, and a function for the results that have all runs."""
        check(scenarios, runs)
        tasks, pace = plan(scenarios, runs, seed), Pace()
        self._waiting, self._undone, self._parts = deque(tasks), set(tasks), []
        self._wake()

        def whole() -> dict[Scenario, Result]:
            return {s: result for s, result in gather(self._parts).items() if result.runs == runs}

        def draw() -> None:
            show((len(self._parts) + work.share * (task in self._undone)) / len(tasks), whole)

        while self._undone:
            task = self._waiting.popleft() if self._waiting else min(self._undone, key=tasks.index)
            work = Work([task], histories=self._histories)
            while task in self._undone:
                if work.step():
                    self._take(task, *work.finished)
                await pace.step(draw)
        return whole()

    async def lend(self, helper: int, result: str | None) -> str | None:
        """Takes a worker's last result, and gives it the next task, or None to go home."""
        task = self._lent.pop(helper, None)
        if task and result and task in self._undone:
            self._take(task, result_from_json(task, result))
            self.tasks_done_elsewhere += 1
        while self.number in _pools:
            if self._waiting:
                self._lent[helper] = self._waiting.popleft()
                return self._lent[helper].to_json()
            await self._news.wait()
        return None

    def _take(self, task: Task, result: Result) -> None:
        self._undone.remove(task)
        self._parts.append(result)

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _post(self, hire: bool) -> None:
        if sys.platform == "emscripten":
            worker.host().post(json.dumps({"pool": self.number, "hire": hire}))


async def next_task(message: dict[str, Any]) -> str | None:
    pool = _pools.get(message["pool"])
    return await pool.lend(message["helper"], message["result"]) if pool else None
