import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pydwz import formats
from pydwz.club.game_tables import cross_table, game_table, progress_table
from pydwz.club.kind import kind_of
from pydwz.club.regulations import choices
from pydwz.club.schedule import round_robin
from pydwz.club.standings import standings
from pydwz.model import Game, Plan, System, Tournament
from pydwz.text import GERMAN, InputError
from tests.club.random_events import all_play_all, field, finished, swiss

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
GACRUX = json.loads(Path(__file__).with_name("gacrux_figures.json").read_text(encoding="utf-8"))


def event(count, *rounds, **changes):
    """A round is written `1-2 1:0, 3- +:-, 4-5`."""
    games = []
    for number, text in enumerate(rounds, 1):
        for pair, *result in map(str.split, text.split(",")):
            white, black = pair.split("-")
            games.append(Game(white, black or None, *result or [None], number))
    return replace(field(count), games=tuple(games), **changes)


def by_id(tournament, **regulations):
    rows = standings(tournament, Plan(**regulations)).rows
    return {int(row.player.id): (row.place, row.points, *row.figures) for row in rows}


def sample(*patterns):
    if not SAMPLES.is_dir():
        pytest.skip("no samples")
    return formats.read_files(*(p for name in patterns for p in SAMPLES.glob(name))).tournament


def test_figures_that_swiss_chess_printed():
    """The Rangliste of kindermaenner/swisschess-wp-plugin: points, Buchh and SoBerg."""
    rounds = (
        "1-5 ½:½, 6-2 1:0, 3-7 1:0, 8-4 0:1, 9- +:-",
        "9-3 0:1, 4-6 1:0, 2-1 0:1, 5-8 1:0, 7- +:-",
        "3-4 ½:½, 1-9 1:0, 7-5 0:1, 6-8 1:0, 2- +:-",
        "4-1 ½:½, 5-3 0:1, 7-6 1:0, 9-2 1:0, 8- +:-",
        "3-1 ½:½, 5-4 ½:½, 9-7 0:1, 8-2 1:0, 6- +:-",
    )
    assert by_id(event(9, *rounds, start=date(2025, 5, 1)), tie_breaks=["BH", "SB"]) == {
        3: (1, 4, 15, 11.5),
        4: (2, 3.5, 15.5, 10.25),
        1: (3, 3.5, 13.5, 8.25),
        5: (4, 3, 16, 8.5),
        7: (5, 3, 15, 8),
        6: (6, 3, 12.5, 6),
        9: (7, 2, 13.5, 3),
        8: (8, 2, 12.5, 3),
        2: (9, 1, 11.5, 1),
    }
    # Since March 2026 his bye is worth 2½ at most, not his own 3.
    assert by_id(event(9, *rounds), tie_breaks=["BH", "SB"])[7] == (5, 3, 14.5, 7.5)


def test_figures_that_chess_results_printed_for_a_round_robin():
    tournament, order = sample("chess-results-round-robin.html"), ["DE", "WIN", "SB", "KS"]
    # The page counts a forfeit as a Swiss of 2024 does. In a round robin FIDE takes it as a game.
    table = by_id(tournament, tie_breaks=order, system="swiss", unplayed="fide-2024")
    assert by_id(tournament, tie_breaks=order) == table | {2: (3, 5, None, 5, 17.5, 2)}
    assert [table[number] for number in range(1, 10)] == [
        (1, 6.5, None, 6, 22, 2.5),
        (3, 5, None, 5, 20, 2),
        (7, 3, None, 3, 8.5, 1),
        (5, 5, None, 4, 15, 1.5),
        (6, 3.5, None, 3, 10.5, 1.5),
        (4, 5, None, 4, 16, 1.5),
        (9, 0, None, 0, 0, 0),
        (8, 2.5, None, 2, 5.5, 0.5),
        (2, 5.5, None, 5, 18, 2.5),
    ]


def test_figures_that_chess_results_printed_for_a_swiss():
    table = by_id(sample("chess-results-swiss.html"), tie_breaks=["DE", "PS"])
    progressive = (
        "10.5 13 14.5 7 10.5 7 8.5 9.5 9.5 7 10.5 7 9.5 0 8.5 13 9 8 8.5 4.5 8 4.5 7 8.5 9.5 7 6 5 "
        "5.5 5 10 3 5.5 4 6.5 4.5 5.5 2.5"
    )
    printed = (
        "4 3 1 20 8 14 12 15 5 24 9 13 6 38 16 2 21 22 7 35 18 29 19 17 11 23 26 27 33 34 10 37 32 "
        "30 25 28 31 36"
    )
    assert [table[n][3] for n in range(1, 39)] == list(map(float, progressive.split()))
    # The page goes on to part those who share a place here.
    places = [table[n][0] for n in range(1, 39)]
    for place, rank in zip(places, map(int, printed.split()), strict=True):
        assert place <= rank < place + places.count(place)


@pytest.mark.parametrize("case", GACRUX["events"], ids=lambda case: case["name"])
def test_figures_of_gacrux(case):
    count = len(case["figures"])
    tournament = event(count, *case["rounds"], start=date.fromisoformat(case["start"]))
    players = [replace(p, dwz=r) for p, r in zip(tournament.players, case["ratings"], strict=True)]
    table = by_id(replace(tournament, players=tuple(players)), tie_breaks=case["order"].split())
    ours = [" ".join(f"{figure or 0:g}" for figure in table[n + 1]) for n in range(count)]
    assert ours == case["figures"]


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_games_and_players_changes_nothing(seed):
    rng = random.Random(seed)
    tournament = swiss(seed, 21, 6) if seed % 2 else all_play_all(seed, 7, 1 + seed % 4 // 2)
    kind = kind_of(tournament)
    assert kind.system == ("swiss" if seed % 2 else "round-robin")
    order = rng.sample(choices(kind), 4)
    mixed = replace(
        tournament,
        games=tuple(rng.sample(tournament.games, len(tournament.games))),
        players=tournament.players[::-1],
    )
    assert by_id(mixed, tie_breaks=order) == by_id(tournament, tie_breaks=order)
    rows = standings(tournament).rows
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert all(row.place == 1 + sum(o.place < row.place for o in rows) for row in rows)


def test_level_players_share_a_place():
    rows = standings(event(4, "1-4 1:0, 2-3 ½:½", "4-3 0:1, 1-2 ½:½", "2-4 1:0, 3-1 ½:½")).rows
    assert [(row.place, row.shared) for row in rows] == [(1, True)] * 3 + [(4, False)]


def test_a_round_that_is_only_paired_changes_nothing():
    played = swiss(1, 15, 4)
    paired = (Game("1", "15", None, 5), Game("2", None, "+:-", 5))
    assert by_id(replace(played, games=played.games + paired)) == by_id(played)


def test_annulled_results_count_for_nobody():
    tournament = event(3, "1-2 1:0", "2-3 1:0", "3-1 1:0")
    assert by_id(tournament, annulled=["3"], tie_breaks=[]) == {1: (1, 1), 2: (2, 0), 3: (None, 0)}


def test_a_tie_break_that_lacks_its_facts_is_passed_over_and_named():
    tournament = all_play_all(1, 5)
    games = tuple(replace(g, round=None, colours_unknown=True) for g in tournament.games)
    players = (replace(tournament.players[0], dwz=None), *tournament.players[1:])
    tournament = replace(tournament, games=games, players=players)
    table = standings(tournament, Plan(tie_breaks=["PS", "BPG", "ARO"]))
    assert {row.figures for row in table.rows} == {(None, None, None)}
    assert len(table.problems) == 3
    assert not standings(tournament, Plan(tie_breaks=["ARO"], unrated_as=1000)).problems


def test_an_event_without_games_or_players():
    assert standings(Tournament(())).records() == []
    for system in System:
        order = choices(kind_of(field(3), system))
        assert {row[0] for row in by_id(field(3), system=system, tie_breaks=order).values()} == {1}


@pytest.mark.parametrize("count", range(3, 13))
@pytest.mark.parametrize("legs", [1, 2])
def test_a_round_robin_is_known_while_it_runs(count, legs):
    running = finished(round_robin(field(count), legs), random.Random(count), until=2)
    kind = kind_of(running)
    assert (kind.system, kind.legs, kind.teams, kind.certain) == ("round-robin", legs, False, True)
    so_far = tuple(game for game in all_play_all(count, count).games if game.round <= 3)
    assert kind_of(replace(running, games=so_far)).system == "round-robin"


def test_no_swiss_is_taken_for_a_cup_or_a_round_robin():
    kinds = {kind_of(swiss(seed, 10 + seed % 30, 2 + seed % 6)).system for seed in range(200)}
    assert kinds == {"swiss"}


def test_a_few_games_are_no_sure_cup():
    assert kind_of(event(4, "1-2 1:0", "1-3 1:0", "1-4 1:0")).system != "cup"
    kind = kind_of(event(4, "1-2 1:0, 3-4 1:0", "1-3 1:0"))
    assert (kind.system, kind.certain) == ("cup", False)


def test_cells():
    tournament = event(5, "1-2 1:0, 3-4 +:-, 5- +:-", "5-1 ½:½, 2-3, 4- ½:-")
    games = [replace(game, tried=game.result == "½:½") for game in tournament.games]
    rules = Plan("swiss", tie_breaks=[])
    table = game_table(standings(replace(tournament, games=tuple(games)), rules))
    shown = {
        row.standing.player.id: [(c.text(GERMAN), c.state) for (c,) in row.cells.values()]
        for row in table.rows
    }
    assert table.by_round and table.columns == (1, 2)
    assert shown == {
        "1": [("5w1", "played"), ("2s½", "tried")],
        "5": [("+", "bye"), ("1w½", "tried")],
        "3": [("4/+", "forfeit"), ("5s", "pending")],
        "4": [("3/−", "forfeit"), ("½", "bye")],
        "2": [("1s0", "played"), ("3w", "pending")],
    }


@pytest.mark.parametrize("layout", [cross_table, progress_table])
def test_every_game_has_two_cells_and_they_add_up(layout):
    tournament = all_play_all(3, 7, legs=2)
    table = layout(standings(tournament))
    everything = []
    for row in table.rows:
        cells = [cell for listed in row.cells.values() for cell in listed]
        assert sum(cell.score.halves for cell in cells) == 2 * row.standing.points
        assert sorted(cell.leg for cell in cells) == [1] * 6 + [2] * 6
        everything += [cell.position for cell in cells]
    assert sorted(everything) == sorted([*range(42)] * 2)
    assert len(json.loads(json.dumps(table.records()))) == 7


def test_regulations_survive_json():
    rules = Plan("cup", ["DE", "BH-C1"], "fide-2024", ["7"], 1000, [3, 1, 0], 8, True)
    assert Plan.from_record(json.loads(json.dumps(rules.record()))) == rules


@pytest.mark.parametrize(
    "record",
    [
        {"system": "x"},
        {"tie_breaks": ["GP"]},
        {"match_points": [1, 2, 0]},
        {"annulled": 3},
        {"a": 1},
    ],
)
def test_bad_regulations_are_refused(record):
    with pytest.raises(InputError):
        standings(field(3), Plan.from_record(record))
