import re

from pydwz.ui.difference.view import answer
from tests.calculator.test_view import SHEET

IDA = {"dwz": "1800-20", "born": "1980", "end": "2026-07-19", "games": "1900g,1700r"}


def ask(link=IDA, **official):
    reply = answer({"lang": "en", "today": "2027-01-02", "link": link, "official": official})
    return " ".join(re.sub("<[^>]+>", " ", reply["html"]).split()), reply["field"]


def test_nothing_typed_gets_a_hint():
    assert "enough for guesses" in ask(new="", sheet=" ")[0]


def test_the_score_sheet_names_the_opponent_who_counts_otherwise():
    # K is 28, so half a point above We = 1 makes 1814.
    words, _ = ask(IDA | {"games": "1800g,1700r"}, sheet=SHEET, new="1814")
    assert "1814 is 4 above 1810" in words
    assert "counts at 1900, not 1800. +4 1814" in words


def test_a_printed_we_shows_a_sonderwertung():
    # 0.240 is the expectation at 200 points below.
    sheet = SHEET.replace("0.362", "0.240").replace("1,000", "0,878")
    assert re.search(r"(199\d|200\d).* \+3 1817", ask(sheet=sheet)[0])


def test_the_new_figure_alone_gets_guesses():
    words, _ = ask(IDA | {"games": "1900g,1700v"}, new="1814")
    assert "Only guesses" in words
    assert "Game 2" in words


def test_a_mistake_names_its_field_and_stays_text():
    assert ask(new="18x")[1] == "new"
    words, field = ask(sheet="1900 1\n<b>17x0 0")
    assert (field, words[:6]) == ("sheet", "line 2")
    assert "&lt;b&gt;" in words
    assert "Enter your DWZ" in ask({"elo": "1800"}, new="1814")[0]
