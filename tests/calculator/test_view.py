import random
import re

import pytest

from pydwz.notation.link import from_link
from pydwz.ui.calculator import goal
from pydwz.ui.calculator.view import answer

ADULT = {"dwz": "1600-20", "born": "1980", "end": "2026-12-01"}
SHEET = """Turnierende:\t19.07.2026
Spielberichtsbogen Ida Amsel / DWZ 1800
Runde\tGegner\tScoresheet\tDWZ\tErgebnis\tWe
1\tBuchfink, Ole\tSC\t1900\t1\t0.362
2\tDohle, Pia\tSC\t1700\t½\t0.638
Σ\t\t\t1800\t1,5\t1,000
"""


def send(form, lang="en", **more):
    """The reply, whose `form` is what the page then holds."""
    unfolded = ["steps", "comparison", "frame", "guide"]
    reply = answer(form | {"lang": lang, "today": "2027-01-02", "unfolded": unfolded} | more)
    return reply | {"form": reply["form"] or form}


def ask(*texts, lang="en", earlier=(), **fields):
    def rows(texts):
        return [text if isinstance(text, dict) else row(text) for text in texts]

    return send({"fields": fields, "rows": rows(texts), "earlier": rows(earlier)}, lang)


def press(reply, label):
    """The reply after a tap on the one button whose words hold `label`."""
    html = "".join([*reply["html"].values(), *(each["html"] for each in reply["mistakes"])])
    [button] = re.findall(f"<button([^>]*)>[^<]*{label}[^<]*</button>", html)
    return send(reply["form"], button=dict(re.findall(r'data-(\w+)="([^"]*)"', button)))


def games(reply, table="rows"):
    rows = reply["form"][table]
    return [f"{r['dwz']}{r['elo'] and '/' + r['elo']}{r['result']}" for r in rows]


def places(reply):
    return [(each["table"], each["row"], each["field"]) for each in reply["mistakes"]]


def pasted(text, **more):
    return row(text) | {"pasted": True} | more


def row(dwz, result="", elo=""):
    return {"dwz": dwz, "elo": elo, "result": result}


def words(reply, region):
    return " ".join(re.sub(r"<[^>]+>", " ", reply["html"][region]).split())


def column(reply, name, table="rows"):
    return [note.get(name) for note in reply["notes"][table]]


def test_the_first_row_without_a_result_shows_its_three_outcomes():
    # 1620, 1606 and 1592.
    assert column(ask("o 1750 1500", **ADULT), "outcomes") == [None, ["+20", "+6", "−8"], None]
    assert column(ask("1500v 1500v 1500v 1500v 1500", first="1"), "outcomes")[4][2] == ""


def test_a_pending_game_says_that_its_opponent_is_unrated():
    assert column(ask("o 1750", **ADULT), "remark") == ["no DWZ", "to be played"]


def test_a_pasted_sheet_names_the_opponents():
    reply = ask(pasted(SHEET))
    assert reply["link"]["names"] == "Buchfink, Ole;Dohle, Pia"
    assert column(reply, "remark") == ["Buchfink, Ole", "Dohle, Pia"]


def test_an_opponent_not_yet_known_is_the_average_one():
    reply = ask("1750g 1500v 2000k ?", **ADULT)
    assert (column(reply, "remark")[3], reply["link"]["games"]) == (
        "about 1625",
        "1750g,1500v,2000k,?",
    )
    known = ask("1750g 1500v 2000k 1625", **ADULT)
    assert column(reply, "outcomes") == column(known, "outcomes")
    assert column(ask(row("?", "g"), **ADULT), "remark") == ["rating missing"]
    assert games(ask("?g 1500v", **ADULT)) == ["og", "1500v"]


def test_the_next_opponent_of_an_earlier_link_becomes_a_row_once():
    assert games(ask("1500g 1600", **ADULT, next="1750")) == ["1500g", "1750", "1600"]
    reply = ask("1500g 1750", **ADULT, next="1750")
    assert (games(reply), "next" in reply["form"]["fields"]) == (["1500g", "1750"], False)
    assert games(ask("1500g 1800 1700", **ADULT, next="1700")) == ["1500g", "1700", "1800"]
    assert games(ask(elo="1600", next="1750")) == ["/1750"]


def test_next_game_shows_a_change_of_k():
    # Below 1600: 28 + 4 on target, and 28 · 2300/2400 under it.
    note = ask("1500r 1500", **ADULT | {"dwz": "1500-20"})["notes"]["rows"][1]
    assert note["outcomes"] == ["+16", "±0", "−13"]
    assert note["why"].endswith("K 32.0 → 32.0 / 32.0 / 26.8")


def test_one_line_says_what_the_target_needs():
    def line(games, target):
        keys = ask(games, **ADULT)["link"] | {"outlook-dwz": target}
        return goal.answer({"lang": "en", "today": "2027-01-02", "keys": keys})["goal-dwz"]

    assert (
        line("1750", "1610") == "For DWZ 1610 you still need a win, which gives 1620. Chance: 17%."
    )
    assert "need a draw, which gives 1600" in line("?", "")
    assert "need 22½ of 45, which gives 1600" in line("1600 " * 45, "")
    assert "&lt;b&gt;" in line("1750", "<b>")


def test_each_row_says_its_points_and_expectation_or_why_it_is_left_out():
    reply = ask(row("1750", "g"), "", "og", row("1500", "k"), "1800", **ADULT)
    assert column(reply, "why") == [
        "0.298 points expected",
        "",
        "left out: opponent has no DWZ",
        "left out: forfeit",
        "no result yet",
    ]
    assert column(reply, "points") == ["+20", "", "", "", ""]
    assert column(reply, "remark") == ["", "", "no DWZ", "forfeit", "to be played"]
    assert (
        words(reply, "headline") == "1620 +20 1 of 1 points 0.3 expected ≈ 1941 performance so far"
    )


def test_points_that_do_not_add_up_say_why():
    reply = ask("1100v", **ADULT | {"dwz": "1100-20"})
    # K is 28 · 1900/2400 = 22.2.
    assert column(reply, "points") == ["−11"]
    assert "add up to 1089, but no DWZ falls below 1100" in words(reply, "assumptions")
    assert "all games together" in words(ask("1500r " * 5, first="1"), "assumptions")


def test_names_go_from_a_link_to_their_rows_and_back():
    reply = ask("1750g,1500v,1600r", **ADULT, names="Adler, Eva;;<i>")
    assert column(reply, "remark") == ["Adler, Eva", "", "<i>"]
    assert "names" not in reply["form"]["fields"]
    reply["form"]["rows"][1] |= {"name": " a;b ", "dwz": "1500-3"}
    link = send(reply["form"])["link"]
    assert link["names"] == "Adler, Eva;a,b;<i>"
    assert [each.name for each in from_link(link).tournament().players[1:]] == [
        "Adler, Eva",
        "a,b",
        "<i>",
    ]
    assert "more names than games" in ask("1750g", **ADULT, names="a;b")["mistakes"][0]["html"]


@pytest.mark.parametrize("year", ["1980", "2015"])
def test_a_year_typed_as_the_index_is_queried(year):
    reply = ask("1750g", dwz="1600", index=year)
    assert (places(reply), reply["link"]) == ([(None, None, "index")], None)
    assert press(reply, "year of birth")["link"] == {"dwz": "1600", "born": year, "games": "1750g"}


def test_a_dwz_is_queried_where_only_an_elo_counts():
    reply = ask("1700v", row("", "k", "1500"), elo="1600", k="20", end="2026-12-01")
    assert "Entered as a DWZ and left out: 1700" in words(reply, "queries")
    reply = press(reply, "These are Elos")
    assert (words(reply, "headline")[:7], words(reply, "queries")) == ("1593 −7", "")
    assert "started from the Elo" in words(ask(dwz="2400", end="2026-06-07"), "queries")
    assert words(ask(dwz="2400", end="2026-06-08"), "queries") == ""


def test_steps_hold_the_players_numbers_and_articles():
    steps = words(ask("1200g", lang="de", dwz="1200-1", born="2016", end="2026-12-01"), "steps")
    for part in ("3.3", "3.5.1", "(2000 − 1200) / 30 = 26,667", "86,7, begrenzt auf 80,0", "1240"):
        assert part in steps


def test_a_player_with_no_dwz_is_told_what_is_missing():
    reply = ask("1500v og", first="1", earlier=["1400v\n1.1.2020: 1300g"])
    assert "3 games against rated players and at least half a point" in words(reply, "headline")
    assert column(reply, "why", "earlier") == ["", "left out: carried game older than two years"]
    assert "undated carried games count" in words(reply, "assumptions")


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
    assert games(ask(row("", "g"), **ADULT)) == ["g"]
    assert ask(row("1750 1800", "g"), **ADULT)["form"]["rows"] == [row("1750", "g"), row("1800")]
    assert ask(dwz="1200-3", index="2015")["form"]["fields"] == {"dwz": "1200-3", "index": "2015"}


def test_the_row_under_the_cursor_is_left_alone_and_the_cursor_moves_with_it():
    form = {"fields": ADULT, "rows": [row("1750g 1500v"), row("1600r og")]}
    reply = send(form, cursor={"table": "rows", "row": 1, "typing": True})
    assert [each["dwz"] for each in reply["form"]["rows"]] == ["1750", "1500", "1600r og"]
    assert reply["cursor"]["row"] == 2
    assert send(form, cursor={"table": "rows", "row": 2, "typing": True})["cursor"]["row"] == 4


def test_games_carried_over_the_uplift_are_an_assumption():
    reply = ask("1200g 1300v", first="1", end="2026-12-01", carried="2026-05-01:1200g,900v,750r")
    assert "games uplifted" in words(reply, "assumptions")
    assert "not known" in words(reply, "steps")
    reply = ask("1200g", first="1", end="2026-12-01", carried="2026-07-01:1200g")
    assert "uplifted" not in words(reply, "assumptions")


def test_old_scale_is_offered_the_uplift_once():
    reply = ask("950g", dwz="900-4", end="2026-12-01")
    reply = press(press(reply, "Use 1300-5"), "Use 1350")
    assert (reply["link"]["dwz"], reply["link"]["games"]) == ("1300-5", "1350g")
    assert (reply["mistakes"], reply["html"]["unlifted"]) == ([], "")


def test_the_uplift_keeps_an_index_in_its_own_field():
    assert press(ask(dwz="950", index="2"), "Use 1350-3")["link"]["dwz"] == "1350-3"


def test_after_the_own_dwz_the_opponents_are_offered_the_uplift():
    reply = ask("1200g 1500v 2200v", end="2026-12-01", old="1300-9")
    asked = press(reply, "Enter as my DWZ")
    assert "1200&nbsp;→&nbsp;1528, 1500&nbsp;→&nbsp;1720" in words(asked, "unlifted")
    assert "already new" in words(asked, "assumptions")
    lifted, kept = press(asked, "Yes"), press(asked, "No,")
    assert (lifted["link"]["dwz"], lifted["link"]["games"]) == ("1592-10", "1528g,1720v,2200v")
    assert kept["link"]["games"] == "1200g,1500v,2200v"
    assert lifted["html"]["unlifted"] == kept["html"]["unlifted"] == ""


def test_nothing_is_uplifted_twice():
    reply = press(press(ask("950g 1200v", dwz="1300-9", end="2026-12-01"), "Use 1350"), "Yes")
    assert (reply["link"]["dwz"], reply["link"]["games"]) == ("1592-10", "1350g,1528v")
    reply["form"]["rows"].append(row("1500", "r"))
    again = press(send(reply["form"]), "Yes")["link"]
    assert (again["dwz"], again["games"]) == ("1592-10", "1350g,1528v,1720r")


@pytest.mark.parametrize(
    "edit", [{"elo": "1500"}, {"elo": " 1500 "}, {"dwz": "1350/1500"}, {"dwz": "1350v"}]
)
def test_an_edit_of_an_uplifted_row_does_not_offer_the_uplift_again(edit):
    form = press(press(ask("950g", dwz="900-4", end="2026-12-01"), "Use 1300"), "Use 1350")["form"]
    form["rows"][0] |= edit
    typing = send(form, cursor={"table": "rows", "row": 0, "typing": True})
    left = send(send(typing["form"])["form"])
    assert typing["html"]["unlifted"] == left["html"]["unlifted"] == ""
    assert left["link"]["games"].startswith("1350")


def test_another_dwz_in_an_uplifted_row_is_offered_the_uplift():
    form = press(press(ask("950g", dwz="900-4", end="2026-12-01"), "Use 1300"), "Use 1350")["form"]
    form["rows"][0]["dwz"] = "980"
    assert press(send(form), "Use 1380")["link"]["games"] == "1380g"


def test_a_carried_game_below_1100_with_a_later_date_is_refused():
    reply = ask("1500r", first="1", end="2026-12-01", earlier=["1.7.2026: 950g"])
    assert places(reply) == [("earlier", 0, "end")]
    assert "does not fit 1 July 2026" in reply["mistakes"][0]["html"]


def test_a_paste_is_counted_and_its_text_kept():
    text = "Open <i>\n1750\t1\n1620\t0,5\n1800\t0"
    reply = ask(pasted(text), **ADULT)
    assert games(reply) == ["1750g", "1620r", "1800v"]
    assert "1614" in words(reply, "headline")
    assert "3 games read" in words(send(reply["form"]), "pasted")
    assert text.replace("<i>", "&lt;i&gt;") in reply["html"]["pasted"]
    assert press(reply, "OK")["html"]["pasted"] == ""


def test_an_unread_line_is_named_after_a_paste_and_blocks_a_link():
    text = "1750 1\n16x0 0,5\n1800 0"
    reply = ask(pasted(text), **ADULT)
    assert games(reply) == ["1750g", "1800v"]
    assert "2 games read. Not read: line 2: 16x0 0,5" in words(reply, "pasted")
    assert "without the unread lines" in words(reply, "assumptions")
    reply = ask(text, **ADULT)
    assert (games(reply), reply["link"]) == ([text], None)
    assert reply["mistakes"][0]["html"].startswith("line 2: ")


def test_a_question_is_asked_at_the_pasted_text():
    text = "Meier 1750 1-0\nKoch 1800 0-1\nSchulz 1620 ½-½"
    reply = ask(pasted(text), **ADULT)
    assert (places(reply), games(reply)) == ([("rows", 0, "dwz")], [text])
    assert "answer the question" in words(reply, "headline")
    own_first = re.search(r"<button[^>]*>([^<]*)", reply["mistakes"][0]["html"])[1]
    reply = press(reply, re.escape(own_first))
    assert "1614" in words(reply, "headline")
    assert "3 games read" in words(reply, "pasted")


def test_a_score_sheet_fills_what_is_empty_and_replaces_nothing_unasked():
    link = ask(pasted(SHEET))["link"]
    assert (link["dwz"], link["end"], link["games"]) == ("1800", "2026-07-19", "1900g,1700r")
    reply = ask(pasted(SHEET), **ADULT)
    assert reply["link"].items() >= ADULT.items()
    assert press(reply, "Take from the sheet")["link"]["end"] == "2026-07-19"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("1810\n1700\n1905\n", ["1750/1810g", "1620/1700r", "1800/1905v"]),
        ("Elo\r\n1810\r\n\r\n1905", ["1750/1810g", "1620r", "1800/1905v"]),
        ("\n0\n1905", ["1750g", "1620r", "1800/1905v"]),
        ("1810 1700, 1905 1650", ["1750/1810g", "1620/1700r", "1800/1905v", "/1650"]),
    ],
)
def test_a_column_of_elos_fills_the_games_beside_it(column, expected):
    reply = ask(row("1750", "g", column), row("1620", "r"), row("1800", "v"), **ADULT, elo="1600")
    assert games(reply) == expected
    assert "Elo put beside the games" in words(reply, "pasted")
    assert "1614" in words(reply, "headline")


def test_a_list_with_results_does_not_slip_in_between_games():
    reply = ask(row("1750", "g", "1810g 1700v"), row("1620", "r"), **ADULT)
    assert (places(reply), reply["link"]) == ([("rows", 0, "elo")], None)


@pytest.mark.parametrize(("dwz", "elo"), [("", "170"), ("1750", "170"), ("", "1200")])
@pytest.mark.parametrize("own", [ADULT, ADULT | {"elo": "1600"}, {"first": "1"}])
def test_an_impossible_elo_is_marked_at_its_own_field(dwz, elo, own):
    reply = ask("1500g", row(dwz, "g", elo), **own)
    assert (places(reply), reply["link"]) == ([("rows", 1, "elo")], None)


@pytest.mark.parametrize("text", ["2.11.2023\n1300r 1220v", "Open 2.11.2023: 1300 0,5; 1220 0"])
def test_carried_games_become_rows_and_expire(text):
    reply = ask("1500r 1500r 1500r", first="1", earlier=[text])
    assert reply["form"]["earlier"] == [
        row("1300", "r") | {"end": "2023-11-02"},
        row("1220", "v") | {"end": "2023-11-02"},
    ]
    assert "Still missing: 2 games" in words(reply, "headline")


def test_carried_games_are_offered_while_games_are_missing():
    reply = ask("1500r 1500r 1500r", first="1")
    assert reply["gamesMissing"]
    assert "no carried games" in words(reply, "assumptions")
    reply = ask("1500r 1500r 1500r", first="1", earlier=["1.3.2026: 1500g og 1500v"])
    assert "1620" in words(reply, "headline")  # Uplifted to 1720, they make Ri 1587.
    assert column(reply, "why", "earlier") == ["", "left out: opponent has no DWZ", ""]
    assert not reply["gamesMissing"]


def test_a_carried_game_cannot_be_later_than_the_event():
    reply = ask("1500r", first="1", end="2026-12-01", earlier=["1500r", "2.12.2026: 1500g"])
    assert (places(reply), reply["link"]) == ([("earlier", 1, "end")], None)


def test_carried_games_beside_a_dwz_say_that_they_do_not_count():
    notes = column(ask("1750g", **ADULT, earlier=["1500r"]), "why", "earlier")
    assert notes == ["counts only towards a first DWZ"]


def test_the_shared_link_has_the_assumed_end_and_the_peak():
    reply = ask("1750/1700g", dwz="1500", born="2006", elo="1600", peak="2150")
    assert reply["shared"] == reply["link"] | {"end": "2027-01-02", "peak": "2150"}
    assert "end" not in reply["link"]
    assert from_link(reply["shared"]).elo == from_link(reply["link"]).elo


def test_old_against_new_and_the_converter():
    reply = ask("1750g", **ADULT | {"end": "2026-06-07", "old": "2063-15"})
    assert words(reply, "heading").endswith("old rules Assumed: DWZ as it was then")
    assert words(reply, "headline")[:4] == "1624"
    # The approximation: 1600 + 800 · (1 − 0.2966) / (21.55 + 1).
    assert re.findall(r"<b>(\d+)", reply["html"]["comparison"]) == ["1620", "1624", "1625"]
    assert words(reply, "converted") == "On the new scale: 2080-16"
    assert "Enter as my DWZ" in words(ask(**ADULT, old="2063-15"), "converted")
    assert ask(**ADULT, old="1250/7")["html"]["converted"] == ""
    assert "uplifted" in words(ask("950g", dwz="900-4", end="2026-06-07"), "comparison")


def test_an_elo_is_the_first_dwz_of_a_player_with_none():
    reply = ask("1600/1600r", first="1", elo="1600", born="1980")
    assert words(reply, "heading").startswith("Your first DWZ")
    assert words(reply, "headline").startswith("1600 ±0 1600 Elo ±0")
    assert "1600-7" in words(reply, "steps")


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
        "next": ["", "", "", "", "", "", "1800", "900", "o", "<i>"],
        "old": ["", "800", "<i>"],
    }
    games = ["1500g", "1900/1950g", "/1800r", "1200v", "og", "1500k", "1700", "2400g", "", "?"]
    numbers = 0
    for _ in range(500):
        fields = {name: chance.choice(texts) for name, texts in choices.items()}
        reply = ask(*chance.choices(games, k=chance.randint(0, 12)), lang=lang, **fields)
        html = "".join([*reply["html"].values(), *(each["html"] for each in reply["mistakes"])])
        assert send(reply["form"], lang)["link"] == reply["link"]
        assert "<i>" not in html
        assert "None" not in html
        numbers += "new-rating" in html
    assert numbers > 100


def test_a_forgotten_dwz_is_an_assumption():
    assert "no DWZ yet" in words(ask("1500g"), "heading")
    ticked = ask("1500g", first="1")
    assert "no DWZ yet" not in words(ticked, "heading")
    assert 'data-focus="carried"' in ticked["html"]["assumptions"]


@pytest.mark.parametrize(("end", "is_said"), [("2026-06-07", True), ("2026-06-08", False)])
def test_an_event_before_the_uplift_takes_the_dwz_as_that_of_its_time(end, is_said):
    reply = ask("1200g", dwz="1454-5", born="2013", end=end)
    assert ("DWZ as it was then" in words(reply, "assumptions")) == is_said
