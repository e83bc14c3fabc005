"""What an event's plan states, what is assumed, and what is still owed."""

import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz import formats
from pydwz.club import Club
from pydwz.club.edits.plan import edit_plan, with_annulment, with_penalty
from pydwz.club.kind import kind_of
from pydwz.club.line_up import line_up
from pydwz.club.matches import matches
from pydwz.club.owed import is_running, owed, with_all_listed, with_withdrawal
from pydwz.club.schedule import berger, round_robin, withdraw
from pydwz.club.standings import standings
from pydwz.club.storage.version_1 import upgraded_event
from pydwz.club.team_table import team_table
from pydwz.forecast import forecast
from pydwz.forecast.form import RATINGS_ONLY
from pydwz.formats import saved
from pydwz.model import Fixture, Game, Plan, Player, Tournament
from pydwz.text import InputError

CASES = Path(__file__).with_name("plan")
TODAY = date(2026, 12, 1)
BERGER = formats.read((CASES / "berger-4-of-7.csv").read_text("utf-8")).tournament


def players(count):
    return tuple(Player(str(number), dwz=1500) for number in range(1, count + 1))


def test_an_old_file_that_lacks_rounds_stays_under_the_rules_of_its_games():
    def until(day):
        return replace(BERGER, games=tuple(replace(g, date=day) for g in BERGER.games), end=day)

    assert is_running(until(date(2026, 7, 1)), TODAY)
    assert not is_running(old := until(date(2026, 4, 1)), TODAY)
    assert is_running(replace(old, plan=Plan(system="round-robin")), TODAY)


def berger_rounds(count, rounds):
    games = (
        Game(str(white), str(black), "½:½", round_)
        for round_, pairs in enumerate(berger(count)[:rounds], 1)
        for white, black in pairs
    )
    return Tournament(players(count), tuple(games))


def scored_league(rounds, teams=6):
    """A list of results, in which the lower number always wins 3:1."""
    fixtures = tuple(
        Fixture(f"T{a}", f"T{b}", n, date(2026, 9, n), (6, 2) if a < b else (2, 6))
        for n, pairs in enumerate(berger(teams)[:rounds], 1)
        for a, b in pairs
    )
    return Tournament((), fixtures=fixtures, end=date(2026, 9, rounds))


def test_four_berger_rounds_of_seven_owe_twelve_games():
    due = owed(BERGER)
    assert (due.kind.system, due.kind.certain, due.unlisted_count) == ("round-robin", True, 12)
    result = forecast(BERGER, TODAY, runs=40_000)
    first = {placing.name: placing.places[0] for placing in result.placings}
    assert first["Adler, Hans"] == pytest.approx(0.44, abs=0.015)
    assert first["Fuchs, Mia"] == pytest.approx(0.09, abs=0.015)
    assert [contest.fixture.round for contest in result.contests] == [None] * 12


@pytest.mark.parametrize("count", range(7, 21))
@pytest.mark.parametrize("rounds", [3, 4])
def test_berger_rounds_are_known_in_any_order_and_with_a_game_missing(count, rounds):
    event, rng = berger_rounds(count, rounds), random.Random(count)
    shuffled = rng.sample(event.players, count), rng.sample(event.games, len(event.games))
    event = Tournament(tuple(shuffled[0]), tuple(shuffled[1][1:]))
    assert (kind_of(event).system, kind_of(event).certain) == ("round-robin", True)
    assert owed(event).unlisted_count == count * (count - 1) // 2 - len(event.games)
    unknown = (Game(*sorted((g.white, g.black)), g.result, g.round) for g in event.games)
    assert kind_of(replace(event, games=tuple(unknown))).system == "round-robin"


def test_a_schedule_goes_on_as_its_berger_rounds_began():
    last = {
        frozenset(BERGER.by_id[id_].name[0] for id_ in (game.white, game.black))
        for game in round_robin(BERGER).games
        if game.round == 7
    }
    # The handbook's round 7 for eight: 4-8, 5-3, 6-2, 7-1.
    assert last == set(map(frozenset, ["DH", "EC", "FB", "GA"]))


def test_what_is_stated_goes_before_what_the_games_suggest():
    def due(**items):
        return owed(replace(BERGER, plan=Plan(**items)))

    assert (due(system="swiss").unlisted_count, due(system="swiss").unpaired_rounds) == (0, None)
    assert (due(rounds=5).kind.system, due(rounds=5).unpaired_rounds) == ("swiss", 1)
    assert due(legs=2).unlisted_count == due(rounds=14).unlisted_count == 56 - 16
    assert len(due(legs=2).unlisted()) == 40
    assert owed(withdraw(BERGER, BERGER.players[0].id)).unlisted_count == 9
    assert due(annulled=[BERGER.players[0].id]).unlisted_count == 9


def test_owed_pairings_are_listed_without_a_round():
    listed = with_all_listed(BERGER)
    assert [game.round for game in listed.games[16:]] == [None] * 12
    assert (len(owed(listed).open), owed(listed).unlisted_count) == (12, 0)
    assert with_all_listed(listed) == listed


def test_a_typed_game_or_match_fills_the_owed_one():
    club, id_ = clubs.add_event(Club(), with_all_listed(BERGER))
    due = club.event(id_).tournament.games[-1]
    game = Game(due.black, due.white, "1:0", 5)
    for edited in (clubs.add_game(club, id_, game), clubs.pair_round(club, id_, 5, [game])):
        assert len(edited.event(id_).tournament.games) == 28
    club, id_ = clubs.add_event(Club(), with_all_listed(scored_league(3)))
    due = club.event(id_).tournament.fixtures[-1]
    fixtures = (
        clubs.add_fixture(club, id_, Fixture(due.away, due.home, 4)).event(id_).tournament.fixtures
    )
    assert len(fixtures) == 15 and due not in fixtures


def test_the_last_games_day_is_not_the_end():
    league = scored_league(3)
    assert league.stated_end is None and is_running(league, TODAY)
    assert not is_running(scored_league(5), TODAY)
    assert is_running(replace(scored_league(5), plan=Plan(legs=2)), TODAY)
    assert not is_running(replace(league, plan=Plan(end_stated=True)), TODAY)
    assert not is_running(replace(league, end=date(2026, 10, 1)), TODAY)
    assert is_running(replace(scored_league(5), end=date(2027, 4, 1)), TODAY)


def test_a_guess_or_an_extract_keeps_no_event_running():
    league, day = scored_league(5), date(2026, 9, 5)
    ours = tuple(f for f in league.fixtures if "T1" in (f.home, f.away))
    assert not is_running(replace(league, fixtures=ours), TODAY)
    evening = berger_rounds(6, 1)
    evening = replace(evening, games=tuple(replace(g, date=day) for g in evening.games), end=day)
    assert not is_running(evening, TODAY)
    assert is_running(replace(evening, plan=Plan("round-robin")), TODAY)
    assert is_running(replace(evening, plan=Plan("swiss", rounds=3)), TODAY)


def test_an_undated_event_ends_when_its_stated_length_is_played():
    whole = berger_rounds(4, 3)
    assert is_running(whole, TODAY) and not is_running(replace(whole, plan=Plan(legs=1)), TODAY)
    games = Game("1", "4", "1:0", 1), Game("2", "3", "1:0", 1), Game("1", "2", "0:1", 2)
    for count, running in ((2, True), (3, False)):
        cup = Tournament(players(4), games[:count], plan=Plan("cup"))
        assert is_running(cup, TODAY) is running


def test_a_level_tie_adds_no_round_to_a_cup():
    games = Game("1", "4", "1:0", 1), Game("2", "3", "½:½", 1)
    assert owed(Tournament(players(4), games, plan=Plan("cup"))).unpaired_rounds == 1


def test_an_assumed_end_follows_the_games_and_a_stated_one_stays():
    league = scored_league(3)
    club, id_ = clubs.add_event(Club(), league, source=league)
    moved = clubs.date_round(club, id_, 3, date(2026, 10, 9)).event(id_)
    assert moved.tournament.end == date(2026, 10, 9) and moved.running(TODAY)
    club = clubs.edit_event(club, id_, end=date(2026, 10, 9))
    assert not clubs.date_round(club, id_, 3, date(2026, 10, 9)).event(id_).running(TODAY)


@pytest.mark.parametrize(
    ("results", "current", "postponed"),
    [
        ("... ... ... ...", 1, 0),
        ("xx. ... ... ...", 1, 0),
        ("xxx ... ... ...", 2, 0),
        ("xx. x.. ... ...", 2, 1),
        ("xx. xxx ... ...", 3, 1),
        ("xxx ... xxx ...", 4, 3),
        ("xxx ... ... x..", 2, 0),
        ("x.x xxx xxx xxx", 4, 1),
    ],
)
def test_the_current_round(results, current, postponed):
    event = berger_rounds(6, 4)
    marks = zip(event.games, results.replace(" ", ""), strict=True)
    games = tuple(game if mark == "x" else replace(game, result=None) for game, mark in marks)
    due = owed(replace(event, games=games))
    assert (due.current_round, len(due.postponed)) == (current, postponed)


def test_a_game_put_off_beyond_the_next_round_is_postponed_at_once():
    first, *others = (replace(g, date=date(2026, 9, g.round)) for g in berger_rounds(6, 2).games)
    others = [replace(game, result=None) if game.round == 2 else game for game in others]
    games = replace(first, result=None, date=date(2026, 9, 20)), *others
    assert owed(Tournament(players(6), games)).current_round == 2


def test_moving_a_game_removes_no_pairing():
    club, id_ = clubs.add_event(Club(), round_robin(Tournament(players(4))))
    game = club.event(id_).tournament.games[0]
    with pytest.raises(InputError, match="Round 2 already has 4 – 3"):
        clubs.edit_game(club, id_, game, round=2)
    for round_ in (4, None):
        assert len(clubs.edit_game(club, id_, game, round=round_).event(id_).tournament.games) == 6


def test_scoring_and_penalties_count_in_the_table_and_the_forecast():
    games = Game("1", "2", "½:½", 1), Game("3", "4", "+:-", 1), Game("5", None, "+:-", 1)
    plan = Plan("swiss", game_points=(3, 2, 1), bye_points=2.5, penalties={"1": 4})
    event = Tournament(players(5), (*games, Game("1", "3", None, 2)), plan=plan)
    table = {row.player.id: (row.points, row.wins, row.draws) for row in standings(event).rows}
    assert table == {
        "3": (3, 1, 0),
        "5": (2.5, 0, 0),
        "2": (2, 0, 1),
        "4": (0, 0, 0),
        "1": (-2, 0, 1),
    }
    result = forecast(event, TODAY, runs=100, fixed={Fixture("1", "3", 2): "win"})
    ends = [(placing.id, placing.expected_points, placing.best) for placing in result.placings]
    assert [end[:2] for end in ends] == [("3", 4), ("5", 2.5), ("2", 2), ("1", 1), ("4", 0)]
    assert [placing.worst for placing in result.placings] == [1, 2, 3, 4, 5]
    assert standings(event, Plan(game_points=(1, 0.5, 0))).rows[0].points == 2.5


def test_matches_with_a_score_count_until_their_boards_take_over():
    league = replace(scored_league(1, teams=4), players=players(8))
    fixture, ids = league.fixtures[0], [player.id for player in league.players]

    def points(event):
        return {row.team: (row.match_points, row.board_points) for row in team_table(event).rows}

    expected = {"T1": (2, 3), "T2": (2, 3), "T3": (0, 1), "T4": (0, 1)}
    assert points(league) == expected
    league = line_up(league, fixture, ids[:4], ids[4:])
    drawn = [replace(game, result="½:½") for game in league.games]
    assert points(replace(league, games=(*drawn[:3], league.games[3]))) == expected
    assert points(replace(league, games=tuple(drawn[:1]))) == expected
    whole = replace(league, games=tuple(drawn))
    assert points(whole) == expected | {"T1": (1, 2), "T4": (1, 2)}
    assert "T1 – T4 is reported as 3:1" in str(*team_table(whole).problems)


def test_the_berlin_count_is_passed_over_only_where_it_needs_missing_boards():
    assert not team_table(scored_league(2)).problems
    level = Tournament((), fixtures=(Fixture("A", "B", 1, score=(4, 4)),))
    assert [row.place for row in team_table(level).rows] == [1, 1]
    assert "not every match has its boards" in str(*team_table(level).problems)


def test_a_forecast_counts_scores_and_penalties_and_says_what_it_lacks():
    plan = Plan(match_points=(3, 2, 1), penalties={"T1": 9}, board_penalties={"T2": 1})
    result = forecast(replace(scored_league(4), plan=plan), TODAY, runs=2000, model=RATINGS_ONLY)
    by_team = {placing.id: placing for placing in result.placings}
    assert len(result.contests) == 3 and by_team["T1"].points == 4 * 3 - 9
    assert by_team["T1"].expected_points == pytest.approx(5, abs=0.1)
    assert by_team["T1"].places[0] == 0 and by_team["T1"].best > 3
    assert any("Matches without their boards: 12" in str(each) for each in result.problems)


def test_one_line_up_alone_books_nothing():
    fixture = Fixture("A", "B", 1)
    event = Tournament(players(4), fixtures=(fixture,), plan=Plan(boards=2))
    for nobody in ([], [None, None]):
        half = line_up(event, fixture, ["1", "2"], nobody)
        (match,) = matches(half)
        assert (match.points, match.begun, [b.home for b in match.boards]) == (
            (0, 0),
            False,
            [*"12"],
        )
        assert 0.2 < forecast(half, TODAY, runs=500).contests[0].win < 0.6
    assert matches(line_up(half, fixture, ["1", "2"], ["3", None]))[0].points == (1, 0)


def test_a_renamed_team_keeps_its_part_of_the_plan():
    club, id_ = clubs.add_event(Club(), scored_league(2))
    club = with_penalty(with_annulment(club, id_, "T1", True), id_, "T1", 2, 0.5)
    plan = clubs.rename_team(club, id_, "T1", "Ulm").event(id_).tournament.plan
    assert plan == Plan(annulled=["Ulm"], penalties={"Ulm": 2}, board_penalties={"Ulm": 0.5})


def test_only_what_is_stated_is_stored_and_comes_back():
    items = {"legs": 2, "match_points": [3, 2, 1], "penalties": {"T1": 0.5}, "up": 0}
    event = replace(scored_league(1), plan=Plan(**items))
    assert json.loads(saved.dumps(event))["plan"] == items
    assert saved.loads(saved.dumps(event)) == event
    club, id_ = clubs.add_event(Club(), scored_league(1))
    assert clubs.loads(clubs.dumps(edit_plan(club, id_, **items))).event(id_).tournament == event


@pytest.mark.parametrize("name", vars(Plan()))
@pytest.mark.parametrize("value", ["x", -1, 0.3, [[1]], {"1": "x"}, [1, 2], float("nan")])
def test_a_damaged_item_is_refused_by_name(name, value):
    with pytest.raises(InputError) as refused:
        Plan.from_record({name: value})
    assert refused.value.field == name


def format_1_events():
    """As commit 1364516 saved a league and a round robin that were typed into its page."""
    events = clubs.loads((CASES / "format-1.json").read_bytes()).events.values()
    return {event.tournament.name: event for event in events}


def test_the_settings_of_format_1_become_the_plan():
    events = format_1_events()
    league = events["Liga"]
    assert league.tournament.plan == Plan(
        "round-robin",
        ("DE", "GP"),
        None,
        ("Ehingen",),
        None,
        (3, 1, 0),
        4,
        True,
        legs=2,
        up=0,
        down=2,
    )
    assert league.settings == {"forecast": {"focus": "Ulm"}}
    assert (events["VM"].tournament.plan, events["VM"].settings) == (Plan("round-robin"), {})
    assert all(upgraded_event(event) is event for event in events.values())


def test_an_end_that_was_typed_in_format_1_is_stated():
    event, rules = format_1_events()["Liga"], {"regulations": {"boards": 4}}
    typed = replace(event, tournament=scored_league(3), settings=rules)
    assert not upgraded_event(typed).running(TODAY)
    assert upgraded_event(replace(typed, source=typed.tournament)).running(TODAY)


def test_what_is_damaged_in_format_1_stays_a_setting():
    event = format_1_events()["VM"]
    damaged = {"regulations": {"boards": "x", "odd": 1}, "forecast": [3]}
    stored = {"boards": "x", "odd": 1, "unrated_as": 900, "match_points": [2, 1, 0]}
    moved = upgraded_event(replace(event, settings=damaged | {"regulations": stored}))
    assert moved.settings == damaged and upgraded_event(moved) is moved
    assert moved.tournament.plan == Plan("round-robin", unrated_as=900)


def after_round_one(count):
    event = round_robin(Tournament(players(count), plan=Plan("round-robin", legs=1)))
    games = (replace(game, result="1:0") if game.round == 1 else game for game in event.games)
    return replace(event, games=tuple(games))


@pytest.mark.parametrize("count", [4, 5, 8])
def test_the_forfeits_of_a_withdrawal_do_not_move_the_round(count):
    due = owed(withdraw(after_round_one(count), "3"))
    assert (due.current_round, due.postponed) == (2, [])


def test_a_late_entrant_after_a_withdrawal_is_worked_in_and_wins_by_forfeit():
    event = withdraw(after_round_one(8), "3")
    event = round_robin(replace(event, players=players(9)))
    assert len(event.games) == 36 and max(game.round for game in event.games) <= 12
    later = [g for g in event.games if "3" in (g.white, g.black) and g.round > 1]
    assert [g.result[:: 1 if g.white == "3" else -1] for g in later] == ["-:+"] * 7


def test_the_open_games_of_somebody_struck_out_are_not_awaited():
    event = berger_rounds(4, 3)
    games = (replace(g, result=None) if "4" in (g.white, g.black) else g for g in event.games)
    event = replace(event, games=tuple(games), plan=Plan(legs=1))
    assert is_running(event, TODAY)
    assert not is_running(replace(event, plan=Plan(legs=1, annulled=["4"])), TODAY)


@pytest.mark.parametrize("ours", [{"T1"}, {"T1", "T2"}])
def test_a_league_of_which_only_our_matches_are_reported_ends_with_them(ours):
    league = scored_league(7, teams=8)

    def reported(rounds):
        fixtures = (
            f if ours & {f.home, f.away} and f.round <= rounds else replace(f, score=None)
            for f in league.fixtures
        )
        return replace(league, fixtures=tuple(fixtures))

    assert is_running(reported(6), TODAY) and not is_running(reported(7), TODAY)
    assert is_running(replace(reported(7), plan=Plan(legs=2)), TODAY)


@pytest.mark.parametrize("teams", [3, 4, 8])
def test_one_postponed_match_keeps_a_league_running(teams):
    first, *others = (league := scored_league(teams - 1 + teams % 2, teams)).fixtures
    assert is_running(replace(league, fixtures=(replace(first, score=None), *others)), TODAY)


def test_a_typed_event_with_dated_rounds_ends_with_its_last_game():
    club, id_ = clubs.add_event(Club(), after_round_one(4))
    for round_ in (1, 2, 3):
        club = clubs.date_round(club, id_, round_, date(2026, 10, round_))
    for game in club.event(id_).tournament.games[2:]:
        assert club.event(id_).tournament.end is None
        club = clubs.edit_game(club, id_, game, result="1:0")
    assert club.ratings(date(2027, 1, 4)).events[id_].end == date(2026, 10, 3)


def test_those_whom_he_has_not_met_yet_win_when_he_withdraws():
    event = with_withdrawal(berger_rounds(8, 4), "1")
    points = {row.player.id: row.points for row in standings(event).rows}
    # In the handbook's table, 1 meets 5, 6 and 7 in rounds 5 to 7.
    assert points == dict.fromkeys("12348", 2) | dict.fromkeys("567", 3)
    assert (owed(event).unlisted_count, owed(event).current_round) == (9, 4)
