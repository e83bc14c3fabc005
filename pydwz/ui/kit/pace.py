"""Keeps the page alive during long work."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from time import perf_counter

FRAME_SECONDS = 0.15
# However slow the device, drawing takes no more than this share of the time.
DRAWING_SHARE = 0.1
# Chromium runs some 200 of Pyodide's `sleep(0)` in a row before it delivers a message from the
# page. This is the shortest pause for which Pyodide sets a real timer.
PAUSE_SECONDS = 0.003


class Pace:
    """Lets actions in between steps, and has `draw` called at a steady rate. Both in seconds."""

    def __init__(self, draw_every: float = FRAME_SECONDS, pause_every: float = 0.08) -> None:
        self._draw_every, self._pause_every = draw_every, pause_every
        self._next_frame, self._next_pause = perf_counter() + draw_every, 0.0

    async def step(self, draw: Callable[[], object] = lambda: None) -> None:
        if (now := perf_counter()) >= self._next_frame:
            draw()
            self._next_frame = now + max(self._draw_every, (perf_counter() - now) / DRAWING_SHARE)
        if pauses := now >= self._next_pause:
            self._next_pause = perf_counter() + self._pause_every
        await asyncio.sleep(PAUSE_SECONDS if pauses else 0)
