"""Further workers, played by this Python: the figures are the same whatever becomes of them."""

import asyncio

import pytest

from pydwz.sim import Scenario, remote, simulate
from pydwz.ui.simulator.worker_pool import WorkerPool, next_task
from tests.sim.test_lab import finish

SCENARIOS = [Scenario(t=t, gap=350, seasons=3, warmup=1) for t in (10, 20, 30, 40)]


def drifts(results):
    return {scenario: result.drift.tolist() for scenario, result in results.items()}


def alone(seed):
    return drifts({scenario: simulate(scenario, 3, seed) for scenario in SCENARIOS})


def ask(pool, result=None):
    return next_task({"pool": pool.number, "helper": 1, "result": result})


async def play(pool, seed):
    return drifts(await pool.play(SCENARIOS, 3, seed, lambda *_: None))


def test_a_worker_takes_its_share_and_goes_home():
    async def work(pool):
        result = None
        while task := await ask(pool, result):
            result = remote.play(task)

    async def use():
        with WorkerPool() as pool:
            worker = asyncio.ensure_future(work(pool))
            found = await play(pool, 1)
        await asyncio.wait_for(worker, 30)
        return found, pool.tasks_done_elsewhere

    found, done_elsewhere = finish(use())
    assert found == alone(1)
    assert done_elsewhere > 0


@pytest.mark.parametrize("answers_late", [False, True])
def test_a_task_that_does_not_come_back_in_time_is_done_here(answers_late):
    async def use():
        with WorkerPool() as pool:
            lent = asyncio.ensure_future(ask(pool))
            first = await asyncio.wait_for(play(pool, 1), 30)
            assert lent.result()
            if answers_late:
                lent = asyncio.ensure_future(ask(pool, remote.play(lent.result())))
            return first, await play(pool, 2), pool.tasks_done_elsewhere

    assert finish(use()) == (alone(1), alone(2), 0)
