"""A director states a plan, and the app and the published page follow what is owed."""

import asyncio
import re
from dataclasses import replace

import pytest

from pydwz.calculator import Entry, OwnGame
from pydwz.club import Club, add_event, add_own_event, add_person
from pydwz.club.schedule import withdraw
from pydwz.model import Plan, Score
from pydwz.text import GERMAN, InputError
from pydwz.ui.events.rounds import fixture_key
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.page import page
from tests.club.competition.test_plan import BERGER, after_round_one, berger_rounds, scored_league
from tests.ui.events.director import NAMES, TODAY, Director

TEAMS = "SC Ulm II\nSF Aalen\nTG Biberach\nSV Ehingen"


def imported(tournament):
    director, made = Director(), []

    def add(club):
        club, id_ = add_event(club, tournament, source=tournament)
        made.append(id_)
        return club

    asyncio.run(director.view.actions.edit(add, None))
    director("follow_link", keys={"event": made[-1]})
    return director


def published(director):
    return page(director.state.club, TODAY, Options(GERMAN, forecast=True), director.state.event)


def refusal(director, action, **given):
    """The words of a refusal, which has changed nothing."""
    before = director.state.club
    with pytest.raises(InputError) as refused:
        director(action, **given)
    assert director.state.club.events == before.events
    return refused.value.text.de


@pytest.fixture
def league():
    director = Director()
    director.create("league", teams=TEAMS, boards="2")
    return director


def first_match(director):
    return fixture_key(director.tables.teams.matches[0].fixture)


def test_a_league_with_dates_runs_until_it_owes_nothing_or_is_ended():
    director = imported(scored_league(3))
    html = published(director)
    assert "Chance auf jeden Platz" in html
    assert "Offene Kämpfe: 6" in html and "Angenommen: Jeder spielt einmal" in html
    event = director.state.event
    assert "Beendet" not in director("follow_link", keys={})
    director("follow_link", keys={"event": event, "tab": "more"})
    director("save_details", fields={"name": "Liga", "start": "", "end": ""})
    assert director.tables.event.running(TODAY) and director.tables.event.tournament.end
    director("end_event")
    html = published(director)
    assert "Chance auf jeden Platz" not in html and "keine Prognose mehr" in html
    assert "Beendet" in director("follow_link", keys={})


def test_an_assumption_can_be_changed_where_it_is_shown():
    director = imported(scored_league(3))
    assert director.state.tab == "table" and "6\xa0Mannschaften" in director.view.html()
    assert 'data-action="go_to_plan"' in director("show_tab", tab="rounds")
    assert 'id="rules-legs"' in director("go_to_plan")
    director("save_regulations", fields={"system": "round-robin", "legs": "2"})
    html = director("show_tab", tab="rounds")
    assert "Offene Kämpfe: 21." in html and "go_to_plan" not in html


def test_typing_the_last_games_day_states_the_end():
    director = imported(scored_league(3))
    director("save_details", fields={"end": "2026-09-03"})
    assert not director.tables.event.running(TODAY)


def test_saving_the_form_states_only_what_was_changed():
    director = imported(replace(scored_league(3), plan=Plan(match_points=(3, 2, 1))))
    director("show_tab", tab="more")
    html = director("unfold", fold="regulations", value=True)
    assert 'value="3-2-1"' in html and "Rundenturnier (angenommen)" in html
    form = {"system": "", "legs": "", "boards": "", "match_points": "3-2-1", "majority": False}
    form |= {"up": "2", "down": "", "tie_break1": "GP", "tie_break2": "DE", "tie_break3": "BW"}
    director("save_regulations", fields=form)
    assert director.tables.regulations == Plan(match_points=(3, 2, 1), up=2)
    for typed in ("1-½-0", "1 - 0,5 - 0", "1, 0.5, 0", "1/0,5/0"):
        director("save_regulations", fields={"match_points": typed})
        assert director.tables.regulations.match_points == (1, 0.5, 0)
    assert "drei Zahlen" in refusal(director, "save_regulations", fields={"match_points": "1-2"})


def test_a_penalty_shows_in_the_table_and_can_be_lifted(league):
    league("show_tab", tab="table")
    html = league("penalise", fields={"entrant": "SF Aalen", "points": "2", "boards": "1½"})
    assert "−2 MP" in html and "−1½ BP" in html and league.tables.teams.rows[-1].team == "SF Aalen"
    league("penalise", fields={"entrant": "SF Aalen", "points": "0", "boards": ""})
    assert not league.tables.regulations.penalties and not league.tables.regulations.board_penalties


def test_completing_an_imported_schedule_invents_no_round():
    director = imported(BERGER)
    director("complete_schedule", legs=1)
    assert {game.round for game in director.tables.tournament.games if not game.result} == {None}
    assert len(director.tables.tournament.games) == 28 and director.state.round == 0


def test_a_postponed_game_holds_back_neither_app_nor_page():
    director = Director()
    director.create()
    for pair in (("Adler", "Dorn"), ("Dorn", "Celik"), ("Adler", "Brandt")):
        director.score(*pair)
    html = director("show_tab", tab="rounds")
    assert director.state.round == 3 and 'id="postponed"' in html
    html = published(director)
    assert "Runde 1" in html and "open><summary>Runde 3" in html and "Runde 2" not in html


def test_a_bye_is_filed_in_its_round_and_gives_way_only_in_so_many_words():
    director = Director()
    director.create("swiss", f"{NAMES}\nEck, Jan 1300")

    def add(white, black, result):
        tables = director.tables
        round_ = tables.round_to_fill(tables.rounds.get(director.state.round))
        sides = [name and f"#{director.id(name)}" for name in (white, black)]
        fields = {"white": sides[0], "black": sides[1], "result": result, "round": str(round_)}
        director("add_game", fields=fields)

    for game in (("Adler", "Brandt", "1:0"), ("Celik", "Dorn", "1:0"), ("Eck", "", "+:-")):
        add(*game)
    add("Eck", "Adler", "0:1")
    assert [game.round for game in director.tables.tournament.games] == [1, 1, 1, 2]
    add("Dorn", "", "+:-")
    add("Dorn", "Brandt", "")
    assert "statt Dorn, Dana – spielfrei" in director.state.store.last_step.label.de


def test_saving_ones_own_line_up_books_no_result(league):
    fields = {"home1": "Adler, Mia 1600", "home2": "Brandt, Ben 1500", "away1": "", "away2": ""}
    league("save_line_up", match=first_match(league), fields=fields)
    assert {(row.match_points, row.board_points) for row in league.tables.teams.rows} == {(0, 0)}
    assert "noch offen" in league("show_tab", tab="rounds")
    assert league.every_page() and "Adler" in published(league)


@pytest.mark.parametrize("slip", ["Adler", "Mia", "Adler, M.", "Adlr, Mia 1600", "Adler, Mia Lea"])
def test_half_a_name_or_a_slip_is_asked_about(league, slip):
    match = first_match(league)
    league("save_line_up", match=match, fields={"home1": "Adler, Mia 1600"})
    assert "„Adler, Mia“?" in refusal(league, "save_line_up", match=match, fields={"home1": slip})
    league("save_line_up", match=match, fields={"home1": "Adler, Tom"})
    league("save_line_up", match=match, fields={"home1": slip, "new_players": True})
    assert len(league.tables.players) == 3


def test_a_mistyped_team_is_asked_about(league):
    fields = {"home": "sc ulm 2", "away": "SF Alen", "round": "4"}
    assert "„SF Aalen“?" in refusal(league, "add_match", fields=fields)
    assert "spielt bisher nicht mit" in refusal(league, "add_match", fields=fields | {"away": "X"})
    league("add_match", fields=fields | {"new_team": True})
    assert {row.team for row in league.tables.teams.rows} == {*TEAMS.split("\n"), "SF Alen"}


def test_a_match_takes_a_score_without_boards(league):
    match, fields = first_match(league), {"home": "SC Ulm II", "away": "SV Ehingen", "round": "1"}
    assert "nicht so viele" in refusal(
        league, "save_match", match=match, fields=fields | {"score": "3:1"}
    )
    league("save_match", match=match, fields=fields | {"score": "0,5 : 1½"})
    assert (league.tables.teams.rows[0].team, league.tables.teams.rows[0].match_points) == (
        "SV Ehingen",
        2,
    )
    swapped = fields | {"home": "SV Ehingen", "away": "SC Ulm II", "score": "½:1½"}
    league("save_match", match=match, fields=swapped)
    assert league.tables.teams.rows[0].team == "SV Ehingen"
    assert "1½ : ½" in published(league) and league.every_page()


def dated(tournament, day):
    games = tuple(replace(game, date=day) for game in tournament.games)
    return replace(tournament, games=games, end=day)


def test_a_forecast_waits_for_an_uncertain_system_and_then_the_length_is_asked():
    director = imported(dated(berger_rounds(6, 2), TODAY))
    html = director("show_tab", tab="forecast")
    assert "Wie wird gespielt?" in html and "slot-forecast" not in html
    html = director("state_plan", system="swiss")
    assert "Es folgt keine mehr" in html and "slot-forecast" in html
    assert 'id="open-plan"' not in director("save_regulations", fields={"rounds": "5"})
    assert director.tables.event.running(TODAY)


def test_a_first_leg_is_not_taken_for_the_season_in_silence():
    director = imported(scored_league(5))
    assert "einmal, und damit beendet" in director("show_tab", tab="table")
    assert "Offene Kämpfe: 15" in director("state_plan", system="round-robin", legs=2)


def test_one_teams_matches_ask_for_the_end_of_the_season():
    league = scored_league(3)
    ours = tuple(f for f in league.fixtures if "T1" in (f.home, f.away))
    director = imported(replace(league, fixtures=ours))
    assert "Wann ist der letzte Spieltag?" in director("show_tab", tab="table")
    assert 'id="open-plan"' not in director("save_details", fields={"end": "2099-04-01"})
    assert director.tables.event.running(TODAY)


def test_the_ratings_ask_for_the_end_where_it_decides_the_order():
    director = Director()
    for name in ("Pokal", "Stichkampf"):
        director.create(names="Roth, Mia 1500\nEck, Eva 1700", name=name)
        assert 'id="open-plan"' not in director("show_tab", tab="ratings")
    key = director.tables.key(director.tables.tournament.games[0])
    html = director("set_result", game=key, result="1:0")
    assert "letzte Spieltag" in html and "vor oder nach „Pokal“" in html


def test_the_published_page_stays_on_its_round_after_a_withdrawal():
    html = published(imported(withdraw(after_round_one(8), "3")))
    assert re.findall(r"<summary>Runde (\d)", html) == ["2"]


def test_nameless_opponents_are_numbered_by_their_games():
    club, mia = add_person(Club(), "Roth, Mia")
    games = OwnGame(1350, score=Score.WIN), OwnGame(1380, score=Score.LOSS)
    club, id_ = add_own_event(club, mia, Entry(1400, 5, end=TODAY, games=games).tournament())
    director = Director()
    asyncio.run(director.view.actions.edit(lambda _: club, None))
    for tab in ("ratings", "rounds"):
        assert "N. N. 1" in director("follow_link", keys={"event": id_, "tab": tab})
    assert list(director.tables.names.values()) == ["Roth, Mia", "N. N. 1", "N. N. 2"]
