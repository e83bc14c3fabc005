"""`pydwz rate`, and the files it writes."""

import csv
import json

import event_files as files
import pytest
from test_tables import CARD

from pydwz.cli import main

# An adult with 1600-20 beats 1750 and loses to 1500 by forfeit: one game counts, and he has 1620.
TABLE = """Nr;Name;{column};Jahrgang;1.Rd;2.Rd
1;=1+1;1600-20;1980;2w1;3s-
2;<script>;1750;1981;1s0;
3;Weiß, Zoë;{third};1982;;1w+
"""


@pytest.fixture
def rate(tmp_path, capsys):
    def run(content, *options):
        (tmp_path / "event").write_text(content, encoding="utf-8")
        assert (
            main(["rate", str(tmp_path / "event"), "--end", "1.12.2026", *map(str, options)]) == 0
        )
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in options else printed

    return run


def test_json_has_the_documented_records(rate):
    document = rate(TABLE.format(column="DWZ", third=1500), "--json")
    first = document["players"][0]
    assert (first["id"], first["old"], first["new"], first["index"]) == ("1", 1600, 1620, 21)
    assert (first["games"], first["points"], first["special"], document["played"]) == (
        1,
        1,
        False,
        1,
    )
    assert any("index" in problem for problem in document["problems"])


def test_a_twz_gives_no_dwz_until_the_named_option_is_passed(rate):
    table = TABLE.format(column="TWZ", third=1500)
    document = rate(table, "--json")
    assert [player["new"] for player in document["players"]] == [None] * 3
    assert '"TWZ"' in document["problems"][0] and "--rating-as dwz" in document["problems"][0]
    assert rate(table, "--json", "--rating-as", "dwz")["players"][0]["new"] == 1620
    as_elo = rate(table, "--json", "--rating-as", "elo")["players"][0]
    assert (as_elo["new"], as_elo["elo"]["new"]) == (None, 1614)  # 20 · (1 − 0.30)


def test_an_old_scale_dwz_is_refused_and_uplifted_once(rate, tmp_path, capsys):
    table = TABLE.format(column="DWZ", third=900)
    with pytest.raises(SystemExit, match="2"):
        rate(table)
    message = capsys.readouterr().err
    assert "1300" in message and "--uplift" in message and message.count("\n") == 1
    rate(table, "--uplift", "--save", tmp_path / "saved")
    again = rate((tmp_path / "saved").read_text("utf-8"), "--uplift", "--json")
    assert [player["old"] for player in again["players"]] == [1784, 1880, 1300]
    low = rate(table, "--uplift-low", "--json")
    assert [player["old"] for player in low["players"]] == [1600, 1750, 1300]


def test_exports_keep_names_as_text_and_leave_out_years_of_birth(rate, tmp_path):
    paths = tmp_path / "out.csv", tmp_path / "out.html"
    printed = rate(TABLE.format(column="DWZ", third=1500), "--csv", paths[0], "--html", paths[1])
    table, page = (path.read_text("utf-8") for path in paths)
    rows = list(csv.reader(table.splitlines(), delimiter=";"))
    assert table.startswith("\ufeffName;")
    assert rows[1][:9] == ["'=1+1", "1600", "1620", "21", "20", "1", "1,0", "0,298", "28,0"]
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert "1980" not in table + page + printed


def test_a_card_rates_only_its_owner(rate):
    players = rate(CARD, "--json", "--rating-as", "dwz")["players"]
    assert [(player["name"], player["new"]) for player in players] == [("Adler, Mia", 1620)]


def test_likely_forfeits_and_missing_rounds_are_listed(rate):
    event = files.swiss()
    assert "likely forfeit" in rate(files.pgn(event))
    assert "rounds: 1, 2." in rate(files.delimited(files.pairing_list(event, 3)))


def refused(capsys, *words):
    with pytest.raises(SystemExit, match="2"):
        main(["rate", *map(str, words)])
    return capsys.readouterr().err


@pytest.mark.parametrize("option", ["--csv", "--save", "--html", "--xml"])
def test_no_output_overwrites_an_input(option, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "open").mkdir()
    path, table = tmp_path / "open" / "in.csv", TABLE.format(column="DWZ", third=1500)
    path.write_text(table, encoding="utf-8")
    (tmp_path / "soft").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    for output in (path, "open/../open/./in.csv", "soft", "hard"):
        for source in ("open/in.csv", "open"):
            assert "would overwrite the input" in refused(capsys, source, option, output)
    assert "inside an input folder" in refused(capsys, "open", option, "open/new.csv")
    with path.open() as redirected:
        monkeypatch.setattr("sys.stdin", redirected)
        assert "would overwrite the input" in refused(capsys, "-", option, path)
    assert path.read_text("utf-8") == table


def test_two_outputs_need_two_names(tmp_path, capsys):
    words = "in.csv", "--csv", tmp_path / "out", "--save", tmp_path / "x" / ".." / "out"
    assert "name the same file" in refused(capsys, *words)


def test_a_question_names_its_answer_and_what_was_set_aside_is_listed(rate, tmp_path, capsys):
    text = files.trf(files.swiss()) + "222 180+2\n022 Musterstadt\n"
    with pytest.raises(SystemExit, match="2"):
        rate(text)
    assert "--answer pace=rate" in capsys.readouterr().err
    assert '"022 Musterstadt": not needed' in rate(text, "--answer", "pace=rate")
    assert rate(text, "--answer", "pace=rate", "--json")["set_aside"] == [
        {"place": "line 21", "text": "022 Musterstadt", "reason": "detail"}
    ]
    assert "KEY=CHOICE" in refused(capsys, tmp_path / "event", "--answer", "rate")


def test_a_file_with_only_elos_shows_the_elo_table(rate):
    header, first, *_ = rate(TABLE.format(column="Elo", third=1500).replace("-20", "")).split("\n")[
        2:
    ]
    assert "New Elo" in header and "DWZ" not in header
    assert first.split()[1:4] == ["1600", "1614", "+14"]  # 20 · (1 − 0.30)
