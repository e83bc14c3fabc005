import csv
import gzip
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from pydwz.club.kind import kind_of
from pydwz.club.line_up import line_up
from pydwz.club.team_table import team_table
from pydwz.model import Fixture, Game, Plan, Player, Tournament

LEAGUES = Path(__file__).parents[4] / "shared" / "samples" / "leagues.csv.gz"
RESULTS = {"1": "1:0", "=": "½:½", "0": "0:1", "?": None, "x": "-:-"}


def league(*reports):
    """A report is `AB 1 1=0?`: the teams, the round, and each board as the home team sees it."""
    teams = sorted({*"ABCD", *(team for report in reports for team in report[:2])})
    event = Tournament(tuple(Player(f"{team}{n}") for team in teams for n in range(4)))
    for (home, away), round_, results in map(str.split, reports):
        boards = range(len(results))
        sides = ([f"{team}{n}" for n in boards] for team in (home, away))
        event = line_up(event, Fixture(home, away, int(round_)), *sides)
        games = list(event.games)
        for position, sign in enumerate(results, len(games) - len(results)):
            result = RESULTS[sign]
            if result and games[position].white_team != home:
                result = result[::-1]
            games[position] = replace(games[position], result=result)
        event = replace(event, games=tuple(games))
    return event


def lines(event, **regulations):
    rows = team_table(event, Plan(**regulations)).rows
    return [(row.place, row.team, row.match_points, row.board_points) for row in rows]


def test_three_points_for_a_win_change_the_order():
    event = league("AB 1 1110", "AC 2 0000", "AD 3 0001", "BC 3 1100", "BD 2 1100", "CD 1 1110")
    assert lines(event) == [(1, "C", 5, 9), (2, "D", 3, 6), (3, "B", 2, 5), (4, "A", 2, 4)]
    assert lines(event, match_points=(3, 1, 0))[2:] == [(3, "A", 3, 4), (4, "B", 2, 5)]


def test_the_direct_encounter_and_then_the_higher_boards_decide():
    event = league("AB 1 0001", "BC 2 0001", "AC 3 1110", "AD 2 1110", "BD 3 1110", "CD 1 0001")
    assert lines(event)[:2] == [(1, "B", 4, 7), (2, "A", 4, 7)]
    drawn = team_table(league("AB 1 0=1="))
    assert drawn.matches[0].berlin == (4, 6)
    assert [(row.team, row.place) for row in drawn.rows] == [("B", 1), ("A", 2)]


def test_an_unfinished_match_gives_no_match_points():
    table = team_table(league("AB 1 111?"))
    assert [(r.match_points, r.board_points, r.unfinished) for r in table.rows] == [
        (0, 3, 1),
        (0, 0, 1),
    ]
    assert "open boards: 1" in str(*table.problems)


def test_a_match_with_boards_missing():
    event = league("AB 1 1110", "CD 1 11")
    assert "only 2 of 4 boards" in str(*team_table(event).problems)
    assert lines(event)[1] == (2, "C", 2, 2)
    assert lines(event, boards=4)[1] == (2, "C", 0, 2)


def test_a_win_may_need_more_than_half_of_the_boards():
    assert lines(league("AB 1 110x"))[0] == (1, "A", 2, 2)
    assert lines(league("AB 1 110x"), majority=True) == [(1, "A", 1, 2), (2, "B", 0, 1)]
    assert lines(league("AB 1 xxxx")) == [(1, "A", 0, 0), (1, "B", 0, 0)]


def test_a_drawn_cup_match_goes_by_the_berlin_count():
    event = league("AB 1 1100", "CD 1 0011", "AD 2 0001")
    places = [line[:2] for line in lines(event, system="cup")]
    assert places == [(1, "D"), (2, "A"), (3, "B"), (3, "C")]


@pytest.mark.parametrize(
    ("pairs", "is_cup"),
    [
        ("AB1 CD1 AC2", False),
        ("AB1 AC2 AD3 AE4 AF5", False),
        ("AB1 CD1 EF1 GH1 IJ1 KL1 AC2 EG2", False),
        ("AB1 CD1 EF1 GH1 AC2 EG2", True),
    ],
)
def test_a_cup_needs_winners_who_meet(pairs, is_cup):
    kind = kind_of(league(*(f"{pair[:2]} {pair[2]} 1110" for pair in pairs.split())))
    assert (kind.system == "cup") == is_cup
    assert kind.certain or not is_cup


def test_the_one_match_that_lacks_boards_is_unfinished():
    points = {line[1]: line[2:] for line in lines(league("AB 1 1110", "CD 1 1110", "EF 1 11"))}
    assert (points["A"], points["E"]) == ((2, 3), (0, 2))


def test_matches_follow_from_the_players_teams():
    event = league("AB 1 1110", "CD 1 1=00")
    players = tuple(replace(player, team=player.id[0]) for player in event.players)
    games = tuple(replace(game, white_team="", black_team="") for game in event.games)
    bare = Tournament(players, games)
    assert lines(bare) == lines(event)
    assert not kind_of(replace(bare, games=(*games, Game("A1", "A2", "1:0", 2)))).teams


def test_a_team_swiss_counts_a_bye_and_asks_for_one_that_is_missing():
    event = league("AB 1 1110", "CD 1 1110", "AC 2 1110")
    bye = tuple(Game(f"B{n}", None, "½:-", 2, white_team="B") for n in range(4))
    event = replace(event, games=event.games + bye)
    assert lines(event, system="swiss")[2] == (3, "B", 1, 3)
    assert str(*team_table(event, Plan("swiss")).problems).endswith("missing bye: D.")


def real_seasons():
    if not LEAGUES.exists():
        pytest.skip("no samples")
    seasons = defaultdict(list)
    with gzip.open(LEAGUES, "rt", encoding="utf-8") as file:
        for name, *row in list(csv.reader(file, delimiter=";"))[1:]:
            seasons[name].append(row)
    return list(seasons.values())


def check_season(rows):
    games, scores = [], defaultdict(Counter)
    for round_, home, away, board, host, _, guest, _, result in rows:
        teams = {"white_team": home, "black_team": away}
        games.append(
            Game(home + host, away + guest, result, int(round_), board=int(board), **teams)
        )
        for team, sign in zip((home, away), result.split(":"), strict=True):
            scores[home, away, int(round_)][team] += {"1": 1, "+": 1, "½": 0.5}.get(sign, 0)
    counted = defaultdict(lambda: [0, 0])
    for (home, away, _), score in scores.items():
        for own, other in ((home, away), (away, home)):
            counted[own][0] += 1 + (score[own] > score[other]) - (score[own] < score[other])
            counted[own][1] += score[own]
    players = tuple(map(Player, {side for game in games for side in (game.white, game.black)}))
    fixtures = tuple(Fixture(*key) for key in scores)
    table = team_table(Tournament(players, tuple(games), fixtures=fixtures))
    assert table.kind.code == "TR"
    assert {row.team: [row.match_points, row.board_points] for row in table.rows} == counted
    assert [counted[row.team] for row in table.rows] == sorted(counted.values(), reverse=True)


def test_real_seasons_against_a_plain_count():
    for rows in real_seasons():
        check_season(rows)


def test_a_board_that_an_earlier_round_lacks_was_left_empty():
    event = league("AB 1 111", "CD 1 1110", "AC 2 1110", "BD 2 1110")
    assert lines(event)[0] == (1, "A", 4, 6)
