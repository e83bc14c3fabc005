"""Input that lost something on its way is read rightly or refused with the cause."""

import pytest

from pydwz import formats
from pydwz.text import InputError

REPORT = "Brett SC Ulm DWZ SK Au DWZ Ergebnis\n1 Adler, Mia 1900 Berg, Jan 1640 1:0\n"
ENTRANTS = "TlnNr Teilnehmer NWZ Verein/Ort Land Geburt\n1 Adler, Mia 1900 SC Ulm GER 1980\n"
GAME = "Weiß;Schwarz;Ergebnis\nAdler, Mia;Berg, Jan;1:0\n"
CARD = "Rd. Bo. SNo Name Rtg FED Club/City Pts. Res.\n"
SAVED = '{"format": "pydwz", "version": 1,\n"players": [{"id": "A"}]}'


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (REPORT, "2 Klein, Tom Weiß, Ida 1500 0:1"),
        (REPORT, "2 Tom Klein Ida Weiß 1500 ½:½"),
        (REPORT, "2 Klein, Tom Weiß, Ida 1500 +:-"),
        (ENTRANTS, "2 Berg, Jan Caissa Au GER 1961"),
        (CARD, "1 3 12 Berg, Jan 1900 GER SC Ulm 2 1 0"),
    ],
)
def test_a_row_with_two_readings_is_named(text, row):
    with pytest.raises(InputError, match=f"{row[:12]}.*cannot be told apart"):
        formats.read(text + row)


def test_an_empty_board_is_no_merged_name():
    event = formats.read(REPORT + "2 Klein, Tom 1500 +:-").tournament
    assert [player.dwz for player in event.players] == [1900, 1640, 1500]


@pytest.mark.parametrize("club", ["SG Au", "SK 1908 Au"])
def test_no_year_fills_a_blank_rating(club):
    berg = formats.read(f"{ENTRANTS}2 Berg, Jan {club} GER 1961", GAME).tournament.players[1]
    assert (berg.name, berg.dwz, berg.club, berg.born) == ("Berg, Jan", None, club, 1961)


def test_a_loss_to_an_unrated_player_is_not_his_rating():
    sheet = "Runde Gegner DWZ Ergebnis We\n1 Berg, Jan 0\n2 Klein, Tom 0 1\n3 Au, Ida 1500 0 0,64"
    assert [game.result for game in formats.read(sheet).tournament.games] == ["0:1", "1:0", "0:1"]


def test_a_card_whose_results_fell_onto_the_next_line():
    rows = "1 3 12 Berg, Jan 1900 GER SK 1908 Ulm 4,5\n½\n2 2 7 Au, Ida 1810 GER SC Au 2 1\n0\n"
    games = formats.read(CARD + rows + "3 5 9 Klein, Tom 1750 GER 0\n- 1K").tournament.games
    assert [game.result for game in games] == ["½:½", "0:1", "+:-"]


def test_a_match_report_with_shuffled_columns_names_the_order():
    with pytest.raises(InputError, match="name before each rating"):
        formats.read("Ergebnis;DWZ;SK Au;DWZ;SC Ulm\n1:0;1640;Berg, Jan;1900;Adler, Mia")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED[:-2], "breaks off.*line 2"),
        (SAVED[:-10], "breaks off"),
        (SAVED.replace("}]", "},]"), "comma too many.*line 2"),
        (SAVED.replace("1,", "1"), "comma or a bracket is missing"),
        (SAVED.replace('"A"', "„A“"), "Quotes"),
        (SAVED.replace('"A"', "None"), '"None.*does not fit'),
        (f"// Open\n{SAVED}", "text before"),
        (f"{SAVED}\nThanks", "text after"),
    ],
)
def test_damaged_json_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(text)


def test_an_empty_folder_and_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="folder is empty"):
        formats.read_files(tmp_path)
    with pytest.raises(InputError, match=r"open\.swt: There is no such file"):
        formats.read_files(tmp_path / "open.swt")


def test_too_many_games_name_the_player():
    with pytest.raises(InputError, match="Adler, Mia has more than 500 games"):
        formats.read(GAME + "Adler, Mia;Berg, Jan;1:0\n" * 500)
