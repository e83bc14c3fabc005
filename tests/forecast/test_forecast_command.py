import json

import pytest

from pydwz.cli import main

LEAGUE = """Runde;Heim;Gast;Brett;Heimspieler;DWZ;Gastspieler;DWZ;Ergebnis
1;Aue;Berg;1;Adler;2100;Brandt;1700;1:0
1;Aue;Berg;2;Amsel;2000;Bach;1600;1:0
2;Celle;Aue;1;Claus;1800;Adler;2100;0:1
2;Celle;Aue;2;Cramer;1700;Amsel;2000;½:½
3;Berg;Celle;;;;;;
"""
ROUND_ROBIN = "Nr;Name;DWZ;1;2;3\n1;Adler;1850;*;1;1\n2;Brandt;1700;0;*;\n3;Claus;1700;0;;*"


@pytest.fixture
def printed(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "event.csv").write_text(text, encoding="utf-8")
        assert main(["forecast", str(tmp_path / "event.csv"), "--runs", "2000", *options]) == 0
        return capsys.readouterr().out

    return run


def test_a_league_has_places_for_teams_and_ratings_for_players(printed):
    document = json.loads(printed(LEAGUE, "--json", "--down", "1"))
    teams = {team["name"]: team for team in document["teams"]}
    assert teams["Aue"]["places"] == [1, 0, 0]
    assert 0.5 < teams["Berg"]["down"] == teams["Berg"]["places"][2] < 1
    players = {player["name"]: player for player in document["players"]}
    assert len(set(players["Adler"]["new"])) == 1
    assert players["Claus"]["new"][0] < players["Claus"]["new"][2]
    assert not any("places" in player for player in players.values())


def test_the_text_names_who_goes_up(printed):
    assert "Promoted: Aue 100%\n" in printed(LEAGUE, "--up", "1", "--points", "3,1,0")


def test_the_points_of_an_event_of_players_are_those_of_its_games(printed):
    def points(*options):
        return [
            p["points"] for p in json.loads(printed(ROUND_ROBIN, "--json", *options))["players"]
        ]

    assert points("--points", "2,1,0") == [2 * each for each in points()] != points()


def test_a_round_robin_has_places_for_players_and_repeats_with_its_seed(printed):
    text = printed(ROUND_ROBIN, "--json", "--seed", "7")
    assert text == printed(ROUND_ROBIN, "--json", "--seed", "7") != printed(ROUND_ROBIN, "--json")
    adler, brandt, _ = json.loads(text)["players"]
    assert adler["places"] == [1, 0, 0]
    assert brandt["places"] == pytest.approx([0, 0.5, 0.5], abs=0.04)


def test_the_headings_are_words(printed):
    for text in (LEAGUE, ROUND_ROBIN):
        headings = printed(text).splitlines()[1]
        assert "Expected points" in headings and "_" not in headings
    assert "New DWZ from" in headings


def test_with_its_rounds_a_swiss_is_played_to_the_end(printed):
    names = "Adler", "Brandt", "Claus", "Dorn", "Ernst", "Fuchs", "Graf", "Hahn"
    rows = (f"1;{names[n]};{2000 - 50 * n};{names[n + 4]};{1700 - 50 * n};1:0" for n in range(4))
    text = "\n".join(("Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis", *rows))
    assert "With --rounds" in printed(text, "--system", "swiss")
    assert "forecast of 3 further rounds" in printed(text, "--rounds", "4")
    adler = json.loads(printed(text, "--rounds", "4", "--json"))["players"][0]
    assert (adler["best"], adler["worst"]) == (1, 8)
    assert 1 < adler["final_points"][0] < adler["expected_points"] < adler["final_points"][2] <= 4


def test_an_average_moves_a_league_of_scores(printed):
    def first(*options):
        text = "Runde 1\nSC Aach 1 - SV Bonn 4 4:4\nSK Celle - SF Dorn 2 4:4"
        teams = json.loads(printed(text, "--json", *options))["teams"]
        return next(team["places"][0] for team in teams if team["name"] == "SV Bonn 4")

    assert first("--average", "SV Bonn 4=2000", "--average", "SK Celle=1700") > first() + 0.1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--runs", "0"], "runs"),
        (["--rounds", "0"], "rounds"),
        (["--average", "Aue"], "SC Aach 1=1850"),
        (["--average", "Ulm=1800"], "Ulm"),
        (["--average", "Aue=18000"], "average DWZ"),
        (["--points", "2,1"], "Match points"),
        (["--tie-breaks", "x"], "X"),
    ],
)
def test_bad_options_are_refused_by_name(printed, capsys, options, cause):
    with pytest.raises(SystemExit, match="2"):
        printed(LEAGUE, *options)
    assert cause in capsys.readouterr().err


def test_it_says_which_matches_the_new_ratings_lack(printed):
    whole = json.loads(printed(LEAGUE, "--json"))
    assert not any("new DWZ" in problem for problem in whole["problems"])
    document = json.loads(printed(LEAGUE + "4;Aue;Dorf;;;;;;\n", "--json"))
    lacking = {team["name"]: team["unrated_matches"] for team in document["teams"]}
    assert lacking == {"Aue": 1, "Berg": 1, "Celle": 1, "Dorf": 3}
    assert "not in the new DWZ" in document["problems"][-1]
    assert document["problems"][-1].endswith("Aue 1, Berg 1, Celle 1.")
