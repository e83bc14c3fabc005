"""A Swiss as edits of the club's record."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from pydwz import club as clubs
from pydwz import formats
from pydwz.club import Figure
from pydwz.club.edits import swiss
from pydwz.club.edits.swiss import Attendance
from pydwz.club.owed import owed
from pydwz.club.standings import standings
from pydwz.club.swiss.next_round import NoPairingError, next_round
from pydwz.club.swiss.trf import trf
from pydwz.model import Game, Player, Tournament
from pydwz.notation.account import QuestionError
from pydwz.text import InputError
from tests.club.random_edits import preview
from tests.club.swiss.directing import (
    TODAY,
    created,
    field,
    gacrux,
    member,
    name,
    of,
    paired,
    scored,
    seats,
)


def refused(edit, *arguments, **options):
    with pytest.raises(InputError) as caught:
        edit(*arguments, **options)
    return caught.value.field


def test_round_one_sets_the_upper_half_against_the_lower_with_colours_alternating():
    club, event = created([1500, 1900, None, 1700, 1600, 1800, 1400])
    assert list(of(club, event).by_id) == list("2645173")
    assert seats(paired(club, event), event, 1) == [("2", "5"), ("1", "6"), ("4", "7"), ("3", None)]
    assert seats(paired(club, event, top_has_white=False), event, 1)[0] == ("5", "2")


def test_start_ranks_stay_when_a_rating_changes_and_a_late_entrant_is_slotted_in():
    club, event = field(4)
    club = scored(paired(club, event), event)
    club = clubs.set_figure(club, club.events[event].people["4"], Figure(1945, 30))
    club, person = member(club, "Spät, Sara", 1970)
    club, late = swiss.add_entrant(club, event, TODAY, person)
    assert swiss.add_entrant(club, event, TODAY, person) == (club, late)
    club = clubs.set_figure(club, club.events[event].people["4"], Figure(2300, 30))
    assert list(of(club, event).by_id) == ["1", "2", late, "3", "4"]
    club = swiss.set_attendance(club, event, 1, late, Attendance.HALF_POINT_BYE)
    assert {r.player.id: r.points for r in standings(of(club, event)).rows}[late] == 0.5
    assert refused(swiss.set_start_ranks, club, event, "1234") == "players"


def test_only_those_who_are_here_are_paired_and_a_later_bye_does_not_count_yet():
    club, event = field(7)
    club = swiss.set_attendance(club, event, 1, "2", Attendance.HALF_POINT_BYE)
    club = swiss.set_attendance(club, event, 3, "1", Attendance.HALF_POINT_BYE)
    club = swiss.set_present(club, event, 1, {"1", "3", "4", "6"})
    club = scored(paired(club, event), event)
    assert seats(club, event, 1)[:2] == [("1", "4"), ("6", "3")]
    points = {row.player.id: row.points for row in standings(of(club, event)).rows}
    assert points == {"1": 1, "6": 1, "2": 0.5, "3": 0, "4": 0, "5": 0, "7": 0}
    assert owed(of(club, event)).unpaired_rounds == 4
    assert set(swiss.attendance(of(club, event), 2).values()) == {Attendance.HERE}
    assert refused(swiss.set_attendance, club, event, 1, "1", Attendance.ABSENT) == "round"
    assert refused(swiss.set_attendance, club, event, 6, "1", Attendance.ABSENT) == "round"


def test_a_double_tap_pairs_once_and_takes_back_once():
    club, event = field(6)
    first = scored(paired(club, event), event)
    asked = swiss.set_attendance(first, event, 2, "3", Attendance.HALF_POINT_BYE)
    second = paired(asked, event)
    assert swiss.pair_swiss_round(second, event, 2) == (second, None)
    assert refused(swiss.pair_swiss_round, second, event, 4) == "round"
    assert refused(swiss.take_back_round, second, event, 1) == "round"
    back = swiss.take_back_round(second, event, 2)
    assert back == asked == swiss.take_back_round(back, event, 2)
    assert paired(back, event) == second
    assert refused(swiss.take_back_round, first, event, 1) == "results"
    assert swiss.take_back_round(first, event, 1, results=True) == club


def test_a_postponed_game_is_confirmed_once_and_counts_as_drawn():
    club, event = field(10)
    club = paired(club, event)
    top = of(club, event).games[0]
    drawn = scored(club, event, lambda game: "½:½" if game == top else "1:0")
    club = scored(club, event, lambda game: None if game == top else "1:0")
    club = clubs.try_result(club, event, top, "0:1")
    assert refused(paired, club, event) == "postponed"
    club = paired(club, event, postponed=True)
    assert seats(club, event, 2) == seats(paired(drawn, event), event, 2)
    assert of(club, event).games[0].is_open
    assert seats(paired(scored(club, event), event), event, 3)


def test_two_who_met_by_forfeit_may_meet_again():
    club, event = field(2)
    club = scored(paired(club, event), event, lambda game: "+:-")
    assert seats(paired(club, event), event, 2) == [("1", "2")]


def test_who_withdraws_forfeits_and_is_paired_no_more_until_he_returns():
    club, event = field(6)
    club = swiss.set_attendance(paired(club, event), event, 3, "4", Attendance.HALF_POINT_BYE)
    club = scored(swiss.withdraw_entrant(club, event, "4"), event)
    assert of(club, event).games_of["4"] == [Game("1", "4", "+:-", 1, board=1)]
    assert not any("4" in pair for pair in seats(paired(club, event), event, 2))
    club = swiss.readmit_entrant(club, event, "4")
    assert any("4" in pair for pair in seats(paired(club, event), event, 2))


def test_swapping_exchanges_seats_and_loses_no_result():
    club, event = field(6)
    club = paired(swiss.set_attendance(club, event, 1, "6", Attendance.HALF_POINT_BYE), event)

    def after(one, other):
        games = of(swiss.swap_players(club, event, 1, one, other), event).games
        return {f"{g.white}{g.black or g.result}" for g in games}

    assert after("1", "1") == {"13", "42", "5+:-", "6½:-"}
    assert after("1", "3") == {"31", "42", "5+:-", "6½:-"}
    assert after("3", "4") == {"14", "32", "5+:-", "6½:-"}
    assert after("2", "5") == {"13", "45", "2+:-", "6½:-"}
    assert after("1", "6") == {"63", "42", "5+:-", "1-:-"}
    assert refused(swiss.swap_players, scored(club, event), event, 1, "1", "5") == "player"


def test_a_field_without_a_legal_pairing_is_told_so_and_can_go_on():
    club, event = field(4)
    for _ in range(3):
        club = scored(paired(club, event), event)
    with pytest.raises(NoPairingError, match=r"Round 4 has no legal pairing.*after round 3"):
        paired(club, event)
    again, result = swiss.pair_swiss_round(club, event, 4, rematches=True)
    assert {pair[::-1] for pair in seats(again, event, 4)} == set(seats(club, event, 1))
    assert len(swiss.rematches_in(of(again, event), 4)) == 2
    assert "They meet again" in str(result.remarks[-1])
    ended = clubs.edit_plan(club, event, rounds=3)
    assert owed(of(ended, event)).is_complete and refused(paired, ended, event) == "rounds"


@pytest.mark.parametrize(
    ("games", "message"),
    [
        ([Game("a", "b", "1:0")], "has no round"),
        ([Game("a", "b", "1:0", 1), Game("c", "a", "1:0", 1)], "a is in round 1 twice"),
        ([Game("a", "b", "1:0", 1, white_team="A", black_team="B")], "not for teams"),
        ([Game("a", None, "-:-", 1), Game("b", None, "½:-", 1)], "Fewer than two"),
    ],
)
def test_what_cannot_be_paired_is_named(games, message):
    with pytest.raises(InputError, match=message):
        next_round(Tournament(tuple(map(Player, "abc")), tuple(games)))


def content(club, event):
    return of(club, event).players, set(of(club, event).games), of(club, event).plan


def joined(one, other, event):
    result = preview(one, other).result
    assert content(result, event) == content(preview(other, one).result, event)
    return result


def test_two_devices_join_their_parts_of_an_evening():
    club, event = field(6)
    club = paired(club, event)
    desk = swiss.set_attendance(scored(club, event), event, 2, "2", Attendance.ABSENT)
    door, late = swiss.add_entrant(club, event, TODAY, name="Spät, Sara", dwz=1970)
    door = swiss.set_attendance(door, event, 2, "5", Attendance.HALF_POINT_BYE)
    both = joined(desk, door, event)
    assert list(of(both, event).by_id) == ["1", "2", late, "3", "4", "5", "6"]
    assert next_round(of(both, event)).games[-1].black is None
    second = joined(paired(both, event), paired(both, event), event)
    assert content(second, event) == content(paired(both, event), event)
    anew = swiss.take_back_round(second, event, 2)
    anew = paired(swiss.set_attendance(anew, event, 2, "2", Attendance.HERE), event)
    assert content(joined(second, anew, event), event) == content(anew, event)


def test_an_absence_on_one_device_and_a_game_on_the_other_are_a_question():
    club, event = field(6)
    away = swiss.set_attendance(club, event, 1, "2", Attendance.ABSENT)
    with pytest.raises(QuestionError):
        joined(away, paired(club, event), event)


@pytest.mark.parametrize("seed", range(40))
def test_whole_events_with_every_incident(seed):
    rng = random.Random(seed)
    rounds = rng.randint(3, 7)
    ratings = [rng.choice([None, *range(1200, 2200, 100)]) for _ in range(rng.randint(3, 15))]
    club, event = created(ratings, rounds)
    if seed % 4 == 0:
        club = clubs.edit_plan(club, event, game_points=(3, 1, 0), bye_points=rng.choice([1, 3]))
    if seed % 5 == 0:
        club = clubs.edit_plan(club, event, penalties={"1": 1})
    by_rules = []
    for round_ in range(1, rounds + 1):
        earlier_copy = club
        club = before_pairing(club, event, round_, rng)
        before = of(club, event)
        here = [i for i, a in swiss.attendance(before, round_).items() if a is Attendance.HERE]
        if len(here) < 2:
            break
        options = {"postponed": True, "top_has_white": seed % 2 == 0}
        try:
            new = paired(club, event, **options)
            assert_legal(before, of(new, event), round_)
            by_rules.append(round_)
        except NoPairingError:
            new = paired(club, event, rematches=True, **options)
        assert of(swiss.take_back_round(new, event, round_), event) == before
        if rng.random() < 0.15:
            new = swiss.swap_players(new, event, round_, *rng.sample(here, 2))
            by_rules = [number for number in by_rules if round_ not in (1, number)]
        games = [g for g in of(new, event).games if g.round == round_ and g not in before.games]
        assert sorted(side for g in games for side in (g.white, g.black) if side) == sorted(here)
        results = ["1:0", "0:1", "½:½"] * 5 + ["+:-", "-:+", "-:-", None]
        club = scored(new, event, lambda game, results=results: rng.choice(results))
        assert content(joined(earlier_copy, club, event), event) == content(club, event)

    assert clubs.loads(clubs.dumps(club)) == club
    whole = club.ratings(TODAY).events[event].with_details()
    for round_ in by_rules:
        assert gacrux(whole, "-c", "-n", str(round_))["check"], round_
    assert told(formats.read(trf(whole)).tournament) == told(whole)


def before_pairing(club, event, round_, rng):
    if round_ > 1 and rng.random() < 0.3:
        club, person = member(club, name(100 + round_), rng.choice([None, 1450, 2300]))
        club, _ = swiss.add_entrant(club, event, TODAY, person)
    for id_ in swiss.attendance(of(club, event), round_):
        has_postponed = any(game.is_open for game in of(club, event).games_of.get(id_, ()))
        if (luck := rng.random()) < 0.03 and not has_postponed:
            club = swiss.withdraw_entrant(club, event, id_)
        elif luck < 0.15:
            state = rng.choice([Attendance.ABSENT, Attendance.HALF_POINT_BYE])
            club = swiss.set_attendance(
                club, event, rng.randint(round_, max(round_, 3)), id_, state
            )
    return club


def assert_legal(before, after, round_):
    """The absolute criteria C1 to C3."""
    assert not swiss.rematches_in(after, round_)
    for game in (g for g in after.games if g.round == round_ and g not in before.games):
        if not game.black:
            assert not any(
                not g.contested and g.result == ("+:-" if g.white == game.white else "-:+")
                for g in before.games_of.get(game.white, ())
            )
        elif round_ < before.plan.rounds and not swiss_was_bent(before):
            for side in (game.white, game.black):
                own = [g for g in after.games_of[side] if g.contested or g.is_open]
                colours = "".join("wb"[g.black == side] for g in own)
                assert colours[-3:] not in ("www", "bbb")


def swiss_was_bent(tournament):
    """Swaps and rematches can leave somebody with a colour too often, and two wishes at once."""
    games = [game for game in tournament.games if game.contested or game.is_open]
    lead = Counter(game.white for game in games)
    lead.subtract(game.black for game in games)
    return any(abs(count) > 2 for count in lead.values())


def told(tournament):
    names = {player.id: player.name for player in tournament.players}
    games = {
        (names[g.white], names.get(g.black), g.result, g.round)
        for g in tournament.games
        if g.black or g.result != "-:-"
    }
    points = {row.player.name: row.points for row in standings(tournament).rows}
    return [(p.name, p.dwz) for p in tournament.players], games, points


def test_the_checker_takes_the_whole_file_and_notices_a_swap():
    club, event = field(12)
    for _ in range(3):
        club = scored(paired(club, event), event)
    club = swiss.set_attendance(
        swiss.withdraw_entrant(club, event, "3"), event, 4, "7", Attendance.ABSENT
    )
    club = clubs.date_round(clubs.edit_event(club, event, start=TODAY, end=TODAY), event, 2, TODAY)
    assert gacrux(of(club, event), "-c")["check"]
    theirs = gacrux(of(club, event), "-p")["pairs"]
    club = paired(club, event)
    assert [(str(white), str(black)) for white, black in theirs] == seats(club, event, 4)[:-1]
    assert gacrux(of(club, event), "-c")["check"]
    one, other = (pair[0] for pair in seats(club, event, 4)[:2])
    swapped = scored(swiss.swap_players(club, event, 4, one, other), event)
    assert not gacrux(of(swapped, event), "-c")["check"]
    read = formats.read(trf(of(club, event)))
    assert not read.problems
    assert {game.date for game in read.tournament.games if game.round == 2} == {TODAY}


def test_a_trf_line_has_fides_columns_whatever_the_name():
    anna = Player("x", "Adler,\nAnna " + "x" * 40, 1750, born=2011, elo=1802, fide_id="24600001")
    games = Game("x", "y", "½:½", 1), Game("y", "x", "1:0", 2, True, under_one_move=True)
    event = Tournament((anna, Player("y", "Bo")), games)
    rows = {row[:8]: row for row in trf(event).splitlines()}
    first = rows["001    1"]
    assert first[14:47] == "Adler, Anna " + "x" * 21
    assert (first[48:52], first[57:68], first[69:73]) == ("1802", "   24600001", "2011")
    assert first[80:] == " 0.5    2     2 w =     2 b L"
    assert rows["GER    1"][48:52] == "1750"
    tried = replace(event, games=(replace(games[0], tried=True),))
    assert formats.read(trf(tried)).tournament.games[0].result is None
