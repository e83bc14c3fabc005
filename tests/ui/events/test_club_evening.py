"""The round's tab on a club evening: where it opens, what it lists, and what a tap does."""

import re
from datetime import timedelta
from html import unescape

import pytest

from pydwz.text import InputError
from pydwz.ui.events.rounds import fixture_key
from tests.ui.events.director import NAMES, TODAY, Director
from tests.ui.publish.published import event_page

# By the Berger table for four.
ROUNDS = {
    1: (("Adler", "Dorn"), ("Brandt", "Celik")),
    2: (("Dorn", "Celik"), ("Adler", "Brandt")),
    3: (("Brandt", "Dorn"), ("Celik", "Adler")),
}
SIX = f"{NAMES}\nEck, Jan 1300\nMüller, Uwe 1350"


def day(offset):
    return str(TODAY + timedelta(offset))


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", str(html))).split())


def rows(html):
    return re.findall(r'id="game-(\d+:\w*:\w*)', html)


def reopened(director):
    (later := Director(director.backend)).follow(director)
    return later


def created(*days, names=NAMES):
    (director := Director()).create(names=names)
    for number, offset in enumerate(days, 1):
        director("date_round", round=number, date=day(offset))
    return director


def move(director, pair, offset):
    key, _ = director.game(*pair)
    round_, white, black = key.split(":")[:3]
    fields = {"white": f"#{white}", "black": f"#{black}", "round": round_, "date": day(offset)}
    return director("save_game", game=key, fields=fields)


def play(director, *numbers):
    for pair in (pair for number in numbers for pair in ROUNDS[number]):
        html = director.score(*pair)
    return html


def lined_up():
    """Home has Black on board 1."""
    director = Director()
    director.create("league", teams="Ulm\nAalen\nBiberach\nEhingen", boards="2")
    fields = {"home1": "Heim, Hans", "home2": "Haus, Eva", "away1": "Gast, Gus", "away2": "Fern"}
    match = fixture_key(director.tables.teams.matches[0].fixture)
    director("save_line_up", match=match, fields=fields)
    return director


def tap(director, html, label):
    """Sends what the control with these words carries."""
    game, result = re.search(
        rf'data-game="([^"]+)"(?:(?!data-game).)*?data-result="([^"]*)"[^>]*>\s*(?:<span>)?{label}',
        str(html),
        re.DOTALL,
    ).groups()
    return director("set_result", game=game, result=result)


@pytest.mark.parametrize(
    ("days", "played", "expected"),
    [
        ((), (), 1),
        ((), (1,), 2),
        ((-7, 0, 7), (), 2),
        ((-7, 0, 7), (1, 2), 2),
        ((-8, -1, 6), (1,), 2),
        ((-8, -1, 6), (1, 2), 3),
        ((0, 0, 0), (1,), 2),
        ((-7, 0, 0), (), 2),
    ],
)
def test_a_running_event_opens_on_tonights_round(days, played, expected):
    director = created(*days)
    for number in played:
        play(director, number)
    state = reopened(director).state
    assert (state.tab, state.round) == ("rounds", expected)


def test_a_finished_event_opens_on_its_table_and_its_rounds_are_for_reading():
    play(director := created(-14, -7, 0), 1, 2, 3)
    assert 'type="radio"' in director.view.html(), "the last result can still be mended"
    later = reopened(director)
    assert later.state.tab == "table"
    assert 'type="radio"' not in later("show_tab", tab="rounds")
    assert later("open_row", row=later.game("Brandt", "Dorn")[0]).count('type="radio"') == 3


@pytest.mark.parametrize("tab", ["ratings", "table", "rounds", "forecast", "prizes", "more"])
def test_a_link_opens_its_tab(tab):
    event = (director := created()).state.event
    html = Director(director.backend)("follow_link", keys={"event": event, "tab": tab})
    assert f'id="page-{event}-{tab}"' in html


def test_the_round_stays_after_its_last_result_until_its_tab_is_tapped_again():
    director = created()
    assert "2 von 2" in words(play(director, 1))
    director("show_tab", tab="table")
    assert rows(director("show_tab", tab="rounds")) == ["1:1:4", "1:2:3"]
    assert rows(director("show_tab", tab="rounds")) == ["2:4:3", "2:1:2"]


def test_a_postponed_game_shows_its_date_and_keeps_its_place_once_scored():
    director = created(-7, 0, 7)
    director.score("Adler", "Dorn")
    move(director, ("Brandt", "Celik"), 3)
    html = (director := reopened(director)).view.html()
    assert rows(html) == ["2:4:3", "2:1:2", "1:2:3"]
    assert "Nachzuholen Brandt, Ben Celik, Can Runde 1 · 04.12.2026" in words(html)
    move(director, ("Brandt", "Celik"), 4)
    assert rows(director.score("Brandt", "Celik")) == rows(html)
    assert rows(reopened(director).view.html()) == ["2:4:3", "2:1:2"]


def test_on_an_evening_without_a_round_the_games_moved_to_it_come_first():
    director = created(-7, 7, 14)
    director.score("Adler", "Dorn")
    move(director, ("Brandt", "Celik"), 0)
    move(director, ("Celik", "Adler"), 0)
    (director := reopened(director))("show_round", value=2)
    assert rows(director.view.html()) == ["1:2:3", "3:3:1", "2:4:3", "2:1:2"]


def test_a_struck_players_games_are_not_postponed():
    (director := created(-7, 0, 7))("annul", entrant="4", value=True)
    assert rows(reopened(director).view.html())[2:] == ["1:2:3"]


def test_a_search_finds_a_players_games_of_all_rounds_and_the_shown_one_first():
    (director := created(names=SIX))("show_round", value=3)
    found = [key.split(":") for key in rows(director("search", value="muller"))]
    assert [key[0] for key in found] == ["3", "1", "2", "4", "5"]
    assert all("6" in key[1:] for key in found)
    assert "Nichts gefunden" in director("search", value="Zander")
    assert len(rows(director("show_search", shown=0))) == 3


def test_a_search_finds_a_teams_matches():
    director = lined_up()
    assert director("search", value="aalen").count('class="match"') == 3
    assert director("search", value="gus").count('class="match"') == 1


def test_a_result_is_mended_or_taken_back_and_the_same_tap_acts_once():
    director = created()
    director.score("Adler", "Dorn")
    step = director.state.store.last_step
    assert step.label.de == "Adler – Dorn 1:0 · VM"
    director.score("Adler", "Dorn")
    assert director.state.store.last_step.id == step.id
    assert re.findall(r'"([^"]+)" checked', director.score("Adler", "Dorn", "0:1")) == ["0:1"]
    html = director("open_row", row=director.game("Adler", "Dorn")[0])
    tap(director, html, "Ergebnis zurücknehmen")
    assert not any(game.result for game in director.tables.tournament.games)


def test_siblings_keep_their_first_names_in_the_undo():
    director = created(names="Roth, Mia\nRoth, Tom\nEck, Eva")
    director.score("Roth, Tom", "Eck")
    assert director.state.store.last_step.label.de.startswith("Roth, Tom – Eck 1:0")


@pytest.mark.parametrize(
    ("label", "points", "said"),
    [
        ("1:0", (1, 0), "1:0"),
        ("0:1", (0, 1), "0:1"),
        ("Heim gewinnt kampflos", (1, 0), "+:−"),
        ("Gast gewinnt kampflos", (0, 1), "−:+"),
        ("Beide nicht angetreten", (0, 0), "−:−"),
    ],
)
def test_a_board_is_scored_as_its_row_reads_though_home_has_black(label, points, said):
    director = lined_up()
    key, has_white = director.game("Heim", "Gast")
    html = director("open_row", row=key)
    assert not has_white
    assert "Heim gewinnt kampflos + : − Gast gewinnt kampflos − : +" in words(html)
    assert re.search(r'value="-:\+">\s*\+ : −', html) and html.index("Schwarz") < html.index("Weiß")
    tap(director, html, label)
    assert director.tables.teams.matches[0].points == points
    assert director.state.store.last_step.label.de == f"Heim – Gast {said} · VM"


def test_a_postponed_match_is_listed_and_stays_once_it_is_complete():
    director = lined_up()
    for number, offset in ((1, -7), (2, 0)):
        director("date_round", round=number, date=day(offset))
    (director := reopened(director)).score("Heim", "Gast")
    html = director.score("Haus", "Fern")
    assert "Ulm Ehingen Runde 1" in words(html) and "2 : 0" in html


def test_a_cup_is_paired_on_from_its_dock():
    (director := Director()).create("cup")
    for first, second in (("Adler", "Dorn"), ("Brandt", "Celik")):
        assert "pair_cup_round" not in director.view.html()
        html = director.score(first, second)
    assert "pair_cup_round" in html[html.index('class="dock"') :]
    assert rows(director("pair_cup_round")) in (["2:1:2"], ["2:2:1"])
    assert "Pokalsieger: Adler" in words(director.score("Adler", "Brandt"))
    assert reopened(director).state.tab == "rounds"


def test_printing_keeps_an_opened_score_sheet_and_closes_an_opened_game():
    (director := created()).score("Adler", "Dorn")
    director("open_row", row=director.game("Adler", "Dorn")[0])
    assert 'id="opened"' not in director("print_page")
    director("show_tab", tab="ratings")
    director("open_row", row="1")
    html = director("print_page")
    assert "one-sheet" in html and "Spielberichtsbogen" in html
    director("search", value="Dorn")
    assert "one-sheet" not in director("print_page")


def test_the_table_counts_the_games_played_at_any_width():
    (director := created()).score("Adler", "Dorn")
    html = director("show_tab", tab="table")
    assert '<th scope="col"><abbr title="Gespielte Partien' in html
    assert sorted(re.findall(r"<td>(\d)</td>", html)) == ["0", "0", "1", "1"]


@pytest.mark.parametrize("days", [(), (0,)])
@pytest.mark.parametrize("pair", ROUNDS[1])
def test_postponing_one_of_two_games_does_not_move_their_round(days, pair):
    html = words(move(director := created(*days), pair, 14))
    assert director.tables.rounds[1].day == (TODAY if days else None)
    assert html.count("verlegt auf") == 1 and "verlegt auf 15.12.2026" in html
    assert f"{pair[0]} – {pair[1]} verlegt · VM" in html
    director("date_round", round=1, date=day(1), was=day(0) if days else "")
    assert sorted(str(game.date) for game in director.tables.rounds[1].games) == [day(1), day(14)]


def test_each_date_of_a_round_has_its_own_field_however_many_games_share_it():
    director = created(0, names=SIX)
    move(director, ("Brandt", "Eck"), 14)
    move(director, ("Celik", "Dorn"), 14)
    html = director("unfold", fold="round", value=True)
    assert re.findall(r'data-was="(.*?)"', html) == [day(14), day(0)]
    assert re.search(r"Brandt, \w+ – Eck, Jan und 1 weitere", words(html))
    with pytest.raises(InputError, match="several dates"):
        director("date_round", round=1, date=day(1))
    director("date_round", round=1, date=day(1), was=day(0))
    dates = [str(game.date) for game in director.tables.rounds[1].games]
    assert dates == [day(1), day(14), day(14)]


def test_a_cup_tells_a_decider_from_a_forfeit():
    (director := Director()).create("cup")
    director.score("Adler", "Dorn", "+:-")
    director.score("Brandt", "Celik", "½:½")
    html = words(director("decide_tie", player=director.id("Celik")))
    assert (html.count("kampflos"), html.count("Entscheid")) == (1, 1)
    assert "<small>Entscheid</small>" in event_page(director.tables.tournament)


def test_a_cup_says_when_a_correction_leaves_the_loser_in_it():
    (director := Director()).create("cup")
    director.score("Adler", "Dorn")
    director.score("Brandt", "Celik")
    assert "spielt aber weiter" not in director("pair_cup_round")
    said = "Adler, Mia hat in Runde 1 gegen Dorn, Dana verloren, spielt aber weiter."
    assert said in words(director.score("Dorn", "Adler"))
    assert said in words(director("show_tab", tab="table"))
    assert "spielt aber weiter" not in director("remove_round", round=2)


def test_a_link_that_is_pasted_with_its_message_is_opened():
    (sender := created()).score("Adler", "Dorn")
    sender("send_event_link", event=sender.state.event)
    offer = next(order[1] for order in sender.page.orders if order[0] == "share")
    (receiver := Director())("take_paste", text=f"Bitte sehr: {offer['text']}. Gruß, Uwe")
    assert receiver.page.orders[-1] == ("go", offer["link"].partition("#")[2])


def test_a_sheet_goes_with_its_event():
    director = created()
    assert 'id="event-link"' in director("share_event", event=director.state.event)
    assert 'id="event-link"' not in director("delete_event", event=director.state.event)


def test_two_devices_give_their_events_different_ids():
    ids = set()
    for system, fields in (
        ("round-robin", {"name": "Blitz"}),
        ("round-robin", {"name": "Blitz"}),
        ("league", {"teams": "Ulm\nAalen", "boards": "4"}),
        ("league", {"teams": "Kiel\nHusum", "boards": "4"}),
    ):
        (director := Director()).create(system, **fields)
        ids.add(director.state.event)
    assert len(ids) == 4
