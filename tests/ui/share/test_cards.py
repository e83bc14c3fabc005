"""Rounds, tables and ratings as a picture and as text."""

import random
import subprocess
import sys
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree as ET

import pytest

from pydwz import club as clubs
from pydwz.club import cup
from pydwz.model import Fixture, Game, Plan, Player, System, Tournament
from pydwz.text import ENGLISH, GERMAN, InputError
from pydwz.ui.publish.page import club_of
from pydwz.ui.share.card import Card, Pairing, Row, offer
from pydwz.ui.share.lettering import widest
from tests.club.random_edits import edited, small_club
from tests.ui.publish.published import swiss
from tests.ui.share.volunteers import Volunteer

SVG = "{http://www.w3.org/2000/svg}"
DAY = date(2026, 12, 1)
PLAYERS = (
    Player("a", "Adler, Mia", 1600, 20, 1980),
    Player("b", "Brandt, Ben", 1750, 30, 1970),
    Player("c", "Celik, Can (2014)", 1500, 15),
    Player("d", "Dorn, Dana", 1400, 9, 1960),
    Player("e", "Eck, Eva", born=1990),
)
GAMES = (
    Game("a", "b", "1:0", 1, date=DAY),
    Game("c", "d", "-:+", 1, date=DAY),
    Game("e", None, "+:-", 1, date=DAY),
    Game("b", "d", None, 2, date=date(2027, 1, 8)),
)
EVENT = Tournament(PLAYERS, GAMES, name="Open", plan=Plan(system=System.SWISS))


def shared(tournament, action, say=GERMAN, **given):
    club, event = club_of(tournament)
    return Volunteer(club, say).share(action, event=event, **given)


def texts(svg):
    return list(ET.fromstring(svg).iter(f"{SVG}text"))


def words(offered):
    return [each.text for each in texts(offered["svg"])]


def test_a_round_with_a_forfeit_and_a_bye():
    offered = shared(EVENT, "share_round", round="1")
    assert offered["text"].splitlines() == [
        "Open",
        "Runde 1 · 01.12.2026",
        "",
        "1. Adler, Mia – Brandt, Ben · 1:0",
        "2. Celik, Can – Dorn, Dana · −:+ (kampflos)",
        "Eck, Eva – spielfrei · +",
    ]
    assert {"Adler, Mia", "1 : 0", "kampflos", "spielfrei"} <= {*words(offered)}
    assert offered["name"] == "Open-Runde-1-01-12-2026.png"
    with pytest.raises(InputError, match="no pairings"):
        shared(EVENT, "share_round", round="3")


def test_a_postponed_game_has_its_day_and_a_round_robin_its_idle_player():
    games = Game("a", "b", "1:0", 1, date=DAY), Game("c", "d", None, 1, date=date(2027, 1, 8))
    event = replace(EVENT, games=games, plan=Plan(system=System.ROUND_ROBIN))
    assert shared(event, "share_round", ENGLISH, round="1")["text"].splitlines()[-2:] == [
        "2. Celik, Can – Dorn, Dana (on 8 January 2027)",
        "Eck, Eva – bye",
    ]


def test_the_table_and_the_ratings():
    table = shared(replace(EVENT, plan=replace(EVENT.plan, penalties={"d": 0.5})), "share_table")
    assert "Tabelle · Stand 02.01.2027" in words(table)
    assert "Adler, Mia: 1 (1 Partie)" in table["text"]
    assert "3. Dorn, Dana: ½ (0 Partien) · −½ Pkt." in table["text"]
    ratings = shared(EVENT, "share_ratings")
    assert "Adler, Mia: 1600 → 1620 (+20)" in ratings["text"]
    assert ratings["text"].splitlines()[3].startswith("Brandt, Ben: 1750 → 17")
    assert {"1600", "1620", "+20"} <= {*words(ratings)}


def test_a_match_stands_above_its_boards_with_the_home_player_first():
    teams = ("SC Ulm 2", "SC Ulm 2", "SV Aue 1", "SV Aue 1")
    players = tuple(replace(p, team=team) for p, team in zip(PLAYERS, teams, strict=False))
    games = Game("c", "a", "0:1", 1, board=1), Game("b", "d", "½:½", 1, board=2)
    league = Tournament(players, games, name="Liga", fixtures=(Fixture(*teams[1:3], 1),))
    assert shared(league, "share_round", round="1")["text"].splitlines()[3:] == [
        "SC Ulm 2 – SV Aue 1 · 1½:½",
        "1. Adler, Mia – Celik, Can · 1:0",
        "2. Brandt, Ben – Dorn, Dana · ½:½",
    ]
    assert "1. SC Ulm 2: 2 MP, 1½ BP" in shared(league, "share_table")["text"]


def test_a_cup_tells_a_decider_from_a_forfeit_and_how_far_each_came():
    games = Game("a", None, "+:-", 1, board=1), Game("b", "c", "½:½", 1, board=2)
    event = cup.decide(Tournament(PLAYERS[:3], games, plan=Plan(system=System.CUP)), "c")
    text = shared(event, "share_round", round="1")["text"]
    assert "Celik, Can – Brandt, Ben · +:− (Entscheid)" in text
    assert "Adler, Mia – Freilos" in text
    assert "Endstand" not in shared(replace(event, end=DAY), "share_table")["text"]
    event = replace(event, games=(*event.games, Game("a", "c", "0:1", 2)), end=DAY)
    assert "Endstand" in shared(event, "share_table")["text"]
    assert shared(event, "share_table")["text"].splitlines()[3:] == [
        "1. Celik, Can: Pokalsieg",
        "2. Adler, Mia: bis Runde 2",
        "3. Brandt, Ben: bis Runde 1",
    ]


@pytest.mark.parametrize("action", ["share_round", "share_table", "share_ratings"])
def test_nobody_who_is_never_published_is_named_and_no_year_of_birth(action):
    teams = ("Team Brandt", "Team Brandt", "Aue", "Aue", "Aue")
    league = tuple(replace(p, team=team) for p, team in zip(PLAYERS, teams, strict=True))
    games = Game("a", "c", "1:0", 1), Game("d", "b", "1:0", 1)
    for told in (EVENT, Tournament(league, games, fixtures=(Fixture(*teams[1:3], 1),))):
        club, event = club_of(replace(told, name="Brandt-Pokal"))
        club = clubs.edit_person(club, club.events[event].people["b"], unpublished=True)
        offered = Volunteer(club).share(action, event=event, round="1")
        assert not any("Brandt" in each or "2014" in each for each in offered.values())
        assert "N. N.-Pokal" in offered["text"]
        assert "1750" not in offered["text"]


def test_a_result_that_is_only_tried_is_shared_as_on_the_screen_and_marked():
    event = replace(EVENT, games=(replace(GAMES[0], tried=True),))
    for action in ("share_round", "share_table", "share_ratings"):
        offered = shared(event, action, round="1")
        assert "ausprobierten" in offered["text"] and "ausprobierten" in offered["svg"]
    assert "1620" in offered["text"]


def test_the_example_has_its_names():
    club, event = clubs.add_event(clubs.Club(), EVENT)
    example = replace(club.events[event], people={}, settings={"example": True})
    assert "Adler" in Volunteer(club.having(example)).share("share_table", event=event)["text"]


def test_a_hundred_players_stand_in_two_panes_and_a_thousand_say_what_is_left():
    offered = shared(swiss(100, 5), "share_table")
    picture = ET.fromstring(offered["svg"])
    assert len(picture.findall(f"{SVG}g")) == 2
    assert int(picture.get("height")) < 2 * int(picture.get("width"))
    assert len(offered["text"].splitlines()) == 103
    long = offer(Card("Open", rows=[Row(f"P{n}", ["1"]) for n in range(1000)]), GERMAN)
    assert "520 weitere Zeilen im Text." in words(long) and "P999" in long["text"]


@pytest.mark.parametrize("seed", range(10))
def test_any_words_stay_text_and_inside_the_picture(seed):
    rng = random.Random(seed)

    def some():
        return "".join(rng.choices("WMmil äß<>&\"'\x00\ud800李", k=rng.choice([0, 3, 20, 120])))

    rows = [Row(some(), ["10½"], "1.", some(), -8), Pairing(some(), "½ : ½", some(), "2.", some())]
    card = Card(some(), some(), some(), 5, [(some(), some())] * 4, rows=rows, remarks=[some()])
    svg = offer(card, GERMAN)["svg"]
    picture = ET.fromstring(svg)
    assert {each.tag.removeprefix(SVG) for each in picture.iter()} <= {
        "svg",
        "style",
        "rect",
        "g",
        "text",
    }
    for each in texts(svg):
        width = float(each.get("textLength") or widest(each.text, float(each.get("font-size"))))
        left = float(each.get("x")) - width * {"end": 1, "middle": 0.5}.get(
            each.get("text-anchor"), 0
        )
        assert 0 <= left <= left + width <= float(picture.get("width"))


@pytest.mark.parametrize("seed", range(8))
def test_any_event_gives_a_picture_or_a_refusal(seed):
    device = Volunteer(edited(small_club(), seed, 25)[0])
    for event in device.club.events:
        for action in ("share_round", "share_table", "share_ratings"):
            try:
                offered = device.share(action, event=event, round=str(seed % 3))
            except InputError as error:
                assert "no " in str(error) or "not rated" in str(error)
            else:
                assert words(offered)


def test_the_picture_has_the_clubs_colour():
    club, event = club_of(EVENT)
    (device := Volunteer(club)).do("choose_publishing", fields={"accent": "#14448c"})
    assert "--club:#14448c" in device.share("share_table", event=event)["svg"]


def test_the_calculator_gets_a_card_without_the_club():
    code = "import sys, pydwz.ui.share.card; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydwz.club", "panel", "param"} & {*loaded}
