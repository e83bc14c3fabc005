"""What holds for every command."""

import gc
import io
import sys

import pytest

from pydwz.cli import COMMANDS, main


def piped(monkeypatch, encoding, *words):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "stderr", pipe)
    with pytest.raises(SystemExit) as stop:
        main(words)
    return stop.value.code, pipe.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize("command", COMMANDS)
def test_help_on_a_narrow_pipe(monkeypatch, encoding, command):
    code, text = piped(monkeypatch, encoding, command, "--help")
    assert code == 0 and text.startswith(f"usage: pydwz {command}")
    whole = piped(monkeypatch, "utf-8", command, "--help")[1]
    assert text.count("?") == whole.count("?") or encoding == "ascii"


def test_a_narrow_pipe_gets_the_nearest_letters(monkeypatch):
    code, text = piped(monkeypatch, "cp1252", "calc", "--born", "Dvořák−棋")
    assert code == 2 and "Dvorák-?" in text


def test_garbage_is_collected_rarely(capsys):
    gc.set_threshold(2000)
    with pytest.raises(SystemExit):
        main(["--help"])
    assert gc.get_threshold()[0] == 100_000
