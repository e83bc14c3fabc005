"""What a further worker of the page runs. ui/simulator/worker_pool.py hands out the tasks."""

from __future__ import annotations

from pydwz.sim.work import Histories, Task, Work, result_to_json

_histories = Histories()


def play(task: str | None) -> str | None:
    """From a task's JSON to its result's. A call without one only loads the simulator."""
    if task is None:
        return None
    [result] = Work([Task.from_json(task)], histories=_histories).results().values()
    return result_to_json(result)
