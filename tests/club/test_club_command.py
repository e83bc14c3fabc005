"""`pydwz club`."""

import json
from datetime import date

import pytest

from pydwz.cli import main
from pydwz.formats import saved
from pydwz.model import Game, Player, Tournament


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, end, opponent, result, **mia):
        players = Player("1", "Adler, Mia", 1600, **mia), Player("2", f"=Gast {name}", opponent)
        event = Tournament(players, (Game("1", "2", result),), end, name)
        (tmp_path / name).write_text(saved.dumps(event), "utf-8")

    write("autumn", date(2026, 10, 1), 1750, "1:0")
    write("winter", date(2026, 12, 1), 1620, "0:1")
    (tmp_path / "list").write_text("Spielername;DWZ;Geburtsjahr\nAdler, Mia;1600-20;1980\n")


def mia(capsys, *words):
    assert main(["club", *words, "--json"]) == 0
    (person,) = (p for p in json.loads(capsys.readouterr().out)["people"] if "Mia" in p["name"])
    return [person[key] for key in ("old", "new", "index", "games")]


def test_events_in_any_order_with_a_list(capsys):
    for order in (("autumn", "winter"), ("winter", "autumn", "winter")):
        assert mia(capsys, *order, "--players", "list") == [1600, 1606, 22, 2]


def test_our_own_table_is_no_official_list(capsys):
    first = mia(capsys, "autumn", "winter", "list", "--save", "club.json", "--csv", "people.csv")
    assert mia(capsys, "club.json", "people.csv") == first == [1600, 1606, 22, 2]
    assert main(["club", "club.json", "--players", "people.csv"]) == 0
    assert "only the old DWZ is taken" in capsys.readouterr().out


def test_who_is_not_in_the_list_is_named(capsys):
    assert main(["club", "autumn", "--players", "list"]) == 0
    assert "Not in the list: =Gast autumn" in capsys.readouterr().out


def test_a_saved_club_is_updated(capsys):
    assert mia(capsys, "winter", "--players", "list", "--save", "club.json")[3] == 1
    assert mia(capsys, "autumn", "club.json", "--save", "club.json") == [1600, 1606, 22, 2]
    assert mia(capsys, "club.json") == [1600, 1606, 22, 2]


def test_an_update_is_announced_and_can_be_declined(capsys, tmp_path):
    (tmp_path / "again").write_bytes((tmp_path / "autumn").read_bytes())
    main(["club", "autumn", "again"])
    assert "--answer again:1:to=new" in capsys.readouterr().out
    assert mia(capsys, "autumn", "again", "--answer", "again:1:to=new")[3] == 2


@pytest.mark.parametrize(
    "words",
    [
        ("autumn", "--save", "autumn"),
        ("autumn", "--players", "list", "--csv", "list"),
        ("club.json", "--csv", "club.json"),
        ("autumn", "--save", "club.json"),
    ],
)
def test_no_input_and_no_other_club_is_overwritten(words, tmp_path, capsys):
    main(["club", "winter", "--save", "club.json"])
    before = (tmp_path / words[-1]).read_bytes()
    with pytest.raises(SystemExit):
        main(["club", *words])
    assert words[-1] in capsys.readouterr().err
    assert (tmp_path / words[-1]).read_bytes() == before


def test_names_stay_text_in_the_csv(tmp_path):
    main(["club", "autumn", "--csv", "out.csv"])
    assert "\n'=Gast autumn;1750;1730;" in (tmp_path / "out.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(("day", "old"), [("2026-09-01", 1700), ("2026-12-20", 1600)])
def test_a_list_holds_from_its_date(capsys, tmp_path, day, old):
    (tmp_path / "list").write_text("Spielername;DWZ;Geburtsjahr\nAdler, Mia;1700-20;1980\n")
    assert mia(capsys, "autumn", "--players", "list", "--list-date", day)[0] == old


def test_a_list_alone_says_why_the_table_is_empty(capsys, tmp_path):
    (tmp_path / "present").write_text("Nr;Name;Jahrgang\n1;Adler, Mia;1980\n2;Zander, Zoe;2012")
    for name in ("list", "present"):
        assert main(["club", name]) == 0
        assert "Name an event or a saved club too" in capsys.readouterr().out


def test_a_file_that_cannot_be_written_is_named_and_not_its_draft(capsys, tmp_path):
    with pytest.raises(SystemExit):
        main(["club", "autumn", "--save", "nowhere/club.json"])
    assert f"{tmp_path / 'nowhere/club.json'}: " in capsys.readouterr().err


def test_an_assumed_end_is_told_once(capsys, tmp_path):
    (tmp_path / "duel.csv").write_text("Nr;Name;DWZ;1;2\n1;Adler;1750;*;0\n2;Brandt;1600;1;*")
    assert main(["club", "duel.csv"]) == 0
    assert capsys.readouterr().out.count("today") == 1


def test_a_list_tells_namesakes_apart_from_one_event_to_the_next(capsys, tmp_path):
    (tmp_path / "roths").write_text(
        "ID;Spielername;DWZ;Geburtsjahr\n"
        "10100201;Roth, Uwe;1800-20;1965\n10100202;Roth, Uwe;1300-3;2011\n"
    )
    told = {"born": 2011}, {"born": 1965}, {"dwz": 1800}
    for month, details in enumerate(told, 9):
        roth = Player("1", "Roth, Uwe", dwz_unknown="dwz" not in details, **details)
        players = roth, Player("2", f"Gast, {'ABC'[month - 9] * 5}", 1800)
        event = Tournament(players, (Game("1", "2", "½:½"),), date(2026, month, 1), f"T{month}")
        (tmp_path / str(month)).write_text(saved.dumps(event), "utf-8")
    assert main(["club", "9", "10", "11", "--players", "roths", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    roths = [(p["old"], p["games"]) for p in result["people"] if "Roth" in p["name"]]
    assert sorted(roths) == [(1300, 1), (1800, 2)]
    assert not [each for each in result["problems"] if "Roth" in each]


@pytest.mark.parametrize("given", [["list"], ["--players", "list"]])
def test_a_list_with_a_dwz_below_1100_is_asked_about(capsys, tmp_path, given):
    (tmp_path / "list").write_text(
        "Spielername;DWZ;Geburtsjahr\nAdler, Mia;1600-20;1980\nRoth, Paul;940;2015"
    )
    with pytest.raises(SystemExit):
        main(["club", "autumn", *given])
    assert "Roth, Paul (940)" in capsys.readouterr().err
    assert mia(capsys, "autumn", *given, "--answer", "scale=low") == [1600, 1620, 21, 1]


@pytest.mark.parametrize(("choice", "new"), [("yes", 1620), ("no", 1639)])
def test_a_list_may_include_a_saved_event_without_an_end(capsys, tmp_path, choice, new):
    head = "Spielername;Geburtsjahr;Letzte-Auswertung;DWZ;Index\nAdler, Mia;1980"
    (tmp_path / "duel").write_text("Nr;Name;DWZ;1;2\n1;Adler, Mia;1600;*;1\n2;Brandt;1750;0;*")
    (tmp_path / "before").write_text(f"{head};202630;1600;20")
    (tmp_path / "after").write_text(f"{head};202640;1620;21")
    mia(capsys, "duel", "before", "--save", "club.json")
    with pytest.raises(SystemExit):
        main(["club", "club.json", "after"])
    assert "--answer included:" in capsys.readouterr().err
    # From 1620 the win brings 28 * (1 - 0.323).
    assert mia(capsys, "club.json", "after", "--answer", f"included={choice}")[1] == new
    assert mia(capsys, "duel", "after", "--answer", f"included={choice}")[1] == new


def test_a_list_given_again_corrects_its_day(capsys):
    mia(capsys, "autumn", "list", "--list-date", "1.5.2026", "--save", "club.json")
    again = "club.json", "list", "--list-date", "1.9.2026"
    with pytest.raises(SystemExit):
        main(["club", *again])
    assert "--answer day=" in capsys.readouterr().err
    assert mia(capsys, *again, "--answer", "day=new") == [1600, 1620, 21, 1]
