"""What the tournament view does with a further file, and what it stores."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl

import event_files as files
import pytest
from test_player_list import NAMESAKES
from test_tables import CARD, SCORE_SHEET

from pydwz import calculator, formats
from pydwz.formats import saved, settle
from pydwz.model import Player, Tournament
from pydwz.notation.link import from_link
from pydwz.text import InputError
from pydwz.ui.tournament import edits, rows
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.links import card_link, player_link
from pydwz.ui.tournament.work import Work

EVENT = files.swiss(10, 5)
TABLE = files.delimited(files.progress(EVENT))
OTHER = files.delimited(files.progress(files.swiss(10, 5, seed=2)))
NAMESAKE_LIST = files.delimited([files.LIST_HEADER, *NAMESAKES], ",")


def desk_with(*contents, desk=None):
    desk = desk or Desk(lambda: files.END)
    for content in contents:
        desk.take(formats.parse([formats.Source("", content)]))
    return desk


def retype(desk, seat, field, typed):
    player = edits.edited(desk.event.players[seat], field, typed, is_after_reform=True)
    desk.commit_if_ratable(desk.work.with_player(player))


def test_the_next_rounds_table_keeps_what_was_typed():
    desk = desk_with(files.delimited(files.progress(files.pending(EVENT, 4))))
    retype(desk, 0, "born", "2015")
    desk_with(TABLE, desk=desk)
    assert files.outcomes(desk.event) == files.outcomes(EVENT)
    assert (desk.event.players[0].born, desk.waiting) == (2015, None)


def test_another_event_replaces_only_one_that_was_not_edited():
    desk = desk_with(OTHER, TABLE)
    assert files.outcomes(desk.event) == files.outcomes(EVENT)
    retype(desk, 0, "born", "2015")
    work = desk.work
    desk_with(OTHER, desk=desk)
    assert desk.waiting and desk.work is work
    with pytest.raises(InputError, match="contradict"):
        desk.add(desk.waiting)
    desk.open(desk.waiting)
    desk.undo()
    assert desk.work is work


def test_a_saved_file_opens_as_it_is():
    assert desk_with(TABLE, saved.dumps(EVENT)).event == EVENT


def test_lists_and_pairings_may_come_one_by_one():
    tables = [files.participants(EVENT), *(files.pairing_list(EVENT, n) for n in range(1, 6))]
    desk = desk_with(files.dsb_list(EVENT), *map(files.html, tables))
    assert files.outcomes(desk.event) == files.outcomes(EVENT)
    assert desk.event.players[0].index == 3


def test_work_is_stored_whole_with_its_doubts():
    event = Tournament((Player("1", "Adler, Mia", dwz_unknown=True), Player("2", "Groß, Uwe")))
    work = desk_with(saved.dumps(event), NAMESAKE_LIST).work
    assert work.doubts and work.notes
    assert Work.from_data(json.loads(json.dumps(work.to_data()))) == work


def test_a_rating_lifted_by_hand_is_not_lifted_again():
    desk = desk_with(saved.dumps(Tournament((Player("1", dwz=900), Player("2", dwz=1000)))))
    retype(desk, 0, "dwz", "1300")
    desk.commit(desk.work.settled(settle.uplifted))
    assert [player.dwz for player in desk.event.players] == [1300, 1400]
    with pytest.raises(InputError, match="old scale"):
        retype(desk, 0, "dwz", "900")


def test_search_and_order():
    players = (
        Player("1", "Müller, Jan", 1500),
        Player("2", "Öztürk", team="B"),
        Player("3", "Adler", 1900),
    )
    desk = desk_with(saved.dumps(Tournament(players)))
    for query in ("müller", "MUELLER jan", "mul"):
        desk.sight.query = query
        assert rows.ordered(desk) == [0]
    desk.sight = replace(desk.sight, query="", sort="old", descending=True)
    assert rows.ordered(desk) == [2, 0, 1]
    desk.sight.team = "B"
    assert rows.ordered(desk) == [1]


def test_cards_become_links_to_the_calculator():
    card = desk_with(CARD).card
    assert card_link(settle.rating_as_dwz(card)) == "dwz=1600&born=1980&games=1750g,1500k,or,1800"
    assert from_link(dict(parse_qsl(card_link(settle.rating_as_elo(card), as_elo=True)))).elo_only
    assert card_link(desk_with(SCORE_SHEET).card) == "games=1745g,1500r"


def test_the_calculator_repeats_a_players_result():
    desk = desk_with(edits.EXAMPLE)
    rated = [result for result in desk.results.dwz.players.values() if result.old]
    for result in rated:
        entry = from_link(dict(parse_qsl(player_link(result, desk.event))))
        assert calculator.calculate_many([entry], files.END)[0].new == result.new
