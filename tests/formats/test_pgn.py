"""PGN as people and programs write it."""

from datetime import date

import pytest

from pydwz import formats
from pydwz.notation.account import QuestionError, Reason
from pydwz.text import InputError


def game(white="Amsel, Ida", black="Buchfink, Ole", moves="1. e4 e5", result="1-0", **tags):
    tags = {"Event": "Open", "White": white, "Black": black, "Result": result, **tags}
    lines = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
    return f"{lines}\n{moves} {result}\n\n"


def counts(text, **options):
    event = formats.read(text, **options).tournament
    return len(event.players), sum(game.played for game in event.games)


SECOND = game("Dohle, Pia", "Elster, Udo", "1. d4 d5", "0-1")


@pytest.mark.parametrize(
    "first",
    [
        game(moves="1. e4 {gut e5"),
        game(moves="{Eine Partie wie 0-1 1. e4 e5"),
        game(moves="1. Sf3 Sf6 2. Sc3"),
        game(moves="1. e4 (1. d4 d5 0-1) e5 ; 0-1\n2. Nf3"),
        game(moves='1. e4 {[%clk 1:30:00] wie in\n[Event "Hastings"]\n} e5'),
        game().replace("[", "[ ").replace("]", " ]"),
        game().replace("\n", " "),
        game().replace("]\n", "]\n\n"),
        game(moves="1. e4 e5").replace('[Result "1-0"]\n', ""),
    ],
)
def test_no_spelling_of_one_game_loses_it_or_the_next(first):
    assert counts(first + SECOND) == counts(SECOND + first) == (4, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game(WhiteDWZ=1800).replace('1800"', "1800"), r"Line 5.*WhiteDWZ.*not a tag"),
        (game().replace("e5 1-0", "e5 0-1"), r"line 1 .*says 1:0.*end in 0:1"),
        (SECOND + game().replace('[Black "Buchfink, Ole"]\n', ""), "line 8 .*Black tag"),
        (game(Round=1) + game(Round=1, result="0-1"), "line 9 .*another result from line 1"),
    ],
)
def test_damage_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(text)


def test_a_game_told_twice_counts_once_and_other_days_or_moves_make_other_games():
    first = game(Date="2026.09.04", moves="1. Nf3 Nf6")
    found = formats.read(first + game(Date="2026.09.04", moves="1. Sf3 {!} Sf6 2. g3"))
    assert len(found.tournament.games) == 1
    assert [(item.place.en, item.reason) for item in found.set_aside] == [("line 9", Reason.REPEAT)]
    assert counts(first + game(Date="2026.09.04")) == (2, 2)
    later = formats.read(first, first.replace("09.04", "10.09")).tournament
    assert [game.date for game in later.games] == [date(2026, 9, 4), date(2026, 10, 9)]


@pytest.mark.parametrize(
    ("tags", "players", "remark"),
    [
        ({"Round": 2, "WhiteDWZ": 1300}, 4, "person of their own"),
        ({"Round": 1, "WhiteDWZ": 1750}, 4, "person of their own"),
        ({"Round": 2, "WhiteDWZ": 1750}, 3, "has 1750 here; 1800 is used"),
        ({"Round": 1, "WhiteDWZ": 1800}, 3, "two opponents in one round"),
    ],
)
def test_namesakes(tags, players, remark):
    text = game(Round=1, WhiteDWZ=1800) + game(black="Elster, Udo", **tags)
    found = formats.read(text, answers={"player": "two"})
    assert len(found.tournament.players) == players
    assert [remark in str(problem) for problem in found.problems] == [True]


def test_moves_without_tags_are_reported():
    found = formats.read("Unsere Partien\n" + game() + "1. d4 d5 0-1\n")
    assert [item.reason for item in found.set_aside] == [Reason.TITLE, Reason.UNREAD]
    assert "without tags" in str(found.problems[0])


def test_each_event_tag_is_an_event_unless_it_names_the_match():
    text = game() + game(black="Dohle, Pia", Event="Pokal")
    assert [found.tournament.name for found in formats.read_events(text)] == ["Open", "Pokal"]
    assert counts(text, answers={"event": "all", "renamed": "new", "round": "both"}) == (3, 2)
    teams = {"Event": "Liga: Ulm - Au", "WhiteTeam": "Ulm", "BlackTeam": "Au"}
    others = {"Event": "Liga: Hof - Ems", "WhiteTeam": "Hof", "BlackTeam": "Ems"}
    league = formats.read(game(**teams) + game("Dohle", "Elster", **others)).tournament
    assert (league.name, len(league.fixtures)) == ("Liga", 2)


def test_a_list_of_results_marks_its_forfeits_in_a_comment():
    assert counts(game(moves="{Weiß gewinnt kampflos}") + game("Dohle", "Elster", "")) == (4, 1)


def test_one_fast_game_is_asked_about():
    with pytest.raises(QuestionError, match=r"blitz.*180\+2.*pace=rate"):
        formats.read(game(TimeControl="5400+30") + game("Dohle", TimeControl="180+2"))
