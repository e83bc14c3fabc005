"""The forecast's actions, through the Events view and its stored club."""

from dataclasses import replace

import pytest

from pydwz.club.edits.events import change_event
from pydwz.club.edits.settings import set_setting
from pydwz.club.prizes import PrizeGroup
from pydwz.forecast.result import Chance
from pydwz.model import Plan
from pydwz.text import ENGLISH, InputError
from pydwz.ui.forecast import figures
from tests.forecast.made_up import all_play_all, swiss, team_league

LEAGUE = team_league(6, boards=4, rounds=3)


def test_fixed_wins_give_their_points_and_write_nothing(captain):
    me = captain(LEAGUE)
    club, today = me.events.state.club, me.state.shown.placings[0].points
    me.state.favourite = me.state.shown.placings[0].id
    for number, contest in me.state.own_contests.items():
        me("fix", contest=number, value="win" if contest.fixture.home == me.state.focus else "1.5")
    assert me.points == today + 4
    assert "With your what-ifs" in me.html
    assert me.events.state.club is club
    me("clear")
    assert me.state.shown == me.state.plain


@pytest.mark.parametrize("mark", ["mine", "member"])
def test_it_speaks_of_a_followed_players_or_members_team_unless_another_is_chosen(captain, mark):
    me = captain(LEAGUE)
    me.edit(
        lambda club, id_: club.having(
            replace(club.people[club.event(id_).people["T5-1"]], **{mark: True})
        )
    )
    assert me.state.focus == "T5"
    me("speak_of", value="T2")
    assert me.state.focus == "T2"


def test_settings_are_stored_with_the_event_and_shared_with_its_table(captain):
    me = captain(LEAGUE)
    me("regulate", name="match_points", value=(3, 1, 0))
    me("break_ties", rank=0, value="DE")
    me("regulate", name="down", value=3)
    stored = me.events.state.club.event(me.id).tournament.plan
    assert stored == Plan(tie_breaks=("DE", "GP", "BW"), match_points=(3, 1, 0), down=3)
    assert "place 4–6" in me.html
    me("break_ties", rank=1, value="")
    assert me.state.shown.tie_breaks == ("DE",)


def test_a_line_up_swaps_players_and_holds_for_its_match_only(captain):
    me = captain(LEAGUE)
    number, later = me.state.own_contests
    me("show_page", page="line-up")
    first, second, *rest = me.state.plan.ours[0]
    me("compare")
    me("field_player", side="1", board=0, value=f"#{second}")
    assert me.state.plan.ours == ((first, second, *rest), (second, first, *rest))
    me("use_line_up", side=1)
    for board in range(3):
        me("field_player", side="1", board=board, value="")
    contests = me.state.shown.contests
    assert (
        contests[number].loss if me.state.plan.at_home else contests[number].win
    ) == pytest.approx(1)
    assert contests[later] == me.state.plain.contests[later]
    assert "<span>Win 0%,</span> <span>draw 0%,</span> <span>loss 100%</span>" in me.html
    with pytest.raises(InputError, match="can no longer end"):
        me("fix", contest=number, value="draw")
    assert not me.state.fixed
    planned = me.state.plan.ours
    me("regulate", name="match_points", value=(3, 1, 0))
    assert (me.state.plan.ours, me.state.used_line_up) == (planned, 1)


def test_a_fixed_game_moves_the_new_dwz_and_ends_with_its_real_result(captain):
    me = captain(all_play_all(2, rounds=0))
    me.edit(lambda club, id_: set_setting(club, id_, "prizes", [PrizeGroup("Best").record()]))
    white = me.state.plain.contests[0].fixture.home
    me("fix", contest=0, value="win")
    assert me.state.shown.prizes[0].chances[white].written(ENGLISH) == "100%"
    supposed = me.state.new[white]

    def won(event):
        return replace(event, games=(replace(event.games[0], result="1:0"),))

    me.edit(lambda club, id_: change_event(club, id_, won))
    assert not me.state.fixed
    assert me.state.new[white] == supposed


@pytest.mark.parametrize(
    ("event", "rules", "words"),
    [
        (swiss(61, rounds=3), {}, "51–61"),
        (swiss(30, rounds=3), {}, "after the paired rounds"),
        (swiss(8, rounds=1), {"system": "cup"}, "Without a table"),
        (team_league(4, 4, rounds=3), {}, "No pairing is open"),
        (replace(LEAGUE, players=(), games=()), {}, "8 boards a match are assumed"),
        (replace(LEAGUE, games=LEAGUE.games[1:-1]), {}, "Taken as finished"),
        (replace(LEAGUE, games=LEAGUE.games[:-1]), {}, "fewer than 4 boards, and so still open"),
        (LEAGUE, {"boards": 1}, "there are matches on 4"),
        (LEAGUE, {"annulled": ["T1"]}, "place 5"),
        (LEAGUE, {"boards": 21}, "boards for a forecast"),
    ],
)
def test_odd_events(captain, event, rules, words):
    me = captain(replace(event, plan=Plan(**rules)))
    assert words in me.html
    for page in me.state.pages[1:]:
        me("show_page", page=page)
        me("plan_match", value=str(max(me.state.own_contests)))
        assert f'data-page="{page}" aria-pressed="true"' in me.html


def test_coarser_rounding_alone_is_no_change():
    assert figures.figure(Chance(0.42, 400), Chance(0.42, 100_000), ENGLISH) == ("40%", "", False)
    assert figures.figure(Chance(0.52, 10_000), Chance(0.42, 100_000), ENGLISH) == (
        "52%",
        "42%",
        True,
    )


def test_the_calculator_gets_the_colours_of_the_pairings(captain):
    event = all_play_all(2, rounds=0)
    me, ratings = captain(event), {player.id: player.dwz for player in event.players}
    (game,) = event.games
    me.run(me.events.perform("calculate", player=game.black))
    assert me.page.orders[-1][1].endswith(f"outlook-colours={ratings[game.white]}b")


def test_prizes_follow_the_events_rule_on_double_prizes(captain):
    prizes = [PrizeGroup().record()] * 2
    me = captain(all_play_all(6, rounds=2), settings={"prizes": prizes, "one_prize_each": True})
    best = me.state.shown.placings[0]
    assert me.state.shown.prizes[1].chances[best.id].value == pytest.approx(best.places[1])
    assert "One prize each" in me.html


def test_a_large_fields_podium_lists_only_those_who_can_reach_it(captain):
    me = captain(swiss(41, rounds=5))
    podium = me.html.partition('data-testid="fates"')[2].partition("</table>")[0]
    assert podium.count('scope="row"') == sum(p.best <= 3 for p in me.state.plain.placings) < 24
