"""A Swiss on the page: directing it, and asking for one's next opponent."""

import re
import subprocess
import sys

import pytest

from pydwz.club.edits.people import set_group
from pydwz.text import ENGLISH, InputError
from pydwz.ui.kit.actions import File
from tests.ui.events.director import Director

# By rating: Anna, Ben, Cem, Dora, Emil, Fritz.
SIX = "Fritz 1100\nCem 1400\nAnna 1600\nEmil 1200\nBen 1500\nDora 1300"
TABLE = """Open
Pl.;Teilnehmer;DWZ;1
1;Cem;1400-20;4w1
2;Anna;1600-20;5w1
3;Ben;1500-20;6s1
4;Fritz;1100-20;1s0
5;Dora;1300-20;2s0
6;Emil;1200-20;3w0
"""


def swiss(names=SIX, rounds="4", **options):
    director = Director(**options)
    director.create("swiss", names, rounds=rounds)
    return director


def boards(director, round_):
    names, games = director.tables.names, director.tables.rounds[round_].games
    return [f"{names[g.white]}-{names[g.black] if g.black else g.result}" for g in games]


def finish(director, but=0):
    games = director.tables.rounds[director.state.round].open_games
    for key in [director.tables.key(game) for game in games[but:]]:
        director("set_result", game=key, result="1:0")
    return director.view.html()


def press(director, id_):
    """Taps the button as the page would."""
    tag = re.search(rf'<button[^>]* id="{id_}"[^>]*>', director.view.html())[0]
    data = dict(re.findall(r'data-(\w+)="([^"]*)"', tag))
    return director(data.pop("action"), **data)


def tick(director, name, round_, value=False, action="swiss.tick"):
    return director(action, round=round_, player=director.id(name), value=value)


def read(director, text, name="open.csv"):
    director("take_files", files=[File(name, text.encode())])
    if pending := director.state.importing:
        director("import_apply", pending=pending.id, fields={})
    assert not director.state.importing
    return director.view.html()


def words(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_one_tap_pairs_by_rating_and_a_second_changes_nothing():
    director = swiss()
    assert "6 von 6 sind da" in director.view.html()
    html = press(director, "swiss-pair")
    assert boards(director, 1) == ["Anna-Dora", "Emil-Ben", "Cem-Fritz"]
    assert 'id="swiss-pair"' not in html
    club, step = director.state.club, director.state.store.last_step
    director("swiss.pair", round="1")
    assert (director.state.club, director.state.store.last_step) == (club, step)
    director.undo()
    assert "Runde 1 paaren" in director.view.html()


def test_the_lot_for_the_first_colour():
    director = swiss()
    director("swiss.draw_colour", value=False)
    press(director, "swiss-pair")
    assert boards(director, 1) == ["Dora-Anna", "Ben-Emil", "Fritz-Cem"]


def test_absences_and_byes_are_told_apart_on_the_page_and_when_shared():
    director = swiss(SIX + "\nGina")
    tick(director, "Ben", 1)
    assert "5 von 7 sind da" in tick(director, "Cem", 1, True, "swiss.grant_bye")
    html = words(press(director, "swiss-pair"))
    assert boards(director, 1) == ["Anna-Emil", "Fritz-Dora", "Gina-+:-", "Ben--:-", "Cem-½:-"]
    assert all(row in html for row in ("2 Fritz Dora", "Gina spielfrei", "Ben fehlt"))
    director("share_round", event=director.state.event, round=1)
    lines = director.page.orders[-1][1]["text"].splitlines()
    for parts in (("2.", "Fritz", "Dora"), ("Gina", "spielfrei"), ("Ben", "fehlt"), ("Cem", "½")):
        assert any(all(part in line for part in parts) for line in lines)


def test_all_and_none_leave_a_bye_on_request():
    director = swiss()
    tick(director, "Cem", 1, True, "swiss.grant_bye")
    assert "0 von 6" in director("swiss.tick_all", round="1", here="0")
    with pytest.raises(InputError, match="Fewer than two"):
        press(director, "swiss-pair")
    assert "5 von 6" in director("swiss.tick_all", round="1", here="1")


def test_late_entrants_withdrawals_and_coming_back():
    director = swiss()
    press(director, "swiss-pair")
    director("add_players", names="Ida 1250\nHans 1550")
    assert [*director.tables.names.values()][:6] == ["Anna", "Hans", "Ben", "Cem", "Dora", "Ida"]
    tick(director, "Hans", 1, True, "swiss.grant_bye")
    director("open_sheet", sheet="roster")
    assert "7 von 7" in director("withdraw_player", player=director.id("Dora"))
    assert director.tables.rounds[1].games[0].result == "+:-"
    assert "8 von 8" in director("swiss.readmit", player=director.id("Dora"))
    assert {r.player.name: r.points for r in director.tables.standings.rows}["Hans"] == 0.5


def test_a_player_leaves_and_returns_in_his_own_row_and_his_later_byes_lapse():
    director = swiss()
    tick(director, "Ben", 3, True, "swiss.grant_bye")
    press(director, "swiss-pair")
    finish(director)
    ben = director.id("Ben")
    director("show_tab", tab="ratings")
    assert "Rücktritt vom Turnier" in unfolded(director, director("open_row", row=ben))
    assert "Wieder dabei" in director("withdraw_player", player=ben)
    assert list(director.tables.rounds) == [1]


def unfolded(director, html):
    director.state.unfolded |= set(re.findall('data-fold="([^"]+)"', html))
    return director.view.html()


def add_game(director, white, black, round_, result=""):
    white, black = (f"#{director.id(name)}" for name in (white, black))
    fields = {"white": white, "black": black, "round": str(round_), "result": result}
    return director("add_game", fields=fields)


def test_own_pairings_keep_their_main_action_and_can_still_be_paired_on():
    director = swiss(rounds="")
    html = add_game(director, "Anna", "Ben", 1, "1:0")
    assert 'id="swiss-pair"' not in html
    assert "Stand teilen" in html
    assert "Runde 2 vorbereiten" in html


def test_a_late_entrant_is_named_until_he_plays_the_one_with_the_bye():
    director = swiss(SIX + "\nGina")
    press(director, "swiss-pair")
    assert "nicht gepaart: Hans." in words(director("add_players", names="Hans 1550"))
    assert "nicht gepaart:" not in add_game(director, "Hans", "Gina", 1)
    assert boards(director, 1).count("Gina-+:-") == 0


@pytest.mark.parametrize(
    ("choice", "told"), [("ours", "nicht gepaart: Fritz."), ("both", "Cem steht zweimal")]
)
def test_a_round_that_a_second_phone_has_left_amiss_says_so(choice, told):
    def receive(receiver, sender):
        sender("export_event")
        return receiver("take_files", files=[File("vm.json", sender.downloaded())])

    director, stand_in = swiss(), Director()
    receive(stand_in, director)
    stand_in("import_apply", pending=stand_in.state.importing.id, fields={})
    stand_in.follow(director)
    tick(director, "Cem", 1)
    press(stand_in, "swiss-pair")
    assert "start_ranks" not in words(receive(director, stand_in))
    pending = director.state.importing
    (question,) = pending.preview.open_questions
    director("import_choose", pending=pending.id, field=question.key, value=choice)
    assert told in words(director("import_apply", pending=pending.id, fields={}))


def test_a_group_is_ticked_at_once_and_another_member_joins_later():
    director = swiss()
    people = {person.name: id_ for id_, person in director.state.club.people.items()}
    for name in ("Emil", "Fritz"):
        director.state.club = set_group(director.state.club, people[name], "U12")
    assert 'data-group="U12"' in director("start_event")
    director("note_typing", fields={"system": "swiss"})
    for count in (2, 0, 2):
        html = director("pick_group", group="U12", fields=director.state.form)
        assert html.count('name="people" checked') == count
    form = director.state.form
    assert set(form["people"]) == {people["Emil"], people["Fritz"]}
    director("create_event", fields=form)
    director("swiss.add_member", person=people["Anna"])
    assert director.tables.is_swiss
    assert {*director.tables.names.values()} == {"Anna", "Emil", "Fritz"}


def test_a_swap_names_the_rematch_that_it_makes():
    director = swiss("Anna 1600\nBen 1500\nCem 1400\nDora 1300", "3")
    press(director, "swiss-pair")
    finish(director)
    press(director, "swiss-pair")
    assert set(boards(director, 2)[0].split("-")) == {"Anna", "Dora"}
    director("open_sheet", sheet="swap")
    with pytest.raises(InputError, match="two different"):
        director("swiss.swap", round="2", one=director.id("Anna"), other="")
    html = director("swiss.swap", round="2", one=director.id("Dora"), other=director.id("Cem"))
    assert re.search("Noch einmal gegeneinander: (Anna – Cem|Cem – Anna)", words(html))


def test_an_open_game_is_asked_about_and_stays_to_be_played():
    director = swiss()
    press(director, "swiss-pair")
    finish(director, but=1)
    assert "Noch ohne Ergebnis: Anna – Dora" in director("swiss.pair", round="2")
    assert 2 not in director.tables.rounds
    html = press(director, "swiss-postponed")
    assert "als remis: Anna – Dora" in html
    assert "Nachzuholen" in html


def test_a_round_with_results_is_taken_back_only_when_confirmed():
    director = swiss()
    press(director, "swiss-pair")
    finish(director, but=2)
    assert "Ergebnisse verloren: Cem – Fritz" in director("swiss.take_back", round="1")
    assert len(boards(director, 1)) == 3
    assert "Runde 1 paaren" in director("swiss.take_back", round="1", confirmed="results")
    director.undo()
    assert director.tables.rounds[1].progress == (1, 3)


def exhausted():
    director = swiss("Anna 1600\nBen 1500", "3", say=ENGLISH)
    press(director, "swiss-pair")
    return director


def test_two_questions_in_a_row_both_stay_answered():
    director = exhausted()
    director("swiss.pair", round="2")
    assert "No legal pairing" in press(director, "swiss-postponed")
    assert "They meet again" in press(director, "swiss-rematches")
    assert boards(director, 2) == ["Ben-Anna"]


def test_a_field_without_a_pairing_can_end_or_be_paired_by_hand():
    director = exhausted()
    finish(director)
    tick(director, "Ben", 3, True, "swiss.grant_bye")
    press(director, "swiss-pair")
    assert re.search('id="new-game-round"[^>]* value="2"', director("swiss.pair_by_hand"))
    director("swiss.end_after", round="1")
    assert director.tables.owed.is_complete
    assert [row.points for row in director.tables.standings.rows] == [1, 0]


def test_a_rating_that_was_corrected_before_round_1_is_asked_about():
    director = swiss()
    director("save_player", player=director.id("Fritz"), fields={"dwz": "1900"})
    assert "folgen nicht den Wertungszahlen" in press(director, "swiss-pair")
    press(director, "swiss-proposed")
    assert boards(director, 1)[0] == "Fritz-Cem"


@pytest.mark.parametrize(("answer", "first"), [("proposed", "Anna"), ("listed", "Cem")])
def test_a_table_by_place_asks_once_for_its_start_ranks(answer, first):
    read(director := Director(), TABLE)
    director("state_plan", system="swiss")
    director("show_tab", tab="rounds")
    assert "Welche Startrangliste gilt?" in director("swiss.pair", round="2")
    press(director, f"swiss-{answer}")
    assert next(iter(director.tables.names.values())) == first
    finish(director)
    press(director, "swiss-pair")
    assert len(boards(director, 3)) == 3


def test_a_trf_keeps_its_absences_and_byes_for_the_next_round():
    director = swiss()
    press(director, "swiss-pair")
    finish(director)
    tick(director, "Ben", 2)
    tick(director, "Cem", 2, True, "swiss.grant_bye")
    assert 'data-action="export_trf"' in director("open_sheet", sheet="export")
    director("export_trf")
    read(other := Director(), director.downloaded().decode(), "vm.trf")
    assert sorted(boards(other, 2)) == ["Ben--:-", "Cem-½:-"]
    # Ben came after all, and the next file has his game.
    tick(director, "Ben", 2, True)
    press(director, "swiss-pair")
    director("export_trf")
    read(other, director.downloaded().decode(), "vm.trf")
    assert sorted(boards(other, 2)) == sorted(boards(director, 2))


def test_a_player_sees_his_opponent_in_two_taps_and_nothing_is_written():
    read(director := Director(), TABLE)
    director("state_plan", system="swiss")
    club = director.state.club
    assert "Wer bist du?" in press(director, "swiss-predict")
    html = words(director("swiss.predict", player=director.id("Anna")))
    # Of the three winners, Anna had White and Ben Black.
    assert "Runde 2 · Vorhersage Ben Du hast Schwarz · Brett 1" in html
    assert f"bisher {director.new('Anna')}" in html
    assert "Es gilt, was aushängt" in html
    html = words(director("swiss.expect", player=director.id("Ben"), value=False))
    assert "Vorhersage Cem" in html
    assert "außer: Ben" in html
    assert director.state.club is club


def test_the_stake_is_what_the_list_shows_after_the_game():
    director = swiss()
    press(director, "swiss-pair")
    html = words(director("swiss.predict", player=director.id("Dora")))
    assert "schon gepaart Anna Du hast Schwarz" in html
    assert "Runde 2 · Vorhersage" in words(director.score("Dora", "Anna", action="try_result"))
    director.score("Dora", "Anna")
    assert f"Sieg {director.new('Dora')}" in html


def test_games_that_give_no_cards_are_explained_and_break_no_page():
    director = swiss()
    ids = [f"#{director.id(name)}" for name in ("Anna", "Ben")]
    director("add_game", fields={"white": ids[0], "black": ids[1], "result": "1:0"})
    assert not any('id="swiss-pair"' in html for html in director.every_page())
    with pytest.raises(InputError, match="has no round"):
        director("export_trf")


def test_no_library_loads_before_the_first_pairing():
    code = """
import sys
from tests.ui.events.director import Director
Director().create()
assert "pydwz.ui.swiss" not in sys.modules
director = Director()
director.create("swiss")
director.every_page()
assert not {"gacrux", "networkx"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
