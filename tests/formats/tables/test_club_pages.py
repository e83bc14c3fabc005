"""What clubs print on their own pages, with invented names."""

import random
from datetime import date

import pytest

from pydwz import dwz, formats
from pydwz.model import Fixture
from pydwz.text import InputError
from tests.formats.tables.test_kinds import event_in, games_of, parsed, question_of

NULIGA = "Tag Datum Zeit Sportstätte Runde Nr. Heimmannschaft Gastmannschaft Brettpunkte\n"
SCHEDULE = "Runde;Gegner;Ort;Ergebnis\n1;Bonn;H;5:3\n2;Celle;A;3,5:4,5\n3;spielfrei;;\n4;Daun;A;"


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize("heading", ["E", "Stand"])
def test_results_under_a_heading_that_does_not_say_so_are_read(gap, heading):
    text = f"Name|DWZ|Name|DWZ|{heading}\n1 Adler|1155|Brandt|1378|0 - 1\n2 Celik|1415|Dorn|1760|"
    text = f"Nr|{text}".replace("1 A", "1|A").replace("2 C", "2|C").replace("|", gap)
    assert games_of(event_in(text)) == [
        (None, "Adler", "Brandt", "0:1"),
        (None, "Celik", "Dorn", None),
    ]


def test_games_below_a_header_need_no_number():
    text = "Spieler Elo Erg. Spieler Elo\nAdler, Mia 2605 1:0 Brandt, Ben 2670\n"
    event = event_in(text + "Celik, Cem 2536 ½:½ Dorn, Uwe 2591")
    assert [player.elo for player in event.players] == [2605, 2670, 2536, 2591]
    assert [game.result for game in event.games] == ["1:0", "½:½"]


@pytest.mark.parametrize("gap", ["  ", "\t"])
def test_two_lists_side_by_side_make_no_player_of_a_pair(gap):
    text = "Adler - Brandt|0-1|Brandt - Celik\nCelik - Dorn|1-0|Dorn - Adler"
    with pytest.raises(InputError, match="side by side"):
        parsed(text.replace("|", gap))


def test_a_cell_may_give_the_game_with_white_first():
    table = "Participants;1;2;3\nAdler;*;1 ½;1 0\nBrandt;½ 0;*;1 1\nCelik;1 0;0 0;*"
    games = games_of(event_in(table))
    assert sorted(game[3] for game in games if game[1:3] == ("Adler", "Brandt")) == ["1:0", "½:½"]
    assert len(games) == 6
    with pytest.raises(InputError, match="Contradiction"):
        parsed(table.replace("½ 0", "½ 1"))


def test_a_childs_age_gives_its_year_of_birth_once_the_year_is_known():
    table = "Turnierende: 4.10.2026\nNr;Name;DWZ;Alter;#1;#2\n"
    table += "1;Kind;1400-20;12;*;1\n2;Alt;1400-20;40;0;*"
    question = question_of(table)
    assert (question.key, list(question.choices)) == ("age", ["2026", "2025", "skip"])
    event = event_in(table, age="2026")
    assert [player.born for player in event.players] == [2014, 1986]
    # K is 32 + (2000 - 1400) / 30 for the child, and 28 + 4 for an adult.
    assert dwz.evaluate(event).records()[0]["new"] == 1426
    assert [player.born for player in event_in(table, age="skip").players] == [None, None]


def test_each_side_has_its_age():
    table = "Turnierende: 4.10.2026\nWeiß;Alter;Schwarz;Alter;Ergebnis\nKind;12;Alt;40;1-0"
    assert [player.born for player in event_in(table, age="2025").players] == [2013, 1985]


def test_the_next_rounds_pairings_are_asked_about_unless_the_names_tell():
    text = "Stadtpokal 2026\n2. Runde\nAdler - Brandt\nCelik - Dorn"
    assert question_of(text).key == "pairs"
    assert games_of(event_in(text, pairs="players")) == [
        (2, "Adler", "Brandt", None),
        (2, "Celik", "Dorn", None),
    ]
    assert event_in(text, pairs="teams").fixtures == (
        Fixture("Adler", "Brandt", 2),
        Fixture("Celik", "Dorn", 2),
    )
    assert len(event_in("Adler, Mia - Brandt, Ben\nCelik, Cem - Dorn, Uwe").games) == 2


def test_a_score_of_two_games_makes_no_teams():
    text = "Halbfinale\nAdler - Brandt 1,5:0,5\nCelik - Dorn 2:0"
    assert question_of(text).key == "pairs"
    assert event_in(text, pairs="teams").fixtures[0].score == (3, 1)
    with pytest.raises(InputError, match="each game"):
        parsed(text, pairs="players")


def test_a_surname_that_begins_with_schach_is_no_club():
    event = event_in("Adler - Brandt 1:0\n2. Uwe Schachtner - Eva Schachinger")
    assert (len(event.games), event.fixtures) == (2, ())
    text = "Schachfreunde Au - Schachklub Ulm\nSchachverein Hof - Schachgemeinschaft Berg"
    assert len(event_in(text).fixtures) == 2


@pytest.mark.parametrize("seed", range(20))
def test_nuligas_fixtures_are_read_without_their_tabs(seed):
    teams = [
        "SC Aach",
        "SC Aach 2",
        "1. SV Bonn 1924 e. V. 4",
        "Turm Celle",
        "Daun III",
        "1860 Hof",
    ]
    random.Random(seed).shuffle(teams)
    fixtures, text = [], NULIGA
    for round_ in range(1, 6):
        for at in range(3):
            pair = (teams[at], teams[5 - at])[:: 1 if round_ % 2 else -1]
            when = "" if at else f"So. {round_}.10.2026 "
            score = " 2,5 : 5,5" if round_ < 3 else ""
            text += f"{when}10:00 v (1) {round_} {len(fixtures) + 1} {' '.join(pair)}{score}\n"
            day = date(2026, 10, round_)
            fixtures.append(Fixture(*pair, round_, day, (5, 11) if score else None))
        teams.insert(1, teams.pop())
    assert event_in(text).fixtures == tuple(fixtures)


def test_teams_that_do_not_recur_are_not_told_apart_by_a_guess():
    with pytest.raises(InputError, match="cannot be told apart"):
        parsed(f"{NULIGA}So. 27.09.2026 10:00 (1) 1 1 Turm Aach Bad Bonn 5 : 3")


@pytest.mark.parametrize(("first", "score"), [("own", (9, 7)), ("home", (7, 9))])
def test_one_teams_schedule_is_read_under_its_name(first, score):
    text = f"Mannschaft: Ulm 2\n{SCHEDULE}"
    assert question_of(text).key == "score-first"
    parts = formats.parse([formats.Source("", text)], {"score-first": first})
    assert parts.readings[0].tournament.fixtures == (
        Fixture("Ulm 2", "Bonn", 1, None, (10, 6)),
        Fixture("Celle", "Ulm 2", 2, None, score),
        Fixture("Daun", "Ulm 2", 4),
    )
    meanings = [column.meaning.en for column in parts.tables[0].columns]
    assert meanings[1:3] == ["Team (opponent)", "Home or away"]


def test_one_teams_schedule_says_what_it_lacks():
    with pytest.raises(InputError, match="Write its name above"):
        parsed(SCHEDULE)
    with pytest.raises(InputError, match="needs H or A"):
        parsed("Team: Ulm 2\n" + SCHEDULE.replace("Bonn;H", "Bonn;"))


def test_a_pictures_caption_in_italics_is_no_title():
    table = "Weiß;Schwarz;Ergebnis\nAdler;Brandt;1-0"
    assert event_in(f"_Die Sieger und Helfer nach der 6. Runde._\n{table}").name == ""


def test_a_note_with_dashes_need_not_hold_up_the_files_beside_it():
    notes = formats.Source("notes.txt", "Kaffee - Gerda\nKuchen - Uwe")
    games = formats.Source("games.csv", "Weiß;Schwarz;Ergebnis\nAdler;Brandt;1-0")
    parts = formats.parse([notes, games], {"pairs": "skip"})
    assert [len(reading.tournament.games) for reading in parts.readings] == [1]


@pytest.mark.parametrize("name", ["Adler, Mia\0", "\x1b[32mAdler, Mia\x1b[0m"])
def test_control_characters_make_no_second_player(name):
    event = event_in(f"Runde;Weiß;Schwarz;Ergebnis\n1;{name};Brandt;1-0\n2;Celik;Adler, Mia;1-0")
    assert [player.name for player in event.players] == ["Adler, Mia", "Brandt", "Celik"]
