"""pydwz simulate."""

import csv
import json
import sys

import pytest

from pydwz.cli import main
from pydwz.commands import cores
from pydwz.commands import simulate as command
from pydwz.sim import Scenario, simulate

SMALL = ["simulate", "gap=350", "seasons=5", "--runs", "5", "--seed", "3"]


def record(capsys, *words):
    assert main([*words, "--json"]) == 0
    output = capsys.readouterr()
    assert output.err == ""
    return json.loads(output.out)


def test_it_gives_what_python_gives(capsys):
    drift = simulate(Scenario(gap=350, seasons=5), runs=5, seed=3).drift
    assert record(capsys, *SMALL)["drift_by_run"] == drift.tolist()
    main(SMALL)
    assert f"{drift.mean():+.1f}" in capsys.readouterr().out


def test_the_number_of_cores_changes_nothing(capsys, monkeypatch):
    alone = record(capsys, *SMALL, "--compare", "old", "--cores", "1")
    monkeypatch.setattr(cores, "PARALLEL_FROM_GAMES", 0)
    monkeypatch.setattr(command, "available_cores", lambda: 3)
    assert record(capsys, *SMALL, "--compare", "old") == alone


def test_comparison_contributions_and_spreadsheet(capsys, tmp_path):
    file = tmp_path / "seasons.csv"
    found = record(capsys, *SMALL, "compare=all_but_a", "--contributions", "--csv", str(file))
    assert found["comparison"]["difference"] == found["contributions"]["bonus_a"]
    *_, last = csv.DictReader(file.read_text().splitlines())
    assert float(last["difference"]) == pytest.approx(
        found["comparison"]["difference"]["mean"], abs=1e-3
    )


def test_help_lists_the_defaults(capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "--help"])
    assert {"turnover=0.15", "floor=on", "rules=all"} <= set(capsys.readouterr().out.split())


def test_findings(capsys):
    assert [row["agrees"] for row in record(capsys, "simulate", "--findings", "entry")] == [
        True
    ] * 8


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(SMALL)
    assert "s left" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gap", "KEY=VALUE"),
        ("gap=-1", "from 0 to 1500"),
        ("--runs 0", "from 1 to 10000"),
        ("--seed x", "whole number"),
        ("players=200000 --runs 9000", "limit"),
        ("--findings why", "rules, balance"),
        ("--findings=rules gap=1", "only --runs"),
        ("--csv /no/such/folder/x.csv", "No such file"),
    ],
)
def test_bad_input_is_one_line(capsys, words, cause):
    with pytest.raises(SystemExit) as stop:
        main(["simulate", *words.split()])
    error = capsys.readouterr().err
    assert (stop.value.code, error.count("\n")) == (2, 1)
    assert cause in error
