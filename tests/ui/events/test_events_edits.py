"""What a director does, through the view's actions."""

import pytest

from pydwz.text import InputError
from pydwz.ui.kit.actions import File
from tests.ui.events.director import Director


@pytest.fixture
def director():
    (made := Director()).create()
    return made


def pairs(director):
    games = director.tables.tournament.games
    number = {id_: "ABCDE".index(name[0]) + 1 for id_, name in director.tables.names.items()}
    return [(game.round, number[game.white], number[game.black]) for game in games]


def test_names_are_enough_for_a_round_robin_by_the_berger_table(director):
    assert pairs(director) == [(1, 1, 4), (1, 2, 3), (2, 4, 3), (2, 1, 2), (3, 2, 4), (3, 3, 1)]
    director.score("Adler", "Brandt")
    assert (director.new("Adler"), director.new("Brandt")) == (1620, 1730)
    director("complete_schedule", legs="2")
    assert len(set(pairs(director))) == 12
    director("add_players", names="Eck, Eva 1300")
    assert len(pairs(director)) == 20
    assert director.new("Adler") == 1620


def test_known_people_start_the_next_event_from_their_new_rating(director):
    director.score("Adler", "Brandt")
    director("save_details", fields={"end": "1.11.2026"})
    brandt = director.tables.event.people[director.id("Brandt")]
    director.create("cup", "Mia Adler", people=[brandt])
    # Picked people are seeded by that rating.
    assert [player.dwz for player in director.tables.players.values()] == [1730, 1620]
    director("save_player", player="2", fields={"dwz": "1600-20"})
    assert director.tables.players["2"].dwz == 1600
    director("save_player", player="1", fields={"dwz": ""})
    assert director.tables.players["1"].dwz == 1620


def test_a_tried_result_ends_when_its_round_is_paired_anew(director):
    assert "nur ausprobiert" in director.score("Adler", "Brandt", action="try_result")
    assert director.new("Adler") == 1620
    html = director("add_game", fields={"white": "#1", "black": "Can Celik", "round": "2"})
    assert director.new("Adler") == 1600
    assert "nur ausprobiert" not in html


def test_a_refused_dwz_changes_nothing_and_a_short_year_is_read(director):
    with pytest.raises(InputError) as refused:
        director("save_player", player="1", fields={"dwz": "950-3", "born": "14"})
    assert refused.value.field == "dwz"
    assert (director.tables.players["1"].dwz, director.tables.players["1"].born) == (1600, 1980)
    director("save_player", player="1", fields={"dwz": "1600-20", "born": "14"})
    assert director.tables.players["1"].born == 2014


def test_a_double_tap_removes_one_player_and_one_game(director):
    for _ in range(2):
        director("remove_player", player="2")
    assert list(director.tables.players) == ["1", "3", "4"]
    for _ in range(2):
        director("add_game", fields={"white": "#1", "black": "#3", "result": "1:0"})
    director("open_row", row="0:1:3::1")
    for _ in range(2):
        director("remove_game", game="0:1:3::1")
    assert director.tables.rated.evaluation.played == 1


def test_a_stale_tab_loses_nothing_of_the_other(director):
    (other := Director(director.backend)).follow(director)
    other.score("Adler", "Brandt")
    other("save_player", player="3", fields={"born": "1991"})
    director("show_tab", tab="table")
    director(
        "save_player",
        player="3",
        fields={"name": "Çelik, Can", "born": str(director.tables.players["3"].born)},
    )
    director.score("Çelik", "Dorn", "½:½")
    (reloaded := Director(director.backend)).follow(director)
    assert reloaded.new("Adler") == 1620
    assert reloaded.tables.rated.evaluation.played == 2
    assert (reloaded.tables.names["3"], reloaded.tables.players["3"].born) == ("Çelik, Can", 1991)


def test_a_deleted_event_comes_back_by_undo_or_from_the_bin_after_a_reload(director):
    director.score("Adler", "Brandt")
    club, event = director.state.club, director.state.event
    director("delete_event", event=event)
    assert not director.state.club.events
    director.undo()
    assert director.state.club == club
    director("delete_event", event=event)
    reloaded = Director(director.backend)
    reloaded("restore", entry=reloaded.state.store.undo_log.bin[0].id)
    assert reloaded.state.club == club


def test_a_game_and_a_round_are_corrected(director):
    director("date_round", round="1", date="2026-10-02")
    key, _ = director.game("Adler", "Dorn")
    form = {"white": "#1", "black": "#4", "result": "+:-", "round": "4", "date": "2026-10-09"}
    director("save_game", game=key, fields=form)
    assert [str(director.tables.rounds[n].day) for n in (1, 4)] == ["2026-10-02", "2026-10-09"]
    assert director.tables.standings.rows[0].points == 1
    assert director.new("Adler") == 1600
    director("remove_round", round="4")
    assert list(director.tables.rounds) == [1, 2, 3]


def test_a_cup_is_played_to_its_winner():
    (director := Director()).create("cup")
    director.score("Adler", "Dorn")
    assert "Wer kommt weiter?" in director.score("Brandt", "Celik", "½:½")
    assert "pair_cup_round" in director("decide_tie", player=director.id("Celik"))
    director("pair_cup_round")
    assert "Pokalsieger: <b>Celik, Can</b>" in director.score("Celik", "Adler")


def test_a_league_gets_line_ups_results_and_a_table():
    (director := Director()).create("league", teams="West\nOst\nNord\nSüd", boards="2")
    match = '["West", "Süd", 1, null]'.replace("ü", "\\u00fc")
    boards = {"home1": "Adler 1600-20 1980", "home2": "Celik", "away1": "Brandt 1750", "away2": ""}
    director("save_line_up", match=match, fields=boards)
    director.score("Adler", "Brandt")
    leader = director.tables.teams.rows[0]
    assert (leader.team, leader.match_points, leader.board_points) == ("West", 2, 2)
    assert director.new("Adler") == 1620
    director("save_match", match=match, fields={"home": "West", "away": "Süd", "round": "4"})
    director("rename_team", team="West", name="Westend")
    assert director.tables.rounds[4].matches[0].points == (2, 0)
    assert director.tables.teams.rows[0].team == "Westend"


def test_tie_breaks_and_prize_groups_are_kept(director):
    director.score("Celik", "Brandt")
    director("save_regulations", fields={"system": "round-robin", "tie_break1": "BWG"})
    director("add_prize", fields={"max_rating": "1550"})
    (reloaded := Director(director.backend)).follow(director)
    assert reloaded.tables.standings.tie_breaks == ("BWG",)
    assert [row.standing.player.id for row in reloaded.tables.prizes[0].rows] == ["3", "4"]
    director("remove_prize", group=repr(director.tables.prizes[0].group))
    assert director.tables.prizes == []


def test_a_newcomer_does_not_inherit_an_annulment(director):
    director("annul", entrant="4", value=True)
    director("remove_player", player="4")
    director("add_players", names="Eck")
    assert all(row.place for row in director.tables.standings.rows)


@pytest.mark.parametrize("end", ["", "1.11.2026"])
def test_a_cup_that_ends_first_takes_the_ratings_of_the_running_championship(director, end):
    championship = director.state.event
    director.create("cup", "Mia Adler\nBen Brandt", name="Pokal", end=end)
    director.score("Adler", "Brandt")
    assert (director.new("Adler"), director.new("Brandt")) == (1620, 1730)
    director("follow_link", keys={"event": championship})
    assert director.tables.players["1"].dwz == 1620
    director("save_player", player="1", fields={"dwz": "1750-20"})
    assert director.tables.players["1"].dwz > 1750


def test_an_event_that_began_later_lends_no_rating(director):
    director("save_details", fields={"start": "15.11.2026"})
    director.create("cup", "Mia Adler\nBen Brandt", end="1.11.2026")
    assert all(player.dwz_unknown for player in director.tables.players.values())


def test_undoing_a_new_event_leads_to_the_list(director):
    director.undo()
    assert "nicht auf diesem Gerät" not in director.view.html()
    assert director.page.keys == {}


def test_a_start_number_pairs_anew_only_before_the_first_result(director):
    director("date_round", round="1", date="2026-10-02")
    director("move_player", player="4", number="1")
    assert pairs(director)[:2] == [(1, 4, 3), (1, 1, 2)]
    assert str(director.tables.rounds[1].day) == "2026-10-02"
    director.score("Adler", "Brandt")
    before = pairs(director)
    director("move_player", player="2", number="1")
    assert (list(director.tables.players), pairs(director)) == (["2", "4", "1", "3"], before)


def test_a_cup_is_seeded_anew():
    (director := Director()).create("cup")
    director("move_player", player="4", number="1")
    assert {frozenset(pair[1:]) for pair in pairs(director)} == {
        frozenset((4, 3)),
        frozenset((1, 2)),
    }


def test_a_team_stays_annulled_under_a_new_name():
    (director := Director()).create("league", teams="West\nOst", boards="1")
    boards = {"home1": "Adler 1600-20 1980", "away1": "Brandt 1750"}
    director("save_line_up", match='["West", "Ost", 1, null]', fields=boards)
    director.score("Adler", "Brandt")
    director("annul", entrant="West", value=True)
    director("rename_team", team="West", name=" Westend ")
    assert [(row.team, row.place) for row in director.tables.teams.rows] == [
        ("Ost", 1),
        ("Westend", None),
    ]
    assert director.new("Adler") == 1620


def keep_list(director, rows):
    director("take_files", files=[File("list.csv", f"Name;DWZ;Index;Jahrgang\n{rows}".encode())])
    director("import_apply", pending=director.state.importing.id, fields={})


def test_typed_names_are_looked_up_in_the_kept_list_and_a_typed_dwz_stays():
    keep_list(
        director := Director(),
        "Adler, Mia;1600;20;1980\nBrandt, Ben;1700;9;1970\nEck, Eva;1300;4;2012",
    )
    director.create(names="Mia Adler\nBrandt, Ben 1750")
    director("add_players", names="Eck, Eva")
    assert [player.dwz for player in director.tables.players.values()] == [1600, 1750, 1300]


def test_a_replaced_or_removed_list_is_restored():
    keep_list(director := Director(), "Adler, Mia;1600;20;1980\nBrandt, Ben;1700;9;1970")
    keep_list(director, "Eck, Eva;1300;4;2012\nFalk, Fee;1400;4;2012")
    director, former = Director(director.backend), director.state.former_list
    for _ in range(2):
        director("import_restore_list", rows=former["rows"])
    assert "import_restore_list" in director("import_remove_list")
    Director(director.backend)("import_restore_list", rows=former["rows"])
    assert sum(key.startswith("device/list") for key in director.backend.aside["club"]) == 1
    (reloaded := Director(director.backend)).create(names="Mia Adler\nEva Eck")
    assert [player.dwz for player in reloaded.tables.players.values()] == [1600, None]


def test_the_participants_in_an_events_folder_do_not_replace_the_kept_list():
    keep_list(director := Director(), "Eck, Eva;1300;4;2012\nFalk, Fee;1400;4;2012")
    files = [
        File("vm/table.csv", b"Nr;Name;DWZ;1;2\n1;Adler;1750;*;0\n2;Brandt;1600;1;*"),
        File("vm/list.csv", b"Name;DWZ;Index\nAdler;1750;9\nBrandt;1600;9"),
    ]
    director("take_files", files=files)
    assert director.state.importing.preview.listing
    assert not director.state.importing.keeps_list
