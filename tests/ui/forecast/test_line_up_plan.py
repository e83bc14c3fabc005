"""A planned line-up takes substitutes, and becomes the match's."""

import random
import re
from dataclasses import replace
from datetime import date

import pytest

from pydwz.club.edits.events import add_event, change_event
from pydwz.club.edits.games import edit_game
from pydwz.club.matches import matches
from pydwz.club.schedule import league
from pydwz.model import Game, Plan, Player, System, Tournament
from pydwz.text import InputError
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.club.record import RecordActions
from pydwz.ui.club.state import ClubState
from pydwz.ui.events.rounds import fixture_key
from pydwz.ui.kit.store import Store
from tests.forecast.made_up import END, team_league

LEAGUE = team_league(4, boards=4, rounds=1)
# The documented example: 1600-20 beats 1750 and draws with 1600, which gives 1620.
EARLIER = Tournament(
    (
        Player("1", "Brandt, Ben", 1600, 20, 1980),
        Player("2", "Adler, Anna", 1750, 30, 1970),
        Player("3", "Celik, Cem", 1600, 9, 1975),
    ),
    (Game("1", "2", "1:0"), Game("1", "3", "½:½")),
    date(2026, 9, 1),
)


@pytest.fixture
def me(captain):
    me = captain(LEAGUE)
    me.edit(lambda club, _: add_event(club, EARLIER)[0])
    me("speak_of", value="T1")
    me("show_page", page="line-up")
    return me


def club(me):
    return me.events.state.club


def person(me, name):
    (found,) = (each for each in club(me).people.values() if each.name == name)
    return found


def substitute(me, board=3, side="0", **fields):
    me("field_player", side=side, board=board, value="new")
    me("field_substitute", fields=fields)


def match(me, fixture=None):
    fixture = fixture or me.state.plan.contest.fixture
    (found,) = (m for m in matches(club(me).event(me.id).tournament) if m.fixture == fixture)
    return found


def ours(me):
    return tuple(b.home if me.state.plan.at_home else b.away for b in match(me).boards)


def with_a_result(club, event):
    def scored(told):
        return replace(told, games=(*told.games[:-1], replace(told.games[-1], result="1:0")))

    return change_event(club, event, scored)


def test_a_typed_substitute_changes_the_odds_and_writes_nothing(me):
    before, plan = club(me), me.state.plan
    me("use_line_up", side=0)
    points = me.points
    substitute(me, name="Zander, Zoe", dwz="2600-50")
    assert "2600 Zander, Zoe" in me.html
    now, then = (p.odds[0].win if p.at_home else p.odds[0].loss for p in (me.state.plan, plan))
    assert now > then
    assert me.points > points
    assert club(me) is before


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "Zander, Zoe 1800-7 2010"},
        {"name": "Zander, Zoe 1800-7", "dwz": "1800-7", "born": "2010"},
        {"name": "Zander, Zoe Jg. 2010", "dwz": "1800-7"},
    ],
)
def test_figures_after_a_substitutes_name_are_no_part_of_it(me, fields):
    substitute(me, **fields)
    zoe = me.state.substitutes[0].player
    assert (zoe.name, zoe.dwz, zoe.index, zoe.born) == ("Zander, Zoe", 1800, 7, 2010)


@pytest.mark.parametrize("other", [{"dwz": "1500"}, {"born": "2011"}])
def test_two_different_figures_for_a_substitute_are_refused(me, other):
    with pytest.raises(InputError, match="not those in the fields"):
        substitute(me, name="Zander, Zoe 1800-7 2010", **other)


def test_the_odds_say_that_they_take_an_empty_board_as_forfeited(me):
    assert "empty boards forfeited" not in me.html
    me("field_player", side="0", board=2, value="")
    assert "empty boards forfeited" in me.html


def test_opponents_who_are_not_named_yet_have_not_lost(me):
    points = me.points
    me("use_line_up", side=0)
    me("field_player", side="theirs", board=2, value="")
    assert "the opponents are complete" in me.html and "Win " not in me.html
    assert me.points == points


def test_the_plan_becomes_open_boards_with_only_the_substitutes_in_it(me):
    before = club(me)
    substitute(me, name="Kauz, Kim", dwz="1500")
    substitute(me, name="Zander, Zoe", dwz="1800-7", born="2010")
    me("store_line_up", side=0)
    event = club(me).event(me.id)
    assert ours(me) == me.state.plan.ours[0]
    assert [(b.number, b.game.result, b.game.round) for b in match(me).boards] == [
        (number, None, 2) for number in (1, 2, 3, 4)
    ]
    assert [b.home_has_white for b in match(me).boards] == [False, True, False, True]
    zoe = event.players[event.player_of[person(me, "Zander, Zoe").id]]
    assert (zoe.id, zoe.dwz, zoe.index, zoe.born, zoe.team) == (ours(me)[3], 1800, 7, 2010, "T1")
    assert "Kauz, Kim" not in {each.name for each in club(me).people.values()}
    assert "To the round" in me.html

    step = me.events.store.last_step
    me("store_line_up", side=0)
    assert me.events.store.last_step.id == step.id
    me.run(me.events.perform("undo", step=step.id))
    assert (club(me).events, club(me).people) == (before.events, before.people)
    assert "1800 Zander, Zoe" in me.html


@pytest.mark.parametrize("is_picked", [True, False])
def test_a_known_person_starts_from_his_chain(me, is_picked):
    ben, count = person(me, "Brandt, Ben"), len(club(me).people)
    me("field_player", side="0", board=3, value="new")
    assert f'<option value="{ben.id}">' in me.html
    substitute(me, **{"person": ben.id} if is_picked else {"name": "Ben Brandt"})
    assert "1620 Brandt, Ben" in me.html
    me("store_line_up", side=0)
    assert club(me).event(me.id).people[ours(me)[3]] == ben.id
    assert len(club(me).people) == count


@pytest.mark.parametrize("is_he", [True, False])
def test_a_name_that_may_be_a_known_one_is_asked_about(me, is_he):
    ben, plan, typed = (
        person(me, "Brandt, Ben"),
        me.state.plan,
        {"name": "Brandt, B.", "dwz": "1500"},
    )
    substitute(me, **typed)
    assert me.state.plan is plan
    assert "known already?" in me.html
    assert "checked" not in me.html
    answer = next(key for key in me.state.seat.question.choices if (key == ben.id) == is_he)
    me("field_substitute", fields={**typed, "who": answer})
    me("store_line_up", side=0)
    assert (club(me).event(me.id).people[ours(me)[3]] == ben.id) == is_he
    assert not me.events.state.doubts_about()


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "name"),
        ({"name": "Zander, Zoe"}, "dwz"),
        ({"name": "Zander, Zoe", "dwz": "viel"}, "dwz"),
        ({"name": "Zander, Zoe", "dwz": "1500", "born": "3000"}, "born"),
        ({"name": "Zander, Zoe", "person": "somebody"}, "person"),
    ],
)
def test_a_bad_substitute_is_refused_beside_its_field(me, fields, field):
    with pytest.raises(InputError) as refused:
        substitute(me, **fields)
    assert refused.value.field == field
    assert me.state.seat
    assert not me.state.substitutes


def test_nobody_plays_on_both_sides(me):
    substitute(me, name="Brandt, Ben")
    with pytest.raises(InputError, match="fielded twice"):
        substitute(me, side="theirs", name="Brandt, Ben")
    assert len(me.state.substitutes) == 1


def test_an_empty_board_is_not_given_away(me):
    me("field_player", side="0", board=0, value="")
    me("store_line_up", side=0)
    assert ours(me)[0] is None
    assert not match(me).begun


def test_a_result_from_another_tab_is_not_replaced(me):
    me("store_line_up", side=0)
    fixture = me.state.plan.contest.fixture
    substitute(me, name="Zander, Zoe", dwz="1800")

    async def in_another_tab():
        store = await Store(COLLECTION, me.backend).open()
        other = await RecordActions.open(type(me.page)(me.page.say), ClubState(), store)
        await other.edit(lambda club: with_a_result(club, me.id), None)

    plan, state = me.state.plan, me.state
    me.run(in_another_tab())
    state.plan = plan
    with pytest.raises(InputError, match="has results already"):
        me("store_line_up", side=0)
    assert match(me, fixture).boards[3].game.result == "1:0"
    assert "Zander, Zoe" not in club(me).event(me.id).names


def test_a_league_without_players_is_lined_up_from_the_club(captain):
    empty = Tournament((), end=END, plan=Plan(System.ROUND_ROBIN, boards=2))
    me = captain(league(empty, ["Au", "Ulm", "Hof", "Aue"], 1))
    me("show_page", page="line-up")
    assert "once you have players and the opponents are complete" in me.html
    substitute(me, 0, name="Zander, Zoe", dwz="0")
    me("store_line_up", side=0)
    assert [board.game.result for board in match(me).boards] == [None]
    assert "To the round" in me.html


def test_a_match_that_the_league_does_not_list_is_added_once(captain):
    played = tuple(fixture for fixture in LEAGUE.fixtures if fixture.round == 1)
    me = captain(replace(LEAGUE, fixtures=played, plan=Plan(System.ROUND_ROBIN, legs=1)))
    me("show_page", page="line-up")
    for _ in range(2):
        me("store_line_up", side=0)
    assert len(club(me).event(me.id).tournament.fixtures) == len(played) + 1
    assert ours(me) == me.state.plan.ours[0]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_corrections_the_match_is_as_last_planned(me, seed):
    chance, others = random.Random(seed), club(me).event(me.id).tournament.games
    for name in ("Zander, Zoe", "Kauz, Kim", "Brandt, Ben", "Zander, Zoe"):
        substitute(me, chance.randrange(4), name=name, dwz="1700")
        side, team = chance.choice([("0", "T1"), ("theirs", me.state.plan.opponent)])
        me(
            "field_player",
            side=side,
            board=chance.randrange(4),
            value=f"#{team}-{chance.randint(1, 6)}",
        )
        me("store_line_up", side=0)
        boards, told = match(me).boards, club(me).event(me.id).tournament
        assert [(b.home, b.away) for b in boards] == [*zip(*me.state.plan.sides(0), strict=True)]
        assert told.games[:-4] == others
        assert len({player.name for player in told.players}) == len(told.players)


def test_a_replaced_substitute_leaves_the_event_and_a_member_of_the_squad_stays(me):
    before = club(me)
    substitute(me, name="Kauz, Kim", dwz="1500")
    me("store_line_up", side=0)
    kim = ours(me)[3]
    benched = next(f"T1-{n}" for n in range(1, 7) if f"T1-{n}" not in ours(me))
    me("field_player", side="0", board=3, value=f"#{benched}")
    me("store_line_up", side=0)
    assert club(me).event(me.id).players == before.event(me.id).players
    assert club(me).people == before.people
    me("field_player", side="0", board=3, value=f"#{kim}")
    me("store_line_up", side=0)
    assert ours(me)[3] == kim and benched in club(me).event(me.id).players


def test_the_rounds_form_forfeits_a_plans_open_boards_only_if_told_to(me):
    for board in (2, 3):
        me("field_player", side="theirs", board=board, value="")
    me("store_line_up", side=0)
    fixture = me.state.plan.contest.fixture
    key, last = fixture_key(fixture), match(me).boards[3].game
    me.edit(lambda club, id_: edit_game(club, id_, last, result="+:-" if last.white else "-:+"))
    me.events.state.param.update(tab="rounds", round=fixture.round, opened=key)
    assert re.search(r'name="keeps_open" checked', me.view.html())
    boards = match(me, fixture).boards
    fields = {f"{s}{b.number}": getattr(b, s) or "" for s in ("home", "away") for b in boards}

    def save(**more):
        me.run(me.events.perform("save_line_up", match=key, fields=fields | more))
        return [bool(board.game.result) for board in match(me, fixture).boards]

    assert save(keeps_open=True) == [False, False, False, True]
    assert save(keeps_open=False) == [False, False, True, True]


def test_a_partial_line_up_does_not_decide_the_leagues_number_of_boards(captain):
    me = captain(league(Tournament((), end=END), ["Au", "Ulm", "Hof", "Aue"], 1))
    me("show_page", page="line-up")
    substitute(me, 0, name="Zander, Zoe", dwz="1500")
    assert "assumed: 8" in me.html
    with pytest.raises(InputError, match="How many boards"):
        me("store_line_up", side=0)
    me("state_boards", value="6")
    me("store_line_up", side=0)
    assert (match(me).size, len(match(me).boards), len(me.state.plan.theirs)) == (6, 1, 6)


def test_one_teams_first_player_does_not_decide_it_either(captain):
    begun = Tournament((Player("1", "Zander, Zoe", 1500, team="Au"),), end=END)
    assert "8 boards a match" in captain(league(begun, ["Au", "Ulm", "Hof", "Aue"], 1)).html
