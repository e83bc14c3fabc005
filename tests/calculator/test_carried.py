import random
from datetime import date

import pytest

from pydwz.model import CarriedGame
from pydwz.notation.carried import read_carried, read_earlier, write_carried
from pydwz.text import InputError

DAY = date(2023, 11, 2)


@pytest.mark.parametrize(
    "text",
    [
        "2.11.2023: 1300r 1220v",
        "2.11.2023\n1300r 1220v",
        "2.11.2023:\r\n\r\n1300 0,5\r\n1220 0\r\n",
        "2.11.2023: 1300 0,5; 1220 0",
        "2.11.2023; 1300r; 1220v",
        "2.11.2023: 1300 ½\n1220 0",
        "2.11.2023\t1300\t0,5\n2.11.2023\t1220\t0",
        "Datum;DWZ;Ergebnis\n2.11.2023;1300;0,5\n2.11.2023;1220;0",
        "1300r 1220v (2.11.2023)",
        "1300 0,5; 1220 0 2.11.2023",
        "1300r\n1220v\n2. November 2023",
        "Stadtmeisterschaft 2.11.2023: 1300r 1220v",
        "3. Jugend-Open U12 2023 (2.11.2023): 1300r, 1220v",
        "2.11.2023 Herbst-Open 2023: 1300 remis, 1220 verloren",
        "2.11.2023 - Kreis-EM: 1300r 1220v",
        "Herbst-Open 2023\n2.11.2023\n1300r 1220v",
        "1300r 1220v 2.11.2023 Stadtmeisterschaft",
        "2.11.2023: 1300r og 1500k 1220v",
        "Open 2.11.2023: ov 1300r 1220v",
        "2023-11-02:1300r,1220v",
    ],
)
def test_a_date_reaches_all_games_of_its_event(text):
    assert read_carried(text) == (CarriedGame(1300, 0.5, DAY), CarriedGame(1220, 0, DAY))


@pytest.mark.parametrize(
    "text",
    [
        "2.11.2023\n1300r\n1220v\n1.3.2026\n1500g",
        "1300r\n1220v\n2.11.2023\n1500g\n1.3.2026",
        "2.11.2023: 1300r; 1220v; 1.3.2026: 1500g",
        "Open 2.11.2023: 1300r 1220v\nPokal 1.3.2026: 1500g",
    ],
)
def test_each_event_keeps_its_own_date(text):
    assert write_carried(read_carried(text)) == "2023-11-02:1300r,1220v;2026-03-01:1500g"


@pytest.mark.parametrize(
    "text",
    ["2023-11-02:1300r,1220v;1500g", "2.11.2023: 1300r 1220v\n1500g", "2023-11-02:1300r;1500g"],
)
def test_an_event_without_a_date_stays_so_as_in_released_links(text):
    assert read_carried(text)[-1] == CarriedGame(1500, 1)


def test_a_rating_that_looks_like_a_year_is_an_opponent():
    assert read_carried("Open: 2023 1 2010r") == (CarriedGame(2023, 1), CarriedGame(2010, 0.5))
    assert read_carried("Open 2023 1") == (CarriedGame(2023, 1),)


def test_games_that_cannot_be_carried_say_why():
    obstacles = [each.obstacle for each in read_earlier("1300r og 1500k 1400")]
    assert [each and each.name for each in obstacles] == [
        None,
        "OPPONENT_UNRATED",
        "FORFEIT",
        "PENDING",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2.11.2023", "No game goes with 2 November 2023"),
        ("2.11.2023\n1300r\n1.3.2026", "No game goes with 2 November 2023"),
        ("2.11.2023\n1.3.2026: 1300r", "No game goes with 2 November 2023"),
        ("2.11.2023 1300r 1.3.2026 1400v", "a line of its own"),
        ("1300r 1400", "against 1400 has no result"),
        ("31.11.2023: 1300r", "no date"),
        ("2.11.2023: 1300r 14x0v", "14x0v"),
        ("weiß nicht", "wei"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_carried(text)
    assert caught.value.field == "carried"


def test_written_games_read_back():
    chance = random.Random(9)
    for _ in range(300):
        days = [None, DAY, date(2026, 3, 1)]
        games = tuple(
            CarriedGame(chance.randint(700, 2100), chance.choice([0, 0.5, 1]), chance.choice(days))
            for _ in range(chance.randint(0, 6))
        )
        assert read_carried(write_carried(games)) == games


@pytest.mark.parametrize(
    ("table", "ends"),
    [
        (
            "Runde\tGegner\tDWZ\tErgebnis\n1\tAdler, Eva\t1500\t1\n2\tBrandt, Jo\t1400\t½",
            [None] * 2,
        ),
        (
            "Datum;Name;Verein;DWZ;Ergebnis\n2.11.2023;Adler;SC Nord;1500;1\n"
            "1.3.2026;Brandt;SK Süd;1400;0,5",
            ["2023-11-02", "2026-03-01"],
        ),
        (
            "Herbst-Open 2.11.2025\nName\tDWZ\tErgebnis\nAdler\t1500\t1\nBrandt\t1400\t0,5",
            ["2025-11-02"] * 2,
        ),
    ],
)
def test_a_table_with_other_columns(table, ends):
    found = [(g.rating, g.score, g.end and str(g.end)) for g in read_carried(table)]
    assert found == [(1500, 1, ends[0]), (1400, 0.5, ends[1])]
