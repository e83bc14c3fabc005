"""A Swiss to its end and a league from its scores, through the Events view."""

from dataclasses import replace

import pytest

from pydwz import club as clubs
from pydwz.club.schedule import league
from pydwz.model import Plan, Player, Tournament
from pydwz.text import InputError
from tests.forecast.made_up import END, running_swiss, team_league
from tests.forecast.real_leagues import scores_only

LEAGUE = team_league(6, boards=4, rounds=3)


def test_a_swiss_is_played_to_its_end_once_its_rounds_are_stated(captain):
    me = captain(replace(running_swiss(40, played=3, rounds=7), plan=Plan("swiss")))
    assert "after the paired rounds" in me.html and "final-points" not in me.html
    today = me.points
    me("regulate", name="rounds", value=7)
    assert today + 1 < me.points < today + 4
    assert "at the end" in me.html and "final-points" in me.html and "From 500 runs" in me.html
    assert "No pairing is open" not in me.html
    assert me.state.new[me.state.focus].low < me.state.new[me.state.focus].high
    me("speak_of", value=me.state.shown.placings[20].id)
    assert "will probably be between places" in me.html


def test_a_team_swiss_says_beside_its_figures_where_it_stops(captain):
    paired = tuple(fixture for fixture in LEAGUE.fixtures if fixture.round <= 4)
    me = captain(replace(LEAGUE, fixtures=paired, plan=Plan("swiss", rounds=5)))
    assert "after the paired rounds" in me.html
    assert me.html.index("no further rounds of a team Swiss") < me.html.index("<table")


def test_a_typed_average_is_stored_counts_and_can_be_removed(captain):
    me = captain(scores_only(LEAGUE))
    me("speak_of", value="T2")
    before = me.points
    me("state_average", team="T1", value="1500")
    me("state_average", team="T2", value=" 2300 ")
    assert me.points > before + 0.3 and 'value="2300"' in me.html
    with pytest.raises(InputError, match="whole number"):
        me("state_average", team="T2", value="23000")
    stored = clubs.loads(clubs.dumps(me.events.state.club)).event(me.id)
    assert stored.tournament.plan.averages == {"T1": 1500, "T2": 2300}
    for team in ("T1", "T2"):
        me("state_average", team=team, value="")
    assert me.points == before


def test_a_renamed_team_is_still_spoken_of_and_keeps_its_average(captain):
    me = captain(LEAGUE)
    last = me.state.shown.placings[-1].id
    me("speak_of", value=last)
    me("state_average", team=last, value="1500")
    me.edit(lambda club, id_: clubs.rename_team(club, id_, last, "Ulm"))
    assert me.state.focus == "Ulm"
    assert me.state.question.tournament.plan.averages == {"Ulm": 1500}


@pytest.mark.parametrize("listed", [3, 10])
def test_the_captains_odds_are_the_tables_for_every_match(captain, listed):
    league = team_league(4, boards=4, rounds=2, legs=2)
    fixtures = tuple(fixture for fixture in league.fixtures if fixture.round <= listed)
    plan = Plan("round-robin", legs=2, averages={"T1": 2400, "T2": 1400})
    me = captain(replace(league, fixtures=fixtures, plan=plan))
    me("show_page", page="line-up")
    assert len(me.state.plannable) == 4
    for number in me.state.plannable:
        me("plan_match", value=str(number))
        me("use_line_up", side=0)
        (odds,), table = me.state.plan.odds, me.state.shown.contests[number]
        assert (odds.win, odds.draw) == pytest.approx((table.win, table.draw), abs=1e-6)


def test_they_are_so_with_a_line_up_of_the_clubs_other_team(captain):
    me = captain(LEAGUE)
    me("show_page", page="line-up")
    plan = me.state.plan
    other = next(t.name for t in LEAGUE.teams() if t.name not in (plan.team, plan.opponent))
    for board in range(3):
        me("field_player", side="0", board=board, value=f"#{other}-{board + 1}")
    me("use_line_up", side=0)
    (odds,), table = me.state.plan.odds, me.state.shown.contests[next(iter(me.state.plannable))]
    assert (odds.win, odds.draw) == pytest.approx((table.win, table.draw), abs=1e-6)


def new_league(*players):
    return league(Tournament(players, end=END, plan=Plan(boards=2)), ["Ulm", "Hof", "Au", "Aue"], 1)


def test_a_new_league_has_no_favourite_until_something_tells_its_teams_apart(captain):
    me = captain(new_league())
    assert "no favourite yet" in me.html and "forecast-outlook" not in me.html
    assert me.state.focus == "Au"
    assert me.html.index(">Aue<") < me.html.index(">Hof<") < me.html.index(">Ulm<")
    me("fix", contest=0, value="win")
    me("show_page", page="chances")
    assert "no favourite yet" not in me.html
    me("clear")
    me("state_average", team="Hof", value="1900")
    me("state_average", team="Ulm", value="1700")
    assert "Hof is most likely to be in place 1" in me.html


def test_the_new_dwz_says_which_matches_it_lacks(captain):
    me = captain(new_league(Player("1", "Adler, Mia", 1600, 20, 1980, team="Au")))
    me("speak_of", value="Au")
    assert "are unknown: 3." in me.html
    assert "are unknown" not in captain(LEAGUE).html


def test_an_average_may_be_typed_as_it_is_printed_but_not_with_a_digit_missing(captain):
    me = captain(new_league())
    for typed in ("1.850", "1850,4", "Ø 1850"):
        me("state_average", team="Au", value=typed)
        assert me.state.question.tournament.plan.averages == {"Au": 1850}
    with pytest.raises(InputError, match="from 500"):
        me("state_average", team="Au", value="185")


def test_a_what_if_that_lapses_with_a_new_name_is_not_dropped_in_silence(captain):
    me = captain(LEAGUE)
    me("fix", contest=0, value="win")
    (fixture,) = me.state.fixed
    me.edit(lambda club, id_: clubs.rename_team(club, id_, fixture.home, "Ulm"))
    assert not me.state.fixed and "are cleared" in str(me.page.orders)


def test_a_swiss_of_unknown_length_gives_its_leader_no_certain_win(captain):
    me = captain(replace(running_swiss(12, played=3, rounds=7), plan=Plan("swiss")))
    assert "forecast-outlook" not in me.html
    me("regulate", name="rounds", value=7)
    me("speak_of", value=(last := me.state.shown.placings[-1].id))
    assert "forecast-outlook" in me.html
    assert me.html.partition("new-ratings")[2].partition('"row">')[2].startswith(f"{last}<")
