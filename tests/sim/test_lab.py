"""The view's stepwise computing, which needs no browser."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from pydwz.sim import Scenario, simulate
from pydwz.sim.analysis import report
from pydwz.text import InputError
from pydwz.ui.kit import pace
from pydwz.ui.simulator import lab

LARGE = Scenario(players=3000, warmup=1, seasons=4, uplift_after=2)


def finish(work):
    """In a thread, since Playwright may be running an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def test_all_runs_advance_together_to_the_same_result(monkeypatch):
    monkeypatch.setattr(lab, "Pace", partial(pace.Pace, draw_every=0))
    monkeypatch.setattr(lab, "STEP_SECONDS", 0)
    monkeypatch.setattr(pace, "DRAWING_SHARE", 1e9)
    scenarios, frames = [LARGE, LARGE.under("old")], []

    def show(share, so_far):
        frames.append([(result.played, result.runs) for result in so_far()])

    results = finish(lab.Lab().side_by_side(scenarios, 5, 7, show))
    assert [*map(report.record, results)] == [report.record(simulate(s, 5, 7)) for s in scenarios]
    assert {frame[0] for frame in frames if frame} == {(season, 5) for season in range(5)}


def test_a_known_result_is_not_computed_again():
    own, scenario = lab.Lab(), Scenario(seasons=2)
    [first] = finish(own.side_by_side([scenario], 2, 1, print))
    old = scenario.under("none")
    again, other = finish(own.side_by_side([scenario, old], 2, 1, lambda *_: None))
    assert again is first
    assert np.array_equal(other.drift, simulate(old, 2).drift)


def test_the_browser_has_limits_of_its_own():
    lab.check([Scenario()], 3000)
    with pytest.raises(InputError, match="limit is 200000"):
        lab.check([Scenario(players=100_000, seasons=1)], 3)
    with pytest.raises(InputError, match="limit is 300 million"):
        lab.check([Scenario(seasons=300)], 3000)
