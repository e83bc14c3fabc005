import random
from datetime import date

import pytest

from pydwz.calculator import Entry, OwnGame
from pydwz.elo import EloPlayer
from pydwz.model import CarriedGame, Score
from pydwz.notation.carried import read_carried
from pydwz.notation.games import read_games
from pydwz.notation.link import from_link, to_link
from pydwz.notation.shorthand import write_shorthand
from pydwz.notation.values import read_date, read_rating
from pydwz.text import InputError

THREE = "2344g,2238r,1949v"


@pytest.mark.parametrize(
    "text",
    [
        "2344g 2238r 1949v",
        "2344G2238R1949V",
        "2344 g, 2238 r, 1949 v",
        "2344+ 2238= 1949−",
        "2344 + 2238 = 1949 –",
        "2344 1 2238 ½ 1949 0",
        "2344 1, 2238 0,5, 1949 0.",
        "2344,1,2238,0,5,1949,0",
        "2344 1,0; 2238 0.50; 1949 0,0",
        "2344: 1 | 2238: 1/2 | 1949: 0",
        "2344 (Sieg) 2238 (Remis) 1949 (Niederlage)",
        "2344-12g 2238 -\xa0\xa021 r 1949-112 0",
        "2344-1 1 2238-1 ½:½ 1949-1 0",
        "2.344 1 2.238 .5 1949.0 0",
        "2344\n1\n2238\n½\n1949\n0",
        "\ufeff2344\t1\r\n\r\n2238\t0,5\r\n\t\r\n1949\t0\r\n",
        "2,344\t1.0\n2 238\t0.5\n1949,00\t0.0",
        "2344 w 1 2238 s½ 1949 s 0",
        "2344 1 2238 5 1949 0",
        "2344 gewonnen, 2238 unentschieden, 1949 verloren",
        "DWZ\tErg.\n2344\tw 1\n2238\ts ½\n1949\tw 0",
        "1 Adler, Mia 2344 1\n2 Bär 2238 ½\n3 1949 0",
        "2344\t2238\t1949\n1\t½\t0",
        "1\t2344\n0,5\t2238\n0\t1949",
        "1\tAdler, Mia\tw\t2344\t1\n2\tBär\ts\t2238\t½\n3\tCzerny\tw\t1949\t0",
        "Open 2026\n\nRunde;Gegner;DWZ;Ergebnis\n1;Adler;2344;1\n"
        "2;Bär;2238;0,5\n3;Czerny;1949;0\nΣ;;;1,5",
        'DWZ,Result\n2344,1\n2238,"0,5"\n1949,0',
        "DWZ,Result\n2344,1\n2238,0,5\n1949,0",
        "Ergebnis\tJahrgang\tDWZ\n1\t1990\t2344\n½\t2001\t2238\n0\t1970\t1949",
        "Open 2026\n2344\t1\n2238\t½\n1949\t0",
        "Open 2026\n1. Adler, Mia 2344 1\n2. Bär 2238 ½\n3. Czerny 1949 0",
    ],
)
def test_spellings_of_the_same_three_games(text):
    assert write_shorthand(read_games(text)) == THREE


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("", ""),
        ("2344 g, 2238 r, ov, 1949 v", "2344g,2238r,ov,1949v"),
        ("og or ov o", "og,or,ov,o"),
        ("0 1, - 0, ? ½", "og,ov,or"),
        ("0", "o"),
        ("1500k 1600 1K 1700 +:-", "1500k,1600k,1700k"),
        ("1750 1 1500 + 1600 -", "1750g,1500k,1600k"),
        ("1500 + 1600 -", "1500g,1600v"),
        ("1500+ 1600½ 1700-", "1500g,1600r,1700v"),
        ("1500-1600+", "1500v,1600g"),
        ("1200 - 950 +", "1200v,950g"),
        ("1750 1800g 1850-12", "1750,1800g,1850"),
        ("1750\t1\n\t1\n0\t0\n1500\t+\n1600\t", "1750g,og,ov,1500k,1600"),
        ("Adler\t1750\t\nBär\t1800\t1", "1750,1800g"),
        ("1750\t1\t1800\t0", "1750g,1800v"),
        ("1750/1800g /1800r 1750-12/1800v 1750/o", "1750/1800g,o/1800r,1750/1800v,1750"),
        ("DWZ\tElo\tErg.\n1750\t1800\t1\n-\t1900\t0", "1750/1800g,o/1900v"),
    ],
)
def test_special_games(text, games):
    assert write_shorthand(read_games(text)) == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1750x", '"x" is neither'),
        ("o1750", '"o1750" is neither'),
        ("1 1750\n1 1800", "no opponent"),
        ("17501", "17501"),
        ("17", '"17" is neither'),
        ("1750 10", '"10" is neither'),
        ("1750gg", '"gg" is neither'),
        ("1750 1 1", "no opponent"),
        ("1750 - 0 1", "no opponent"),
        ("1750 1:0", "which side"),
        ("1750 0-1", "which side"),
        ("1750 - 1", "the 1 in"),
        ("1750\t1800\t1\n1600\t1650\t0", "Several columns"),
        ("DWZ\tErgebnis\n1750\t1:0", "Whose result stands first"),
        ("1750 w\n1800 s", '"w" is neither'),
        ("1750g " * 20_000, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_lists_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_games(text)


def test_any_text_gives_games_or_a_clear_error():
    chance = random.Random(1)
    pieces = [
        *'0159½/-+=,.;:?"ogrvk \t\n\0²٣',
        "1750",
        "950",
        "DWZ",
        "Ergebnis",
        "0,5",
        "1.12.2026",
    ]
    outcomes = set()
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12)))
        for read in (read_games, read_carried):
            try:
                outcomes.add(type(read(text)))
            except InputError as error:
                outcomes.add(type(error))
    assert outcomes == {tuple, InputError}


@pytest.mark.parametrize("text", ["1850-12", " 1850 -\xa0\xa012", "1850–12", "1.850-12"])
def test_rating_with_index(text):
    assert read_rating(text, "dwz") == (1850, 12)


@pytest.mark.parametrize("text", ["", " ", "0", "-", "?"])
def test_blank_rating_is_unrated(text):
    assert read_rating(text, "dwz") == (None, None)


@pytest.mark.parametrize(
    "text",
    [
        "2026-07-19",
        "19.7.2026",
        "19. 07. 26",
        "2026/07/19",
        "19/07/2026",
        "07/19/2026",
        "19. Juli 2026",
        "July 19, 2026",
        "19 jul 2026",
    ],
)
def test_dates(text):
    assert read_date(text, "end") == date(2026, 7, 19)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("01/02/2026", "which is the month"), ("31.2.2026", "no date"), ("1.1.0026", "1990")],
)
def test_bad_dates(text, cause):
    with pytest.raises(InputError, match=cause):
        read_date(text, "end")


def test_carried_games_keep_their_dates():
    assert read_carried("1300g\n1500r 1400v (2.11.2025)") == (
        CarriedGame(1300, 1),
        CarriedGame(1500, 0.5, date(2025, 11, 2)),
        CarriedGame(1400, 0, date(2025, 11, 2)),
    )


def test_a_link_reads_back_as_its_entry():
    chance = random.Random(2)
    scores = [Score.WIN, Score.DRAW, Score.LOSS, Score.FORFEIT_WIN, None]

    def rating():
        return chance.choice([None, chance.randint(500, 2900)])

    for _ in range(300):
        dwz, born = rating(), chance.choice([None, 1980])
        elo = chance.choice([None, EloPlayer(rating(), born, 20, False, True, 12)])
        kept = (CarriedGame(1500, 0.5, date(2025, 11, 2)), CarriedGame(1400, 0))
        entry = Entry(
            dwz=dwz,
            index=dwz and chance.choice([None, 7]),
            born=born,
            end=chance.choice([None, date(2026, 12, 1)]),
            games=tuple(OwnGame(rating(), rating(), chance.choice(scores)) for _ in range(5)),
            carried=() if dwz else kept,
            elo=elo,
            elo_only=bool(elo and not dwz and chance.random() < 0.5),
        )
        assert from_link(to_link(entry)) == entry
