"""What players paste into the calculator."""

import random
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from pydwz.notation.account import QuestionError, Reason
from pydwz.notation.games import read_games
from pydwz.notation.paste import read_paste
from pydwz.notation.shorthand import write_shorthand
from pydwz.text import InputError

THREE = "1750g,1620r,1800v"
SHEET = "Gegner\tDWZ\tErgebnis / A\t1750\t1 / B\t1620\t0,5 / C\t1800\t0"
SCORE_SHEET = Path(__file__).parents[1] / "formats/tables/inputs/portal-score-sheet.html"


def pasted(text, **options):
    paste = read_paste(text.replace(" / ", "\n"), **options)
    unread = [entry.place.en for entry in paste.set_aside if entry.reason is Reason.UNREAD]
    return write_shorthand(paste.games), unread


@pytest.mark.parametrize(
    "text",
    [
        "Gegen 1750 gewonnen! / Gegen 1620 remis / Gegen 1800 verloren",
        "Runde 1: Sieg gegen 1750 / Runde 2: Remis gegen 1620 / Runde 3: Niederlage gegen 1800",
        "Meine Partien: 1750g 1620r 1800v",
        "1750 W, 1620 D, 1800 L",
        "1750 S / 1620 R / 1800 N",
        "1750 g, 1620 u, 1800 v",
        "W 1750 / D 1620 / L 1800",
        "+1750 =1620 -1800",
        "Meier\t1750\tW / Koch\t1620\tD / Lang\t1800\tL",
        "Gegner;DWZ;Ergebnis / Meier;1750;S / Koch;1620;R / Lang;1800;N",
        "Siege: 1750 / Remis: 1620 / Niederlagen: 1800",
        "Gegner: 1750, 1620, 1800 / Ergebnisse: 1, 0,5, 0",
        "1750 - 1 / 1620 - 0,5 / 1800 - 0",
        "beat a 1750 / drew with a 1620 / lost to an 1800",
        "[2.10.26, 14:03] Papa: 1750 ✅ / 2.10.2026, 18:45 - Mia: 1620 rem. / 1800 verl.",
        "Ich (1600) habe gegen nen 1750er gewonnen / Koch (SC 1868 Au) 1620 Patt / 1800 0",
        "1750 - gewonnen / 1620 - remis / 1800 - verloren",
        "Sieg gegen 1750, Remis gegen 1620 und Niederlage gegen 1800.",
        "Stadtmeisterschaft 2026 / 1. Runde: Meier (1750) 1 / 2. Runde: Koch (1620) ½ / Ei 1800 0",
        "4.9.2026 Meier 1750 1 (Zeit) / 11.9.2026 Koch 1620 remis / Ei 1800 0 / Summe: 1,5",
        "- Won against 1750 / - drew with 1620 / - lost to 1800",
        "Gegen Meier (DWZ 1750) mit 1:0 gewonnen / Koch 1620 ½-½ / Ei 1800 0",
        "Runde,DWZ,Gegner,Gegner-DWZ,Ergebnis / 1,1600,A,1750,1 / "
        "2,1600,B,1620,½ / 3,1600,C,1800,0",
        "Runde;DWZ;Gegner;DWZ;Ergebnis / 1;1600;A;1750;1 / 2;1600;B;1620;½ / 3;1600;C;1800;0",
        "Runde;Meine DWZ;Gegner;Ergebnis / 1;1600;1750;1 / 2;1600;1620;½ / 3;1600;1800;0",
        f"{SHEET} / Durchschnitt\t1723\t0,5",
        f"{SHEET} / Summe:\t5170\t1,5",
        f"{SHEET} / Ø\t1723\t0,5",
        "A\t1750\t1 / B\t1620\t0,5 / C\t1800\t0 / Ø\t1723\t0,5",
        "Gegner,DWZ,Ergebnis / A,1750,1 / B,1620,0,5 / C,1800,0 / Durchschnitt, 1723, 0,5",
        "1750 1 / 1620 0,5 / 1800 0 / Durchschnitt 1723 0,5",
        SHEET.replace("DWZ", "TWZ"),
        "Gegner DWZ Ergebnis / Meier 1750 1 / Koch 1620 ½ / Ei 1800 0",
        "Weiß;DWZ;Schwarz;DWZ;Ergebnis / Ich;1600;A;1750;1:0 / "
        "B;1620;Ich;1600;½:½ / C;1800;Ich;1600;1:0",
    ],
)
def test_three_games(text):
    assert pasted(text) == (THREE, [])


@pytest.mark.parametrize(
    "line",
    [
        "Gegen 1500 nicht gewonnen",
        "Gewonen gegen 1500",
        "Meier 1500 gewonen",
        "Gegen Meier gewonnen",
        "Meier (1500) hat gewonnen",
        "15000 1",
        "Morgen gegen 1500, hoffentlich Sieg",
        "1500 auf Gewinn gestanden",
        "Sieg für Meier 1500",
        "crushed a 1500",
        "1500 W",
        "1500 1 0",
    ],
)
def test_a_line_that_cannot_be_read_is_named(line):
    text = f"1750 1 / {line} / 1620 ½ / 1800 0"
    assert pasted(text) == (THREE, ["line 2"])
    with pytest.raises(InputError, match="line 2"):
        read_games(text.replace(" / ", "\n"))


def test_a_row_that_cannot_be_read_is_named():
    assert pasted(f"{SHEET} / D\t15OO\t1 / E\t1500\t2") == (THREE, ["line 5", "line 6"])
    assert pasted(f"{SHEET} / Gegen 1500 gewonnen") == (THREE, ["line 5"])
    assert pasted(f"{SHEET} / Summe\t\t2,5") == (THREE, ["line 5"])


def test_a_letter_is_a_result_only_in_a_list_of_such_letters():
    assert pasted("1750 1 / 1620 r / 1800 s") == ("1750g,1620r", ["line 3"])
    assert pasted("1750 d, 1620 k, 1500 w") == ("1750r,1620k,1500g", [])
    assert pasted("Beat Zogg 1750 / Koch, SV Verl 1620") == ("1750,1620", [])


def test_unrated_opponents_and_forfeits():
    assert pasted("Gegner;DWZ;Ergebnis / A;Restp.;1 / B;1500;+")[0] == "og,1500k"
    assert pasted("Meier ohne DWZ 1 / Gegen 1500 kampflos gewonnen")[0] == "og,1500k"


def test_whose_result_stands_first_is_asked():
    text = "Meier 1750 1-0 / Koch 1800 0-1 / Schulz 1620 ½-½"
    with pytest.raises(QuestionError) as raised:
        pasted(text)
    key = raised.value.key
    assert pasted(text, answers={key: "own"})[0] == "1750g,1800v,1620r"
    assert pasted(text, answers={key: "opponent"})[0] == "1750v,1800g,1620r"


def test_columns_without_headings_are_asked_about():
    text = "1600\t1750\t1 / 1600\t1620\t½ / 1600\t1800\t0"
    with pytest.raises(QuestionError, match="Several columns") as raised:
        pasted(text)
    assert pasted(text, answers={raised.value.key: "ignore,opponent_dwz,result"}) == (THREE, [])


def test_the_score_sheet_names_its_owner_and_end():
    as_text = (
        "Turnierende:\t19.07.2026\nSpielberichtsbogen Ida Amsel / DWZ 1800\n"
        "Runde\tGegner\tScoresheet\tDWZ\tErgebnis\tWe\n1\tBach, Ole\tSC\t1900\t1\t0.362\n"
        "2\tDohle, Pia\tSC\t1700\t½\t0.638\nΣ\t\t\t1800\t1,5\t1,000"
    )
    for text in (SCORE_SHEET.read_text("utf-8"), as_text, as_text.replace("\t", " ")):
        paste = read_paste(text)
        assert write_shorthand(paste.games) == "1900g,1700r"
        assert (paste.owner.name, paste.owner.dwz) == ("Ida Amsel", 1800)
        assert paste.end == date(2026, 7, 19)


def test_a_whole_event_is_no_list_of_own_games():
    with pytest.raises(InputError, match="not one player's games"):
        read_paste("Nr;Name;DWZ;1;2\n1;A;1500;*;1\n2;B;1600;0;*")


def test_every_line_is_a_game_or_set_aside():
    rng = random.Random(1)
    words = ["1750", "1", "½", "0", "Sieg", "gegen", "Meier", "-", "Runde", "Summe", "x1", "remis"]
    for _ in range(1500):
        line = " ".join(rng.choices(words, k=rng.randint(1, 4)))
        paste = read_paste(f"1600g\n{line}\n1700v")
        places = [entry.place.en for entry in paste.set_aside]
        assert len(paste.games) > 2 or places == ["line 2"], line


def test_typed_games_do_not_load_the_table_reader():
    code = (
        "import sys; from pydwz.notation.paste import read_paste;"
        "read_paste('Gegen 1750 gewonnen\\n1620r'); sys.exit('pydwz.formats' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", code], cwd=root, check=False).returncode == 0


@pytest.mark.parametrize("text", ["1750-1", "1750 - 1", "Meier 1750-1", "1750-1, 1600g"])
def test_a_one_behind_a_dash_is_asked_about(text):
    with pytest.raises(QuestionError) as raised:
        read_paste(text)
    first = {
        choice: read_paste(text, answers={raised.value.key: choice}).games[0]
        for choice in raised.value.choices
    }
    assert first == {"win": read_games("1750g")[0], "index": read_games("1750")[0]}


@pytest.mark.parametrize(
    "text",
    [
        *("1750-1 1620-0", "1750-1g 1620-1 0", "1750-1\n1\n1620-1\n0"),
        *(
            f"Meine DWZ{gap}Gegner DWZ{gap}Ergebnis\n1600{gap}1750{gap}1\n1600{gap}1620{gap}0"
            for gap in (", ", ";", "\t", " ")
        ),
    ],
)
def test_what_has_one_reading_is_not(text):
    assert read_paste(text).games == read_games("1750g 1620v")
