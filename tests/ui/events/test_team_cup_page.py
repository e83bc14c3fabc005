"""A cup of teams, from the form to its final."""

import re

from pydwz.ui.events.rounds import fixture_key, next_up
from tests.ui.events.director import Director


def score(director, result):
    (match,) = (match for match in director.tables.teams.matches if not match.finished)
    fixture = match.fixture
    fields = {"home": fixture.home, "away": fixture.away, "round": str(fixture.round)}
    return director("save_match", match=fixture_key(fixture), fields=fields | {"score": result})


def test_a_team_cup_is_played_to_its_final():
    director = Director()
    html = director.create("team-cup", teams="Aalen\nBonn\nCelle", boards="4")
    assert "pair_cup_round" not in html
    assert "Celle – Bonn: unentschieden" in " ".join(score(director, "2:2").split())
    assert "<h2>Runde 1, Stechen</h2>" in director("replay_tie", player="Bonn")
    assert director.state.round == 2
    assert "pair_cup_round" in score(director, "3:1")
    assert "<h2>Runde 2</h2>" in director("pair_cup_round")
    assert next_up(director.tables.event, director.state.today).round == 2
    director("share_round", event=director.state.event, round=director.state.round)
    assert "Runde 2" in director.page.orders[-1][1]["text"]
    (final,) = director.tables.rounds[director.state.round].matches
    assert {final.fixture.home, final.fixture.away} == {"Aalen", "Bonn"}
    score(director, "2:2")
    assert "Pokalsieger: <b>Bonn</b>" in director("decide_tie", player="Bonn")
    director("share_table", event=director.state.event)
    assert "Bonn" in next(
        line for line in director.page.orders[-1][1]["text"].splitlines() if "Pokalsieg" in line
    )
    assert "Aalen bis Runde 2" in re.sub(r"\W+", " ", director.page.orders[-1][1]["text"])
    assert director.every_page()
    director("publish", event=director.state.event, fields={})


def test_a_correction_that_leaves_the_loser_in_the_cup_is_pointed_out():
    director = Director()
    director.create("team-cup", teams="Aalen\nBonn\nCelle", boards="4")
    score(director, "3:1")
    assert "spielt aber weiter" not in director("pair_cup_round")
    (fixture,) = (m.fixture for m in director.tables.rounds[1].matches if m.fixture.away)
    fields = {"home": "Celle", "away": "Bonn", "round": "1", "score": "1:3"}
    html = director("save_match", match=fixture_key(fixture), fields=fields)
    assert "Celle hat in Runde 1 gegen Bonn verloren, spielt aber weiter" in html


def test_byes_and_deciders_have_no_score_and_earn_no_points():
    director = Director()
    html = director.create("team-cup", teams="Aalen\nBonn\nCelle", boards="8")
    assert "spielfrei" in html and "8 : 0" not in html
    score(director, "4:4")
    html = director("decide_tie", player="Bonn")
    assert "Entscheid" in html and "1 : 0" not in html
    for round_ in (1, 2):
        director("share_round", event=director.state.event, round=round_)
        assert not re.search("[18] : 0", director.page.orders[-1][1]["text"])
    rows = [(r.place, r.team, r.match_points, r.board_points) for r in director.tables.teams.rows]
    assert sorted(rows) == [(1, "Aalen", 0, 0), (1, "Bonn", 1, 4), (3, "Celle", 1, 4)]
