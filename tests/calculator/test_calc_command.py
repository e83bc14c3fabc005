import json

import pytest

from pydwz.cli import main

ADULT = ["--born", "1980", "--end", "2026-12-01"]


@pytest.fixture
def calc(capsys):
    def run(*arguments):
        assert main(["calc", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_record(calc):
    assert calc("--dwz", "1600-20", *ADULT, "1750g 1500k") == {
        "old": 1600,
        "new": 1620,
        "index": 21,
        "games": 1,
        "points": 1,
        "expected": pytest.approx(0.297942, abs=1e-6),
        "k": 28,
        "performance": None,
        "problems": [],
        "left_out": ["Game 2 is left out: forfeit."],
    }


def test_first_dwz_with_carried_games(calc):
    assert "2 games" in calc(*ADULT, "1500r 1500r 1500r")["problems"][0]
    record = calc(*ADULT, "--carried", "1.3.2026: 1500g 1500v", "1500r", "1500r", "1500r")
    assert (record["old"], record["new"], record["index"]) == (None, 1620, 1)  # 2 × 1720, Ri 1587


def test_assumptions_are_problems(calc):
    problems = " ".join(calc("--dwz", "1600", "1750g")["problems"])
    assert all(word in problems for word in ("11+", "adult", "today"))


@pytest.mark.parametrize(("game", "new"), [("1700g", 1613), ("1700r", 1603), ("1700v", 1593)])
def test_elo(calc, game, new):
    assert calc("--elo", "1600", "--k", "20", *ADULT, game)["new"] == new


def test_both_ratings_from_one_list(calc):
    record = calc("--dwz", "1600-20", "--elo", "1600", *ADULT, "1750/1700g")
    assert (record["new"], record["elo"]["new"]) == (1620, 1613)


def test_text_output(capsys):
    main(["calc", "--dwz", "1600-20", *ADULT, "1750g"])
    assert capsys.readouterr().out.startswith("DWZ 1600 -> 1620-21 (+20)\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dwz", "900", *ADULT, "1500g"], "1300"),
        (["--dwz", "1600", *ADULT, "900g"], "old scale"),
        (["--dwz", "abc"], "1850-12"),
        (["--dwz", "1600-0"], "index"),
        (["--dwz", "1600", "--born", "2030", "--end", "2026-12-01"], "2030"),
        (["--end", "soon"], "no date"),
        (["1750x"], '"x"'),
        (["1750g " * 501], "At most 500"),
        (["--dwz", "1600", *ADULT, "/170g"], "170 missing a digit"),
        ([*ADULT, "--carried", "2.12.2026: 1500r"], "after the event's end"),
        (["--rating", "1"], "--rating"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stop:
        main(["calc", *arguments])
    out, error = capsys.readouterr()
    assert (stop.value.code, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_carried_games_that_do_not_count_are_named(calc):
    carried = "Open 2.11.2023\n1300 0,5; og; 1220 0"
    record = calc(*ADULT, "--carried", carried, "1500r 1500r 1500r")
    assert record["new"] is None
    assert record["left_out"] == [
        "Carried game 2 is left out: opponent has no DWZ.",
        *["A game is left out: carried game older than two years."] * 2,
    ]
