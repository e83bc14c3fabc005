"""Ctrl-C ends a command without a traceback, however early it comes."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

ROOT = Path(__file__).parent.parent
# As a terminal does, it signals the command's whole process group, which the test has made.
PRESS = """
import _signal, os, sys

_signal.signal(_signal.SIGINT, _signal.default_int_handler)

class Press:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if {when}:
            sys.meta_path.remove(Press)
            os.killpg(0, _signal.SIGINT)

sys.meta_path.insert(0, Press)
"""
SCRIPT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]["pydwz"]
RUN_SCRIPT = "from {} import {} as go; raise SystemExit(go())".format(*SCRIPT.split(":"))
CALC = ["calc", "--dwz", "1600", "1750g"]
STARTS = {
    "module": ["-m", "pydwz", *CALC],
    "script": ["-c", RUN_SCRIPT, *CALC],
    "build": ["build.py", "--help"],
}


def interrupted(folder, words, when):
    """The exit code and the output, with Ctrl-C at the first import for which `when` holds."""
    (folder / "sitecustomize.py").write_text(PRESS.format(when=when))
    done = subprocess.run(
        [sys.executable, *words],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    "when",
    ["'pydwz' in sys.modules and name != 'pydwz.__main__'", "name.startswith('pydwz.commands.')"],
    ids=["first import", "command"],
)
def test_during_the_imports(tmp_path, start, when):
    assert interrupted(tmp_path, STARTS[start], when) == (130, "")


def test_within_numpy(tmp_path):
    assert interrupted(tmp_path, STARTS["module"], "name.startswith('numpy._core.')") == (130, "")


def test_while_the_workers_start(tmp_path):
    two = "import pydwz.commands.cores as c; c.PARALLEL_FROM_GAMES=0; c.available_cores=lambda: 2"
    words = ["-c", f"{two}; {RUN_SCRIPT}", "simulate", "--runs", "40"]
    when = "'--multiprocessing-fork' in sys.orig_argv"
    assert interrupted(tmp_path, words, when) == (130, "")
