"""When the build computes the simulator's story anew."""

import json
from pathlib import Path

from pydwz.bundle import bytecode, story


def test_the_story_is_told_anew_only_if_a_file_that_it_read_has_changed(tmp_path, monkeypatch):
    runs = []

    def run_task(task, inputs, library):
        runs.append(task)
        read = json.dumps(["rules.pyc", "/library/numpy/__init__.pyc"]).encode()
        return {"read.json": read, "result.json": inputs["rules.pyc"], "de.html": b"<p>"}

    monkeypatch.setenv("PYDWZ_CACHE", str(tmp_path))
    monkeypatch.setattr(bytecode, "run_task", run_task)

    def told(rules, other, library="one/lib"):
        found = story.told({"rules.pyc": rules, "other.pyc": other}, Path(library))
        assert found.drawings == {"first-simulator-de": b"<p>"}
        return found.result, len(runs)

    assert told(b"a", b"x") == told(b"a", b"y") == (b"a", 1)
    assert told(b"b", b"y") == (b"b", 2)
    assert told(b"a", b"z") == (b"a", 2)
    assert told(b"a", b"z", "another/lib") == (b"a", 3)
