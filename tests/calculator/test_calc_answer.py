"""The command takes the answer that its refusal prints."""

import json

import pytest

from pydwz.cli import main


def test_a_game_with_two_readings(capsys):
    command = ["calc", "--dwz", "1600-20", "--born", "1980", "--end", "2026-12-01", "1750-1"]
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert "--answer dash-one=win" in capsys.readouterr().err
    main([*command, "--answer", "dash-one=win", "--json"])
    assert json.loads(capsys.readouterr().out)["new"] == 1620
