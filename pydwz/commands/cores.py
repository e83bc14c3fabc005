"""Plays simulations on all cores, with a progress bar."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from tqdm import tqdm

from pydwz.sim import Result, Scenario
from pydwz.sim.simulation import check_size
from pydwz.sim.work import Histories, Task, Work, gather, plan

# Starting other processes takes about as long as this many games.
PARALLEL_FROM_GAMES = 8_000_000
BAR = "{l_bar}{bar}| {remaining_s:.0f} s left"

_games_played: Any = None
_histories = Histories()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(task: Task, played: Callable[[int], object], histories: Histories | None) -> Result:
    work, told, done = Work([task], histories=histories), 0, False
    while not done:
        done = work.step()
        played(int(work.games_played) - told)
        told = int(work.games_played)
    return work.finished[0]


def _join_pool(counter: Any) -> None:
    global _games_played
    _games_played = counter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends the pool


def _count(games: int) -> None:
    with _games_played.get_lock():
        _games_played.value += games


def _play_in_pool(task: Task) -> Result:
    return _play(task, _count, _histories)


@contextmanager
def _interrupt_held_back() -> Iterator[None]:
    """Ctrl-C comes afterwards, and never to a process begun meanwhile: that inherits the mask."""
    heard: list[int] = []
    # Another thread, which does not block the signal, may still take it for this process.
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    mask = getattr(signal, "pthread_sigmask", None)  # Windows has none
    blocked = mask(signal.SIG_BLOCK, [signal.SIGINT]) if mask else ()
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, blocked)
        signal.signal(signal.SIGINT, handler)
    if heard:
        signal.raise_signal(signal.SIGINT)


def _in_parallel(tasks: list[Task], cores: int, bar: tqdm) -> list[Result]:
    from multiprocessing import get_context

    context = get_context("spawn")
    counter = context.Value("q", 0)
    with ExitStack() as stack:
        with _interrupt_held_back():
            pool = stack.enter_context(context.Pool(min(cores, len(tasks)), _join_pool, [counter]))
        pending = pool.map_async(_play_in_pool, tasks, chunksize=1)
        while not pending.ready():
            pending.wait(0.1)
            bar.update(counter.value - bar.n)
        return pending.get()


def simulate_all(
    scenarios: Sequence[Scenario], runs: int, seed: int, cores: int
) -> dict[Scenario, Result]:
    games = runs * sum(scenario.games for scenario in set(scenarios))
    check_size(games)
    cores = cores if games >= PARALLEL_FROM_GAMES else 1
    tasks = plan(scenarios, runs, seed, cores)
    # On a terminal only, so that logs and pipes stay clean.
    with tqdm(total=games, disable=None, leave=False, bar_format=BAR) as bar:
        if cores > 1 and len(tasks) > 1:
            return gather(_in_parallel(tasks, cores, bar))
        return gather(_play(task, bar.update, _histories) for task in tasks)
