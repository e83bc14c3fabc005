import random
import re

import pytest

from pydwz.ui.calculator.page import answer

ADULT = {"dwz": "1600-20", "born": "1980", "end": "2026-12-01"}


def ask(*texts, lang="en", **fields):
    rows = [text if isinstance(text, dict) else row(text) for text in texts]
    request = {"lang": lang, "today": "2027-01-02", "fields": fields, "rows": rows}
    return answer(request | {"unfolded": ["steps", "comparison", "typing", "limits", "glossary"]})


def row(dwz, result="", elo=""):
    return {"dwz": dwz, "elo": elo, "result": result}


def words(reply, region):
    return " ".join(re.sub(r"<[^>]+>", " ", reply["html"][region]).split())


def test_next_game_against_a_given_a_pending_or_the_average_opponent():
    assert "1620 +20 1606 +6 1592 −8" in words(ask(**ADULT, next="1750"), "next-game")
    assert "1620 +20 1606 +6 1592 −8" in words(ask("1750", **ADULT), "next-game")
    assert "against 1625" in words(ask("1750g 1500v 2000k", **ADULT), "next-game")


def test_next_game_shows_a_change_of_k():
    # Below 1600: 28 + 4 on target, and 28 · 2300/2400 under it.
    shown = words(ask("1500r", **ADULT | {"dwz": "1500-20"}), "next-game")
    assert shown.endswith("1516 +16 1500 ±0 1487 −13 K 32.0 → 26.8")


def test_each_row_says_its_expectation_or_why_it_is_left_out():
    reply = ask(row("1750", "g"), "", "og", row("1500", "k"), "1800", **ADULT)
    assert reply["notes"] == [
        "P(D) 0.298",
        "",
        "left out: opponent has no DWZ",
        "left out: forfeit",
        "no result yet",
    ]


def test_steps_hold_the_players_numbers_and_articles():
    steps = words(ask("1200g", lang="de", dwz="1200-1", born="2016", end="2026-12-01"), "steps")
    for part in ("3.3", "3.5.1", "(2000 − 1200) / 30 = 26,667", "86,7, begrenzt auf 80,0", "1240"):
        assert part in steps


def test_a_player_with_no_dwz_is_told_what_is_missing():
    reply = ask("1500v og", first="1", carried="1400v\n1.1.2020: 1300g")
    assert "3 games against rated players and at least half a point" in words(reply, "headline")
    assert "1 × carried game older than two years" in words(reply, "figures")


def test_every_mistake_is_placed_and_no_number_is_shown():
    reply = ask("1750g", "17x0g", dwz="16OO", born="80")
    assert {(each["field"], each["row"]) for each in reply["mistakes"]} == {
        ("dwz", 1),
        ("dwz", None),
        ("born", None),
    }
    assert "new-rating" not in reply["html"]["headline"]
    assert reply["link"] is None


def test_half_a_rating_keeps_the_result_but_not_once_it_has_a_score():
    assert "1620" in words(ask("1750g", "17", **ADULT), "headline")
    assert "1620" in words(ask("1750g", "175", **ADULT), "headline")
    assert "check" in words(ask("1750g", row("175", "g"), **ADULT), "headline")


def test_of_a_typed_and_a_pressed_result_the_later_holds():
    assert "1620" in words(ask(row("1750g", "v"), **ADULT), "headline")
    assert "1592" in words(ask(row("1750g", "v") | {"pressedLast": True}, **ADULT), "headline")


def test_tidying_loses_nothing():
    assert ask(row("", "g"), **ADULT)["tidy_rows"] == {}
    assert ask(row("1750 1800", "g"), **ADULT)["tidy_rows"] == {0: [row("1750", "g"), row("1800")]}
    assert ask(dwz="1200-3", index="2015")["tidy_fields"] == {}


def test_games_carried_over_the_uplift_are_an_assumption():
    reply = ask("1200g 1300v", first="1", end="2026-12-01", carried="2026-05-01:1200g,900v,750r")
    assert "not uplifted" in words(reply, "assumptions")
    assert "not known" in words(reply, "steps")
    reply = ask("1200g", first="1", end="2026-12-01", carried="2026-07-01:1200g")
    assert "not uplifted" not in words(reply, "assumptions")


def test_old_scale_is_offered_the_uplift_once():
    reply = ask("950g", dwz="900-4", end="2026-12-01")
    assert [each["offer"] for each in reply["mistakes"]] == ["1300-5", "1350"]
    assert ask("1350g", dwz="1300-5", end="2026-12-01")["mistakes"] == []


def test_old_against_new_and_the_converter():
    reply = ask("1750g", **ADULT | {"end": "2026-06-07", "old": "2063-15"})
    assert "old rules 1624" in words(reply, "headline")
    # The approximation: 1600 + 800 · (1 − 0.2966) / (21.55 + 1).
    assert re.findall(r"<b>(\d+)", reply["html"]["comparison"]) == ["1620", "1624", "1625"]
    assert words(reply, "converted") == "On the new scale: 2080-16"
    assert "Enter as my DWZ" in words(ask(**ADULT, old="2063-15"), "converted")
    assert ask(**ADULT, old="1250/7")["html"]["converted"] == ""
    assert "uplifted" in words(ask("950g", dwz="900-4", end="2026-06-07"), "comparison")


def test_an_elo_is_the_first_dwz_of_a_player_with_none():
    reply = ask("1600/1600r", first="1", elo="1600", born="1980")
    assert words(reply, "headline") == "First DWZ 1600 -7 ±0 New Elo 1600 ±0"


@pytest.mark.parametrize("lang", ["de", "en"])
def test_any_form_gets_an_answer_and_typed_text_never_becomes_html(lang):
    chance = random.Random(4)
    choices = {
        "dwz": ["", "0", "1100-1", "1550", "2300-40", "900", "<i>"],
        "first": ["", "", "1"],
        "born": ["", "2015", "2003", "1950", "2090"],
        "end": ["", "2025-05-01", "2020-01-01"],
        "elo": ["", "", "0", "1410", "2700", "1200"],
        "carried": ["", "1500r 1400v 900g"],
        "next": ["", "", "1800", "900", "o", "<i>"],
        "old": ["", "800", "<i>"],
    }
    games = ["1500g", "1900/1950g", "/1800r", "1200v", "og", "1500k", "1700", "2400g", ""]
    numbers = 0
    for _ in range(400):
        fields = {name: chance.choice(texts) for name, texts in choices.items()}
        reply = ask(*chance.choices(games, k=chance.randint(0, 12)), lang=lang, **fields)
        html = "".join(reply["html"].values())
        assert "<i>" not in html
        assert "None" not in html
        numbers += "new-rating" in html
    assert numbers > 100
