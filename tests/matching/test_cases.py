"""Several files through the commands. Their figures were worked out apart from pydwz."""

import json
import re
from pathlib import Path

import pytest

from pydwz.cli import main

CASES = Path(__file__).parent.parent / "cases/club"
ROUNDS = [f"untitled-round-{number}.csv" for number in (1, 2, 3)]


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.chdir(CASES)

    def printed(*words):
        """The JSON, or the answers that the refusal offers."""
        try:
            main([*words, "--json"])
        except SystemExit as stop:
            assert stop.code == 2
            return re.findall(r"--answer (\S+)", capsys.readouterr().err)
        return json.loads(capsys.readouterr().out)

    return printed


def adler(printed):
    people = printed.get("people") or printed["players"]
    return next((p["new"], p["games"]) for p in people if p["name"].startswith("Adler"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_the_whole_event_has(run, order):
    printed = run("club", *["whole.csv", "whole-round-1.csv"][::order])
    assert (len(printed["events"]), adler(printed)) == (1, (1867, 3))


def test_a_respelt_name_with_a_corrected_result(run):
    printed = run("club", "meier.csv", "mayer.csv")
    assert (len(printed["events"]), len(printed["people"]), adler(printed)) == (1, 6, (1674, 5))


def test_an_untitled_blitz_does_not_fill_the_championship(run):
    files = "championship-round-1.csv", "Weihnachtsblitz.csv"
    assert "Weihnachtsblitz.csv:1:to=new" in run("club", *files)
    printed = run(
        "club", *files, "--answer", "to=new", "--answer", "Weihnachtsblitz.csv:1:rated=no"
    )
    assert (len(printed["events"]), adler(printed)) == (2, (1653, 1))
    assert run("rate", *files) == ["event=1", "event=2", "event=all"]


@pytest.mark.parametrize("command", ["club", "rate"])
def test_swapped_sides_are_the_same_games_or_the_return_leg(run, command):
    words = command, "first-leg.csv", "sides-swapped.csv"
    assert [adler(run(*words, "--answer", each)) for each in run(*words)] == [(1620, 1), (1639, 2)]


def test_rate_does_not_join_july_and_november(run):
    assert "event=all" in run("rate", "untitled-july.csv", "untitled-november.csv")


def test_one_answer_holds_for_all_files(run):
    event = run("club", *ROUNDS)[0].partition("=")[2]
    printed = run("club", *ROUNDS, "--answer", f"to={event}")
    assert (len(printed["events"]), adler(printed)) == (1, adler(run("rate", *ROUNDS)))
    assert len(run("club", *ROUNDS, "--answer", "to=new")["events"]) == 3


def test_an_answer_for_all_files_does_not_overrule_what_is_certain(run):
    assert len(run("club", "whole.csv", "whole-round-1.csv", "--answer", "to=new")["events"]) == 1


def test_a_folder_holds_the_files_of_one_event(run, tmp_path):
    for name in ROUNDS:
        (tmp_path / name).write_bytes((CASES / name).read_bytes())
    assert len(run("club", str(tmp_path))["events"]) == 1


def test_a_key_is_one_word_and_tells_files_of_one_name_apart(run, tmp_path, monkeypatch):
    for number, name in enumerate(ROUNDS):
        (tmp_path / f"week {number}").mkdir()
        (tmp_path / f"week {number}/games.csv").write_bytes((CASES / name).read_bytes())
    monkeypatch.chdir(tmp_path)
    words = "club", *(f"week {number}/games.csv" for number in range(3))
    assert "week_1/games.csv:1:to=new" in run(*words)
    assert "week_2/games.csv:1:to=new" in run(*words, "--answer", "week_1/games.csv:1:to=new")


def test_the_club_prints_its_assumptions_with_whom_they_concern(capsys):
    main(["club", str(CASES / "whole.csv")])
    assert re.search(r"11\+ assumed.*Adler, Mia; Brandt, Tom", capsys.readouterr().out)
