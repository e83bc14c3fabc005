"""The slow profile: a processor at a quarter of its speed, and a line of 20 Mbit/s."""

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress

from tests.browser.harness import RecordingHandler

BYTES_PER_SECOND = 20e6 / 8
ROUND_TRIP = 0.03


class SlowLine(RecordingHandler):
    """All connections share the one line."""

    line = threading.Lock()
    free_at = 0.0

    def send_head(self):
        time.sleep(ROUND_TRIP)
        return super().send_head()

    def copyfile(self, source, target):
        while chunk := source.read(32_768):
            with self.line:
                start = max(SlowLine.free_at, time.monotonic())
                arrival = SlowLine.free_at = start + len(chunk) / BYTES_PER_SECOND
            time.sleep(max(0, arrival - time.monotonic()))
            target.write(chunk)


@contextmanager
def slow_processor(browser):
    """Pauses this browser's renderers for 15 ms of every 20.

    Chromium's own throttling does not reach workers, where all our Python runs.
    """
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [each["id"] for each in processes if each["type"] == "renderer"]
    done = threading.Event()

    def stutter():
        while not done.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.015), (signal.SIGCONT, 0.005)):
                for renderer in renderers:
                    with suppress(ProcessLookupError):
                        os.kill(renderer, sign)
                time.sleep(seconds)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
