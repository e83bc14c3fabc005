"""A TRF file's scoring, penalties and tie-breaks reach its table, and never its ratings."""

from pathlib import Path

import pytest

from pydwz import formats
from pydwz.club.standings import standings
from pydwz.club.team_table import team_table

CASES = Path(__file__).parents[1] / "club/competition/plan"


def case(name):
    return (CASES / f"{name}.trf").read_text("utf-8")


def row(number, *rounds, name=None):
    head = f"001 {number:4}      {name or f'Spieler {chr(64 + number)}':33} 1700"
    return head.ljust(89) + "".join(f"{cell:>10}" for cell in rounds)


def read(*lines):
    return formats.read("\n".join(("012 Herbst", *lines)) + "\n")


def points(found):
    return {line.player.id: line.points for line in standings(found.tournament).rows}


def remarks(found):
    return " ".join(str(each) for each in found.problems)


THREE = (row(1, "2 w 1", "0000 - U"), row(2, "1 b 0", "3 w +"), row(3, "0000 - F", "2 b -"))
TEAMS = (
    f"310   1 {'Ulm':64}    1    2",
    f"310   2 {'Aalen':64}    3    4",
    *(row(1, "3 w 1"), row(2, "4 b ="), row(3, "1 b 0"), row(4, "2 w =")),
)


def test_a_half_point_for_the_pairings_bye():
    found = formats.read(case("half-point-pairing-bye"))
    assert points(found) == {"1": 1.5, "2": 1, "3": 0.5}
    assert "do not fit" not in remarks(found)


def test_three_points_a_win():
    found = formats.read(case("three-points-a-win"))
    assert points(found) == {"1": 3, "2": 4, "3": 4, "4": 4}
    assert {game.result for game in found.tournament.games} == {"1:0", "½:½", "0:1"}


@pytest.mark.parametrize("name", ["ruler-line", "padded-by-bytes"])
def test_odd_layouts(name):
    event = formats.read(case(name)).tournament
    assert [(p.elo, p.born) for p in event.players] == [(1700, 1980), (1600, 1980)]
    assert (event.name, [game.result for game in event.games]) == ("Herbstturnier", ["1:0"])


@pytest.mark.parametrize("name", ["Bär, Ole", "Brändt, Jörg", "Čížek, Žofie Ála"])
@pytest.mark.parametrize("by_bytes", [False, True])
def test_names_padded_either_way(name, by_bytes):
    line = row(2, "1 b 0", name=name)
    extra = (len(name.encode()) - len(name)) * by_bytes
    player = read(row(1, "2 w 1"), line[: 47 - extra] + line[47:]).tournament.players[1]
    assert (player.name, player.elo) == (name, 1700)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("162  W 3.0    D 2.0    L 1.0    P 2.0", (5, 4, 3)),
        ("162  W 3.0    D 2.0    L 1.0    A 0.5", (6, 4, 3.5)),
        ("XXS WW=2 BW=2 WD=1 BD=1 PAB=1", (3, 2, 2)),
        ("299          -1.5    2    1    3", (0.5, 1, -0.5)),
        ("299 +         0.5", (2, 0.5, 1)),
        ("299 L         0.5    1    2", (2, 1.5, 1)),
    ],
)
def test_points_as_the_file_gives_them(line, expected):
    found = read(line, *THREE)
    assert points(found) == dict(zip("123", expected, strict=True))
    assert "does not follow" not in remarks(found)


@pytest.mark.parametrize(
    "line",
    [
        "162  W 1.0    D 0.4",
        "162  W 0.0",
        "299          -1.0    2    9",
        "299 x",
        "212 BH,PTS",
        "142 5000",
    ],
)
def test_what_the_table_cannot_follow_is_named(line):
    found = read(line, *THREE)
    assert points(found) == {"1": 2, "2": 1, "3": 1}
    assert f'does not follow the line "{" ".join(line.split())}"' in remarks(found)


def test_tie_breaks_system_and_rounds():
    plan = read("202 BH/C1,SB,DE", "142 7", "192 FIDE_DUTCH_2025", *THREE).tournament.plan
    assert (plan.tie_breaks, plan.rounds, plan.system) == (("BH-C1", "SB", "DE"), 7, "swiss")
    found = read("212 PTS,WIN,TPR,SB", "192 BERGER_DOUBLEROUNDROBIN", *THREE)
    plan = found.tournament.plan
    assert (plan.tie_breaks, plan.system, plan.legs) == (("WIN",), "round-robin", 2)
    assert "lacks the tie-break TPR" in remarks(found)
    assert read("202 TPR,SB", *THREE).tournament.plan.tie_breaks is None


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("362 TW 3     TD 2     TL 1", {"Ulm": (3, 1.5), "Aalen": (1, 0.5)}),
        ("299    -2.0  -1.5    1    1", {"Ulm": (0, 0), "Aalen": (0, 0.5)}),
        ("299 L   1.0   1.0    1    2", {"Ulm": (2, 1.5), "Aalen": (1, 1)}),
    ],
)
def test_the_points_of_teams(line, expected):
    rows = team_table(read(line, *TEAMS).tournament).rows
    assert {each.team: (each.match_points, each.board_points) for each in rows} == expected


def test_a_game_under_one_move_is_played_for_tie_breaks_and_not_rated():
    def event(win, loss):
        games = row(1, f"2 w {win}", "3 b 0"), row(2, f"1 b {loss}", "4 w 0")
        others = row(3, "4 w 1", "1 w 1"), row(4, "3 b 0", "2 b 1")
        return read("192 FIDE_DUTCH", "202 BH,WON,BPG", *games, *others).tournament

    def figures(tournament):
        return {line.player.id: line.figures for line in standings(tournament).rows}

    assert figures(event("W", "L")) == figures(event("1", "0")) != figures(event("+", "-"))
    assert sum(game.played for game in event("W", "L").games) == 3
