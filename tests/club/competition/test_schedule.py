import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from pydwz import dwz
from pydwz.club import cup, schedule
from pydwz.club.kind import kind_of
from pydwz.club.line_up import line_up
from pydwz.club.matches import matches
from pydwz.club.standings import standings
from pydwz.model import Fixture, Plan, Player
from pydwz.text import InputError
from tests.club.random_events import field, finished

# The Berger tables of FIDE's handbook, as Chris Fox's chess pages print them.
BERGER = {
    4: "1-4 2-3|4-3 1-2|2-4 3-1",
    6: "1-6 2-5 3-4|6-4 5-3 1-2|2-6 3-1 4-5|6-5 1-4 2-3|3-6 4-2 5-1",
    8: "1-8 2-7 3-6 4-5|8-5 6-4 7-3 1-2|2-8 3-1 4-7 5-6|8-6 7-5 1-4 2-3|3-8 4-2 5-1 6-7|"
    "8-7 1-6 2-5 3-4|4-8 5-3 6-2 7-1",
    10: "1-10 2-9 3-8 4-7 5-6|10-6 7-5 8-4 9-3 1-2|2-10 3-1 4-9 5-8 6-7|10-7 8-6 9-5 1-4 2-3|"
    "3-10 4-2 5-1 6-9 7-8|10-8 9-7 1-6 2-5 3-4|4-10 5-3 6-2 7-1 8-9|10-9 1-8 2-7 3-6 4-5|"
    "5-10 6-4 7-3 8-2 9-1",
}


def assert_complete(event, legs):
    ids = [player.id for player in event.players]
    pairs = Counter(frozenset((game.white, game.black)) for game in event.games)
    assert pairs == dict.fromkeys(map(frozenset, combinations(ids, 2)), legs)
    assert len({(game.white, game.black) for game in event.games}) == len(event.games)
    seats = [(game.round, side) for game in event.games for side in (game.white, game.black)]
    assert len(set(seats)) == len(seats)


def with_newcomer(event):
    return replace(event, players=(*event.players, Player("late")))


@pytest.mark.parametrize("count", BERGER)
def test_the_printed_berger_tables(count):
    rounds = [text.split() for text in BERGER[count].split("|")]
    printed = [[tuple(map(int, pair.split("-"))) for pair in pairs] for pairs in rounds]
    assert schedule.berger(count) == printed
    assert schedule.berger(count - 1) == [pairs[1:] for pairs in printed]


@pytest.mark.parametrize("count", range(5, 21))
def test_two_legs_never_give_a_colour_three_times_running(count):
    event = schedule.round_robin(field(count), legs=2)
    assert_complete(event, 2)
    for player in event.players:
        colours = ["-"] * event.games[-1].round
        for game in event.games:
            if player.id in (game.white, game.black):
                colours[game.round - 1] = "wb"[game.black == player.id]
        assert "www" not in "".join(colours) and "bbb" not in "".join(colours)


@pytest.mark.parametrize("legs", range(2, 5))
@pytest.mark.parametrize("count", range(2, 15))
def test_no_number_of_legs_gives_a_colour_three_times_running(count, legs):
    rounds = schedule.berger(count, legs)
    for number in range(1, count + 1):
        own = [[pair for pair in pairs if number in pair] for pairs in rounds]
        colours = "".join("wb"[pairs[0][1] == number] if pairs else "-" for pairs in own)
        assert "www" not in colours and "bbb" not in colours
    met = Counter(frozenset(pair) for pairs in rounds for pair in pairs)
    assert set(met.values()) == {legs}


@pytest.mark.parametrize("seed", range(150))
def test_late_entrants_and_further_legs_lose_no_result(seed):
    rng = random.Random(seed)
    count, legs = rng.randint(2, 11), rng.randint(1, 2)
    event = finished(schedule.round_robin(field(count), legs), rng, until=rng.randint(0, 2 * count))
    assert schedule.round_robin(event, legs) == event
    legs = rng.randint(legs, 2)
    larger = schedule.round_robin(with_newcomer(event) if seed % 4 else event, legs)
    assert_complete(larger, legs)
    assert {game for game in event.games if game.result} <= set(larger.games)
    assert schedule.round_robin(larger, legs) == larger


def test_a_late_entrant_takes_the_free_place():
    event = finished(schedule.round_robin(field(7)), random.Random(1), until=2)
    larger = schedule.round_robin(with_newcomer(event))
    assert set(event.games) < set(larger.games) and larger.games[-1].round == 7


def test_before_the_first_game_a_late_entrant_gets_a_new_table():
    larger = schedule.round_robin(with_newcomer(schedule.round_robin(field(6))))
    assert set(larger.games) == set(schedule.round_robin(with_newcomer(field(6))).games)


def test_a_withdrawal_keeps_results_and_ratings():
    event = finished(schedule.round_robin(field(6)), random.Random(1), ["½:½"], until=2)
    after = schedule.withdraw(event, "3")
    row = next(row for row in standings(after).rows if row.player.id == "3")
    assert (row.draws, row.losses, row.pending) == (2, 3, 0)
    assert schedule.played_under_half(after, "3")
    before, now = ([r.new for r in dwz.evaluate(e).players.values()] for e in (event, after))
    assert before == now


def test_a_league_and_a_late_team():
    event = schedule.league(field(8), ["A", "B", "C"], legs=2)
    event = line_up(event, event.fixtures[0], ["1"], ["2"])
    larger = schedule.league(event, ["D"], legs=2)
    assert len({(fixture.home, fixture.away) for fixture in larger.fixtures}) == 12
    assert set(event.fixtures) < set(larger.fixtures) and larger.fixtures[-1].round == 6
    assert kind_of(larger).code == "TR"


def test_a_line_up_alternates_colours_and_keeps_results():
    fixture = Fixture("A", "B", 1)
    event = line_up(field(8), fixture, ["1", "2", "3"], ["5", "6", None])
    assert [(g.white, g.black, g.result) for g in event.games] == [
        ("5", "1", None),
        ("2", "6", None),
        (None, "3", "-:+"),
    ]
    event = finished(event, random.Random(1), ["1:0"])
    turned = line_up(event, fixture, ["1", "2", "4"], ["5", "6", "7"], True)
    (match,) = matches(turned)
    shown = [(board["home_score"], board["home_has_white"]) for board in match.records()]
    assert shown == [("0", True), ("1", False), (None, True)]
    with pytest.raises(InputError, match="has a result already"):
        line_up(event, fixture, ["4"], ["5"])
    with pytest.raises(InputError, match="twice"):
        line_up(event, fixture, ["1"], ["1"])


@pytest.mark.parametrize("count", [0, 1, 101])
def test_too_few_or_too_many_are_refused(count):
    with pytest.raises(InputError, match="from 2 to 100"):
        schedule.round_robin(field(count))


def test_the_best_seeds_get_the_byes():
    games = cup.next_round(field(6)).games
    assert [{g.white, g.black} for g in games] == [{"1", None}, {"4", "5"}, {"2", None}, {"3", "6"}]


@pytest.mark.parametrize("count", range(2, 35))
def test_a_cup_runs_to_its_end(count):
    rng = random.Random(count)
    event = field(count)
    while not cup.bracket(event).champion:
        level = [tie for ties in cup.bracket(event).rounds.values() for tie in ties if tie.level]
        for tie in level:
            event = rng.choice([cup.replay, cup.decide])(event, tie.second)
        event = finished(event if level else cup.next_round(event), rng, ["1:0", "0:1", "½:½"])
    bracket = cup.bracket(event)
    assert len(bracket.rounds) == (count - 1).bit_length()
    # Two games do not tell a cup from a round robin under way.
    assert kind_of(event).code == ("SC" if count > 3 else "SR")
    rows = standings(event, Plan("cup") if count == 3 else None).rows
    assert rows[0].player.id == bracket.champion
    assert [row.place for row in rows[:8]] == [1, 2, 3, 3, 5, 5, 5, 5][:count]
    with pytest.raises(InputError, match="decided"):
        cup.next_round(event)


def test_a_draw_holds_up_the_cup_until_it_is_replayed():
    event = finished(cup.next_round(field(3)), random.Random(1), ["½:½"])
    with pytest.raises(InputError, match="No winner yet: Spieler, Nr3 – Spieler, Nr2"):
        cup.next_round(event)
    again = cup.replay(event, "2").games[-1]
    assert (again.white, again.black, again.round, again.leg) == ("2", "3", 1, 2)
    decided = cup.decide(event, "3")
    assert dwz.evaluate(decided).players["3"].games == 1
    final = cup.next_round(decided).games[-1]
    assert (final.white, final.black, final.round) == ("1", "3", 2)


def test_a_game_for_third_place():
    rng = random.Random(1)
    event = field(8)
    for _ in range(3):
        event = finished(cup.next_round(event), rng, ["1:0"])
    third, fourth = (game.black for game in event.games if game.round == 2)
    event = replace(
        event, games=(*event.games, replace(event.games[-1], white=third, black=fourth))
    )
    assert [(r.place, r.player.id) for r in standings(event).rows[2:4]] == [(3, third), (4, fourth)]


def test_somebody_who_never_played_does_not_share_the_cup():
    event = field(5)
    for _ in range(3):
        event = finished(cup.next_round(event), random.Random(1), ["1:0"])
    rows = standings(with_newcomer(event)).rows
    assert (rows[0].shared, rows[-1].player.id, rows[-1].place) == (False, "late", 6)
